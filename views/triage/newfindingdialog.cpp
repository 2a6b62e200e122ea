#include "views/triage/newfindingdialog.h"

#include "models/domain/finding/checkwarnings.h"
#include "models/items/displaytext.h"
#include "models/state/editor.h"
#include "models/workspace/edit/newfinding.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/filelist.h"
#include "views/common/widgets.h"

#include <QComboBox>

namespace faultline {
namespace {

QComboBox* patternBox(const QString& name, const QStringList& patterns)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setEditable(true);
    box->setCompleter(nullptr);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->addItems(patterns);
    box->setCurrentIndex(-1);
    return box;
}

} // namespace

NewFindingDialog::NewFindingDialog(Editor& editor, NewFinding start, QWidget* parent)
    : QDialog(parent),
      m_editor(editor),
      m_start(std::move(start)),
      m_error(new Banner(u"newError"_s, Tone::Failure)),
      m_files(new QListWidget),
      m_id(widgets::lineField(u"newId"_s, u"One word, such as cce21-atomic-min"_s)),
      m_title(widgets::lineField(u"newTitle"_s, u"What goes wrong, in one line"_s)),
      m_expect(patternBox(u"newExpect"_s, {u"out:check=pass"_s, u"ok"_s})),
      m_symptom(patternBox(u"newSymptom"_s, {u"wrong"_s, u"crash:"_s, u"compile:."_s, u"hang"_s, u"runhang"_s})),
      m_flags(widgets::lineField(u"newFlags"_s, u"Added to each toolchain's own, such as -O2"_s))
{
    setObjectName(u"newFinding"_s);
    setWindowTitle(u"New Finding"_s);
    m_files->setObjectName(u"newFiles"_s);
    widgets::adviseWhenEmpty(m_files, u"Add the reproducer's files, in the order in which they are compiled."_s);
    QFormLayout* form = widgets::form();
    form->addRow(m_error);
    form->addRow(u"Files"_s, fileListLayout(m_files, [this](const QStringList& chosen) { addFiles(chosen); }));
    if (!m_start.foundIn.isEmpty()) {
        form->addRow(QString(), widgets::hint(u"Add the source of %1, now or later."_s.arg(m_start.foundIn)));
    }
    form->addRow(u"&Id"_s, m_id);
    form->addRow(u"&Title"_s, m_title);
    form->addRow(u"&Expect"_s, m_expect);
    form->addRow(QString(),
                 widgets::hint(u"A correct run. out:TEXT prints TEXT, outre:REGEX matches, ok only exits 0."_s));
    form->addRow(u"&Symptom"_s, m_symptom);
    form->addRow(QString(),
                 widgets::hint(u"This bug. wrong, crash:REGEX, compile:REGEX, hang (compiler) or runhang."_s));
    form->addRow(u"&Flags"_s, m_flags);
    auto* warnings = new Banner(u"newWarnings"_s, Tone::Warning);
    form->insertRow(form->rowCount() - 1, warnings);
    for (QComboBox* box : {m_expect, m_symptom}) {
        connect(box, &QComboBox::editTextChanged, warnings, [this, warnings] {
            const Check check{.expect = m_expect->currentText(), .symptoms = {m_symptom->currentText()}};
            warnings->setText(checkWarnings(check, {}).join(u'\n'));
        });
    }
    dialogs::finish(this, form, u"Create"_s);
    resize(640, sizeHint().height());
    m_id->setText(m_start.id);
    m_title->setText(m_start.title);
    m_expect->setEditText(m_start.check.expect);
    m_symptom->setEditText(m_start.check.symptoms.value(0));
    addFiles(m_start.paths);
}

void NewFindingDialog::addFiles(const QStringList& paths)
{
    for (const QString& path : paths) {
        auto* item = new QListWidgetItem(QFileInfo(path).fileName(), m_files);
        item->setData(Qt::UserRole, path);
        item->setToolTip(displaytext::toolTip(path));
        m_files->setCurrentItem(item);
    }
    if (!paths.isEmpty() && m_id->text().isEmpty()) {
        m_id->setText(QFileInfo(paths.last()).completeBaseName().simplified().replace(u' ', u'-'));
        m_title->setFocus();
    }
}

void NewFindingDialog::accept()
{
    NewFinding request{.id = m_id->text().trimmed(),
                       .title = m_title->text(),
                       .flags = m_flags->text(),
                       .foundIn = m_start.foundIn,
                       .observed = m_start.observed,
                       .language = m_start.language};
    for (int row = 0; row < m_files->count(); ++row) {
        request.paths << m_files->item(row)->data(Qt::UserRole).toString();
    }
    request.check.expect = m_expect->currentText();
    request.check.symptoms = {m_symptom->currentText()};
    m_editor.create(request, this, [this, id = request.id](const Result<>& stored) {
        if (stored) {
            emit created(id);
        }
        if (stored) {
            QDialog::accept();
        } else {
            m_error->setText(stored.error().message);
        }
    });
}

} // namespace faultline
