#include "tests/fuzz/targets.h"

#include "models/domain/base/shell.h"
#include "models/domain/finding/query.h"
#include "models/domain/matrix/messagegroups.h"
#include "models/domain/offtarget/compressedrows.h"
#include "models/domain/program/comments.h"
#include "models/domain/program/directives.h"
#include "models/domain/program/indent.h"
#include "models/domain/run/signature.h"
#include "models/domain/vendormessages/compileridentity.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/endings.h"
#include "models/domain/vendormessages/stablewords.h"
#include "models/formats/gzip.h"
#include "models/formats/issuepage/issuepage.h"
#include "models/formats/machines/machinesfile.h"
#include "models/formats/offtarget/filecitations.h"
#include "models/formats/offtarget/rowfile.h"
#include "models/formats/offtarget/sitedata.h"
#include "models/formats/offtarget/splice.h"
#include "models/formats/suiteresults/suitefile.h"
#include "models/formats/textfile.h"
#include "models/remote/connection/frames.h"
#include "models/remote/log/joblog.h"
#include "models/remote/requests.h"
#include "models/remote/schedulers/scheduler.h"
#include "models/remote/surveyscript.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

#include <QDir>

namespace faultline::fuzz {
namespace {

using namespace test;

QByteArrayList fixtures(const QStringList& names)
{
    QByteArrayList files;
    for (const QString& name : names) {
        files << readBytes(fixturePath(name));
    }
    return files;
}

QByteArrayList programs()
{
    return fixtures({"checkout/data/findings/sum.f90", "checkout/data/findings/fuzz/f1.f90",
                     "checkout/data/findings/ports/loop.c", "../../resources/demo/programs/lambda-map.cc"});
}

void takePage(const QByteArray& input)
{
    if (const Result<ImportedFinding> imported = decodeText("f", input).and_then(parseIssuePage)) {
        require(!imported->id.isEmpty() && validate(imported->values.check), "a page has an id and a valid check");
    }
}

void takeSiteData(const QByteArray& input)
{
    const Result<offtarget::SiteData> data = offtarget::parseSiteData("f", input);
    require(data ? !data->findings.isEmpty() : data.error().message.startsWith("f:"), "findings, or a named file");
}

void takeSuite(const QByteArray& input)
{
    QStringList warnings;
    const Result<ParsedSuiteFile> report = suites::read("f", input, warnings);
    require(report ? !report->results.isEmpty() : report.error().message.startsWith("f:"), "results, or a named file");
}

void takeRows(const QByteArray& input)
{
    static const QTemporaryDir folder;
    offtarget::RowSink sink;
    offtarget::readRowFile(writeFile(folder.filePath("rows"), input), "rows", sink, {});
    for (const RowTable& table : sink.take()) {
        const std::optional<RowTable> again = RowTable::unpacked(table.packed());
        require(again && again->packed() == table.packed(), "packed rows read the same");
    }
}

void takePackedRows(const QByteArray& input)
{
    if (const std::optional<RowTable> table = RowTable::unpacked(CompressedRows{input}.expanded())) {
        const std::optional<RowTable> again = RowTable::unpacked(table->packed());
        require(again && again->rows().size() == table->rows().size(), "no row is lost");
    }
}

QByteArrayList packedRows()
{
    offtarget::RowSink sink;
    offtarget::readRowFile(fixturePath("checkout/rows.jsonl"), "rows", sink, {});
    const QByteArray packed = sink.take().first().packed();
    return {packed, CompressedRows::of(packed).bytes, RowTable().packed()};
}

void takeFindingFile(const QByteArray& input)
{
    for (const Language language : {Language::Fortran, Language::C}) {
        offtarget::FindingFile file(input, language);
        require(file.bytes() == input, "a file is kept byte for byte");
        offtarget::fuzzHeaderOf(file);
        const auto block = offtarget::siteBlockOf(file);
        if (!block) {
            continue;
        }
        const QString hash = file.programHash();
        const Citation known = offtarget::citationsIn(file, *block).value(0).citation;
        const bool titled = offtarget::spliceField(file, Field::Title, {.title = "a new title"}).has_value();
        require(!titled || offtarget::siteBlockOf(file)->values().title == "a new title", "a title reads back");
        std::ignore = offtarget::removeCitation(file, known);
        std::ignore = offtarget::addCitation(file, {"OpenMP", "5.2", "1.2"});
        require(file.programHash() == hash, "writing back never changes the program");
    }
}

void takeSource(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    for (const Syntax syntax : {Syntax::FreeFortran, Syntax::FixedFortran, Syntax::C, Syntax::Cxx}) {
        ScanState state;
        for (const QString& line : text.split('\n')) {
            for (const Span& span : scanDirectives(line, syntax, state)) {
                require(span.start >= 0 && span.length >= 0 && span.start + span.length <= line.size(),
                        "a span lies in its line");
            }
        }
        require(leadingCommentLines(text, syntax) <= text.count('\n') + 1, "a header lies in its file");
        require(withIndentation(text, syntax).simplified() == text.simplified(), "indenting changes only blanks");
        essenceOfLines(text, syntax);
        topicsAt(text, syntax, 1, 8);
    }
    for (const char* name : {"a.f90", "a.F", "a.c"}) {
        require(Reproducer{{{name, text}}}.revision() != Reproducer{{{name, text + "\n      x\n"}}}.revision() ||
                    text.contains("/*") || text.endsWith('\\'),
                "a new line of code makes a new revision");
    }
}

void takeTypedLine(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    for (const Citation& citation : parseCitations(text).value_or(QList<Citation>())) {
        require(parseCitations(citation.label()).value_or(QList<Citation>()).value(0).label() == citation.label(),
                "a citation reads back");
    }
    Query::parse(withFilterToggled(text, {FacetKind::Is, "edited"}));
    shell::words(text);
    if (const Result<Pattern> pattern = Pattern::parse(text, Pattern::Role::Symptom)) {
        pattern->test(observed("RUN_OK rc=0\nn=1 check=pass\n"));
    }
}

void takeMachines(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    if (const Result<QList<Machine>> machines = parseMachines(text)) {
        const QString written = machinesText(*machines, text);
        const Result<QList<Machine>> again = parseMachines(written);
        require(again && machinesText(*again, written) == written, "a machines file reads back");
    }
}

QByteArrayList machineFiles()
{
    const QByteArray manual = readBytes(SOURCE_DIR "/docs/machines.md");
    const qsizetype start = manual.indexOf("{\"machines\"");
    return {manual.sliced(start, manual.indexOf("```", start) - start)};
}

void takeProfile(const QByteArray& input)
{
    if (const Result<Profile> profile = parseProfile("key", QString::fromUtf8(input))) {
        const QString written = profileText(*profile);
        const Result<Profile> again = parseProfile("key", written);
        require(again && profileText(*again) == written, "a profile reads back");
        profileOf({.ssh = "host"}, {*profile});
        for (const Install& install : profile->machine.installs) {
            successorOf(install, {{"CCE", "21.0.1"}, profile->companionsOf({"CCE", "21.0.1"})});
        }
    }
}

void takeSurvey(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    Discovery discovery({.name = "m", .ssh = "m"},
                        surveyscript::surveyIn(text + "\n@faultline-survey end\n").value_or(SiteSurvey()), {});
    for (qsizetype index = 0; index < discovery.candidates().size(); ++index) {
        discovery.tickCandidate(index, true);
        discovery.identify(index, surveyscript::driversIn(text).value(0));
    }
    require(parseMachines(discoveryJson(discovery)).has_value(), "what is discovered is a valid machines file");
}

QByteArrayList surveys()
{
    const QByteArray rest =
        "@gpus \nNVIDIA A100, 8.0\n@loaded \nPrgEnv-gnu/8:gcc/12\n@modules \n/m:\ngcc/12(default)\ncce/21.0.3\nPrgEnv-cray/8\n"
        "@hidden llvm/19\nis available to load.\n\n  stack/1\n@path /usr/bin/clang\nclang version 19.1.7\n@home /l\n@device \n"
        "@folder /opt/gcc/bin/gcc\ngcc (GCC) 13.1.0\n@lacks \nerror: no\n@entry \n@path /x/gfortran\nGNU Fortran (GCC) 12.2.0\n";
    QByteArrayList all{
        "@scheduler slurm\nqueue|gpu*|up|1-00:00:00|gpu:a100:4(S:0)|x\naccount|abc\n@status 0\n",
        "@scheduler pbs\nServer: s\n    default_queue = q\nQueue: q\n    enabled = True\n    resources_max.walltime = 01:00:00\n",
        "@scheduler flux\nqueue|pdebug*|enabled|1h\naccount|bank\n"};
    for (QByteArray& one : all) {
        one = (one + rest).replace('@', "@faultline-survey ");
    }
    return all;
}

void takeJobLog(const QByteArray& input)
{
    const PlannedRun planned{runOf("GCC 12.2.0, T", "HARNESS_ERROR"), {"out:check=pass", {"wrong"}, 10, 10}, true};
    const Job job{.id = "J", .runs = {planned, planned}};
    JobLog pieces(job);
    QList<Run> runs = pieces.feed(input.left(input.size() / 2)).runs;
    runs << pieces.feed(input.mid(input.size() / 2)).runs;
    require(runs == JobLog(job).feed(input).runs, "a log reads the same in pieces");
    for (const Run& run : runs + pieces.interrupt({VoidCause::Stopped, "killed"}).runs) {
        require(run.isVoid() || run.observation.stage != Stage::RunOk || input.contains("probe: on the device"),
                "no pass counts without its probe");
    }
}

QByteArrayList jobLogs()
{
    return {
        "\nJ node n1\n\nJ group 1 2 1700000000\n\nJ step version\nGNU Fortran 12.2.0\n\nJ end 0 5\n"
        "\nJ begin 1 1700000000\n\nJ step probe-compile\n\nJ end 0 5\n\nJ step compile\n\nJ end 0 5\n"
        "\nJ step probe-run\nprobe: on the device\n\nJ end 0 5\n\nJ step run\ncheck=pass\n\nJ end 0 5\n\nJ done 0\n"
        "\nJ begin 2 1700000000\n\nJ step compile\nerror\n\nJ end 1 5\n\nJ done 0\n\nJ ungroup 0\n\nJ finished\n",
        "\nJ node n1 2 ;\n\nJ lane 1 ;\n\nJ group 1 2 1700000000 ;\n\nJ step version ;\nGNU Fortran 12.2.0\n\nJ end 0 5 ;\n\nJ ready ;\n"
        "\nJ lane 1 ;\n\nJ begin 1 1700000000 ;\n\nJ lane 2 ;\n\nJ begin 2 1700000000 ;\n\nJ step compile ;\n\nJ lane 1 ;\n\nJ gpu A=1 ;\n"
        "\nJ step compile ;\nerror\n\nJ end 1 5 ;\n\nJ done 0 ;\n\nJ lane 2 ;\n\nJ again ;\n\nJ lane 0 ;\n\nJ ungroup 1 1 ;\n\nJ finished ;\n"};
}

void takeFrames(const QByteArray& input)
{
    for (const QByteArray& line : input.split('\n')) {
        const std::optional<frames::Frame> frame = frames::frameIn(line, "MARK");
        require(!frame || line.contains("MARK "), "only a marked line is a frame");
        require(!frame || frame->kind != frames::Frame::Kind::End || line.contains(" 0 0"),
                "a reply is whole only if its encoders succeeded");
    }
}

void takeFilePiece(const QByteArray& input)
{
    const std::optional<requests::FilePiece> piece = requests::filePieceIn(input);
    require(!piece || (piece->fileSize >= 0 && input.endsWith('\n' + piece->bytes)), "a piece keeps its bytes");
}

/// Feeds the readers of what schedulers, compilers and programs print.
void takeOutput(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    requests::folderStateIn(input);
    for (const EnumName<SchedulerKind>& kind : enumNames(SchedulerKind{})) {
        const std::shared_ptr<const Scheduler> scheduler = schedulerFor({.scheduler = kind.value});
        scheduler->idIn(text);
        schedulerFor({.scheduler = kind.value, .schedulerOptions = text.split(' ')})->timeLimit();
        require(scheduler->statesIn(text, {"12", "13"}).size() == 2, "each job gets a state");
    }
    for (const Stage stage : {Stage::CompileFail, Stage::RunFail, Stage::RunOk}) {
        withoutAddresses(messageOf({stage, 1, input}));
        require(!signatureOf({stage, 1, input}).text.contains('\n'), "a signature is one line");
    }
    confirmVersion("12.2", text);
    parseObservation(input);
}

/// The readers that use the vendors' tables take any bytes.
void takeVendorMessage(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    for (const EnumName<Stage>& stage : enumNames(Stage{})) {
        const Diagnosis diagnosis = diagnose({stage.value, 1, input});
        require(!(diagnosis.line + diagnosis.key).contains('\n'), "a telling line is one line");
        for (const QString& piece : diagnosis.pieces) {
            require(QRegularExpression(vendors::stablePattern(piece)).isValid(), "a telling line gives a pattern");
        }
        const std::optional<OutsideEnding> ending = outsideEndingOf({stage.value, 127, input});
        require(!ending || !ending->line.contains('\n'), "an ending is one line");
    }
    require(!ignoredDirectiveIn(text).contains('\n'), "an ignored directive is one line");
    for (const char* family : {"AFAR", "GCC", "Other"}) {
        const Toolchain asked{family, "12.2"};
        require(wrongVendor(asked, text).isEmpty() || !confirmCompiler(asked, text), "a wrong vendor is refused");
    }
}

QByteArrayList vendorMessages()
{
    return {"ftn-7032 ftn: ERROR P, File = a.f90, Line = 4\n  Unsupported construct\n",
            "Bad!\nUNREACHABLE executed at a.cpp:1!\n #3 0x1f llvm::f(int) (/a+0x1)\nStack dump:\n",
            "a.c:1:2: \x1b[1mwarning: \x1b[0mclause ignored\n    1 | #pragma omp x\n      | ^\n",
            "srun: error: n1: task 0: Aborted\nerror: *** STEP 1.0 ON n1 CANCELLED AT 1 ***\n",
            "AMD flang version 22.0.0git\nInstalledDir: /afar-12.2.1/bin\nAMD AFAR drop #12.2.0\n"};
}

} // namespace

QList<Target> parserTargets()
{
    using Seeds = QByteArrayList;
    return {
        {"page", takePage, [] { return fixtures({"page.txt"}); }},
        {"site-data", takeSiteData, [] { return fixtures({"issue.json"}); }},
        {"suites", takeSuite,
         [] {
             Seeds files;
             std::ranges::transform(suiteSamples.keys(), std::back_inserter(files), suiteSample);
             return files << gzipped(suiteSample("lit")) << gzipped(suiteSample("DejaGnu from a log"));
         }},
        {"rows", takeRows,
         [] { return fixtures({"checkout/rows.jsonl"}) << gzipped(readBytes(fixturePath("checkout/rows.jsonl"))); }},
        {"packed-rows", takePackedRows, packedRows},
        {"finding-file", takeFindingFile, programs},
        {"source", takeSource, programs},
        {"typed-line", takeTypedLine,
         [] {
             return Seeds{"OpenMP 5.2 §15.8.4 p.311 l.29-30 \"the words\"; OpenACC 3.3 section 2.5, lines 10-12",
                          "family:CCE -status:open \"a phrase\" word", R"(outre:n=(1|2)+\b\Z)", "-DX='a b' ~/x $HOME"};
         }},
        {"machines", takeMachines, machineFiles},
        {"profile", takeProfile, [] { return fixtures({"../../resources/profiles/frontier.json"}); }},
        {"survey", takeSurvey, surveys},
        {"job-log", takeJobLog, jobLogs},
        {"frames", takeFrames,
         [] { return Seeds{"a banner\nMARK hello\nMARK start 1\nxMARK data 1 aGkK\nMARK end 1 3 0 0\n"}; }},
        {"file-piece", takeFilePiece, [] { return Seeds{"size 12\nsize 3\nlines", "there is no such file\n"}; }},
        {"output", takeOutput,
         [] {
             return Seeds{"submitted-1 12\rexit 0\nscheduler.out x\nlog\n", "12|PENDING|Resources\n13|FAILED|x\n",
                          R"({"12.s":{"job_state":"F","Exit_status":-29}} -t 1-2:30 -l walltime=1:00)",
                          "RUN_FAIL rc=134 signal=6\nMemory access fault by GPU node-4 on address 0x7f00\n",
                          "a.f90:3:7: internal compiler error: in f, at g.cc:1\nGNU Fortran (Debian) 12.2.0\n"};
         }},
        {"vendor-messages", takeVendorMessage, vendorMessages},
    };
}

} // namespace faultline::fuzz
