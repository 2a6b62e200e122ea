#include "models/workspace/merging.h"

#include "models/store/records.h"
#include "models/store/suiterecords.h"
#include <map>

namespace faultline {
namespace {

class Merger
{
public:
    Merger(Intake& intake, const OtherWorkspace& other)
        : m_intake(intake), m_database(intake.database()), m_archive(other.archive), m_path(other.path)
    {
    }

    void merge()
    {
        // A job can be collected only once, so it comes along only when a workspace is being restored.
        for (const Job& job : sources::all(m_database).isEmpty() ? m_archive.jobs : QList<Job>()) {
            records::addJob(m_database, job);
        }
        for (const Archive::Dossier& dossier : m_archive.findings) {
            mergeFacts(dossier);
            mergeRuns(dossier);
            mergeEdits(dossier);
            m_intake.noteUnchanged(dossier.id);
        }
        for (int index = 0; index < m_archive.sources.size(); ++index) {
            if (m_archive.sources[index].kind == SourceKind::Rows) {
                sourceAt(index);
            } else if (m_sources.contains(index) && m_archive.sources[index].kind == SourceKind::Checkout) {
                m_intake.keepOnly(m_sources[index], m_present.value(index));
            }
        }
        if (m_withOtherRows > 0) {
            m_intake.report().warnings
                << u"%1 has other result rows for %2. This workspace keeps those of its own checkout: pull it, and refresh."_s
                       .arg(m_path, counted(m_withOtherRows, u"finding"));
        }
        mergeSuites();
        const QList<SavedSearch> mine = records::savedSearches(m_database);
        for (const SavedSearch& search : m_archive.searches) {
            if (!std::ranges::contains(mine, search.name, &SavedSearch::name)) {
                records::saveSearch(m_database, search);
            }
        }
    }

private:
    void mergeSuites()
    {
        for (const SuiteReport& report : m_archive.suites) {
            m_intake.report().suiteResults += suiterecords::add(m_database, report).isNew ? report.results.size() : 0;
        }
        const QList<BucketRuling> mine = suiterecords::rulings(m_database);
        for (const BucketRuling& theirs : m_archive.buckets) {
            const auto own = std::ranges::find(mine, theirs.signature, &BucketRuling::signature);
            if (own == mine.end()) {
                suiterecords::rule(m_database, theirs);
            } else if (own->finding != theirs.finding || own->why != theirs.why) {
                m_intake.report().warnings
                    << u"%1 rules otherwise on the bucket “%2”: %3. This workspace keeps its own ruling."_s.arg(
                           m_path, theirs.signature, theirs.finding + theirs.why);
            }
        }
    }

    bool hasSameRows(sources::Id mine, const Archive::Source& theirs)
    {
        return std::ranges::all_of(theirs.cases, [&](const Archive::CaseRows& rows) {
            return sources::rows(m_database, mine, rows.name) == rows.packed;
        });
    }

    /// This workspace cannot refresh it, so only another merge can bring it up to date.
    bool isMergedCheckout(const Origin& origin)
    {
        const auto [known, isNew] = m_merged.try_emplace(origin.path);
        if (isNew) {
            known->second =
                sources::manifest(m_database, sources::find(m_database, {SourceKind::Checkout, origin.path})).isEmpty();
        }
        return origin.kind == SourceKind::Checkout && known->second;
    }

    /// Enters the source, with its catalog and rows. One that shares a path with a source here may still be another
    /// file.
    const sources::Source& sourceAt(int index)
    {
        if (m_sources.contains(index)) {
            return m_sources[index];
        }
        const Archive::Source& theirs = m_archive.sources[index];
        Origin origin{theirs.kind, theirs.path};
        const sources::Id mine = sources::find(m_database, origin);
        const bool isTheirs = theirs.kind == SourceKind::Rows ? hasSameRows(mine, theirs) : isMergedCheckout(origin);
        if (mine != 0 && !isTheirs) {
            origin.path += u" (as in %1)"_s.arg(m_path);
        }
        const sources::Source& source = m_sources[index] = sources::enter(m_database, origin);
        if (theirs.kind == SourceKind::Checkout) {
            sources::setCatalog(m_database, source.id, theirs.catalog);
        }
        QMap<QString, QByteArray> cases;
        for (const QString& name : sources::casesOf(m_database, source.id)) {
            cases[name] = {};
        }
        for (const Archive::CaseRows& rows : theirs.cases) {
            cases[rows.name] = rows.packed;
        }
        for (const auto& [name, packed] : cases.asKeyValueRange()) {
            if (sources::rows(m_database, source.id, name) != packed) {
                m_intake.setRows(source, name, packed);
            }
        }
        return source;
    }

    void takeFact(const Archive::Fact& fact, const QString& revision)
    {
        const sources::Source& source = sourceAt(fact.source);
        const QString& id = fact.facts.id;
        const auto update = Intake::Update::of(fact.facts, revision, sources::encodedFacts(m_database, source.id, id));
        sources::putFacts(m_database, source, update.facts);
        if (fact.gone) {
            sources::markGone(m_database, source.id, id);
        }
        m_intake.touch(id, update.changes.join(u", "_s));
    }

    bool hasOtherRows(const Archive::Fact& fact, const records::Stored& mine) const
    {
        const QList<Archive::CaseRows>& cases = m_archive.sources[fact.source].cases;
        const auto rows = std::ranges::find(cases, fact.facts.caseName(), &Archive::CaseRows::name);
        return fact.facts.checkout && rows != cases.end() && !mine.rowTables.contains(rows->packed);
    }

    void mergeFacts(const Archive::Dossier& dossier)
    {
        const std::optional<records::Stored> mine = records::fetch(m_database, dossier.id);
        for (const Archive::Fact& fact : dossier.facts) {
            const QString revision = fact.facts.program().revision();
            const SourceKind kind = m_archive.sources[fact.source].kind;
            if (!fact.gone) {
                m_present[fact.source] << dossier.id;
            }
            const bool updates = mine && kind == SourceKind::Checkout && isMergedCheckout(mine->finding.origin);
            if (!mine || (!fact.gone && kind != SourceKind::Own && (updates || kind > mine->finding.origin.kind))) {
                takeFact(fact, revision);
            } else if (!fact.gone && revision != mine->finding.sourceRevision && !fact.facts.files.isEmpty()) {
                addOlderProgram(m_database, dossier.id, {revision, fact.facts.files});
                m_intake.report().warnings
                    << u"%1 has another program for “%2”. This workspace keeps its own, so verdicts and runs of the other are stale here."_s
                           .arg(m_path, dossier.id);
            } else if (!fact.gone && hasOtherRows(fact, *mine)) {
                ++m_withOtherRows;
            }
        }
        for (const Archive::Program& program : dossier.olderPrograms) {
            addOlderProgram(m_database, dossier.id, program);
        }
    }

    void mergeRuns(const Archive::Dossier& dossier)
    {
        for (auto [run, output] : dossier.runs) {
            run.finding = dossier.id;
            run.observation.output = output;
            if (records::addRun(m_database, run)) {
                m_intake.touch(dossier.id, u"runs"_s);
            }
        }
    }

    void mergeEdits(const Archive::Dossier& dossier)
    {
        QList<journal::Entry> onlyMine = journal::entries(m_database, dossier.id);
        QMap<Field, QList<journal::Entry>> news;
        for (const journal::Entry& entry : dossier.history) {
            const auto twin = std::ranges::find(onlyMine, entry.history, &journal::Entry::history);
            if (twin != onlyMine.end()) {
                onlyMine.erase(twin);
            } else {
                journal::addEntry(m_database, dossier.id, entry);
                news[entry.history.field] << entry;
            }
        }
        for (const auto& [field, entries] : news.asKeyValueRange()) {
            const auto standing = std::ranges::find(dossier.decisions, field, &Decision::field);
            const bool diverged = std::ranges::any_of(
                onlyMine, [&](const journal::Entry& entry) { return entry.history.field == field; });
            mergeField(dossier.id, field,
                       standing == dossier.decisions.end() ? retired(dossier, entries.last().decision) : *standing,
                       diverged ? QList<journal::Entry>() : entries);
        }
        for (const Rival& rival : dossier.rivals) {
            if (news.contains(rival.decision.field)) {
                journal::addRival(m_database, dossier.id, rival);
            }
        }
    }

    /// A decision that their source came to agree with still counts here, where the source may be older. One that they
    /// merged and did not take does not.
    static std::optional<Decision> retired(const Archive::Dossier& dossier, const std::optional<Decision>& last)
    {
        const bool agreed = last && std::ranges::any_of(dossier.facts, [&](const Archive::Fact& fact) {
                                return sameField(last->field, last->value, fact.facts.values);
                            });
        return agreed ? last : std::nullopt;
    }

    /// Whether their edits started from this value and led to theirs. Having it in their history is not enough: a merge
    /// copies the history of a decision that it does not take.
    static bool leadsTo(const Decision& mine, const std::optional<Decision>& theirs, const QList<journal::Entry>& edits)
    {
        QString text = describeField(mine.field, mine.value);
        const journal::Entry* last = nullptr;
        for (const journal::Entry& edit : edits) {
            if (edit.history.before == text) {
                text = edit.history.after;
                last = &edit;
            }
        }
        return last && (theirs ? text == describeField(theirs->field, theirs->value) : !last->decision);
    }

    /// `edits` are theirs that are new here, or none if this workspace has edits of the field that they lack.
    void mergeField(const QString& id, Field field, const std::optional<Decision>& theirs,
                    const QList<journal::Entry>& edits)
    {
        const QList<Decision> decisions = journal::decisions(m_database, id);
        const auto mine = std::ranges::find(decisions, field, &Decision::field);
        m_intake.touch(id, labelOf(field));
        if (mine == decisions.end() || leadsTo(*mine, theirs, edits)) {
            journal::adopt(m_database, id, field, theirs);
        } else if (theirs && !readsTheSame(field, mine->value, theirs->value)) {
            journal::addRival(m_database, id, {*theirs, m_path});
            m_intake.report().warnings
                << u"%1 has decided the %2 of “%3” otherwise. Both values are kept: choose one in the window."_s.arg(
                       m_path, labelOf(field), id);
        }
    }

    Intake& m_intake;
    Database& m_database;
    const Archive& m_archive;
    QString m_path;
    QHash<int, sources::Source> m_sources;
    QHash<int, QSet<QString>> m_present; ///< By their source, the findings that it still holds.
    std::map<QString, bool> m_merged;
    qsizetype m_withOtherRows = 0;
};

} // namespace

void merge(Intake& intake, const OtherWorkspace& other)
{
    Merger(intake, other).merge();
}

} // namespace faultline
