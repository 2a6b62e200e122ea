#pragma once

#include "models/domain/machine/job.h"

#include <QWidget>

namespace faultline {

class Banner;
class CodeView;

/// The scripts that a launch would run, under what the triager should know first.
class PlanPreview : public QWidget
{
    Q_OBJECT

public:
    explicit PlanPreview(QWidget* parent = nullptr);

    void showPlans(const QList<JobPlan>& plans);
    void showError(const QString& message);
    /// In place of a script.
    void showAdvice(const QString& advice);

private:
    Banner* m_error;
    Banner* m_warnings;
    CodeView* m_script;
};

} // namespace faultline
