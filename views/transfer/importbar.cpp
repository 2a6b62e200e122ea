#include "views/transfer/importbar.h"

#include "models/state/imports.h"
#include "models/state/openworkspace.h"
#include "models/state/transfer/importer.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/transfer/importoutcomedialog.h"

#include <QProgressBar>

namespace faultline {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype mostProblemsShown = 3;

} // namespace

ImportBar::ImportBar(Imports& imports, Importer& importer, OpenWorkspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_imports(imports),
      m_importer(importer),
      m_running(new Banner(u"importing"_s, Tone::Quiet)),
      m_progress(new QProgressBar),
      m_offer(new Banner(u"refreshOffer"_s, Tone::Quiet)),
      m_changes(new Banner(u"importChanges"_s, Tone::Quiet)),
      m_problems(new Banner(u"importProblems"_s, Tone::Warning))
{

    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(320);
    m_progress->setAccessibleName(u"Progress of the import"_s);
    m_running->layout()->addWidget(m_progress);
    connect(m_running->addButton(u"cancelImport"_s, u"Cancel"_s), &QPushButton::clicked, &imports, &Imports::cancel);
    connect(m_offer->addButton(u"refreshCheckout"_s, u"Refresh"_s), &QPushButton::clicked, &importer,
            &Importer::refreshCheckouts);
    connect(m_offer->addButton(u"declineRefresh"_s, u"Not now"_s), &QPushButton::clicked, this, [this] {
        m_declined = m_imports.changedFiles();
        showState();
    });
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_running);
    layout->addWidget(m_offer);
    for (Banner* banner : {m_changes, m_problems}) {
        layout->addWidget(banner);
        connect(banner->addButton(banner->objectName() + u"Details"_s, u"Details…"_s), &QPushButton::clicked, this,
                [this] { dialogs::open(new ImportOutcomeDialog(m_importer, m_report, window())); });
        connect(banner->addButton(banner->objectName() + u"Dismiss"_s, u"Dismiss"_s), &QPushButton::clicked, banner,
                [banner] { banner->setText({}); });
    }

    // An import that is over before the first tick shows no bar.
    m_tick.setInterval(100ms);
    m_tick.callOnTimeout(this, [this] {
        m_running->setText(u"Importing. You can go on working, and its findings appear when it is done."_s);
        m_progress->setValue(m_imports.percent());
    });
    connect(&imports, &Imports::changed, this, &ImportBar::showState);
    connect(&imports, &Imports::finished, this, &ImportBar::showReport);
    connect(&imports, &Imports::damageRecalled, this,
            [this](const QStringList& problems) { showReport({.warnings = problems}); });
    connect(&workspace, &OpenWorkspace::opened, this, [this] { showReport({}); });
}

void ImportBar::showState()
{
    const Imports& imports = m_imports;
    if (imports.isRunning()) {
        m_tick.start();
    } else {
        m_tick.stop();
        m_running->setText({});
    }
    QStringList lines;
    // They are not counted, since all the new files of one folder show as one change.
    for (const QString& checkout : imports.changedFiles().keys()) {
        lines << u"Files have changed in %1 since it was read."_s.arg(checkout);
    }
    m_offer->setText(imports.isRunning() || imports.changedFiles() == m_declined ? QString() : lines.join(u'\n'));
}

void ImportBar::showReport(const ImportOutcome& report)
{
    m_report = report;
    m_changes->setText(report.isNews() ? report.summary() : QString());
    QStringList problems = report.warnings.mid(0, mostProblemsShown);
    if (const qsizetype more = report.warnings.size() - problems.size(); more > 0) {
        problems << u"…and %1 more."_s.arg(more);
    }
    m_problems->setText({});
    m_problems->addText(problems.join(u'\n'));
}

} // namespace faultline
