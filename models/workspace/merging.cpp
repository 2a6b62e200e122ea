#include "models/workspace/merging.h"

#include "models/domain/comments.h"
#include "models/store/records.h"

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
            }
        }
        const QList<SavedSearch> mine = records::savedSearches(m_database);
        for (const SavedSearch& search : m_archive.searches) {
            if (!std::ranges::contains(mine, search.name, &SavedSearch::name)) {
                records::saveSearch(m_database, search);
            }
        }
    }

private:
    bool hasSameRows(sources::Id mine, const Archive::Source& theirs)
    {
        return std::ranges::all_of(theirs.cases, [&](const Archive::CaseRows& rows) {
            return sources::rows(m_database, mine, rows.name) == rows.packed;
        });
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
        if (const sources::Id mine = sources::find(m_database, origin);
            mine != 0 && !(theirs.kind == SourceKind::Rows && hasSameRows(mine, theirs))) {
            origin.path += u" (as in %1)"_s.arg(m_path);
        }
        const sources::Source& source = m_sources[index] = sources::enter(m_database, origin);
        if (theirs.kind == SourceKind::Checkout) {
            sources::setCatalog(m_database, source.id, theirs.catalog);
        }
        for (const Archive::CaseRows& rows : theirs.cases) {
            if (sources::rows(m_database, source.id, rows.name) != rows.packed) {
                sources::setRows(m_database, source.id, rows.name, rows.packed);
                for (const QString& id : sources::findingsWithCase(m_database, rows.name)) {
                    m_intake.touch(id, u"runs"_s);
                }
            }
        }
        return source;
    }

    void mergeFacts(const Archive::Dossier& dossier)
    {
        const std::optional<records::Stored> mine = records::fetch(m_database, dossier.id);
        for (const Archive::Fact& fact : dossier.facts) {
            const QString revision = revisionOf(fact.facts.files, fact.facts.language);
            const SourceKind kind = m_archive.sources[fact.source].kind;
            const bool outranks = !mine || (!fact.gone && kind > mine->finding.origin.kind && kind != SourceKind::Own);
            if (outranks) {
                const sources::Source& source = sourceAt(fact.source);
                sources::putFacts(m_database, source, sources::Encoded::of(fact.facts, revision));
                if (fact.gone) {
                    sources::markGone(m_database, source.id, dossier.id);
                }
                m_intake.touch(dossier.id, u"a new source"_s);
            } else if (revision != mine->finding.revision && !fact.gone && !fact.facts.files.isEmpty()) {
                addOlderProgram(m_database, dossier.id, {revision, fact.facts.files});
                m_intake.report().warnings
                    << u"%1 has another program for “%2”. This workspace keeps its own, so verdicts and runs of the other are stale here."_s
                           .arg(m_path, dossier.id);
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
        QMap<Field, std::optional<Decision>> news; // Their last word on each field where they have said something new.
        for (const journal::Entry& entry : dossier.history) {
            const auto twin = std::ranges::find(onlyMine, entry.history, &journal::Entry::history);
            if (twin != onlyMine.end()) {
                onlyMine.erase(twin);
            } else {
                journal::addEntry(m_database, dossier.id, entry);
                news[entry.history.field] = entry.decision;
            }
        }
        for (const auto& [field, last] : news.asKeyValueRange()) {
            const auto standing = std::ranges::find(dossier.decisions, field, &Decision::field);
            const bool diverged = std::ranges::any_of(
                onlyMine, [&](const journal::Entry& entry) { return entry.history.field == field; });
            mergeField(dossier.id, field, standing == dossier.decisions.end() ? retired(dossier, last) : *standing,
                       diverged);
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

    void mergeField(const QString& id, Field field, const std::optional<Decision>& theirs, bool diverged)
    {
        const QList<Decision> decisions = journal::decisions(m_database, id);
        const auto mine = std::ranges::find(decisions, field, &Decision::field);
        m_intake.touch(id, labelOf(field));
        if (!diverged || mine == decisions.end()) {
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
};

} // namespace

void merge(Intake& intake, const OtherWorkspace& other)
{
    Merger(intake, other).merge();
}

} // namespace faultline
