#pragma once

#include "models/state/rerun/plans.h"

#include <QWidget>

class QPushButton;

namespace faultline {

class Banner;
class CodeView;

/// Shows the scripts that a launch would run, under the notes that the user should read first.
class PlanPreview : public QWidget
{
    Q_OBJECT

public:
    explicit PlanPreview(QWidget* parent = nullptr);

    void showPlan(const LaunchPlan& launch);

private:
    Banner* m_error;
    Banner* m_warnings;
    CodeView* m_script;
};

/// Enables the button if the plan has jobs, and has it say how many runs they make.
void showLaunchButton(QPushButton& button, const LaunchPlan& launch);

} // namespace faultline
