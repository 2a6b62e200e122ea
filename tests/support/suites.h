#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace faultline::test {

/// These are made-up results, each in its format's own shape. A key starts with the format's name. Single quotes stand
/// for double ones.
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
    {"JUnit from CTest",
     "<?xml version='1.0' encoding='UTF-8'?>\n<testsuite name='Linux-g++-12' tests='8' failures='2' timestamp='2026-01-02T03:04:05'>\n"
     "<testcase name='ok' classname='ok' status='run'><properties/><system-out>fine</system-out></testcase>\n"
     "<testcase name='bad' classname='bad' status='fail'><failure message='SEGFAULT'/><system-out>[NON-XML-CHAR-0x1B][31merror: boom</system-out></testcase>\n"
     "<testcase name='slow' classname='slow' status='fail'><failure message='Timeout'/></testcase>\n"
     "<testcase name='unbuilt' classname='unbuilt' status='notrun'><skipped message='Unable to find executable'/></testcase>\n"
     "<testcase name='needy' classname='needy' status='notrun'><skipped message='Fixture dependency failed'/></testcase>\n"
     "<testcase name='off' classname='off' status='disabled'/>\n"
     "<testcase name='code' classname='code' status='notrun'><skipped message='SKIP_RETURN_CODE=77'/></testcase>\n"
     "<testcase name='words' classname='words' status='notrun'><skipped message='SKIP_REGULAR_EXPRESSION_MATCHED'/></testcase>\n"
     "</testsuite>\n"},
    {"CTest",
     "<?xml version='1.0' encoding='UTF-8'?>\n<Site BuildName='Linux-g++-12'><Testing><StartTestTime>1767323045</StartTestTime>\n"
     "<TestList><Test>./ok</Test><Test>./bad</Test><Test>./slow</Test><Test>./unbuilt</Test><Test>./needy</Test><Test>./off</Test>"
     "<Test>./code</Test><Test>./words</Test></TestList>\n"
     "<Test Status='passed'><Name>ok</Name><Results><Measurement><Value>fine</Value></Measurement></Results></Test>\n"
     "<Test Status='failed'><Name>bad</Name><FullCommandLine>/b/bad</FullCommandLine><Results><NamedMeasurement name='Exit Code'><Value>SEGFAULT</Value></NamedMeasurement>"
     "<Measurement><Value encoding='base64' compression='gzip'>eJxLLSrKL7JSSMrPz+UCAB3GBDw=</Value></Measurement></Results></Test>\n"
     "<Test Status='failed'><Name>slow</Name><Results><NamedMeasurement name='Exit Code'><Value>Timeout</Value></NamedMeasurement></Results></Test>\n"
     "<Test Status='notrun'><Name>unbuilt</Name><Results><NamedMeasurement name='Completion Status'><Value>Unable to find executable</Value></NamedMeasurement></Results></Test>\n"
     "<Test Status='notrun'><Name>needy</Name><Results><NamedMeasurement name='Completion Status'><Value>Fixture dependency failed</Value></NamedMeasurement></Results></Test>\n"
     "<Test Status='notrun'><Name>off</Name><Results><NamedMeasurement name='Completion Status'><Value>Disabled</Value></NamedMeasurement></Results></Test>\n"
     "<Test Status='notrun'><Name>code</Name><Results><NamedMeasurement name='Completion Status'><Value>SKIP_RETURN_CODE=77</Value></NamedMeasurement></Results></Test>\n"
     "<Test Status='notrun'><Name>words</Name><Results><NamedMeasurement name='Completion Status'><Value>SKIP_REGULAR_EXPRESSION_MATCHED</Value></NamedMeasurement></Results></Test>\n"
     "</Testing></Site>\n"},
    {"DejaGnu from a log",
     "Test run by u on Tue Apr  3 19:02:36 2018\n\t\t=== gcc tests ===\nRunning target unix\nRunning /s/dg.exp ...\n"
     "Executing on host: gcc -Werror d/a.c (timeout = 300)\nspawn -ignore SIGHUP gcc -Werror d/a.c\n"
     "a.c:1: error: expected\na.c:2: error: surprise\nPASS: d/a.c  (test for errors, line 1)\n"
     "FAIL: d/a.c (test for excess errors)\nExcess errors:\na.c:2: error: surprise\n\n"
     "spawn ./b.exe\nPASS: first step\nFAIL: second step\nPASS: d/b.c execution test\n"
     "spawn ./c.exe\nPASS: third step\nlibgomp: assertion failedFAIL: d/c.c execution test\n"
     "spawn objcopy x y\nFAIL: a plain copy\n"
     "\t\t=== gcc Summary ===\n# of expected passes\t\t2\n# of unexpected failures\t3\n/b/xgcc  version 14.1.0 (GCC)\n"},
    {"DejaGnu from a mail",
     "LAST_UPDATED: Tue Apr  3 19:02:36 UTC 2018 (revision r1)\n\t\t=== gfortran tests ===\nRunning target unix\nFAIL: d/a.f90 execution test\n"
     "\t\t=== gfortran Summary for unix ===\n# of expected passes\t\t600\n# of unexpected failures\t1\nRunning target unix/-m32\n"
     "\t\t=== gfortran Summary for unix/-m32 ===\n# of expected passes\t\t400\n"
     "\t\t=== gfortran Summary ===\n# of expected passes\t\t1000\n# of unexpected failures\t1\n# of unsupported tests\t\t9\n"
     "\t\t=== libgomp tests ===\n\t\t=== libgomp Summary ===\n# of expected passes\t\t200\n\n"
     "Compiler version: 14.1.0 20240507 (release) (GCC) \nPlatform: x86_64-pc-linux-gnu\n"},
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
