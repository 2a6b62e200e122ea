#include "models/formats/gzip.h"
#include "tests/support/files.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace faultline;

namespace {

struct Unpacked {
    QByteArray content;
    bool isDamaged = false;
};

Unpacked unpack(QByteArray bytes, qsizetype pieceBytes)
{
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);
    GzipReader reader(file);
    QByteArray content;
    QByteArray piece(pieceBytes, Qt::Uninitialized);
    while (const qsizetype got = reader.read(piece)) {
        content += piece.first(got);
    }
    return {content, reader.isDamaged()};
}

QByteArray numberedLines(int count)
{
    QRandomGenerator random(1);
    QByteArray lines;
    for (int line = 0; line < count; ++line) {
        lines += "row " + QByteArray::number(random.generate()) + '\n';
    }
    return lines;
}

} // namespace

class GzipTest : public QObject
{
    Q_OBJECT

private slots:
    void allBeforeTheDamageIsReadAndTheDamageIsNoticed_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<bool>("isDamaged");
        const QByteArray lines = numberedLines(30000);
        const QByteArray packed = gzipped(lines);
        QByteArray badChecksum = packed;
        badChecksum[packed.size() - 8] ^= 1;
        QTest::newRow("plain") << lines << lines << false;
        QTest::newRow("empty") << QByteArray() << QByteArray() << false;
        QTest::newRow("gzipped") << packed << lines << false;
        QTest::newRow("three members, one empty") << packed + gzipped({}) + packed << lines + lines << false;
        QTest::newRow("padded") << packed + QByteArray(70000, '\0') << lines << false;
        QTest::newRow("a member after padding") << packed + QByteArray(9, '\0') + packed << lines + lines << false;
        QTest::newRow("bad checksum") << badChecksum << lines << true;
        QTest::newRow("no checksum") << packed.chopped(8) << lines << true;
        QTest::newRow("one byte of a second member") << packed + packed.first(1) << lines << true;
        QTest::newRow("a corrupt second member") << packed + packed.first(10) + "\xFF\xFF" << lines << true;
        QTest::newRow("plain rows appended") << packed + lines << lines << true;
    }

    void allBeforeTheDamageIsReadAndTheDamageIsNoticed()
    {
        QFETCH(QByteArray, file);
        QFETCH(QByteArray, content);
        QFETCH(bool, isDamaged);
        for (const qsizetype pieceBytes : {7, 1 << 18, 1 << 22}) {
            const Unpacked unpacked = unpack(file, pieceBytes);
            QCOMPARE(unpacked.content, content);
            QCOMPARE(unpacked.isDamaged, isDamaged);
        }
    }

    void aFileCutAnywhereGivesItsStart()
    {
        const QByteArray lines = numberedLines(100);
        const QByteArray packed = gzipped(lines);
        for (qsizetype length = 2; length < packed.size(); ++length) {
            const Unpacked unpacked = unpack(packed.first(length), 4096);
            QVERIFY(unpacked.isDamaged);
            QVERIFY(lines.startsWith(unpacked.content));
            QVERIFY(length < packed.size() / 2 || unpacked.content.size() > lines.size() / 4);
        }
    }

    void theSystemsGzipAgrees()
    {
        const QByteArray lines = numberedLines(1000);
        const auto filtered = [](const QString& option, const QByteArray& input) {
            QProcess gzip;
            gzip.start("gzip", {option});
            gzip.write(input);
            gzip.closeWriteChannel();
            return gzip.waitForFinished() && gzip.exitCode() == 0 ? gzip.readAllStandardOutput() : QByteArray();
        };
        QCOMPARE(filtered("-d", gzipped(lines)), lines);
        QCOMPARE(unpack(filtered("-9", lines), 4096).content, lines);
    }
};

QTEST_GUILESS_MAIN(GzipTest)
#include "tst_gzip.moc"
