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

/// These small factories keep the pages consistent. A `name` is the object name, by which tests find a widget, and a
/// `role` selects a rule in resources/style.qss.
namespace faultline::widgets {

constexpr int margin = 12;
constexpr int gap = 8;

/// Returns a label that never renders its text as rich text.
QLabel* label(const QString& name, const QString& role = {});
/// Returns a `label` that wraps, and whose text can be selected.
QLabel* paragraph(const QString& name, const QString& role = {});
/// Returns a label whose mnemonic leads to the field.
QLabel* labelFor(const QString& text, QWidget* field);
QLabel* heading(const QString& text, qreal scale = 1);
/// Returns a muted `paragraph` that explains a field.
QLabel* hint(const QString& text);
QPushButton* button(const QString& name, const QString& text, const QString& role = {});
QLineEdit* lineField(const QString& name, const QString& placeholder = {});
QPlainTextEdit* textField(const QString& name, const QString& placeholder = {});
QFormLayout* form(QWidget* parent = nullptr);

/// Lays the widgets out in a row. A null widget stands for stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> items);
/// Returns a `row` as a widget, with margins.
QWidget* bar(std::initializer_list<QWidget*> items);
QComboBox* choice(const QString& name, const QString& accessibleName);
/// Returns a box in which the user may also type a text that it does not offer.
QComboBox* openChoice(const QString& name, const QString& placeholder = {});
/// Fills the box with these texts. It keeps the present choice if that is among them, or else chooses `otherwise`.
void offer(QComboBox* box, const QStringList& texts, const QString& otherwise = {});
/// Offers these texts, and chooses one of them.
void showChoice(QComboBox* box, const QStringList& texts, const QString& chosen);
/// `shares` gives the parts' initial sizes, and the proportions in which they divide any change in size.
QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& shares);
/// Puts the parts side by side, with widths in these proportions whatever they hold.
QWidget* columns(const QList<QWidget*>& parts, const QList<int>& shares);
/// Returns a vertical layout without margins or spacing.
QVBoxLayout* stack(QWidget* parent);
/// Lays out what a page says while it has nothing to show.
void fillEmptyPage(QWidget* page, const QString& title, const QString& advice, const QList<QWidget*>& buttons);
/// Has the view show `advice` while it has no rows. Its model must already be set, and must not be replaced.
void adviseWhenEmpty(QAbstractItemView* view, const QString& advice);
/// Puts a frame like a field's around a widget that has none.
QWidget* card(QWidget* content);
/// Gives a pane the background of lists and text, in place of the window's.
void fillWithBase(QWidget* pane);
/// Lets a pane scroll when the window is too small for it.
QWidget* scrolling(QWidget* pane);

/// Returns the largest size at which the window and its frame fit on the screen.
QSize roomOnScreen(const QWidget& window);

/// Returns true if the widget's window is so low that what is optional should take less room.
bool isInLowWindow(const QWidget& widget);

/// Puts the pane's widgets after `before` in the tab order. A pane that was made late needs this.
void tabAfter(QWidget* before, const QWidget* pane);
/// Sets a property that the style sheet selects on.
void restyle(QWidget* widget, const char* property, const QVariant& value);
/// Shows the label only while it has text.
void showText(QLabel* label, const QString& text);
/// Titles a tab "Runs (4)", or "Runs" for none.
void showCount(QTabWidget* tabs, QWidget* page, const QString& title, qsizetype count);
/// Escapes each &, which menus, buttons and tabs would take for the mark of a mnemonic.
QString escapeMnemonics(QString text);

} // namespace faultline::widgets
