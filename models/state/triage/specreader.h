#pragma once

#include "models/domain/spec/citationcheck.h"

#include <QImage>
#include <QObject>

namespace faultline {

class CurrentFinding;
class Editor;
class Imports;
class KnownSpecs;
class Notifier;
class WorkspaceThread;

/// Pages through and searches the registered specifications, and cites their lines in the current finding.
class SpecReader : public QObject
{
    Q_OBJECT

public:
    SpecReader(WorkspaceThread& thread, const Imports& imports, KnownSpecs& known, const CurrentFinding& current,
               Editor& editor, Notifier& notifier);

    QStringList labels() const;
    /// Returns the chosen specification, or null if none is registered.
    const SpecificationPtr& specification() const { return m_chosen; }
    /// Returns the page on display, counted from the PDF's first page as 1.
    int sheet() const { return m_shown.second; }
    /// Returns the number that is printed on the page, which is below 1 in the front matter.
    int printedPage() const;

    /// Chooses a specification, and shows its first page or the first match of `searchText`.
    void choose(const QString& label, const QString& searchText);
    void showSheet(int sheet);
    void showPrintedPage(int page);
    /// Shows the heading of the section with this index in the specification's contents.
    void showSection(qsizetype index);
    /// Says how many dots to the inch the page is shown with, so that its picture is sharp enough.
    void setResolution(qreal dotsPerInch);
    void showCitation(const Citation& citation, const CitationCheck& check);
    /// Shows the section about one of `topics`, in the version of `name` that the finding cites, or else the newest.
    void lookUp(const QString& name, const QStringList& topics);
    /// Moves `step` matches on, or to the first match if `step` is 0.
    void search(const QString& text, int step);
    void cite(Specification::Passage passage);

signals:
    /// `labels` or `specification` has changed.
    void libraryChanged();
    /// Another page is on display. `pictureReady` follows.
    void sheetChanged();
    /// `points` is the size of the page.
    void pictureReady(const QImage& picture, QSizeF points);
    void passageChosen(std::optional<faultline::Specification::Passage> passage);
    /// Another workspace has been opened, so nothing is chosen or searched for any more.
    void cleared();
    void lookedUp(bool found);
    void matchesChanged(const QString& text);
    void noticeChanged(const QString& text);

private:
    /// Registers the PDFs that the user has in other workspaces, reads the specifications again, and then calls `next`.
    void withLibrary(std::function<void()> next);
    void readLibrary(std::function<void()> next);
    void clear();
    void drawSheet();
    void setChosen(const QString& label);
    void showPassage(Specification::Passage passage);

    WorkspaceThread& m_thread;
    KnownSpecs& m_known;
    const CurrentFinding& m_current;
    Editor& m_editor;
    Notifier& m_notifier;
    QList<SpecificationPtr> m_library;
    SpecificationPtr m_chosen;
    std::pair<SpecificationPtr, int> m_shown;
    qsizetype m_match = 0;
    /// Pages are drawn with a multiple of this many dots to the inch, so that most steps of the zoom need no new
    /// picture.
    static constexpr int resolutionStep = 144;
    int m_dotsPerInch = resolutionStep;
};

} // namespace faultline
