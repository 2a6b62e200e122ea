#include "models/formats/gzip.h"
#include "tests/support/files.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace faultline;

namespace {

using Damage = GzipReader::Damage;

struct Unpacked {
    QByteArray content;
    Damage damage = Damage::None;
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
    return {content, reader.damage()};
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
        QTest::addColumn<Damage>("damage");
        const QByteArray lines = numberedLines(30000);
        const QByteArray packed = gzipped(lines);
        QByteArray badChecksum = packed;
        badChecksum[packed.size() - 8] ^= 1;
        QTest::newRow("plain") << lines << lines << Damage::None;
        QTest::newRow("empty") << QByteArray() << QByteArray() << Damage::None;
        QTest::newRow("gzipped") << packed << lines << Damage::None;
        QTest::newRow("three members, one empty") << packed + gzipped({}) + packed << lines + lines << Damage::None;
        QTest::newRow("padded") << packed + QByteArray(70000, '\0') << lines << Damage::None;
        QTest::newRow("a member after padding")
            << packed + QByteArray(9, '\0') + packed << lines + lines << Damage::None;
        QTest::newRow("bad checksum") << badChecksum << lines << Damage::Corrupt;
        QTest::newRow("no checksum") << packed.chopped(8) << lines << Damage::CutShort;
        QTest::newRow("one byte of a second member") << packed + packed.first(1) << lines << Damage::CutShort;
        QTest::newRow("a corrupt second member") << packed + packed.first(10) + "\xFF\xFF" << lines << Damage::Corrupt;
        QTest::newRow("plain rows appended") << packed + lines << lines << Damage::OtherData;
    }

    void allBeforeTheDamageIsReadAndTheDamageIsNoticed()
    {
        QFETCH(QByteArray, file);
        QFETCH(QByteArray, content);
        QFETCH(Damage, damage);
        for (const qsizetype pieceBytes : {7, 1 << 18, 1 << 22}) {
            const Unpacked unpacked = unpack(file, pieceBytes);
            QCOMPARE(unpacked.content, content);
            QCOMPARE(unpacked.damage, damage);
        }
    }

    void aFileCutAnywhereGivesItsStart()
    {
        const QByteArray lines = numberedLines(100);
        const QByteArray packed = gzipped(lines);
        for (qsizetype length = 2; length < packed.size(); ++length) {
            const Unpacked unpacked = unpack(packed.first(length), 4096);
            QCOMPARE(unpacked.damage, Damage::CutShort);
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
