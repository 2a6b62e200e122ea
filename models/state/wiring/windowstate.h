#pragma once

#include "models/jobs/jobs.h"
#include "models/state/compare/comparisonloader.h"
#include "models/state/compare/familyreleases.h"
#include "models/state/compare/importedsuites.h"
#include "models/state/compare/paircomparison.h"
#include "models/state/compare/pairreport.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/entry/capturer.h"
#include "models/state/findinglist.h"
#include "models/state/imports.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/state/openjobs.h"
#include "models/state/openworkspace.h"
#include "models/state/qualify/buckets.h"
#include "models/state/qualify/suiteruns.h"
#include "models/state/rerun/connectiontests.h"
#include "models/state/rerun/discoveries.h"
#include "models/state/rerun/joblauncher.h"
#include "models/state/rerun/machineeditor.h"
#include "models/state/rerun/reductions.h"
#include "models/state/tickets/ticketlist.h"
#include "models/state/transfer/exporter.h"
#include "models/state/transfer/importer.h"
#include "models/state/triage/inbox.h"
#include "models/state/triage/knownspecs.h"
#include "models/state/triage/outsideeditor.h"
#include "models/state/triage/queuecounts.h"
#include "models/state/triage/similarfindings.h"
#include "models/state/triage/waiting.h"
#include "models/state/undohistory.h"

namespace faultline {

/// Constructs the objects that make up the window's state, and hands each the others that it needs. Only `app` and the
/// tests include this file: a page or dialog receives just the objects that it uses.
///
/// No call on these objects waits. Each answers with a signal or a `Reply`.
struct WindowState {
    WindowState();

    Notifier notifier;
    EditGuard guard; ///< Only the thread's tasks touch it, and they run until the thread ends, so it comes first.
    WorkspaceThread thread;
    Jobs jobs{thread, Channel::Prompts::Signalled};
    Imports imports{thread};

    OpenWorkspace workspace{thread, notifier};
    FindingList list{thread, notifier};
    CurrentFinding current{thread, guard, workspace, list, notifier};
    Editor editor{thread, guard, workspace, list, current, notifier};
    UndoHistory undo{thread, guard, current, editor, notifier};
    SimilarFindings similar{thread, list, current};
    Inbox inbox{thread, list, current, notifier};
    QueueCounts queueCounts{thread, list};
    OutsideEditor outsideEditor{thread, workspace, editor, notifier};
    KnownSpecs knownSpecs{thread, imports, current};
    Waiting waiting{current, editor};
    TicketList tickets{thread, list, notifier};

    MachineList machines{thread, notifier};
    OpenJobs openJobs{thread, jobs, machines, notifier};
    MachineEditor machineEditor{thread, machines, openJobs, notifier};
    ConnectionTests connectionTests{jobs};
    Discoveries discoveries{thread, jobs};
    Capturer capturer{thread, jobs, machines, current, notifier};
    JobLauncher launcher{thread, workspace, list, machines, jobs, notifier};
    Reductions reductions{thread, jobs, machines, notifier};

    ComparisonLoader comparisons{thread, jobs, notifier};
    PairComparison pair{thread, comparisons};
    PairReport pairReport{thread, pair, notifier};
    FamilyReleases releases{thread, comparisons, notifier};
    ImportedSuites suites{thread, notifier};
    Buckets buckets{thread, suites, list, notifier};
    SuiteRuns suiteRuns{thread, jobs, launcher, comparisons, notifier};

    Importer importer{imports, workspace, list, current, notifier};
    Exporter exporter{thread, workspace, machines, notifier};
};

} // namespace faultline
