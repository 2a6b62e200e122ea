#pragma once

#include "models/domain/messages.h"
#include "models/domain/rulings.h"
#include "models/domain/source.h"
#include "models/domain/status.h"

#include <memory>

namespace faultline {

enum class Kind { Incorrect, Unsupported };
Words<Kind> wordsOf(Kind);

/// A source's own words on legality. They stand beside the triager's verdict and never replace it.
struct ImportedLegality {
    QString words;
    QString why;

    /// True where the words rest on "readings", which OffTarget has language models make.
    bool isModelReading() const;
    bool operator==(const ImportedLegality&) const = default;
};

/// Commands from a source. They are shown, and never run.
struct ShownCommands {
    Place place;
    bool runsCorrectly = false;
    QStringList lines;

    bool operator==(const ShownCommands&) const = default;
};

/// The reproducer with one change, which must pass.
struct Control {
    QString what;
    QString results; ///< In the source's words.
    QString text;

    bool operator==(const Control&) const = default;
};

/// All that one source says about one finding.
struct Facts {
    QString id;
    Editable values;
    Language language = Language::Fortran;
    Model model = Model::OpenMp;
    QList<SourceFile> files;
    QList<Control> controls;
    std::optional<Kind> kind;
    QString failure; ///< "wrong answer".
    QString summary;
    QString foundIn;
    QStringList members; ///< Other reproducers of the same defect.
    ImportedLegality legality;
    QString expected;
    QString observed;
    bool statedNotRun = false; ///< The source says that no affected compiler has run the program.
    QList<Target> targets;
    QList<Report> reports;
    QList<ShownCommands> commands;

    bool operator==(const Facts&) const = default;
};

/// In rising rank: where two sources describe one finding, the later kind here speaks for it.
enum class SourceKind { Page, Own };
Words<SourceKind> wordsOf(SourceKind);

struct Origin {
    SourceKind kind = SourceKind::Own;
    QString path;
    bool gone = false; ///< The source no longer holds the finding, which stays for its edits or runs.
};

enum class EditKind { Edit, Undo, Redo };
Words<EditKind> wordsOf(EditKind);

struct HistoryEntry {
    QDateTime when;
    QString author;
    EditKind kind = EditKind::Edit;
    Field field = Field::Title;
    QString before;
    QString after;
};

/// A snapshot of one finding: what was imported, measured and decided, and what follows from them.
struct Finding {
    Facts facts;
    Origin origin;
    QList<Run> runs; ///< Oldest first, of every revision.
    QList<Decision> decisions;
    QList<HistoryEntry> history; ///< Newest first.

    // Set by `derive`.
    QString revision;
    Editable undecided; ///< The source's values, with borrowed citations.
    Editable values;    ///< With the decisions laid over them.
    Matrix matrix;
    QList<MessageGroup> messages;
    QList<FamilyStatus> families;
    Status status;
    std::optional<Kind> kind;
    QString failure;

    const QString& id() const { return facts.id; }
    bool isPublished() const;
    bool isCurrent(const Run& run) const { return run.revision == revision && run.flags == values.flags; }
    bool isRetired(const Run& run) const;
    bool hasStaleVerdict() const { return values.verdict && values.verdict->revision != revision; }
    /// A page's cells hold only for the flags that the page used.
    bool reportsApply() const { return values.flags == facts.values.flags; }
    QList<Field> conflictingFields() const;
};

using FindingPtr = std::shared_ptr<const Finding>;

/// `borrowed` are the citations to show if the source has none.
void derive(Finding& finding, const QList<Citation>& borrowed);

/// What the list shows of a finding.
struct Summary {
    QString id;
    QString title;
    QString sameAs;
    Status status;
    QStringList failingFamilies;
    std::optional<Legality> verdict;
    bool published = true;
    QList<CellState> rows; ///< The worst cell of each toolchain.

    bool operator==(const Summary&) const = default;
};

Summary summarise(const Finding& finding);

/// The text that a search looks through, case-folded.
QString searchTextOf(const Finding& finding);

} // namespace faultline
