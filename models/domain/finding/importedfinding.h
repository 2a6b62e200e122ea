#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/domain/matrix/status.h"
#include "models/domain/program/source.h"

namespace faultline {

enum class Kind { Incorrect, Unsupported };
EnumNames<Kind> enumNames(Kind);

/// A source's own words on legality. They stand beside the triager's verdict and never replace it.
struct ImportedLegality {
    QString words;
    QString why;
    QString dissent; ///< Why a language model's reading contests the program, where that does not decide the words.

    /// Returns a sentence for a program that the source refutes or contests, and otherwise an empty string.
    QString warning() const;
    /// True where the words rest on "readings", which OffTarget has language models make.
    bool isModelReading() const;
    /// OffTarget's one word for these words, such as "confirmed". Empty for words that it does not use.
    QString key() const;
    static ImportedLegality of(const QString& key, const QString& why);
    bool operator==(const ImportedLegality&) const = default;
};

/// A passage of a maintainer's ruling has this as its `Citation::borrowedFrom`. No finding's file holds it.
inline const QString rulingOrigin = u"the maintainer's ruling"_s;

inline bool isFromRuling(const Citation& citation)
{
    return citation.borrowedFrom == rulingOrigin;
}

/// Commands from a source. They are shown, and never run.
struct ShownCommands {
    CellKey cellKey;
    bool runsCorrectly = false;
    QStringList lines;

    bool operator==(const ShownCommands&) const = default;
};

/// The reproducer with one change, which must not show the symptom.
struct Control {
    QString what;
    QString results; ///< In the source's words.
    QString text;
    bool hasRows = false; ///< It is the control of the finding's case, and `Finding::controls` has its results.
    std::optional<Variant> variant; ///< Derived, never stored. Nothing where the source gives no program.
    bool metByFailing = false;      ///< Derived, never stored. A run that failed has met the control's expectation.

    bool operator==(const Control&) const = default;
};

/// A case of a finding beside the one that decides its matrix, such as a run at `-O0`.
struct FurtherCase {
    QString name;
    QString program;    ///< Empty if it is the program of the deciding case.
    QStringList hashes; ///< What rows call the file that it runs.
    QString flags;
    QStringList variables;
    Check check;
    std::optional<Check> controlCheck; ///< Nothing if it has no control.

    /// Returns the `Run::variant` of its control's runs. Its own runs have `name` there.
    QString controlName() const { return name + u" (control)"_s; }
    bool operator==(const FurtherCase&) const = default;
};

/// What ties a finding to its file and its result rows in a checkout.
struct CheckoutLink {
    QString file;     ///< Relative to the checkout.
    QString fileHash; ///< SHA-256 of its bytes when it was read.
    QString caseName;
    QString outcome; ///< "wrong_answer".
    Extras extras;
    QString caseProgram;    ///< The program that the case runs, if that is not the finding's.
    QString caseFile;       ///< The file that holds `caseProgram`, relative to the checkout.
    QStringList caseHashes; ///< What rows call the files that are known to have held `ImportedFinding::program`.
    std::optional<Variant> control; ///< The check, flags and extras of the case's control.
    QList<FurtherCase> furtherCases;
    QStringList
        titleConstructs; ///< Those that the website puts in a made-up title, if `ImportedFinding::constructs` has more.
    QStringList mistakes; ///< Sentences about what is wrong with the finding's entry or case.

    bool operator==(const CheckoutLink&) const = default;
};

/// All that one source says about one finding.
struct ImportedFinding {
    QString id;
    FindingFields values;
    Language language = Language::Fortran;
    Model model = Model::OpenMp;
    QList<SourceFile> files; ///< Empty if the source is a list of issues.
    QList<Control> controls;
    std::optional<Kind> kind;
    QString failure;        ///< "wrong answer".
    QStringList constructs; ///< As the source names them: "target teams", "map".
    QString foundIn;
    QStringList members; ///< Other reproducers of the same defect.
    ImportedLegality legality;
    QString expected;
    QString observed;
    bool statedNotRun = false;          ///< The source says that no affected compiler has run the program.
    std::optional<Status> statedStatus; ///< From a source that has no cells, like the five below.
    QList<FamilyStatus> statedFamilies;
    QStringList statedVersions; ///< That fail, as the source's keys.
    QStringList statedTargets;
    bool statedRegression = false;
    QString statedWords; ///< To be found by.
    bool hidden = false;
    std::optional<CheckoutLink> checkout;
    QList<Target> targets;
    QList<ReportedCell> reports;
    QList<ShownCommands> commands;

    /// Returns the finding's own files as a program.
    Reproducer ownFiles() const { return {files, language, model}; }
    /// Returns the program that the source's check and results belong to.
    Reproducer program() const;
    /// Returns true if the finding's case runs another program than its own file holds.
    bool hasRewrittenProgram() const { return checkout && !checkout->caseProgram.isEmpty() && !files.isEmpty(); }
    /// Returns sentences on what the triager should know before trusting this source.
    QStringList notices() const;
    /// Returns the flags and variables that the source adds for single toolchains or runs.
    Extras extras() const { return checkout ? checkout->extras : Extras(); }
    QList<FurtherCase> furtherCases() const { return checkout ? checkout->furtherCases : QList<FurtherCase>(); }
    /// Returns the check, flags and extras that the source gives to the control that it has run, if it has any.
    std::optional<Variant> controlSettings() const { return checkout ? checkout->control : std::nullopt; }
    /// Returns what result rows call this finding.
    const QString& caseName() const { return checkout ? checkout->caseName : id; }

    bool operator==(const ImportedFinding&) const = default;
};

/// In rising rank: where two sources describe one finding, the later kind here speaks for it.
enum class SourceKind { Rows, IssueList, Page, SiteData, Checkout, Own };
EnumNames<SourceKind> enumNames(SourceKind);

struct Origin {
    SourceKind kind = SourceKind::Own;
    QString path;
    bool gone = false; ///< The source no longer holds the finding, which stays for its edits or runs.
};

} // namespace faultline
