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

void PlanPreview::showPlans(const QList<JobPlan>& plans)
{
    QStringList warnings;
    QStringList scripts;
    QString ownCommands; // First, so that nobody has to find them in a long script.
    for (const JobPlan& plan : plans) {
        for (const auto& [commands, finding] : plan.ownCommands.asKeyValueRange()) {
            ownCommands += u"%1 has commands of its own.\n%2\n"_s.arg(finding, commands);
        }
        warnings << plan.warnings;
        scripts << plan.script;
    }
    if (!ownCommands.isEmpty()) {
        scripts.prepend(u"# "_s + ownCommands.trimmed().replace(u'\n', u"\n# "_s) + u'\n');
    }
    m_error->setText({});
    m_warnings->setText({});
    m_warnings->addText(warnings.join(u'\n'));
    m_script->setText(scripts.join(u'\n'), u"Bash"_s);
}

void PlanPreview::showError(const QString& message)
{
    showPlans({});
    m_error->setText(message);
}

void PlanPreview::showAdvice(const QString& advice)
{
    showPlans({});
    m_script->setText(u"# "_s + advice, u"Bash"_s);
}

} // namespace faultline
