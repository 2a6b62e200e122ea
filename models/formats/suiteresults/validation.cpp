// This file reads the results of the OpenMP and OpenACC Validation and Verification suites.

#include "models/domain/base/sha256.h"
#include "models/formats/suiteresults/jsonreading.h"
#include "models/formats/suiteresults/readers.h"

#include <QFileInfo>

namespace faultline::suites {
namespace {

using enum TestOutcome;

TestOutcome outcomeOfRun(const QString& result, const QString& output)
{
    static const QRegularExpression resultLine(
        uR"(^(?:\[OMPVV_RESULT[^\]]*\] *)?(?:Test (?:passed|failed|skipped)|Target region executed)\b.*)"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression onHost(uR"(\bon (?:the )?host\b(?! and))"_s);
    QString last;
    for (const QRegularExpressionMatch& match : resultLine.globalMatch(output)) {
        last = match.captured();
    }
    if (output.contains(u"TEST HAS TIMEOUT")) {
        return Timeout;
    }
    if (result.isEmpty() || last.contains(u"Test skipped") || (last.isEmpty() && output.contains(u"Test skipped"))) {
        return Skipped;
    }
    // Some tests exit 0 after saying that they have failed, and the suite's makefile takes that for a pass.
    return result != u"PASS" || last.contains(u"Test failed") ? RunFail : last.contains(onHost) ? HostFallback : Pass;
}

TestOutcome outcomeOfVerdict(const QString& verdict, const json::Value& attempt)
{
    static const QHash<QString, TestOutcome> outcomes{{u"Pass"_s, Pass},
                                                      {u"Compilation Failure"_s, CompileFail},
                                                      {u"Runtime Failure"_s, RunFail},
                                                      {u"Runtime Error"_s, RunFail},
                                                      {u"Excluded From Run"_s, Skipped}};
    const TestOutcome outcome = outcomes.value(verdict, Unresolved);
    const bool timedOut = json::at(json::at(attempt, outcome == RunFail ? "runtime" : "compilation"), "result") == -1;
    return timedOut && (outcome == RunFail || outcome == CompileFail) ? Timeout : outcome;
}

/// Returns the entry with this id. An entry without an id is known by its position, counted from 1.
const json::Value& withId(const json::Value& list, const std::string& id)
{
    static const json::Value none;
    int number = 0;
    for (const json::Value& entry : list) {
        const QString own = json::text(entry, "id");
        ++number;
        if ((own.isEmpty() ? QString::number(number) : own).toStdString() == id) {
            return entry;
        }
    }
    return none;
}

QString specNamed(const QString& name, const QString& version)
{
    return version.isEmpty() ? QString() : name + u' ' + version;
}

/// Returns a sub-test's text, which the file gives whole or as a list of lines with or without their endings.
QString programIn(const json::Value& content)
{
    if (!content.is_array()) {
        return json::text(content);
    }
    QString program;
    for (const QString& line : json::texts(content)) {
        program += line.endsWith(u'\n') ? line : line + u'\n';
    }
    return program;
}

/// Adds a row for each sub-test of one file. The verdicts come from the summary, because a run with `-DTn` has sub-test
/// n switched off and so passes.
void addSubTests(Collector& rows, TestAttempt row, const json::Value& verdicts, const json::Value& attempts,
                 const json::Value& sources)
{
    static const json::Value none;
    const QString file = row.test;
    rows.checkTotal(json::text(sources, "num tests").toLongLong(), qsizetype(verdicts.size()),
                    u"sub-tests of "_s + file);
    for (const auto& [number, verdict] : verdicts.items()) {
        const json::Value& index = json::at(verdict, "run_index");
        const bool ran = attempts.is_array() && index.is_number_unsigned() && index < attempts.size();
        const json::Value& attempt = ran ? attempts[index.get<size_t>()] : none;
        row.test = u"%1 T%2"_s.arg(file, QString::fromStdString(number));
        row.outcome = outcomeOfVerdict(json::text(verdict, "result"), attempt);
        const json::Value& stage = json::at(attempt, row.outcome == CompileFail ? "compilation" : "runtime");
        const json::Value& subTest = json::at(json::at(sources, "tests"), number);
        row.spec = specNamed(u"OpenACC"_s, json::texts(json::at(subTest, "versions")).value(0));
        row.log = {json::text(json::at(attempt, "compilation"), "command"),
                   plainText(json::text(stage, "errors") + u'\n' + json::text(stage, "output")).trimmed(),
                   programIn(json::at(subTest, "content"))};
        row.source = row.log.program.isEmpty() ? QString() : u"sha256 "_s + sha256HexOf(row.log.program.toUtf8());
        rows.add(row);
    }
}

TestAttempt attemptOfOpenMpVv(const json::Value& entry)
{
    static const QRegularExpression root(uR"(^.*/(?=(?:tests|bugs|template)/))"_s);
    static const QRegularExpression versionFolder(uR"(^tests/(\d\.\d)/)"_s);
    static const QRegularExpression versionNumber(uR"(^\d\.\d$)"_s);
    const auto text = [&](std::string_view key) { return json::text(entry, key).simplified(); };
    const QString built = plainText(json::text(entry, "Compiler output"));
    const QString ran = plainText(json::text(entry, "Runtime output"));
    const bool compiled = text("Compiler result") == u"PASS" || text("Compiler result").isEmpty();
    const QString test = text("Test path").isEmpty() ? text("Test name") : text("Test path").remove(root);
    // The key holds what `make` was given, so the test's own folder is the better witness.
    const QString folder = versionFolder.match(test).captured(1);
    return {.suite = u"OpenMP V&V"_s,
            .test = test,
            .compiler = text("Compiler name").remove(u"version unknown"_s).simplified(),
            .target = text("Test system"),
            .outcome = compiled ? outcomeOfRun(text("Runtime result"), ran) : CompileFail,
            .date = dateIn(
                text(text("Compiler starting date").isEmpty() ? "Runtime starting date" : "Compiler starting date")),
            .source = text("Test gitCommit").isEmpty() ? QString() : u"commit "_s + text("Test gitCommit"),
            .log = {text("Compiler command"), (compiled ? ran : built).trimmed()},
            .spec = specNamed(u"OpenMP"_s,
                              folder.isEmpty() ? versionNumber.match(text("OMP version")).captured() : folder)};
}

void addOpenAccVv(const json::Value& file, Collector& rows)
{
    const json::Value& configs = json::at(file, "configs");
    for (const auto& [configId, systems] : json::at(file, "summary").items()) {
        const json::Value& config = withId(configs, configId);
        for (const auto& [systemId, suites] : systems.items()) {
            // Two configurations may use one compiler with other flags.
            TestAttempt row{.suite = u"OpenACC V&V"_s +
                                     (configs.size() > 1 ? u", "_s + json::text(config, "config_name") : QString()),
                            .target = json::text(withId(json::at(file, "systems"), systemId), "name").simplified()};
            for (const auto& [suiteId, tests] : suites.items()) {
                for (const auto& [name, verdicts] : tests.items()) {
                    row.test = QString::fromStdString(name);
                    const Language language = compiledLanguage(row.test).value_or(Language::C);
                    row.compiler = QFileInfo(json::text(config, language == Language::Fortran ? "FC"
                                                                : language == Language::C     ? "CC"
                                                                                              : "CPP"))
                                       .fileName();
                    addSubTests(rows, row, verdicts, json::at(json::at(file, "runs"), name),
                                json::at(withId(json::at(file, "testsuites"), suiteId), name));
                }
            }
        }
    }
}

} // namespace

Result<> readOpenMpVv(ResultText& text, Collector& rows)
{
    return forEachInJsonList(text, {}, [&](const json::Value& entry) { rows.add(attemptOfOpenMpVv(entry)); });
}

Result<> readOpenAccVv(ResultText& text, Collector& rows)
{
    return wholeJson(text).transform([&](const json::Value& file) { addOpenAccVv(file, rows); });
}

} // namespace faultline::suites
