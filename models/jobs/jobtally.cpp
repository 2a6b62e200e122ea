#include "models/jobs/jobtally.h"

#include "models/domain/check/annotation.h"

namespace faultline {

void JobTally::add(const Run& run, const Check& check)
{
    if (run.isVoid()) {
        m_firstVoidText = m_void++ == 0 ? run.voidText : m_firstVoidText;
    } else if (run.purpose == Purpose::Control) {
        m_controlRuns << run;
    } else if (check.speedLimit()) {
        m_timed[run.finding].check = check;
        m_timed[run.finding].runs << run;
    } else {
        ++m_counts[Classifier(check).classify(run)];
    }
}

QMap<RunClass, int> JobTally::allCounts() const
{
    QMap<RunClass, int> counts = m_counts;
    for (TimedRuns timed : m_timed) {
        QList<Run*> runs;
        std::ranges::transform(timed.runs, std::back_inserter(runs), [](Run& run) { return &run; });
        QList<const Run*> controls;
        for (const Run& control : m_controlRuns) {
            if (control.finding == timed.runs.first().finding) {
                controls << &control;
            }
        }
        annotateRuns(runs, timed.check, controls);
        for (const Classifier classifier(timed.check); const Run* run : std::as_const(runs)) {
            ++counts[classifier.classify(*run)];
        }
    }
    return counts;
}

bool JobTally::hasFoundBug() const
{
    return std::ranges::any_of(allCounts().keys(), showsSymptom);
}

QString JobTally::textOfTests() const
{
    QStringList others;
    for (const auto& [outcome, count] : m_tests.asKeyValueRange()) {
        if (outcome != TestOutcome::Pass) {
            others << u"%1: %2"_s.arg(labelOf(outcome), QString::number(count));
        }
    }
    const QString cause =
        m_firstVoidText.isEmpty() ? QString() : u" The first without a result: %1."_s.arg(m_firstVoidText);
    return u"%1 of %2 passed%3.%4"_s.arg(QString::number(m_tests[TestOutcome::Pass]),
                                         counted(std::ranges::fold_left(m_tests, 0, std::plus()), u"test"),
                                         others.isEmpty() ? QString() : u" (%1)"_s.arg(others.join(u", "_s)), cause);
}

QString JobTally::text() const
{
    if (!m_tests.isEmpty()) {
        return textOfTests();
    }
    QMap<RunClass, int> counts = allCounts();
    QStringList parts;
    const auto mention = [&](qsizetype count, const QString& one, const QString& several) {
        if (count > 0) {
            parts << QString::number(count) + u' ' + (count == 1 ? one : several);
        }
    };
    mention(counts.take(RunClass::Reproduces) + counts.take(RunClass::ShowsBoth), u"shows the bug"_s,
            u"show the bug"_s);
    mention(counts.take(RunClass::Other), u"fails in another way"_s, u"fail in another way"_s);
    mention(counts.take(RunClass::Pass), u"passes"_s, u"pass"_s);
    mention(std::ranges::fold_left(counts, 0, std::plus()), u"decides nothing"_s, u"decide nothing"_s);
    mention(m_controlRuns.size(), u"is of a control"_s, u"are of controls"_s);
    mention(m_void, u"is void (%1)"_s.arg(m_firstVoidText), u"are void (the first: %1)"_s.arg(m_firstVoidText));
    return parts.isEmpty() ? QString() : parts.join(u", "_s) + u'.';
}

} // namespace faultline
