#include "app/cli/findingtext.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/domain/finding/sidematrix.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/program/remembered.h"
#include "models/formats/report.h"
#include "models/items/displaytext.h"

namespace faultline::cli {
namespace {

/// Lays the rows out in columns. The first row is the heading.
QString table(const QList<QStringList>& rows)
{
    const auto at = [&](qsizetype row, qsizetype column) { return Table::Entry{rows[row + 1][column]}; };
    return rows.isEmpty() ? QString() : report::plain({.columns = rows.first(), .rows = rows.size() - 1, .at = at});
}

QString indented(const QString& text)
{
    const QString body = text.endsWith(u'\n') ? text.chopped(1) : text;
    return body.isEmpty() ? body : u"  "_s + QString(body).replace(u'\n', u"\n  "_s) + u'\n';
}

QString matrixText(const Matrix& matrix, std::optional<Kind> kind)
{
    if (matrix.cells.isEmpty()) {
        return {};
    }
    QList<QStringList> rows{{QString()}};
    std::ranges::transform(matrix.targets, std::back_inserter(rows.first()), &Target::name);
    for (const Cell& cell : matrix.cells) {
        if (cell.cellKey.target == matrix.targets.first().name) {
            rows << QStringList{cell.cellKey.toolchain.label()};
        }
        rows.last() << displaytext::stateWithCount(cell, kind);
    }
    return table(rows);
}

QString sideMatrixText(const SideMatrix& sideMatrix, std::optional<Kind> kind)
{
    QList<QStringList> rows{QStringList{QString()} << sideMatrix.columns << QString()};
    for (qsizetype row = 0; row < sideMatrix.rows.size(); ++row) {
        rows << QStringList{sideMatrix.rows[row].label()};
        for (qsizetype column = 0; column < sideMatrix.columns.size(); ++column) {
            rows.last() << displaytext::stateWithCount(sideMatrix.at(row, column).cell, kind);
        }
        rows.last() << sideMatrix.remarks[row];
    }
    return sideMatrix.rows.isEmpty() ? QString() : table(rows);
}

template <class List, class Describe>
QString joined(const List& list, const QString& separator, Describe describe)
{
    QStringList parts;
    std::ranges::transform(list, std::back_inserter(parts), describe);
    return parts.join(separator);
}

} // namespace

QString listText(const QList<Summary>& summaries, const QList<Matrix>& matrices)
{
    QList<QStringList> rows;
    for (const Summary& summary : summaries) {
        rows << QStringList{summary.id, summary.status.label(), summary.title};
    }
    if (matrices.isEmpty()) {
        return table(rows);
    }
    QString text;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        text += table({rows[index]}) + indented(matrixText(matrices[index], {})) + u'\n';
    }
    return text;
}

QString findingText(const Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    QString text = u"%1\n%2 · %3 · %4\n"_s.arg(finding.values.title, imported.id, finding.status.label(),
                                               displaytext::tags(finding));
    const auto section = [&](const QString& title, const QString& body) {
        text += body.isEmpty() ? QString() : u"\n%1\n%2"_s.arg(title, indented(body));
    };
    const QString newline = u"\n"_s;

    section(u"Take care"_s, imported.notices().join(newline));
    section(u"Legality, as the source has it"_s,
            imported.legality.words.isEmpty() ? QString() : displaytext::legality(imported.legality));
    for (const EnumName<Field>& field : enumNames(Field{}).subspan(1)) {
        const bool stale = field.value == Field::Verdict && finding.hasStaleVerdict();
        section(capitalised(field.label.toString()) +
                    (stale ? u" (stale: the program has changed since)"_s : QString()),
                describeField(field.value, finding.values));
    }
    for (const Field field : finding.conflictingFields()) {
        section(u"The source's %1, changed since your edit"_s.arg(labelOf(field)),
                describeField(field, finding.undecided));
    }
    for (const MergeConflict& mergeConflict : finding.mergeConflicts) {
        section(u"The %1 in %2"_s.arg(labelOf(mergeConflict.decision.field), mergeConflict.origin),
                describeField(mergeConflict.decision.field, mergeConflict.decision.value));
    }
    QStringList miscited;
    for (const auto& [citation, check] : std::views::zip(finding.values.citations, finding.citationChecks)) {
        miscited << (check.fails() ? QStringList{citation.label() + u": "_s + displaytext::check(check)}
                                   : QStringList());
    }
    section(u"Citations that fail"_s, miscited.join(newline));
    section(u"Pass and fail rules in words"_s, checkInWords(finding.values.check, lastStepOf(finding.variant())));
    section(u"Warnings about the rules"_s, checkWarnings(finding).join(newline));
    section(u"Matrix"_s, matrixText(finding.matrix, finding.kind));
    for (const EnumName<SideMatrixKind>& kind : enumNames(SideMatrixKind{})) {
        section(kind.label.toString(), sideMatrixText(sideMatrixOf(kind.value, finding), finding.kind));
    }
    QStringList cautions;
    for (const Cell& cell : finding.matrix.cells) {
        for (const QString& caution : displaytext::cautions(cell)) {
            cautions << u"%1. %2"_s.arg(cell.cellKey.label(), caution);
        }
    }
    section(u"Cells to read with care"_s, cautions.join(newline));
    for (const MessageGroup& group : finding.messages) {
        section(u"%1 on %2"_s.arg(capitalised(displaytext::state({.state = group.state}, finding.kind)),
                                  joined(group.where, u"; "_s, &CellKey::label)),
                group.text);
    }
    section(u"Expected"_s, imported.expected);
    section(u"Observed"_s, finding.observed);
    section(u"Other compilers %1 it correctly"_s.arg(lastStepOf(finding.variant()) == LastStep::Run ? u"run"_s
                                                                                                    : u"build"_s),
            joined(witnessesOf(finding.matrix), u", "_s, &Toolchain::label));
    section(u"Controls"_s, joined(finding.controls, newline,
                                  [](const Control& control) { return control.what + u": "_s + control.results; }));
    for (const ShownCommands& commands : finding.commands) {
        section(u"The source's commands for "_s + commands.cellKey.label(), commands.lines.join(u'\n'));
    }
    section(u"Runs"_s, joined(finding.runs, newline, [&](const Run& run) {
                return u"%1  %2  %3"_s.arg(displaytext::started(run), run.cellKey.label(),
                                           displaytext::outcome(run, finding));
            }));
    if (isLargeProject(finding.program.files) && finding.program.files.size() > 1) {
        section(u"Files (--json gives their text)"_s, joined(finding.program.files, newline, &SourceFile::name));
        return text;
    }
    for (const SourceFile& file : finding.program.files) {
        section(file.name, file.isBinary() ? u"(binary, %1)"_s.arg(counted(file.original.size(), u"byte")) : file.text);
    }
    return text;
}

} // namespace faultline::cli
