#include "models/tickets/bundle/bundle.h"

#include "models/domain/finding/controls.h"

namespace faultline::tickets {
namespace {

QString scriptOf(const QString& scriptName, const QString& commands)
{
    return u"#!/bin/bash\n# ./%1 builds and runs the program, and ./%1 controls/1 a control.\n"_s.arg(scriptName) +
           u"cd \"$(dirname \"$0\")\" || exit\n[[ -z $1 ]] || exec bash \"$1/%1\"\ntrap exit ERR\n\n"_s.arg(
               scriptName) +
           commands + u'\n';
}

QList<SourceFile> filesOf(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber)
{
    const QString scriptName =
        std::ranges::contains(finding.program.files, u"run.sh"_s, &SourceFile::name) ? u"reproduce.sh"_s : u"run.sh"_s;
    QList<SourceFile> files;
    const auto addProgram = [&](const QString& folder, const Reproducer& program, const QString& script) {
        if (validate(program)) {
            for (const SourceFile& file : program.files) {
                files << shown.file(file);
                files.last().name = folder + file.name;
            }
        }
        files << SourceFile{folder + scriptName, script};
    };
    if (lead.commands.isEmpty()) {
        return files;
    }
    addProgram({}, finding.program, scriptOf(scriptName, scrubber.text(lead.commands)));
    for (int number = 1; const Control& control : passingControls(finding, lead)) {
        QString commands = lead.commands;
        for (const Run& run : runsOf(control, finding)) {
            if (run.cellKey == lead.cell->cellKey && !run.isImported()) {
                commands = run.commands;
            }
        }
        addProgram(u"controls/%1/"_s.arg(number++), control.variant.value_or(Variant()).program,
                   scrubber.text(u"#!/bin/bash\n# %1\ncd \"$(dirname \"$0\")\" || exit\ntrap exit ERR\n\n%2\n"_s.arg(
                       control.what.simplified(), commands)));
    }
    for (const Cell& cell : finding.matrix.cells) {
        const QString log =
            cell.observation ? cell.observation->head() + u'\n' + cell.observation->shownOutput() : cell.message;
        if (vendorOf(cell.cellKey.toolchain.family) == lead.vendor() && !log.isEmpty() &&
            (cell.state != CellState::Unknown || cell.showsBug())) {
            files << SourceFile{
                u"logs/%1.txt"_s.arg(cell.cellKey.label().replace(QRegularExpression(uR"([^\w.+]+)"_s), u"-"_s)),
                shown.output(log, cell) + u'\n'};
        }
    }
    return files;
}

} // namespace

Bundle bundleOf(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber)
{
    return {filesOf(finding, lead, shown, scrubber), scrubber.text(lead.commands)};
}

} // namespace faultline::tickets
