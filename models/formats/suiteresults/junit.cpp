// This file reads JUnit XML, as lit, CTest, pytest, GoogleTest and others write it.

#include "models/formats/suiteresults/ctest.h"
#include "models/formats/suiteresults/readers.h"
#include "models/formats/suiteresults/xmlreading.h"

namespace faultline::suites {
namespace {

/// Holds a child of a `testcase` element, such as `failure` or `system-out`.
struct CaseChild {
    QString element;
    QString type;
    QString message;
    QString text;

    bool isFailure() const { return element == u"failure" || element == u"error"; }
};

QList<CaseChild> childrenOfCase(QXmlStreamReader& xml)
{
    QList<CaseChild> children;
    while (xml.readNextStartElement()) {
        const QXmlStreamAttributes attributes = xml.attributes();
        children << CaseChild{xml.name().toString(), attributes.value(u"type").toString(),
                              attributes.value(u"message").toString(),
                              xml.readElementText(QXmlStreamReader::IncludeChildElements)};
    }
    return children;
}

TestOutcome outcomeOfJunitCase(QStringView status, const QList<CaseChild>& children)
{
    using enum TestOutcome;
    const bool wasLeftOut = status == u"notrun" || status == u"disabled" || status == u"skipped";
    TestOutcome outcome = status.startsWith(u"fail") || status == u"error" ? Fail : wasLeftOut ? Skipped : Pass;
    for (const CaseChild& child : children) {
        if (child.isFailure()) {
            const bool timedOut =
                mentionsTimeout(child.type + u' ' + child.message) || child.text.contains(u"Reached timeout of");
            outcome = timedOut ? Timeout : Fail;
        } else if (child.element == u"skipped" && tileOf(outcome) != Tile::FailsLike) {
            outcome = child.type.contains(u"xfail") ? ExpectedFail : Skipped;
        } else if ((child.element.startsWith(u"flaky") || child.element.startsWith(u"rerun")) && outcome == Pass) {
            outcome = FlakyPass;
        }
    }
    return outcome;
}

CTestResult ctestResultOf(const QString& name, QStringView status, const QList<CaseChild>& children)
{
    using enum CTestResult::Status;
    CTestResult result{name, status == u"run" ? Passed : status == u"fail" ? Failed : NotRun};
    for (const CaseChild& child : children) {
        if (child.element == u"system-out") {
            result.output = child.text;
        } else if (child.isFailure() || child.element == u"skipped") {
            result.status = child.isFailure() ? Failed : NotRun;
            result.reason = child.message;
        }
    }
    if (status == u"disabled") {
        result.reason = u"Disabled"_s;
    }
    return result;
}

class JunitReader
{
public:
    explicit JunitReader(Collector& rows) : m_rows(rows) {}

    void visit(QXmlStreamReader& xml)
    {
        if (xml.name() == u"testcase" && xml.isStartElement()) {
            readCase(xml);
        } else if (xml.name() == u"testsuite" || xml.name() == u"testsuites") {
            if (xml.isStartElement()) {
                enter(xml);
            } else {
                leave();
            }
        }
    }

private:
    /// Describes a `testsuites` or `testsuite` element that has not ended yet.
    struct Group {
        QString name;
        QDateTime date;
        bool isLoneSuite = false; ///< It is a `testsuite` and the document's root, as CTest writes it.
        qsizetype statedTests = 0;
        qsizetype statedFailures = 0;
        qsizetype tests = 0;
        qsizetype failures = 0;
    };

    void enter(const QXmlStreamReader& xml)
    {
        const QXmlStreamAttributes attributes = xml.attributes();
        const bool isSuite = xml.name() == u"testsuite";
        const QString name = isSuite ? attributes.value(u"name").toString() : QString();
        m_open << Group{name.isEmpty() ? u"JUnit"_s : name, dateIn(attributes.value(u"timestamp").toString()),
                        isSuite && m_open.size() == 1, attributes.value(u"tests").toInt(),
                        qsizetype(attributes.value(u"failures").toInt()) + attributes.value(u"errors").toInt()};
    }

    void leave()
    {
        const Group group = m_open.takeLast();
        // A test that fails several checks has several failure elements, so only too few of them are a sign of loss.
        const bool lacksFailures = group.failures < group.statedFailures;
        if (group.statedTests > 0 && group.statedTests != group.tests) {
            m_rows.checkTotal(group.statedTests, group.tests, u"tests in “%1”"_s.arg(group.name));
        }
        if (lacksFailures) {
            m_rows.checkTotal(group.statedFailures, group.failures, u"failures in “%1”"_s.arg(group.name));
        }
        m_open.last().tests += group.tests;
        m_open.last().failures += group.failures;
    }

    void readCase(QXmlStreamReader& xml)
    {
        Group& suite = m_open.last();
        const QXmlStreamAttributes attributes = xml.attributes();
        const QString name = attributes.value(u"name").toString();
        const QString status = attributes.value(u"status").toString();
        QString group = attributes.value(u"classname").toString();
        const QList<CaseChild> children = childrenOfCase(xml);
        ++suite.tests;
        suite.failures +=
            std::max<qsizetype>(std::ranges::count_if(children, &CaseChild::isFailure), status == u"fail" ? 1 : 0);
        if (suite.isLoneSuite && group == name &&
            (status == u"run" || status == u"fail" || status == u"notrun" || status == u"disabled")) {
            m_rows.add(ctestResultOf(name, status, children).attempt(suite.date));
            return;
        }
        // lit writes the suite's name, a dot and the folder, or the suite's name again for the top folder.
        if (group.startsWith(suite.name) && QStringView(group).sliced(suite.name.size()).startsWith(u'.')) {
            group = group.sliced(suite.name.size() + 1);
            m_rows.remark(u"in JUnit, lit writes an expected failure as a pass. Its JSON (lit -o) tells them apart"_s);
        }
        QString output;
        for (const CaseChild& child : children) {
            output = (output + u'\n' + plainText((child.message + u'\n' + child.text).trimmed())).trimmed();
        }
        m_rows.add({.suite = suite.name,
                    .test = group.isEmpty() || group == suite.name || group == name ? name : group + u'/' + name,
                    .outcome = outcomeOfJunitCase(status, children),
                    .date = suite.date,
                    .log = {.output = output}});
    }

    Collector& m_rows;
    QList<Group> m_open{{u"JUnit"_s}}; ///< The first stands for the document.
};

} // namespace

Result<> readJunit(ResultText& text, Collector& rows)
{
    JunitReader reader(rows);
    return forEachXmlTag(text, [&](QXmlStreamReader& xml) { reader.visit(xml); });
}

} // namespace faultline::suites
