#pragma once

#include "models/workspace/edit/newfinding.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;

namespace faultline {

class Banner;
class Editor;

/// Makes a finding from source files. It stays open, with what was typed, until the finding is stored.
class NewFindingDialog : public QDialog
{
    Q_OBJECT

public:
    NewFindingDialog(Editor& editor, NewFinding start, QWidget* parent = nullptr);

    void accept() override;

signals:
    void created(const QString& id);

private:
    void addFiles(const QStringList& paths);

    Editor& m_editor;
    NewFinding m_start;
    Banner* m_error;
    QListWidget* m_files;
    QLineEdit* m_id;
    QLineEdit* m_title;
    QComboBox* m_expect;
    QComboBox* m_symptom;
    QLineEdit* m_flags;
};

} // namespace faultline
