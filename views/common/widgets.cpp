#include "views/common/widgets.h"

#include "views/common/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>
#include <QScreen>
#include <QScrollArea>
#include <QStyle>

namespace faultline::widgets {
namespace {

/// This label takes the width that it is given. `QLabel` would lay its text out at many widths to find its size hints.
class Paragraph : public QLabel
{
public:
    QSize sizeHint() const override { return {fontMetrics().averageCharWidth() * 40, fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return {1, fontMetrics().height()}; }

    int heightForWidth(int width) const override
    {
        if (std::exchange(m_measured, {text(), font(), width}) != m_measured) {
            m_height = QLabel::heightForWidth(width);
        }
        return m_height;
    }

protected:
    /// A resized label lays its text out during the next paint, and then asks for one more frame. Measuring the text
    /// lays it out now.
    void resizeEvent(QResizeEvent*) override { QLabel::heightForWidth(width()); }

private:
    mutable std::tuple<QString, QFont, int> m_measured;
    mutable int m_height = 0;
};

/// This button is pressed by Enter while it has the focus. Qt would do nothing, or press a dialog's default button.
class Button : public QPushButton
{
protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            click();
        } else {
            QPushButton::keyPressEvent(event);
        }
    }
};

template <class Widget>
Widget* make(const QString& name, const QString& role)
{
    auto* widget = new Widget;
    widget->setObjectName(name);
    widget->setProperty("role", role);
    return widget;
}

} // namespace

QLabel* label(const QString& name, const QString& role)
{
    auto* widget = make<QLabel>(name, role);
    widget->setTextFormat(Qt::PlainText);
    return widget;
}

QLabel* paragraph(const QString& name, const QString& role)
{
    QLabel* widget = make<Paragraph>(name, role);
    widget->setFont(Theme::unshaped(widget->font()));
    widget->setTextFormat(Qt::PlainText);
    widget->setWordWrap(true);
    widget->setTextInteractionFlags(Qt::TextSelectableByMouse);

    return widget;
}

QLabel* labelFor(const QString& text, QWidget* field)
{
    auto* result = new QLabel(text);
    result->setBuddy(field);
    return result;
}

QLabel* heading(const QString& text, qreal scale)
{
    QLabel* widget = label({});
    QFont font = Theme::bolder(widget->font());
    font.setPointSizeF(font.pointSizeF() * scale);
    widget->setFont(font);
    widget->setText(text);
    return widget;
}

QLabel* hint(const QString& text)
{
    QLabel* widget = paragraph({}, u"muted"_s);
    widget->setText(text);
    widget->setFont(Theme::smaller(widget->font()));
    return widget;
}

QPushButton* button(const QString& name, const QString& text, const QString& role)
{
    QPushButton* widget = make<Button>(name, role);
    widget->setText(text);
    widget->setAutoDefault(false);
    return widget;
}

QLineEdit* lineField(const QString& name, const QString& placeholder)
{
    auto* widget = make<QLineEdit>(name, {});
    widget->setPlaceholderText(placeholder);
    return widget;
}

QPlainTextEdit* textField(const QString& name, const QString& placeholder)
{
    auto* widget = make<QPlainTextEdit>(name, u"field"_s);
    widget->setPlaceholderText(placeholder);
    widget->setTabChangesFocus(true);
    widget->setMinimumHeight((widget->fontMetrics().lineSpacing() * 2) + margin);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    policy.setVerticalStretch(1);
    widget->setSizePolicy(policy);
    return widget;
}

QFormLayout* form(QWidget* parent)
{
    auto* layout = new QFormLayout(parent);
    layout->setSpacing(gap);
    layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    if (parent) {
        layout->setContentsMargins(margin, margin, margin, margin);
    }
    return layout;
}

QHBoxLayout* row(std::initializer_list<QWidget*> items)
{
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(gap - 2);
    for (QWidget* item : items) {
        if (item) {
            layout->addWidget(item);
        } else {
            layout->addStretch();
        }
    }
    return layout;
}

QWidget* bar(std::initializer_list<QWidget*> items)
{
    auto* widget = new QWidget;
    widget->setLayout(row(items));
    widget->layout()->setContentsMargins(margin, 4, gap, 4);
    return widget;
}

QComboBox* choice(const QString& name, const QString& accessibleName)
{
    auto* widget = make<QComboBox>(name, {});
    widget->setAccessibleName(accessibleName);
    widget->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    widget->setMaxVisibleItems(24);
    return widget;
}

QComboBox* openChoice(const QString& name, const QString& placeholder)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(placeholder);
    return box;
}

void offer(QComboBox* box, const QStringList& texts, const QString& otherwise)
{
    const QString chosen = texts.contains(box->currentText()) ? box->currentText() : otherwise;
    bool same = box->count() == texts.size();
    for (int index = 0; same && index < box->count(); ++index) {
        same = box->itemText(index) == texts[index];
    }
    if (!same) {
        box->clear();
        box->addItems(texts);
        box->setCurrentText(chosen);
    }
}

void showChoice(QComboBox* box, const QStringList& texts, const QString& chosen)
{
    offer(box, texts);
    box->setCurrentText(chosen);
}

QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& shares)
{
    auto* widget = new QSplitter(orientation);
    widget->setHandleWidth(1);
    widget->setChildrenCollapsible(false);
    for (QWidget* part : parts) {
        widget->addWidget(part);
    }
    widget->setSizes(shares);
    return widget;
}

QWidget* columns(const QList<QWidget*>& parts, const QList<int>& shares)
{
    auto* widget = new QWidget;
    auto* layout = new QHBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const auto& [part, share] : std::views::zip(parts, shares)) {
        layout->addWidget(part, share);
    }
    return widget;
}

QVBoxLayout* stack(QWidget* parent)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

void fillEmptyPage(QWidget* page, const QString& title, const QString& advice, const QList<QWidget*>& buttons)
{
    QLabel* text = label({}, u"muted"_s);
    text->setText(advice);
    text->setAlignment(Qt::AlignCenter);
    QHBoxLayout* choices = row({nullptr});
    for (QWidget* each : buttons) {
        choices->addWidget(each);
    }
    choices->addStretch();
    QVBoxLayout* layout = stack(page);
    layout->setSpacing(margin);
    layout->addStretch(2);
    layout->addWidget(heading(title, 1.6), 0, Qt::AlignHCenter);
    layout->addWidget(text);
    layout->addLayout(choices);
    layout->addStretch(3);
}

void adviseWhenEmpty(QAbstractItemView* view, const QString& advice)
{
    const QString name = view->objectName() + u"Advice"_s;
    auto* text = view->viewport()->findChild<QLabel*>(name);
    if (!text) {
        text = paragraph(name, u"muted"_s);
        text->setAlignment(Qt::AlignCenter);
        text->setAttribute(Qt::WA_TransparentForMouseEvents);
        (new QVBoxLayout(view->viewport()))->addWidget(text);
        const QAbstractItemModel* model = view->model();
        const auto update = [text, model] { text->setVisible(model->rowCount() == 0); };
        QObject::connect(model, &QAbstractItemModel::modelReset, text, update);
        QObject::connect(model, &QAbstractItemModel::rowsInserted, text, update);
        QObject::connect(model, &QAbstractItemModel::rowsRemoved, text, update);
        update();
    }
    text->setText(advice);
}

QWidget* card(QWidget* content)
{
    auto* frame = make<QFrame>({}, u"card"_s);
    QVBoxLayout* layout = stack(frame);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->addWidget(content);
    return frame;
}

void fillWithBase(QWidget* pane)
{
    pane->setBackgroundRole(QPalette::Base);
    pane->setAutoFillBackground(true);
}

QWidget* scrolling(QWidget* pane)
{
    auto* area = new QScrollArea;
    area->setWidget(pane);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    // By itself, the area follows only a Tab that starts inside it.
    QObject::connect(qApp, &QApplication::focusChanged, area, [area](const QWidget* before, QWidget* now) {
        if (before && area->isAncestorOf(now) && now->visibleRegion().isEmpty()) {
            area->ensureWidgetVisible(now, 0, gap);
        }
    });
    return area;
}

QSize roomOnScreen(const QWidget& window)
{
    constexpr QSize frame(4, 32);
    return window.screen()->availableSize() - frame;
}

bool isInLowWindow(const QWidget& widget)
{
    constexpr int roomyLines = 52;
    return widget.window()->height() < widget.window()->fontMetrics().height() * roomyLines;
}

void tabAfter(QWidget* before, const QWidget* pane)
{
    for (QWidget* child : pane->findChildren<QWidget*>()) {
        if ((child->focusPolicy() & Qt::TabFocus) != 0 && !child->focusProxy() && child->window() == pane->window()) {
            QWidget::setTabOrder(std::exchange(before, child), child);
        }
    }
}

void restyle(QWidget* widget, const char* property, const QVariant& value)
{
    if (widget->property(property) != value) {
        widget->setProperty(property, value);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

void showText(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setHidden(text.isEmpty());
}

void showCount(QTabWidget* tabs, QWidget* page, const QString& title, qsizetype count)
{
    const QString text = count == 0 ? title : u"%1 (%2)"_s.arg(title).arg(count);
    if (const int index = tabs->indexOf(page); tabs->tabText(index) != text) {
        tabs->setTabText(index, text);
    }
}

QString escapeMnemonics(QString text)
{
    return text.replace(u'&', u"&&"_s);
}

} // namespace faultline::widgets
