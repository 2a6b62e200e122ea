#include "models/store/migrations/format1.h"

#include "models/domain/finding/controls.h"
#include "models/domain/offtarget/ownrow.h"
#include "models/domain/program/revision.h"
#include "models/store/keys/codec.h"

namespace faultline {
namespace {

/// Upgrades the records of one finding.
class FindingUpgrade
{
public:
    FindingUpgrade() = default;

    /// `leading` is the imported record that the finding shows, which is that of its highest-ranking source.
    FindingUpgrade(const ImportedFinding& leading, const QList<Decision>& decisions)
    {
        DerivedFinding finding{{.imported = leading}};
        finding.values = overlay(leading.values, decisions);
        const FindingFields& values = finding.values;
        finding.program = values.program ? values.program->program : leading.program();
        m_present = finding.variant();
        m_fileRevision = leading.ownFiles().revision();
        m_oldFileRevision = format1RevisionOf(leading.ownFiles());
        m_sourceRevision = leading.program().revision();
        m_hasOwnProgram = values.program.has_value();

        // Several programs may have shared an old revision. It maps to the first one added, which is the one that is
        // shown.
        add(values);
        add(leading.ownFiles());
        for (const Control& control : controlsOf(finding)) {
            if (control.variant) {
                m_sideVariants << *control.variant;
            }
        }
        if (values.draft) {
            m_sideVariants << *values.draft;
        }
    }

    void add(const Reproducer& program)
    {
        if (const QString old = format1RevisionOf(program); !m_revisions.contains(old)) {
            m_revisions.insert(old, program.revision());
        }
    }

    void add(const FindingFields& values)
    {
        if (values.program) {
            add(values.program->program);
        }
        if (values.draft) {
            add(values.draft->program);
        }
        for (const Variant& control : values.controls) {
            add(control.program);
        }
    }

    /// Format 1 kept only the files of a program that an import had replaced.
    void add(const QList<SourceFile>& files)
    {
        add(Reproducer{files, m_present.program.language, m_present.program.model});
    }

    QString renamed(const QString& old) const { return m_revisions.value(old, old); }

    void apply(FindingFields& values) const
    {
        if (values.verdict) {
            values.verdict->revision = renamed(values.verdict->revision);
        }
        for (Voiding& voiding : values.voidings) {
            voiding.revision = renamedForRows(voiding.revision);
        }
        for (CellMove& cellMove : values.cellMoves) {
            cellMove.revision = renamedForRows(cellMove.revision);
        }
        if (values.program) {
            QString& base = values.program->base;
            base = base == m_oldFileRevision ? m_sourceRevision : renamed(base);
        }
    }

    void apply(Decision& decision) const
    {
        apply(decision.value);
        apply(decision.base);
    }

    /// Upgrades a run. `check` is the one that the run was planned with, if that is known.
    void apply(Run& run, const std::optional<Check>& check = {}) const
    {
        const auto side = std::ranges::find(m_sideVariants, run.variant, &Variant::id);
        const bool isSide = run.purpose != Purpose::Sweep && !run.variant.isEmpty() && side != m_sideVariants.end();
        Variant variant = isSide ? *side : m_present;
        run.revision = isSide && run.revision == format1RevisionOf(variant.program) ? variant.program.revision()
                                                                                    : renamed(run.revision);
        variant.check = check.value_or(variant.check);
        run.conditions = conditionsOf(variant, run.cellKey.toolchain, run.env);
        run.voidCause = run.voidText.isEmpty() ? VoidCause::None : causeInFormat1Text(run.voidText);
    }

private:
    /// Returns the new revision for a checkout's rows. Format 1 gave them the revision of the finding's file, and
    /// format 2 gives them that of the program that its case runs.
    QString renamedForRows(const QString& old) const
    {
        const QString revision = renamed(old);
        return revision == m_fileRevision && !m_hasOwnProgram ? m_sourceRevision : revision;
    }

    Variant m_present;
    QList<Variant> m_sideVariants;
    QHash<QString, QString> m_revisions;
    QString m_oldFileRevision;
    QString m_fileRevision;
    QString m_sourceRevision;
    bool m_hasOwnProgram = false;
};

/// Prepares the upgrade of a finding. `archived.imported` must not be empty. Its history needs to hold only the
/// decisions.
FindingUpgrade upgradeOf(const Archive::ArchivedFinding& archived, const QList<Archive::Source>& sources)
{
    const auto rank = [&](const Archive::ImportedRecord& fact) { return rankOf(sources[fact.source].kind, fact.gone); };
    FindingUpgrade upgrade(std::ranges::max(archived.imported | std::views::reverse, {}, rank).imported,
                           archived.decisions);
    for (const Archive::ImportedRecord& fact : archived.imported) {
        upgrade.add(fact.imported.values);
        upgrade.add(fact.imported.ownFiles());
    }
    for (const MergeConflict& mergeConflict : archived.mergeConflicts) {
        upgrade.add(mergeConflict.decision.value);
    }
    for (const journal::Entry& entry : archived.history | std::views::reverse) {
        if (entry.decision) {
            upgrade.add(entry.decision->value);
        }
    }
    for (const Archive::Program& program : archived.olderPrograms) {
        upgrade.add(program.files);
    }
    return upgrade;
}

void upgradeJob(Job& job, const QHash<QString, FindingUpgrade>& upgrades)
{
    for (PlannedRun& planned : job.runs) {
        upgrades.value(planned.run.finding).apply(planned.run, planned.check);
    }
}

/// Reads what `upgradeOf` needs. Each of the finding's imported records gets a source of its own in `sources`.
Archive::ArchivedFinding readArchivedFinding(Database& database, qint64 finding, QList<Archive::Source>& sources)
{
    Archive::ArchivedFinding archived;
    for (Statement rows = database.query("SELECT kind, gone, body FROM fact JOIN source ON source.id = fact.source "
                                         "WHERE finding = ? ORDER BY fact.id",
                                         finding);
         rows.next();) {
        archived.imported << Archive::ImportedRecord{int(sources.size()), rows.integer(1) != 0,
                                                     decode<ImportedFinding>(rows.text(2))};
        sources << Archive::Source{fromKey<SourceKind>(rows.text(0)).value_or(SourceKind::Page)};
    }
    for (const QString& body : database.texts("SELECT body FROM decision WHERE finding = ? ORDER BY field", finding)) {
        archived.decisions << decode<Decision>(body);
    }
    for (const QString& body : database.texts("SELECT body FROM rival WHERE finding = ?", finding)) {
        archived.mergeConflicts << MergeConflict{decode<Decision>(body)};
    }
    for (const QString& body : database.texts(
             "SELECT after_decision FROM change WHERE finding = ? AND after_decision != '' ORDER BY step", finding)) {
        archived.history << journal::Entry{.decision = decode<Decision>(body)};
    }
    for (const QString& files : database.texts("SELECT files FROM revision WHERE finding = ? ORDER BY hash", finding)) {
        archived.olderPrograms << Archive::Program{.files = decode<QList<SourceFile>>(files)};
    }
    return archived;
}

/// Passes each of a finding's stored texts through `change`. `select` yields a row's id and its text, and `update`
/// takes a text and a row's id.
void rewrite(Database& database, qint64 finding, const char* select, const char* update,
             const std::function<QString(const QString&)>& change)
{
    QList<std::pair<qint64, QString>> texts;
    for (Statement rows = database.query(select, finding); rows.next();) {
        texts.emplace_back(rows.integer(0), rows.text(1));
    }
    for (const auto& [row, text] : std::as_const(texts)) {
        if (const QString changed = text.isEmpty() ? text : change(text); changed != text) {
            database.execute(update, changed, row);
        }
    }
}

void rewriteFinding(Database& database, qint64 finding, const Archive::ArchivedFinding& archived,
                    const FindingUpgrade& upgrade)
{
    const QStringList factRows = database.texts("SELECT id FROM fact WHERE finding = ? ORDER BY id", finding);
    for (qsizetype index = 0; index < factRows.size(); ++index) {
        ImportedFinding imported = archived.imported[index].imported;
        upgrade.apply(imported.values);
        database.execute("UPDATE fact SET revision = ?, body = ? WHERE id = ?", imported.program().revision(),
                         encode(imported), factRows[index].toLongLong());
    }
    const auto ofDecision = [&](const QString& body) {
        auto decision = decode<Decision>(body);
        upgrade.apply(decision);
        return encode(decision);
    };
    rewrite(database, finding, "SELECT rowid, body FROM decision WHERE finding = ?",
            "UPDATE decision SET body = ? WHERE rowid = ?", ofDecision);
    rewrite(database, finding, "SELECT rowid, body FROM rival WHERE finding = ?",
            "UPDATE OR IGNORE rival SET body = ? WHERE rowid = ?", ofDecision);
    rewrite(database, finding, "SELECT rowid, before_decision FROM change WHERE finding = ?",
            "UPDATE change SET before_decision = ? WHERE rowid = ?", ofDecision);
    rewrite(database, finding, "SELECT rowid, after_decision FROM change WHERE finding = ?",
            "UPDATE change SET after_decision = ? WHERE rowid = ?", ofDecision);
    rewrite(database, finding, "SELECT rowid, hash FROM revision WHERE finding = ?",
            "UPDATE OR IGNORE revision SET hash = ? WHERE rowid = ?",
            [&](const QString& old) { return upgrade.renamed(old); });
    rewrite(database, finding, "SELECT id, body FROM run WHERE finding = ?", "UPDATE run SET body = ? WHERE id = ?",
            [&](const QString& body) {
                auto run = decode<Run>(body);
                upgrade.apply(run);
                return encode(run);
            });
}

} // namespace

void upgradeFromFormat1(Database& database)
{
    QList<Job> jobs;
    QHash<QString, FindingUpgrade> upgrades; // This holds only the findings that have jobs.
    for (const QString& body : database.texts("SELECT body FROM job")) {
        jobs << decode<Job>(body);
        for (const PlannedRun& planned : std::as_const(jobs.last().runs)) {
            upgrades[planned.run.finding];
        }
    }

    const QString guard = database.texts("SELECT sql FROM sqlite_schema WHERE name = 'run_never_changes'").value(0);
    database.execute("DROP TRIGGER IF EXISTS run_never_changes");
    for (const QString& name : database.texts("SELECT name FROM finding WHERE id IN (SELECT finding FROM fact)")) {
        const qint64 finding = database.integer("SELECT id FROM finding WHERE name = ?", name);
        QList<Archive::Source> sources;
        const Archive::ArchivedFinding archived = readArchivedFinding(database, finding, sources);
        const FindingUpgrade upgrade = upgradeOf(archived, sources);
        rewriteFinding(database, finding, archived, upgrade);
        if (upgrades.contains(name)) {
            upgrades[name] = upgrade;
        }
    }
    database.executeScript(guard.toUtf8());

    for (Job& job : jobs) {
        upgradeJob(job, upgrades);
        database.execute("UPDATE job SET body = ? WHERE name = ?", encode(job), job.id);
    }
}

void upgradeFromFormat1(Archive& archive)
{
    QHash<QString, FindingUpgrade> upgrades;
    for (Archive::ArchivedFinding& archived : archive.findings) {
        const FindingUpgrade& upgrade = upgrades[archived.id] = upgradeOf(archived, archive.sources);
        for (Archive::ImportedRecord& fact : archived.imported) {
            upgrade.apply(fact.imported.values);
        }
        for (Archive::Program& program : archived.olderPrograms) {
            program.revision = upgrade.renamed(program.revision);
        }
        for (Archive::OwnRun& own : archived.runs) {
            upgrade.apply(own.run);
        }
        for (Decision& decision : archived.decisions) {
            upgrade.apply(decision);
        }
        for (MergeConflict& mergeConflict : archived.mergeConflicts) {
            upgrade.apply(mergeConflict.decision);
        }
        for (journal::Entry& entry : archived.history) {
            if (entry.decision) {
                upgrade.apply(*entry.decision);
            }
        }
    }
    for (Job& job : archive.jobs) {
        upgradeJob(job, upgrades);
    }
}

} // namespace faultline
