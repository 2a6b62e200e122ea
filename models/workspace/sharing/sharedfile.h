#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/formats/offtarget/manifest.h"
#include "models/formats/yaml.h"

/// Reads and writes the file under `.faultline/` that holds one finding's decisions. docs/sharing.md describes it.
namespace faultline::sharing {

/// Returns true unless the field is personal, as a star or a draft is.
bool isShared(Field field);

/// Returns a short hash of a verdict, by which a later one says that it replaces it.
QString verdictHashOf(const Verdict& verdict);

/// Returns the folder for a finding's programs, with a slash at its end. A team's folder keeps them in plain sight.
QString programFolderOf(const QString& id, bool isTeamFolder);
/// Returns how the paths of the controls start that Faultline has put among a checkout's own.
QString controlPrefixOf(const QString& id);

/// Describes a finding that was made in a workspace, and that no other file of the repository describes in full.
struct Definition {
    QString key;  ///< See `SharedLink::key`.
    QString file; ///< This is its file under `paths::findings`. Without one, the field `program` has its files.
    QString name; ///< That file is compiled under this name.
    QString model;
    QString outcome;
    QString foundIn;
    QString observed;
};

struct SharedFile {
    std::optional<Definition> finding;
    QList<Field> fields; ///< Only these of the `values` are given.
    FindingFields values;
    QStringList replacedVerdicts;
    Yaml unknown; ///< A later version wrote these keys. They are written again as they were.

    /// Takes one field from `from`, and records a verdict that this replaces.
    void set(Field field, const FindingFields& from);
};

struct SharedReading {
    /// After a conflict in git, this has what either side gives, and our side's value where they differ.
    SharedFile file;
    bool hasMarkers = false;
    QList<Field> disputed;
    FindingFields theirs;
    QString hash;      ///< It is empty if there is no file.
    QStringList paths; ///< These are the programs' files.
};

/// Reads a finding's file, and the programs that it names. A missing file gives an empty reading.
Result<SharedReading> readSharedFile(offtarget::Files& files, const QString& id);

/// Returns the path for a source file. `owner` is the control that has the file, or null for the finding's program.
using PathOfFile = std::function<QString(const SourceFile& file, const Variant* owner)>;

/// Returns the file's text, which depends on nothing but its values.
QByteArray sharedFileText(const SharedFile& file, const PathOfFile& pathOf);

} // namespace faultline::sharing
