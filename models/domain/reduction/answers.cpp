#include "models/domain/reduction/answers.h"

#include "models/domain/base/text.h"
#include "models/domain/check/pointing.h"
#include <cmath>

namespace faultline::reduction {
namespace {

// A difference below these may be rounding, unless the original's was as small.
constexpr double usualRelative = 1e-4;
constexpr double usualAbsolute = 1e-9;

/// Returns nothing for a whole number or a hash, which must be equal as text.
std::optional<double> realIn(QString value)
{
    bool isNumber = false;
    const double number = value.replace(u"d"_s, u"e"_s).toDouble(&isNumber);
    return isNumber && value.contains(u'.') && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace

AnswerComparison::AnswerComparison(const Check& check, const Observation& wrong, const QList<Observation>& right)
{
    m_relative = usualRelative;
    m_absolute = usualAbsolute;
    noteVaryingNumbers(right);
    m_relative = m_absolute = 0;
    QList<Line> wrongLines = without(linesOf(wrong), linesOf(right.first()));
    QList<Line> rightLines = without(linesOf(right.first()), linesOf(wrong));

    // Of the lines that differ, those count that the check cannot do without, and those that show its symptom.
    const Classifier classifier(check);
    const auto matters = [&](const Observation& observation, const QString& label) {
        Observation rest = observation;
        rest.output.clear();
        for (const Line& line : linesOf(observation)) {
            rest.output += line.label == label ? QByteArray() : line.text.toUtf8() + '\n';
        }
        return classifier.classify(rest) != classifier.classify(observation);
    };
    QSet<QString> labels;
    for (const Line& line : wrongLines + rightLines) {
        labels << line.label;
    }
    QSet<QString> telling = labels;
    telling.removeIf([&](const QString& label) { return !matters(wrong, label) && !matters(right.first(), label); });
    if (!telling.isEmpty()) {
        // "FAIL" stands in the place of "PASS", although the check may name only one of them.
        const auto isIdle = [&](const QList<Line>& others) {
            return [&](const Line& line) {
                return !telling.contains(line.label) && std::ranges::contains(others, line.label, &Line::label);
            };
        };
        const QList<Line> allWrong = wrongLines;
        wrongLines.removeIf(isIdle(rightLines));
        rightLines.removeIf(isIdle(allWrong));
    }
    for (const Line& line : std::as_const(wrongLines)) {
        m_wrongLabels << line.label;
    }
    for (const Line& line : std::as_const(rightLines)) {
        m_rightLabels << line.label;
    }
    fitTolerance(wrongLines, rightLines);
}

void AnswerComparison::noteVaryingNumbers(const QList<Observation>& right)
{
    const QList<Line> first = linesOf(right.first());
    for (const Observation& other : right) {
        for (const auto& [one, two] : std::views::zip(first, linesOf(other))) {
            for (qsizetype index = 0; index < one.values.size() && one.label == two.label; ++index) {
                if (!isSame({.values = {one.values[index]}}, {.values = {two.values.value(index)}})) {
                    m_varying << std::pair(one.label, index);
                }
            }
        }
    }
}

void AnswerComparison::fitTolerance(const QList<Line>& wrong, const QList<Line>& right)
{
    double relative = 0;
    double absolute = 0;
    for (const auto& [one, other] : std::views::zip(wrong, right)) {
        for (const auto& [left, rightValue] : std::views::zip(one.values, other.values)) {
            const double a = realIn(left).value_or(0);
            const double b = realIn(rightValue).value_or(0);
            absolute = std::max(absolute, std::abs(a - b));
            relative = a == b ? relative : std::max(relative, std::abs(a - b) / std::max(std::abs(a), std::abs(b)));
        }
    }
    m_relative = relative > 0 ? std::min(usualRelative, relative / 10) : usualRelative;
    m_absolute = absolute > 0 ? std::min(usualAbsolute, absolute / 10) : usualAbsolute;
}

QList<AnswerComparison::Line> AnswerComparison::linesOf(const Observation& observation)
{
    static const QRegularExpression word(
        uR"(([-+]?(?:\d+\.?\d*|\.\d+)(?:[ed][-+]?\d+)?(?!\w)|[-+]?\b(?:nan|inf(?:inity)?)\b|\*{3,}|\w*\d\w*)|\w+)"_s,
        anyCase);
    QList<Line> lines;
    for (const QString& text : nonBlankLines(observation.body())) {
        Line& line = lines.emplace_back(Line{text});
        for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
            if (match.hasCaptured(1)) {
                // The sign of a NaN differs between compilers, and means nothing.
                line.values << (match.captured().endsWith(u"nan", Qt::CaseInsensitive) ? u"nan"_s
                                                                                       : match.captured().toLower());
            } else {
                line.label += match.captured() + u' ';
            }
        }
    }
    return lines;
}

QList<AnswerComparison::Line> AnswerComparison::tellingLinesOf(const Observation& observation) const
{
    QList<Line> lines = linesOf(observation);
    lines.removeIf([this](const Line& line) {
        return !m_wrongLabels.contains(line.label) && !m_rightLabels.contains(line.label);
    });
    return lines;
}

bool AnswerComparison::isSame(const Line& one, const Line& other) const
{
    if (one.label != other.label || one.values.size() != other.values.size()) {
        return false;
    }
    return std::ranges::all_of(std::views::iota(qsizetype(0), one.values.size()), [&](qsizetype index) {
        const std::optional<double> a = realIn(one.values[index]);
        const std::optional<double> b = realIn(other.values[index]);
        return one.values[index] == other.values[index] || m_varying.contains({one.label, index}) ||
               (a && b && std::abs(*a - *b) <= m_absolute + (m_relative * std::max(std::abs(*a), std::abs(*b))));
    });
}

/// Threads may print in any order, so the lines are matched wherever they stand.
QList<AnswerComparison::Line> AnswerComparison::without(QList<Line> lines, const QList<Line>& others) const
{
    for (const Line& other : others) {
        const auto same = std::ranges::find_if(lines, [&](const Line& line) { return isSame(line, other); });
        if (same != lines.end()) {
            lines.erase(same);
        }
    }
    return lines;
}

bool AnswerComparison::agree(const Observation& one, const Observation& other) const
{
    const QList<Line> lines = tellingLinesOf(one);
    const QList<Line> others = tellingLinesOf(other);
    return lines.size() == others.size() && without(lines, others).isEmpty();
}

bool AnswerComparison::showsBug(const Observation& tested, const Observation& reference) const
{
    const auto hasOwnLine = [this](const Observation& one, const Observation& other, const QSet<QString>& labels) {
        return labels.isEmpty() || std::ranges::any_of(without(tellingLinesOf(one), tellingLinesOf(other)),
                                                       [&](const Line& line) { return labels.contains(line.label); });
    };
    return !agree(tested, reference) && hasOwnLine(tested, reference, m_wrongLabels) &&
           hasOwnLine(reference, tested, m_rightLabels);
}

Result<Check> AnswerComparison::checkFor(const Check& check, const Observation& tested,
                                         const QList<Observation>& references) const
{
    const Line line = without(tellingLinesOf(references.first()), tellingLinesOf(tested)).value(0);
    const bool hasReals =
        std::ranges::any_of(line.values, [](const QString& value) { return realIn(value).has_value(); });
    const bool varies = std::ranges::contains(m_varying, line.label, [](const auto& place) { return place.first; });
    const QString tolerance = hasReals ? QString::number(m_relative * 100, 'g', 2) + u'%' : QString();
    Check bare = check;
    bare.symptoms.clear();
    return pointing::atRight(bare, references, {.text = varies ? QString() : line.text, .tolerance = tolerance})
        .or_else([&](const Error&) { return pointing::atRight(bare, references, {.tolerance = tolerance}); });
}

} // namespace faultline::reduction
