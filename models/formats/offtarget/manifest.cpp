#include "models/formats/offtarget/manifest.h"

#include "models/formats/textfile.h"
#include "models/platform/system.h"

#include <QDataStream>
#include <QDir>
#include <QDirListing>
#include <QRegularExpression>

namespace faultline::offtarget {
namespace {

/// Raise this whenever the readers would get a different result from the same files. All versions so far share one
/// layout.
constexpr qint32 readerVersion = 5;

const QStringList rowFolders{u"results-compact/"_s, u"results-site/"_s};

QStringList namesIn(const QString& folder, QStringView ending)
{
    QStringList names;
    for (const QDirListing::DirEntry& entry : QDirListing(folder)) {
        if (entry.fileName().endsWith(ending)) {
            names << entry.fileName();
        }
    }
    names.sort();
    return names;
}

QStringList changedIn(const QString& root, const Stamps& stamps)
{
    QStringList changed;
    for (const auto& [relative, stamp] : stamps.asKeyValueRange()) {
        if (platform::fileStamp(root + u'/' + relative) != stamp) {
            changed << relative;
        }
    }
    return changed;
}

} // namespace

// These operators are outside the unnamed namespace so that QDataStream's own templates can find them.
static QDataStream& operator<<(QDataStream& stream, const Manifest::Part& part)
{
    return stream << part.stamps << part.digest << part.problems << part.isFinding;
}

static QDataStream& operator>>(QDataStream& stream, Manifest::Part& part)
{
    return stream >> part.stamps >> part.digest >> part.problems >> part.isFinding;
}

bool Files::exists(const QString& relative)
{
    // The stamp is taken before the file is read, so a change in between shows at the next refresh.
    if (!m_stamps.contains(relative)) {
        m_stamps[relative] = platform::fileStamp(pathOf(relative));
    }
    return m_stamps[relative] != 0;
}

Result<QString> Files::locate(const QString& relative)
{
    if (!exists(relative)) {
        return fail(u"%1: no such file."_s.arg(pathOf(relative)));
    }
    const QFileInfo file(pathOf(relative));
    if (!file.canonicalFilePath().startsWith(m_root + u'/') || !file.isFile()) {
        return fail(u"%1: not a file inside the checkout."_s.arg(pathOf(relative)));
    }
    return pathOf(relative);
}

Result<QByteArray> Files::read(const QString& relative, qint64 limit)
{
    return locate(relative).and_then([limit](const QString& path) { return readFileBytes(path, limit); });
}

Result<QByteArray> Files::read(const QString& relative)
{
    return read(relative, limits::textFileBytes);
}

Result<> checkFoldersIn(const QString& root)
{
    QStringList folders{paths::findings + u"fuzz/"_s, paths::findings + u"reviews/"_s, paths::shared};
    for (const QString& folder : rowFolders) {
        folders << paths::checks + folder;
    }
    for (const QString& folder : std::as_const(folders)) {
        QString path = root;
        for (const QString& name : folder.split(u'/', Qt::SkipEmptyParts)) {
            const QFileInfo entry(path += u'/' + name);
            const bool isListed = path + u'/' == root + u'/' + folder; // The folders above are only passed through.
            if ((entry.exists() || entry.isSymLink()) && !entry.isDir()) {
                return fail(u"%1: not a folder, or a link that leads nowhere."_s.arg(path));
            }
            if (entry.isDir() && (!entry.isExecutable() || (isListed && !entry.isReadable()))) {
                return fail(u"%1: you have no permission to read this folder."_s.arg(path));
            }
        }
    }
    return {};
}

QStringList rowFilesIn(const QString& root)
{
    QStringList files;
    for (const QString& folder : rowFolders) {
        for (const QString& name : namesIn(root + u'/' + paths::checks + folder, u".jsonl.gz")) {
            if (!name.startsWith(u"versions")) {
                files << paths::checks + folder + name;
            }
        }
    }
    return files;
}

QStringList fuzzFilesIn(const QString& root)
{
    QStringList files = namesIn(root + u'/' + paths::findings + u"fuzz"_s, u".f90");
    for (QString& name : files) {
        name.prepend(u"fuzz/");
    }
    return files;
}

QString sharedNameOf(const QString& id)
{
    static const QRegularExpression ambiguousDash(uR"(-(?=[-/])|(?<=/)-)"_s);
    QString name = QString::fromLatin1(id.toUtf8().toPercentEncoding("/+"));
    if (name.startsWith(u'.')) {
        name.replace(0, 1, u"%2E"_s);
    }
    return name.replace(ambiguousDash, u"%2D"_s).replace(u'/', u"--"_s);
}

QString sharedFileOf(const QString& id)
{
    return paths::shared + sharedNameOf(id) + u".yaml"_s;
}

QStringList sharedIdsIn(const QString& root, QStringList& problems)
{
    static const QRegularExpression oneWord(uR"(\A[^\s\p{C}]+\z)"_s);
    constexpr QStringView ending = u".yaml";
    QStringList ids;
    for (const QString& name : namesIn(root + u'/' + paths::shared, ending)) {
        const QString id =
            QString::fromUtf8(QByteArray::fromPercentEncoding(name.chopped(ending.size()).toUtf8().replace("--", "/")));
        if (id.contains(oneWord) && sharedFileOf(id) == paths::shared + name) {
            ids << id;
        } else {
            problems << u"%1/%2%3: the file is not named after a finding, and was left out."_s.arg(root, paths::shared,
                                                                                                   name);
        }
    }
    return ids;
}

bool Manifest::Part::isCurrent(const QString& root) const
{
    return !stamps.isEmpty() && changedIn(root, stamps).isEmpty();
}

Manifest Manifest::decode(const QByteArray& bytes)
{
    QDataStream stream(bytes);
    stream.setVersion(QDataStream::Qt_6_8);
    qint32 version = 0;
    Manifest manifest;
    if ((stream >> version).status() == QDataStream::Ok && version >= 1 && version <= readerVersion) {
        manifest.isFromOlderReader = version < readerVersion;
        stream >> manifest.lists >> manifest.fuzzFiles >> manifest.rowFiles >> manifest.findings;
    }
    return stream.status() == QDataStream::Ok ? manifest : Manifest();
}

QByteArray Manifest::encode() const
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_8);
    stream << readerVersion << lists << fuzzFiles << rowFiles << findings;
    return bytes;
}

QStringList Manifest::changedFiles(const QString& root) const
{
    QStringList changed = changedIn(root, lists.stamps);
    for (const auto* parts : {&rowFiles, &findings}) {
        for (const Part& part : *parts) {
            changed << changedIn(root, part.stamps);
        }
    }
    for (const QString& file : rowFilesIn(root)) {
        if (!rowFiles.contains(file)) {
            changed << file;
        }
    }
    for (const QString& file : fuzzFilesIn(root)) {
        if (!std::ranges::binary_search(fuzzFiles, file)) {
            changed << paths::findings + file;
        }
    }
    changed.removeDuplicates();
    return changed;
}

QStringList Manifest::problems() const
{
    QStringList all = lists.problems;
    for (const Part& part : findings) {
        all << part.problems;
    }
    return all + rowProblems();
}

QStringList Manifest::rowProblems() const
{
    QStringList all;
    for (const Part& part : rowFiles) {
        all << part.problems;
    }
    return all;
}

} // namespace faultline::offtarget
