#pragma once

#include "models/domain/base/result.h"

#include <QHash>
#include <QMap>

namespace faultline::offtarget {

namespace paths {
inline const QString toolchains = u"catalog/toolchains.yaml"_s;
inline const QString machines = u"catalog/machines.yaml"_s;
inline const QString findings = u"data/findings/"_s;
inline const QString index = u"data/findings/index.yaml"_s;
inline const QString checks = u"data/vendor/checks/"_s;
inline const QString citations = u"site/inputs/citations.json"_s;
inline const QString exposure = u"site/inputs/exposure.json"_s;
inline const QString shared = u".faultline/"_s;
} // namespace paths

/// Maps each path in the checkout to a number that changes whenever the file does, and is 0 while it is missing.
using Stamps = QMap<QString, quint64>;

/// Reads files of a checkout, and records a stamp for each file that it reads.
class Files
{
public:
    /// `root` must be a canonical path.
    explicit Files(QString root) : m_root(std::move(root)) {}

    QString pathOf(const QString& relative) const { return m_root + u'/' + relative; }
    /// Refuses a path or a link that leads out of the checkout.
    Result<QString> locate(const QString& relative);
    Result<QByteArray> read(const QString& relative, qint64 limit);
    Result<QByteArray> read(const QString& relative);
    bool exists(const QString& relative);

    const Stamps& stamps() const { return m_stamps; }

private:
    QString m_root;
    Stamps m_stamps;
};

/// Fails if a folder whose files count is there but cannot be listed. Its files would seem to have been deleted.
Result<> checkFoldersIn(const QString& root);
/// Returns the checkout's row files, in the order in which their rows count.
QStringList rowFilesIn(const QString& root);
/// Returns the files that are findings if they have a fuzz header, relative to `paths::findings`.
QStringList fuzzFilesIn(const QString& root);

/// Returns a file name for an id, such as "ports--loop" for "ports/loop". It has no slash and starts with no dot, and
/// different ids get different names.
QString sharedNameOf(const QString& id);
/// Returns the path of the file that holds a finding's shared decisions, relative to the checkout.
QString sharedFileOf(const QString& id);
/// Returns the ids of the findings that have such a file. A file whose name stands for no id is reported in `problems`.
QStringList sharedIdsIn(const QString& root, QStringList& problems);

/// Records what was read from a checkout, so that a refresh can tell what to read again.
struct Manifest {
    struct Part {
        Stamps stamps;
        quint64 digest = 0;   ///< This is a hash of what the lists say about a finding.
        QStringList problems; ///< These are reported again for as long as the part is unchanged.
        bool isFinding = false;

        bool isCurrent(const QString& root) const;
    };

    Part lists; ///< This part covers the catalogs, the index, the cases and the citations.
    QStringList fuzzFiles;
    QMap<QString, Part> rowFiles;
    QMap<QString, Part> findings;
    /// If this is true, everything must be read again, changed or not. It is not stored.
    bool isFromOlderReader = false;

    /// Decodes a stored manifest. It is only a cache, so bytes from a later version give an empty manifest, and
    /// everything is read again.
    static Manifest decode(const QByteArray& bytes);
    QByteArray encode() const;
    /// Returns true if what was read was a team's folder, which has only the files that Faultline writes.
    bool isOfTeamFolder() const { return !lists.stamps.isEmpty() && !lists.stamps.contains(paths::index); }

    /// Returns the files that have been changed, added or removed.
    QStringList changedFiles(const QString& root) const;
    QStringList problems() const;
    QStringList rowProblems() const;
};

} // namespace faultline::offtarget
