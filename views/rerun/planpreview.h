#pragma once

#include "models/state/rerun/plans.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

class Banner;
class CodeView;

/// Shows how long a launch would take, the notes that the user should read first, and its commands or whole scripts.
class PlanPreview : public QWidget
{
    Q_OBJECT

public:
    explicit PlanPreview(QWidget* parent = nullptr);

    void showPlan(const LaunchPlan& launch);

private:
    void showText();

    LaunchPlan m_launch;
    bool m_showsScripts = false;
    Banner* m_error;
    Banner* m_warnings;
    QLabel* m_outlook;
    QLabel* m_advice;
    QPushButton* m_toggle;
    CodeView* m_script;
};

/// Enables the button if the plan has jobs, and has it say how many runs they make.
void showLaunchButton(QPushButton& button, const LaunchPlan& launch);

} // namespace faultline
