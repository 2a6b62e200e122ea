#include "models/tickets/bundle/bundle.h"

#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"
#include "models/domain/finding/controls.h"
#include "models/tickets/bundle/attachments.h"
#include "models/tickets/bundle/neededvariables.h"
#include "models/tickets/bundle/proof.h"
#include "models/tickets/bundle/runscript.h"

namespace faultline::tickets {
namespace {

/// A program of the bundle, with the commands that were recorded for it.
struct BundledProgram {
    Variant variant;
    QString commands;
    const Run* run = nullptr; ///< This is null for commands that were only reported.

    bool isOwn() const { return run && !run->isImported(); }
    QStringList exports() const { return run ? inheritedExports(*run, variant.program) : QStringList(); }

    CommandSteps steps() const
    {
        CommandSteps divided =
            isOwn() ? CommandSteps::ofOwnRun(*run) : CommandSteps::ofReport(commands, variant.program);
        divided.setup = exports() + divided.setup;
        return divided;
    }

    TestOrder::Recorded recorded() const
    {
        QStringList odd = exports();
        odd.removeIf(std::not_fn(mayRedirectTools));
        return {variant, commands, run ? run->conditions.value_or(Conditions()).buildFolder : QString(), steps().text(),
                odd.join(u'\n')};
    }
};

/// A file that the program reads is data, whatever its name suggests.
bool isReadByProgram(const SourceFile& file, const Reproducer& program)
{
    const QString name = file.name.section(u'/', -1);
    const auto namesIt = [&](const QString& word) { return word.section(u'/', -1) == name; };
    return !file.language() &&
           (file.name == program.input || std::ranges::any_of(shell::split(program.arguments), namesIt));
}

class BundleWriter
{
public:
    BundleWriter(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber)
        : m_finding(finding),
          m_lead(lead),
          m_shown(shown),
          m_scrubber(scrubber),
          m_controls(passingControls(finding, lead)),
          m_judgement(Judgement::of(finding, lead))
    {
    }

    Bundle write()
    {
        const BundledProgram program{m_finding.variant(), m_lead.commands, m_lead.run};
        const bool hasOwnScript = std::ranges::contains(m_finding.program.files, u"run.sh"_s, &SourceFile::name);
        TestOrder& order = m_bundle.order;
        order = {.finding = m_finding.id(),
                 .cellKey = m_lead.cell->cellKey,
                 .machine = m_lead.run ? m_lead.run->machine : QString(),
                 .banner = m_lead.run ? m_lead.run->compilerBanner : QString(),
                 .scriptName = hasOwnScript ? u"reproduce.sh"_s : u"run.sh"_s,
                 .recorded = {program.recorded()}};

        RunScript script = scriptFor(program, m_judgement);
        script.heading = heading(script);
        if (isTimedAgainstControl()) {
            script.baseline = u"controls/1/"_s + order.scriptName;
        }
        addProgram({}, program, script);
        addControls(program);
        m_bundle.commands = script.steps.text();
        order.hash = hashOfBundle(m_bundle.files);
        order.seconds = script.mostSeconds();
        order.variables = m_scrubber.variables();
        order.otherVariables = script.needs;
        order.otherVariables.removeIf([&](const QString& name) { return order.variables.contains(name); });

        m_bundle.proof = proofOf(m_finding, order);
        if (m_bundle.proof.state != Proof::State::ShowsBug) {
            const Run* test = latestTestOf(m_finding, order.hash);
            m_bundle.shortfalls << Shortfall{
                m_bundle.proof.text, Shortfall::Remedy::TestBundle, {order.cellKey}, test && !test->isVoid()};
        }
        addLogs();
        addAttachments(script);
        m_bundle.description = description(script);
        return m_bundle;
    }

private:
    bool isTimedAgainstControl() const { return m_judgement.limit && m_judgement.limit->isRelative; }

    QStringList scrubbed(QStringList statements)
    {
        for (QString& statement : statements) {
            statement = m_scrubber.commands(statement);
        }
        return statements;
    }

    RunScript scriptFor(const BundledProgram& bundled, const Judgement& judgement)
    {
        const Reproducer& program = bundled.variant.program;
        const Check& check = bundled.variant.check;
        RunScript script{.judgement = judgement, .buildSeconds = check.compileSeconds, .runSeconds = check.runSeconds};
        std::ranges::transform(program.files, std::back_inserter(script.files), &SourceFile::name);
        CommandSteps& steps = script.steps;
        steps = bundled.steps();
        if (bundled.run) {
            // The check's limit is for each call of the compiler, and the script's for all of them.
            script.buildSeconds += steps.build.size() > 1 ? 2 * (bundled.run->compileMs / 1000) : 0;
        }
        // A variable that a run of Faultline's has not named was not set then either.
        script.needs = bundled.run && bundled.isOwn() ? withheldVariablesOf(*bundled.run)
                                                      : unsetVariablesIn(steps.setup + steps.build + steps.run);
        if (std::ranges::any_of(program.files,
                                [](const SourceFile& file) { return file.text.contains(u"ran_on_host"); }) &&
            steps.text().contains(u"OMP_TARGET_OFFLOAD=mandatory")) {
            script.judgement.correct += uR"( && ! finds '\bran_on_host= *1\b' output)"_s;
        }
        m_scrubber.keep(script.files + QStringList{program.arguments, program.runFolder, u"repro"_s});
        scrub(script);
        return script;
    }

    void scrub(RunScript& script)
    {
        CommandSteps& steps = script.steps;
        Judgement& judgement = script.judgement;
        m_scrubber.reserveVariablesOf(steps.text());
        for (QStringList* statements : {&steps.setup, &steps.build, &steps.run, &judgement.symptoms}) {
            *statements = scrubbed(*statements);
        }
        for (QString* code : {&steps.folder, &steps.entering, &judgement.correct, &judgement.measure}) {
            *code = m_scrubber.commands(*code);
        }
        const QString all =
            (judgement.symptoms + QStringList{steps.text(), judgement.correct, judgement.measure}).join(u'\n');
        for (const QString& name : m_scrubber.variables().keys()) {
            if (name != u"HOME" && all.contains(QRegularExpression(uR"(\$\{?%1\b)"_s.arg(name)))) {
                script.needs << name;
            }
        }
    }

    QStringList heading(const RunScript& script) const
    {
        QStringList lines{
            u"This builds the program in run.d, and says whether the bug shows. It was seen with %1."_s.arg(
                m_scrubber.text(m_lead.cell->cellKey.label())),
            u"It exits 1 if the bug shows, 0 if the result is correct, and 125 if it cannot tell."_s,
            u"To try another compiler, or for git bisect run, change set_up."_s};
        if (!script.needs.isEmpty()) {
            lines << u"The commands below use variables that you must set first: %1."_s.arg(script.needs.join(u", "_s));
        }
        if (!m_controls.isEmpty()) {
            lines << u"./%1 controls/1 does the same for a control: a small change that avoids the bug."_s.arg(
                m_bundle.order.scriptName);
        }
        return lines;
    }

    void addProgram(const QString& folder, const BundledProgram& bundled, const RunScript& script)
    {
        const Reproducer& program = bundled.variant.program;
        if (validate(program)) {
            for (const SourceFile& file : program.files) {
                m_bundle.files << (isReadByProgram(file, program) ? file : m_shown.file(file));
                m_bundle.files.last().name = folder + file.name;
            }
        }
        m_bundle.files << SourceFile{folder + m_bundle.order.scriptName, script.text()};
    }

    void addControls(const BundledProgram& program)
    {
        for (int number = 1; const Control& control : std::as_const(m_controls)) {
            BundledProgram bundled{control.variant.value_or(Variant()), program.commands};
            const QList<Run> runs = runsOf(control, m_finding);
            for (const Run& run : runs) {
                if (run.cellKey == m_lead.cell->cellKey && !run.isVoid() && !run.commands.isEmpty()) {
                    bundled.commands = run.commands;
                    bundled.run = &run;
                }
            }
            RunScript script = scriptFor(bundled, m_judgement.ofControl(bundled.variant.check));
            script.heading = {u"This is a control, which should not show the bug: "_s + m_scrubber.text(control.what)};
            if (number == 1 && isTimedAgainstControl()) {
                m_bundle.order.recorded << bundled.recorded();
            }
            addProgram(u"controls/%1/"_s.arg(number++), bundled, script);
        }
    }

    /// Nothing is added in place of one of the program's own files.
    void addExtra(const SourceFile& file)
    {
        if (!std::ranges::contains(m_bundle.files, file.name, &SourceFile::name)) {
            m_bundle.files << file;
        }
    }

    void addLogs()
    {
        static const QRegularExpression awkward(uR"([^\w.+]+)"_s);
        for (const Cell& cell : m_finding.matrix.cells) {
            const QString log =
                cell.observation ? cell.observation->head() + u'\n' + cell.observation->shownOutput() : cell.message;
            if (vendorOf(cell.cellKey.toolchain.family) == m_lead.vendor() && !log.isEmpty() &&
                (cell.state != CellState::Unknown || cell.showsBug())) {
                addExtra({u"logs/%1.txt"_s.arg(cell.cellKey.label().replace(awkward, u"-"_s)),
                          m_shown.output(log, cell) + u'\n'});
            }
        }
    }

    void addAttachments(RunScript script)
    {
        const Wanted wanted = attachmentsWanted(m_finding, m_lead);
        if (wanted == Wanted::Nothing) {
            return;
        }
        script.steps = wanted == Wanted::PreprocessedSource ? script.steps.withOption(u"-save-temps"_s) : script.steps;
        script.steps.run.clear();
        script.steps.folder.clear();
        script.judgement = {.correct = u"true"_s, .locale = m_judgement.locale};
        m_bundle.order.gatheringScript = script.text();

        const Run* test = latestTestOf(m_finding, m_bundle.order.hash);
        const QList<SourceFile> attached = test ? attachedFiles(*test, m_scrubber) : QList<SourceFile>();
        std::ranges::for_each(attached, [this](const SourceFile& file) { addExtra(file); });
        if (!attached.isEmpty()) {
            m_attached = wordsFor(wanted);
            return;
        }
        const QString why =
            test ? u"Its test got none from the compiler, or none within %1 MiB."_s.arg(mostAttachedBytes >> 20)
                 : u"Testing it gathers that."_s;
        m_bundle.shortfalls << Shortfall{u"The bundle lacks %1. %2"_s.arg(wordsFor(wanted), why),
                                         Shortfall::Remedy::TestBundle,
                                         {m_lead.cell->cellKey}};
    }

    QString description(const RunScript& script) const
    {
        QStringList contents{u"the program"_s};
        if (!m_controls.isEmpty()) {
            contents << counted(m_controls.size(), u"control");
        }
        if (!m_attached.isEmpty()) {
            contents << m_attached;
        }
        const bool isProved = m_bundle.proof.state == Proof::State::ShowsBug;
        return u"The attached reproducer.tar.gz holds %1 and logs. Its ./%2%3 exits 1 if the bug shows, 0 if the result "
               "is correct, and 125 if it cannot tell%4."_s.arg(
                   contents.join(u", "_s), m_bundle.order.scriptName,
                   script.needs.isEmpty() ? QString() : u", with %1 set,"_s.arg(script.needs.join(u" and "_s)),
                   isProved ? u"; it showed the bug when tested in a clean environment"_s : QString());
    }

    const Finding& m_finding;
    const Lead& m_lead;
    const ShownProgram& m_shown;
    Scrubber& m_scrubber;
    QList<Control> m_controls;
    Judgement m_judgement;
    QString m_attached; ///< This names the attachments, if the bundle has any.
    Bundle m_bundle;
};

} // namespace

Bundle bundleOf(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber)
{
    return lead.commands.isEmpty() ? Bundle() : BundleWriter(finding, lead, shown, scrubber).write();
}

} // namespace faultline::tickets
