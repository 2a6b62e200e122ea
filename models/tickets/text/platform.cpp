#include "models/tickets/text/platform.h"

#include "models/tickets/text/opening.h"

namespace faultline::tickets {
namespace {

/// Returns what the compiler says about itself, without its licence.
QString compilerIdentityOf(const Run& run)
{
    static const QRegularExpression licence(
        uR"(^(?:Copyright|This is free software|warranty;|Using built-in specs))"_s);
    QStringList lines =
        nonBlankLines(run.environment.compilerDetails.isEmpty() ? run.compilerBanner : run.environment.compilerDetails);
    lines.removeIf([](const QString& line) { return line.contains(licence); });
    return lines.join(u'\n');
}

} // namespace

Values platformValuesOf(const Material& material)
{
    static const QRegularExpression rocmInPath(uR"(rocm[-/](\d+(?:\.\d+)+))"_s);
    static const QRegularExpression driverInName(uR"( ?\(driver ([\d.]+)\))"_s);
    static const QRegularExpression commit(uR"(\b[0-9a-f]{40}\b|(?<=\.git |-g)[0-9a-f]{9,}\b)"_s);
    const Run run = material.lead.run ? *material.lead.run : Run();
    const RunEnvironment& node = run.environment;
    Scrubber& scrubber = material.scrubber;
    const QString modules = scrubber.text(node.modules.join(u' '));
    const QString rocm = node.rocm.isEmpty()
                             ? rocmInPath.match(node.modules.join(u' ') + u' ' + material.lead.commands).captured(1)
                             : node.rocm;
    const QString driver = node.driver.isEmpty() ? driverInName.match(node.gpu).captured(1) : node.driver;
    const QString found = QString(node.gpu).remove(driverInName);
    const QString gpu = targetInWords(material.finding.matrix, material.cell().cellKey.target) +
                        (found.isEmpty() ? found : u", "_s + found);
    const QString toolchain = material.toolchain().family + u' ' + versionOf(material.lead);
    const QString identity = scrubber.text(compilerIdentityOf(run));
    const QString system = scrubber.text(node.system);

    QStringList facts;
    for (const auto& [name, fact] : {std::pair(u"Compiler"_s, toolchain),
                                     {u"Target"_s, gpu},
                                     {u"GPU driver"_s, material.lead.isOnDevice ? driver : QString()},
                                     {u"ROCm"_s, rocm},
                                     {u"OS"_s, system},
                                     {u"CPU"_s, node.cpu},
                                     {u"Modules"_s, modules}}) {
        facts << (fact.isEmpty() ? fact : name + u": "_s + fact);
    }
    if (system.isEmpty() && identity.isEmpty()) {
        facts << u"Nothing more was recorded about the system or the compiler's build."_s;
    }
    const QString caption =
        node.compilerDetails.isEmpty() ? u"The compiler's version:"_s : u"The compiler's output for -v:"_s;
    return {{u"environment"_s, Value::list(facts) + Value::code(identity).under(caption)},
            {u"toolchain"_s, Value::prose(toolchain)},
            {u"version"_s, Value::prose(versionOf(material.lead))},
            {u"compiler"_s, Value::code(identity)},
            {u"gcc_v"_s, Value::code(scrubber.text(node.compilerDetails))},
            {u"commit"_s, Value::prose(commit.match(run.compilerBanner).captured())},
            {u"gpu"_s, Value::prose(gpu)},
            {u"os"_s, Value::prose(system)},
            {u"cpu"_s, Value::prose(node.cpu)},
            {u"rocm_version"_s, Value::prose(rocm)},
            {u"driver_version"_s, Value::prose(driver)},
            {u"modules"_s, Value::prose(modules)},
            {u"host"_s, Value::prose(scrubber.withheld(run.node))},
            {u"job_ids"_s, Value::prose(node.queuedAs)}};
}

} // namespace faultline::tickets
