#pragma once

#include "models/domain/check/check.h"
#include <QSet>

namespace faultline::reduction {

/// Compares what two builds of one program print, in the lines that told right from wrong in the original. A line is
/// known by its words, so it is found again when a smaller program prints other numbers.
class AnswerComparison
{
public:
    AnswerComparison() = default;
    /// Both lists must have a run. Numbers in which the right runs differ, such as times, are never compared.
    AnswerComparison(const Check& check, const Observation& wrong, const QList<Observation>& right);

    /// Returns true if the outputs differ by more than rounding, in the way that the original's did.
    bool showsBug(const Observation& tested, const Observation& reference) const;
    bool agree(const Observation& one, const Observation& other) const;
    /// Returns a check that takes the reference's answer as right, and any other as the bug.
    Result<Check> checkFor(const Check& check, const Observation& tested, const QList<Observation>& references) const;

private:
    struct Line {
        QString text;
        QString label; ///< These are its words without its numbers.
        QStringList values;
    };

    static QList<Line> linesOf(const Observation& observation);
    QList<Line> tellingLinesOf(const Observation& observation) const;
    bool isSame(const Line& one, const Line& other) const;
    QList<Line> without(QList<Line> lines, const QList<Line>& others) const;
    void noteVaryingNumbers(const QList<Observation>& right);
    void fitTolerance(const QList<Line>& wrong, const QList<Line>& right);

    QSet<QString> m_wrongLabels;
    QSet<QString> m_rightLabels;
    QSet<std::pair<QString, qsizetype>> m_varying;
    double m_relative = 0;
    double m_absolute = 0;
};

} // namespace faultline::reduction
