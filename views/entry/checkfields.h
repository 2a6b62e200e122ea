#pragma once

#include "models/domain/check/check.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace faultline {

class Banner;

/// Shows a check's patterns, which can be edited, and says them back in words.
class CheckFields : public QWidget
{
    Q_OBJECT

public:
    explicit CheckFields(QWidget* parent = nullptr);

    void setCheck(const Check& check, LastStep lastStep = LastStep::Run);
    Check check() const;
    /// Widens the labels of another form, so that its fields line up with these.
    void alignWith(const QFormLayout& other) const;

signals:
    void changed();

private:
    void showWords();

    Check m_check; ///< This keeps the limits.
    LastStep m_lastStep = LastStep::Run;
    QLabel* m_words;
    QLineEdit* m_expect;
    QPlainTextEdit* m_symptoms;
    Banner* m_warnings;
};

} // namespace faultline
