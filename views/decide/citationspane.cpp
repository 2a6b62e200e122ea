#include "views/decide/citationspane.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/decide/citationdelegate.h"
#include "views/decide/citationdialog.h"

#include <QApplication>
#include <QClipboard>
#include <QListView>
#include <QScopedValueRollback>
#include <QShortcut>

namespace faultline {

CitationsPane::CitationsPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_view(new QListView),
      m_line(widgets::lineField(u"citationLine"_s, u"Cite, as in OpenMP 5.2 §15.8.4 p.311 \"quote\""_s)),
      m_error(widgets::paragraph(u"citationLineError"_s, u"error"_s)),
      m_correct(widgets::button(u"correctCitation"_s, {}, u"link"_s)),
      m_buttons(new QWidget)
{
    m_view->setObjectName(u"citations"_s);
    m_view->setAccessibleName(u"Citations"_s);
    m_view->setProperty("role", u"field"_s);
    m_view->setModel(&m_model);
    m_view->setItemDelegate(new CitationDelegate(this));
    m_view->setWordWrap(true);
    m_view->setResizeMode(QListView::Adjust);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_line->setToolTip(u"Type a citation and press Enter, or press F1 on a directive to find and cite its rule"_s);
    m_line->setAccessibleName(u"New citation, as one line"_s);
    m_view->viewport()->installEventFilter(this);
    m_error->hide();
    m_correct->hide();
    setFocusProxy(m_line);
    QPushButton* byFields = widgets::button(u"addCitation"_s, u"By fields…"_s, u"link"_s);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(widgets::row({m_line, byFields}));
    layout->addWidget(m_error);
    layout->addWidget(m_view);
    layout->addWidget(m_correct);
    layout->addWidget(m_buttons);
    widgets::stack(m_buttons)->addLayout(makeButtons());

    connect(m_line, &QLineEdit::returnPressed, this, &CitationsPane::addLine);
    connect(m_line, &QLineEdit::textChanged, m_error, &QWidget::hide);
    connect(byFields, &QPushButton::clicked, this, &CitationsPane::addByFields);
    connect(m_view, &QListView::doubleClicked, this,
            [this](const QModelIndex& index) { change(m_model.citations()[index.row()]); });
    const auto pick = [this](const QModelIndex& index) {
        showCorrection();
        if (index.isValid() && !m_refreshing) {
            emit picked(m_model.citations()[index.row()], m_model.checkAt(index.row()));
        }
    };
    connect(m_view, &QListView::clicked, this, pick);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, pick);
    connect(m_correct, &QPushButton::clicked, this, [this] {
        m_toSelect = m_model.checkAt(m_view->currentIndex().row()).correction;
        m_view->setFocus();
        m_editor.edit(edits::replaceCitation(selected().value_or(Citation()), m_toSelect.value_or(Citation())));
    });
    connect(&current, &CurrentFinding::changed, this, &CitationsPane::refresh);
}

QLayout* CitationsPane::makeButtons()
{
    QHBoxLayout* row = widgets::row({});
    const auto add = [&](const QString& name, const QString& text, const QKeySequence& key, auto act) {
        QPushButton* button = widgets::button(name, text, u"link"_s);
        button->setToolTip(key.toString(QKeySequence::NativeText));
        button->setEnabled(false);
        row->addWidget(button);
        const auto trigger = [this, act] {
            if (const std::optional<Citation> citation = selected()) {
                act(*citation);
            }
        };
        const auto enable = [this, button] { button->setEnabled(selected().has_value()); };
        connect(button, &QPushButton::clicked, this, trigger);
        connect(new QShortcut(key, m_view, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this, trigger);
        connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, enable);
        connect(&m_current, &CurrentFinding::changed, this, enable, Qt::QueuedConnection);
    };
    add(u"editCitation"_s, u"Edit…"_s, Qt::Key_Return, [this](const Citation& citation) { change(citation); });
    add(u"citationUp"_s, u"Move up"_s, Qt::CTRL | Qt::Key_Up,
        [this](const Citation& citation) { m_editor.edit(edits::moveCitation(citation, -1)); });
    add(u"citationDown"_s, u"Move down"_s, Qt::CTRL | Qt::Key_Down,
        [this](const Citation& citation) { m_editor.edit(edits::moveCitation(citation, 1)); });
    add(u"copyCitation"_s, u"Copy"_s, QKeySequence::Copy,
        [](const Citation& citation) { QApplication::clipboard()->setText(citation.line()); });
    row->addStretch();
    add(u"removeCitation"_s, u"Remove"_s, Qt::Key_Delete,
        [this](const Citation& citation) { m_editor.edit(edits::removeCitation(citation)); });
    return row;
}

QString CitationsPane::typedLine() const
{
    return m_line->text();
}

void CitationsPane::setTypedLine(const QString& text)
{
    m_line->setText(text);
}

void CitationsPane::addLine()
{
    const Result<QList<Citation>> citations = parseCitations(m_line->text());
    if (!citations) {
        widgets::showText(m_error, m_line->text().isEmpty() ? QString() : citations.error().message);
        return;
    }
    m_editor.edit({m_current.finding()->id()}, edits::addCitations(*citations), this,
                  [this, typed = m_line->text(), last = citations->last()](const Result<>& added) {
                      if (!added) {
                          widgets::showText(m_error, added.error().message);
                      } else if (m_line->text() == typed) {
                          m_line->clear();
                          m_toSelect = last;
                      }
                  });
}

void CitationsPane::addByFields()
{
    const Finding& finding = *m_current.finding();
    Citation start{.spec = labelOf(finding.imported.model == Model::OpenAcc ? Model::OpenAcc : Model::OpenMp)};
    if (!m_model.citations().isEmpty()) {
        start = {.spec = m_model.citations().last().spec, .version = m_model.citations().last().version};
    }
    openDialog(u"Add Citation"_s, start, [](const Citation& citation) { return edits::addCitations({citation}); });
}

void CitationsPane::change(const Citation& citation)
{
    openDialog(u"Edit Citation"_s, citation,
               [citation](const Citation& changed) { return edits::replaceCitation(citation, changed); });
}

void CitationsPane::openDialog(const QString& title, const Citation& start,
                               std::function<Edit(const Citation&)> makeEdit)
{
    auto* dialog = new CitationDialog(title, start, this);
    connect(dialog, &CitationDialog::entered, this,
            [this, dialog, id = m_current.finding()->id(), makeEdit = std::move(makeEdit)](const Citation& citation) {
                m_editor.edit({id}, makeEdit(citation), dialog, [this, dialog, citation](const Result<>& stored) {
                    m_toSelect = citation;
                    dialog->conclude(stored);
                });
            });
    dialogs::open(dialog);
}

std::optional<Citation> CitationsPane::selected() const
{
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() ? std::optional(m_model.citations()[index.row()]) : std::nullopt;
}

void CitationsPane::refresh()
{
    const std::optional<Citation> wanted = m_toSelect ? std::exchange(m_toSelect, {}) : selected();
    const QScopedValueRollback refreshing(m_refreshing, true);
    const FindingPtr finding = m_current.finding();
    if (finding) {
        m_model.setCitations(finding->values.citations, finding->citationChecks);
    } else {
        m_model.setCitations({});
    }
    if (const qsizetype row = wanted ? m_model.citations().indexOf(*wanted) : -1; row >= 0) {
        m_view->setCurrentIndex(m_model.index(int(row)));
    }
    showCorrection();
    fitList();
}

bool CitationsPane::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        fitList();
    }
    return false;
}

/// The list is as tall as its rows, since the whole record scrolls.
void CitationsPane::fitList()
{
    if (m_model.rowCount() == 0 && m_view->hasFocus()) {
        m_line->setFocus();
    }
    m_view->setVisible(m_model.rowCount() > 0);
    int height = m_view->contentsMargins().top() + m_view->contentsMargins().bottom();
    for (int row = 0; row < m_model.rowCount(); ++row) {
        height += m_view->sizeHintForRow(row);
    }
    m_view->setFixedHeight(height);
}

void CitationsPane::showCorrection()
{
    m_buttons->setVisible(selected().has_value());
    const std::optional<Citation> correction = m_model.checkAt(m_view->currentIndex().row()).correction;
    m_correct->setText(correction ? u"The quote is at %1. Move the citation there"_s.arg(correction->label())
                                  : QString());
    m_correct->setVisible(correction.has_value());
}

} // namespace faultline
