#include "views/record/findingheader.h"

#include "models/domain/workflow/news.h"
#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/triage/inbox.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/record/milestonebar.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace faultline {
namespace {

QString factsOf(const Finding& finding)
{
    QStringList parts{displaytext::tags(finding)};
    if (!finding.values.owner.isEmpty()) {
        parts << u"owner "_s + finding.values.owner;
    }
    if (!finding.values.tags.isEmpty()) {
        parts << u'#' + finding.values.tags.join(u" #"_s);
    }
    return parts.join(u" · "_s);
}

} // namespace

FindingHeader::FindingHeader(CurrentFinding& current, Editor& editor, Inbox& inbox, Notifier& notifier, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_inbox(inbox),
      m_notifier(notifier),
      m_star(widgets::button(u"star"_s, u"☆"_s, u"link"_s)),
      m_title(widgets::paragraph(u"title"_s)),
      m_status(widgets::label(u"status"_s, u"pill"_s)),
      m_verdict(widgets::label(u"verdictPill"_s, u"pill"_s)),
      m_id(widgets::button(u"findingId"_s, {}, u"link"_s)),
      m_tags(widgets::label(u"tags"_s, u"muted"_s)),
      m_description(widgets::paragraph(u"description"_s)),
      m_milestones(new MilestoneBar),
      m_menu(new QMenu(this)),
      m_news(new Banner(u"news"_s, Tone::Quiet)),
      m_notice(new Banner(u"notice"_s, Tone::Warning)),
      m_conflict(new Banner(u"conflict"_s, Tone::Warning))
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    QFont titleFont = Theme::unshaped(Theme::bolder(font()));
    titleFont.setPointSizeF(titleFont.pointSizeF() * 1.2);
    m_title->setFont(titleFont);
    m_description->setFont(Theme::unshaped(font()));
    m_description->setAlignment(Qt::AlignTop);
    m_star->setAccessibleName(u"Star"_s);
    m_star->setToolTip(u"Star this finding, as a bookmark of your own (Ctrl+S)"_s);
    m_id->setToolTip(u"Copy the id (Ctrl+Shift+L)"_s);
    m_tags->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QPushButton* rerun = widgets::button(u"rerun"_s, u"Rerun…"_s);
    rerun->setToolTip(u"Rerun the selected cells (Ctrl+R)"_s);
    QPushButton* more = widgets::button(u"moreActions"_s, u"More"_s, u"menu"_s);

    QHBoxLayout* first = widgets::row({m_title, m_star, rerun, more});
    first->setStretch(0, 1);
    first->setSpacing(4);
    QHBoxLayout* second = widgets::row({m_status, m_verdict, m_id, m_tags});
    second->setStretch(3, 1);
    second->setSpacing(4);
    second->setAlignment(m_status, Qt::AlignVCenter);
    second->setAlignment(m_verdict, Qt::AlignVCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(widgets::margin, widgets::gap - 2, widgets::gap, widgets::gap - 2);
    layout->setSpacing(3);
    layout->addLayout(first);
    layout->addLayout(second);
    for (QWidget* part : std::initializer_list<QWidget*>{m_description, m_milestones, m_news, m_notice, m_conflict}) {
        layout->addWidget(part);
    }

    connect(rerun, &QPushButton::clicked, this, &FindingHeader::rerunRequested);
    connect(more, &QPushButton::clicked, this,
            [this, more] { m_menu->popup(more->mapToGlobal(more->rect().bottomLeft())); });
    connect(m_id, &QPushButton::clicked, this, &FindingHeader::copyId);
    connect(m_star, &QPushButton::clicked, this,
            [this] { m_editor.edit(edits::setStarred(!m_current.finding()->values.starred)); });
    connect(m_news->addButton(u"newsHistory"_s, u"History"_s), &QPushButton::clicked, this,
            &FindingHeader::historyRequested);
    connect(m_conflict->addButton(u"keepMine"_s, u"Keep mine"_s), &QPushButton::clicked, this,
            [this] { m_editor.edit(m_shownConflict.keepMine()); });
    connect(m_conflict->addButton(u"takeSource"_s, u"Take theirs"_s), &QPushButton::clicked, this,
            [this] { m_editor.edit(m_shownConflict.takeTheirs()); });
    connect(&current, &CurrentFinding::changed, this, &FindingHeader::refresh);
    connect(&inbox, &Inbox::changed, this, &FindingHeader::showNews);
}

void FindingHeader::copyId()
{
    QApplication::clipboard()->setText(m_current.finding()->id());
    m_notifier.showStatus(u"Copied %1."_s.arg(m_current.finding()->id()));
}

void FindingHeader::focusConflict()
{
    if (m_conflict->isVisible()) {
        m_conflict->findChild<QPushButton*>()->setFocus(Qt::ShortcutFocusReason);
    } else {
        m_notifier.showStatus(u"This finding has no conflict."_s);
    }
}

void FindingHeader::resizeEvent(QResizeEvent*)
{
    showDescription();
}

void FindingHeader::showEvent(QShowEvent*)
{
    m_inbox.setInSight(true);
}

void FindingHeader::hideEvent(QHideEvent*)
{
    m_inbox.setInSight(false);
}

void FindingHeader::refresh()
{
    constexpr qsizetype longestTitle = 200;
    if (!m_current.finding()) {
        return;
    }
    const Finding& finding = *m_current.finding();
    const FindingFields& values = finding.values;
    m_title->setText(displaytext::shortened(values.title, longestTitle));
    m_star->setText(values.starred ? u"★"_s : u"☆"_s);
    m_id->setText(widgets::escapeMnemonics(
        fontMetrics().elidedText(finding.id(), Qt::ElideMiddle, fontMetrics().averageCharWidth() * 44)));
    m_tags->setText(factsOf(finding));

    m_status->setText(finding.status.label());
    widgets::restyle(m_status, "tone", keyOf(toneOf(finding.status)));
    const bool stale = finding.hasStaleVerdict();
    m_verdict->setText(values.verdict ? labelOf(values.verdict->value) + (stale ? u" (stale)"_s : QString())
                                      : u"No verdict"_s);
    const QString tone = stale            ? keyOf(Tone::Warning)
                         : values.verdict ? keyOf(values.verdict->value)
                                          : keyOf(Tone::Quiet);
    widgets::restyle(m_verdict, "tone", tone);

    m_wholeDescription = descriptionOf(finding);
    showDescription();
    m_milestones->showMilestones(Milestones::of(finding));
    m_notice->setText(noticeOf(finding));
    m_shownConflict = firstConflictOf(finding).value_or(Conflict());
    m_conflict->setText(m_shownConflict.summary);
    m_conflict->setToolTip(displaytext::toolTip(m_shownConflict.details));
}

/// The description has the same height for every finding, so that the matrix stays put. The Overview has all of it.
void FindingHeader::showDescription()
{
    constexpr int linesInTallWindow = 52;
    constexpr qsizetype longestMeasured = 600;
    const QFontMetrics metrics = m_description->fontMetrics();
    const int lines = window()->height() > linesInTallWindow * metrics.height() ? 2 : 1;
    const int line = width() - widgets::margin - widgets::gap - 2;
    const int lostToWrapping = (lines - 1) * metrics.averageCharWidth() * 16;
    m_description->setFixedHeight(lines * metrics.lineSpacing());
    m_description->setText(m_wholeDescription.isEmpty()
                               ? u"No description yet. Write one under Details."_s
                               : metrics.elidedText(m_wholeDescription.left(longestMeasured).simplified(),
                                                    Qt::ElideRight, (lines * line) - lostToWrapping));
    m_description->setForegroundRole(m_wholeDescription.isEmpty() ? QPalette::PlaceholderText : QPalette::Text);
    m_description->setToolTip(m_wholeDescription.isEmpty() ? QString() : displaytext::toolTip(m_wholeDescription));
}

void FindingHeader::showNews()
{
    constexpr qsizetype longestDigest = 200;
    QList<NewsItem> items = m_inbox.shownNews();
    // A conflict has a banner of its own for as long as it lasts.
    items.removeIf([](const NewsItem& item) { return item.what == news::conflict; });
    QStringList causes;
    for (const NewsItem& item : items) {
        appendOnce(causes, news::causeOf(item));
    }
    m_news->setText(items.isEmpty() ? QString()
                                    : u"Changed by %1, %2. %3"_s.arg(
                                          causes.mid(0, 2).join(u" and "_s), displaytext::time(items.first().when),
                                          displaytext::shortened(news::digestOf(items), longestDigest)));
}

} // namespace faultline
