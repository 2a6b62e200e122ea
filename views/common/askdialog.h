#pragma once

#include "models/domain/base/result.h"

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace faultline {

class Banner;

/// Asks for one line of text. It stays open, with the cause, if the answer is refused.
class AskDialog : public QDialog
{
    Q_OBJECT

public:
    struct Question {
        QString title;
        QString explanation;
        QString placeholder;
        QString acceptText;
    };
    using Done = std::function<void(const Result<>&)>;
    /// This function must call `done` once, unless `context` has been destroyed.
    using Submit = std::function<void(const QString& answer, QObject* context, Done done)>;

    AskDialog(const Question& question, Submit submit, QWidget* parent);

    QLineEdit& field() const { return *m_field; }
    void accept() override;

private:
    Submit m_submit;
    Banner* m_error;
    QLineEdit* m_field;
    QPushButton* m_accept;
};

} // namespace faultline
