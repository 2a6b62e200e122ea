#include "views/transfer/importoutcomedialog.h"

#include "models/state/transfer/importer.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace faultline {

ImportOutcomeDialog::ImportOutcomeDialog(Importer& importer, const ImportOutcome& report, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(u"What the Import Changed"_s);

    auto* changes = new QTreeWidget;
    changes->setObjectName(u"importedFindings"_s);
    changes->setAccessibleName(u"Changed findings"_s);
    changes->setProperty("role", u"field"_s);
    changes->setRootIsDecorated(false);
    changes->setUniformRowHeights(true);
    changes->setHeaderLabels({u"Finding"_s, u"Change"_s});
    changes->header()->resizeSection(0, 340);
    for (const ImportOutcome::Line& line : report.lines()) {
        new QTreeWidgetItem(changes, {line.id, line.what});
    }
    changes->setCurrentItem(changes->topLevelItem(0));

    QPlainTextEdit* problems = widgets::textField(u"problems"_s);
    problems->setAccessibleName(u"Problems"_s);
    problems->setReadOnly(true);
    problems->setPlainText((report.errors + report.warnings).join(u'\n'));

    auto* body = new QVBoxLayout;
    body->setSpacing(widgets::gap);
    body->addWidget(changes, 2);
    QLabel* problemsTitle = widgets::heading(u"Problems"_s);
    body->addWidget(problemsTitle);
    body->addWidget(problems, 1);
    QPushButton* go = dialogs::finish(this, body, u"Go to the finding"_s);
    findChild<QPushButton*>(u"cancel"_s)->setText(u"Close"_s);
    problems->setHidden(problems->document()->isEmpty());
    problemsTitle->setHidden(problems->isHidden());
    dialogs::introduce(this, report.summary())->setObjectName(u"importSummary"_s);
    changes->setHidden(!changes->currentItem());
    go->setHidden(!changes->currentItem());
    resize(820, changes->isHidden() && problems->isHidden() ? heightForWidth(820) : 520);

    connect(changes, &QTreeWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, &importer, [&importer, changes] {
        const QString id = changes->currentItem() ? changes->currentItem()->text(0) : QString();
        importer.showFinding(id);
    });
}

} // namespace faultline
