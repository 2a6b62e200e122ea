#include "models/domain/messages.h"

#include "models/domain/words.h"

#include <ranges>

namespace faultline {
namespace {

constexpr qsizetype shownLines = 8;
constexpr qsizetype shownColumns = 200;
constexpr qsizetype contextLength = 60;

bool isAddress(const QString& message, const QRegularExpressionMatch& number)
{
    static const QRegularExpression namedAsAddress(
        uR"((?:addr|address|ptr\w*|pointer|\b(?:handle|agent|pc|at))\W{0,4}$)"_s, anyCase);
    static const QRegularExpression namedAsValue(
        uR"((?:=|\b(?:got|expected|want|wanted|value|\w*sum|hash|result|is|was|vs|not|code|bits)\b)\W{0,4}$)"_s,
        anyCase);
    static const QRegularExpression aboutMemory(
        uR"(address|\b(?:seg)?fault|not (?:mapped|present)|mapping|backtrace|stack dump|libgomp|omptarget|#\d+ +0x|\.so\b)"_s,
        anyCase);
    const qsizetype start = number.capturedStart();
    const QString before = message.mid(std::max<qsizetype>(0, start - contextLength), std::min(start, contextLength));
    if (before.contains(namedAsAddress)) {
        return true;
    }
    const QString after = message.mid(start, number.capturedLength() + contextLength);
    return !before.contains(namedAsValue) && (before + after).contains(aboutMemory);
}

/// All that a program printed, since a wrong value may lie beyond the lines shown. A compiler's first lines are enough.
QString groupKey(const Cell& cell)
{
    const bool ran =
        cell.observation && (cell.observation->stage == Stage::RunOk || cell.observation->stage == Stage::RunFail);
    const QString output = ran ? cell.observation->body().simplified() : QString();
    return withoutAddresses(output.isEmpty() ? cell.message.simplified() : output);
}

} // namespace

QString messageOf(const Observation& observation)
{
    const QStringList lines = nonBlankLines(observation.body());
    if (lines.isEmpty()) {
        return observation.head();
    }
    QStringList shown = lines.mid(0, shownLines);
    if (lines.size() > shownLines && signatureOf(observation).kind == u"wrong") {
        const QStringList answers = lines.mid(shownLines).filter(u"="_s);
        shown << u"[...]"_s << (answers.isEmpty() ? lines.last() : answers.last());
    }
    for (QString& line : shown) {
        line.truncate(shownColumns);
    }
    return shown.join(u'\n');
}

QString withoutAddresses(const QString& message)
{
    static const QRegularExpression hexadecimal(uR"(\b0x[0-9a-f]+\b|\(nil\))"_s, anyCase);
    static const QRegularExpression node(uR"((\bby GPU (?:node[- ])?|\bGPU node[- ]|\bon node-)\d+)"_s, anyCase);
    // The two numbers in a kernel's name are the source file's device and inode.
    static const QRegularExpression kernel(uR"((__omp_offloading_)[0-9a-f]+_[0-9a-f]+(?=_))"_s);

    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : hexadecimal.globalMatch(message)) {
        if (isAddress(message, match)) {
            text += message.mid(copied, match.capturedStart() - copied) + addressMark;
            copied = match.capturedEnd();
        }
    }
    text += message.mid(copied);
    return text.replace(node, u"\\1"_s + numberMark).replace(kernel, u"\\1"_s + numberMark);
}

QList<MessageGroup> groupMessages(const Matrix& matrix)
{
    QList<MessageGroup> groups;
    for (const CellState state : {CellState::FailsLike, CellState::FailsDifferently}) {
        QHash<QString, qsizetype> groupOfKey;
        for (const Cell& cell : matrix.cells) {
            if (cell.state != state || cell.message.isEmpty()) {
                continue;
            }
            const QString key = groupKey(cell);
            if (!groupOfKey.contains(key)) {
                groupOfKey[key] = groups.size();
                groups << MessageGroup{state, withoutAddresses(cell.message), {}};
            }
            groups[groupOfKey[key]].where << cell.place;
        }
    }
    return groups;
}

} // namespace faultline
