#include "views/triage/overrules.h"

#include "models/domain/finding/sidematrix.h"
#include "models/items/displaytext.h"
#include "models/state/editor.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"

namespace faultline::overrules {
namespace {

QString otherState(const Cell& cell)
{
    return labelOf(cell.state == CellState::FailsLike ? CellState::FailsDifferently : CellState::FailsLike);
}

QString titleOfMove(const Cell& cell)
{
    return cell.state == CellState::FailsLike ? u"Not This Bug"_s : u"This Bug After All"_s;
}

void ask(Editor& editor, const ShownPtr& shown, const AskDialog::Question& question,
         std::function<Edit(const QString&)> edit, QWidget* parent)
{
    dialogs::open(new AskDialog(
        question,
        [&editor, shown, edit = std::move(edit)](const QString& why, QObject* context, AskDialog::Done done) {
            editor.editAsShown({shown}, edit(why), context,
                               [done = std::move(done)](const EditOutcome& outcome) { done(outcome.result); });
        },
        parent));
}

} // namespace

QString moveText(const Cell* cell)
{
    if (!cell || !isFailure(cell->state) || !cell->movedWhy.isEmpty()) {
        return {};
    }
    return titleOfMove(*cell) + u'…';
}

void moveCell(Editor& editor, const ShownPtr& shown, const Cell& cell, QWidget* parent)
{
    ask(
        editor, shown,
        {titleOfMove(cell),
         u"%1 will count as “%2”, marked as overruled, for as long as it fails with this message."_s.arg(
             cell.cellKey.label(), otherState(cell)),
         u"Why?"_s, u"Overrule"_s},
        [cellKey = cell.cellKey](const QString& why) { return edits::moveCell(cellKey, why); }, parent);
}

void voidRun(Editor& editor, const ShownPtr& shown, const Run& run, QWidget* parent)
{
    ask(
        editor, shown,
        {u"Void Run"_s,
         u"This run of %1 (%2) will be kept, and will decide nothing. Its cell is marked as overruled."_s.arg(
             run.cellKey.label(), environmentName(run.env)),
         u"Why does it prove nothing?"_s, u"Void"_s},
        [id = run.id](const QString& why) { return edits::voidRun(id, why); }, parent);
}

} // namespace faultline::overrules
