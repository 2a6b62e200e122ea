// This file reads the reports of general test harnesses: lit, ReFrame, JUnit and DejaGnu.

#include "models/formats/suiteresults/readers.h"

#include <QXmlStreamReader>

namespace faultline::suites {
namespace {

using enum TestOutcome;

const QRegularExpression timeoutWords(uR"(\btime[d ]* ?out\b|time limit)"_s, QRegularExpression::CaseInsensitiveOption);

TestOutcome outcomeOfCase(const QString& result, const QString& phase, const QString& reason)
{
    if (result == u"success" || result == u"pass") {
        return Pass;
    }
    if (result == u"skip" || result == u"skipped" || result == u"fail_deps") {
        return Skipped;
    }
    if (result != u"fail" && result != u"failure") {
        return outcomeOfCode(result.toUpper());
    }
    if (reason.contains(timeoutWords)) {
        return Timeout;
    }
    return phase.startsWith(u"compile") ? CompileFail : phase == u"setup" || phase == u"startup" ? Unresolved : RunFail;
}

/// Reads the JUnit `testcase` element at which the reader stands.
TestAttempt readCase(QXmlStreamReader& xml, TestAttempt row)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    // lit writes the suite's name, a dot and the folder, or the suite's name again for the top folder.
    QString group = attributes.value(u"classname").toString();
    const QString name = attributes.value(u"name").toString();
    if (group.startsWith(row.suite + u'.')) {
        group = group.mid(row.suite.size() + 1);
    }
    row.test = group.isEmpty() || group == row.suite || group == name ? name : group + u'/' + name;
    row.outcome =
        QStringList{u"notrun"_s, u"disabled"_s, u"skipped"_s}.contains(attributes.value(u"status")) ? Skipped : Pass;
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        const QString type = xml.attributes().value(u"type").toString();
        const QString message = xml.attributes().value(u"message").toString();
        const QString text = xml.readElementText(QXmlStreamReader::IncludeChildElements);
        if (element == u"failure" || element == u"error") {
            row.outcome =
                (type + u' ' + message).contains(timeoutWords) || text.contains(u"Reached timeout of") ? Timeout : Fail;
        } else if (element == u"skipped") {
            row.outcome = type.contains(u"xfail") ? ExpectedFail : Skipped;
        } else if (element.startsWith(u"flaky") && row.outcome == Pass) {
            row.outcome = FlakyPass;
        }
        row.log.output = (row.log.output + u'\n' + plainText((message + u'\n' + text).trimmed())).trimmed();
    }
    return row;
}

TestOutcome outcomeOfLine(const QString& code, const QString& test, bool timedOut)
{
    static const QRegularExpression compiling(
        uR"(\((?:test for (?:excess )?(?:errors|warnings)|internal compiler error))"_s);
    const TestOutcome outcome = outcomeOfCode(code);
    if (outcome != Fail) {
        return outcome;
    }
    return timedOut                           ? Timeout
           : test.contains(compiling)         ? CompileFail
           : test.contains(u"execution test") ? RunFail
                                              : Fail;
}

} // namespace

Rows readLit(const json::Value& file)
{
    Rows rows;
    for (const json::Value& test : json::at(file, "tests")) {
        const QString name = json::text(test, "name");
        rows << TestAttempt{.suite = name.contains(u" :: ") ? name.section(u" :: "_s, 0, -2) : u"lit"_s,
                            .test = name.section(u" :: "_s, -1),
                            .outcome = outcomeOfCode(json::text(test, "code")),
                            .log = {.output = plainText(json::text(test, "output")).trimmed()}};
    }
    return rows;
}

Rows readReframe(const json::Value& file)
{
    Rows rows;
    const QDateTime date = dateIn(json::text(json::at(file, "session_info"), "time_start"));
    for (const json::Value& run : json::at(file, "runs")) {
        const bool isRetry = !rows.isEmpty();
        for (const json::Value& test : json::at(run, "testcases")) {
            const auto text = [&](std::string_view key) { return json::text(test, key).simplified(); };
            const QString partition = text("partition");
            const TestOutcome outcome = outcomeOfCase(text("result"), text("fail_phase"), text("fail_reason"));
            TestAttempt row{.suite = u"ReFrame"_s,
                            .test = text("name"),
                            .compiler = text(text("environ").isEmpty() ? "environment" : "environ"),
                            .target =
                                text("system") +
                                (partition.isEmpty() || text("system").contains(u':') ? QString() : u':' + partition),
                            .outcome = outcome,
                            .date = date,
                            .log = {.output = plainText(json::text(test, "fail_reason"))}};
            const auto failedBefore = [&](const TestAttempt& other) {
                return std::tie(other.test, other.compiler, other.target) ==
                           std::tie(row.test, row.compiler, row.target) &&
                       tileOf(other.outcome) == Tile::FailsLike;
            };
            if (isRetry && outcome == Pass && std::ranges::any_of(rows, failedBefore)) {
                row.outcome = FlakyPass;
            }
            rows << row;
        }
    }
    return rows;
}

Result<Rows> readJunit(const QByteArray& bytes, QStringList& warnings)
{
    // XML allows no escape character, and some harnesses write one all the same.
    QXmlStreamReader xml(QByteArray(bytes)
                             .replace("&#27;", "#x1B")
                             .replace("&#x1B;", "#x1B")
                             .replace("&#x1b;", "#x1B")
                             .replace('\x1b', "#x1B"));
    Rows rows;
    TestAttempt row;
    bool fromLit = false;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.name() == u"testsuite") {
            row.suite = attributes.value(u"name").isEmpty() ? u"JUnit"_s : attributes.value(u"name").toString();
            row.date = dateIn(attributes.value(u"timestamp").toString());
        } else if (xml.name() == u"testcase") {
            fromLit |= attributes.value(u"classname").startsWith(row.suite + u'.');
            rows << readCase(xml, row);
        }
    }
    if (xml.hasError()) {
        return fail(u"%1: not valid XML (%2)"_s.arg(QString::number(xml.lineNumber()), xml.errorString()));
    }
    if (fromLit) {
        warnings << u"in JUnit, lit writes an expected failure as a pass. Its JSON (lit -o) tells them apart"_s;
    }
    return rows;
}

Rows readDejaGnu(const QString& text, QStringList& warnings)
{
    static const QRegularExpression result(uR"(^(K?PASS|K?FAIL|XPASS|XFAIL|UNRESOLVED|UNSUPPORTED|UNTESTED): (.+))"_s);
    static const QRegularExpression heading(uR"(^=== (\S+) tests ===$)"_s);
    static const QRegularExpression root(uR"(^\S*/testsuite/)"_s);
    static const QRegularExpression crash(uR"(\((internal compiler error)(.*)\)$)"_s);
    Rows rows;
    TestAttempt row{.suite = u"DejaGnu"_s};
    QHash<std::pair<QString, QString>, int> seen;
    QString board;
    bool timedOut = false;
    qsizetype statedPasses = 0;
    for (const QString& raw : plainText(text).split(u'\n')) {
        const QString line = raw.simplified();
        if (const QRegularExpressionMatch match = result.match(line); match.hasMatch()) {
            const QRegularExpressionMatch ice = crash.match(line);
            row.test = match.captured(2).remove(root).replace(crash, uR"((\1))"_s) + board;
            row.outcome = outcomeOfLine(match.captured(1), row.test, std::exchange(timedOut, false));
            row.log.output = ice.captured(2).isEmpty() ? QString() : ice.captured(1) + ice.captured(2);
            const int count = ++seen[{row.suite, row.test}];
            if (count > 1) {
                row.test += u" #%1"_s.arg(count);
            }
            rows << row;
        } else if (const QString tool = heading.match(line).captured(1); !tool.isEmpty()) {
            row.suite = tool;
        } else if (line.startsWith(u"Running target ")) {
            board = line == u"Running target unix" ? QString() : u" [%1]"_s.arg(line.section(u' ', 2));
        } else if (line.startsWith(u"Test run by ", Qt::CaseInsensitive)) {
            row.date = dateIn(line.section(u" on "_s, 1));
        } else if (line.startsWith(u"# of expected passes ")) {
            statedPasses = std::max<qsizetype>(statedPasses, line.section(u' ', -1).toInt());
        }
        timedOut |= line.startsWith(u"WARNING:") && line.contains(u"timed out");
    }
    if (const qsizetype passes = std::ranges::count(rows, Pass, &TestAttempt::outcome); passes < statedPasses) {
        warnings << u"it counts %1 passes and lists %2. The others are not imported, so its pass rate is too low"_s
                        .arg(statedPasses)
                        .arg(passes);
    }
    return rows;
}

} // namespace faultline::suites
