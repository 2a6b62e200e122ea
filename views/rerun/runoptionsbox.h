#pragma once

#include "models/remote/script/jobscript.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QSpinBox;

namespace faultline {

/// Chooses what to run in each cell.
class CourseBox : public QWidget
{
    Q_OBJECT

public:
    CourseBox(const QList<Course::Kind>& kinds, Course::Kind chosen, QWidget* parent = nullptr);

    Course course() const;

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
