#include "views/triage/findingheader.h"

#include "models/domain/finding/followup.h"
#include "models/items/displaytext.h"
#include "models/state/desk.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

constexpr qsizetype longestTitle = 300;
constexpr qsizetype longestValue = 130;

QString shortened(const QString& text, qsizetype length)
{
    return text.size() > length ? text.first(length) + u'…' : text;
}

QString noticeOf(const Finding& finding)
{
    QStringList lines;
    if (finding.origin.gone) {
        lines << u"%1 no longer holds this finding. It stays for your edits and runs."_s.arg(finding.origin.path);
    }
    if (const std::optional<Disposition>& disposition = finding.values.disposition;
        disposition && !finding.isPublished()) {
        lines << u"Set aside: %1."_s.arg(labelOf(disposition->kind).toLower());
    }
    if (finding.imported.hidden) {
        lines << u"Hidden: its file keeps it off the website."_s;
    }
    lines << finding.imported.notices();
    for (const Filing& filing : filingsOf(finding)) {
        if (const QString flag = followUpOf(filing, finding).flag; !flag.isEmpty()) {
            lines << u"%1: %2. A comment is ready under Tickets."_s.arg(filing.reference, flag);
        }
    }
    const std::optional<Revision>& own = finding.values.program;
    if (own && own != finding.undecided.program && finding.origin.kind != SourceKind::Own) {
        lines << u"This is your revision of the program.%1%2"_s.arg(
            own->base == finding.sourceRevision ? QString() : u" The source has changed its own since."_s,
            finding.revision == finding.sourceRevision ? QString() : u" The source's cells do not hold for it."_s);
    }
    if (finding.values.flags != finding.imported.values.flags &&
        (!finding.imported.reports.isEmpty() || finding.imported.checkout)) {
        lines << u"The source's cells are hidden: they were made with the flags “%1”. Restore those under Check."_s.arg(
            finding.imported.values.flags);
    }
    return lines.join(u'\n');
}

} // namespace

FindingHeader::FindingHeader(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_title(widgets::paragraph(u"title"_s)),
      m_status(widgets::label(u"status"_s, u"pill"_s)),
      m_verdict(widgets::label(u"verdictPill"_s, u"pill"_s)),
      m_tags(widgets::label(u"tags"_s, u"muted"_s)),
      m_sameAs(widgets::button(u"goToSameAs"_s, {}, u"link"_s)),
      m_notice(new Banner(u"notice"_s, Tone::Warning)),
      m_conflict(new Banner(u"conflict"_s, Tone::Warning))
{
    QFont titleFont = Theme::bolder(font());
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
    connect(m_sameAs, &QPushButton::clicked, this, [this] { m_desk.reveal(m_desk.current()->values.sameAs); });
    m_conflict->putButtonsBelow();
    connect(m_conflict->addButton(u"keepMine"_s, u"Keep mine"_s), &QPushButton::clicked, this,
            [this] { m_desk.edit(edits::keepMine(m_conflictingField)); });
    connect(m_conflict->addButton(u"takeSource"_s, u"Take theirs"_s), &QPushButton::clicked, this, [this] {
        m_desk.edit(m_isMergeConflict ? edits::takeMerged(m_conflictingField) : edits::takeSource(m_conflictingField));
    });
    connect(&desk, &Desk::currentChanged, this, &FindingHeader::refresh);
}

void FindingHeader::refresh()
{
    if (!m_desk.current()) {
        return;
    }
    const Finding& finding = *m_desk.current();
    const FindingFields& values = finding.values;
    m_title->setText(shortened(values.title, longestTitle));
    m_tags->setText(displaytext::tags(finding));
    m_sameAs->setToolTip(displaytext::toolTip(u"Same as "_s + values.sameAs));
    m_sameAs->setVisible(!values.sameAs.isEmpty());
    m_sameAs->setEnabled(!values.sameAs.isEmpty() && std::ranges::contains(m_desk.all(), values.sameAs, &Summary::id));
    m_sameAs->setText(
        widgets::withoutMnemonics(u"Same as "_s + fontMetrics().elidedText(values.sameAs, Qt::ElideMiddle,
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
    showConflict(finding);
}

void FindingHeader::showConflict(const Finding& finding)
{
    const QList<Field> fields = finding.conflictingFields();
    if (fields.isEmpty() && finding.mergeConflicts.isEmpty()) {
        m_conflict->setText({});
        return;
    }
    m_isMergeConflict = !finding.mergeConflicts.isEmpty();
    m_conflictingField = m_isMergeConflict ? finding.mergeConflicts.first().decision.field : fields.first();
    const auto shown = [&](const FindingFields& values) {
        const QString author = m_conflictingField == Field::Verdict && m_isMergeConflict && values.verdict
                                   ? u"(%1) "_s.arg(values.verdict->author)
                                   : QString();
        const QString text = author + describeField(m_conflictingField, values).replace(u'\n', u"; "_s);
        return text.isEmpty() ? u"(none)"_s : shortened(text, longestValue);
    };
    const QString field = labelOf(m_conflictingField);
    const QString cause =
        m_isMergeConflict
            ? u"%1 has decided the %2 otherwise."_s.arg(finding.mergeConflicts.first().origin.section(u'/', -1), field)
            : u"The source has changed the %1 since your edit."_s.arg(field);
    const FindingFields& theirs = m_isMergeConflict ? finding.mergeConflicts.first().decision.value : finding.undecided;
    const qsizetype further = fields.size() + finding.mergeConflicts.size() - 1;
    const QString count = further > 0 ? u" This is the first of %1 conflicts."_s.arg(further + 1) : QString();
    m_conflict->setText(
        u"%1\nYours: %2\nTheirs: %3"_s.arg(cause + count, shown(finding.comparedValues()), shown(theirs)));
    m_conflict->setToolTip(displaytext::toolTip(u"Yours: %1\n\nTheirs: %2"_s.arg(
        describeField(m_conflictingField, finding.comparedValues()), describeField(m_conflictingField, theirs))));
}

} // namespace faultline
