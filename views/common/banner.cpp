#include "views/common/banner.h"

#include "views/common/widgets.h"

#include <QAccessible>
#include <QDialog>

namespace faultline {

Banner::Banner(const QString& name, Tone tone, QWidget* parent)
    : QFrame(parent), m_label(widgets::paragraph({})), m_row(new QHBoxLayout(this))
{
    setObjectName(name);
    setProperty("role", u"banner"_s);
    setProperty("tone", keyOf(tone));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_row->setContentsMargins(widgets::margin, widgets::gap - 2, widgets::gap, widgets::gap - 2);
    m_row->addWidget(m_label, 1);
    hide();
}

void Banner::setText(const QString& text)
{
    m_lines = text.isEmpty() ? QList<Line>() : QList<Line>{{text}};
    showLines();
}

void Banner::showLines()
{
    QStringList lines;
    std::ranges::transform(m_lines, std::back_inserter(lines), &Line::text);
    const QString text = lines.join(u'\n');
    const bool isNews = text != m_label->text() && !text.isEmpty();
    m_label->setText(text);
    setAccessibleName(text);
    setHidden(text.isEmpty());
    if (isNews) {
        // A dialog keeps its size when wrapped text is added, and would cut that text off.
        if (QWidget* dialog = qobject_cast<QDialog*>(window()); dialog && dialog->isVisible() && dialog->layout()) {
            dialog->layout()->activate();
            const int needed = std::min(dialog->layout()->totalMinimumHeightForWidth(dialog->width()),
                                        widgets::roomOnScreen(*dialog).height());
            dialog->resize(dialog->width(), std::max(dialog->height(), needed));
        }
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void Banner::addText(const QString& text, ErrorId error)
{
    constexpr qsizetype maxLines = 6;
    constexpr qsizetype maxLength = 600;
    QStringList news = text.split(u'\n');
    for (QString& line : news) {
        line = line.size() > maxLength ? line.first(maxLength) + u'…' : line;
    }
    if (news.size() > maxLines) {
        news = news.first(maxLines - 1) << u"…and %1 more."_s.arg(news.size() - maxLines + 1);
    }
    m_lines.removeIf([&](const Line& line) { return line.text.isEmpty() || news.contains(line.text); });
    for (const QString& line : std::as_const(news)) {
        m_lines << Line{line, error};
    }
    m_lines = m_lines.last(std::min(m_lines.size(), maxLines));
    showLines();
}

void Banner::removeError(ErrorId error)
{
    m_lines.removeIf([error](const Line& line) { return line.error == error; });
    showLines();
}

QString Banner::text() const
{
    return m_label->text();
}

void Banner::putButtonsBelow()
{
    m_row->setDirection(QBoxLayout::TopToBottom);
    QBoxLayout* buttons = widgets::row({nullptr});
    m_row->addLayout(buttons);
    m_row = buttons;
}

QPushButton* Banner::addButton(const QString& name, const QString& text)
{
    QPushButton* button = widgets::button(name, text);
    m_row->addWidget(button, 0, Qt::AlignTop);
    return button;
}

} // namespace faultline
