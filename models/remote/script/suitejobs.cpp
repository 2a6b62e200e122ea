#include "models/remote/script/suitejobs.h"

#include "models/domain/base/shell.h"
#include "models/remote/connection/setup.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/steps.h"

namespace faultline {
namespace {

bool startsStep(const QString& line, StepKind kind)
{
    return line.startsWith(u"step %1 "_s.arg(keyOf(kind)));
}

/// Returns a folder on the machine as a bash word. A relative path starts at the home folder.
QString folderWord(const QString& folder)
{
    const bool isRelative = !folder.startsWith(u'/') && !folder.startsWith(u"~/") && !folder.startsWith(u'$');
    return shell::expanding(isRelative ? u"~/"_s + folder : folder);
}

void addRetries(RunList::Entry& entry, int retries)
{
    for (QString& line : entry.steps) {
        if (retries > 0 && (startsStep(line, StepKind::Compile) || startsStep(line, StepKind::Run))) {
            line.prepend(u"with_retries %1 "_s.arg(retries));
        }
    }
}

/// Has the entry's last step run in a copy of the suite and keep its result file. The command may use every core.
void prepareCommand(RunList::Entry& entry, const SuiteSource& source)
{
    const QString run = entry.steps.takeLast();
    if (!source.machine.isEmpty()) {
        entry.steps << u"copy_suite %1 %2"_s.arg(folderWord(source.folder), suiteCopyFolder);
    }
    // The harness looks for the trace of compiler calls in the current folder.
    entry.steps << u"mkdir -p %1 && cd %1 && ln -s ../.faultline . || exit"_s.arg(suiteCopyFolder)
                << u"with_results %1 %2 %3"_s.arg(QString::number(source.retries), shell::literal(source.resultFile),
                                                  run);
    entry.sharing = Sharing::Nothing;
    // The command must be seen to call this cell's compilers. Which files it gives them is its own affair.
    entry.planned.ownSteps =
        OwnStepsDuty{.builds = true, .otherCompiler = entry.planned.ownSteps.value_or(OwnStepsDuty()).otherCompiler};
}

QList<SourceFile> filesNeededBy(const Job& job, const TestSuite& suite)
{
    QSet<QString> needed;
    for (const PlannedRun& planned : job.runs) {
        const QStringList& paths = suite.testNamed(planned.run.finding)->paths;
        if (paths.isEmpty()) {
            return suite.files;
        }
        needed.unite({paths.begin(), paths.end()});
    }
    QList<SourceFile> files = suite.files;
    files.removeIf([&](const SourceFile& file) { return !needed.contains(file.name); });
    return files;
}

/// Returns why the machine cannot run the program in the cell, as the end of a sentence, or an empty string if it can.
QString obstacleTo(const Machine& machine, const CellKey& cellKey, const Reproducer& program)
{
    if (const Result<> valid = validate(program); !valid) {
        return valid.error().message;
    }
    return machine.installFor(cellKey, program) ? QString()
                                                : u"On %1, it has no compiler or no flags for %2 with %3."_s.arg(
                                                      machine.name, labelOf(program.language), labelOf(program.model));
}

} // namespace

QList<CellKey> cellsForSuite(const Machine& machine, const TestSuite& suite)
{
    QList<CellKey> cellKeys;
    QList<std::pair<Language, Model>> seen;
    for (const SuiteTest& test : suite.tests) {
        if (const std::pair kind(test.program.language, test.program.model); !seen.contains(kind)) {
            seen << kind;
            for (const CellKey& cellKey : machine.cellsFor(test.program)) {
                appendOnce(cellKeys, cellKey);
            }
        }
    }
    return cellKeys;
}

QString cannotBuildSuite(const Machine& machine, const TestSuite& suite)
{
    const Reproducer& program = suite.tests.first().program;
    return u"%1 has no toolchain that can build the tests of %2. The first needs a %3 compiler with flags for %4."_s
        .arg(machine.name, suite.name, labelOf(program.language), labelOf(program.model));
}

QList<TestRequest> testsIn(const TestSuite& suite, const QList<CellKey>& cellKeys, const SuiteResults* known)
{
    QMultiHash<QString, qsizetype> rows;
    for (qsizetype row = 0; known && row < known->tests.size(); ++row) {
        if (suite.owns(known->tests[row].suite)) {
            // A command is the one test that stands for all those in its result files.
            rows.insert(suite.layout == SuiteLayout::Command ? suite.name : known->tests[row].name, row);
        }
    }
    const auto isSettled = [&](const SuiteTest& test, const CellKey& cellKey) {
        bool hasResult = false;
        for (const qsizetype row : rows.values(test.name)) {
            const SuiteResults::Attempt* attempt = known->latest(row, known->columns.indexOf(cellKey));
            if (!attempt || attempt->source != test.source) {
                continue;
            }
            if (attempt->outcome == TestOutcome::Unresolved ||
                (attempt->bucket >= 0 && known->buckets[attempt->bucket].isDismissed())) {
                return false;
            }
            hasResult = true;
        }
        return hasResult;
    };
    QList<TestRequest> requests;
    for (const CellKey& cellKey : cellKeys) {
        for (const SuiteTest& test : suite.tests) {
            if (!isSettled(test, cellKey)) {
                requests << TestRequest{&test, cellKey};
            }
        }
    }
    return requests;
}

QString warningOfNamesake(const TestSuite& suite, const SuiteResults& known)
{
    if (suite.layout == SuiteLayout::OpenMpVv || suite.layout == SuiteLayout::OpenAccVv) {
        return {};
    }
    QHash<qint64, QString> otherPlaces;
    for (const SuiteFile& file : known.files) {
        if (file.origin && file.path != suite.source.place()) {
            otherPlaces[file.id] = file.path;
        }
    }
    const auto namesake = std::ranges::find_if(known.attempts, [&](const SuiteResults::Attempt& attempt) {
        return otherPlaces.contains(attempt.file) && suite.owns(known.tests[attempt.test].suite);
    });
    return namesake == known.attempts.end()
               ? QString()
               : u"%1 has been run under the name “%2” too. If that is another suite, rename one folder, or tests of the "
                 "same name will replace each other's results."_s.arg(otherPlaces[namesake->file], suite.name);
}

Result<QList<JobPlan>> planSuite(const Machine& machine, const TestSuite& suite, const QList<TestRequest>& requests,
                                 int jobs, const QString& launchId)
{
    QList<NamedProgram> programs;
    QMap<std::pair<QString, QString>, int> leftOut;
    for (const auto& [test, cellKey] : requests) {
        if (const QString obstacle = obstacleTo(machine, cellKey, test->program); !obstacle.isEmpty()) {
            ++leftOut[{cellKey.label(), obstacle}];
        } else {
            const bool device = machine.targetNamed(cellKey.target)->device;
            programs << NamedProgram{test->name, suite.variantOf(*test, cellKey.toolchain, device), cellKey};
        }
    }
    QStringList warnings;
    for (const auto& [cause, count] : leftOut.asKeyValueRange()) {
        warnings << u"%1 will lack %2 of %3. %4"_s.arg(cause.first, counted(count, u"test"), suite.name, cause.second);
    }
    if (programs.isEmpty()) {
        return fail(warnings.isEmpty() ? u"Choose at least one toolchain and target."_s : warnings.join(u' '));
    }
    Result<RunList> list = listPrograms(machine, programs);
    if (!list) {
        return fail(list);
    }
    list->warnings << warnings;
    list->functions = jobResource(u"suite.sh"_s) + u'\n';
    for (RunList::Entry& entry : list->entries) {
        if (suite.layout == SuiteLayout::Command) {
            prepareCommand(entry, suite.source);
        } else {
            addRetries(entry, suite.source.retries);
        }
    }
    return planJobs(machine, *list, jobs).transform([&](QList<JobPlan> plans) {
        for (JobPlan& plan : plans) {
            plan.job.suite = SuiteLaunch{launchId.isEmpty() ? plan.job.batch : launchId, suite.source,
                                         filesNeededBy(plan.job, suite)};
        }
        return plans;
    });
}

QString resultFileOf(const Run& run, qsizetype attempt)
{
    return u"results-%1-%2"_s.arg(run.id.section(u'-', -1), QString::number(attempt));
}

QString suiteListingScript(const SuiteSource& source)
{
    // A suite with a command of its own is copied on the machine, and its sources only tell its languages and model.
    constexpr qsizetype sampleOfSources = 2000;
    return uR"(set -o pipefail
cd -- %1 || exit
echo; echo %2
{ find -L . -mindepth 1 \( -name '.*' -o -name CMakeFiles \) -prune -o -type f -size -2048k -regextype posix-extended \
    -iregex '.*\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|fh|fi|f|for|ftn|f[0-9][0-9])' -print0 2>/dev/null || true; } |
    sort -z | sed -z -n 's|^\./||; 1,%3p' | tar --null --hard-dereference -T - -czhf - | base64 || exit
echo %2
)"_s.arg(folderWord(source.folder), QString::fromLatin1(suiteListingMark),
         QString::number(source.command.isEmpty() ? mostProgramFiles + 1 : sampleOfSources));
}

} // namespace faultline
