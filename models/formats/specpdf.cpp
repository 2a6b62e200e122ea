#include "models/formats/specpdf.h"

#include "models/domain/base/enumnames.h"
#include "models/formats/limits.h"

#include <QFileInfo>
#include <QProcess>
#include <QVersionNumber>
#include <QXmlStreamReader>

namespace faultline::specpdf {
namespace {

constexpr int timeoutMilliseconds = 300000;
constexpr qreal sameLinePoints = 5;

struct PrintedWord {
    QRectF box;
    QString text;
};
using Row = QList<PrintedWord>;
using Page = QList<Row>;

/// The position and size of a line's text, without its margin number.
struct LineLayout {
    QRectF firstWord;
    std::optional<qreal> secondWordLeft; ///< In a heading, the title starts here.

    qreal height() const { return firstWord.height(); }
};

Result<QByteArray> runPoppler(const QString& program, const QStringList& arguments, const QString& path)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForStarted()) {
        return fail(u"%1: reading it needs %2. Install Poppler's programs (poppler-utils)."_s.arg(path, program));
    }
    if (!process.waitForFinished(timeoutMilliseconds) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0) {
        return fail(u"%1: %2 cannot read it. %3"_s.arg(
            path, program, QString::fromUtf8(process.readAllStandardError()).trimmed().section(u'\n', -1)));
    }
    return process.readAllStandardOutput();
}

Page rowsOf(Row words)
{
    std::ranges::sort(words, {}, [](const PrintedWord& word) { return word.box.center().y(); });
    Page rows;
    for (const PrintedWord& word : std::as_const(words)) {
        if (rows.isEmpty() || word.box.center().y() - rows.last().first().box.center().y() > sameLinePoints) {
            rows.emplace_back();
        }
        rows.last() << word;
    }
    for (Row& row : rows) {
        std::ranges::sort(row, {}, [](const PrintedWord& word) { return word.box.left(); });
    }
    return rows;
}

QList<Page> pagesIn(QByteArray boxes)
{
    // A font's own symbols can come out as control characters, which XML forbids.
    QXmlStreamReader xml(boxes.removeIf([](char byte) { return uchar(byte) < ' ' && byte != '\n'; }));
    QList<Page> pages;
    Row words;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"word") {
            const auto at = [attributes = xml.attributes()](QStringView name) {
                return attributes.value(name).toDouble();
            };
            words << PrintedWord{QRectF(QPointF(at(u"xMin"), at(u"yMin")), QPointF(at(u"xMax"), at(u"yMax"))),
                                 xml.readElementText()};
        } else if (xml.isEndElement() && xml.name() == u"page") {
            pages << rowsOf(std::exchange(words, {}));
        }
    }
    return xml.hasError() ? QList<Page>() : pages;
}

QString textOf(const Row& row)
{
    QStringList words;
    std::ranges::transform(row, std::back_inserter(words), &PrintedWord::text);
    return words.join(u' ');
}

/// Returns the non-zero whole numbers that start or end the row. One of them may be a page number.
QSet<int> numbersOf(const Row& row)
{
    return QSet{row.first().text.toInt(), row.last().text.toInt()}.subtract({0});
}

/// Returns how many pages of the PDF come before printed page 1, according to most footers and headers.
int frontSheetsOf(const QList<Page>& pages)
{
    QMap<int, int> votes{{0, 0}};
    for (int sheet = 1; const Page& page : pages) {
        if (!page.isEmpty()) {
            for (const int number : numbersOf(page.last()) + numbersOf(page.first())) {
                ++votes[sheet - number];
            }
        }
        ++sheet;
    }
    return std::ranges::max_element(votes).key();
}

/// Adds a page's lines to `contents`, without its footer. A margin number is a whole number to the left of all other
/// words on the page.
void addLines(Page rows, int sheet, Specification::Contents& contents, QList<LineLayout>& layouts)
{
    if (!rows.isEmpty() && numbersOf(rows.last()).contains(sheet - contents.frontSheets)) {
        rows.removeLast();
    }
    qreal textEdge = std::numeric_limits<qreal>::max();
    for (const Row& row : std::as_const(rows)) {
        const qsizetype firstWord = row.first().text.toInt() > 0 ? 1 : 0;
        if (firstWord < row.size()) {
            textEdge = std::min(textEdge, row[firstWord].box.left());
        }
    }
    for (Row& row : rows) {
        const int number = row.first().box.right() < textEdge ? std::max(0, row.first().text.toInt()) : 0;
        QRectF box;
        for (const PrintedWord& word : std::as_const(row)) {
            box |= word.box;
        }
        if (number > 0) {
            row.removeFirst();
        }
        contents.lines << Specification::Line{sheet, number, box.toAlignedRect(), textOf(row)};
        layouts << LineLayout{row.value(0).box, row.size() > 1 ? std::optional(row[1].box.left()) : std::nullopt};
    }
}

/// Returns a sort key for a section number, by which appendices follow the chapters.
QVersionNumber rankOf(QString number)
{
    return QVersionNumber::fromString(
        number.front().isLetter() ? number.replace(0, 1, QString::number(number.front().unicode())) : number);
}

/// Returns true if a section with this number could come next, after at most `mostSkipped` missing numbers.
bool follows(const QString& number, const QList<Specification::Section>& before, int mostSkipped)
{
    const QVersionNumber next = rankOf(number);
    const QVersionNumber last = before.isEmpty() ? QVersionNumber(0) : rankOf(before.last().number);
    const qsizetype shared = QVersionNumber::commonPrefix(last, next).segmentCount();
    const int leap = next.segmentAt(shared) - last.segmentAt(shared);
    return leap > 0 && (leap <= mostSkipped + 1 || (shared == 0 && number.front() == u'A'));
}

/// Matches a heading, and captures its number and its title. A long number can touch the title, as in
/// "2.17.10.1depobj Construct".
QRegularExpressionMatch matchHeading(const QString& text)
{
    static const QRegularExpression heading(
        uR"(^(\d{1,2}(?:\.\d{1,3})*|[A-Z](?:\.\d{1,2})*)(?:\.? |(?<=\.\d|\.\d\d))(\p{L}.*)$)"_s);
    return heading.match(text);
}

/// Returns `title`, which starts on the line `first`, joined with the lines onto which it wraps.
///
/// A wrapped line usually has the type size of the heading. A line that starts with a routine's name is set in a
/// smaller code font, so it is recognised by lying directly below, aligned with the start of the title.
QString wholeTitle(QString title, int first, const QList<Specification::Line>& lines, const QList<LineLayout>& layouts)
{
    const LineLayout& heading = layouts[first];
    for (int index = first + 1; index < lines.size(); ++index) {
        const Specification::Line& line = lines[index];
        const QRectF& word = layouts[index].firstWord;
        // A language marker such as "Fortran" may be as large as the heading, but has no margin number.
        const bool isMarker = line.number == 0 && lines[first].number > 0;
        if (line.sheet != lines[first].sheet || isMarker || matchHeading(line.text).hasMatch()) {
            break;
        }
        const bool hasSameSize = word.height() > heading.height() * 0.98;
        const bool isAligned = heading.secondWordLeft && qAbs(word.left() - *heading.secondWordLeft) < 1;
        const bool isDirectlyBelow = word.top() - layouts[index - 1].firstWord.bottom() < heading.height() / 2;
        if (!hasSameSize && !(isAligned && isDirectlyBelow)) {
            break;
        }
        if (!title.endsWith(u'-')) {
            title += u' ';
        }
        title += line.text;
    }
    return title;
}

/// Finds the headings. A heading's number must follow the one before it, and more strictly so if its type is small.
QList<Specification::Section> sectionsOf(const QList<Specification::Line>& lines, const QList<LineLayout>& layouts)
{
    static const QRegularExpression chapter(uR"(^(?:CHAPTER|APPENDIX) (\d{1,2}|[A-Z])$)"_s);
    static const QRegularExpression prose(uR"(^(?:on|and|for|or|in|of|to) |[.,;:]$|\. \.)"_s);
    QList<qreal> sorted;
    std::ranges::transform(layouts, std::back_inserter(sorted), &LineLayout::height);
    std::ranges::sort(sorted);
    const qreal bodyHeight = sorted[sorted.size() * 2 / 3];
    const qreal largeHeight = bodyHeight * 1.08;
    const bool hasNumbers = std::ranges::any_of(lines, [](const Specification::Line& line) { return line.number > 0; });
    QList<Specification::Section> sections;
    for (int index = 0; index < lines.size(); ++index) {
        const Specification::Line& line = lines[index];
        const bool isLarge = layouts[index].height() > largeHeight;
        if (const QString number = chapter.match(line.text).captured(1);
            !number.isEmpty() && isLarge && index + 1 < lines.size() && follows(number, sections, 1)) {
            // The title starts on the next line. If it has the size of ordinary text, that text cannot be told from it.
            const QString& start = lines[index + 1].text;
            const bool isTitleLarge = layouts[index + 1].height() > largeHeight;
            sections << Specification::Section{
                number, isTitleLarge ? wholeTitle(start, index + 1, lines, layouts) : start, index};
            continue;
        }
        const QRegularExpressionMatch match = matchHeading(line.text);
        const QString number = match.captured(1);
        if (!match.hasMatch() || (hasNumbers && line.number == 0) || line.text.contains(u". .")) {
            continue;
        }
        const bool looksLikeHeading =
            number.contains(u'.') && !match.captured(2).contains(prose) && line.text.count(u' ') < 8;
        if (isLarge ? follows(number, sections, 3) : looksLikeHeading && follows(number, sections, 0)) {
            const QString start = match.captured(2);
            sections << Specification::Section{number, isLarge ? wholeTitle(start, index, lines, layouts) : start,
                                               index};
        }
    }
    for (Specification::Section& section : sections) {
        section.title = section.title.normalized(QString::NormalizationForm_KC); // This spells out ligatures.
    }
    return sections;
}

} // namespace

Result<Specification::Contents> read(const QString& path)
{
    static const QRegularExpression title(uR"(Open(MP|ACC).{0,300}?Version (\d+\.\d+))"_s);
    const QString file = QFileInfo(path).absoluteFilePath();
    if (QFileInfo(file).size() > limits::pdfBytes) {
        return fail(
            u"%1: larger than the limit of %2 MiB."_s.arg(path, QString::number(limits::pdfBytes / limits::mebibyte)));
    }
    const Result<QList<Page>> pages =
        runPoppler(u"pdftotext"_s, {u"-bbox"_s, u"-enc"_s, u"UTF-8"_s, file, u"-"_s}, path).transform(pagesIn);
    if (!pages) {
        return fail(pages);
    }
    QStringList cover;
    std::ranges::transform(pages->value(0), std::back_inserter(cover), textOf);
    const QRegularExpressionMatch named = title.match(cover.join(u' '));
    if (!named.hasMatch()) {
        return fail(
            u"%1: its first page names no version of OpenMP or OpenACC. A scan without text cannot be read."_s.arg(
                path));
    }
    Specification::Contents contents{.name = u"Open"_s + named.captured(1),
                                     .version = named.captured(2),
                                     .path = file,
                                     .fileSize = QFileInfo(file).size(),
                                     .sheets = int(pages->size()),
                                     .frontSheets = frontSheetsOf(*pages)};
    QList<LineLayout> layouts;
    for (int sheet = 1; const Page& page : *pages) {
        addLines(page, sheet++, contents, layouts);
    }
    if (!layouts.isEmpty()) {
        contents.sections = sectionsOf(contents.lines, layouts);
    }
    // The examples document and the reference card carry the same name and version.
    if (contents.sections.isEmpty() || cover.join(u' ').contains(QRegularExpression(u"Examples|Reference Guide"_s))) {
        return fail(u"%1: it names %2 %3, and is not that specification."_s.arg(path, contents.name, contents.version));
    }
    return contents;
}

Result<QByteArray> picture(const Specification& specification, int sheet, int dotsPerInch)
{
    const QString& path = specification.contents().path;
    if (QFileInfo(path).size() != specification.contents().fileSize) {
        return fail(u"%1 has moved or changed. Register it again to see its pages."_s.arg(path));
    }
    const QString page = QString::number(sheet);
    return runPoppler(u"pdftoppm"_s,
                      {u"-png"_s, u"-f"_s, page, u"-l"_s, page, u"-r"_s, QString::number(dotsPerInch), path}, path);
}

} // namespace faultline::specpdf
