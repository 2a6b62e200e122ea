#pragma once

#include "models/domain/base/result.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

/// Small makers that keep the pages alike. A `name` is the object name, by which tests find a widget, and a `role`
/// selects a rule in resources/style.qss.
namespace faultline::widgets {

constexpr int margin = 12;
constexpr int gap = 8;

/// Never renders its text as rich text.
QLabel* label(const QString& name, const QString& role = {});
/// A `label` that wraps, whose text can be selected.
QLabel* paragraph(const QString& name, const QString& role = {});
QLabel* heading(const QString& text, qreal scale = 1);
/// A muted `paragraph` that explains a field.
QLabel* hint(const QString& text);
QPushButton* button(const QString& name, const QString& text, const QString& role = {});
QLineEdit* lineField(const QString& name, const QString& placeholder = {});
QPlainTextEdit* textField(const QString& name, const QString& placeholder = {});
QFormLayout* form(QWidget* parent = nullptr);

/// A null widget stands for stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> items);
/// A `row` as a widget, with margins.
QWidget* bar(std::initializer_list<QWidget*> items);
QComboBox* choice(const QString& name, const QString& accessibleName);
/// Keeps what is chosen, if that is still offered.
void offer(QComboBox* box, const QStringList& texts, const QString& otherwise = {});
/// Offers these texts, and chooses one of them.
void showChoice(QComboBox* box, const QStringList& texts, const QString& chosen);
/// `shares` are the first sizes, and how the parts divide any change in size.
QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& shares);
/// A column without margins or spacing.
QVBoxLayout* stack(QWidget* parent);
/// Lays out what a page says while it has nothing to show.
void fillEmptyPage(QWidget* page, const QString& title, const QString& advice, const QList<QWidget*>& buttons);
/// Has the view say this while it has no rows. Its model must be set, and stay.
void adviseWhenEmpty(QAbstractItemView* view, const QString& advice);
/// Lets a pane scroll when the window is too small for it.
QWidget* scrolling(QWidget* pane);

/// The largest that a window can be, with its frame on the screen.
QSize roomOnScreen(const QWidget& window);

/// For a pane that was made late: the Tab key reaches what is in it after `before`.
void tabAfter(QWidget* before, const QWidget* pane);
/// Sets a property that the style sheet selects on.
void restyle(QWidget* widget, const char* property, const QVariant& value);
/// Shows the label only while it has text.
void showText(QLabel* label, const QString& text);
/// Titles a tab "Runs (4)", or "Runs" for none.
void showCount(QTabWidget* tabs, QWidget* page, const QString& title, qsizetype count);
/// For menus, buttons and tabs, where & marks a mnemonic.
QString withoutMnemonics(QString text);

} // namespace faultline::widgets
