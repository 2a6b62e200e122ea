#pragma once

#include "models/remote/script/jobscript.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QSpinBox;

namespace faultline {

/// Chooses what to run in each cell.
class RunOptionsBox : public QWidget
{
    Q_OBJECT

public:
    RunOptionsBox(const QList<RunOptions::Kind>& kinds, RunOptions::Kind chosen, QWidget* parent = nullptr);

    RunOptions runOptions() const;

signals:
    void changed();

private:
    void showKind();

    QComboBox* m_kind;
    QSpinBox* m_repeats;
    QPlainTextEdit* m_settings;
    QLabel* m_hint;
};

} // namespace faultline
