// This file implements the members of `FindingWriter` that change the files of a checkout.
#include "models/domain/program/revision.h"
#include "models/formats/offtarget/catalogfiles.h"
#include "models/formats/offtarget/splice.h"
#include "models/formats/sharing/indexentry.h"
#include "models/formats/sharing/programsplice.h"
#include "models/store/sources.h"
#include "models/store/summaries.h"
#include "models/workspace/snapshots.h"
#include "models/workspace/transfer/findingwriter.h"

namespace faultline {

using offtarget::citationsOnly;
using offtarget::FindingFile;

namespace {

QString whyNotOneFile(const Reproducer& program)
{
    if (program.files.size() > 1) {
        return u"the website shows one file, and it has %1. A reduction usually leaves one"_s.arg(program.files.size());
    }
    if (program.stopAfter != LastStep::Run) {
        return u"the checkout links and runs every program, and this one stops before that. Give it a main program, and have it run under Edit Files and Settings"_s;
    }
    return u"it has commands, arguments or file flags of its own, which you can remove under Edit Files and Settings"_s;
}

} // namespace

Result<> FindingWriter::createFile(bool proposes, sharing::Definition& definition)
{
    const QString& id = m_finding.id();
    const sources::Id checkout = sources::find(m_target.database, {SourceKind::Checkout, m_target.plan.root});
    if (sources::findingsOf(m_target.database, checkout).contains(id)) {
        return fail(u"%1 is not added, because the checkout has another finding with that id."_s.arg(id));
    }
    const Reproducer& program = m_finding.program;
    const Revision edited = m_values.program.value_or(Revision());
    const Result<FindingFile> file =
        sharing::isOneFile(program)
            ? sharing::withProgram({{}, program.language}, edited, m_finding.values.program.has_value())
            : fail(whyNotOneFile(program));
    if (!file) {
        m_advice << u"%1 goes only into %2, and not onto the website: %3."_s.arg(id, offtarget::paths::shared,
                                                                                 file.error().message);
        return {};
    }
    const Result<sharing::IndexEntry> entry =
        offtarget::readCatalog(m_target.files).and_then([&](const Catalog& catalog) {
            return sharing::indexEntryOf(m_finding, catalog);
        });
    definition.name = program.files.first().name;
    definition.model = keyOf(program.model);
    if (entry && !proposes) {
        const Result<QByteArray> index = sharing::withIndexEntry(m_index, *entry);
        if (!index) {
            return fail(u"%1 is not added. %2"_s.arg(id, index.error().message));
        }
        m_index = *index;
        definition.file = entry->file;
        m_advice
            << u"%1: run it with the checkout's own tools. They refuse a header comment that claims what no result row shows."_s
                   .arg(id);
    } else {
        definition.file = u"proposed/%1.%2"_s.arg(offtarget::sharedNameOf(id), definition.name.section(u'.', -1));
        definition.outcome = sharing::outcomeOf(m_finding);
        if (!proposes) {
            m_advice << u"%1 goes into proposed/, without an index entry: %2."_s.arg(id, entry.error().message);
        }
    }
    m_path = offtarget::paths::findings + definition.file;
    m_file = *file;
    return {};
}

Result<> FindingWriter::splice(FindingFile& file, Field field)
{
    if (field == Field::Program) {
        return spliceProgram(file, m_values.program.value_or(Revision()));
    }
    if (field == Field::Citations && m_finding.imported.checkout) {
        spliceCitations(file);
        return {};
    }
    if (field == Field::Citations) {
        for (const Citation& citation : std::as_const(m_values.citations)) {
            const bool isThere = citationsOnly(file).contains(citation);
            if (const Result<> added = isThere ? Result<>() : offtarget::addCitation(file, citation); !added) {
                return added;
            }
        }
        return {};
    }
    if (offtarget::siteKeyOf(field).isEmpty()) {
        return fail(u"a finding's file has no place for it"_s);
    }
    return allowedByTheSite(field).and_then([&] { return offtarget::spliceField(file, field, m_values); });
}

/// The program goes where the case takes it from: into the rewritten program, or else into the finding's own file and
/// the case's copy of it.
Result<> FindingWriter::spliceProgram(FindingFile& file, const Revision& edited)
{
    const ImportedFinding& imported = m_finding.imported;
    const Reproducer& program = edited.program;
    const bool isRewritten = imported.hasRewrittenProgram();
    const bool keepsItsForm = sharing::isOneFile(program) && program.model == imported.model &&
                              program.files.first().name == imported.files.first().name;
    // A rewritten program that becomes a copy of the finding's file is no longer read, and neither is its mark.
    if (!keepsItsForm || (isRewritten && format1RevisionOf(program) == format1RevisionOf(imported.ownFiles()))) {
        return fail(u"the checkout's files cannot hold it"_s);
    }
    QStringList problems;
    const auto cases = offtarget::readCases(m_target.files, problems);
    if (!cases) {
        return fail(cases);
    }
    const QString casePath = cases->value(imported.id).value(0).program;
    const bool hasCaseFile = !casePath.isEmpty() && casePath != m_path;
    const Result<QByteArray> caseBytes = hasCaseFile ? m_target.files.read(casePath) : QByteArray();
    const FindingFile caseFile(caseBytes.value_or(QByteArray()), imported.language);
    if (!caseBytes || (isRewritten && caseFile.text() != imported.program().files.first().text)) {
        return fail(u"the case's program has changed since it was read"_s);
    }
    const bool isAnother = m_finding.revision != m_finding.sourceRevision;
    const Result<FindingFile> own = isRewritten ? file : sharing::withProgram(file, edited, isAnother);
    const Result<FindingFile> copy = sharing::withProgram(caseFile, edited, isAnother);
    if (!own || !copy) {
        return fail(own ? copy : own);
    }
    const QList<Citation> cited = citationsOnly(file);
    file = *own;
    // A reduced program has lost its comments, but the finding keeps its citations.
    for (const Citation& citation : cited) {
        if (isAnother && !citationsOnly(file).contains(citation)) {
            std::ignore = offtarget::addCitation(file, citation);
        }
    }
    if (hasCaseFile && (isRewritten || isAnother)) {
        m_contents[casePath] = copy->bytes();
        m_advice << u"%1: if cases.yaml generates %2, change it there too."_s.arg(imported.id, casePath);
    }
    if (isAnother) {
        m_advice
            << u"%1: run its case again with the checkout's own tools. Until then, the website shows the old program's results."_s
                   .arg(imported.id);
    }
    return {};
}

bool FindingWriter::isPublishedHere(const QString& id)
{
    const std::optional<Finding> other = snapshots::load(m_target.database, id);
    return other && other->isPublished() && !other->origin.gone && other->imported.checkout &&
           !other->imported.checkout->file.startsWith(offtarget::paths::findings + u"proposed/"_s) &&
           m_target.files.exists(other->imported.checkout->file);
}

/// Fails if the edit would break the website's build, which stops at a link to a duplicate that leads to no published
/// finding or forms a cycle.
Result<> FindingWriter::allowedByTheSite(Field field)
{
    const QString& sameAs = m_values.sameAs;
    if (field == Field::SameAs && !sameAs.isEmpty() && !isPublishedHere(sameAs)) {
        return fail(u"%1 is not a published finding of this checkout"_s.arg(sameAs));
    }
    if (field == Field::SameAs && std::ranges::contains(snapshots::sameAsChain(m_target.database, sameAs),
                                                        m_finding.id(), &snapshots::Link::id)) {
        return fail(u"%1 leads back to it"_s.arg(sameAs));
    }
    if (field == Field::Disposition && !m_finding.isPublished()) {
        for (const QString& member : summaries::membersOf(m_target.database, m_finding.id())) {
            if (isPublishedHere(member)) {
                return fail(u"%1 is published as the same issue. Change that first"_s.arg(member));
            }
        }
    }
    return {};
}

/// Borrowed citations are written too, because a finding that has a citation of its own borrows none.
void FindingWriter::spliceCitations(FindingFile& file)
{
    QList<Citation> wanted = m_values.citations;
    QList<Citation> present = m_finding.imported.values.citations;
    wanted.removeIf(isFromRuling);
    present.removeIf(isFromRuling);
    for (const Citation& citation : present) {
        if (wanted.contains(citation)) {
            continue;
        }
        const Result<> removed =
            offtarget::withoutVerifiedCitation(m_citations, m_path.mid(offtarget::paths::findings.size()), citation)
                .and_then([&](const QByteArray& cache) {
                    return offtarget::removeCitation(file, citation).transform([&] { m_citations = cache; });
                });
        if (!removed) {
            keep(u"removal of "_s + citation.label(), removed.error().message);
        }
    }
    for (const Citation& citation : wanted) {
        if (const Result<> added = present.contains(citation) ? Result<>() : offtarget::addCitation(file, citation);
            !added) {
            keep(u"citation "_s + citation.label(), added.error().message);
        }
    }
}

} // namespace faultline
