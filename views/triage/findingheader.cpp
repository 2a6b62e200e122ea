#include "views/triage/findingheader.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

FindingHeader::FindingHeader(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_current(current),
      m_editor(editor),
      m_title(widgets::paragraph(u"title"_s)),
      m_status(widgets::label(u"status"_s, u"pill"_s)),
      m_verdict(widgets::label(u"verdictPill"_s, u"pill"_s)),
      m_tags(widgets::label(u"tags"_s, u"muted"_s)),
      m_sameAs(widgets::button(u"goToSameAs"_s, {}, u"link"_s)),
      m_notice(new Banner(u"notice"_s, Tone::Warning)),
      m_conflict(new Banner(u"conflict"_s, Tone::Warning))
{
    QFont titleFont = Theme::unshaped(Theme::bolder(font()));
    titleFont.setPointSizeF(titleFont.pointSizeF() * 1.2);
    m_title->setFont(titleFont);
    m_title->setAlignment(Qt::AlignTop);
    m_title->setMinimumHeight(2 *
                              m_title->fontMetrics().height()); // The matrix stays put from one finding to the next.
    m_sameAs->setMinimumWidth(1);
    m_tags->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QPushButton* rerun = widgets::button(u"rerun"_s, u"Rerun…"_s, u"primary"_s);
    rerun->setToolTip(u"Rerun the selected cells (Ctrl+R)"_s);
    QHBoxLayout* standing = widgets::row({m_status, m_verdict, nullptr, m_sameAs, rerun});
    standing->setAlignment(m_status, Qt::AlignVCenter);
    standing->setAlignment(m_verdict, Qt::AlignVCenter);

    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap - 2);
    layout->addWidget(m_title);
    layout->addWidget(m_tags);
    layout->addLayout(standing);
    layout->addWidget(m_notice);
    layout->addWidget(m_conflict);

    connect(rerun, &QPushButton::clicked, this, &FindingHeader::rerunRequested);
    connect(m_sameAs, &QPushButton::clicked, this, [this] { m_current.reveal(m_current.finding()->values.sameAs); });
    m_conflict->putButtonsBelow();
    connect(m_conflict->addButton(u"keepMine"_s, u"Keep mine"_s), &QPushButton::clicked, this,
            [this] { m_editor.edit(m_shownConflict.keepMine()); });
    connect(m_conflict->addButton(u"takeSource"_s, u"Take theirs"_s), &QPushButton::clicked, this,
            [this] { m_editor.edit(m_shownConflict.takeTheirs()); });
    connect(&current, &CurrentFinding::changed, this, &FindingHeader::refresh);
}

void FindingHeader::refresh()
{
    constexpr qsizetype longestTitle = 300;
    if (!m_current.finding()) {
        return;
    }
    const Finding& finding = *m_current.finding();
    const FindingFields& values = finding.values;
    m_title->setText(displaytext::shortened(values.title, longestTitle));
    m_tags->setText(displaytext::tags(finding));
    m_sameAs->setToolTip(displaytext::toolTip(u"Same as "_s + values.sameAs));
    m_sameAs->setVisible(!values.sameAs.isEmpty());
    m_sameAs->setEnabled(!values.sameAs.isEmpty() && m_list.contains(values.sameAs));
    m_sameAs->setText(
        widgets::escapeMnemonics(u"Same as "_s + fontMetrics().elidedText(values.sameAs, Qt::ElideMiddle,
                                                                          fontMetrics().averageCharWidth() * 22)));

    m_status->setText(finding.status.label());
    widgets::restyle(m_status, "tone", keyOf(toneOf(finding.status)));
    const bool stale = finding.hasStaleVerdict();
    m_verdict->setText(values.verdict ? labelOf(values.verdict->value) + (stale ? u" (stale)"_s : QString())
                                      : u"No verdict"_s);
    const QString tone = keyOf(values.verdict ? Tone::Warning : Tone::Quiet);
    widgets::restyle(m_verdict, "tone",
                     values.verdict && values.verdict->value == Legality::Legal && !stale ? QString() : tone);

    m_notice->setText(noticeOf(finding));
    m_shownConflict = firstConflictOf(finding).value_or(Conflict());
    m_conflict->setText(m_shownConflict.summary);
    m_conflict->setToolTip(displaytext::toolTip(m_shownConflict.details));
}

} // namespace faultline
