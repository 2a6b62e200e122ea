#include "models/workspace/transfer/writeback.h"

#include "models/domain/base/linediff.h"
#include "models/formats/offtarget/checkout.h"
#include "models/formats/offtarget/checkoutfinding.h"
#include "models/formats/offtarget/splice.h"
#include "models/formats/textfile.h"
#include "models/store/journal.h"
#include "models/store/records.h"
#include "models/store/summaries.h"
#include "models/workspace/snapshots.h"

#include <QFileInfo>

namespace faultline {
namespace {

using offtarget::FindingFile;

class Planner
{
public:
    Planner(Database& database, const QString& root)
        : m_database(database),
          m_files(root),
          m_plan{root},
          m_cache{offtarget::paths::citations,
                  m_files.read(offtarget::paths::citations, limits::listBytes).value_or(QByteArray())}
    {
        m_cache.after = m_cache.before;
    }

    WriteBack plan()
    {
        for (const QString& id : journal::findingsWithDecisions(m_database)) {
            if (const std::optional<Finding> finding = snapshots::load(m_database, id)) {
                add(*finding);
            }
        }
        if (m_cache.after != m_cache.before) {
            m_plan.files << m_cache;
        }
        return m_plan;
    }

private:
    void keep(const Finding& finding, const QString& what, const QString& why)
    {
        m_plan.kept << u"%1: the %2 stays in the workspace: %3."_s.arg(finding.id(), what, why);
    }

    /// Returns the edited fields that the finding's file can hold but does not hold yet.
    QList<Field> fieldsToWrite(const Finding& finding)
    {
        QList<Field> fields;
        for (const Decision& decision : finding.decisions) {
            const Field field = decision.field;
            const bool disputed = finding.conflictingFields().contains(field) ||
                                  std::ranges::any_of(finding.mergeConflicts, [&](const MergeConflict& mergeConflict) {
                                      return mergeConflict.decision.field == field;
                                  });
            if (field == Field::Verdict && finding.values.verdict) {
                keep(finding, u"verdict “%1”"_s.arg(keyOf(finding.values.verdict->value)),
                     u"the checkout's own tools compute its review records"_s);
            } else if (field != Field::Citations && offtarget::siteKeyOf(field).isEmpty()) {
                keep(finding, u"change to its "_s + labelOf(field), u"a finding's file has no place for it"_s);
            } else if (disputed) {
                keep(finding, u"change to its "_s + labelOf(field),
                     u"it is in conflict with another. Choose one first"_s);
            } else if (!readsTheSame(field, finding.values, finding.imported.values)) {
                fields << field;
            }
        }
        return fields;
    }

    void add(const Finding& finding)
    {
        if (!finding.imported.checkout || finding.origin.gone) {
            m_plan.kept << u"%1: its edits stay in the workspace: it is in no checkout."_s.arg(finding.id());
            return;
        }
        const CheckoutLink& checkout = *finding.imported.checkout;
        if (finding.origin.path != m_plan.root && !m_files.exists(checkout.file)) {
            m_plan.kept << u"%1: its edits stay in the workspace: it is from %2."_s.arg(finding.id(),
                                                                                        finding.origin.path);
            return;
        }
        const QList<Field> fields = fieldsToWrite(finding);
        if (fields.isEmpty()) {
            return;
        }
        const Result<QByteArray> bytes = m_files.read(checkout.file);
        if (!bytes || offtarget::fileHashOf(*bytes) != checkout.fileHash) {
            m_plan.refused
                << (bytes
                        ? u"%1 has changed since it was read, and is left as it is. Refresh the checkout, then write back again."_s
                              .arg(m_files.pathOf(checkout.file))
                        : bytes.error().message);
            return;
        }

        FindingFile file(*bytes, finding.imported.language);
        for (const Field field : fields) {
            if (field == Field::Citations) {
                spliceCitations(finding, checkout, file);
                continue;
            }
            const Result<> spliced = allowedByTheSite(finding, field).and_then([&] {
                return offtarget::spliceField(file, field, finding.values);
            });
            if (!spliced) {
                keep(finding, u"change to its "_s + labelOf(field), spliced.error().message);
            }
        }
        if (file.bytes() != *bytes) {
            m_plan.files << WriteBack::File{checkout.file, *bytes, file.bytes()};
        }
    }

    bool isPublishedHere(const QString& id)
    {
        const std::optional<Finding> other = snapshots::load(m_database, id);
        return other && other->isPublished() && !other->origin.gone && other->imported.checkout &&
               m_files.exists(other->imported.checkout->file);
    }

    /// Fails if the edit would break the website's build, which stops at a same-as that leads to no published finding
    /// or forms a cycle.
    Result<> allowedByTheSite(const Finding& finding, Field field)
    {
        const QString& sameAs = finding.values.sameAs;
        if (field == Field::SameAs && !sameAs.isEmpty() && !isPublishedHere(sameAs)) {
            return fail(u"%1 is not a published finding of this checkout"_s.arg(sameAs));
        }
        if (field == Field::SameAs &&
            std::ranges::contains(snapshots::sameAsChain(m_database, sameAs), finding.id(), &snapshots::Link::id)) {
            return fail(u"%1 leads back to it"_s.arg(sameAs));
        }
        if (field == Field::Disposition && !finding.isPublished()) {
            for (const QString& member : summaries::membersOf(m_database, finding.id())) {
                if (isPublishedHere(member)) {
                    return fail(u"%1 is published as the same issue. Change that first"_s.arg(member));
                }
            }
        }
        return {};
    }

    /// Writes the citations into the file. Borrowed citations are written too, because a finding that has a citation of
    /// its own borrows none.
    void spliceCitations(const Finding& finding, const CheckoutLink& checkout, FindingFile& file)
    {
        QList<Citation> wanted = finding.values.citations;
        QList<Citation> present = finding.imported.values.citations;
        wanted.removeIf(isFromRuling);
        present.removeIf(isFromRuling);
        for (const Citation& citation : present) {
            if (wanted.contains(citation)) {
                continue;
            }
            const Result<> removed =
                offtarget::withoutVerifiedCitation(m_cache.after, checkout.file.mid(offtarget::paths::findings.size()),
                                                   citation)
                    .and_then([&](const QByteArray& cache) {
                        return offtarget::removeCitation(file, citation).transform([&] { m_cache.after = cache; });
                    });
            if (!removed) {
                keep(finding, u"removal of "_s + citation.label(), removed.error().message);
            }
        }
        for (const Citation& citation : wanted) {
            if (const Result<> added = present.contains(citation) ? Result<>() : offtarget::addCitation(file, citation);
                !added) {
                keep(finding, u"citation "_s + citation.label(), added.error().message);
            }
        }
    }

    Database& m_database;
    offtarget::Files m_files;
    WriteBack m_plan;
    WriteBack::File m_cache;
};

} // namespace

Result<WriteBack> WriteBack::plan(Database& database, const QString& checkout)
{
    if (!offtarget::isCheckout(checkout)) {
        return fail(u"%1: not the top of an OffTarget checkout."_s.arg(checkout));
    }
    return Planner(database, QFileInfo(checkout).canonicalFilePath()).plan();
}

QString WriteBack::diff() const
{
    // Decoding would drop a byte-order mark, which is part of the first line.
    const auto textOf = [](const QByteArray& bytes) { return QString::fromUtf8('\n' + bytes).mid(1); };
    QString text;
    for (const File& file : files) {
        text += unifiedDiff(file.relative, textOf(file.before), textOf(file.after));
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
        if (checkout.read(file.relative, limits::listBytes) != file.before) {
            return fail(
                u"%1 has changed since the preview. Nothing was written."_s.arg(checkout.pathOf(file.relative)));
        }
    }
    for (const File& file : files) {
        if (const Result<> written = writeFileBytes(checkout.pathOf(file.relative), file.after); !written) {
            return written;
        }
    }
    return {};
}

} // namespace faultline
