#include "models/workspace/import/importoutcome.h"

#include "models/domain/base/enumnames.h"

namespace faultline {

QString ImportOutcome::summary() const
{
    QStringList parts;
    for (const auto& [ids, what] : {std::pair(added, u"added"_s),
                                    {updated, u"updated"_s},
                                    {unchanged, u"unchanged"_s},
                                    {left, u"gone from the source"_s}}) {
        if (!ids.isEmpty()) {
            parts << (parts.isEmpty() ? counted(ids.size(), u"finding") : QString::number(ids.size())) + u' ' + what;
        }
    }
    if (looseRows > 0) {
        parts << counted(looseRows, u"result row") + u" read"_s;
    }
    if (!specifications.isEmpty()) {
        parts << specifications.join(u" and "_s) + u" registered"_s;
    }
    if (suiteResults > 0) {
        parts << counted(suiteResults, u"test result") + u" added"_s;
    }
    if (knownSuiteFiles > 0) {
        parts << counted(knownSuiteFiles, u"file") + u" of test results known already"_s;
    }
    const QString sentence = parts.isEmpty() ? QString() : parts.join(u", "_s) + u'.';
    return conflicts == 0 ? sentence
                          : u"%1 Your edits are contradicted in %2: see the Conflicts queue."_s.arg(
                                sentence, counted(conflicts, u"finding"));
}

QList<ImportOutcome::Line> ImportOutcome::lines() const
{
    QList<Line> list;
    QList<Line> minor;
    for (const QString& id : updated) {
        if (const QStringList what = changes.value(id); what == QStringList{u"runs"_s}) {
            minor << Line{id, u"runs, with no change to a cell"_s};
        } else {
            list << Line{id, what.join(u", "_s)};
        }
    }
    for (const QString& id : added) {
        list << Line{id, u"added"_s};
    }
    for (const QString& id : left) {
        list << Line{id, u"gone from the source"_s};
    }
    return list + minor;
}

} // namespace faultline
