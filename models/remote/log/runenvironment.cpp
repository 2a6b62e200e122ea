#include "models/remote/log/runenvironment.h"

#include "models/remote/log/systemnotes.h"

namespace faultline {
namespace {

/// nvidia-smi gives a line for each GPU. rocminfo names each agent, the CPUs too, and then gives its marketing name.
QString gpuIn(const RunRecord& record)
{
    static const QRegularExpression agent(uR"(^ +Name: +(gfx\w+) *\n.*\n +Marketing Name: *(.*))"_s,
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression nvidiaLine(uR"(^([^,:\n]+), (\d+\.[\d.]+)$)"_s,
                                               QRegularExpression::MultilineOption);

    static const QRegularExpression intelLine(uR"(level_zero:gpu\].*Level-Zero[^,\n]*, ([^[\n]*))"_s);

    QStringList names;
    for (const StepRecord& step : record.stepsOf(StepKind::Gpu)) {
        const QString text = step.exitCode == 0 ? QString::fromUtf8(step.output) : QString();
        for (const QRegularExpressionMatch& match : agent.globalMatch(text)) {
            appendOnce(names, u"%1 (%2)"_s.arg(match.captured(2).trimmed(), match.captured(1)).trimmed());
        }
        for (const QRegularExpressionMatch& match : nvidiaLine.globalMatch(text)) {
            appendOnce(names, u"%1 (driver %2)"_s.arg(match.captured(1), match.captured(2)));
        }
        for (const QRegularExpressionMatch& match : intelLine.globalMatch(text)) {
            appendOnce(names, match.captured(1).trimmed());
        }
    }
    return names.join(u", "_s);
}

} // namespace

RunEnvironment runEnvironmentIn(const RunRecord& record)
{
    const QList<StepRecord> notes = record.stepsOf(StepKind::Surroundings);
    const QString text = notes.isEmpty() ? QString() : QString::fromUtf8(notes.first().output);
    QStringList variables = nonBlankLines(text.section(u'\n', 1));
    variables.removeDuplicates();
    if (!record.gpuChoice.isEmpty()) {
        variables.removeIf(
            [&](const QString& old) { return old.section(u'=', 0, 0) == record.gpuChoice.section(u'=', 0, 0); });
        variables << record.gpuChoice;
    }
    RunEnvironment environment{.gpu = gpuIn(record),
                               .modules = text.section(u'\n', 0, 0).split(u':', Qt::SkipEmptyParts),
                               .variables = variables,
                               .workers = record.workers};
    // A job that an older release started has no second step.
    if (notes.size() > 1) {
        addSystemNotes(environment, QString::fromUtf8(notes[1].output));
    }
    return environment;
}

} // namespace faultline
