#include "models/domain/vendormessages/stablewords.h"

#include "models/domain/base/enumnames.h"

namespace faultline::vendors {
namespace {

QRegularExpression incidentalText()
{
    const QStringList forms{
        // Numbers that name a message or a signal are part of the failure, so the search skips them.
        uR"((?:\b(?:ftn|lib|[SFW])-|#|\bsignal |\b[Ee]rror \(?|\bsevere \()\d++(*SKIP)(*FAIL))"_s,
        // These say where the failure was: CCE's heading, a back end's function, MLIR's location and a task's node.
        uR"([\w$]++, File = .*)"_s,
        uR"(\bin function \S++ .*\)(?=: ))"_s,
        uR"(\bloc\(\S+\))"_s,
        uR"(\S++ tasks? [\d,-]++:)"_s,
        uR"(^.*: line \d++:)"_s,
        // A file is dropped with its folder. Of any other path the last part stays, as it names a tool or a library.
        uR"((?<![^\s("'`‘])[^\s("'`‘]*\.(?i:c|h|cc|cpp|cxx|hpp|cu|hip|f|f\d\d|ftn|for|inc|s|o|ll|bc|gpu|ptx|cubin|out|amdgpu)\b(?![.\w]))"_s,
        uR"((?:(?<![^\s("'`‘=-])(?:\.*|<\w+>)|(?<=-Fatal-))/[^\s"':]*/)"_s,
        uR"(\(\.text[^)]*\))"_s,
        // Compilers make these names up, from line numbers, counters and hashes.
        uR"(\b(?:__omp_offloading|nvkernel)_\w++|\$ck_L\w++|%[\w.$]++|\b[0-9a-f]{12,}\b)"_s,
        uR"(\b0x[0-9a-fA-F]++\b|\(nil\)|(?<![\w$])\d++(?:\.\d++)*+(?![\w$]))"_s,
        // The locale chooses the quotation marks, and the site whether cores are dumped.
        uR"(["'`‘’\x{FFFD}]|\(core dumped\))"_s,
    };
    return QRegularExpression(forms.join(u'|'));
}

} // namespace

QStringList stableWords(const QString& line)
{
    static const QRegularExpression incidental = incidentalText();
    static const QRegularExpression core(uR"([^\s:,.()\[\]-](?:.*[^\s:,.()\[\]-])?)"_s);
    QStringList stretches;
    for (const QString& stretch : line.split(incidental, Qt::SkipEmptyParts)) {
        stretches << core.match(stretch).captured();
    }
    stretches.removeAll(QString());
    return stretches;
}

QString stablePattern(const QString& line, qsizetype maxWords)
{
    static const QRegularExpression wordAtStart(uR"(^\w)"_s);
    static const QRegularExpression wordAtEnd(uR"(\w$)"_s);
    QStringList parts;
    for (const QString& stretch : stableWords(line)) {
        const QStringList words = escapedForPattern(stretch).split(u' ', Qt::SkipEmptyParts).mid(0, maxWords);
        if (words.isEmpty()) {
            break;
        }
        maxWords -= words.size();
        parts << (words.first().contains(wordAtStart) ? uR"(\b)"_s : QString()) + words.join(uR"(\s+)"_s) +
                     (words.last().contains(wordAtEnd) ? uR"(\b)"_s : QString());
    }
    return parts.join(uR"([^\n]*)"_s);
}

QString escapedForPattern(QString text)
{
    static const QRegularExpression special(uR"(([\\^$.|?*+()\[\]{}]))"_s);
    return text.replace(special, uR"(\\1)"_s);
}

} // namespace faultline::vendors
