#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline {

struct DerivedFinding;

enum class EditKind { Edit, Undo, Redo };
EnumNames<EditKind> enumNames(EditKind);

/// Describes one change to one field of a finding, as its History tab shows it.
struct HistoryEntry {
    QDateTime when;
    QString author;
    EditKind kind = EditKind::Edit;
    Field field = Field::Title;
    QString before;
    QString after;

    bool operator==(const HistoryEntry&) const = default;
};

/// Says what made a change that the triager did not type.
enum class NewsCause { Import, Rerun, Colleague };
EnumNames<NewsCause> enumNames(NewsCause);

/// Describes one thing that an import, a rerun or a colleague has changed in a finding.
struct NewsItem {
    QDateTime when;
    NewsCause cause = NewsCause::Import;
    QString who;  ///< This names the source, the machine or the colleague, if that is known.
    QString what; ///< This is "status", a cell's label, a field's label or "finding".
    QString before;
    QString after;
    std::optional<CellKey> cellKey; ///< This is set if a cell has changed.
    bool seen = false;

    bool operator==(const NewsItem&) const = default;
};

/// Says how a kind of source describes a finding. Most sources state these texts, and this class returns what they
/// state. A source that words them from the finding's results has a subclass beside its importer.
class SourceWording
{
public:
    virtual ~SourceWording() = default;
    static const SourceWording& asStated();

    /// Returns words such as "wrong answer". If they are empty, the first failing cell's message supplies them.
    virtual QString failure(const DerivedFinding& finding) const;
    /// Returns the title to show until the triager gives one.
    virtual QString title(const DerivedFinding& finding) const;
    /// Returns what the program printed where it failed.
    virtual QString observed(const DerivedFinding& finding) const;
};

/// Holds what a workspace holds about one finding: what was imported, what was measured and what the triager decided.
/// Nothing here has been judged yet. `derive` does that.
struct StoredFinding {
    ImportedFinding imported;
    Origin origin;
    const SourceWording* wording = &SourceWording::asStated();
    QString sourceRevision; ///< This is the revision of `imported.program()`.
    Grid grid;              ///< The source's catalog lays out these rows and columns. Without a catalog it is empty.
    /// Imported runs come first, in their source's order. Faultline's own follow, oldest first, of every revision.
    QList<Run> runs;
    QList<Run> controlRuns; ///< These are the imported runs of the finding's control.
    QList<Run> sideRuns;    ///< These are the runs of other controls, sweeps, drafts and further cases, oldest first.
    QList<Decision> decisions;
    QList<MergeConflict> mergeConflicts;
    QList<HistoryEntry> history; ///< The newest entry comes first.
    QList<NewsItem> news;        ///< The newest item comes first.

    const QString& id() const { return imported.id; }
};

} // namespace faultline
