#include "models/domain/offtarget/checkoutwording.h"

#include "models/domain/finding/finding.h"

namespace faultline {
namespace {

/// Returns OffTarget's words for an outcome, at the stage where the failing cells show it.
QString wordsForOutcome(const QString& outcome, const Matrix& matrix)
{
    static const QRegularExpression linking(
        u"lld: error|\\bld: error|undefined (?:reference to|symbol)|nvlink|mkoffload|lto1|"
        "lto-wrapper|collect2|clang-linker-wrapper|unable to find library"_s,
        QRegularExpression::CaseInsensitiveOption);
    const auto anyFails = [&](Stage stage, const QRegularExpression* message) {
        return std::ranges::any_of(matrix.cells, [&](const Cell& cell) {
            return cell.state == CellState::FailsLike && cell.observation && cell.observation->stage == stage &&
                   (!message || cell.message.section(u"\n[...]"_s, 0, 0).contains(*message));
        });
    };
    if (outcome == u"rejected") {
        return anyFails(Stage::CompileFail, &linking) ? u"refused at link time"_s : u"refused at compile time"_s;
    }
    if (outcome == u"ice") {
        return anyFails(Stage::CompileFail, &linking) ? u"compiler crash at link time"_s : u"compiler crash"_s;
    }
    if (outcome == u"timeout") {
        return anyFails(Stage::CompileTimeout, nullptr) ? u"compiler hangs"_s : u"hangs at run time"_s;
    }
    if (outcome == u"crash") {
        return u"crashes or aborts at run time"_s;
    }
    return outcome == u"run_error" ? u"run-time error"_s : QString(outcome).replace(u'_', u' ');
}

/// Makes up a title where the file gives none. Where several families fail, it drops one compiler's name from the
/// front.
QString checkoutTitle(const DerivedFinding& finding)
{
    static const QRegularExpression driver(
        uR"(^(?:/?(?:ftn|craycc|(?:amd)?[fc]lang|nvfortran|nvc))+(?: -\S+| at HSA_XNACK=\d)*: )"_s);
    QStringList families;
    QStringList labels;
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.state == CellState::FailsLike) {
            appendOnce(families, cell.cellKey.toolchain.family);
            appendOnce(labels, cell.cellKey.toolchain.label());
        }
    }
    QString title = finding.imported.values.title;
    if (!title.isEmpty()) {
        return families.size() > 1 && title.contains(driver) ? capitalised(title.remove(driver)) : title;
    }
    const QStringList listed = finding.imported.checkout ? finding.imported.checkout->titleConstructs : QStringList();
    const QStringList named = listed.isEmpty() ? finding.constructs : listed;
    title = u"%1: %2"_s.arg(labelOf(finding.kind.value_or(Kind::Incorrect)),
                            named.isEmpty() ? u"offload"_s : named.join(u", "_s));
    return labels.isEmpty() ? title : u"%1 (%2)"_s.arg(title, labels.join(u", "_s));
}

class CheckoutWording : public SourceWording
{
public:
    QString failure(const DerivedFinding& finding) const override
    {
        const std::optional<CheckoutLink>& checkout = finding.imported.checkout;
        return wordsForOutcome(checkout ? checkout->outcome : QString(), finding.matrix);
    }

    QString title(const DerivedFinding& finding) const override { return checkoutTitle(finding); }

    QString observed(const DerivedFinding& finding) const override
    {
        const auto failing = std::ranges::find(finding.matrix.cells, CellState::FailsLike, &Cell::state);
        return failing == finding.matrix.cells.end() ? finding.imported.observed : failing->message;
    }
};

} // namespace

const SourceWording& checkoutWording()
{
    static const CheckoutWording wording;
    return wording;
}

} // namespace faultline
