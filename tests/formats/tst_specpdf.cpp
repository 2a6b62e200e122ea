#include "models/formats/specpdf.h"
#include "tests/support/files.h"

#include <QPainter>
#include <QPdfWriter>

using namespace faultline;
using namespace faultline::test;

namespace {

constexpr int textLeft = 80;
constexpr int titleLeft = 140;

/// Writes a made-up specification with a cover and one page of numbered lines.
class PageWriter
{
public:
    explicit PageWriter(const QString& path) : m_writer(path)
    {
        m_writer.setResolution(72);
        m_painter.begin(&m_writer);
        put(textLeft, 20, "OpenMP Made-Up Interface Version 5.2");
        m_writer.newPage();
    }

    /// Starts a numbered line `step` points below the last one.
    void line(int step, int left, int points, const QString& text)
    {
        m_y += step;
        put(30, 7, QString::number(++m_number));
        put(left, points, text);
    }

    void heading(const QString& number, const QString& title)
    {
        line(30, textLeft, 14, number);
        put(titleLeft, 14, title);
    }

    void marker(const QString& text)
    {
        m_y += 18;
        put(280, 14, text);
    }

    void paragraph()
    {
        for (int count = 0; count < 4; ++count) {
            line(14, textLeft, 8, "Ordinary text fills most lines.");
        }
    }

private:
    void put(int left, int points, const QString& text)
    {
        m_painter.setFont(QFont("DejaVu Sans", points));
        m_painter.drawText(left, m_y, text);
    }

    QPdfWriter m_writer;
    QPainter m_painter;
    int m_y = 30;
    int m_number = 0;
};

} // namespace

class SpecPdfTest : public QObject
{
    Q_OBJECT

private slots:
    void wrappedTitlesAreReadWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("spec.pdf");
        {
            PageWriter page(path);
            page.line(0, textLeft, 14, "CHAPTER 1");
            page.line(26, textLeft, 18, "Locks and Other");
            page.line(22, textLeft, 18, "Guards");
            page.paragraph();
            page.heading("1.1", "Behaviour That Is Implementation-");
            page.line(17, titleLeft, 14, "Defined");
            page.paragraph();
            page.heading("1.2", "Making a Lock:");
            page.line(15, titleLeft, 10, "make_lock and");
            page.line(15, titleLeft, 10, "make_nested_lock");
            page.paragraph();
            page.heading("1.3", "Lock Types");
            page.marker("Fortran");
            page.paragraph();
            page.heading("1.4", "Indented Example");
            page.line(30, titleLeft, 8, "call make_lock(lock)");
            page.paragraph();
            page.heading("1.5", "Hints");
            page.heading("1.5.1", "Contention");
            page.paragraph();
        }
        const Specification::Contents contents = must(specpdf::read(path));
        QStringList titles;
        for (const Specification::Section& section : contents.sections) {
            titles << section.number + ' ' + section.title;
        }
        QCOMPARE(titles, (QStringList{"1 Locks and Other Guards", "1.1 Behaviour That Is Implementation-Defined",
                                      "1.2 Making a Lock: make_lock and make_nested_lock", "1.3 Lock Types",
                                      "1.4 Indented Example", "1.5 Hints", "1.5.1 Contention"}));
    }
};

QTEST_MAIN(SpecPdfTest)
#include "tst_specpdf.moc"
