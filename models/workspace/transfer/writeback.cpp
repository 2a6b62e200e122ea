#include "models/workspace/transfer/writeback.h"

#include "models/domain/base/linediff.h"
#include "models/domain/offtarget/ruling.h"
#include "models/formats/offtarget/checkout.h"
#include "models/formats/textfile.h"
#include "models/store/journal.h"
#include "models/store/records.h"
#include "models/store/sources.h"
#include "models/workspace/sharing/sharedruns.h"
#include "models/workspace/sharing/waiting.h"
#include "models/workspace/snapshots.h"
#include "models/workspace/transfer/findingwriter.h"

#include <QDir>
#include <QFileInfo>

namespace faultline {
namespace {

class Planner
{
public:
    Planner(Database& database, const QString& root)
        : m_database(database),
          m_target{database, offtarget::Files(root), {.root = root, .isTeamFolder = !offtarget::isCheckout(root)}},
          m_plan(m_target.plan)
    {
        m_target.citations = contentOf(offtarget::paths::citations);
        m_target.index = contentOf(offtarget::paths::index);
    }

    Result<WriteBack> plan(const WriteBack::Additions& additions)
    {
        // A verdict that was written earlier has no decision any more, but may still wait for its ruling.
        QStringList ids = sharing::findingsThatMayWait(m_database) + journal::findingsEverDecided(m_database);
        ids.sort();
        ids.removeDuplicates();
        for (const QString& id : std::as_const(ids)) {
            const std::optional<Finding> finding = snapshots::load(m_database, id);
            if (finding && finding->origin.kind != SourceKind::Own) {
                update(*finding);
            }
        }
        addOwnFindings(additions);
        if (m_plan.candidates.isEmpty() && !offtarget::isRepository(m_plan.root)) {
            return fail(
                u"%1: not the top of an OffTarget checkout, and you have no findings of your own to start a team folder with."_s
                    .arg(m_plan.root));
        }
        for (const QString& id : additions.ids.value_or(QStringList())) {
            if (!std::ranges::contains(m_plan.candidates, id, &WriteBack::Candidate::id)) {
                return fail(
                    u"“%1” cannot be added: only a finding that was made in this workspace, and that no repository has yet, can."_s
                        .arg(id));
            }
        }
        for (const auto& [path, after] :
             {std::pair(offtarget::paths::citations, m_target.citations), {offtarget::paths::index, m_target.index}}) {
            if (const QByteArray before = m_contents.value(path); before != after) {
                m_plan.files << WriteBack::File{path, before, after};
            }
        }
        return m_plan;
    }

private:
    QByteArray contentOf(const QString& path)
    {
        return m_contents[path] = m_target.files.read(path, limits::listBytes).value_or(QByteArray());
    }

    /// Returns why the finding's edits do not belong in this folder, or an empty string if they do.
    QString whyNotHere(const Finding& finding)
    {
        if (finding.origin.kind != SourceKind::Checkout || finding.origin.gone) {
            return u"it is in no checkout"_s;
        }
        const std::optional<CheckoutLink>& link = finding.imported.checkout;
        const bool isHere = finding.origin.path == m_plan.root ||
                            m_target.files.exists(link ? link->file : offtarget::sharedFileOf(finding.id()));
        return isHere ? QString() : u"it is from "_s + finding.origin.path;
    }

    void update(const Finding& finding)
    {
        QList<Field> fields = sharing::waitingFields(finding.imported, finding.decisions);
        if (const QString why = whyNotHere(finding); !why.isEmpty()) {
            if (!fields.isEmpty()) {
                m_plan.kept << u"%1: its edits stay in the workspace: %2."_s.arg(finding.id(), why);
            }
            return;
        }
        if (const QString ruling = rulingCommandOf(finding, m_plan.root); !ruling.isEmpty()) {
            m_plan.rulings << ruling;
        }
        QList<Field> disputed = finding.conflictingFields();
        for (const MergeConflict& conflict : finding.mergeConflicts) {
            appendOnce(disputed, conflict.decision.field);
        }
        const SharedLink shared = finding.imported.shared.value_or(SharedLink());
        if (shared.hasMarkers && !disputed.isEmpty()) {
            m_plan.refused
                << u"%1 has a conflict from git over its %2. Open the finding, choose one value, and write back again."_s
                       .arg(finding.id(), labelOf(disputed.first()));
            return;
        }
        for (const Field field : std::as_const(disputed)) {
            if (fields.removeOne(field)) {
                m_plan.kept
                    << u"%1: the change to its %2 stays in the workspace: it is in conflict with another. Choose one first."_s
                           .arg(finding.id(), labelOf(field));
            }
        }
        if (!fields.isEmpty() || shared.hasMarkers ||
            (shared.takesRuns && !sharing::unsharedRunsOf(finding).isEmpty())) {
            note(FindingWriter(m_target, finding).update(fields));
        }
    }

    void addOwnFindings(const WriteBack::Additions& additions)
    {
        for (const QString& id : sources::ownFindings(m_database, false)) {
            const std::optional<Finding> finding = snapshots::load(m_database, id);
            if (!finding || finding->values.removed) {
                continue;
            }
            const bool isChosen = additions.ids ? additions.ids->contains(id) : m_plan.isTeamFolder;
            m_plan.candidates << WriteBack::Candidate{id, finding->values.title, isChosen};
            if (isChosen) {
                note(FindingWriter(m_target, *finding).add(additions.proposes));
            }
        }
    }

    void note(const Result<>& planned)
    {
        if (!planned) {
            m_plan.refused << planned.error().message;
        }
    }

    Database& m_database;
    WriteBackTarget m_target;
    WriteBack& m_plan;
    QHash<QString, QByteArray> m_contents; ///< These are the checkout's lists as they were read.
};

/// A folder inside a checkout, or outside git, is more likely a slip than a team's folder.
Result<> checkWriteBackFolder(const QString& folder)
{
    const QFileInfo info(folder);
    if (!info.isDir()) {
        return fail(u"%1: not a folder."_s.arg(folder));
    }
    if (offtarget::isRepository(folder)) {
        return {};
    }
    QDir above(info.canonicalFilePath());
    bool isInGit = above.exists(u".git"_s);
    while (above.cdUp()) {
        isInGit = isInGit || above.exists(u".git"_s);
        if (offtarget::isCheckout(above.path())) {
            return fail(u"%1: not the top of an OffTarget checkout. That is %2."_s.arg(folder, above.path()));
        }
    }
    if (!isInGit) {
        return fail(
            u"%1: not the top of an OffTarget checkout. To make it a team folder, run “git init” in it first."_s.arg(
                folder));
    }
    return {};
}

QString diffOfFile(const WriteBack::File& file)
{
    if (file.before.contains('\0') || file.after.contains('\0')) {
        return u"Binary files a/%1 and b/%1 differ\n"_s.arg(file.relative);
    }
    // Decoding would drop a byte-order mark, which is part of the first line.
    const auto textOf = [](const QByteArray& bytes) { return QString::fromUtf8('\n' + bytes).mid(1); };
    const QString hunks = unifiedDiff({}, textOf(file.before), textOf(file.after)).section(u'\n', 2);
    return u"--- %1\n+++ %2\n%3"_s.arg(file.isNew ? u"/dev/null"_s : u"a/"_s + file.relative,
                                       file.isRemoved ? u"/dev/null"_s : u"b/"_s + file.relative, hunks);
}

} // namespace

Result<WriteBack> WriteBack::plan(Database& database, const QString& folder, const Additions& additions)
{
    return checkWriteBackFolder(folder).and_then(
        [&] { return Planner(database, QFileInfo(folder).canonicalFilePath()).plan(additions); });
}

QString WriteBack::diff() const
{
    QString text;
    for (const File& file : files) {
        text += diffOfFile(file);
    }
    return text;
}

QString WriteBack::summary() const
{
    return files.isEmpty() ? u"There was nothing to write."_s
                           : u"Wrote %1 in %2."_s.arg(counted(files.size(), u"file"), root);
}

Result<> WriteBack::apply() const
{
    offtarget::Files checkout(root);
    for (const File& file : files) {
        if (!checkWritablePath(root, file.relative) ||
            (file.isNew ? checkout.exists(file.relative)
                        : checkout.read(file.relative, limits::listBytes) != file.before)) {
            return fail(
                u"%1 has changed since the preview. Nothing was written."_s.arg(checkout.pathOf(file.relative)));
        }
    }
    for (const File& file : files) {
        if (const Result<> written =
                file.isRemoved ? Result<>() : writeFileBytes(checkout.pathOf(file.relative), file.after);
            !written) {
            return written;
        }
    }
    for (const File& file : files) {
        if (file.isRemoved && !QFile::remove(checkout.pathOf(file.relative))) {
            return fail(u"%1 cannot be deleted."_s.arg(checkout.pathOf(file.relative)));
        }
    }
    return {};
}

} // namespace faultline
