// This file reads the reports of general test harnesses: lit and ReFrame.

#include "models/formats/suiteresults/jsonreading.h"
#include "models/formats/suiteresults/readers.h"

namespace faultline::suites {
namespace {

using enum TestOutcome;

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
    if (mentionsTimeout(reason)) {
        return Timeout;
    }
    return phase.startsWith(u"compile") ? CompileFail : phase == u"setup" || phase == u"startup" ? Unresolved : RunFail;
}

TestAttempt attemptOfReframe(const json::Value& test, const QDateTime& date)
{
    const auto text = [&](std::string_view key) { return json::text(test, key).simplified(); };
    const QString partition = text("partition");
    return {.suite = u"ReFrame"_s,
            .test = text("name"),
            .compiler = text(text("environ").isEmpty() ? "environment" : "environ"),
            .target =
                text("system") + (partition.isEmpty() || text("system").contains(u':') ? QString() : u':' + partition),
            .outcome = outcomeOfCase(text("result"), text("fail_phase"), text("fail_reason")),
            .date = date,
            .log = {.output = plainText(json::text(test, "fail_reason"))}};
}

void addReframe(const json::Value& file, Collector& rows)
{
    const QDateTime date = dateIn(json::text(json::at(file, "session_info"), "time_start"));
    for (const json::Value& run : json::at(file, "runs")) {
        const json::Value& cases = json::at(run, "testcases");
        rows.checkTotal(json::text(run, "num_cases").toLongLong(), qsizetype(cases.size()), u"test cases"_s);
        for (const json::Value& test : cases) {
            TestAttempt row = attemptOfReframe(test, date);
            // The collector would mark this too, but only after hashing it, and stored digests have the mark.
            if (row.outcome == Pass && rows.hasFailed(row)) {
                row.outcome = FlakyPass;
            }
            rows.add(row);
        }
    }
}

} // namespace

Result<> readLit(ResultText& text, Collector& rows)
{
    return forEachInJsonList(text, "tests", [&](const json::Value& test) {
        const QString name = json::text(test, "name");
        const qsizetype split = name.lastIndexOf(u" :: ");
        rows.add({.suite = split < 0 ? u"lit"_s : name.first(split),
                  .test = split < 0 ? name : name.sliced(split + 4),
                  .outcome = outcomeOfCode(json::text(test, "code")),
                  .log = {.output = plainText(json::text(test, "output")).trimmed()}});
    });
}

Result<> readReframe(ResultText& text, Collector& rows)
{
    return wholeJson(text).transform([&](const json::Value& file) { addReframe(file, rows); });
}

} // namespace faultline::suites
