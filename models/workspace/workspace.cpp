#include "models/workspace/workspace.h"

#include "models/store/journal.h"
#include "models/store/records.h"
#include "models/store/schema.h"

#include <QStandardPaths>

#include <pwd.h>
#include <unistd.h>

namespace faultline {
namespace {

using Access = Transaction::Access;

QString author()
{
    const passwd* account = getpwuid(getuid());
    return qEnvironmentVariable("FAULTLINE_AUTHOR", account ? QString::fromLocal8Bit(account->pw_name) : u"unknown"_s);
}

std::unexpected<Error> failIn(const QString& path, const StoreError& error)
{
    return std::unexpected(Error{u"%1: %2."_s.arg(path, error.cause()), true});
}

struct Link {
    QString id;
    Editable values;
};

/// The findings that `id` leads to through same-as, starting with itself, as far as the workspace has them.
QList<Link> sameAsChain(Database& database, QString id)
{
    QList<Link> chain;
    while (!id.isEmpty() && !std::ranges::contains(chain, id, &Link::id)) {
        const std::optional<Finding> finding = records::load(database, id);
        if (!finding) {
            break;
        }
        chain << Link{id, overlay(finding->facts.values, finding->decisions)};
        id = chain.last().values.sameAs;
    }
    return chain;
}

QList<Citation> borrowedCitations(Database& database, const Finding& finding)
{
    const QList<Link> chain = sameAsChain(database, overlay(finding.facts.values, finding.decisions).sameAs);
    if (chain.isEmpty() || chain.last().id == finding.id()) {
        return {};
    }
    QList<Citation> citations = chain.last().values.citations;
    for (Citation& citation : citations) {
        citation.borrowedFrom = chain.last().id;
    }
    return citations;
}

Result<Finding> loadDerived(Database& database, const QString& id, const QString& path)
{
    std::optional<Finding> finding = records::load(database, id);
    if (!finding) {
        return fail(u"%1 has no finding “%2”."_s.arg(path, id));
    }
    derive(*finding, borrowedCitations(database, *finding));
    return std::move(*finding);
}

void refreshSummary(Database& database, const QString& id)
{
    if (std::optional<Finding> finding = records::load(database, id)) {
        // Without borrowed citations, a summary depends on no other finding.
        derive(*finding, {});
        records::setSummary(database, *finding);
    } else {
        records::removeSummary(database, id);
    }
}

Result<> checkSameAs(Database& database, const Finding& finding, const QString& sameAs)
{
    if (sameAs.isEmpty() || sameAs == finding.values.sameAs) {
        return {};
    }
    const QList<Link> chain = sameAsChain(database, sameAs);
    if (chain.isEmpty() && sameAs != finding.undecided.sameAs) {
        return fail(u"Same-as must name a finding in this workspace, and “%1” is none."_s.arg(sameAs));
    }
    if (std::ranges::contains(chain, finding.id(), &Link::id)) {
        return fail(u"Same-as cannot be “%1”: that leads back to this finding."_s.arg(sameAs));
    }
    return {};
}

void importOne(Database& database, const Input& input, ImportReport& report)
{
    QHash<QString, Facts> before;
    for (const Facts& facts : input.findings) {
        if (const std::optional<Finding> known = records::load(database, facts.id)) {
            before[facts.id] = known->facts;
        }
    }
    for (const QString& id : records::replaceFacts(database, input.origin, input.findings)) {
        refreshSummary(database, id);
        if (const std::optional<Finding> rest = records::load(database, id); !rest || rest->origin.gone) {
            report.left << id;
        }
    }
    for (const Facts& facts : input.findings) {
        Finding finding = records::load(database, facts.id).value_or(Finding());
        if (finding.origin.kind != input.origin.kind) {
            report.warnings << u"%1: “%2” is also a finding made from %3, which is the one shown."_s.arg(
                input.origin.path, facts.id, labelOf(finding.origin.kind));
        }
        derive(finding, borrowedCitations(database, finding));
        for (const Decision& decision : std::as_const(finding.decisions)) {
            if (sameField(decision.field, finding.values, finding.facts.values) &&
                sameField(decision.field, finding.values, finding.undecided)) {
                journal::retire(database, facts.id, decision.field);
            }
        }
        refreshSummary(database, facts.id);
        if (!before.contains(facts.id)) {
            report.added << facts.id;
        } else {
            (before[facts.id] == finding.facts ? report.unchanged : report.updated) << facts.id;
        }
    }
}

std::optional<UndoStep> pendingStep(Database& database, EditKind kind)
{
    const QList<std::pair<QString, Field>> fields = journal::pending(database, kind);
    return fields.isEmpty() ? std::nullopt : std::optional(UndoStep{fields.first().first, fields.first().second});
}

} // namespace

QString ImportReport::summary() const
{
    QStringList parts;
    for (const auto& [ids, what] : {std::pair(added, u"added"_s),
                                    {updated, u"updated"_s},
                                    {unchanged, u"unchanged"_s},
                                    {left, u"gone from the source"_s}}) {
        if (!ids.isEmpty()) {
            parts << (parts.isEmpty() ? counted(ids.size(), u"finding") : QString::number(ids.size())) + u' ' + what;
        }
    }
    return parts.isEmpty() ? QString() : parts.join(u", "_s) + u'.';
}

QString Workspace::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/default.faultline"_s;
}

Workspace::Workspace(QString path, Database database)
    : m_path(std::move(path)), m_database(std::move(database)), m_outsideVersion(records::outsideVersion(m_database))
{
}

Result<Workspace> Workspace::open(const QString& path, Missing missing)
{
    try {
        return Workspace(path, openWorkspaceFile(path, missing));
    } catch (const StoreError& error) {
        return failIn(path, error);
    }
}

template <class Body>
auto Workspace::transact(Access access, Body body) -> decltype(body())
{
    try {
        Transaction transaction(m_database, access);
        auto result = body();
        if (result) {
            transaction.commit();
        }
        return result;
    } catch (const StoreError& error) {
        return failIn(m_path, error);
    }
}

Result<QList<Summary>> Workspace::list(const QString& query)
{
    return transact(Access::Read, [&]() -> Result<QList<Summary>> {
        return records::summaries(m_database, query.simplified().toCaseFolded().split(u' ', Qt::SkipEmptyParts));
    });
}

Result<FindingPtr> Workspace::finding(const QString& id)
{
    return transact(Access::Read, [&] {
        return loadDerived(m_database, id, m_path).transform([](Finding&& finding) {
            return std::make_shared<const Finding>(std::move(finding));
        });
    });
}

Result<ImportReport> Workspace::import(const Inputs& inputs)
{
    return transact(Access::Write, [&]() -> Result<ImportReport> {
        ImportReport report{.warnings = inputs.warnings, .errors = inputs.errors};
        for (const Input& input : inputs.good) {
            importOne(m_database, input, report);
        }
        return report;
    });
}

Result<> Workspace::create(const Facts& facts)
{
    return transact(Access::Write, [&]() -> Result<> {
        if (records::load(m_database, facts.id)) {
            return fail(u"The id “%1” is in use in %2. Choose another."_s.arg(facts.id, m_path));
        }
        records::replaceFacts(m_database, {SourceKind::Own, facts.id}, {facts});
        refreshSummary(m_database, facts.id);
        return {};
    });
}

Result<> Workspace::edit(const QString& id, const Edit& edit)
{
    return transact(Access::Write, [&]() -> Result<> {
        const Result<Finding> finding = loadDerived(m_database, id, m_path);
        if (!finding) {
            return fail(finding);
        }
        Editable values = finding->values;
        const Result<> applied = edit.apply(values, {*finding, author()}).and_then([&] {
            return checkSameAs(m_database, *finding, values.sameAs);
        });
        if (!applied) {
            return applied;
        }

        QList<journal::Change> changes;
        for (const Word<Field>& word : wordsOf(Field{})) {
            const Field field = word.value;
            if (sameField(field, values, finding->values) && edit.reaffirm != field) {
                continue;
            }
            changes << journal::Change{id, field, describeField(field, finding->values), describeField(field, values)};
            if (!sameField(field, values, finding->undecided)) {
                Decision decision{.field = field};
                copyField(field, values, decision.value);
                copyField(field, finding->undecided, decision.base);
                changes.last().decision = decision;
            }
        }
        if (!changes.isEmpty()) {
            journal::record(m_database, changes, author(), edit.burst);
            refreshSummary(m_database, id);
        }
        return {};
    });
}

Result<std::optional<UndoStep>> Workspace::replay(EditKind kind)
{
    return transact(Access::Write, [&]() -> Result<std::optional<UndoStep>> {
        std::optional<UndoStep> step = pendingStep(m_database, kind);
        if (step) {
            journal::replay(m_database, kind, author());
            refreshSummary(m_database, step->finding);
        }
        return step;
    });
}

Result<UndoState> Workspace::undoState()
{
    return transact(Access::Read, [&]() -> Result<UndoState> {
        return UndoState{pendingStep(m_database, EditKind::Undo), pendingStep(m_database, EditKind::Redo)};
    });
}

Result<> Workspace::addJob(const Job& job)
{
    return transact(Access::Write, [&]() -> Result<> {
        records::addJob(m_database, job);
        return {};
    });
}

Result<> Workspace::addRuns(const QList<Run>& runs)
{
    return transact(Access::Write, [&]() -> Result<> {
        QStringList ids;
        for (const Run& run : runs) {
            records::addRun(m_database, run);
            appendOnce(ids, run.finding);
        }
        for (const QString& id : std::as_const(ids)) {
            refreshSummary(m_database, id);
        }
        return {};
    });
}

Result<> Workspace::closeJob(const QString& id)
{
    return transact(Access::Write, [&]() -> Result<> {
        records::removeJob(m_database, id);
        return {};
    });
}

Result<QList<Job>> Workspace::openJobs()
{
    return transact(Access::Read, [&]() -> Result<QList<Job>> { return records::jobs(m_database); });
}

Result<bool> Workspace::changedOutside()
{
    return transact(Access::Read, [&]() -> Result<bool> {
        const qint64 version = records::outsideVersion(m_database);
        return std::exchange(m_outsideVersion, version) != version;
    });
}

} // namespace faultline
