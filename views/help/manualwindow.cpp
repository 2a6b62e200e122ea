#include "views/help/manualwindow.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/help/manualbrowser.h"

#include <QDir>
#include <QShortcut>
#include <QTreeWidget>

namespace faultline {
namespace {

constexpr int addressRole = Qt::UserRole;

/// Returns the pages of the table of contents in reading order. A page that is not named here comes before the pages
/// for looking things up. The pages for developers can be reached only by links.
QStringList manualPages()
{
    const QString guides =
        u"tutorial triage inbox colours duplicates capturing importing sharing machines reruns reducing suites comparing "
        "citations tickets bundles trackers"_s;
    const QString reference = u"rules glossary command-line workspace installing troubleshooting"_s;
    const auto pagesOf = [](const QString& names) {
        return names.split(u' ').replaceInStrings(QRegularExpression(u"$"_s), u".md"_s);
    };
    const QStringList named = pagesOf(guides + u' ' + reference + u" architecture contributing performance"_s);
    QStringList others = QDir(u":/manual"_s).entryList({u"*.md"_s});
    others.removeIf([&](const QString& page) { return named.contains(page); });
    return pagesOf(guides) + others + pagesOf(reference);
}

} // namespace

void ManualWindow::showFor(QWidget* window)
{
    auto* manual = window->findChild<ManualWindow*>();
    if (!manual) {
        manual = new ManualWindow(window);
    }
    manual->show();
    manual->raise();
    manual->activateWindow();
}

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent, Qt::Window),
      m_contents(new QTreeWidget),
      m_browser(new ManualBrowser),
      m_search(widgets::lineField(u"manualSearch"_s, u"Search this page (Ctrl+F)"_s)),
      m_matches(widgets::label(u"manualMatches"_s, u"muted"_s))
{
    setObjectName(u"manual"_s);
    setWindowTitle(u"Faultline Manual"_s);
    m_contents->setObjectName(u"manualContents"_s);
    m_contents->setAccessibleName(u"Contents"_s);
    m_contents->setHeaderHidden(true);
    m_contents->setFrameShape(QFrame::NoFrame);
    m_search->setAccessibleName(u"Search this page"_s);
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 36);
    QPushButton* back = widgets::button(u"manualBack"_s, u"Back"_s);
    QPushButton* forward = widgets::button(u"manualForward"_s, u"Forward"_s);
    QPushButton* previous = widgets::button(u"manualPreviousMatch"_s, u"Previous"_s, u"link"_s);
    QPushButton* next = widgets::button(u"manualNextMatch"_s, u"Next"_s, u"link"_s);
    back->setToolTip(u"Goes back to where you were (Alt+←)"_s);
    forward->setToolTip(u"Goes forward again (Alt+→)"_s);
    back->setEnabled(false);
    forward->setEnabled(false);
    auto* line = new QFrame;
    line->setProperty("role", u"bar"_s);
    line->setFixedHeight(1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({back, forward, nullptr, m_matches, m_search, previous, next}));
    layout->addWidget(line);
    layout->addWidget(widgets::splitter(Qt::Horizontal, {m_contents, m_browser}, {260, 800}), 1);
    resize(QSize(1060, 820).boundedTo(widgets::roomOnScreen(*this)));
    fillContents();

    const auto addKey = [this](const QKeySequence& key, const std::function<void()>& act) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, act);
    };
    addKey(Qt::ALT | Qt::Key_Left, [back] { back->click(); });
    addKey(Qt::ALT | Qt::Key_Right, [forward] { forward->click(); });
    addKey(Qt::Key_F3, [this] { search(1); });
    addKey(Qt::SHIFT | Qt::Key_F3, [this] { search(-1); });
    addKey(Qt::CTRL | Qt::Key_W, [this] { close(); });
    addKey(Qt::CTRL | Qt::Key_F, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    connect(back, &QPushButton::clicked, m_browser, &QTextBrowser::backward);
    connect(forward, &QPushButton::clicked, m_browser, &QTextBrowser::forward);
    connect(previous, &QPushButton::clicked, this, [this] { search(-1); });
    connect(next, &QPushButton::clicked, this, [this] { search(1); });
    connect(m_search, &QLineEdit::textChanged, this, [this] { search(0); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { search(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); });
    connect(m_browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(m_browser, &QTextBrowser::forwardAvailable, forward, &QWidget::setEnabled);
    connect(m_browser, &QTextBrowser::sourceChanged, this, &ManualWindow::markPlaceInContents);
    const auto follow = [this](const QTreeWidgetItem* item) {
        if (item) {
            m_browser->setSource(item->data(0, addressRole).toUrl());
        }
    };
    connect(m_contents, &QTreeWidget::currentItemChanged, this, follow);
    connect(m_contents, &QTreeWidget::itemClicked, this, follow);
    m_contents->setCurrentItem(m_contents->topLevelItem(0));
    m_browser->setFocus();
}

void ManualWindow::fillContents()
{
    for (const QString& page : manualPages()) {
        QTreeWidgetItem* top = nullptr;
        for (const ManualBrowser::Heading& heading : ManualBrowser::headingsOf(page)) {
            if (!top) {
                top = new QTreeWidgetItem(m_contents, {heading.title});
                top->setData(0, addressRole, ManualBrowser::addressOf(page));
            } else if (heading.level == 2) {
                (new QTreeWidgetItem(top, {heading.title}))
                    ->setData(0, addressRole, ManualBrowser::addressOf(page, heading.anchor));
            }
        }
    }
}

void ManualWindow::markPlaceInContents(const QUrl& source)
{
    QTreeWidgetItem* place = nullptr;
    for (QTreeWidgetItemIterator item(m_contents); *item; ++item) {
        const QUrl address = (*item)->data(0, addressRole).toUrl();
        if (address.fileName() == source.fileName() && (!place || address.fragment() == source.fragment())) {
            place = *item;
        }
    }
    const QSignalBlocker quiet(m_contents);
    m_contents->setCurrentItem(place);
    m_browser->setExtraSelections({});
    m_matches->clear();
    m_match = -1; // The next search starts at the top of the new page.
}

void ManualWindow::search(int step)
{
    const QTextDocument* document = m_browser->document();
    const QString text = m_search->text();
    QList<QTextEdit::ExtraSelection> marks;
    for (QTextCursor found = document->find(text); !found.isNull(); found = document->find(text, found)) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = found;
        mark.format.setBackground(Theme::colors().selection);
    }
    if (marks.isEmpty()) {
        m_matches->setText(text.isEmpty() ? QString() : u"No match on this page"_s);
    } else {
        m_match = step == 0 || m_match < 0 ? 0 : (m_match + step + marks.size()) % marks.size();
        QTextEdit::ExtraSelection& current = marks[m_match];
        current.format.setBackground(Theme::colors().accent);
        current.format.setForeground(Theme::colors().onAccent);
        QTextCursor place = current.cursor;
        place.clearSelection();
        m_browser->setTextCursor(place);
        m_matches->setText(u"%1 of %2"_s.arg(m_match + 1).arg(marks.size()));
    }
    m_browser->setExtraSelections(marks);
}

} // namespace faultline
