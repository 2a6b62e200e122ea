#include "models/items/slide.h"

#include "models/formats/reports/reportcolors.h"

#include <QPainter>

#include <ranges>

namespace faultline {
namespace {

/// Draws the parts of a slide one below the other.
class SlidePainter
{
public:
    explicit SlidePainter(QImage& image) : m_painter(&image), m_room(image.rect().adjusted(80, 50, -80, -40))
    {
        m_painter.fillRect(image.rect(), QColor(m_palette.page));
    }

    void title(const ReportPage& page)
    {
        write(take(76), page.title, 56, m_palette.text(), QFont::Bold);
        write(take(40), page.subtitle, 26, m_palette.muted);
        take(20);
    }

    void answer(const ReportPage::Answer& answer)
    {
        const report::Palette::Pen& pen = m_palette[answer.ink];
        setFont(24, QFont::Normal);
        const int detail =
            answer.detail.isEmpty()
                ? 0
                : m_painter.boundingRect(m_room.adjusted(40, 0, -24, 0), Qt::TextWordWrap, answer.detail).height();
        const QRect box = take(84 + detail);
        m_painter.fillRect(box, QColor(pen.tint));
        m_painter.fillRect(QRect(box.topLeft(), QSize(12, box.height())), QColor(pen.fill));
        m_painter.setPen(QColor(m_palette.text()));
        m_painter.drawText(box.adjusted(40, 68, -24, 0), Qt::TextWordWrap, answer.detail);
        write({box.left() + 40, box.top() + 12, box.width() - 64, 56}, answer.headline, 36, pen.text, QFont::Bold);
        take(28);
    }

    void figures(const QList<ReportPage::Figure>& figures)
    {
        QRect box = take(140);
        box.setWidth(box.width() / int(figures.size()));
        for (const ReportPage::Figure& figure : figures) {
            const report::Palette::Pen& pen = m_palette[figure.ink];
            m_painter.fillRect(box.left(), box.top() + 8, 22, 22, QColor(pen.fill));
            write({box.left() + 32, box.top(), box.width() - 40, 38}, capitalised(figure.label), 26, m_palette.text());
            QRect line(box.left(), box.top() + 40, box.width() - 10, 44);
            const bool isZero = figure.count.total() == 0;
            for (const QString& text : figure.count.text(u"\n").split(u'\n')) {
                write(line, text, 34, isZero ? m_palette.muted : pen.text, isZero ? QFont::Normal : QFont::Bold);
                line.translate(0, line.height());
            }
            box.translate(box.width(), 0);
        }
    }

    void bars(const QList<ReportPage::Bar>& bars)
    {
        const int height =
            std::clamp(m_room.height() / int(std::max<qsizetype>(bars.size(), 1)), 36, bars.size() > 2 ? 80 : 56);
        const qsizetype shown = m_room.height() / height < bars.size() ? (m_room.height() / height) - 1 : bars.size();
        for (const ReportPage::Bar& bar : bars | std::views::take(shown)) {
            const QRect line = take(height);
            const int caption = bar.caption.isEmpty() ? 0 : line.width() * 9 / 20;
            const QRect chart = line.adjusted(260, 7, -caption, -7);
            write({line.topLeft(), QSize(250, height)}, bar.label, 26, m_palette.text());
            write({chart.right() + 20, line.top(), caption - 20, height}, bar.caption, 22, m_palette.muted);
            qreal left = chart.left();
            const QList<int> widths = report::widthsOf(bar);
            for (const auto& [part, share] : std::views::zip(bar.parts, widths)) {
                const qreal width = chart.width() * share / 1000.0;
                m_painter.fillRect(QRectF(left, chart.top(), width, chart.height()),
                                   QColor(m_palette[part.first].fill));
                left += width;
            }
        }
        if (shown < bars.size()) {
            write(take(height), u"and %1 more"_s.arg(bars.size() - shown), 22, m_palette.muted);
        }
    }

    void list(const ReportPage::Section& section)
    {
        constexpr int height = 40;
        take(20);
        const qsizetype lines = (m_room.height() / height) - 1;
        const qsizetype shown = lines < section.rows.size() ? lines - 1 : section.rows.size();
        if (shown <= 0) {
            return;
        }
        write(take(height), section.heading, 28, m_palette.text(), QFont::Bold);
        for (const ReportPage::Row& row : section.rows | std::views::take(shown)) {
            const QRect line = take(height);
            write({line.topLeft(), QSize(250, height)}, row.cells[0].text, 24, m_palette[row.cells[0].ink].text);
            write(line.adjusted(260, 0, 0, 0), row.cells[1].joined(), 24, m_palette.text());
        }
        write(take(height), section.more(shown), 24, m_palette.muted);
    }

private:
    /// Returns the next strip of the slide.
    QRect take(int height)
    {
        const QRect strip(m_room.topLeft(), QSize(m_room.width(), height));
        m_room.setTop(m_room.top() + height);
        return strip;
    }

    void setFont(int pixels, QFont::Weight weight)
    {
        QFont font;
        font.setPixelSize(pixels);
        font.setWeight(weight);
        m_painter.setFont(font);
    }

    /// Writes one line. A text that is too long is made up to a fifth smaller, and then cut.
    void write(const QRect& box, const QString& text, int pixels, const QString& color,
               QFont::Weight weight = QFont::Normal)
    {
        setFont(pixels, weight);
        if (const int width = m_painter.fontMetrics().horizontalAdvance(text); width > box.width() && pixels > 24) {
            setFont(std::max(pixels * 4 / 5, (pixels * box.width() / width) - 1), weight);
        }
        m_painter.setPen(QColor(color));
        m_painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                           m_painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
    }

    const report::Palette& m_palette = report::Palette::of(ReportPage::Shade::Light);
    QPainter m_painter;
    QRect m_room; ///< Nothing has been drawn here yet.
};

} // namespace

QImage slideOf(const ReportPage& page)
{
    QImage image(1920, 1080, QImage::Format_ARGB32_Premultiplied);
    {
        SlidePainter painter(image);
        painter.title(page);
        painter.answer(page.answer);
        painter.figures(page.figures);
        painter.bars(page.bars);
        // A list is shown only if it has rows that stand for findings or tests.
        const auto first = std::ranges::find_if(
            page.sections, [](const ReportPage::Section& section) { return !section.rows.isEmpty(); });
        if (first != page.sections.end() && first->rows.first().count.total() > 0) {
            painter.list(*first);
        }
    }
    return image;
}

} // namespace faultline
