#include "models/workspace/transfer/merging.h"

#include "models/store/records.h"
#include "models/store/suiterecords.h"
#include "models/workspace/transfer/decisionmerge.h"

#include <map>
#include <ranges>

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
            const bool areTwins = mergeFacts(dossier);
            mergeRuns(dossier);
            mergeDecisions(m_intake, m_path, dossier, areTwins ? &speakingFact(dossier).facts : nullptr);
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
        m_intake.rememberValues(id);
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

    /// Returns the facts that the other workspace shows. It ranks them as `records::fetch` does.
    const Archive::Fact& speakingFact(const Archive::Dossier& dossier) const
    {
        return *std::ranges::max_element(dossier.facts | std::views::reverse, {}, [this](const Archive::Fact& fact) {
            return std::pair(!fact.gone, m_archive.sources[fact.source].kind);
        });
    }

    /// Returns true if both workspaces have the finding, and at least one of them made it from source files.
    bool mergeFacts(const Archive::Dossier& dossier)
    {
        const std::optional<records::Stored> mine = records::fetch(m_database, dossier.id);
        const bool areTwins = mine && (mine->finding.origin.kind == SourceKind::Own ||
                                       m_archive.sources[speakingFact(dossier).source].kind == SourceKind::Own);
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
                addOlderProgram(m_database, dossier.id, {revision, fact.facts.program().files});
                if (!areTwins) {
                    m_intake.report().warnings
                        << u"%1 has another program for “%2”. This workspace keeps its own, so verdicts and runs of the other are stale here."_s
                               .arg(m_path, dossier.id);
                }
            } else if (!fact.gone && hasOtherRows(fact, *mine)) {
                ++m_withOtherRows;
            }
        }
        for (const Archive::Program& program : dossier.olderPrograms) {
            addOlderProgram(m_database, dossier.id, program);
        }
        return areTwins;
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
