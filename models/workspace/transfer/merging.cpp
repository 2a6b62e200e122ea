#include "models/workspace/transfer/merging.h"

#include "models/domain/offtarget/rowtable.h"
#include "models/store/contents.h"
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
    Merger(ImportTransaction& transaction, const OtherWorkspace& other)
        : m_transaction(transaction), m_database(transaction.database()), m_archive(other.archive), m_path(other.path)
    {
    }

    void merge()
    {
        // A job can be collected only once, so it comes along only when a workspace is being restored.
        if (sources::all(m_database).isEmpty()) {
            for (const Job& job : m_archive.jobs) {
                records::addJob(m_database, job);
            }
        }
        for (const Archive::ArchivedFinding& archived : m_archive.findings) {
            m_transaction.news().creditMerge(archived.id, m_path);
            if (!archived.history.isEmpty()) {
                m_transaction.news().remember(archived.id);
            }
            const bool areTwins = mergeImported(archived);
            m_transaction.news().adopt(archived.id, archived.news);
            mergeRuns(archived);
            mergeDecisions(m_transaction, m_path, archived, areTwins ? &leadingRecord(archived).imported : nullptr);
            m_transaction.noteUnchanged(archived.id);
        }
        for (int index = 0; index < m_archive.sources.size(); ++index) {
            if (m_archive.sources[index].kind == SourceKind::Rows) {
                sourceAt(index);
            } else if (m_sources.contains(index) && m_archive.sources[index].kind == SourceKind::Checkout) {
                m_transaction.keepOnly(m_sources[index], m_present.value(index));
            }
        }
        if (m_withOtherRows > 0) {
            m_transaction.report().warnings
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
        for (const ParsedSuiteFile& report : m_archive.suites) {
            m_transaction.report().suiteResults += suiterecords::add(m_database, report).results;
        }
        const QList<BucketRuling> mine = suiterecords::rulings(m_database);
        for (const BucketRuling& theirs : m_archive.buckets) {
            const auto own = std::ranges::find(mine, theirs.signature, &BucketRuling::signature);
            if (own == mine.end()) {
                suiterecords::rule(m_database, theirs);
            } else if (own->finding != theirs.finding || own->why != theirs.why) {
                m_transaction.report().warnings
                    << u"%1 decides otherwise on the bucket “%2”: %3. This workspace keeps its own decision."_s.arg(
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

    /// Returns true for a checkout that came with a merge. This workspace cannot refresh it, so only another merge can
    /// bring it up to date.
    bool isMergedCheckout(const Origin& origin)
    {
        const auto [known, isNew] = m_merged.try_emplace(origin.path);
        if (isNew) {
            known->second =
                sources::manifest(m_database, sources::find(m_database, {SourceKind::Checkout, origin.path})).isEmpty();
        }
        return origin.kind == SourceKind::Checkout && known->second;
    }

    /// Returns the other workspace's rows of a case. If those are damaged, it returns the rows that this workspace has
    /// imported from the same path, as the source `mine`.
    QByteArray intactRows(const Archive::CaseRows& theirs, const QString& path, sources::Id mine)
    {
        if (RowTable::unpacked(theirs.packed)) {
            return theirs.packed;
        }
        QByteArray own = sources::rows(m_database, mine, theirs.name);
        if (own.isEmpty()) {
            throw StoreError(u"nothing was merged, because %1 holds damaged result rows for the case %2. Import %3 "
                             u"first, and then merge again"_s.arg(m_path, theirs.name, path));
        }
        m_transaction.report().warnings
            << u"%1 holds damaged result rows for the case %2. Those imported from %3 count instead."_s.arg(
                   m_path, theirs.name, path);
        return own;
    }

    /// Adds the other workspace's source, with its catalog and rows. It may be a different file even if a source here
    /// has the same path.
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
            cases[rows.name] = intactRows(rows, theirs.path, mine);
        }
        for (const auto& [name, packed] : cases.asKeyValueRange()) {
            if (sources::rows(m_database, source.id, name) != packed) {
                m_transaction.setRows(source, name, CompressedRows::of(packed));
            }
        }
        return source;
    }

    void takeFact(const Archive::ImportedRecord& fact, const QString& revision)
    {
        const sources::Source& source = sourceAt(fact.source);
        const QString& id = fact.imported.id;
        // A finding that was made from source files is taken only once, and may be a large project.
        const bool isOwn = source.origin.kind == SourceKind::Own;
        Contents contents(m_database);
        const auto update =
            isOwn ? ImportTransaction::Update::of(sources::Encoded::of(fact.imported, revision, &contents), {})
                  : ImportTransaction::Update::of(fact.imported, revision,
                                                  sources::encodedFinding(m_database, source.id, id));
        m_transaction.rememberValues(id);
        m_transaction.news().remember(id);
        sources::putFinding(m_database, source, update.imported);
        if (fact.gone) {
            sources::markGone(m_database, source.id, id);
        }
        m_transaction.touch(id, update.changes.join(u", "_s));
    }

    bool hasOtherRows(const Archive::ImportedRecord& fact, const records::Record& mine) const
    {
        const QList<Archive::CaseRows>& cases = m_archive.sources[fact.source].cases;
        const auto rows = std::ranges::find(cases, fact.imported.caseName(), &Archive::CaseRows::name);
        return fact.imported.checkout && rows != cases.end() &&
               !std::ranges::contains(mine.rowTables, rows->packed, &CompressedRows::expanded);
    }

    /// Returns the imported record that the other workspace shows. It ranks the records as `records::fetch` does.
    const Archive::ImportedRecord& leadingRecord(const Archive::ArchivedFinding& archived) const
    {
        return *std::ranges::max_element(archived.imported | std::views::reverse, {},
                                         [this](const Archive::ImportedRecord& fact) {
                                             return rankOf(m_archive.sources[fact.source].kind, fact.gone);
                                         });
    }

    /// Merges the finding's imported records. Returns true if both workspaces have the finding, and at least one of
    /// them made it from source files.
    bool mergeImported(const Archive::ArchivedFinding& archived)
    {
        const std::optional<records::Record> mine = records::fetch(m_database, archived.id);
        const bool areTwins = mine && (mine->finding.origin.kind == SourceKind::Own ||
                                       m_archive.sources[leadingRecord(archived).source].kind == SourceKind::Own);
        for (const Archive::ImportedRecord& fact : archived.imported) {
            const QString revision = fact.imported.program().revision();
            const SourceKind kind = m_archive.sources[fact.source].kind;
            if (!fact.gone) {
                m_present[fact.source] << archived.id;
            }
            const bool updates = mine && kind == SourceKind::Checkout && isMergedCheckout(mine->finding.origin);
            if (!mine || (!fact.gone && kind != SourceKind::Own && (updates || kind > mine->finding.origin.kind))) {
                takeFact(fact, revision);
            } else if (!fact.gone && revision != mine->finding.sourceRevision && !fact.imported.files.isEmpty()) {
                addOlderProgram(m_database, archived.id, {revision, fact.imported.program().files});
                if (!areTwins) {
                    m_transaction.report().warnings
                        << u"%1 has another program for “%2”. This workspace keeps its own, so verdicts and runs of the other are stale here."_s
                               .arg(m_path, archived.id);
                }
            } else if (!fact.gone && hasOtherRows(fact, *mine)) {
                ++m_withOtherRows;
            }
        }
        for (const Archive::Program& program : archived.olderPrograms) {
            addOlderProgram(m_database, archived.id, program);
        }
        return areTwins;
    }

    void mergeRuns(const Archive::ArchivedFinding& archived)
    {
        for (auto [run, output] : archived.runs) {
            run.finding = archived.id;
            run.observation.output = output;
            if (records::addRun(m_database, run)) {
                m_transaction.touch(archived.id, u"runs"_s);
            }
        }
    }

    ImportTransaction& m_transaction;
    Database& m_database;
    const Archive& m_archive;
    QString m_path;
    QHash<int, sources::Source> m_sources;
    QHash<int, QSet<QString>> m_present; ///< This maps each source to the findings that it still holds.
    std::map<QString, bool> m_merged;
    qsizetype m_withOtherRows = 0;
};

} // namespace

void merge(ImportTransaction& transaction, const OtherWorkspace& other)
{
    Merger(transaction, other).merge();
}

} // namespace faultline
