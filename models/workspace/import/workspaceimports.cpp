// The members of Workspace that import.

#include "models/formats/offtarget/checkout.h"
#include "models/store/sources.h"
#include "models/workspace/import/importing.h"
#include "models/workspace/workspace.h"

namespace faultline {

QStringList FollowedCheckout::changedFiles() const
{
    return offtarget::isCheckout(path) ? offtarget::Manifest::decode(manifest).changedFiles(path) : QStringList();
}

Result<ImportOutcome> Workspace::import(const Inputs& inputs, Progress& progress)
{
    return transact(Access::Write, [&]() -> Result<ImportOutcome> {
        ImportOutcome report = importInputs(m_database, inputs, progress);
        if (progress.isCancelled()) {
            return fail(u"The import was cancelled, and changed nothing."_s);
        }
        return report;
    });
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
            if (offtarget::isCheckout(checkout.path)) {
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
