#include "views/machines/machineforms.h"

#include "models/domain/base/shell.h"
#include "models/domain/centres/profile.h"
#include "models/domain/planning/presets.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>

namespace faultline::machineforms {
namespace {

QComboBox* addChoice(FormDialog& dialog, const QString& label, const QString& name, const QStringList& choices,
                     const QString& text)
{
    QComboBox* box = widgets::openChoice(name);
    box->addItems(choices);
    box->setEditText(text);
    dialog.form().addRow(label, box);
    return box;
}

Result<QMap<QString, QString>> valuesIn(const QPlainTextEdit& field)
{
    QMap<QString, QString> values;
    for (const QString& line : nonBlankLines(field.toPlainText())) {
        if (!line.contains(u'=')) {
            return fail(u"“%1” has no =. Write it like %2."_s.arg(line, field.placeholderText()));
        }
        values[line.section(u'=', 0, 0).trimmed()] = line.section(u'=', 1).trimmed();
    }
    return values;
}

/// Text that is no number gives 0, which is then refused.
std::optional<int> wholeNumberIn(const QLineEdit& field)
{
    return field.text().trimmed().isEmpty() ? std::nullopt : std::optional(field.text().toInt());
}

QString languageFlagsOf(const Install& install)
{
    QMap<QString, QString> values;
    for (const auto& [scope, flags] : install.languageFlags.asKeyValueRange()) {
        values[flagsKeyOf(scope)] = flags;
    }
    return linesOf(values);
}

Result<> readLanguageFlags(const QPlainTextEdit& field, Install& install)
{
    return valuesIn(field).and_then([&](const QMap<QString, QString>& values) -> Result<> {
        install.languageFlags.clear();
        for (const auto& [key, flags] : values.asKeyValueRange()) {
            const auto scope = modelAndLanguageIn(key);
            if (!scope || !install.flags.contains(scope->first)) {
                return fail(
                    u"“%1” must be omp or acc, a slash, and fc, cc or cxx, and that model must have flags."_s.arg(key));
            }
            install.languageFlags[*scope] = flags;
        }
        return {};
    });
}

/// Holds the fields of a toolchain that a preset fills.
struct InstallFields {
    QPlainTextEdit* setup;
    QMap<Language, QLineEdit*> compilers;
    QMap<Model, QLineEdit*> flags;

    InstallFields(FormDialog& dialog, const Install& start)
        : setup(dialog.addCode(u"&Set-up"_s, u"setup"_s, start.setup, u"Shell code, such as module load cce/21.0.3"_s))
    {
        for (const EnumName<Language>& word : enumNames(Language{})) {
            compilers[word.value] =
                dialog.addLine(labelOf(word.value) + u" compiler"_s, u"compiler-"_s + keyOf(word.value),
                               start.compilers[word.value], u"None"_s);
        }
        for (const Model model : {Model::OpenMp, Model::OpenAcc}) {
            // Flags that are set but empty are shown as a space, because an empty field means that they are not set.
            const QString text = start.flags.contains(model) ? start.flags[model].leftJustified(1) : QString();
            flags[model] = dialog.addLine(labelOf(model) + u" flags"_s, u"flags-"_s + keyOf(model), text,
                                          u"None: it builds no such program"_s);
        }
    }

    /// Switches the fields from one preset to another, except those that the user has changed.
    void follow(const Install& before, const Install& after) const
    {
        if (setup->toPlainText() == before.setup) {
            setup->setPlainText(after.setup);
        }
        for (const auto& [language, field] : compilers.asKeyValueRange()) {
            field->setText(field->text() == before.compilers[language] ? after.compilers[language] : field->text());
        }
        for (const auto& [model, field] : flags.asKeyValueRange()) {
            field->setText(field->text() == before.flags[model] ? after.flags[model] : field->text());
        }
    }

    void readInto(Install& install) const
    {
        install.setup = setup->toPlainText().trimmed();
        for (const auto& [language, field] : compilers.asKeyValueRange()) {
            if (field->text().trimmed().isEmpty()) {
                install.compilers.remove(language);
            } else {
                install.compilers[language] = field->text().trimmed();
            }
        }
        for (const auto& [model, field] : flags.asKeyValueRange()) {
            if (field->text().isEmpty()) {
                install.flags.remove(model);
            } else {
                install.flags[model] = field->text().trimmed();
            }
        }
    }
};

QListWidget* addTargetList(FormDialog& dialog, const Machine& machine, const Install& start)
{
    auto* list = new QListWidget;
    list->setObjectName(u"buildsFor"_s);
    list->setProperty("role", u"field"_s);
    list->setFixedHeight(list->fontMetrics().height() * 5);
    for (const MachineTarget& target : machine.targets) {
        auto* item = new QListWidgetItem(target.name, list);
        item->setCheckState(!start.targets || start.targets->contains(target.name) ? Qt::Checked : Qt::Unchecked);
    }
    dialog.form().addRow(u"&Builds for"_s, list);
    dialog.form().setRowVisible(list, list->count() > 0);
    return list;
}

} // namespace

QString linesOf(const QMap<QString, QString>& values)
{
    QStringList lines;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        lines << name + u'=' + value;
    }
    return lines.join(u'\n');
}

QComboBox* hostChoice(MachineEditor& machineEditor, const QString& host)
{
    QComboBox* box = widgets::openChoice(u"host"_s, u"An alias or user@host. Empty for this computer"_s);
    box->setEditText(host);
    machineEditor.findSshHosts(box, [box](const QStringList& aliases) {
        const QSignalBlocker quiet(box);
        const QString typed = box->currentText();
        box->addItems(aliases);
        box->setEditText(typed);
    });
    return box;
}

void editMachine(MachineEditor& machineEditor, const Machine& start, const std::optional<QString>& before,
                 QWidget* parent, const std::function<void(const QString&)>& saved, const QString& hint)
{
    auto* dialog = new FormDialog(before ? u"Edit Machine"_s : u"Add Machine"_s, u"Save"_s, parent);
    if (!hint.isEmpty()) {
        QLabel* note = widgets::paragraph(u"profileNote"_s, u"muted"_s);
        note->setText(hint);
        dialog->addAbove(note);
    }
    QLineEdit* project = dialog->addLine(
        u"P&roject"_s, u"project"_s, start.project,
        needsProject(start) ? u"The account that jobs are charged to. It replaces "_s + projectPlaceholder
                            : u"Its id for the help desk, if that is not the scheduler's account"_s);
    QLineEdit* name = dialog->addLine(u"&Name"_s, u"name"_s, start.name);
    QComboBox* host = hostChoice(machineEditor, start.ssh);
    dialog->form().addRow(u"&Host"_s, host);
    QLineEdit* options =
        dialog->addLine(u"ssh &options"_s, u"sshOptions"_s, shell::joined(start.sshOptions), u"Such as -J gateway"_s);
    QLineEdit* workdir = dialog->addLine(u"&Job folder"_s, u"workdir"_s, start.workdir);
    dialog->addHint(u"From the home folder, unless absolute. Compute nodes must see it too."_s);
    auto* scheduler = new QComboBox;
    scheduler->setObjectName(u"scheduler"_s);
    for (const EnumName<SchedulerKind>& word : enumNames(SchedulerKind{})) {
        scheduler->addItem(capitalised(word.label.toString()));
    }
    scheduler->setCurrentIndex(int(start.scheduler));
    dialog->form().addRow(u"&Scheduler"_s, scheduler);
    QLineEdit* queue = dialog->addLine(u"Its o&ptions"_s, u"schedulerOptions"_s, shell::joined(start.schedulerOptions),
                                       u"Such as -p debug -A project -t 30 --gpus=1"_s);
    QLineEdit* parallel = widgets::lineField(u"parallel"_s, u"Automatic"_s);
    QLineEdit* memory = widgets::lineField(u"memory"_s, u"What is free"_s);
    QLineEdit* poll = widgets::lineField(u"poll"_s, u"Automatic"_s);
    parallel->setText(start.parallel ? QString::number(*start.parallel) : QString());
    memory->setText(start.memoryMib ? QString::number(*start.memoryMib) : QString());
    poll->setText(start.pollSeconds ? QString::number(*start.pollSeconds) : QString());
    parallel->setToolTip(u"One for each core, but only one on a host without a scheduler, which may be shared"_s);
    memory->setToolTip(u"For all of a job's runs together"_s);
    poll->setToolTip(u"15 with a batch scheduler, else 0.25"_s);
    dialog->form().addRow(widgets::labelFor(u"Runs &at once"_s, parallel),
                          widgets::row({parallel, widgets::labelFor(u"&Memory in MiB"_s, memory), memory,
                                        widgets::labelFor(u"Seconds between po&lls"_s, poll), poll}));
    QPlainTextEdit* setup =
        dialog->addCode(u"Set-&up"_s, u"setup"_s, start.setup, u"Shell code to run before each toolchain's own"_s);
    (needsProject(start) ? project : name)->setFocus();
    dialog->present([=, &machineEditor](const FormDialog::Done& done) {
        const Machine entry{.name = name->text().simplified(),
                            .ssh = host->currentText().trimmed(),
                            .sshOptions = shell::split(options->text()),
                            .workdir = workdir->text().trimmed(),
                            .scheduler = SchedulerKind(scheduler->currentIndex()),
                            .schedulerOptions = shell::split(queue->text()),
                            .pollSeconds = poll->text().trimmed().isEmpty() ? std::nullopt
                                                                            : std::optional(poll->text().toDouble()),
                            .parallel = wholeNumberIn(*parallel),
                            .memoryMib = wholeNumberIn(*memory),
                            .profile = start.profile,
                            .project = project->text().trimmed(),
                            .setup = setup->toPlainText().trimmed(),
                            .targets = start.targets,
                            .installs = start.installs,
                            .otherKeys = start.otherKeys};
        if (const int workers = entry.parallel.value_or(1); workers < 1 || workers > mostWorkers) {
            done(fail(u"“Runs at once” is a whole number from 1 to %1, or empty."_s.arg(mostWorkers)));
            return;
        }
        if (entry.memoryMib.value_or(1) < 1) {
            done(fail(u"“Memory in MiB” is a whole number, or empty."_s));
            return;
        }
        if (needsProject(entry) && project->text().trimmed().isEmpty()) {
            done(fail(
                u"Give your project, or take %1 out of the options and the job folder."_s.arg(projectPlaceholder)));
            return;
        }
        machineEditor.saveMachine(withProject(entry, project->text().trimmed()), before, dialog,
                                  [=](const Result<>& result) {
                                      done(result);
                                      if (result) {
                                          saved(entry.name);
                                      }
                                  });
    });
}

void editTarget(MachineEditor& machineEditor, const Machine& machine, const MachineTarget& start,
                const std::optional<QString>& before, QWidget* parent)
{
    auto* dialog = new FormDialog(u"Target on "_s + machine.name, u"Save"_s, parent);
    QLineEdit* name =
        dialog->addLine(u"&Name"_s, u"name"_s, start.name, u"The matrix's column, such as MI300A unified"_s);
    auto* device = new QCheckBox(u"A run counts only if it used an offload &device"_s);
    device->setObjectName(u"device"_s);
    device->setChecked(start.device);
    dialog->form().addRow(QString(), device);
    QPlainTextEdit* variables = dialog->addCode(u"&Variables"_s, u"variables"_s, linesOf(start.env), u"HSA_XNACK=1"_s);
    QLineEdit* unset =
        dialog->addLine(u"&Unset"_s, u"unset"_s, start.unset.join(u' '), u"Names, such as CRAY_CCE_LLD_ARGS"_s);
    QPlainTextEdit* flags =
        dialog->addCode(u"&Flags by family"_s, u"familyFlags"_s, linesOf(start.flags), u"NVHPC=-gpu=mem:managed"_s);
    QLineEdit* launcher = dialog->addLine(u"&Launcher"_s, u"launcher"_s, start.launcher,
                                          u"Words before each program, such as srun -n1"_s);
    name->setFocus();
    dialog->present([=, &machineEditor](const FormDialog::Done& done) {
        const auto env = valuesIn(*variables);
        const auto byFamily = env.and_then([&](const auto&) { return valuesIn(*flags); });
        if (!byFamily) {
            done(fail(byFamily));
            return;
        }
        const MachineTarget entry{
            name->text().simplified(),  device->isChecked(), *env, shell::split(unset->text()), *byFamily,
            launcher->text().trimmed(), start.otherKeys};
        machineEditor.saveTarget(machine.name, entry, before, dialog, done);
    });
}

void editInstall(MachineEditor& machineEditor, const Machine& machine, const Install& start,
                 const std::optional<Install>& before, QWidget* parent,
                 const std::function<void(const Toolchain&)>& saved, const QString& hint)
{
    auto* dialog = new FormDialog(u"Toolchain on "_s + machine.name, u"Save"_s, parent);
    QComboBox* family = addChoice(*dialog, u"&Family"_s, u"family"_s, presets::families(), start.toolchain.family);
    QLineEdit* version = dialog->addLine(u"&Version"_s, u"version"_s, start.toolchain.version,
                                         u"As the compiler gives it, such as 21.0.3"_s);
    QComboBox* arch = addChoice(*dialog, u"&GPU"_s, u"arch"_s,
                                {u"gfx90a"_s, u"gfx942"_s, u"gfx950"_s, u"sm_80"_s, u"sm_90"_s, u"pvc"_s}, {});
    arch->lineEdit()->setPlaceholderText(u"The architecture to fill into the flags. Empty for none"_s);
    const bool isPreset = !before && start == presets::install(start.toolchain, {});
    dialog->form().setRowVisible(arch, isPreset);
    if (!hint.isEmpty()) {
        dialog->addHint(hint);
    }
    const InstallFields fields(*dialog, start);
    QPlainTextEdit* languageFlags = dialog->addCode(u"For one &language"_s, u"languageFlags"_s, languageFlagsOf(start),
                                                    u"omp/fc=-fopenmp -L/usr/lib/gcc"_s);
    dialog->form().setRowVisible(languageFlags, !start.languageFlags.isEmpty());
    QLineEdit* versionCommand = dialog->addLine(u"Version &command"_s, u"versionCommand"_s, start.versionCommand,
                                                u"Shell code, where COMPILER --version does not tell"_s);
    QListWidget* targets = addTargetList(*dialog, machine, start);
    const auto toolchain = [=] { return Toolchain{family->currentText().simplified(), version->text().simplified()}; };
    const auto followPreset = [=, shown = std::make_shared<Install>(start)] {
        const Install preset = presets::install(toolchain(), arch->currentText().trimmed());
        fields.follow(std::exchange(*shown, preset), preset);
    };
    if (isPreset) {
        QObject::connect(family, &QComboBox::currentTextChanged, dialog, followPreset);
        QObject::connect(version, &QLineEdit::textChanged, dialog, followPreset);
        QObject::connect(arch, &QComboBox::currentTextChanged, dialog, followPreset);
    }
    version->setFocus();
    if (saved) {
        QObject::connect(dialog, &QDialog::accepted, parent, [=] { saved(toolchain()); });
    }
    dialog->present([=, &machineEditor](const FormDialog::Done& done) {
        Install entry = start;
        entry.toolchain = toolchain();
        entry.versionCommand = versionCommand->text().trimmed();
        fields.readInto(entry);
        if (const Result<> read = readLanguageFlags(*languageFlags, entry); !read) {
            done(read);
            return;
        }
        QStringList ticked;
        for (int row = 0; row < targets->count(); ++row) {
            if (targets->item(row)->checkState() == Qt::Checked) {
                ticked << targets->item(row)->text();
            }
        }
        entry.targets = ticked.size() == targets->count() && !start.targets ? std::nullopt : std::optional(ticked);
        machineEditor.saveInstall(machine.name, entry, before, dialog, done);
    });
}

} // namespace faultline::machineforms
