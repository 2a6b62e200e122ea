#include "views/spec/specpane.h"

#include "models/state/triage/specreader.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/spec/pagearea.h"
#include "views/spec/pageview.h"
#include "views/spec/specoutline.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>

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
      m_area(new PageArea(m_page)),
      m_outline(new SpecOutline),
      m_selected(widgets::label(u"specSelection"_s, u"muted"_s)),
      m_cite(widgets::button(u"citeLines"_s, u"Cite"_s, u"primary"_s))
{
    QPushButton* close = widgets::button(u"closeSpec"_s, u"Show the matrix"_s, u"link"_s);
    QPushButton* add = widgets::button(u"registerSpec"_s, u"Register a PDF…"_s, u"link"_s);
    m_pageNumber->setAccessibleName(u"Printed page"_s);
    m_pageNumber->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 7);
    m_search->setAccessibleName(m_search->placeholderText());
    m_selected->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_outline->hide();
    QWidget* bottom = widgets::bar({m_selected, m_cite});
    static_cast<QHBoxLayout*>(bottom->layout())->setStretch(0, 1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({m_choice, add, nullptr, close}));
    layout->addWidget(widgets::bar({m_search, m_matches}));
    layout->addWidget(makeViewBar());
    layout->addWidget(m_notice);
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_outline, m_area}, {400, 600}), 1);
    layout->addWidget(bottom);
    setFocusProxy(m_page);

    connect(close, &QPushButton::clicked, this, &SpecPane::closeRequested);
    connect(add, &QPushButton::clicked, this, &SpecPane::registrationRequested);
    connect(m_outline, &SpecOutline::sectionChosen, &reader, &SpecReader::showSection);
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
        if (const std::optional<int> y = heightOfSelection()) {
            m_area->reveal(*y);
        }
    });
    connect(m_page, &PageView::activated, m_cite, &QPushButton::click);
    connect(m_cite, &QPushButton::clicked, this, [this] {
        if (const std::optional<Specification::Passage> passage = m_page->selection()) {
            m_reader.cite(*passage);
        }
    });
    connectReader();
    showSelection();
}

QWidget* SpecPane::makeViewBar()
{
    const auto add = [this](const QString& name, const QString& text, const QString& purpose,
                            const std::function<void()>& act) {
        QPushButton* button = widgets::button(name, text, u"link"_s);
        button->setToolTip(purpose);
        button->setAccessibleName(purpose);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    };
    QPushButton* contents = widgets::button(u"specContents"_s, u"Contents"_s);
    contents->setCheckable(true);
    connect(contents, &QPushButton::toggled, this, [this](bool isShown) {
        m_outline->setVisible(isShown);
        m_outline->scrollTo(m_outline->currentIndex());
    });
    QPushButton* previous =
        add(u"previousPage"_s, u"‹"_s, u"Previous page"_s, [this] { m_reader.showSheet(m_reader.sheet() - 1); });
    QPushButton* next =
        add(u"nextPage"_s, u"›"_s, u"Next page"_s, [this] { m_reader.showSheet(m_reader.sheet() + 1); });
    QPushButton* out = add(u"specZoomOut"_s, u"−"_s, u"Zoom out (− or Ctrl+wheel)"_s, [this] { m_area->zoomBy(-1); });
    QPushButton* in = add(u"specZoomIn"_s, u"+"_s, u"Zoom in (+ or Ctrl+wheel)"_s, [this] { m_area->zoomBy(1); });
    QPushButton* fit =
        add(u"specFit"_s, u"Fit width"_s, u"Fit the page to the width (0)"_s, [this] { m_area->fitWidth(); });
    for (QPushButton* sign : {previous, next, out, in}) {
        QFont large = sign->font();
        large.setPointSizeF(large.pointSizeF() * 1.3);
        sign->setFont(large);
    }
    QLabel* zoom = widgets::label(u"specZoom"_s, u"muted"_s);
    connect(m_area, &PageArea::zoomChanged, this, [this, zoom] {
        zoom->setText(u"%1%"_s.arg(qRound(m_area->zoom() * 100)));
        m_reader.setResolution(m_page->width() * devicePixelRatio() * 72 / m_page->points().width());
    });
    QWidget* bar = widgets::bar({contents, nullptr, previous, m_pageNumber, next, nullptr, out, zoom, in, fit});
    bar->layout()->setSpacing(2);
    bar->layout()->setContentsMargins(widgets::margin, 0, widgets::gap, 4);
    return bar;
}

void SpecPane::connectReader()
{
    const auto bringSelectionUp = [this] {
        showSelection();
        if (const std::optional<int> y = heightOfSelection()) {
            m_area->bringToTop(*y);
        }
    };
    connect(&m_reader, &SpecReader::libraryChanged, this, [this] {
        const SpecificationPtr& chosen = m_reader.specification();
        widgets::showChoice(m_choice, m_reader.labels(), chosen ? chosen->label() : QString());
        m_choice->setHidden(!chosen);
        m_outline->setSpecification(chosen);
    });
    connect(&m_reader, &SpecReader::sheetChanged, this, &SpecPane::showSheet);
    connect(&m_reader, &SpecReader::pictureReady, this, [this, bringSelectionUp](const QImage& picture, QSizeF points) {
        const bool isOtherPaper = std::abs(points.height() - m_page->points().height()) > 1;
        m_page->setPicture(picture, points);
        m_area->fitPage();
        if (isOtherPaper) {
            bringSelectionUp();
        }
    });
    connect(&m_reader, &SpecReader::passageChosen, this,
            [this, bringSelectionUp](std::optional<Specification::Passage> passage) {
                m_page->select(passage);
                bringSelectionUp();
            });
    connect(&m_reader, &SpecReader::lookedUp, this, [this](bool found) {
        // The answer can take seconds if a PDF had to be read first, and the user may have moved on.
        if (isVisible()) {
            (found ? static_cast<QWidget*>(m_page) : m_search)->setFocus();
        }
    });
    connect(&m_reader, &SpecReader::cleared, m_search, &QLineEdit::clear);
    connect(&m_reader, &SpecReader::matchesChanged, m_matches, &QLabel::setText);
    connect(&m_reader, &SpecReader::noticeChanged, m_notice, &Banner::setText);
}

void SpecPane::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Escape: emit closeRequested(); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: m_area->zoomBy(1); break;
    case Qt::Key_Minus: m_area->zoomBy(-1); break;
    case Qt::Key_0: m_area->fitWidth(); break;
    default: QWidget::keyPressEvent(event);
    }
}

void SpecPane::showSheet()
{
    m_page->showPage(m_reader.specification(), m_reader.sheet());
    m_pageNumber->setText(m_reader.printedPage() < 1 ? QString() : QString::number(m_reader.printedPage()));
    m_area->verticalScrollBar()->setValue(0);
    showSelection();
}

void SpecPane::showSelection()
{
    const std::optional<Specification::Passage> passage = m_page->selection();
    m_selected->setText(passage ? m_reader.specification()->cite(*passage).label() : u"Select lines to cite them."_s);
    m_cite->setEnabled(passage.has_value());
    if (passage) {
        m_outline->markSectionOf(passage->first);
    }
}

std::optional<int> SpecPane::heightOfSelection() const
{
    const std::optional<Specification::Passage> passage = m_page->selection();
    const auto isHere = [this](int line) { return m_reader.specification()->line(line).sheet == m_reader.sheet(); };
    if (passage && (isHere(passage->first) || isHere(passage->last))) {
        return m_page->cursorRect().center().y();
    }
    return std::nullopt;
}

} // namespace faultline
