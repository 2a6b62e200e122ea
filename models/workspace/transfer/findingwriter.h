#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/offtarget/catalog.h"
#include "models/formats/offtarget/cases.h"
#include "models/formats/offtarget/findingfile.h"
#include "models/workspace/sharing/sharedfile.h"
#include "models/workspace/transfer/writeback.h"

namespace faultline {

/// Holds what the findings of one write-back share.
struct WriteBackTarget {
    Database& database;
    offtarget::Files files;
    WriteBack plan;
    QByteArray citations; ///< This and `index` have the planned changes of the findings so far.
    QByteArray index;
};

/// Returns an error unless the path stays inside `root`, passes through no link and is none of git's own files.
Result<> checkWritablePath(const QString& root, const QString& relative);

/// Plans the files of one finding. If it fails, the target gets none of them.
class FindingWriter
{
public:
    FindingWriter(WriteBackTarget& target, const Finding& finding);

    /// Writes these fields of a finding that the repository has.
    Result<> update(const QList<Field>& fields);
    /// Adds a finding that was made in the workspace.
    Result<> add(bool proposes);

private:
    Result<> readFiles();
    Result<> createFile(bool proposes, sharing::Definition& definition);
    /// Writes a field into the finding's file. If that cannot hold it, the error says why.
    Result<> splice(offtarget::FindingFile& file, Field field);
    void spliceCitations(offtarget::FindingFile& file);
    Result<> spliceProgram(offtarget::FindingFile& file, const Revision& edited);
    Result<> allowedByTheSite(Field field);
    bool isPublishedHere(const QString& id);
    void share(Field field);
    void writeSharedFile();
    QString placeOf(const SourceFile& file, const Variant* control);
    QString listedPathOf(const Variant& control);
    Result<> finish();
    void keep(const QString& what, const QString& why);

    WriteBackTarget& m_target;
    const Finding& m_finding;
    FindingFields m_values;
    QString m_path; ///< This is the path of `m_file`, the finding's file in a checkout.
    std::optional<offtarget::FindingFile> m_file;
    QByteArray m_citations;
    QByteArray m_index;
    sharing::SharedReading m_shared;
    bool m_changesSharedFile = false;
    bool m_takesRuns = false;
    QMap<QString, QByteArray> m_contents; ///< These files are to have this content.
    QStringList m_advice;
};

} // namespace faultline
