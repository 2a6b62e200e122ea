#pragma once

#include "models/domain/compare/suite.h"

#include <functional>

namespace faultline::suites {

/// One line in which DejaGnu gives a result, such as "FAIL: gcc.dg/a.c execution test".
struct DejaGnuResult {
    QString code;
    QString test;
    bool timedOut = false;
    TestLog log; ///< In a `.log` file, this is the last program that DejaGnu started, and what it printed.
};

/// Picks DejaGnu's results out of the lines of a summary or a log.
///
/// A log also holds what the tested programs printed, and they may print lines such as "PASS: step 1" themselves. Those
/// stand between the line that starts the program ("spawn ...") and DejaGnu's verdict, which names the test's file.
class DejaGnuLines
{
public:
    explicit DejaGnuLines(std::function<void(const DejaGnuResult&)> use) : m_use(std::move(use)) {}

    /// Takes the next line, without its line feed. Returns true if it is a result.
    bool add(QStringView raw);
    /// Hands on the results that are still held back. Call it before a heading takes effect, and at the end.
    void endProgram();
    /// Returns true if the last line may have been printed by a tested program.
    bool isInOutput() const { return m_isRunning; }

private:
    void addResult(DejaGnuResult result, const QString& line);
    void addOutput(const QString& line);
    void release();

    std::function<void(const DejaGnuResult&)> m_use;
    std::optional<bool> m_hasCarriageReturns; ///< The file's first line says whether all its lines end in one.
    bool m_isRunning = false;                 ///< A program has been started, and has had no verdict yet.
    bool m_isInExcessErrors = false;
    bool m_timedOut = false;
    TestLog m_log;
    QList<DejaGnuResult> m_held; ///< These may be a program's own lines, or may get more output.
};

} // namespace faultline::suites
