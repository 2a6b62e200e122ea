#include "views/entry/newfindingdialog.h"

#include "models/items/displaytext.h"
#include "models/state/editor.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/filelist.h"
#include "views/common/widgets.h"
#include "views/entry/checkfields.h"

namespace faultline {

namespace {

enum FileData { PathToRead = Qt::UserRole, StoredFile };

} // namespace

NewFindingDialog::NewFindingDialog(Editor& editor, NewFinding start, QWidget* parent, ShownPtr edited)
    : QDialog(parent),
      m_editor(editor),
      m_start(std::move(start)),
      m_edited(std::move(edited)),
      m_error(new Banner(u"newError"_s, Tone::Failure)),
      m_files(new QListWidget),
      m_id(widgets::lineField(u"newId"_s, u"One word, such as cce21-atomic-min"_s)),
      m_title(widgets::lineField(u"newTitle"_s, u"What goes wrong, in one line"_s)),
      m_flags(widgets::lineField(u"newFlags"_s, u"Added to each toolchain's own, such as -O2 -Iinclude"_s)),
      m_check(new CheckFields)
{
    setObjectName(u"newFinding"_s);
    setWindowTitle(m_edited ? u"Edit Finding"_s : u"New Finding"_s);
    m_files->setObjectName(u"newFiles"_s);
    widgets::adviseWhenEmpty(m_files, u"Add the program's files, or its folder."_s);

    QFormLayout* form = widgets::form();
    form->setContentsMargins({});
    form->addRow(widgets::heading(u"The program"_s));
    form->addRow(u"Files"_s, fileListLayout(m_files, [this](const QStringList& chosen) { addFiles(chosen); }));
    if (!m_start.foundIn.isEmpty() && m_start.files.isEmpty()) {
        form->addRow(QString(), widgets::hint(u"Add the source of %1, now or later."_s.arg(m_start.foundIn)));
    }
    form->addRow(u"&Id"_s, m_id);
    form->addRow(u"&Title"_s, m_title);
    form->addRow(u"&Flags"_s, m_flags);
    form->addRow(widgets::heading(u"Pass and fail rules"_s));
    form->addRow(m_check);
    m_check->alignWith(*form);
    form->addRow(widgets::hint(u"You can leave these rules empty, run the program, and then point at its output."_s));
    auto* columns = new QHBoxLayout;
    columns->setSpacing(2 * widgets::margin);
    columns->addLayout(form, 3);
    columns->addWidget(makeSettings(), 2);
    auto* body = new QVBoxLayout;
    body->addWidget(m_error);
    body->addLayout(columns);
    dialogs::finish(this, body, m_edited ? u"Save"_s : u"Create"_s);
    dialogs::introduce(
        this, u"A finding records one bug: a program, and the rules that tell a correct run from a failing one."_s);
    resize(1040, sizeHint().height());

    m_id->setText(m_start.id);
    m_id->setEnabled(!m_edited);
    m_title->setText(m_start.title);
    m_flags->setText(m_start.flags);
    m_check->setCheck(m_start.check, m_start.stopAfter);
    for (int index = 0; const SourceFile& file : std::as_const(m_start.files)) {
        (new QListWidgetItem(file.name, m_files))->setData(StoredFile, index++);
    }
    addFiles(m_start.paths);
}

QWidget* NewFindingDialog::makeSettings()
{
    auto* pane = new QWidget;
    QFormLayout* form = widgets::form(pane);
    form->setContentsMargins({});
    m_model = widgets::choice(u"newModel"_s, u"Programming model"_s);
    m_model->addItem(u"By the directives"_s);
    for (const EnumName<Model>& model : enumNames(Model{})) {
        m_model->addItem(capitalised(model.label.toString()));
    }
    m_model->setCurrentIndex(m_start.model ? int(*m_start.model) + 1 : 0);
    form->addRow(widgets::heading(u"How it is built and run"_s));
    form->addRow(u"Model"_s, m_model);
    m_startFields.emplace(*form).show(m_start);
    connect(m_startFields->stepsChoice(), &QComboBox::currentIndexChanged, this,
            [this](int index) { m_check->setCheck(m_check->check(), LastStep(index)); });
    m_variables = widgets::textField(u"newVariables"_s, u"One a line, such as OMP_NUM_THREADS=4"_s);
    m_familyFlags = widgets::textField(u"newFamilyFlags"_s, u"One a line, such as GCC=-fno-inline"_s);
    m_variables->setPlainText(m_start.extras.variablesText());
    m_familyFlags->setPlainText(m_start.extras.flagsText());
    form->addRow(u"Variables"_s, m_variables);
    form->addRow(u"Family flags"_s, m_familyFlags);
    return pane;
}

void NewFindingDialog::addFiles(const QStringList& paths)
{
    for (const QString& path : paths) {
        auto* item = new QListWidgetItem(path.section(u'/', -1, -1, QString::SectionSkipEmpty), m_files);
        item->setData(PathToRead, path);
        item->setToolTip(displaytext::toolTip(path));
        m_files->setCurrentItem(item);
    }
    if (!paths.isEmpty() && m_id->text().isEmpty()) {
        m_id->setText(idSuggestedBy(paths.last()));
        m_title->setFocus();
    }
}

Result<NewFinding> NewFindingDialog::typed() const
{
    NewFinding request = m_start;
    request.id = m_id->text().trimmed();
    request.title = m_title->text();
    request.flags = m_flags->text();
    request.check = m_check->check();
    request.model = m_model->currentIndex() > 0 ? std::optional(Model(m_model->currentIndex() - 1)) : std::nullopt;
    request.paths.clear();
    request.files.clear();
    for (int row = 0; row < m_files->count(); ++row) {
        if (const QVariant stored = m_files->item(row)->data(StoredFile); stored.isValid()) {
            request.files << m_start.files[stored.toInt()];
        } else {
            request.paths << m_files->item(row)->data(PathToRead).toString();
        }
    }
    if (m_startFields) {
        m_startFields->readInto(request);
    }
    return request.extras.setVariables(nonBlankLines(m_variables->toPlainText()))
        .and_then([&] { return request.extras.setFlags(nonBlankLines(m_familyFlags->toPlainText())); })
        .transform([&] { return request; });
}

void NewFindingDialog::accept()
{
    const Result<NewFinding> request = typed();
    if (!request) {
        m_error->setText(request.error().message);
        return;
    }
    if (std::exchange(m_storing, true)) {
        return;
    }
    const auto done = [this, id = request->id](const Result<>& stored) {
        m_storing = false;
        if (stored) {
            emit created(id);
            QDialog::accept();
        } else {
            m_error->setText(stored.error().message);
        }
    };
    if (m_edited) {
        m_editor.change(*request, m_edited, this, done);
    } else {
        m_editor.create(*request, this, done);
    }
}

} // namespace faultline
