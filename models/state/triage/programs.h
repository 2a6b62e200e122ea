#pragma once

#include "models/domain/finding/summary.h"
#include "models/domain/program/programdiff.h"

namespace faultline {

/// One file, control or draft file that the program pane offers as a tab.
struct ProgramTab {
    QString title;
    QString text;       ///< This is the text as it is stored, for copying.
    Program program;    ///< This is the text as it is shown.
    QString draftFile;  ///< For a file of the draft, this is its name, and its editor holds the text.
    QString ownControl; ///< For a control that the user made, this is its id.

    bool operator==(const ProgramTab&) const = default;
};

QList<ProgramTab> programTabsOf(const Finding& finding);

/// A program that a finding's reproducer can be compared with.
struct DiffChoice {
    QString name;
    QString id; ///< For another finding, this is its id. Its program is read once it is chosen.
    Program program;

    bool operator==(const DiffChoice&) const = default;
};

/// Returns the finding's draft, controls and other versions, and then those of its duplicates that are among `all`.
QList<DiffChoice> diffChoicesOf(const Finding& finding, const QList<Summary>& all);

/// Joins files of the finding into one program, as the window shows it.
Program wholeProgramOf(const Finding& finding, const QList<SourceFile>& files);

} // namespace faultline
