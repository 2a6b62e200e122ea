#pragma once

#include "models/domain/machine/machine.h"
#include "models/domain/machine/suitesource.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace faultline {

/// Asks where a test suite is, and how to run it.
class SuiteFields : public QWidget
{
    Q_OBJECT

public:
    explicit SuiteFields(QWidget* parent = nullptr);

    /// Offers the machines that are reached over ssh, and shows the first of the recent suites.
    void offer(const QList<Machine>& machines, const QList<SuiteSource>& recent);
    /// The error says what is still missing.
    Result<SuiteSource> source() const;
    /// Returns the form, so that further rows line up with these.
    QFormLayout& form() const { return *m_form; }

signals:
    /// The user is typing, so `source` may not be what they mean yet.
    void edited();
    void settled();

private:
    void showSource(const SuiteSource& source);
    void showKind();

    QList<SuiteSource> m_recent;
    QFormLayout* m_form;
    QComboBox* m_folder;
    QPushButton* m_browse;
    QComboBox* m_host;
    QComboBox* m_kind;
    QLineEdit* m_only;
    QLineEdit* m_command;
    QLineEdit* m_resultFile;
    QLineEdit* m_flags;
    QSpinBox* m_seconds;
    QSpinBox* m_retries;
};

} // namespace faultline
