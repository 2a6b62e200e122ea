#include "views/spec/specpane.h"

#include "models/state/triage/specreader.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/spec/pageview.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollArea>

namespace faultline {

SpecPane::SpecPane(SpecReader& reader, QWidget* parent)
    : QWidget(parent),
      m_reader(reader),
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
    connect(previous, &QPushButton::clicked, this, [this] { m_reader.showSheet(m_reader.sheet() - 1); });
    connect(next, &QPushButton::clicked, this, [this] { m_reader.showSheet(m_reader.sheet() + 1); });
    connect(m_choice, &QComboBox::activated, this,
            [this] { m_reader.choose(m_choice->currentText(), m_search->text()); });
    connect(m_pageNumber, &QLineEdit::returnPressed, this,
            [this] { m_reader.showPrintedPage(m_pageNumber->text().toInt()); });
    connect(m_search, &QLineEdit::textEdited, this, [this] { m_reader.search(m_search->text(), 0); });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_reader.search(m_search->text(), QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    });
    connect(m_page, &PageView::moved, this, [this](int line) {
        m_reader.showSheet(m_reader.specification()->line(line).sheet);
        showSelection();
    });
    connect(m_page, &PageView::activated, m_cite, &QPushButton::click);
    connect(m_cite, &QPushButton::clicked, this, [this] {
        if (const std::optional<Specification::Passage> passage = m_page->selection()) {
            m_reader.cite(*passage);
        }
    });

    connect(&reader, &SpecReader::libraryChanged, this, [this] {
        const SpecificationPtr& chosen = m_reader.specification();
        widgets::showChoice(m_choice, m_reader.labels(), chosen ? chosen->label() : QString());
        m_choice->setHidden(!chosen);
    });
    connect(&reader, &SpecReader::sheetChanged, this, &SpecPane::showSheet);
    connect(&reader, &SpecReader::pictureReady, this, [this](const QImage& picture) {
        m_page->showPage(m_reader.specification(), m_reader.sheet(), picture);
        showSelection();
    });
    connect(&reader, &SpecReader::passageChosen, this, [this](std::optional<Specification::Passage> passage) {
        m_page->select(passage);
        showSelection();
    });
    connect(&reader, &SpecReader::lookedUp, this, [this](bool found) {
        if (found) {
            m_page->setFocus();
        } else {
            m_search->setFocus();
        }
    });
    connect(&reader, &SpecReader::matchesChanged, m_matches, &QLabel::setText);
    connect(&reader, &SpecReader::noticeChanged, m_notice, &Banner::setText);
    showSelection();
}

void SpecPane::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        emit closeRequested();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SpecPane::showSheet()
{
    m_page->showPage(m_reader.specification(), m_reader.sheet(), {});
    m_pageNumber->setText(m_reader.printedPage() < 1 ? QString() : QString::number(m_reader.printedPage()));
    m_area->ensureVisible(0, 0);
    showSelection();
}

void SpecPane::showSelection()
{
    const std::optional<Specification::Passage> passage = m_page->selection();
    m_selected->setText(passage ? m_reader.specification()->cite(*passage).label() : u"Select lines to cite them."_s);
    m_cite->setEnabled(passage.has_value());
    if (passage && (m_reader.specification()->line(passage->first).sheet == m_reader.sheet() ||
                    m_reader.specification()->line(passage->last).sheet == m_reader.sheet())) {
        m_area->ensureVisible(0, m_page->cursorRect().center().y(), 0, 40);
    }
}

} // namespace faultline
