#pragma once

#include "models/tickets/evidence/shortfall.h"
#include "models/tickets/evidence/shownprogram.h"

namespace faultline::tickets {

/// What a job needs in order to test a bundle. It holds private paths, and so is no part of what is sent.
struct TestOrder {
    /// The commands of one script as they were recorded, with the program that they build.
    struct Recorded {
        Variant variant;
        QString commands;
        QString buildFolder;
        QString steps;      ///< This is all that the script does with them, before it is scrubbed.
        QString oddExports; ///< These inherited settings could make it run other tools than the machine's.
    };

    QString finding;
    CellKey cellKey;
    QString machine; ///< The ticket's run was made on this machine, if on any.
    QString banner;  ///< That run's compiler said this about itself. It is empty unless Faultline made the run.
    /// This is a hash of the programs and scripts. A test's run has it as its `Run::variant`.
    QString hash;
    QString scriptName;
    int seconds = 0;
    QList<Recorded> recorded; ///< The program's come first, and then those of a control that it is timed against.
    QMap<QString, QString> variables; ///< These stand for the private folders and names.
    QStringList otherVariables;       ///< The script asks for these too, and only a machine's set-up can supply them.
    QString gatheringScript;          ///< This builds the program so that it leaves the attachments. It may be empty.
};

/// What the latest test of a bundle has found.
struct Proof {
    enum class State { Untested, Stale, ShowsBug, LacksBug, Undecided };
    State state = State::Untested;
    QString text;   ///< This says the same in a sentence or two.
    QString output; ///< The script printed this.
};

/// What is attached to a ticket, so that the vendor can see the bug without Faultline.
struct Bundle {
    QList<SourceFile> files; ///< These are the sources, controls, logs and run.sh, named by their paths in the bundle.
    QString commands;        ///< The ticket shows these. They are scrubbed, and carry the variables of the run.
    QString description;     ///< These sentences tell the ticket's reader what is attached and how to run it.
    QList<Shortfall> shortfalls;
    TestOrder order;
    Proof proof;
};

/// Call this before anything else is scrubbed, so that the commands' folders get the plainest variables, and the
/// program's file names are known to the scrubber.
Bundle bundleOf(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber);

} // namespace faultline::tickets
