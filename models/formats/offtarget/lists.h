#pragma once

#include "models/domain/offtarget/catalog.h"
#include "models/domain/spec/citation.h"
#include "models/formats/offtarget/cases.h"

namespace faultline::offtarget {

/// Holds what the checkout's lists say about one finding.
struct Entry {
    QString id;
    QString file;      ///< The path is relative to `paths::findings`.
    int indexLine = 0; ///< This is 0 for a file outside the index, which is a finding only if it has a fuzz header.
    QStringList toolchains;
    QString outcome;
    QString expected;
    QStringList constructs;
    std::optional<Case> storedCase;
    QList<Case> furtherCases;
    std::optional<QList<Citation>> citations;
    int exposure = 0;
    bool isProposed = false;    ///< The file is a finding although the index does not list it.
    bool hasSharedFile = false; ///< If `file` is empty, only its `sharedFileOf` knows the finding.
    QString problem;            ///< This says why the finding cannot be loaded, if it cannot.
    quint64 digest = 0;         ///< This is a hash of the members above, except for positions in files.
};

enum class LegalityScheme { Readings, Mechanical };

struct Lists {
    Catalog catalog;
    LegalityScheme scheme = LegalityScheme::Readings;
    QList<Entry> entries;
    QStringList problems;
};

/// Reads the catalogs, the index, the cases and the verified citations. A file that cannot be parsed is an error, since
/// without it findings would seem to have left or cells would be judged by another check.
Result<Lists> readLists(Files& files, const QStringList& fuzzFiles);

/// Returns the lists of a team's folder, which has no catalog, and an entry for each shared file.
Lists readTeamLists(Files& files);

/// Derives a case for a finding that has no stored case.
Case derivedCase(const Entry& entry);

/// Returns the id with `/` turned into `--`.
inline QString pageNameOf(QString id)
{
    return id.replace(u'/', u"--"_s);
}

} // namespace faultline::offtarget
