#pragma once

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;

namespace faultline {

class Banner;
class Desk;

/// Makes a finding from source files. It stays open, with what was typed, until the finding is stored.
class NewFindingDialog : public QDialog
{
    Q_OBJECT

public:
    NewFindingDialog(Desk& desk, const QStringList& paths, QWidget* parent = nullptr);

    void accept() override;

private:
    void addFiles(const QStringList& paths);

    Desk& m_desk;
    Banner* m_error;
    QListWidget* m_files;
    QLineEdit* m_id;
    QLineEdit* m_title;
    QComboBox* m_expect;
    QComboBox* m_symptom;
    QLineEdit* m_flags;
};

} // namespace faultline
