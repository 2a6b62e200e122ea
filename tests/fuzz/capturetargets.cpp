#include "models/domain/capture/reportedbuild.h"
#include "models/domain/check/pointing.h"
#include "models/domain/program/dependencies.h"
#include "models/formats/bugreport/bugreport.h"
#include "models/formats/capture/buildrecords.h"
#include "models/formats/tarball.h"
#include "models/remote/log/attachmentlog.h"
#include "models/remote/log/capturelog.h"
#include "models/remote/log/systemnotes.h"
#include "models/tickets/bundle/neededvariables.h"
#include "models/tickets/evidence/scrubber.h"
#include "tests/fuzz/targets.h"
#include "tests/support/projects.h"

namespace faultline::fuzz {
namespace {

using namespace test;

void takeBugReport(const QByteArray& input)
{
    const BugReport report = readBugReport(QString::fromUtf8(input));
    const ReportedBuild build = buildReportedBy(report.commands, report.files, "GCC", {});
    for (const SourceFile& file : build.variant.program.files) {
        require(!file.name.startsWith('/') && !file.name.startsWith("../"), "a pasted file stays inside its folder");
    }
}

void takeBuildCommands(const QByteArray& input)
{
    BuildGraph graph;
    for (const ShellCommand& command : commandsInShell(QString::fromUtf8(input), "/p", ShellText::MakesOutput) +
                                           commandsInDatabase(input).value_or(QList<ShellCommand>())) {
        graph.add(command);
    }
    for (const CompilerCommand& command : graph.commands()) {
        programOf({.folder = "/p", .parts = graph.partsOf(command)}, "GCC");
    }
}

void takeTrace(const QByteArray& input)
{
    CaptureLog log("job");
    log.feed(input.first(input.size() / 2));
    log.feed(input.sliced(input.size() / 2));
    const CommandRecord record{
        .folder = "/p", .trace = Trace::parse(input, "/p", "/link"), .output = input, .exitCode = 1};
    for (qsizetype index = 0; index < record.trace.processes.size(); ++index) {
        require(record.trace.processes[index].parent < index, "a parent comes before its child");
    }
    CaptureAnalysis analysis(record, true);
    analysis.surveyRequest();
    if (Result<FileCollector> collector = analysis.begin({})) {
        collector->add({});
        require(collector->wanted().isEmpty(), "collecting ends when no file is found");
    }
}

void takeProjectFile(const QByteArray& input)
{
    const SourceFile file = SourceFile::of("a.f90", input);
    require(file.bytes() == input && file.withText(file.text) == file, "a file keeps its bytes");
    require(inDependencyOrder({file, {"b.f90", "use grid\n"}}).size() == 2, "ordering loses no file");
    std::ignore = filesInTarball(input);
}

void takePrintedText(const QByteArray& input)
{
    const Observation seen{Stage::RunOk, 0, input};
    if (const Result<Check> check = pointing::atRight({}, {seen}); check && !input.contains("check=fail")) {
        require(Classifier(*check).classify(seen) == RunClass::Pass, "an output that is taken as right passes");
    }
    std::ignore = Pattern::parse("slow:" + QString::fromUtf8(input), Pattern::Role::Symptom);
}

void takeSystemNotes(const QByteArray& input)
{
    RunEnvironment environment{.variables = {"PATH=/a:/b", "OMP_NUM_THREADS=2"}};
    addSystemNotes(environment, QString::fromUtf8(input));
    require(!environment.system.contains('\n') && !environment.cpu.contains('\n'), "a system's fact is one line");
}

void takeAttachments(const QByteArray& input)
{
    for (const Attachment& attachment : attachmentsIn(input)) {
        require(!attachment.name.contains('/') && !attachment.name.startsWith('.'), "an attachment has a plain name");
        require(input.contains(qUncompress(attachment.packed)), "an attachment keeps its bytes");
    }
}

void takeBundleCommands(const QByteArray& input)
{
    const QString code = QString::fromUtf8(input);
    const auto steps = tickets::CommandSteps::ofReport(code, {.files = {{"a.c", ""}}}).withOption("-save-temps");
    for (const QString& name : tickets::unsetVariablesIn(steps.setup + steps.build + steps.run)) {
        require(!name.contains(QRegularExpression("\\W")), "a variable's name is no code");
    }
    const Run run{.commands = code, .environment = {.variables = code.split('\n')}};
    tickets::inheritedExports(run, {});
    tickets::Scrubber scrubber({"ada"}, {"big"});
    scrubber.text(scrubber.commands(tickets::CommandSteps::ofOwnRun(run).text()));
}

QByteArrayList traces()
{
    return {
        QByteArray(
            "start|11|1|0|/usr/bin/gcc|/p|/dev/null|pipe:[1]|4|gcc|@more|-o|app|options|3|1|@more|a.c -Iinc|"
            "read|3|1|/p|inc/a.h|end|2|1|0|start|9|2|0|./app|/link|/p/in|/p/out|1|./app|A=1|exec|2|2|/bin/x|end|2|2|139|"
            "\njob step run ;\n\036+0000000000000002\036x=1\n\njob end 1 5 ;\n\njob finished ;\n")
            .replace('|', '\0')};
}

} // namespace

QList<Target> captureTargets()
{
    using Seeds = QByteArrayList;
    return {
        {"bug-report", takeBugReport,
         [] {
             return Seeds{
                 "# Title\nWith clang version 19.1.0:\n```c\n// a.c\nint main() {}\n```\n$ clang -fopenmp a.c\n$ ./a.out 1\nn=0\n",
                 "$ cat m.f90\nmodule m\nend module\n$ gfortran -c m.f90\nm.f90:1:1: internal compiler error: in f\n"};
         }},
        {"build-commands", takeBuildCommands,
         [] {
             return Seeds{
                 "make: Entering directory '/p/b'\ncd x && gcc -Iinc -D 'A=\"1\"' -c a.c -o a.o\nar rc libx.a x/a.o\ng++ m.cc -L. -lx -o app <in\n",
                 R"([{"directory": "/p", "command": "gcc -c a.c"}, {"directory": "/p", "arguments": ["gcc", "a.o"]}])"};
         }},
        {"system-notes", takeSystemNotes,
         [] {
             return Seeds{
                 "os PRETTY_NAME=\"A\"\ncpu model name : B\nnamed X\nlogin X=1\nlogin PATH=/a\ncompiler /a/cc\n"};
         }},
        {"attachments", takeAttachments, [] { return Seeds{"4 a.i\nint\n2 a.i\nx\n9 ../b.sh\ncut"}; }},
        {"bundle-commands", takeBundleCommands,
         [] {
             return Seeds{"module load x\nA=/home/ada/b\n$B/gcc 'x;' t.c -o t && (cd /p/big; ./t) # it's\ncat <<E\nE"};
         }},
        {"trace", takeTrace, traces},
        {"project-file", takeProjectFile,
         [] {
             return crashingProject().values()
                    << must(tarball({}, {{"a.c", "int a;\n"}})) << "\xEF\xBB\xBFsubmodule (a:b) c\r\n\xf6";
         }},
        {"printed-text", takePrintedText,
         [] { return Seeds{" sum = 1.5D+03 +- 2%\n t=-.5 <any>", "time > 3 x control"}; }},
    };
}

} // namespace faultline::fuzz
