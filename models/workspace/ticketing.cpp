#include "models/workspace/ticketing.h"

#include "models/formats/tarball.h"
#include "models/formats/textfile.h"
#include "models/workspace/machines.h"

#include <QDir>

namespace faultline {
namespace {

Edit changeWording(Tracker tracker, const std::function<void(TicketWording&)>& change)
{
    return {[tracker, change](FindingFields& values, const EditContext&) -> Result<> {
        auto wording = std::ranges::find(values.wordings, tracker, &TicketWording::tracker);
        change(*(wording == values.wordings.end() ? values.wordings.insert(wording, {tracker}) : wording));
        values.wordings.removeAll(TicketWording{tracker});
        return {};
    }};
}

} // namespace

QString templatePath(Tracker tracker)
{
    return QFileInfo(machines::filePath()).dir().filePath(u"templates/%1.txt"_s.arg(keyOf(tracker)));
}

Result<> copyTemplate(Tracker tracker)
{
    return QFile::exists(templatePath(tracker))
               ? Result<>()
               : writeFileBytes(templatePath(tracker), tickets::Template::builtIn(tracker).toUtf8());
}

Result<tickets::Composition> composeTicket(Workspace& workspace, const QString& id, const tickets::Options& options,
                                           const QList<Machine>& machines)
{
    const Tracker tracker = options.tracker;
    const QString path = templatePath(tracker);
    const Result<QString> text = QFile::exists(path) ? readTextFile(path) : tickets::Template::builtIn(tracker);
    const Result<FindingPtr> finding = text.and_then([&](const QString&) { return workspace.finding(id); });
    if (!finding) {
        return fail(finding);
    }
    tickets::Request request{*finding, {},       options,
                             *text,    machines, qEnvironmentVariable("USER", QDir::home().dirName())};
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
            SourceFile report{u"report.txt"_s, ticket.whole()};
            while (std::ranges::contains(ticket.bundle.files, report.name, &SourceFile::name)) {
                report.name.prepend(u"bug-"_s);
            }
            return tarball(u"reproducer"_s, ticket.bundle.files + QList{report});
        })
        .and_then([&](const QByteArray& bytes) { return writeFileBytes(path, bytes); });
}

Filing draftOf(const tickets::Composition& ticket)
{
    return {.vendor = ownerOf(ticket.tracker),
            .state = Filing::State::Draft,
            .family = ticket.cellKey.toolchain.family,
            .sent = ticket.whole(),
            .opened = QDateTime::fromSecsSinceEpoch(QDateTime::currentSecsSinceEpoch()),
            .writtenFor = ticket.tracker};
}

namespace edits {

Edit setSection(Tracker tracker, const tickets::Section& section, const QString& text)
{
    return changeWording(tracker, [section, text](TicketWording& wording) {
        const auto edit = std::ranges::find(wording.sections, section.name, &EditedSection::name);
        const bool isOwnText =
            text == section.generated || (section.generated.isEmpty() && (text == section.blank || text.isEmpty()));
        if (isOwnText) {
            wording.sections.removeIf([&](const EditedSection& each) { return each.name == section.name; });
        } else if (edit == wording.sections.end()) {
            wording.sections << EditedSection{section.name, text, section.generated};
        } else {
            edit->text = text;
        }
    });
}

Edit restoreSection(Tracker tracker, const QString& name)
{
    return changeWording(tracker, [name](TicketWording& wording) {
        wording.sections.removeIf([&](const EditedSection& edit) { return edit.name == name; });
        if (name == tickets::titleSection) {
            wording.title.clear();
        } else if (name == u"description") {
            wording.description.clear();
        }
    });
}

Edit acceptSection(Tracker tracker, const tickets::Section& section)
{
    return changeWording(tracker, [section](TicketWording& wording) {
        for (EditedSection& edit : wording.sections) {
            edit.basis = edit.name == section.name ? section.generated : edit.basis;
        }
    });
}

Edit chooseTicketCell(Tracker tracker, const CellKey& cellKey)
{
    return changeWording(tracker, [cellKey](TicketWording& wording) { wording.cellKey = cellKey; });
}

Edit noteSent(const Filing& draft)
{
    return {.apply = [draft](FindingFields& values, const EditContext&) -> Result<> {
                const auto earlier = std::ranges::find_if(values.filings, [&](const Filing& filing) {
                    return filing.isDraftFor(draft.writtenFor.value_or(Tracker::Gcc));
                });
                if (earlier != values.filings.end()) {
                    earlier->sent = draft.sent;
                    earlier->family = draft.family;
                    earlier->writtenFor = draft.writtenFor;
                } else if (!std::ranges::contains(values.filings, draft.sent, &Filing::sent)) {
                    values.filings << draft;
                }
                return {};
            },
            .premises = {.changedFields = false}};
}

} // namespace edits
} // namespace faultline
