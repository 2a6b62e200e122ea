#include "views/spec/specpane.h"

#include "models/items/displaytext.h"
#include "models/state/desk.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/spec/pageview.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollArea>

namespace faultline {
namespace {

QStringList labelsOf(const QList<SpecificationPtr>& library)
{
    QStringList labels;
    std::ranges::transform(library, std::back_inserter(labels), &Specification::label);
    return labels;
}

} // namespace

SpecPane::SpecPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_choice(widgets::choice(u"specification"_s, u"Specification"_s)),
      m_pageNumber(widgets::lineField(u"specPageNumber"_s, u"Page"_s)),
      m_search(widgets::lineField(u"specSearch"_s, u"Search its text"_s)),
      m_matches(widgets::label(u"specMatches"_s, u"muted"_s)),
      m_notice(new Banner(u"specNotice"_s, Tone::Warning)),
      m_page(new PageView),
      m_area(static_cast<QScrollArea*>(widgets::scrolling(m_page))),
      m_selected(widgets::label(u"specSelection"_s, u"muted"_s)),
      m_cite(widgets::button(u"citeLines"_s, u"Cite"_s, u"primary"_s))
{
    QPushButton* previous = widgets::button(u"previousPage"_s, u"Previous"_s, u"link"_s);
    QPushButton* next = widgets::button(u"nextPage"_s, u"Next"_s, u"link"_s);
    QPushButton* close = widgets::button(u"closeSpec"_s, u"Show the matrix"_s, u"link"_s);
    QPushButton* add = widgets::button(u"registerSpec"_s, u"Register a PDF…"_s, u"link"_s);
    m_pageNumber->setAccessibleName(u"Printed page"_s);
    m_pageNumber->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 7);
    m_search->setAccessibleName(m_search->placeholderText());
    m_selected->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QWidget* bottom = widgets::bar({m_selected, m_cite});
    static_cast<QHBoxLayout*>(bottom->layout())->setStretch(0, 1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({m_choice, add, nullptr, close}));
    layout->addWidget(widgets::bar({m_search, m_matches, previous, m_pageNumber, next}));
    layout->addWidget(m_notice);
    layout->addWidget(m_area, 1);
    layout->addWidget(bottom);
    setFocusProxy(m_page);

    connect(close, &QPushButton::clicked, this, &SpecPane::closeRequested);
    connect(add, &QPushButton::clicked, this, &SpecPane::registrationRequested);
    connect(previous, &QPushButton::clicked, this, [this] { showSheet(m_shown.second - 1); });
    connect(next, &QPushButton::clicked, this, [this] { showSheet(m_shown.second + 1); });
    connect(m_choice, &QComboBox::activated, this, [this] { m_search->text().isEmpty() ? showSheet(1) : search(0); });
    connect(m_pageNumber, &QLineEdit::returnPressed, this, [this] {
        showSheet(m_pageNumber->text().toInt() + (specification() ? specification()->contents().frontSheets : 0));
    });
    connect(m_search, &QLineEdit::textEdited, this, [this] { search(0); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { search(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); });
    connect(m_page, &PageView::moved, this, [this](int line) {
        showSheet(specification()->line(line).sheet);
        showSelection();
    });
    connect(m_page, &PageView::activated, m_cite, &QPushButton::click);
    connect(m_cite, &QPushButton::clicked, this, &SpecPane::cite);
    connect(&desk.imports(), &Imports::finished, this, [this](const ImportOutcome& report) {
        if (!report.specifications.isEmpty()) {
            withLibrary([this, label = report.specifications.last()] {
                m_choice->setCurrentText(label);
                showSheet(1);
            });
        }
    });
}

void SpecPane::keyPressEvent(QKeyEvent* event)
{
    event->key() == Qt::Key_Escape ? emit closeRequested() : QWidget::keyPressEvent(event);
}

void SpecPane::withLibrary(std::function<void()> next)
{
    m_desk.workspaceThread().read([](Workspace& workspace) { return workspace.specifications(); }, this,
                                  [this, next = std::move(next)](const Result<QList<SpecificationPtr>>& library) {
                                      m_library = library.value_or(QList<SpecificationPtr>());
                                      const QStringList labels = labelsOf(m_library);
                                      widgets::offer(m_choice, labels);
                                      m_choice->setHidden(labels.isEmpty());
                                      m_notice->setText(library ? QString() : library.error().message);
                                      next();
                                  });
}

SpecificationPtr SpecPane::specification() const
{
    return m_library.value(m_choice->currentIndex());
}

void SpecPane::showCitation(const Citation& citation, const CitationCheck& check)
{
    withLibrary([=, this] {
        m_choice->setCurrentText(citation.spec + u' ' + citation.version);
        m_page->select({});
        check.passage&& specification() ? showPassage(*check.passage) : showSheet(1);
        if (check.fails()) {
            m_notice->setText(u"%1: %2."_s.arg(citation.label(), displaytext::check(check)));
        }
    });
}

void SpecPane::lookUp(const QString& name, const QStringList& topics)
{
    withLibrary([=, this] {
        QStringList labels = labelsOf(m_library).filter(name);
        for (const Citation& citation : m_desk.current() ? m_desk.current()->values.citations : QList<Citation>()) {
            labels << labels.filter(citation.spec + u' ' + citation.version);
        }
        m_choice->setCurrentText(labels.value(labels.size() - 1));
        const auto heading = labels.isEmpty() ? std::nullopt : specification()->headingAbout(topics);
        heading ? showPassage(*heading) : showSheet(m_shown.second);
        heading ? m_page->setFocus() : m_search->setFocus();
        if (labels.isEmpty()) {
            m_notice->setText(u"No PDF of %1 is registered. Faultline ships none: register your own copy."_s.arg(name));
        } else if (!heading && !topics.isEmpty()) {
            m_notice->setText(u"No section is named after “%1”. Search for it."_s.arg(topics.first()));
        }
    });
}

void SpecPane::showSheet(int sheet)
{
    const SpecificationPtr chosen = specification();
    const std::pair wanted(chosen, chosen ? std::clamp(sheet, 1, chosen->contents().sheets) : 0);
    if (std::exchange(m_shown, wanted) != wanted) {
        m_page->showPage(chosen, wanted.second, {});
        const int page = chosen ? wanted.second - chosen->contents().frontSheets : 0;
        m_pageNumber->setText(page < 1 ? QString() : QString::number(page));
        m_area->ensureVisible(0, 0);
        m_desk.workspaceThread().workAside(
            [wanted] {
                return (wanted.first ? Workspace::pictureOf(*wanted.first, wanted.second, PageView::dotsPerInch)
                                     : QByteArray())
                    .transform([](const QByteArray& bytes) { return QImage::fromData(bytes); });
            },
            this,
            [this, wanted](const Result<QImage>& picture) {
                if (wanted == m_shown) {
                    picture ? m_page->showPage(wanted.first, wanted.second, *picture)
                            : m_notice->setText(picture.error().message);
                    showSelection();
                }
            });
    }
    showSelection();
}

void SpecPane::showPassage(Specification::Passage passage)
{
    const int last = int(specification()->contents().lines.size()) - 1;
    passage = {std::min(passage.first, last), std::min(passage.last, last)};
    showSheet(specification()->line(passage.first).sheet);
    m_page->select(passage);
    showSelection();
}

void SpecPane::showSelection()
{
    const std::optional<Specification::Passage> passage = m_page->selection();
    m_selected->setText(passage ? specification()->cite(*passage).label() : u"Select lines to cite them."_s);
    m_cite->setEnabled(passage.has_value());
    if (passage && (specification()->line(passage->first).sheet == m_shown.second ||
                    specification()->line(passage->last).sheet == m_shown.second)) {
        m_area->ensureVisible(0, m_page->cursorRect().center().y(), 0, 40);
    }
}

void SpecPane::search(int step)
{
    constexpr qsizetype shortest = 3;
    const QList<Specification::Occurrence> found = specification() && m_search->text().size() >= shortest
                                                       ? specification()->find(m_search->text())
                                                       : QList<Specification::Occurrence>();
    m_notice->setText({});
    if (found.isEmpty()) {
        m_matches->setText(m_search->text().size() < shortest ? QString() : u"No match"_s);
        return;
    }
    m_match = step == 0 ? 0 : (m_match + step + found.size()) % found.size();
    m_matches->setText(u"%1 of %2"_s.arg(m_match + 1).arg(found.size()));
    showPassage({found[m_match].first().first, std::max(found[m_match].first().first, found[m_match].last().last)});
}

void SpecPane::cite()
{
    if (const std::optional<Specification::Passage> passage = m_page->selection()) {
        m_desk.report(tidied(specification()->cite(*passage)).transform([this](const Citation& citation) {
            m_desk.edit(edits::addCitations({citation}));
            emit m_desk.statusMessage(u"Cited %1."_s.arg(citation.label()));
        }));
    }
}

} // namespace faultline
