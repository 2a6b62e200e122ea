// This file implements the members of `Workspace` that import.

#include "models/formats/offtarget/checkout.h"
#include "models/platform/log.h"
#include "models/store/sources.h"
#include "models/workspace/import/checkoutreading.h"
#include "models/workspace/import/importing.h"
#include "models/workspace/workspace.h"

#include <QElapsedTimer>

#include <QFileInfo>
#include <future>

namespace faultline {
namespace {

/// Logs an import's outcome. Errors and warnings quote the user's files, so the log only counts them.
void logImport(const Result<ImportOutcome>& outcome, const Progress& progress, const QElapsedTimer& clock)
{
    QString text = progress.isCancelled() ? u"The import was cancelled."_s : u"The import could not be stored."_s;
    if (outcome) {
        text = u"Stored an import in %1 ms: %2 added, %3 updated, %4 left, %5, %6, %7."_s.arg(
            QString::number(clock.elapsed()), counted(outcome->added.size(), u"finding"),
            QString::number(outcome->updated.size()), QString::number(outcome->left.size()),
            counted(outcome->suiteResults, u"test result"), counted(outcome->warnings.size(), u"warning"),
            counted(outcome->errors.size(), u"error"));
    }
    logging::record(logging::Category::Imports, text);
}

/// A team's folder may have lost all its files, as after `git stash -u`, and can still be read.
bool isStillThere(const FollowedCheckout& checkout)
{
    return offtarget::isCheckout(checkout.path) ||
           (QFileInfo(checkout.path).isDir() && offtarget::Manifest::decode(checkout.manifest).isOfTeamFolder());
}

} // namespace

QStringList FollowedCheckout::changedFiles() const
{
    return isStillThere(*this) ? offtarget::Manifest::decode(manifest).changedFiles(path) : QStringList();
}

QStringList FollowedCheckout::rowDamage() const
{
    return offtarget::Manifest::decode(manifest).rowProblems();
}

Result<ImportBasis> Workspace::importBasis(const Inputs& inputs)
{
    return transact(Access::Read, [&]() -> Result<ImportBasis> { return ImportBasis::of(m_database, inputs.good); });
}

Result<ImportOutcome> Workspace::import(const Inputs& inputs, Progress& progress)
{
    const Result<ImportBasis> basis = importBasis(inputs);
    if (!basis) {
        return fail(basis);
    }
    Inputs read = readCheckouts(inputs, *basis, progress);
    const auto cancelled = fail(u"The import was cancelled, and changed nothing."_s);
    QElapsedTimer clock;
    clock.start();
    Result<ImportOutcome> outcome = cancelled;
    std::future<void> freeing;
    if (!progress.isCancelled()) {
        outcome = transact(Access::Write, [&]() -> Result<ImportOutcome> {
            ImportOutcome stored = importInputs(m_database, read, progress);
            // Unless the caller shares the reading, another core frees it during the commit. A large one takes a while.
            freeing = std::async(std::launch::async, [&read] { read = {}; });
            return progress.isCancelled() ? Result<ImportOutcome>(cancelled) : std::move(stored);
        });
    }
    logImport(outcome, progress, clock);
    return outcome;
}

Result<ImportOutcome> Workspace::import(const Inputs& inputs)
{
    Progress unwatched;
    return import(inputs, unwatched);
}

Result<QList<FollowedCheckout>> Workspace::checkouts()
{
    return transact(Access::Read, [&]() -> Result<QList<FollowedCheckout>> {
        QList<FollowedCheckout> list;
        for (const auto& [id, origin] : sources::all(m_database)) {
            const QByteArray manifest =
                origin.kind == SourceKind::Checkout ? sources::manifest(m_database, id) : QByteArray();
            if (!manifest.isEmpty()) {
                list << FollowedCheckout{origin.path, manifest};
            }
        }
        return list;
    });
}

Result<Inputs> Workspace::inputsToRefresh()
{
    return checkouts().and_then([&](const QList<FollowedCheckout>& followed) -> Result<Inputs> {
        if (followed.isEmpty()) {
            return fail(u"%1 has no checkout to refresh. Import one first."_s.arg(m_path));
        }
        Inputs inputs;
        for (const FollowedCheckout& checkout : followed) {
            if (isStillThere(checkout)) {
                inputs.good << Input{{SourceKind::Checkout, checkout.path}};
            } else {
                inputs.errors
                    << u"%1: the checkout is no longer there. If it has moved, import it from its new place."_s.arg(
                           checkout.path);
            }
        }
        return inputs;
    });
}

} // namespace faultline
