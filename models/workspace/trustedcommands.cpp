#include "models/workspace/trustedcommands.h"

#include "models/domain/base/sha256.h"
#include "models/formats/textfile.h"

#include <QStandardPaths>

namespace faultline::trustedcommands {
namespace {

QString pathFor(const QString& commands)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/seen-commands/"_s +
           sha256HexOf(commands.toUtf8());
}

} // namespace

Result<> remember(const QStringList& commands)
{
    for (const QString& text : commands) {
        if (const Result<> written = text.isEmpty() ? Result<>() : writeFileBytes(pathFor(text), text.toUtf8());
            !written) {
            return written;
        }
    }
    return {};
}

Result<> check(const JobPlan& plan)
{
    for (const auto& [commands, finding] : plan.ownCommands.asKeyValueRange()) {
        if (!QFile::exists(pathFor(commands))) {
            return fail(u"%1 has commands of its own that you have not seen. Rerun it once without --yes.\n%2"_s.arg(
                finding, commands));
        }
    }
    return {};
}

} // namespace faultline::trustedcommands
