#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/domain/matrix/status.h"
#include "models/domain/program/source.h"

namespace faultline {

enum class Kind { Incorrect, Unsupported };
EnumNames<Kind> enumNames(Kind);

/// Holds what a source says about the program's legality. It is shown beside the triager's verdict and never replaces
/// it.
struct ImportedLegality {
    QString words;
    QString why;
    /// This says why a language model's reading contests the program, when that reading does not decide `words`.
    QString dissent;

    /// Returns a sentence for a program that the source refutes or contests, and otherwise an empty string.
    QString warning() const;
    /// Returns true where the words rest on "readings", which OffTarget has language models make.
    bool isModelReading() const;
    /// Returns OffTarget's keyword for `words`, such as "confirmed", or an empty string if it has none.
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

/// Holds commands that came from a source. Faultline shows them, but never runs them.
struct ShownCommands {
    CellKey cellKey;
    bool runsCorrectly = false;
    QStringList lines;

    bool operator==(const ShownCommands&) const = default;
};

/// A control is the reproducer with one change, which must not show the symptom.
struct Control {
    QString what;
    QString results; ///< This describes the results in the source's words.
    QString text;
    bool hasRows = false; ///< It is the control of the finding's case, and `Finding::controls` has its results.
    std::optional<Variant> variant; ///< This is derived, never stored. It is empty if the source gives no program.
    /// This is true if a failed run has met the control's expectation. It is derived, never stored.
    bool metByFailing = false;
    QString file; ///< The text replaces this file of the program. If this is empty, it replaces all of them.

    bool operator==(const Control&) const = default;
};

/// Describes a case other than the one that decides the finding's matrix, such as a run at `-O0`.
struct FurtherCase {
    QString name;
    QString program;    ///< This is empty if the case runs the same program as the deciding case.
    QStringList hashes; ///< Result rows identify the case's file by these hashes.
    QString flags;
    QStringList variables;
    Check check;
    std::optional<Check> controlCheck; ///< This is empty if the case has no control.

    /// Returns the `Run::variant` of its control's runs. Its own runs have `name` there.
    QString controlName() const { return name + u" (control)"_s; }
    bool operator==(const FurtherCase&) const = default;
};

/// Links a finding to its file and its result rows in a checkout.
struct CheckoutLink {
    QString file;     ///< The path is relative to the checkout.
    QString fileHash; ///< This is the SHA-256 of the file's bytes when it was read.
    QString caseName;
    QString outcome; ///< This is OffTarget's key for the failure, such as "wrong_answer".
    Extras extras;
    QString caseProgram; ///< This is the program that the case runs, if it differs from the finding's.
    QString caseFile;    ///< This is the file that holds `caseProgram`, relative to the checkout.
    /// These are the row hashes of the files that are known to have held `ImportedFinding::program`.
    QStringList caseHashes;
    std::optional<Variant> control; ///< These are the check, flags and extras of the case's control.
    QList<FurtherCase> furtherCases;
    /// The website puts these constructs in a generated title. They are set if `ImportedFinding::constructs` has more.
    QStringList titleConstructs;
    QStringList mistakes; ///< Each sentence describes a mistake in the finding's entry or case.

    bool operator==(const CheckoutLink&) const = default;
};

/// Links a finding to its file under `.faultline/`, through which colleagues share their decisions.
struct SharedLink {
    QString hash;        ///< This covers that file and the programs that it names, as they were read.
    QString key;         ///< The workspace that made the finding recognises it by this key. Other findings have none.
    QList<Field> fields; ///< The file gives these fields, even if it gives them as empty.
    QStringList replacedVerdicts; ///< Those who wrote the file had seen the verdicts with these hashes.
    bool hasMarkers = false;      ///< Git has left conflict markers in the file.
    QList<Field> disputed;        ///< The two sides of that conflict give these fields different values.
    QList<FindingFields> rivals;  ///< This holds the other side's values, if any field is disputed.
    bool takesRuns = false;       ///< Faultline's own runs of this finding are shared too.
    QStringList runs;             ///< These are the ids of the runs that are shared already.
    QStringList withdrawnRuns;    ///< Those who made these shared runs have since set their machine up differently.
    /// The checkout's rows were made with this check, these flags and these extras, which the file replaces.
    std::optional<Variant> caseSettings;

    bool operator==(const SharedLink&) const = default;
};

/// Holds everything that one source says about one finding.
struct ImportedFinding {
    QString id;
    FindingFields values;
    Language language = Language::Fortran;
    Model model = Model::OpenMp;
    QList<SourceFile> files; ///< This is empty if the source is a list of issues.
    QList<Control> controls;
    std::optional<Kind> kind;
    QString failure;        ///< This names the failure, such as "wrong answer".
    QStringList constructs; ///< These use the source's names, such as "target teams" or "map".
    QString foundIn;
    QStringList members; ///< These are other reproducers of the same defect.
    ImportedLegality legality;
    QString expected;
    QString observed;
    bool statedNotRun = false;          ///< The source says that no affected compiler has run the program.
    std::optional<Status> statedStatus; ///< This and the five members below come from a source that has no cells.
    QList<FamilyStatus> statedFamilies;
    QStringList statedVersions; ///< These are the failing versions, given as the source's keys.
    QStringList statedTargets;
    bool statedRegression = false;
    QString statedWords; ///< A search for these words finds the finding.
    bool hidden = false;
    int exposure = 0; ///< The source has found the bug's ingredients in this many public repositories.
    std::optional<CheckoutLink> checkout;
    std::optional<SharedLink> shared;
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
    Extras extras() const { return checkout ? checkout->extras : values.extras; }
    /// Returns the check, flags and extras with which the source's result rows were made.
    Variant rowSettings() const;
    QList<FurtherCase> furtherCases() const { return checkout ? checkout->furtherCases : QList<FurtherCase>(); }
    /// Returns the check, flags and extras that the source gives to the control that it has run, if it has any.
    std::optional<Variant> controlSettings() const { return checkout ? checkout->control : std::nullopt; }
    /// Returns what result rows call this finding.
    const QString& caseName() const { return checkout ? checkout->caseName : id; }

    bool operator==(const ImportedFinding&) const = default;
};

/// Lists the kinds of source from lowest to highest rank. When two sources describe the same finding, the one with the
/// higher rank is used.
enum class SourceKind { Rows, IssueList, Page, SiteData, Checkout, Own };
EnumNames<SourceKind> enumNames(SourceKind);

struct Origin {
    SourceKind kind = SourceKind::Own;
    QString path;
    bool gone = false; ///< The source no longer holds the finding, which stays for its edits or runs.
};

/// When several sources describe one finding, the one with the highest rank is used.
inline std::pair<bool, SourceKind> rankOf(SourceKind kind, bool gone)
{
    return {!gone, kind};
}

} // namespace faultline
