// This file reads DejaGnu's summaries and logs, and the mails that GCC's `test_summary` makes of summaries.

#include "models/formats/suiteresults/dejagnulog.h"
#include "models/formats/suiteresults/readers.h"

#include <QStringTokenizer>

#include <array>

namespace faultline::suites {
namespace {

struct SummaryLine {
    QStringView words; ///< They follow "# of ".
    QStringView code;
};

constexpr auto summaryLines = std::to_array<SummaryLine>({{u"expected passes", u"PASS"},
                                                          {u"unexpected failures", u"FAIL"},
                                                          {u"unexpected successes", u"XPASS"},
                                                          {u"expected failures", u"XFAIL"},
                                                          {u"unknown successes", u"KPASS"},
                                                          {u"known failures", u"KFAIL"},
                                                          {u"unresolved testcases", u"UNRESOLVED"},
                                                          {u"untested testcases", u"UNTESTED"},
                                                          {u"unsupported tests", u"UNSUPPORTED"}});
using SummaryCounts = std::array<qsizetype, summaryLines.size()>;

TestOutcome outcomeOfLine(const DejaGnuResult& result)
{
    using enum TestOutcome;
    static const QRegularExpression compiling(
        uR"(\((?:test for (?:excess )?(?:errors|warnings)|internal compiler error))"_s);
    const TestOutcome outcome = outcomeOfCode(result.code);
    if (outcome != Fail) {
        return outcome;
    }
    return result.timedOut                           ? Timeout
           : result.test.contains(compiling)         ? CompileFail
           : result.test.contains(u"execution test") ? RunFail
                                                     : Fail;
}

class DejaGnuReader
{
public:
    explicit DejaGnuReader(Collector& rows) : m_rows(rows) {}

    void add(QStringView raw)
    {
        if (m_lines.add(raw)) {
            return;
        }
        const QStringView start = raw.trimmed();
        if (start.startsWith(u"===") || start.startsWith(u"Running ") || start.startsWith(u"# of ")) {
            readHeading(start.toString().simplified());
        } else {
            readRemark(start);
        }
    }

    void finish()
    {
        m_lines.endProgram();
        endTool();
        const bool hasSummary = m_stated != SummaryCounts();
        // A mail lists only what is unexpected, and so does many a pasted summary.
        const bool omitsPasses = m_listed.front() < m_stated.front();
        if (omitsPasses) {
            m_rows.remarkOnGap(
                u"it counts %1 passes and lists %2. The others are not imported, so its pass rate is too low"_s
                    .arg(m_stated.front())
                    .arg(m_listed.front()));
        }
        for (size_t index = omitsPasses ? 1 : 0; hasSummary && index < summaryLines.size(); ++index) {
            const auto [words, code] = summaryLines.at(index);
            const bool isUnexpected = code == u"FAIL" || code == u"XPASS" || code == u"UNRESOLVED";
            if (m_stated.at(index) != m_listed.at(index) && (!omitsPasses || isUnexpected)) {
                m_rows.remarkOnGap(u"it counts %1 %2 and lists %3"_s.arg(QString::number(m_stated.at(index)), words,
                                                                         QString::number(m_listed.at(index))));
            }
        }
        if (m_hasHeader && m_isToolOpen) {
            m_rows.remarkOnGap(u"it ends before its summary, so the run was cut short or is still going on"_s);
        } else if (!hasSummary) {
            m_rows.remarkOnGap(u"it has no summary, so it may be only a part of a run"_s);
        }
    }

private:
    void addResult(const DejaGnuResult& result)
    {
        static const QRegularExpression root(uR"(^\S*/testsuite/)"_s);
        static const QRegularExpression crash(uR"(\((internal compiler error)(.*)\)$)"_s);
        ++m_listed.at(std::ranges::find(summaryLines, result.code, &SummaryLine::code) - summaryLines.begin());
        TestAttempt row{.suite = m_tool, .test = result.test, .outcome = outcomeOfLine(result), .date = m_date};
        if (row.test.contains(u"/testsuite/")) {
            row.test.remove(root);
        }
        if (row.test.contains(u"(internal compiler error")) {
            const QRegularExpressionMatch ice = crash.match(row.test);
            row.log.output = ice.captured(2).isEmpty() ? QString() : ice.captured(1) + ice.captured(2);
            row.test.replace(crash, uR"((\1))"_s);
        }
        if (tileOf(row.outcome) == Tile::FailsLike || row.outcome == TestOutcome::Unresolved) {
            const QString printed = result.log.output.trimmed();
            row.log.command = result.log.command;
            row.log.output += row.log.output.isEmpty() || printed.isEmpty() ? printed : u'\n' + printed;
        }
        row.test += m_board;
        const QString test = row.test;
        // Two hashes stand for the name, which would take several times their memory.
        if (const int count = ++m_seen[{qHashMulti(1, m_tool, test), qHashMulti(2, test, m_tool)}]; count > 1) {
            row.test += u" #%1"_s.arg(count);
        }
        m_rows.addAs(row, test);
    }

    void readHeading(const QString& line)
    {
        static const QRegularExpression heading(uR"(^=== (\S+) (tests|Summary|Summary for .*) ===$)"_s);
        static const QRegularExpression total(uR"(^# of (.+) (\d{1,10})$)"_s);
        if (const QRegularExpressionMatch match = heading.match(line); match.hasMatch()) {
            m_lines.endProgram();
            m_isToolOpen = match.captured(2) == u"tests";
            m_isBoardSummary = match.captured(2).startsWith(u"Summary for");
            if (m_isToolOpen) {
                endTool();
                m_tool = match.captured(1);
            } else if (!m_isBoardSummary) {
                m_statedForBoards = {}; // The tool's own summary follows, and includes them.
            }
        } else if (line.startsWith(u"Running target ")) {
            m_lines.endProgram();
            m_board = line == u"Running target unix" ? QString() : u" [%1]"_s.arg(line.section(u' ', 2));
        } else if (line.endsWith(u".exp ...")) {
            m_lines.endProgram();
        } else if (const QRegularExpressionMatch count = total.match(line); count.hasMatch()) {
            const auto* known = std::ranges::find(summaryLines, count.capturedView(1), &SummaryLine::words);
            if (known != summaryLines.end()) {
                m_isToolOpen = false;
                (m_isBoardSummary ? m_statedForBoards : m_stated).at(known - summaryLines.begin()) +=
                    count.capturedView(2).toLongLong();
            }
        }
    }

    void readRemark(QStringView line)
    {
        static const QRegularExpression number(uR"(\b\d+(?:\.\d+)+)"_s);
        static const QRegularExpression driver(uR"(^\S*/(?:x?gcc|x?g\+\+|gfortran)\S* +version (\d+(?:\.\d+)+))"_s);
        if (line.startsWith(u"Test run by ", Qt::CaseInsensitive)) {
            m_lines.endProgram();
            m_date = dateIn(line.toString().simplified().section(u" on "_s, 1));
            m_hasHeader = true;
        }
        if (m_lines.isInOutput()) {
            return;
        }
        if (line.startsWith(u"LAST_UPDATED: ")) {
            m_date = dateIn(line.toString().section(u' ', 1).section(u" ("_s, 0, 0));
        } else if (line.startsWith(u"Compiler version: ") && line.contains(number)) {
            m_rows.setCompiler(u"GCC "_s + number.matchView(line).captured());
        } else if (line.startsWith(u"Platform: ")) {
            m_rows.setTarget(line.toString().simplified().section(u' ', 1));
        } else if (const QRegularExpressionMatch match = driver.matchView(line); match.hasMatch()) {
            m_rows.propose(u"GCC "_s + match.captured(1));
        }
    }

    /// Counts the summaries of single boards, unless a summary of the whole tool has followed them.
    void endTool()
    {
        std::ranges::transform(m_stated, std::exchange(m_statedForBoards, {}), m_stated.begin(), std::plus());
    }

    Collector& m_rows;
    DejaGnuLines m_lines{[this](const DejaGnuResult& result) { addResult(result); }};
    QString m_tool = u"DejaGnu"_s;
    QString m_board;
    QDateTime m_date;
    QHash<std::pair<size_t, size_t>, int> m_seen;
    SummaryCounts m_listed{};
    SummaryCounts m_stated{};
    SummaryCounts m_statedForBoards{};
    bool m_hasHeader = false;
    bool m_isToolOpen = false; ///< A tool's tests have begun, and its summary has not.
    bool m_isBoardSummary = false;
};

} // namespace

Result<> readDejaGnu(ResultText& text, Collector& rows)
{
    DejaGnuReader reader(rows);
    for (QByteArray piece = text.next("\n"); !piece.isEmpty(); piece = text.next("\n")) {
        const QString lines = QString::fromUtf8(QByteArrayView(piece).chopped(piece.endsWith('\n') ? 1 : 0));
        for (const QStringView line : qTokenize(lines, u'\n')) {
            reader.add(line);
        }
    }
    reader.finish();
    return {};
}

} // namespace faultline::suites
