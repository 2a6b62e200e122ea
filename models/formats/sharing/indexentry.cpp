#include "models/formats/sharing/indexentry.h"

#include "models/domain/vendormessages/diagnosis.h"
#include "models/formats/offtarget/manifest.h"
#include "models/formats/sharing/yamltext.h"

#include <QRegularExpression>

namespace faultline::sharing {
namespace {

Yaml listOfWords(const QStringList& words)
{
    Yaml list;
    for (const QString& word : words) {
        list.items << Yaml{word};
    }
    return list;
}

QStringList linesOfEntry(const IndexEntry& entry)
{
    QStringList lines{u"- "_s + yamlEntry(u"file"_s, {entry.file}),
                      u"  "_s + yamlEntry(u"toolchains"_s, listOfWords(entry.toolchains)),
                      u"  "_s + yamlEntry(u"lang"_s, {entry.file.section(u'.', -1)}),
                      u"  "_s + yamlEntry(u"outcome"_s, {entry.outcome})};
    if (!entry.arches.isEmpty()) {
        lines << u"  "_s + yamlEntry(u"arch"_s, listOfWords(entry.arches));
    }
    if (!entry.expected.isEmpty()) {
        // The checkout's tools would read an unquoted 42 as a number.
        lines << u"  expected: '%1'\n"_s.arg(QString(entry.expected).replace(u'\'', u"''"_s));
    }
    return lines;
}

} // namespace

QString outcomeOf(const DerivedFinding& finding)
{
    using enum FailureClass;
    static const QMap<FailureClass, QString> outcomes{{CompilerCrash, u"ice"_s}, {LinkFailure, u"rejected"_s},
                                                      {Refusal, u"rejected"_s},  {CompilerHang, u"timeout"_s},
                                                      {Crash, u"crash"_s},       {RunError, u"run_error"_s},
                                                      {Hang, u"timeout"_s},      {WrongAnswer, u"wrong_answer"_s}};
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.showsBug() && cell.observation) {
            return outcomes.value(diagnose(*cell.observation).kind);
        }
    }
    return {};
}

Result<IndexEntry> indexEntryOf(const DerivedFinding& finding, const Catalog& catalog)
{
    static const QRegularExpression path(uR"(\A(?!(?:controls|proposed|reviews)/)\w[\w.+-]*(?:/\w[\w.+-]*)*\z)"_s);
    static const QRegularExpression plainOutput(uR"(\Aout:([ -~]+)\z)"_s);
    const QString ending = finding.program.files.value(0).name.section(u'.', -1);
    if (!finding.id().contains(path)) {
        return fail(u"its id cannot be the name of a file in the index"_s);
    }
    if (ending != u"f90" && ending != u"c") {
        return fail(u"the index lists only .f90 and .c files"_s);
    }
    IndexEntry entry{.file = finding.id() + u'.' + ending,
                     .outcome = outcomeOf(finding),
                     .expected = plainOutput.match(finding.values.check.expect).captured(1)};
    for (const Cell& cell : finding.matrix.cells) {
        for (const CatalogTarget& target : catalog.targets) {
            const auto known = std::ranges::find_if(catalog.toolchains, [&](const CatalogToolchain& toolchain) {
                return cell.cellKey == CellKey{toolchain.toolchain, target.target.name} && toolchain.buildsFor(target);
            });
            if (cell.showsBug() && known != catalog.toolchains.end()) {
                appendOnce(entry.toolchains, known->key);
                appendOnce(entry.arches, target.target.arch);
            }
        }
    }
    entry.arches.removeAll(QString());
    if (entry.toolchains.isEmpty()) {
        return fail(u"it has not failed on any toolchain and target of the checkout's catalog"_s);
    }
    if (entry.outcome.isEmpty()) {
        return fail(u"the index has no word for its kind of failure"_s);
    }
    return entry;
}

Result<QByteArray> withIndexEntry(const QByteArray& index, const IndexEntry& entry)
{
    static const QRegularExpression dash(uR"(\A( *)- )"_s);
    const Result<Yaml> parsed = Yaml::parse(offtarget::paths::index, index);
    if (!parsed) {
        return fail(parsed);
    }
    const QList<Yaml> listed = (*parsed)[u"findings"].items;
    const auto later = std::ranges::find_if(listed, [&](const Yaml& item) { return item[u"file"].text > entry.file; });
    const QByteArray carriageReturn = index.contains("\r\n") ? "\r" : "";
    QByteArrayList lines = (index.endsWith('\n') ? index : index + carriageReturn + '\n').split('\n');
    const QString indent =
        listed.isEmpty() ? u"  "_s : dash.match(QString::fromUtf8(lines.value(listed.first().line - 1))).captured(1);

    // A comment stays with the entry below it.
    qsizetype at =
        std::clamp<qsizetype>(later == listed.end() ? lines.size() - 1 : later->line - 1, 0, lines.size() - 1);
    while (later != listed.end() && at > 0 && lines[at - 1].trimmed().startsWith('#')) {
        --at;
    }
    for (const QString& line : linesOfEntry(entry)) {
        lines.insert(at++, (indent + line.chopped(1)).toUtf8() + carriageReturn);
    }
    QByteArray changed = lines.join('\n');

    QList<Yaml> others = Yaml::parse(offtarget::paths::index, changed).value_or(Yaml())[u"findings"].items;
    if (others.removeIf([&](const Yaml& item) { return item[u"file"].text == entry.file; }) != 1 ||
        !std::ranges::equal(others, listed, isSameYaml)) {
        return fail(u"%1 is not a plain list with one entry after another, so no entry can be added."_s.arg(
            offtarget::paths::index));
    }
    return changed;
}

} // namespace faultline::sharing
