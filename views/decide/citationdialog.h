#pragma once

#include "models/domain/spec/citation.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace faultline {

class Banner;

/// Edits a citation as separate fields.
class CitationDialog : public QDialog
{
    Q_OBJECT

public:
    CitationDialog(const QString& title, const Citation& start, QWidget* parent = nullptr);

    /// Emits `entered` for valid fields. The dialog stays open until `conclude`.
    void accept() override;
    void conclude(const Result<>& stored);

signals:
    void entered(const faultline::Citation& citation);

private:
    Banner* m_error;
    QComboBox* m_spec;
    QLineEdit* m_version;
    QLineEdit* m_section;
    QLineEdit* m_page;
    QLineEdit* m_lines;
    QPlainTextEdit* m_quote;
};

} // namespace faultline
