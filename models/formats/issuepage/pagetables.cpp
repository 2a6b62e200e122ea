#include "models/formats/issuepage/pagetables.h"

namespace faultline::page {
namespace {

/// Returns the cells of a `| a | b |` row. With a `limit`, the last cell keeps any further bars, because compiler
/// messages contain them.
Result<QStringList> cellsOf(const Line& line, qsizetype limit = -1)
{
    if (!line.text.startsWith(u'|')) {
        return failAt(line, u"expected a table row written as | a | b |"_s);
    }
    if (line.text.size() < 2 || !line.text.endsWith(u'|')) {
        return failAt(line, u"the table row is truncated"_s);
    }
    QStringList cells = line.text.mid(1, line.text.size() - 2).split(u'|');
    if (limit > 0 && cells.size() > limit) {
        cells = cells.first(limit - 1) << cells.mid(limit - 1).join(u'|');
    }
    for (QString& cell : cells) {
        cell = cell.replace(u"\\|"_s, u"|"_s).replace(u"<br>"_s, u" "_s).simplified();
    }
    return cells;
}

Lines tableRows(Lines lines)
{
    static const QRegularExpression rule(uR"(^\|[-:| ]*-[-:| ]*$)"_s);
    static const QRegularExpression legend(uR"(^["“]behaves incorrectly["”])"_s);
    lines.removeIf([](const Line& line) { return line.text.contains(rule) || line.text.contains(legend); });
    return lines;
}

/// Returns a target for each column heading. It is named after its GPU, plus the first word of its memory mode if the
/// GPU has several columns.
QList<Target> targetsOf(const QStringList& heads)
{
    static const QRegularExpression form(uR"(^(?|(.+?) (gfx\w+|sm_\w+)|(\S+) ?(\S*)) ?(.*)$)"_s);
    QList<Target> targets;
    for (const QString& head : heads) {
        const QRegularExpressionMatch match = form.match(head);
        targets << Target{match.captured(1), match.captured(1), match.captured(2), match.captured(3)};
    }
    for (Target& target : targets) {
        if (std::ranges::count(targets, target.gpu, &Target::gpu) > 1) {
            target.name = (target.gpu + u' ' + target.mode.section(u' ', 0, 0)).trimmed();
        }
    }
    return targets;
}

std::optional<ReportedCell> reportOf(const QString& words)
{
    if (words == u"behaves incorrectly" || words == u"not supported") {
        return ReportedCell{.state = CellState::FailsLike};
    }
    if (words == u"fails another way") {
        return ReportedCell{.state = CellState::FailsDifferently};
    }
    if (words == u"correct") {
        return ReportedCell{.state = CellState::Correct};
    }
    if (words == u"n/a") {
        return ReportedCell{.state = CellState::NotApplicable, .reason = reasons::notApplicable};
    }
    if (words.startsWith(u"unknown")) {
        return ReportedCell{.state = CellState::Unknown, .reason = words.mid(u"unknown"_s.size()).trimmed()};
    }
    return std::nullopt;
}

Result<> readMatrixRow(const Line& line, ImportedFinding& imported)
{
    const Result<QStringList> cells = cellsOf(line);
    if (!cells) {
        return fail(cells);
    }
    if (cells->size() != imported.targets.size() + 1) {
        return failAt(line, u"the matrix row has %1 for %2; it is truncated or was edited"_s.arg(
                                counted(cells->size() - 1, u"cell"), counted(imported.targets.size(), u"column")));
    }
    const std::optional<Toolchain> toolchain = parseToolchain(cells->first());
    if (!toolchain) {
        return failAt(line, u"“%1” is not a compiler and version"_s.arg(cells->first()));
    }
    for (qsizetype column = 0; column < imported.targets.size(); ++column) {
        const QString& words = cells->at(column + 1);
        std::optional<ReportedCell> report = reportOf(words);
        if (!report) {
            return failAt(line, u"“%1” is not a result that a matrix can hold"_s.arg(words));
        }
        report->cellKey = {*toolchain, imported.targets[column].name};
        if (std::ranges::contains(imported.reports, report->cellKey, &ReportedCell::cellKey)) {
            return failAt(line, u"the matrix has %1 twice"_s.arg(report->cellKey.label()));
        }
        if (report->state == CellState::FailsLike && !imported.kind) {
            imported.kind = words == u"not supported" ? Kind::Unsupported : Kind::Incorrect;
        }
        imported.reports << *report;
    }
    return {};
}

/// Returns a cell's label as the page writes it outside the matrix, without the remark that tells two installs of one
/// release apart.
QString labelOnPage(const CellKey& cellKey)
{
    return CellKey{{cellKey.toolchain.family, cellKey.toolchain.release()}, cellKey.target}.label();
}

/// Removes a cell's label from the start of `text`, and returns that cell or null. It prefers the longest label, and
/// then a cell in the state `likely`.
ReportedCell* takeCell(QString& text, ImportedFinding& imported, CellState likely)
{
    ReportedCell* best = nullptr;
    const auto rank = [&](const ReportedCell& report) {
        return std::pair(labelOnPage(report.cellKey).size(), report.state == likely);
    };
    for (ReportedCell& report : imported.reports) {
        if ((text + u' ').startsWith(labelOnPage(report.cellKey) + u' ') && (!best || rank(report) > rank(*best))) {
            best = &report;
        }
    }
    if (best) {
        text = text.mid(labelOnPage(best->cellKey).size()).trimmed();
    }
    return best;
}

} // namespace

Result<> readMatrix(const Lines& lines, ImportedFinding& imported)
{
    const Lines rows = tableRows(lines);
    if (rows.isEmpty()) {
        return {};
    }
    const Result<QStringList> heads = cellsOf(rows.first());
    if (!heads) {
        return fail(heads);
    }
    if (heads->size() < 2 || heads->first() != u"Compiler" || heads->contains(QString())) {
        return failAt(rows.first(), u"the matrix has no heading row of “Compiler” and GPUs"_s);
    }
    imported.targets = targetsOf(heads->mid(1));
    for (const Line& row : rows.mid(1)) {
        if (const Result<> read = readMatrixRow(row, imported); !read) {
            return read;
        }
    }
    return {};
}

Result<> readMessages(const Lines& lines, ImportedFinding& imported)
{
    for (const Line& row : tableRows(lines).mid(1)) {
        const Result<QStringList> cells = cellsOf(row, 3);
        if (!cells) {
            return fail(cells);
        }
        const std::optional<ReportedCell> result = reportOf(cells->first());
        if (cells->size() != 3 || !result) {
            return failAt(row, u"a message needs a result, its places and its text"_s);
        }
        // "show" is the label of the button that unfolds the message.
        const QString message = cells->last().mid(cells->last().startsWith(u"show") ? 4 : 0).trimmed();
        for (QString cellKeys = cells->at(1); !cellKeys.isEmpty();) {
            ReportedCell* report = takeCell(cellKeys, imported, result->state);
            if (!report) {
                return failAt(row, u"“%1” is no cell of the matrix"_s.arg(cellKeys));
            }
            report->message = message;
        }
    }
    return {};
}

Result<> readCommands(const Lines& lines, ImportedFinding& imported)
{
    for (const Line& line : lines) {
        const bool runsCorrectly = line.text.endsWith(u"(runs correctly)");
        QString rest = line.text;
        if (const ReportedCell* report =
                takeCell(rest, imported, runsCorrectly ? CellState::Correct : CellState::FailsLike)) {
            imported.commands << ShownCommands{report->cellKey, runsCorrectly, {}};
        } else if (imported.commands.isEmpty()) {
            return failAt(line, u"“%1” is no cell of the matrix"_s.arg(line.text));
        } else {
            imported.commands.last().lines << splitCommands(line.text);
        }
    }
    return {};
}

QStringList splitCommands(const QString& line)
{
    // The compiler is the word before the first option, and its command ends with `-o repro`.
    static const QRegularExpression boundary(uR"( (?=module |export |unset |source )|(?<= -o repro) (?!-))"_s);
    static const QRegularExpression afterSetup(uR"(^((?:module|export|unset|source) .*?) (\S+ -.* -o repro.*)$)"_s);
    QStringList commands;
    for (const QString& part : line.split(boundary)) {
        const QRegularExpressionMatch match = afterSetup.match(part);
        commands << (match.hasMatch() ? match.capturedTexts().mid(1) : QStringList{part});
    }
    return commands;
}

} // namespace faultline::page
