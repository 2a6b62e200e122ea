#pragma once

#include "models/domain/offtarget/catalog.h"
#include "models/domain/spec/citation.h"
#include "models/formats/offtarget/cases.h"

namespace faultline::offtarget {

/// What the lists say about one finding.
struct Entry {
    QString id;
    QString file;      ///< Relative to `paths::findings`.
    int indexLine = 0; ///< 0 for a file that is a finding only if it has a fuzz header.
    QStringList toolchains;
    QString outcome;
    QString expected;
    QStringList constructs;
    std::optional<Case> storedCase;
    QList<Case> furtherCases;
    std::optional<QList<Citation>> citations;
    QString problem;    ///< Why it cannot be loaded.
    quint64 digest = 0; ///< Of all the above that is not just a place in a file.
};

enum class LegalityScheme { Readings, Mechanical };

struct Lists {
    Catalog catalog;
    LegalityScheme scheme = LegalityScheme::Readings;
    QList<Entry> entries;
    QStringList problems;
};

/// The catalogs, the index, the cases and the verified citations. A file that cannot be parsed is an error, since
/// without it findings would seem to have left or cells would be judged by another check.
Result<Lists> readLists(Files& files, const QStringList& fuzzFiles);

/// For a finding that has no stored case.
Case derivedCase(const Entry& entry);

/// The id with `/` turned into `--`.
inline QString pageNameOf(QString id)
{
    return id.replace(u'/', u"--"_s);
}

} // namespace faultline::offtarget
