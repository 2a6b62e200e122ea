#include "views/duplicates/sideheader.h"

#include "models/items/displaytext.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/duplicates/elidedlabel.h"

namespace faultline {

SideHeader::SideHeader(const QString& name, const QString& role, const QString& openKey, QWidget* parent)
    : QWidget(parent),
      m_id(new ElidedLabel(name + u"Id"_s, u"muted"_s)),
      m_title(widgets::paragraph(name + u"Title"_s)),
      m_status(widgets::label(name + u"Status"_s, u"pill"_s)),
      m_verdict(widgets::label(name + u"Verdict"_s, u"pill"_s)),
      m_facts(new ElidedLabel(name + u"Facts"_s, u"muted"_s))
{
    m_title->setFont(Theme::bolder(m_title->font()));
    m_title->setAlignment(Qt::AlignTop);
    m_title->setFixedHeight(2 * m_title->fontMetrics().lineSpacing()); // The two sides stay level.
    QPushButton* open = widgets::button(name + u"Open"_s, u"Open in Triage"_s, u"link"_s);
    open->setToolTip(u"Shows this finding on the Triage page (%1)"_s.arg(openKey));

    QHBoxLayout* top = widgets::row({widgets::heading(role, 0.9), m_id, open});
    top->setStretchFactor(m_id, 1);
    QHBoxLayout* standing = widgets::row({m_status, m_verdict, m_facts});
    standing->setStretchFactor(m_facts, 1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setContentsMargins(widgets::margin, 4, widgets::gap, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_title);
    layout->addLayout(standing);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(open, &QPushButton::clicked, this, &SideHeader::openRequested);
}

void SideHeader::setFinding(const Finding& finding)
{
    constexpr qsizetype longestTitle = 300;
    const auto write = [](QLabel* label, const QString& text) {
        label->setText(text);
        label->setToolTip(displaytext::toolTip(text));
    };
    const FindingFields& values = finding.values;
    write(m_id, finding.id());
    write(m_title, displaytext::shortened(values.title, longestTitle));
    m_status->setText(finding.status.label());
    widgets::restyle(m_status, "tone", keyOf(toneOf(finding.status)));
    m_verdict->setText(values.verdict
                           ? labelOf(values.verdict->value) + (finding.hasStaleVerdict() ? u" (stale)"_s : QString())
                           : u"No verdict"_s);
    widgets::restyle(m_verdict, "tone", values.verdict ? QString() : keyOf(Tone::Quiet));

    QStringList facts{values.tickets.isEmpty() ? u"No ticket"_s : ticketsLine(values.tickets)};
    if (!values.sameAs.isEmpty()) {
        facts << u"duplicate of "_s + values.sameAs;
    }
    facts << displaytext::tags(finding);
    write(m_facts, facts.join(u" · "_s));
}

} // namespace faultline
