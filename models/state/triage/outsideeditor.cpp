#include "models/state/triage/outsideeditor.h"

#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/workspace/edit/draftedits.h"
#include "models/workspace/workspacethread.h"

#include <QFileInfo>

namespace faultline {
namespace {

const Reproducer& editedProgram(const FindingFields& values, const Finding& finding)
{
    return values.draft ? values.draft->program : finding.program;
}

/// Puts the text into the draft, unless the file has changed in the workspace since the copy held `before`.
Edit takeOutsideText(const QString& name, const QString& before, const QString& text)
{
    Edit edit{[=](FindingFields& values, const EditContext& context) -> Result<> {
        const QList<SourceFile>& files = editedProgram(values, context.finding).files;
        if (const auto file = std::ranges::find(files, name, &SourceFile::name);
            file == files.end() || file->text != before) {
            return fail(u"%1 has changed in Faultline since you opened it in your editor."_s.arg(name));
        }
        return edits::startDraft().apply(values, context).and_then([&] {
            return edits::setDraftFile(name, text).apply(values, context);
        });
    }};
    edit.premises.changedFields = false;
    return edit;
}

} // namespace

QString pathOf(const DerivedFinding& finding)
{
    if (finding.imported.checkout) {
        return finding.origin.path + u'/' + finding.imported.checkout->file;
    }
    return finding.origin.kind == SourceKind::Own ? QString() : finding.origin.path;
}

QUrl websiteOf(const DerivedFinding& finding)
{
    const bool isFromCatalog = finding.origin.kind == SourceKind::Checkout ? finding.imported.checkout.has_value()
                                                                           : finding.origin.kind != SourceKind::Own;
    if (!isFromCatalog || finding.imported.hidden) {
        return {};
    }
    QUrl url(u"https://offtarget.sh"_s);
    url.setPath(u"/issues/%1.html"_s.arg(QString(finding.id()).replace(u'/', u"--"_s)));
    return url;
}

OutsideEditor::OutsideEditor(WorkspaceThread& thread, OpenWorkspace& workspace, Editor& editor, Notifier& notifier)
    : m_thread(thread), m_editor(editor), m_notifier(notifier)
{
    // Editors save in many ways, some of which a file watcher loses track of.
    m_watch.setInterval(std::chrono::seconds(1));
    m_watch.callOnTimeout(this, &OutsideEditor::takeSaved);
    connect(&workspace, &OpenWorkspace::flushingEdits, this, &OutsideEditor::takeSaved);
}

void OutsideEditor::prepare(const FindingPtr& finding, const QString& name, QObject* context, Reply<QString> reply)
{
    const QList<SourceFile>& files = editedProgram(finding->values, *finding).files;
    const auto named = std::ranges::find(files, name, &SourceFile::name);
    const SourceFile file = named == files.end() ? files.value(0) : *named;
    // The desktop chooses the program by the file's ending, so it is given nothing but source code.
    if (!languageOfInput(file.name)) {
        reply(fail(file.name.isEmpty() ? u"This finding has no program to edit."_s
                                       : u"%1 is not Fortran, C or C++. Edit it here, with F4."_s.arg(file.name)));
        return;
    }
    if (!m_folder) {
        m_folder.emplace();
    }
    const QString path =
        m_folder->filePath(u"%1/%2"_s.arg(QString::number(++m_copiesMade), QFileInfo(file.name).fileName()));
    m_thread.workAside(
        [path, bytes = file.text.toUtf8(), canWrite = m_folder->isValid()]() -> Result<QString> {
            QFile copy(path);
            if (!canWrite || !QDir().mkpath(QFileInfo(path).path()) || !copy.open(QIODevice::WriteOnly) ||
                copy.write(bytes) != bytes.size() || !copy.flush()) {
                return fail(u"A copy for your editor cannot be written in %1."_s.arg(QDir::tempPath()));
            }
            return path;
        },
        context,
        [this, copy = Copy{finding->id(), file.name, file.text, m_thread.path()},
         reply = std::move(reply)](const Result<QString>& written) {
            if (written) {
                m_copies[*written] = copy;
                m_watch.start();
                m_notifier.showStatus(u"Each time you save in your editor, the text becomes this finding's draft."_s);
            }
            reply(written);
        });
}

/// The copies are few, small and in the temporary folder. Reading them at once lets a save just before quitting count.
void OutsideEditor::takeSaved()
{
    for (const QString& path : m_copies.keys()) {
        if (QFile file(path); file.open(QIODevice::ReadOnly)) {
            store(path, SourceFile::of({}, file.readAll()).text);
        }
    }
}

void OutsideEditor::store(const QString& path, const QString& text)
{
    const auto found = m_copies.find(path);
    // An editor may empty the file before it writes it.
    if (found == m_copies.end() || text.isEmpty() || text == found->text) {
        return;
    }
    const QString before = std::exchange(found->text, text);
    const Copy& copy = *found;
    if (copy.workspace != m_thread.path()) {
        giveUp(path, u"%1 is in another workspace."_s.arg(copy.finding));
        return;
    }
    m_editor.edit({copy.finding}, takeOutsideText(copy.name, before, text), this,
                  [this, path, id = copy.finding](const Result<>& stored) {
                      if (stored) {
                          m_notifier.showStatus(u"What you saved in your editor is now the draft of %1."_s.arg(id));
                      } else {
                          giveUp(path, stored.error().message);
                      }
                  });
}

void OutsideEditor::giveUp(const QString& path, const QString& why)
{
    m_copies.remove(path);
    if (m_folder) {
        m_folder->setAutoRemove(false);
    }
    m_notifier.showError(u"%1 What you saved in your editor was not taken over, and stays in %2."_s.arg(why, path));
}

} // namespace faultline
