#include "models/domain/offtarget/importedruns.h"

#include "models/domain/offtarget/checkoutwording.h"
#include "models/domain/offtarget/ownrow.h"

#include <QSet>
#include <QTimeZone>

namespace faultline {
namespace {

/// Describes the program and settings that the rows of one case are assumed to have run.
struct RowSubject {
    QString text;       ///< This is the program as its file now holds it.
    QStringList hashes; ///< Rows are known to identify that program by these hashes.
    QString revision;
    QString flags;
    QStringList variables;

    static RowSubject of(const StoredFinding& finding)
    {
        const ImportedFinding& imported = finding.imported;
        const QString text = imported.program().files.value(0).text;
        const Variant settings = imported.rowSettings();
        return {text, imported.checkout ? imported.checkout->caseHashes : QStringList{rowHashOf(text.toUtf8())},
                finding.sourceRevision, settings.flags, settings.extras.variables};
    }

    static RowSubject of(const StoredFinding& finding, const FurtherCase& further)
    {
        RowSubject subject = further.program.isEmpty() ? of(finding) : RowSubject{.text = further.program};
        if (!further.program.isEmpty()) {
            const Reproducer program = finding.imported.program();
            subject.revision = program.withFiles({{program.files.value(0).name, further.program}}).revision();
        }
        subject.hashes << further.hashes;
        subject.flags = further.flags;
        subject.variables = further.variables;
        return subject;
    }
};

/// Turns one table's rows into runs, which share each distinct text.
class Reader
{
public:
    Reader(const StoredFinding& finding, const Catalog& catalog, const RowTable& table, RowSubject subject)
        : m_finding(finding),
          m_catalog(catalog),
          m_table(table),
          m_subject(std::move(subject)),
          m_texts(table.textCount()),
          m_observations(table.textCount())
    {
    }

    const QString& text(const RowTable::Row& row, RowText which)
    {
        QString& decoded = m_texts[row[which]];
        if (decoded.isNull() && row[which] != 0) {
            decoded = QString::fromUtf8(m_table.text(row[which]));
        }
        return decoded;
    }

    /// Returns false if the row's cell cannot be determined without a catalog.
    bool canPlace(const RowTable::Row& row) const { return row[RowText::Own] != 0 || !m_catalog.toolchains.isEmpty(); }

    /// Fills in a new run. A run is large, and an import makes a million, so each is made where it stays.
    void read(const RowTable::Row& row, Run& run)
    {
        std::optional<Observation>& observation = m_observations[row[RowText::Observation]];
        if (!observation) {
            observation = parseObservation(m_table.text(row[RowText::Observation])).value_or(Observation());
        }
        run.revision = m_subject.revision;
        run.flags = m_subject.flags;
        run.env = text(row, RowText::Env);
        run.observation = *observation;
        run.file = text(row, RowText::File);
        run.line = row.line;
        if (row[RowText::Own] == 0) {
            assignCell(run, row);
            run.fromCheckout = true;
            // A control's row has the hash of the control's file.
            run.olderProgram =
                row[RowText::Sha] != 0 && row[RowText::Variant] == 0 && !namesTheProgram(text(row, RowText::Sha));
            if (m_isEdited && row[RowText::Variant] == 0 && (run.olderProgram || row[RowText::Sha] == 0)) {
                run.revision = u"row-"_s + text(row, RowText::Sha);
            }
        } else {
            m_ownRows.read(text(row, RowText::Own), run);
        }
    }

    void addDetail(Run& run, const RowTable::Row& row)
    {
        run.id = run.id.isEmpty() ? idOf(row) : run.id;
        run.finding = m_finding.id();
        run.machine = text(row, RowText::Machine);
        run.node = text(row, RowText::Node);
        run.compileMs = row.compileMs;
        run.runMs = row.runMs;
        QString& commands =
            m_commands[{row[RowText::Command], row[RowText::Toolchain], row[RowText::Machine], row[RowText::Mode]}];
        if (commands.isNull()) {
            commands = row[RowText::Own] == 0 ? commandsOf(row) : text(row, RowText::Command);
        }
        run.commands = commands;
        if (run.observation.stage == Stage::HarnessError && run.fromCheckout) {
            run.voidCause = VoidCause::Machine;
            run.voidText = (u"harness error "_s + run.observation.body()).simplified();
        }
        if (row.date != 0) {
            run.started = QDateTime::fromSecsSinceEpoch(row.date, QTimeZone::UTC);
        }
    }

private:
    bool namesTheProgram(const QString& hash)
    {
        if (m_subject.hashes.contains(hash)) {
            return true;
        }
        if (!std::exchange(m_hasSearched, true)) {
            m_subject.hashes << rowHashesBefore(Additions::Any, m_subject.text);
        }
        return m_subject.hashes.contains(hash);
    }

    void assignCell(Run& run, const RowTable::Row& row)
    {
        const QString& key = text(row, RowText::Toolchain);
        const CatalogToolchain* toolchain = m_catalog.toolchain(key);
        const CatalogTarget* target = m_catalog.target(text(row, RowText::Machine), text(row, RowText::Mode));
        run.offMatrix = !toolchain || !target || !toolchain->applies(*target, m_finding.imported.model);
        run.cellKey = {toolchain ? toolchain->toolchain : Toolchain{key, {}},
                       run.offMatrix ? offMatrixTarget(key) : target->target.name};
    }

    /// Returns the id of a row's run. A voiding refers to it, so it depends on the row's content and not on its
    /// position.
    QString idOf(const RowTable::Row& row) const
    {
        QByteArray content = QByteArray::number(row.date);
        for (const RowText which : {RowText::Toolchain, RowText::Machine, RowText::Mode, RowText::Env, RowText::Variant,
                                    RowText::Sha, RowText::Observation}) {
            content.append('\0').append(m_table.text(row[which]));
        }
        return u"row-"_s + rowHashOf(content);
    }

    QString commandsOf(const RowTable::Row& row)
    {
        const QString& machine = text(row, RowText::Machine);
        const CatalogTarget* target = m_catalog.target(machine, text(row, RowText::Mode));
        if (row[RowText::Command] == 0 || !target || !m_finding.imported.checkout) {
            return text(row, RowText::Command);
        }
        const auto install = std::ranges::find_if(m_catalog.installs, [&](const CatalogInstall& known) {
            return known.base == text(row, RowText::Toolchain) && known.machine == machine;
        });
        return u"%1\n%2\n%3"_s
            .arg(install == m_catalog.installs.end() ? QString() : install->setup, text(row, RowText::Command),
                 u"%1 %2 OMP_TARGET_OFFLOAD=mandatory ./repro"_s.arg(target->variables, m_subject.variables.join(u' '))
                     .simplified())
            .trimmed();
    }

    const StoredFinding& m_finding;
    const Catalog& m_catalog;
    const RowTable& m_table;
    RowSubject m_subject;
    OwnRowReader m_ownRows{m_finding.imported};
    bool m_isEdited = m_subject.text.contains(editedProgramMark);
    bool m_hasSearched = false;
    QStringList m_texts;
    QMap<std::array<quint32, 4>, QString> m_commands;
    QList<std::optional<Observation>> m_observations;
};

/// Returns true if a run may have been voided, or may be a copy of another.
bool needsRunIds(const StoredFinding& finding, const QList<RowTable>& tables)
{
    const auto hasReruns = [](const RowTable& table) {
        return std::ranges::any_of(table.rows(), [](const RowTable::Row& row) { return row[RowText::Own] != 0; });
    };
    return tables.size() > 1 || !finding.runs.isEmpty() || !finding.decisions.isEmpty() ||
           std::ranges::any_of(tables, hasReruns);
}

} // namespace

void addImportedRuns(StoredFinding& finding, const Catalog& catalog, const QList<RowTable>& tables, RunDetail detail)
{
    finding.grid = catalog.grid(finding.imported.model);
    if (finding.imported.checkout) {
        finding.wording = &checkoutWording();
    }
    if (needsRunIds(finding, tables)) {
        detail = RunDetail::Whole;
    }
    const QList<Run> own = std::exchange(finding.runs, {});
    for (const RowTable& table : tables) {
        QSet<QString> known;
        for (const Run& run : own + finding.runs + finding.controlRuns) {
            known << run.id;
        }
        Reader reader(finding, catalog, table, RowSubject::of(finding));
        finding.runs.reserve(finding.runs.size() + table.rows().size() + own.size());
        for (const RowTable::Row& row : table.rows()) {
            const QString& variant = reader.text(row, RowText::Variant);
            if (!reader.canPlace(row) || !(variant.isEmpty() || variant == u"control")) {
                continue;
            }
            QList<Run>& runs = variant.isEmpty() ? finding.runs : finding.controlRuns;
            Run& run = runs.emplace_back();
            reader.read(row, run);
            if (detail == RunDetail::Whole) {
                reader.addDetail(run, row);
            }
            if (known.contains(run.id)) {
                runs.removeLast();
            }
        }
    }
    for (const Run& run : own) {
        (run.purpose == Purpose::Evidence ? finding.runs : finding.sideRuns) << run;
    }
}

void addFurtherRuns(StoredFinding& finding, const Catalog& catalog, const FurtherCase& further,
                    const QList<RowTable>& tables)
{
    QList<Run> runs;
    QSet<QString> known;
    for (const RowTable& table : tables) {
        Reader reader(finding, catalog, table, RowSubject::of(finding, further));
        for (const RowTable::Row& row : table.rows()) {
            const QString& variant = reader.text(row, RowText::Variant);
            if (!reader.canPlace(row) || !(variant.isEmpty() || (variant == u"control" && further.controlCheck))) {
                continue;
            }
            Run run;
            reader.read(row, run);
            reader.addDetail(run, row);
            // The deciding case may have a row with the same content, and voiding that one must not void this one.
            run.id += u'-' + further.name;
            // Like a sweep's run, it tries another setting and decides no cell.
            run.purpose = Purpose::Sweep;
            run.variant = variant.isEmpty() ? further.name : further.controlName();
            if (!known.contains(run.id)) {
                runs << std::move(run);
            }
        }
        for (const Run& run : std::as_const(runs)) {
            known << run.id;
        }
    }
    finding.sideRuns << runs;
}

} // namespace faultline
