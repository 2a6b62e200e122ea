#include "views/rerun/planpreview.h"

#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

PlanPreview::PlanPreview(QWidget* parent)
    : QWidget(parent),
      m_error(new Banner(u"rerunError"_s, Tone::Failure)),
      m_warnings(new Banner(u"rerunWarnings"_s, Tone::Warning)),
      m_script(new CodeView(u"script"_s))
{
    m_script->setAccessibleName(u"The script that will run"_s);
    m_script->setLineWrapMode(QPlainTextEdit::WidgetWidth); // No part of a command may hide beyond the edge.
    QLabel* title = widgets::label({}, u"muted"_s);
    title->setText(u"Exactly this will run:"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap);
    layout->addWidget(m_error);
    layout->addWidget(m_warnings);
    layout->addWidget(title);
    layout->addWidget(m_script, 1);
}

void PlanPreview::showPlan(const LaunchPlan& launch)
{
    QStringList warnings;
    QStringList scripts;
    QString ownCommands; // These are shown first, so that nobody has to find them in a long script.
    for (const JobPlan& plan : launch.jobs) {
        for (const auto& [commands, finding] : plan.ownCommands.asKeyValueRange()) {
            ownCommands += u"%1 has commands of its own.\n%2\n"_s.arg(finding, commands);
        }
        warnings << plan.warnings;
        scripts << plan.script;
    }
    if (!ownCommands.isEmpty()) {
        scripts.prepend(u"# "_s + ownCommands.trimmed().replace(u'\n', u"\n# "_s) + u'\n');
    }
    m_error->setText(launch.error);
    m_warnings->setText({});
    m_warnings->addText(warnings.join(u'\n'));
    m_script->setText(launch.advice.isEmpty() ? scripts.join(u'\n') : u"# "_s + launch.advice, u"Bash"_s);
}

void showLaunchButton(QPushButton& button, const LaunchPlan& launch)
{
    button.setText(launch.jobs.isEmpty() ? u"Launch"_s : u"Launch "_s + counted(launch.runCount(), u"run"));
    button.setEnabled(!launch.jobs.isEmpty());
}

} // namespace faultline
