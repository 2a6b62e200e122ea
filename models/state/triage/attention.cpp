#include "models/state/triage/attention.h"

#include "models/domain/finding/followup.h"
#include "models/items/displaytext.h"

namespace faultline {

std::optional<Conflict> firstConflictOf(const Finding& finding)
{
    constexpr qsizetype longestValue = 130;
    const QList<Field> fields = finding.conflictingFields();
    const qsizetype count = fields.size() + finding.mergeConflicts.size();
    if (count == 0) {
        return std::nullopt;
    }
    const MergeConflict* merged = finding.mergeConflicts.isEmpty() ? nullptr : &finding.mergeConflicts.first();
    const Field field = merged ? merged->decision.field : fields.first();
    const auto quoted = [&](const FindingFields& values) {
        const QString author =
            field == Field::Verdict && merged && values.verdict ? u"(%1) "_s.arg(values.verdict->author) : QString();
        const QString text = author + describeField(field, values).replace(u'\n', u"; "_s);
        return text.isEmpty() ? u"(none)"_s : displaytext::shortened(text, longestValue);
    };
    QString cause = merged ? u"%1 has decided the %2 otherwise."_s.arg(merged->origin.section(u'/', -1), labelOf(field))
                           : u"The source has changed the %1 since your edit."_s.arg(labelOf(field));
    if (merged && merged->origin.endsWith(u".yaml")) {
        cause =
            u"A colleague has decided the %1 otherwise. Choose, and then write back (Ctrl+B)."_s.arg(labelOf(field));
    }
    if (count > 1) {
        cause += u" This is the first of %1 conflicts."_s.arg(count);
    }
    const FindingFields mine = finding.comparedValues();
    const FindingFields& theirs = merged ? merged->decision.value : finding.undecided;
    return Conflict{field, merged != nullptr, u"%1\nYours: %2\nTheirs: %3"_s.arg(cause, quoted(mine), quoted(theirs)),
                    u"Yours: %1\n\nTheirs: %2"_s.arg(describeField(field, mine), describeField(field, theirs))};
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
        if (filing.reference.isEmpty()) {
            appendOnce(lines, u"A ticket has no id yet. Record it under Ticket once it is filed."_s);
        } else if (const QString flag = followUpOf(filing, finding).flag; !flag.isEmpty()) {
            lines << u"%1: %2. A comment is ready under Ticket."_s.arg(filing.reference, flag);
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
        lines
            << u"The source's cells are hidden: they were made with the flags “%1”. Restore those under “Pass and fail rules”."_s
                   .arg(finding.imported.values.flags);
    }
    return lines.join(u'\n');
}

bool isInDoubt(const Cell& cell, const Finding& finding)
{
    const auto keepsUnknown = [&](const Run& run) {
        return run.cellKey == cell.cellKey && run.isVoid() && edits::canBeVoided(run, finding) &&
               !finding.isVoidedByTriager(run);
    };
    return cell.state == CellState::Unknown &&
           ((cell.runs > 0 && (cell.basis == Basis::ReportAndRuns || !cell.observation)) ||
            std::ranges::any_of(finding.runs, keepsUnknown));
}

} // namespace faultline
