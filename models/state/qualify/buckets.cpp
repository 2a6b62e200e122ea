#include "models/state/qualify/buckets.h"

#include "models/items/suitetables.h"
#include "models/state/compare/importedsuites.h"
#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/state/qualify/testfinding.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

bool isInScope(const SuiteResults::Bucket& bucket, Buckets::Scope scope)
{
    using enum Buckets::Scope;
    switch (scope) {
    case Failing: return !bucket.latest.isEmpty();
    case Undecided: return !bucket.latest.isEmpty() && !bucket.ruling;
    case Linked: return bucket.ruling && !bucket.isDismissed();
    case Dismissed: return bucket.isDismissed();
    case Past: break;
    }
    return bucket.latest.isEmpty();
}

} // namespace

Buckets::Buckets(WorkspaceThread& thread, ImportedSuites& suites, FindingList& list, Notifier& notifier)
    : m_thread(thread), m_suites(suites), m_list(list), m_notifier(notifier)
{
    connect(&suites, &ImportedSuites::changed, this, &Buckets::match);
    connect(&list, &FindingList::reloaded, this, [this] {
        if (!m_results->buckets.isEmpty()) {
            match();
        }
    });
    connect(&thread, &WorkspaceThread::leaving, this, [this] { m_steps.clear(); });
}

void Buckets::match()
{
    const SuiteResultsPtr results = m_suites.results();
    m_thread.workAside([results, findings = m_list.all()] { return matchBuckets(*results, findings); }, this,
                       [this, results, number = ++m_latestMatching](const QList<BucketMatch>& matches) {
                           if (number == m_latestMatching) {
                               emit aboutToChange();
                               m_results = results;
                               m_matches = matches;
                               applyFilter();
                           }
                       });
}

void Buckets::setFilter(const Filter& filter)
{
    emit aboutToChange();
    m_filter = filter;
    applyFilter();
}

void Buckets::applyFilter()
{
    const QStringList words = m_filter.text.split(u' ', Qt::SkipEmptyParts);
    m_rows.clear();
    for (qsizetype index = 0; index < m_results->buckets.size(); ++index) {
        if (passesFilter(index, words)) {
            m_rows << index;
        }
    }
    emit changed();
}

bool Buckets::passesFilter(qsizetype index, const QStringList& words) const
{
    const SuiteResults::Bucket& bucket = m_results->buckets[index];
    if (!isInScope(bucket, m_filter.scope) || m_matches[index].kind != m_filter.match.value_or(m_matches[index].kind)) {
        return false;
    }
    if (!m_filter.toolchain.isEmpty() &&
        !std::ranges::contains(toolchainsOf(*m_results, bucket), m_filter.toolchain, &Toolchain::label)) {
        return false;
    }
    const QString text = words.isEmpty() ? QString()
                                         : QStringList{tables::bucketTitle(*m_results, bucket),
                                                       tables::rulingText(bucket), m_matches[index].finding}
                                               .join(u'\n');
    return std::ranges::all_of(words, [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive) || std::ranges::any_of(bucket.latest, [&](int attempt) {
                   return m_results->tests[m_results->attempts[attempt].test].name.contains(word, Qt::CaseInsensitive);
               });
    });
}

Table Buckets::table() const
{
    return tables::buckets(m_results, m_matches, m_rows);
}

qsizetype Buckets::failingCount() const
{
    return std::ranges::count_if(m_results->buckets,
                                 [](const auto& bucket) { return isInScope(bucket, Scope::Failing); });
}

qsizetype Buckets::undecidedCount() const
{
    return std::ranges::count_if(m_results->buckets,
                                 [](const auto& bucket) { return isInScope(bucket, Scope::Undecided); });
}

const SuiteResults::Attempt& Buckets::exampleOf(const SuiteResults::Bucket& bucket) const
{
    QSet<qint64> ownRuns;
    for (const SuiteFile& file : m_results->files) {
        if (file.origin) {
            ownRuns << file.id;
        }
    }
    const auto fitness = [&](int index) {
        const SuiteResults::Attempt& attempt = m_results->attempts[index];
        const Toolchain& toolchain = m_results->columns[attempt.column].toolchain;
        // The columns are sorted by release, so the newest release is preferred.
        return std::tuple(toolchain.label() == m_filter.toolchain, ownRuns.contains(attempt.file), attempt.column);
    };
    return m_results->attempts[bucket.latest.isEmpty() ? bucket.newest : std::ranges::max(bucket.latest, {}, fitness)];
}

void Buckets::proposeFinding(qsizetype row, QObject* context, std::function<void(const NewFinding&)> handler)
{
    const SuiteResults::Attempt& example = exampleOf(bucketAt(row));
    QList<SuiteResults::Attempt> attempts{example};
    for (const int index : bucketAt(row).latest) {
        const SuiteResults::Attempt& other = m_results->attempts[index];
        if (other.test == example.test && other.source == example.source && other.id != example.id) {
            attempts << other;
        }
    }
    const auto propose = [results = m_results, attempts,
                          taken = m_list.allIds()](Workspace& workspace) -> Result<NewFinding> {
        QList<NewFinding> proposals;
        for (const SuiteResults::Attempt& attempt : attempts) {
            proposals << findingFromTest(*results, attempt, workspace.logOf(attempt.id).value_or(TestLog()));
        }
        NewFinding proposal = proposals.takeFirst();
        for (const NewFinding& other : std::as_const(proposals)) {
            proposal.reportedFailures << other.reportedFailures;
        }
        proposal.id = unusedId(proposal.id, taken);
        return proposal;
    };
    m_thread.read(propose, context, [this, handler = std::move(handler)](const Result<NewFinding>& proposal) {
        m_notifier.report(proposal.transform(handler));
    });
}

void Buckets::decide(const QList<BucketRuling>& rulings, QObject* context, Reply<> reply)
{
    m_thread.write([rulings](Workspace& workspace) { return workspace.ruleOnBuckets(rulings); }, this,
                   [this, rulings, context = QPointer(context),
                    reply = std::move(reply)](const Result<QList<BucketRuling>>& before) {
                       if (before) {
                           m_steps << Step{*before, rulings};
                       }
                       if (context) {
                           reply(before.transform([](const auto&) {}));
                       }
                   });
}

void Buckets::decide(const QList<BucketRuling>& rulings)
{
    decide(rulings, this, m_notifier.reporter());
}

QString Buckets::undoLabel() const
{
    if (m_steps.isEmpty()) {
        return {};
    }
    const QList<BucketRuling>& made = m_steps.last().after;
    const BucketRuling first = made.value(0);
    const QString verb = !first.finding.isEmpty() ? u"linking"_s
                         : first.why.isEmpty()    ? u"reopening"_s
                                                  : u"dismissing"_s;
    return verb + u' ' + counted(made.size(), u"bucket");
}

void Buckets::undo()
{
    if (m_steps.isEmpty()) {
        return;
    }
    const QString label = undoLabel();
    m_thread.write([step = m_steps.takeLast()](
                       Workspace& workspace) { return workspace.restoreBucketRulings(step.before, step.after); },
                   this,
                   [this, label](const Result<>& undone) {
                       m_notifier.report(undone.transform([&] { m_notifier.showStatus(u"Undid %1."_s.arg(label)); }));
                       emit aboutToChange();
                       emit changed();
                   });
}

} // namespace faultline
