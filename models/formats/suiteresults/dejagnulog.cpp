#include "models/formats/suiteresults/dejagnulog.h"

#include "models/formats/suiteresults/readers.h"

#include <array>

namespace faultline::suites {
namespace {

constexpr qsizetype longestLogOutput = qsizetype(64) * 1024;

std::optional<DejaGnuResult> resultInLine(const QString& line)
{
    static constexpr auto codes = std::to_array<QStringView>(
        {u"PASS", u"FAIL", u"KPASS", u"KFAIL", u"XPASS", u"XFAIL", u"UNRESOLVED", u"UNSUPPORTED", u"UNTESTED"});
    const qsizetype colon = line.indexOf(u':');
    if (colon < 0 || !std::ranges::contains(codes, QStringView(line).first(colon)) ||
        !QStringView(line).sliced(colon).startsWith(u": ")) {
        return std::nullopt;
    }
    const QString test = line.sliced(colon + 2).simplified();
    return test.isEmpty() ? std::nullopt : std::optional(DejaGnuResult{line.first(colon), test});
}

bool namesTestFile(const QString& test)
{
    static const QRegularExpression verdict(uR"(^\S+/\S+\.[\w+]+:?(?: |$)|^\S+\.exp\b|execution test|\(test for )"_s);
    return test.contains(verdict);
}

void appendCapped(QString& output, const QString& line)
{
    if (output.size() < longestLogOutput) {
        output += line.left(longestLogOutput) + u'\n';
    }
}

} // namespace

bool DejaGnuLines::add(QStringView raw)
{
    static const QRegularExpression joined(uR"(^(.+?)((?:[KX]?(?:PASS|FAIL)): \S+/\S+ .*execution test)\s*$)"_s);
    const bool hasReturn = raw.endsWith(u'\r');
    m_hasCarriageReturns = m_hasCarriageReturns.value_or(hasReturn);
    QString line = plainText(raw.chopped(hasReturn ? 1 : 0).toString());
    if (line.startsWith(u"spawn ") || line.startsWith(u"Executing on ")) {
        endProgram();
        m_isRunning = true;
        m_log.command = line.startsWith(u"spawn ") ? line.sliced(6).remove(u"-ignore SIGHUP "_s).trimmed() : QString();
        return false;
    }
    std::optional<DejaGnuResult> result = resultInLine(line.trimmed());
    // A program runs on a terminal, which ends its lines in a carriage return. DejaGnu's own lines have none.
    if (m_isRunning && hasReturn && !*m_hasCarriageReturns) {
        result.reset();
    } else if (m_isRunning && line.endsWith(u"execution test") && !(result && namesTestFile(result->test))) {
        // The verdict follows on the same line if the program did not end its last one.
        if (const QRegularExpressionMatch match = joined.match(line); match.hasMatch()) {
            addOutput(match.captured(1));
            line = match.captured(2);
            result = resultInLine(line);
        }
    }
    if (result) {
        addResult(*result, line);
    } else {
        addOutput(line);
    }
    return result.has_value();
}

void DejaGnuLines::addResult(DejaGnuResult result, const QString& line)
{
    if (!m_isRunning) {
        release();
    } else if (namesTestFile(result.test)) {
        m_held.clear();
        m_isRunning = false;
    }
    result.log = m_log;
    result.timedOut = m_timedOut;
    m_held << result;
    if (m_isRunning) {
        appendCapped(m_log.output, line);
    } else {
        m_timedOut = false;
    }
}

void DejaGnuLines::addOutput(const QString& line)
{
    m_timedOut |= line.trimmed().startsWith(u"WARNING:") && line.contains(u"timed out");
    if (m_isRunning) {
        appendCapped(m_log.output, line);
    } else if (m_isInExcessErrors && !line.isEmpty()) {
        appendCapped(m_held.last().log.output, line);
    } else if (line == u"Excess errors:" && !m_held.isEmpty()) {
        // GCC's harness repeats the messages that the test did not expect, and only those explain the failure.
        m_held.last().log.output.clear();
        m_isInExcessErrors = true;
    } else {
        m_isInExcessErrors = false;
    }
}

void DejaGnuLines::release()
{
    std::ranges::for_each(std::as_const(m_held), std::cref(m_use));
    m_held.clear();
    m_isInExcessErrors = false;
}

void DejaGnuLines::endProgram()
{
    // If no verdict named a file, the suite words its results freely, and the lines that were held are its own.
    m_timedOut = m_timedOut && (!m_isRunning || m_held.isEmpty());
    release();
    m_isRunning = false;
    m_log = {};
}

} // namespace faultline::suites
