#include "models/tickets/evidence/linenumbers.h"

#include "models/domain/base/text.h"
#include "models/domain/program/directives.h"

namespace faultline::tickets {
namespace {

/// One line number in a message.
struct LineMention {
    qsizetype start = 0;
    qsizetype length = 0;
    int line = 0;
    QString path;
    bool isOfKernel = false;
    std::optional<QString> quoted; ///< The compiler printed this source line beside the number.
};

QList<LineMention> lineMentionsIn(const QString& output, const QString& kernelFile)
{
    // The alternatives are a file and its line (groups 1 and 2), a line and its file (3 and 4), a numbered source line
    // (5 and 6), and a kernel's name with its line (7 and 8).
    static const QRegularExpression mention(
        uR"((?<![\w./+-])(?=[\w/+-]*+\.)([\w./+-]{1,400}+)(?<=\w)["']?(?::|: (?=\d+\))|\((?=\d+\))|,? (?:around )?[Ll]ine[ =:]{1,3}|;\w+;))"
        R"((\d{1,7})\b)"
        R"(|[Ll]ine (\d{1,7}) of (?:file )?([\w./+-]*\w))"
        R"(|^( {0,8}\d{1,7}) \| ?(.*))"
        R"(|( @ (?=\d+ \(__omp)|__omp_offloading_\w+?_l(?=\d+(?:_\d+)?\b)|\$ck_L|\bnv\w+?_F\d+L|\bfunction=\S+ line=|\bFunction: .*\n *Line: )(\d{1,7}))"_s,
        QRegularExpression::MultilineOption);
    QList<LineMention> mentions;
    QString quotedPath;
    for (const QRegularExpressionMatch& match : mention.globalMatch(output)) {
        const auto groupOf = [&](std::initializer_list<int> groups) {
            const auto* found = std::ranges::find_if(groups, [&](int group) { return match.hasCaptured(group); });
            return found == groups.end() ? -1 : *found;
        };
        const int line = groupOf({2, 3, 5, 8});
        const bool isOfKernel = match.hasCaptured(7);
        QString path = isOfKernel ? kernelFile : quotedPath;
        if (const int named = groupOf({1, 4}); named > 0) {
            path = match.captured(named);
            // A quoted line is from the file that the message began with, and not from the compiler's own source.
            const qsizetype start = match.capturedStart();
            quotedPath = start == 0 || output[start - 1] == u'\n' ? path : quotedPath;
        }
        mentions << LineMention{match.capturedStart(line),
                                match.capturedLength(line),
                                match.captured(line).toInt(),
                                path,
                                isOfKernel,
                                match.hasCaptured(6) ? std::optional(match.captured(6).simplified()) : std::nullopt};
    }
    return mentions;
}

/// Returns the lines, counted from 1, on which a region for the device begins.
QList<int> kernelLinesOf(const NumberedFile& numbered)
{
    static const QRegularExpression opensKernel(
        uR"(\b(?:omp\s+target\b(?!\s*(?:data|enter|exit|update)\b)|acc\s+(?:parallel|kernels|serial)\b))"_s, anyCase);
    QList<int> lines;
    ScanState state;
    for (int number = 1; const QString& line : numbered.file.text.split(u'\n')) {
        if (!scanDirectives(line, numbered.syntax, state).isEmpty() && line.contains(opensKernel)) {
            lines << number;
        }
        ++number;
    }
    return lines;
}

/// Returns what must be subtracted from the mentions of one file, if the messages or the run settle that.
std::optional<int> shiftOf(const QList<LineMention>& mentions, const NumberedFile& numbered, bool isWhatRan)
{
    QStringList lines = numbered.file.text.split(u'\n');
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.simplified(); });
    for (const LineMention& mention : mentions) {
        if (mention.quoted && !mention.quoted->isEmpty() && lines.count(*mention.quoted) == 1) {
            return mention.line - int(lines.indexOf(*mention.quoted) + 1);
        }
    }
    if (isWhatRan) {
        return numbered.removedLines;
    }
    // The other copy had the header or lacked it. A shift is out if it leads to a line that cannot be meant.
    const QList<int> kernels = kernelLinesOf(numbered);
    QList<int> shifts{0};
    appendOnce(shifts, numbered.removedLines);
    const auto first = std::ranges::find_if(mentions, &LineMention::isOfKernel);
    if (first != mentions.end() && kernels.size() == 1) {
        appendOnce(shifts, first->line - kernels.first());
    }
    shifts.removeIf([&](int shift) {
        return std::ranges::any_of(mentions,
                                   [&](const LineMention& mention) {
                                       const int line = mention.line - shift;
                                       return mention.isOfKernel ? !kernels.contains(line)
                                                                 : line > 0 && lines.value(line - 1).isEmpty();
                                   }) ||
               std::ranges::all_of(mentions, [&](const LineMention& mention) { return mention.line <= shift; });
    });
    return shifts.size() == 1 ? std::optional(shifts.first()) : std::nullopt;
}

} // namespace

FittedOutput withFittedLines(const QString& output, const NumberedProgram& program)
{
    QHash<QString, std::optional<NumberedFile>> byPath;
    QMap<QString, std::pair<NumberedFile, QList<LineMention>>> byFile;
    for (const LineMention& mention : lineMentionsIn(output, program.kernelFile)) {
        if (!byPath.contains(mention.path)) {
            byPath[mention.path] = program.fileAt(mention.path);
        }
        if (const std::optional<NumberedFile>& numbered = byPath[mention.path]; numbered && mention.line > 0) {
            auto& [file, mentions] = byFile[numbered->file.name];
            file = *numbered;
            mentions << mention;
        }
    }
    FittedOutput fitted;
    QMap<qsizetype, LineMention> changed;
    for (const auto& [file, mentions] : std::as_const(byFile)) {
        const std::optional<int> shift = shiftOf(mentions, file, program.isWhatRan);
        for (LineMention mention : mentions) {
            if (!shift || mention.line <= *shift) {
                fitted.lines = FittedOutput::Lines::Unknown;
            } else if (*shift != 0) {
                mention.line -= *shift;
                changed[mention.start] = mention;
                fitted.lines = std::max(fitted.lines, FittedOutput::Lines::Adjusted);
            }
        }
    }
    qsizetype copied = 0;
    for (const LineMention& mention : std::as_const(changed)) {
        // A quoted line keeps its width, so that the caret below it stays in place.
        fitted.text += output.mid(copied, mention.start - copied) +
                       QString::number(mention.line).rightJustified(mention.quoted ? mention.length : 0);
        copied = mention.start + mention.length;
    }
    fitted.text += output.mid(copied);
    return fitted;
}

} // namespace faultline::tickets
