#include "models/domain/offtarget/ruling.h"

#include "models/domain/base/shell.h"

namespace faultline {
namespace {

/// The tool would take a separate word that starts with a dash for another option.
QString rulingOption(const QString& name, const QString& value)
{
    return name + (value.startsWith(u'-') ? u'=' : u' ') + shell::literal(value);
}

bool canBeRuled(const DerivedFinding& finding, const Verdict& verdict)
{
    return finding.imported.checkout && !finding.origin.gone && finding.imported.legality.key() != u"ruled" &&
           finding.revision == finding.sourceRevision && !finding.hasStaleVerdict() &&
           verdict.value == Legality::Legal && !verdict.why.trimmed().isEmpty();
}

} // namespace

QString rulingCommandOf(const DerivedFinding& finding, const QString& checkout)
{
    const std::optional<Verdict>& verdict = finding.values.verdict;
    if (!verdict || !canBeRuled(finding, *verdict)) {
        return {};
    }
    QStringList section;
    QStringList quotes;
    for (const auto& [citation, check] : std::views::zip(finding.values.citations, finding.citationChecks)) {
        if (check.status != CitationCheck::Status::Ok || citation.quote.isEmpty() || citation.section.isEmpty()) {
            continue;
        }
        const QStringList cited{
            rulingOption(u"--spec"_s, u"%1-%2.txt"_s.arg(citation.spec.toLower(), citation.version)),
            rulingOption(u"--section"_s, citation.section)};
        if (section.isEmpty() || section == cited) {
            section = cited;
            appendOnce(quotes, rulingOption(u"--quote"_s, citation.quote.simplified()));
        }
    }
    if (quotes.isEmpty()) {
        return {};
    }
    return u"cd %1 && python3 -I tools/review/review.py rule %2 %3 %4"_s.arg(
        shell::literal(checkout), shell::literal(finding.id()), (section + quotes).join(u' '),
        rulingOption(u"--why"_s, verdict->why.simplified()));
}

} // namespace faultline
