#include "models/workspace/ticketing.h"

#include "models/formats/tarball.h"
#include "models/formats/textfile.h"
#include "models/workspace/machines.h"

#include <QDir>

namespace faultline {

QString templatePath(Tracker vendor)
{
    return QFileInfo(machines::filePath()).dir().filePath(u"templates/%1.txt"_s.arg(keyOf(vendor)));
}

Result<> copyTemplate(Tracker vendor)
{
    return QFile::exists(templatePath(vendor))
               ? Result<>()
               : writeFileBytes(templatePath(vendor), tickets::Template::builtIn(vendor).toUtf8());
}

Result<tickets::Composition> composeTicket(Workspace& workspace, const QString& id, Tracker vendor,
                                           const QList<Machine>& machines, bool keepsPrivate)
{
    const QString path = templatePath(vendor);
    const Result<QString> text = QFile::exists(path) ? readTextFile(path) : tickets::Template::builtIn(vendor);
    const Result<FindingPtr> finding = text.and_then([&](const QString&) { return workspace.finding(id); });
    if (!finding) {
        return fail(finding);
    }
    tickets::Request request{
        *finding, {}, vendor, *text, machines, qEnvironmentVariable("USER", QDir::home().dirName()), keepsPrivate};
    for (const QString& member : (*finding)->members) {
        if (const Result<FindingPtr> other = workspace.finding(member); other && member != id) {
            request.sameDefect << *other;
        }
    }
    return tickets::compose(request).transform_error([&](const Error& error) {
        return error.message.startsWith(u"template: ") ? Error{u"%1: %2."_s.arg(path, error.message.section(u' ', 1))}
                                                       : error;
    });
}

Result<> saveTicket(const tickets::Composition& ticket, const QString& path, const QString& workspacePath)
{
    return checkExportPath(path, workspacePath).and_then([&] { return writeFileBytes(path, ticket.whole().toUtf8()); });
}

Result<> saveBundle(const tickets::Composition& ticket, const QString& path, const QString& workspacePath)
{
    if (ticket.bundle.files.isEmpty()) {
        return fail(
            u"No commands are recorded for the failing cell, so a bundle would have nothing to run. Rerun it first."_s);
    }
    return checkExportPath(path, workspacePath)
        .and_then([&] {
            return tarball(u"reproducer"_s, ticket.bundle.files + QList<SourceFile>{{u"report.txt"_s, ticket.whole()}});
        })
        .and_then([&](const QByteArray& bytes) { return writeFileBytes(path, bytes); });
}

namespace edits {

Edit setWording(Tracker vendor, QString TicketWording::* part, const QString& text)
{
    return {[vendor, part, text](FindingFields& values, const EditContext&) -> Result<> {
        auto wording = std::ranges::find(values.wordings, vendor, &TicketWording::tracker);
        wording = wording == values.wordings.end() ? values.wordings.insert(wording, {vendor}) : wording;
        (*wording).*part = text;
        values.wordings.removeAll(TicketWording{vendor});
        return {};
    }};
}

} // namespace edits
} // namespace faultline
