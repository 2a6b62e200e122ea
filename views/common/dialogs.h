#pragma once

#include <QDialog>
#include <QFileDialog>

#include <functional>

class QLabel;

/// Dialogs here never run an event loop of their own, so snapshots and jobs keep their order while one is open.
namespace faultline::dialogs {

/// Shows the dialog over its parent, and deletes it when it closes.
void open(QDialog* dialog);

/// Lays the dialog out: `body`, then a row with `extra`, Cancel and a default button named "accept". Returns the
/// default button.
QPushButton* finish(QDialog* dialog, QLayout* body, const QString& acceptText, QWidget* extra = nullptr);

/// Puts a heading, and a sentence on what the dialog does, above what `finish` has laid out. The heading follows the
/// window's title. Returns the sentence's label.
QLabel* introduce(QDialog* dialog, const QString& purpose);

/// Asks before something that cannot be undone.
void confirm(QWidget* parent, const QString& title, const QString& question, std::function<void()> confirmed);

void chooseFolder(QWidget* parent, const QString& title, std::function<void(const QString&)> chosen);
/// Asks for a file to write. The user must confirm the choice of a file that exists.
void chooseFileToWrite(QWidget* parent, const QString& title, const QString& filter, const QString& name,
                       std::function<void(const QString&)> chosen);
void chooseFiles(QWidget* parent, const QString& title, QFileDialog::FileMode mode, const QString& filter,
                 std::function<void(const QStringList&)> chosen);

} // namespace faultline::dialogs
