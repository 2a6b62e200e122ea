#include "models/workspace/import/inputs.h"

#include "models/formats/gzip.h"
#include "models/formats/issuepage/issuepage.h"
#include "models/formats/offtarget/checkout.h"
#include "models/formats/offtarget/rowfile.h"
#include "models/formats/offtarget/sitedata.h"
#include "models/formats/specpdf.h"
#include "models/formats/suiteresults/suitefile.h"
#include "models/formats/textfile.h"
#include "models/store/migrations/schema.h"

#include <QBuffer>
#include <QDir>

namespace faultline {
namespace {

constexpr qint64 headBytes = qint64(64) * 1024;

enum class Format { Workspace, Rows, Json, Pdf, Text };

QByteArray headOf(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(headBytes) : QByteArray();
}

/// Returns the start of a file's content, which is unpacked if the file is gzipped.
QByteArray contentHeadOf(QIODevice& file)
{
    QByteArray head(headBytes, Qt::Uninitialized);
    head.resize(GzipReader(file).read(head));
    file.seek(0);
    return head;
}

/// Recognises a file's format. `head` is the start of the file.
Format formatOf(const QByteArray& head, const QString& path)
{
    const QByteArray text = (head.startsWith("\xEF\xBB\xBF") ? head.sliced(3) : head).trimmed();
    const QByteArray firstLine = text.left(text.indexOf('\n'));
    if (head.startsWith("SQLite format 3")) {
        return Format::Workspace;
    }
    if (head.startsWith("%PDF-")) {
        return Format::Pdf;
    }
    const bool isRow = firstLine.startsWith('{') && firstLine.contains("\"case\"") && firstLine.contains("\"obs\"") &&
                       !Archive::isJson(firstLine);
    const bool isNamedAsRows = path.endsWith(u".jsonl") || path.endsWith(u".jsonl.gz");
    if (head.startsWith("\x1F\x8B") || isRow || (isNamedAsRows && !text.isEmpty())) {
        return Format::Rows;
    }
    static const QRegularExpression json(uR"(^(?:\{|\[\s*[{\]]))"_s);
    return QString::fromLatin1(text.left(256)).contains(json) ? Format::Json : Format::Text;
}

/// Returns true for a test suite's results. It rules out exports and pages, which may quote a suite's output.
bool isSuite(const QByteArray& bytes)
{
    return suites::isSuiteFile(bytes) && !Archive::isJson(bytes) &&
           !isIssuePage(QString::fromUtf8(bytes.left(headBytes)).replace(u'\r', u'\n'));
}

/// Returns true if a file, which may be gzipped, starts as a test suite's results do.
bool startsAsSuite(QIODevice& file, const QString& path)
{
    const QByteArray head = contentHeadOf(file);
    const Format format = formatOf(head, path);
    return (format == Format::Json || format == Format::Text) && isSuite(head);
}

/// Returns true if a file in a folder holds a suite's results. A log counts only if it is DejaGnu's, and then only if
/// its summary is not beside it, since both list the same results.
bool isSuiteInFolder(const QString& path)
{
    static const QRegularExpression logEnding(uR"(\.log(?:\.gz)?$)"_s);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !startsAsSuite(file, path)) {
        return false;
    }
    const QString summary = QString(path).replace(logEnding, u".sum"_s);
    return summary == path || (contentHeadOf(file).contains(" tests ===") && !QFile::exists(summary) &&
                               !QFile::exists(summary + u".gz"_s));
}

class Reader
{
public:
    Reader(QString workspacePath, const Progress& progress)
        : m_workspacePath(std::move(workspacePath)), m_progress(progress)
    {
    }

    Inputs inputs;

    void add(const QString& path)
    {
        const Result<> added = QFileInfo(path).isDir() ? addFolder(path) : addFile(path);
        if (!added) {
            inputs.errors << added.error().message;
        }
    }

private:
    /// Returns the path to record as the source. A pipe has no path to import again from, so its name gets the
    /// finding's id.
    static QString sourceOf(const QString& path, const QString& id)
    {
        return QFileInfo(path).isFile() ? QFileInfo(path).canonicalFilePath() : u"%1 (%2)"_s.arg(path, id);
    }

    Result<> addFile(const QString& path)
    {
        if (isWorkspaceFile(path, m_workspacePath)) {
            return fail(u"%1: this is the workspace itself."_s.arg(path));
        }
        if (QFile file(path); QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && startsAsSuite(file, path)) {
            return addSuite(path, file);
        }
        const Format format = formatOf(headOf(path), path);
        if (format == Format::Rows) {
            return addRows(path);
        }
        if (format == Format::Pdf) {
            return specpdf::read(path).transform(
                [this](const Specification::Contents& read) { inputs.specifications << read; });
        }
        if (format == Format::Workspace) {
            return addWorkspace(path, [&] {
                Database copy = copyOfWorkspaceFile(path);
                return Archive::of(copy);
            });
        }
        return readFileBytes(path, format == Format::Json ? limits::dataBytes : limits::textFileBytes)
            .and_then([&](const QByteArray& bytes) {
                // A pipe has not been looked at yet, and a file may show only after its start that it is a suite's.
                QBuffer content;
                content.setData(bytes);
                if (content.open(QIODevice::ReadOnly) &&
                    (bytes.startsWith("\x1F\x8B") ? startsAsSuite(content, path) : isSuite(bytes))) {
                    return addSuite(path, content);
                }
                // The format is checked again on the bytes that were read, since a pipe can be read only once.
                return formatOf(bytes.left(headBytes), {}) == Format::Json ? addJson(path, bytes)
                                                                           : addPage(path, bytes);
            });
    }

    Result<> addSuite(const QString& path, QIODevice& content)
    {
        const QFileInfo file(path);
        return suites::readPacked(file.absoluteFilePath(), content, inputs.warnings)
            .transform([&](PackedSuiteFile&& report) {
                if (file.isFile()) { // The workspace keeps whole seconds.
                    report.file.written = QDateTime::fromSecsSinceEpoch(file.lastModified().toSecsSinceEpoch());
                }
                inputs.suites << std::move(report);
            });
    }

    Result<> addPage(const QString& path, const QByteArray& bytes)
    {
        return decodeText(path, bytes).and_then([&](const QString& text) -> Result<> {
            const Result<ImportedFinding> imported = parseIssuePage(text);
            if (!imported) {
                return fail(u"%1: %2."_s.arg(path, imported.error().message));
            }
            inputs.good << Input{{SourceKind::Page, sourceOf(path, imported->id)}, {*imported}};
            return {};
        });
    }

    Result<> addJson(const QString& path, const QByteArray& bytes)
    {
        if (Archive::isJson(bytes)) {
            return addWorkspace(path, [&] { return Archive::fromJson(bytes); });
        }
        return offtarget::parseSiteData(path, bytes).transform([&](const offtarget::SiteData& data) {
            inputs.good << Input{{data.kind, sourceOf(path, data.findings.first().id)}, data.findings};
            inputs.warnings << data.problems;
        });
    }

    Result<> addRows(const QString& path)
    {
        const QString source = QFileInfo(path).canonicalFilePath();
        offtarget::RowSink sink;
        const offtarget::RowFileReading reading = offtarget::readRowFile(path, source, sink, m_progress);
        if (reading.rows == 0) {
            return fail(reading.problems.value(0));
        }
        inputs.good << Input{{SourceKind::Rows, source}, {}, sink.take(), reading.problems};
        return {};
    }

    template <class Read>
    Result<> addWorkspace(const QString& path, Read read)
    {
        try {
            inputs.workspaces << OtherWorkspace{QFileInfo(path).absoluteFilePath(), read()};
            return {};
        } catch (const StoreError& error) {
            return fail(u"%1: %2."_s.arg(path, error.cause()));
        }
    }

    /// Returns true if a file in a folder should be imported. A file whose name suggests that it is input always
    /// counts, so that its errors are reported. Other files count only if their content is recognised.
    bool isInput(const QFileInfo& file) const
    {
        static const QRegularExpression meant(uR"(^(?!versions).*\.(?:txt|jsonl|jsonl\.gz)$)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
        if (file.fileName().contains(meant)) {
            return true;
        }
        if (isSuiteInFolder(file.filePath())) {
            return true;
        }
        const QByteArray head = headOf(file.filePath());
        return formatOf(head, {}) == Format::Json
                   ? head.contains("\"status_version\"") && head.contains("\"title\"") && !Archive::isJson(head)
                   : isIssuePage(QString::fromUtf8(head).replace(u'\r', u'\n'));
    }

    Result<> addFolder(const QString& path)
    {
        if (offtarget::isRepository(path)) {
            inputs.good << Input{{SourceKind::Checkout, QFileInfo(path).canonicalFilePath()}};
            return {};
        }
        bool found = false;
        for (const QString& folder : {path, path + u"/issues"_s, path + u"/data/issues"_s}) {
            for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
                if (isInput(file)) {
                    add(file.filePath());
                    found = true;
                }
            }
        }
        if (!found) {
            return fail(u"%1: the folder is not the top of an OffTarget checkout, and holds no issue page, issue data, "
                        "result rows, test results or findings that a team shares."_s.arg(path));
        }
        return {};
    }

    QString m_workspacePath;
    const Progress& m_progress;
};

/// Keeps only the newest of several saved copies of one page, such as "page.txt" and "page (1).txt".
void dropOlderCopies(Inputs& inputs)
{
    QList<Input> kept;
    for (Input input : std::as_const(inputs.good)) {
        const auto twin = std::ranges::find_if(kept, [&](const Input& other) {
            return input.origin.kind == SourceKind::Page && other.origin.kind == SourceKind::Page &&
                   other.findings.first().id == input.findings.first().id;
        });
        if (twin == kept.end()) {
            kept << input;
            continue;
        }
        if (QFileInfo(input.origin.path).lastModified() >= QFileInfo(twin->origin.path).lastModified()) {
            std::swap(input, *twin);
        }
        if (input.findings != twin->findings) {
            inputs.warnings << u"%1 was left out: %2 is a newer page for “%3”."_s.arg(
                input.origin.path, twin->origin.path, twin->findings.first().id);
        }
    }
    inputs.good = kept;
}

} // namespace

bool Inputs::supply(const SuiteLabels& labels)
{
    bool lacking = false;
    for (PackedSuiteFile& report : suites) {
        report.file.labels = {report.file.lacksVersion ? labels.toolchain : QString(),
                              report.file.lacksTarget ? labels.target : QString()};
        lacking |= report.file.labels == labels;
    }
    return lacking;
}

Result<> checkExportPath(const QString& path, const QString& workspacePath)
{
    if (isWorkspaceFile(path, workspacePath)) {
        return fail(u"%1: this is the workspace itself."_s.arg(path));
    }
    if (formatOf(headOf(path), path) == Format::Workspace) {
        return fail(u"%1 is a workspace or another database, which an export must not replace."_s.arg(path));
    }
    return {};
}

bool isWorkspaceFile(const QString& path, const QString& workspacePath)
{
    const QString file = QFileInfo(path).canonicalFilePath();
    const QString workspace = QFileInfo(workspacePath).canonicalFilePath();
    return !workspace.isEmpty() && file.startsWith(workspace) &&
           QStringList{QString(), u"-wal"_s, u"-shm"_s, u"-journal"_s}.contains(file.sliced(workspace.size()));
}

Inputs readInputs(const QStringList& paths, const QString& workspacePath, const Progress& progress)
{
    Reader reader(workspacePath, progress);
    for (const QString& path : paths) {
        reader.add(path);
    }
    dropOlderCopies(reader.inputs);
    return reader.inputs;
}

} // namespace faultline
