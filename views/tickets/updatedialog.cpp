#include "views/tickets/updatedialog.h"

#include "models/items/displaytext.h"
#include "models/state/editor.h"
#include "models/workspace/edit/filingedits.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QDesktopServices>
#include <QHeaderView>
#include <QProgressBar>
#include <QTreeWidget>

namespace faultline {
namespace {

QString summaryOfProposals(const QList<StateProposal>& proposals)
{
    using enum StateProposal::Outcome;
    const auto count = [&](StateProposal::Outcome outcome) {
        return std::ranges::count(proposals, outcome, &StateProposal::outcome);
    };
    const qsizetype answered = proposals.size() - count(Failed) - count(NotAsked);
    if (answered == 0) {
        return count(Failed) > 0 ? u"No tracker answered."_s : u"No tracker was asked."_s;
    }
    const QString first =
        u"The trackers answered for %1 of %2. "_s.arg(answered).arg(counted(proposals.size(), u"ticket"));
    return first + (count(Changed) == 0
                        ? u"No state would change."_s
                        : u"%1 would change. A closed ticket is at most “fix merged”, because no tracker says "
                          "whether a release has the fix."_s.arg(count(Changed)));
}

QTreeWidgetItem* itemOfProposal(const StateProposal& proposal)
{
    const Filing& filing = proposal.row.filing;
    auto* item = new QTreeWidgetItem({filing.reference.isEmpty() ? u"draft"_s : shortIdOf(filing),
                                      proposal.changeInWords(), proposal.reason, proposal.row.findingTitle});
    for (int column = 0; column < item->columnCount(); ++column) {
        item->setToolTip(column, displaytext::toolTip(item->text(column)));
        if (proposal.outcome >= StateProposal::Outcome::Unchanged) {
            item->setForeground(column, Theme::colors().muted);
        }
    }
    if (proposal.changesAnything()) {
        item->setCheckState(0, Qt::Checked);
    }
    if (proposal.outcome == StateProposal::Outcome::Changed) {
        item->setFont(1, Theme::bolder(item->font(1)));
    } else if (proposal.outcome == StateProposal::Outcome::Attention ||
               proposal.outcome == StateProposal::Outcome::Failed) {
        item->setForeground(1, Theme::colors().warning);
    }
    return item;
}

} // namespace

UpdateDialog::UpdateDialog(QList<TicketRow> rows, Editor& editor, QWidget* parent)
    : QDialog(parent),
      m_rows(std::move(rows)),
      m_editor(editor),
      m_summary(widgets::paragraph(u"updateSummary"_s)),
      m_progress(new QProgressBar),
      m_error(new Banner(u"updateError"_s, Tone::Failure)),
      m_list(new QTreeWidget),
      m_stop(widgets::button(u"stopUpdate"_s, u"&Stop asking"_s))
{
    setWindowTitle(u"Update States"_s);
    m_list->setObjectName(u"proposals"_s);
    m_list->setAccessibleName(u"Proposed changes"_s);
    m_list->setProperty("role", u"field"_s);
    m_list->setHeaderLabels({u"Ticket"_s, u"Change"_s, u"What the tracker says"_s, u"Finding"_s});
    m_list->setProperty("role", u"field"_s);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_progress->setTextVisible(false);
    auto* body = new QVBoxLayout;
    body->setSpacing(widgets::gap);
    body->addWidget(m_summary);
    body->addWidget(m_progress);
    body->addWidget(m_error);
    body->addWidget(m_list, 1);
    body->addWidget(widgets::hint(
        u"Double-click a ticket to open it in your browser. Edit › Undo takes back all that you apply."_s));
    m_apply = dialogs::finish(this, body, u"&Apply"_s, m_stop);
    dialogs::introduce(this,
                       u"Faultline asks the public trackers about your tickets. Nothing changes until you apply it."_s);
    resize(1040, 560);

    const QList<PublicTicket> tickets = ticketsToAskFor(m_rows);
    m_summary->setText(
        u"Asking the public trackers about %1. Only their ids are sent."_s.arg(counted(tickets.size(), u"ticket")));
    m_progress->setRange(0, int(tickets.size()));
    m_progress->setValue(0);
    m_apply->setEnabled(false);
    connect(&m_reader, &trackers::StateReader::progressed, this,
            [this] { m_progress->setValue(int(m_reader.answers().size())); });
    connect(&m_reader, &trackers::StateReader::finished, this, &UpdateDialog::showProposals);
    connect(m_stop, &QPushButton::clicked, &m_reader, &trackers::StateReader::stop);
    connect(this, &QDialog::rejected, &m_reader, &trackers::StateReader::stop);
    connect(m_list, &QTreeWidget::itemChanged, this, &UpdateDialog::countTicks);
    connect(m_list, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
        if (const QString address = addressOf(m_proposals[index.row()].after); !address.isEmpty()) {
            QDesktopServices::openUrl(QUrl(address));
        }
    });
    m_reader.start(tickets);
}

void UpdateDialog::showProposals()
{
    constexpr qsizetype mostFailuresShown = 3;
    m_proposals = proposalsFor(m_rows, m_reader.answers());
    QList<QTreeWidgetItem*> items;
    std::ranges::transform(m_proposals, std::back_inserter(items), itemOfProposal);
    m_list->addTopLevelItems(items);
    for (int column = 0; column + 1 < m_list->columnCount(); ++column) {
        m_list->resizeColumnToContents(column);
        m_list->setColumnWidth(column, std::min(m_list->columnWidth(column) + widgets::margin, width() * 3 / 10));
    }
    m_list->setCurrentItem(items.value(0));
    m_list->setFocus();
    m_progress->hide();
    m_stop->hide();
    m_summary->setText(summaryOfProposals(m_proposals));
    m_error->setText(failuresAmong(m_proposals).mid(0, mostFailuresShown).join(u'\n'));
    countTicks();
}

QList<StateProposal> UpdateDialog::ticked() const
{
    QList<StateProposal> chosen;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        if (m_list->topLevelItem(row)->checkState(0) == Qt::Checked) {
            chosen << m_proposals[row];
        }
    }
    return chosen;
}

void UpdateDialog::countTicks()
{
    const qsizetype count = ticked().size();
    m_apply->setEnabled(count > 0);
    m_apply->setText(count > 0 ? u"&Apply to "_s + counted(count, u"ticket") : u"&Apply"_s);
}

void UpdateDialog::accept()
{
    const QList<StateProposal> chosen = ticked();
    const auto skipped = std::make_shared<QList<qsizetype>>();
    m_apply->setEnabled(false);
    m_editor.edit(findingsChangedBy(chosen), edits::acceptProposals(chosen, skipped), this,
                  [this, chosen, skipped](const Result<>& stored) {
                      if (!stored) {
                          m_error->setText(stored.error().message);
                          countTicks();
                          return;
                      }
                      QStringList sentences{u"Updated %1."_s.arg(counted(chosen.size() - skipped->size(), u"ticket"))};
                      for (const qsizetype index : std::as_const(*skipped)) {
                          sentences << whySkipped(chosen[index]);
                      }
                      emit applied(sentences.join(u' '), skipped->isEmpty());
                      QDialog::accept();
                  });
}

} // namespace faultline
