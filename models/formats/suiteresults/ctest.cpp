#include "models/formats/suiteresults/ctest.h"

#include "models/formats/limits.h"
#include "models/formats/suiteresults/readers.h"
#include "models/formats/suiteresults/xmlreading.h"

#include <QTimeZone>

namespace faultline::suites {
namespace {

TestOutcome outcomeOfCTest(const CTestResult& result)
{
    if (result.status == CTestResult::Status::Passed) {
        return TestOutcome::Pass;
    }
    if (result.status == CTestResult::Status::Failed) {
        return result.reason == u"Timeout" ? TestOutcome::Timeout : TestOutcome::Fail;
    }
    // These are the only reasons for which CTest does not count a test that did not run as failed.
    if (result.reason.startsWith(u"SKIP_") || result.reason == u"Disabled") {
        return TestOutcome::Skipped;
    }
    return result.reason == u"Unable to find executable" ? TestOutcome::CompileFail : TestOutcome::Fail;
}

/// Reads the `Value` of the measurement at which the reader stands.
QString valueOfMeasurement(QXmlStreamReader& xml, Collector& rows)
{
    QString value;
    while (xml.readNextStartElement()) {
        const bool isPacked = xml.attributes().hasAttribute(u"compression");
        const bool isEncoded = xml.attributes().value(u"encoding") == u"base64";
        value = xml.readElementText(QXmlStreamReader::IncludeChildElements);
        if (!isEncoded) {
            continue;
        }
        // CTest calls its compression gzip, but writes a zlib stream.
        const QByteArray bytes = QByteArray::fromBase64(value.toLatin1());
        const std::optional<QByteArray> text = isPacked ? inflated(bytes, limits::textFileBytes) : bytes;
        if (!text) {
            rows.remark(u"the compressed output of a test is damaged, and was left out"_s);
        }
        value = QString::fromUtf8(text.value_or(QByteArray()));
    }
    return value;
}

void readMeasurements(QXmlStreamReader& xml, CTestResult& result, Collector& rows)
{
    const QStringView reasonName = result.status == CTestResult::Status::NotRun ? u"Completion Status" : u"Exit Code";
    while (xml.readNextStartElement()) {
        if (xml.name() == u"Measurement") {
            result.output = valueOfMeasurement(xml, rows);
        } else if (xml.attributes().value(u"name") == reasonName) {
            result.reason = valueOfMeasurement(xml, rows);
        } else {
            xml.skipCurrentElement();
        }
    }
}

/// Reads the `Test` element at which the reader stands.
CTestResult readDashboardTest(QXmlStreamReader& xml, Collector& rows)
{
    using enum CTestResult::Status;
    const QString status = xml.attributes().value(u"Status").toString();
    CTestResult result{.status = status == u"passed" ? Passed : status == u"notrun" ? NotRun : Failed};
    while (xml.readNextStartElement()) {
        if (xml.name() == u"Name") {
            result.name = xml.readElementText(QXmlStreamReader::IncludeChildElements);
        } else if (xml.name() == u"FullCommandLine") {
            result.command = xml.readElementText(QXmlStreamReader::IncludeChildElements);
        } else if (xml.name() == u"Results") {
            readMeasurements(xml, result, rows);
        } else {
            xml.skipCurrentElement();
        }
    }
    return result;
}

} // namespace

TestAttempt CTestResult::attempt(const QDateTime& date) const
{
    const TestOutcome outcome = outcomeOfCTest(*this);
    QString text = plainText(QString(output).replace(u"[NON-XML-CHAR-0x1B]"_s, u"\x1b"_s)).trimmed();
    // "Failed" and "Completed" add nothing to the outcome.
    if (outcome != TestOutcome::Pass && reason != u"Failed" && reason != u"Completed" && !text.startsWith(reason)) {
        text = (reason + u'\n' + text).trimmed();
    }
    // CTest's own name for a run, such as "Linux-g++-12", would keep two compilers' results from being compared.
    return {.suite = u"CTest"_s, .test = name, .outcome = outcome, .date = date, .log = {command, text}};
}

Result<> readCTest(ResultText& text, Collector& rows)
{
    QDateTime date;
    qsizetype planned = 0;
    qsizetype found = 0;
    const auto visit = [&](QXmlStreamReader& xml) {
        if (xml.isEndElement()) {
            return;
        }
        if (xml.name() == u"StartTestTime") {
            const qint64 seconds = xml.readElementText().toLongLong();
            date = seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds, QTimeZone::UTC) : QDateTime();
        } else if (xml.name() == u"Test" && xml.attributes().hasAttribute(u"Status")) {
            ++found;
            rows.add(readDashboardTest(xml, rows).attempt(date));
        } else if (xml.name() == u"Test") {
            ++planned;
        }
    };
    return forEachXmlTag(text, visit).transform([&] { rows.checkTotal(planned, found, u"tests"_s); });
}

} // namespace faultline::suites
