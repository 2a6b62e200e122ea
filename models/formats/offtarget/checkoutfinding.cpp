#include "models/formats/offtarget/checkoutfinding.h"

#include "models/domain/base/sha256.h"
#include "models/domain/offtarget/rowhash.h"
#include "models/formats/offtarget/caseprogram.h"
#include "models/formats/offtarget/expectedoutput.h"
#include "models/formats/offtarget/filecitations.h"
#include "models/formats/offtarget/review.h"

#include <QDir>

namespace faultline::offtarget {
namespace {

class Reader
{
public:
    Reader(const QString& root, const Lists& lists, Entry entry)
        : m_files(root), m_lists(lists), m_entry(std::move(entry)), m_relative(paths::findings + m_entry.file)
    {
    }

    FindingReading read()
    {
        m_reading.part = {.digest = m_entry.digest, .isFinding = true};
        if (const Result<> done = readFile(); !done) {
            m_reading.part.problems << done.error().message + u" The finding was not read."_s;
        }
        m_reading.part.stamps = m_files.stamps();
        return m_reading;
    }

private:
    Result<> readFile()
    {
        const QString path = m_files.pathOf(m_relative);
        const Result<QByteArray> bytes = m_files.read(m_relative);
        if (!bytes) {
            const QString listed = u"%1:%2: "_s.arg(m_files.pathOf(paths::index), QString::number(m_entry.indexLine));
            return fail((m_entry.indexLine > 0 ? listed : QString()) + bytes.error().message);
        }
        const std::optional<Language> language = compiledLanguage(m_entry.file);
        if (!language || bytes->trimmed().isEmpty() || bytes->contains('\0')) {
            return fail(u"%1:1: the file is empty, or is not Fortran or C as UTF-8 text."_s.arg(path));
        }
        if (bytes->trimmed().contains('\r') && !bytes->trimmed().contains('\n')) {
            return fail(u"%1: its lines end in a bare carriage return. Save it with LF or CRLF."_s.arg(path));
        }
        const FindingFile file(*bytes, *language);
        if (m_entry.indexLine == 0 && !m_entry.isProposed) {
            const std::optional<FuzzHeader> header = fuzzHeaderOf(file);
            m_reading.part.isFinding = header.has_value();
            if (!header) {
                return {};
            }
            m_entry.toolchains = header->toolchains;
            m_entry.outcome = header->outcome;
        }
        const std::expected<SiteBlock, Problem> block = siteBlockOf(file);
        if (!block || !m_entry.problem.isEmpty()) {
            return fail(block ? m_entry.problem : block.error().in(path));
        }
        for (const Problem& warning : block->warnings) {
            m_reading.part.problems << warning.in(path);
        }
        m_reading.imported = importedFindingOf(*bytes, file, *block);
        return {};
    }

    ImportedFinding importedFindingOf(const QByteArray& bytes, const FindingFile& file, const SiteBlock& block)
    {
        const Case checked = m_entry.storedCase ? *m_entry.storedCase : derivedCase(m_entry);
        const QString name = compiledLanguage(checked.fileName) ? checked.fileName : m_entry.file.section(u'/', -1);
        ImportedFinding imported{.id = m_entry.id,
                                 .values = block.values(),
                                 .language = file.language(),
                                 .model = checked.model,
                                 .files = {{name, file.text()}},
                                 .controls = controlsOf(block, checked, file.language()),
                                 .kind = m_entry.outcome == u"rejected" ? Kind::Unsupported : Kind::Incorrect,
                                 .foundIn = block.value(u"found_in"),
                                 .expected = m_entry.expected,
                                 .hidden = block.value(u"hide") == u"true",
                                 .exposure = m_entry.exposure};
        imported.values.citations = citationsOf(file, block, m_entry.citations);
        imported.values.check = checked.check;
        imported.values.check.affected = m_lists.catalog.affected(checked.affected);
        imported.values.flags = checked.flags;
        if (!checked.affected.isEmpty() && imported.values.check.affected->isEmpty()) {
            m_reading.part.problems << u"%1: the catalog has none of its affected toolchains (%2)."_s.arg(
                m_files.pathOf(m_relative), checked.affected.join(u", "_s));
        }

        CheckoutLink checkout{.file = m_relative,
                              .fileHash = fileHashOf(bytes),
                              .caseName = checked.name,
                              .outcome = m_entry.outcome,
                              .extras = labelled(checked.extras),
                              .control = checked.controlSettings};
        if (checkout.control) {
            checkout.control->extras = labelled(checkout.control->extras);
        }
        m_reading.revision = imported.ownFiles().revision();
        addReview(file, imported);
        addCaseProgram(checked, imported, checkout);
        checkExpected(imported, checkout);
        addSearchWords(imported, checkout);

        Reproducer program = imported.ownFiles();
        if (!checkout.caseProgram.isEmpty()) {
            program.files.first().text = checkout.caseProgram;
            m_reading.revision = program.revision();
        }
        addFurtherCases(program, checkout);
        imported.checkout = checkout;
        return imported;
    }

    /// Records a mistake in the finding's entry or case. The import reports it, and the finding keeps showing it.
    void noteMistake(const QString& sentence, CheckoutLink& checkout)
    {
        checkout.mistakes << sentence;
        m_reading.part.problems << u"%1: %2"_s.arg(m_files.pathOf(m_relative), sentence);
    }

    /// Adds the finding's review. A review is about the finding's own file, whatever its case runs.
    void addReview(const FindingFile& file, ImportedFinding& imported)
    {
        const Result<Review> review =
            reviewOf(m_files, imported.id, {file.programHash(), m_reading.revision}, m_lists.scheme);
        if (!review) {
            m_reading.part.problems << review.error().message;
            return;
        }
        m_reading.part.problems << review->problems;
        imported.legality = review->legality;
        imported.values.verdict = review->ruling;
        // The passages come first, so that a citation which is written back to the file's end keeps its place.
        QList<Citation> passages = review->passages;
        passages.removeIf([&](const Citation& passage) { return imported.values.citations.contains(passage); });
        imported.values.citations = passages + imported.values.citations;
    }

    void checkExpected(ImportedFinding& imported, CheckoutLink& checkout)
    {
        const QString& pattern = imported.values.check.expect;
        if (contradicts(imported.expected, pattern)) {
            noteMistake(u"The index expects “%1”, but the case expects “%2”. One of them is wrong, and if it is the "
                        "case, no compiler can pass."_s.arg(imported.expected, pattern),
                        checkout);
        }
        // The index describes the finding's own file, and a rewritten program may print something else.
        if (!checkout.caseProgram.isEmpty() && !isFoundBy(imported.expected, pattern)) {
            imported.expected.clear();
        }
    }

    /// Adds constructs, so that a search finds those that the index names, those in the finding's file and those in the
    /// program that its case runs.
    void addSearchWords(ImportedFinding& imported, CheckoutLink& checkout) const
    {
        const bool isRewritten = !checkout.caseProgram.isEmpty();
        if (m_entry.constructs.isEmpty() && !isRewritten) {
            return;
        }
        const QStringList parsed = constructsOf(imported.files, imported.language);
        checkout.titleConstructs = m_entry.constructs.isEmpty() ? parsed : m_entry.constructs;
        imported.constructs = m_entry.constructs + parsed;
        if (isRewritten) {
            imported.constructs << constructsOf({{imported.files.first().name, checkout.caseProgram}},
                                                imported.language);
            imported.statedWords = imported.files.first().text;
        }
        imported.constructs.removeDuplicates();
    }

    /// Returns the extras with the catalog's toolchain keys replaced by labels. A toolchain's flags come after a
    /// family's.
    Extras labelled(Extras extras) const
    {
        const Catalog& catalog = m_lists.catalog;
        const auto named = [&](const ScopedFlags& entry) -> const CatalogToolchain* {
            const CatalogToolchain* known = catalog.toolchain(entry.scope);
            return known && known->toolchain.family.compare(entry.scope, Qt::CaseInsensitive) != 0 ? known : nullptr;
        };
        std::ranges::stable_partition(extras.flags, std::not_fn(named));
        for (ScopedFlags& entry : extras.flags) {
            if (const CatalogToolchain* known = named(entry)) {
                entry.scope = known->toolchain.label();
            }
        }
        return extras;
    }

    void addCaseProgram(const Case& checked, const ImportedFinding& imported, CheckoutLink& checkout)
    {
        const bool runsOwnFile = checked.program.isEmpty() || checked.program == m_relative;
        const Result<CaseProgram> program =
            runsOwnFile ? CaseProgram()
                        : readCaseProgram(m_files, checked.program, imported.ownFiles(), m_reading.revision);
        if (program && !program->rewritten.isEmpty()) {
            checkout.caseProgram = program->rewritten;
            checkout.caseFile = checked.program;
            checkout.caseHashes = {program->hash};
            return;
        }
        checkout.caseHashes = rowHashesBefore(Additions::Usual, imported.files.first().text);
        // The file's bytes differ from its text if it has a byte-order mark or other line ends.
        checkout.caseHashes.prepend(checkout.fileHash.left(checkout.caseHashes.first().size()));
        if (!program) {
            noteMistake(u"The program of its case cannot be read, so reruns use the finding's own file, which the "
                        "check may not fit. %1"_s.arg(program.error().message),
                        checkout);
        } else if (!runsOwnFile) {
            checkout.caseHashes << program->hash;
        }
        checkout.caseHashes.removeDuplicates();
    }

    /// Adds the finding's further cases. `deciding` is the program of the case that decides the matrix.
    void addFurtherCases(const Reproducer& deciding, CheckoutLink& checkout)
    {
        for (const Case& other : std::as_const(m_entry.furtherCases)) {
            if (!other.problem.isEmpty()) {
                m_reading.part.problems << other.problem + u" That case was left out."_s;
                continue;
            }
            const Result<CaseProgram> read = readCaseProgram(
                m_files, other.program.isEmpty() ? m_relative : other.program, deciding, m_reading.revision);
            if (!read) {
                m_reading.part.problems << u"%1 The case “%2” runs it."_s.arg(read.error().message, other.name);
            }
            const CaseProgram program = read.value_or(CaseProgram());
            checkout.furtherCases << FurtherCase{
                .name = other.name,
                .program = program.rewritten,
                .hashes = {program.hash},
                .flags = other.flags,
                .variables = other.extras.variables,
                .check = other.check,
                .controlCheck = other.controlSettings.transform([](const Variant& control) { return control.check; })};
        }
    }

    QList<Control> controlsOf(const SiteBlock& block, const Case& checked, Language language)
    {
        QList<Control> controls;
        const auto add = [&](const QString& relative, const QString& what, qsizetype line) {
            const Result<QByteArray> bytes = m_files.read(relative);
            controls << Control{what, u"not run yet"_s, FindingFile(bytes.value_or(QByteArray()), language).text(),
                                relative == checked.control};
            if (!bytes) {
                m_reading.part.problems << Problem{line, u"its control: "_s + bytes.error().message.chopped(1)}.in(
                    m_files.pathOf(m_relative));
            }
        };
        for (const SiteBlock::Entry& entry : block.entries) {
            if (entry.key == u"control") {
                add(QDir::cleanPath(paths::findings + entry.value.section(u' ', 0, 0)), entry.value.section(u' ', 1),
                    entry.lines.first + 1);
            }
        }
        if (!checked.control.isEmpty() && std::ranges::none_of(controls, &Control::hasRows)) {
            add(checked.control, checked.controlWhat, 1);
        }
        return controls;
    }

    Files m_files;
    const Lists& m_lists;
    Entry m_entry;
    QString m_relative;
    FindingReading m_reading;
};

} // namespace

FindingReading readFinding(const QString& root, const Lists& lists, Entry entry)
{
    return Reader(root, lists, std::move(entry)).read();
}

QString fileHashOf(const QByteArray& bytes)
{
    return sha256HexOf(bytes);
}

} // namespace faultline::offtarget
