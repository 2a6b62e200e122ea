#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace faultline::test {

/// These are made-up results, each in its format's own shape. Single quotes stand for double ones.
inline const QMap<QString, QByteArray> suiteSamples{
    {"OpenMP V&V",
     "var jsonResults = [\n"
     "{'Test path': '/x/tests/vv/tests/4.5/a.c', 'Compiler name': 'cc 8.6.5 ', 'Test system': 's', 'Compiler result': 'PASS',"
     " 'Runtime result': 'PASS', 'Runtime output': 'Test passed on the host, at first\\n[OMPVV_RESULT: a.c] Test passed on the device.'},\n"
     "{'Test path': 'tests/b.c', 'Compiler result': 'PASS', 'Runtime result': 'PASS', 'Runtime output': '\\u001b[0;31m[OMPVV_RESULT: b.c] Test passed on the host.\\u001b[0m'},\n"
     "{'Test path': 'bugs/c.c', 'Compiler result': 'FAIL', 'Runtime result': ''},\n"
     "{'Test path': 'bugs/d.c', 'Compiler result': 'PASS', 'Runtime result': 'FAIL', 'Runtime output': 'FAIL: TEST HAS TIMEOUT'},\n"
     "{'Test path': 'bugs/e.c', 'Compiler result': 'PASS', 'Runtime result': 'PASS', 'Runtime output': '[OMPVV_RESULT: e.c] Test skipped.'}\n];\n"},
    {"OpenACC V&V",
     "var jsonResults={'configs': [{'id': 1, 'CC': '/o/nvc'}], 'systems': [{'id': 1, 'name': null}], 'testsuites': [{}],\n"
     "'runs': {'a.c': [{'compilation': {'result': 0}, 'runtime': {'result': 2}}, {'compilation': {'result': 0}, 'runtime': {'result': -1}}]},\n"
     "'summary': {'1': {'1': {'1': {'a.c': {'1': {'result': 'Pass', 'run_index': 0}, '2': {'result': 'Runtime Failure', 'run_index': 0},\n"
     "'3': {'result': 'Runtime Error', 'run_index': 1}, '4': {'result': 'Excluded From Run', 'run_index': -1},\n"
     "'5': {'result': 'Unknown Section Result', 'run_index': 99}}}}}}};\n"},
    {"lit",
     "{'__version__': [19, 1, 0], 'elapsed': 1, 'tests': [\n{'name': 'offload :: amdgcn :: api/a.c', 'code': 'PASS'},\n"
     "{'name': 's :: b.c', 'code': 'XFAIL'}, {'name': 's :: c.c', 'code': 'FLAKYPASS'}, {'name': 's :: d.c', 'code': 'UNSUPPORTED'},\n"
     "{'name': 's :: e.c', 'code': 'XPASS'}, {'name': 's :: f.c', 'code': 'NEW'}]}\n"},
    {"JUnit",
     "<?xml version='1.0'?>\n<testsuites><testsuite name='s'>\n<testcase classname='s.dir' name='a.c'/>\n"
     "<testcase classname='s.s' name='b.c'><failure><![CDATA[[01m[Kb.c:1:[m[K \x1b[31merror: a[10m]\nmore]]></failure></testcase>\n"
     "<testcase classname='s.s' name='c.c'><skipped type='pytest.xfail'/></testcase>\n"
     "<testcase name='d' status='notrun'/><testcase name='e'><failure message='Timeout'/></testcase>\n</testsuite></testsuites>\n"},
    {"DejaGnu",
     "Test run by u on Tue Apr  3 19:02:36 2018\n\t\t=== libgomp tests ===\nRunning target unix\n"
     "PASS: c/a.c -O2  (test for excess errors)\nFAIL: c/a.c -O2  execution test\nWARNING: program timed out.\nFAIL: c/b.c execution test\n"
     "XFAIL: c/c.c x\nPASS: c/c.c x\nFAIL: /src/testsuite/c/d.c (internal compiler error: in f, at g.cc:1)\n"
     "Running target unix/-m32\nUNSUPPORTED: c/a.c\n# of expected passes\t\t2\n"},
    {"ReFrame",
     "{'session_info': {'time_start': '2025-01-02T03:04:05+0100'}, 'runs': [{'testcases': [\n"
     "{'name': 'A', 'system': 'x:gpu', 'environment': 'gnu', 'result': 'success'},\n"
     "{'name': 'B', 'result': 'fail', 'fail_phase': 'compile_wait'}, {'name': 'C', 'result': 'fail', 'fail_phase': 'sanity'},\n"
     "{'name': 'D', 'result': 'fail_deps'}, {'name': 'E', 'result': 'xfail'}, {'name': 'F', 'result': 'abort'}]},\n"
     "{'testcases': [{'name': 'C', 'result': 'pass'}]}]}\n"},
};

inline QByteArray suiteSample(const QString& format)
{
    return QByteArray(suiteSamples[format]).replace('\'', '"');
}

/// Returns a made-up lit report: `expired` tests fail on a licence, "wrong.c" has this code, and "fine.c" passes.
inline QString litReport(int expired, const QString& code)
{
    QJsonArray tests{
        QJsonObject{{"name", "s :: wrong.c"}, {"code", code}, {"output", code == "PASS" ? "n=1" : "\x1b[31mn=2"}},
        QJsonObject{{"name", "s :: fine.c"}, {"code", "PASS"}}};
    for (int number = 0; number < 50; ++number) {
        tests << QJsonObject{
            {"name", QString("s :: t%1.c").arg(number)},
            {"code", number < expired ? "FAIL" : "PASS"},
            {"output", QString("RUN: cc t%1.c\ncc: error: licence %1 has expired (/tmp/x%1)").arg(number)}};
    }
    return QJsonDocument(QJsonObject{{"__version__", QJsonArray{19}}, {"tests", tests}}).toJson();
}

} // namespace faultline::test
