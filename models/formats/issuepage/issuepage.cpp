#include "models/formats/issuepage/issuepage.h"

#include "models/domain/finding/proposal.h"
#include "models/formats/issuepage/pagetables.h"

namespace faultline {
namespace {

using page::Line;
using page::Lines;
using page::Outline;
using page::Section;

struct Tags {
    std::optional<Language> language;
    std::optional<Model> model;
};

/// Removes the line of tags from the page's head and parses it. It reads like "Appears to behave incorrectlyWrong
/// answer · Fortran · OpenMP · Open". It may be split over two lines, or be missing.
Tags takeTags(Lines& head, ImportedFinding& imported)
{
    static const QRegularExpression form(uR"(^(Appears to behave incorrectly|Appears not to support|Mixed evidence)? ?)"
                                         R"((?:(.*) · (Fortran|C|C\+\+) · (OpenMP|OpenACC) · (.*))?$)"_s);
    Tags tags;
    while (!head.isEmpty() && head.first().text.contains(form)) {
        const QRegularExpressionMatch match = form.match(head.takeFirst().text);
        for (const EnumName<Kind>& kind : enumNames(Kind{})) {
            if (match.captured(1) == kind.label) {
                imported.kind = kind.value;
            }
        }
        if (match.hasCaptured(3)) {
            imported.failure = match.captured(2).toLower();
            imported.statedNotRun = match.captured(5).startsWith(labelOf(Standing::NotRun));
            tags = {fromKey<Language>(match.captured(3).toLower()),
                    match.captured(4) == u"OpenACC" ? Model::OpenAcc : Model::OpenMp};
        }
    }
    return tags;
}

void readHead(const Lines& head, ImportedFinding& imported)
{
    static const QRegularExpression legality(uR"(^Legality: ?(.*?)\.(?: (.*?))?? ?(?:How this is checked)?$)"_s);
    static const QRegularExpression sameAs(uR"(^Same issue as (\S+); this program is another reproducer of it\.$)"_s);
    imported.values.title = head.value(0).text;
    Lines summary;
    for (const Line& line : head.mid(1)) {
        if (const QRegularExpressionMatch match = legality.match(line.text); match.hasMatch()) {
            imported.legality = {match.captured(1), match.captured(2)};
        } else if (line.text.contains(sameAs)) {
            imported.values.sameAs = sameAs.match(line.text).captured(1);
        } else {
            summary << line;
        }
    }
    imported.values.summary = page::joined(summary, u' ');
}

void readProgram(const Outline& outline, const Tags& tags, ImportedFinding& imported)
{
    static const QRegularExpression nameInCommands(uR"(\brepro\.\w+)"_s);
    static const QRegularExpression looksLikeC(uR"(\bmain\s*\(.*\)\s*\{)"_s);
    const QString text = page::programText(outline.sections[Section::Program]);
    QString name = nameInCommands.match(page::joined(outline.sections[Section::Commands], u' ')).captured();
    imported.language = compiledLanguage(name).value_or(
        tags.language.value_or(text.contains(looksLikeC) ? Language::C : Language::Fortran));
    if (!compiledLanguage(name)) {
        name = u"repro"_s + usualEnding(imported.language);
    }
    imported.files = {{name, text}};
    imported.model = tags.model.value_or(modelOf(imported.files, imported.language));
}

Result<> readCitations(const Lines& lines, ImportedFinding& imported)
{
    static const QRegularExpression borrowed(uR"(^The same requirement as the issue (\S+)\.$)"_s);
    static const QRegularExpression label(uR"(^Open(?:MP|ACC) [\d.]+ ?§)"_s);
    QList<Citation> citations;
    QString borrowedFrom;
    for (const Line& line : lines) {
        if (line.text.startsWith(u"The specification text this program relies on")) {
            continue;
        }
        if (line.text.contains(borrowed)) {
            borrowedFrom = borrowed.match(line.text).captured(1);
        } else if (const Result<QList<Citation>> parsed = parseCitations(line.text)) {
            citations << *parsed;
        } else if (citations.isEmpty() || line.text.contains(label)) {
            return page::failAt(line, parsed.error().message);
        } else {
            citations.last().quote = (citations.last().quote + u' ' + line.text).trimmed();
        }
    }
    for (Citation& citation : citations) {
        citation.borrowedFrom = borrowedFrom;
        appendOnce(imported.values.citations, citation);
    }
    return {};
}

QList<Control> controlsOf(const Lines& lines)
{
    static const QRegularExpression item(
        uR"(^(?:[-*•] )?(.+?): (not run yet|[A-Z]\w* \d[^:;]*: .*?(?:correct|incorrectly|another way|unknown|n/a)))"
        R"( ?(?:Control program)?$)"_s);
    QList<Control> controls;
    Lines program;
    for (const Line& line : lines) {
        if (const QRegularExpressionMatch match = item.match(line.text); match.hasMatch()) {
            controls << Control{match.captured(1), match.captured(2), {}};
            program.clear();
        } else if (!controls.isEmpty() && line.text != u"Control program") {
            controls.last().text = page::programText(program << line);
        }
    }
    return controls;
}

/// Returns an error if the page is truncated. A page has no end mark, but its matrix implies which later parts it must
/// have.
Result<> checkNotTruncated(const Outline& outline, const ImportedFinding& imported)
{
    const QMap<Section, Lines>& sections = outline.sections;
    const auto truncated = [](const QString& where) {
        return fail(u"the page is truncated: it ends %1. Save the whole page again"_s.arg(where));
    };
    if (!sections.contains(Section::Program)) {
        return truncated(u"before its program"_s);
    }
    if (sections.lastKey() > Section::Program && imported.files[0].text.isEmpty()) {
        return fail(u"the page's program is missing. Unfold “Program” before saving the page"_s);
    }
    // Saving drops blank lines, so too few lines prove truncation only if nothing follows the program.
    if (sections.lastKey() == Section::Program && imported.files[0].text.count(u'\n') < outline.statedProgramLines) {
        return truncated(u"inside its program"_s);
    }
    if (sections.lastKey() > Section::Links && sections.last().isEmpty()) {
        return truncated(u"on a heading"_s);
    }

    const Matrix matrix = buildMatrix({.grid = {.targets = imported.targets}, .reports = imported.reports});
    const bool hasObserved = std::ranges::any_of(imported.reports, [](const ReportedCell& report) {
        return report.state == CellState::FailsLike && !report.message.isEmpty() && !fromKey<Stage>(report.message);
    });
    if (hasObserved && sections.lastKey() < Section::Observed) {
        return truncated(u"before “Expected and observed”"_s);
    }
    if (!witnessesOf(matrix).isEmpty() && sections.lastKey() < Section::Witnesses) {
        return truncated(u"before its list of compilers that run the program correctly"_s);
    }
    const QString lastWitness = page::joined(sections[Section::Witnesses], u' ').section(u',', -1).trimmed();
    const bool isRow = std::ranges::any_of(matrix.toolchains, [&](const Toolchain& toolchain) {
        return lastWitness == toolchain.family + u' ' + toolchain.release();
    });
    if (sections.lastKey() == Section::Witnesses && !isRow) {
        return truncated(u"inside its list of compilers that run the program correctly"_s);
    }
    return {};
}

} // namespace

bool isIssuePage(const QString& text)
{
    return page::outlineOf(text).has_value();
}

Result<ImportedFinding> parseIssuePage(const QString& text)
{
    const std::optional<Outline> outline = page::outlineOf(text);
    if (!outline) {
        return fail(
            u"not a format that Faultline recognises. It reads OffTarget checkouts, issue data, result rows, "
            "test-suite results, workspaces, specification PDFs, and issue pages saved as text, which start with “Observed issues › ID”"_s);
    }
    if (outline->holdsSeveralPages) {
        return fail(u"the file holds more than one page. Save each in a file of its own"_s);
    }
    const QMap<Section, Lines>& sections = outline->sections;
    ImportedFinding imported{.id = outline->id};
    Lines head = sections[Section::Head];
    const Tags tags = takeTags(head, imported);
    readHead(head, imported);
    readProgram(*outline, tags, imported);

    // A page that ends before its program is reported as truncated, rather than by whichever row was damaged.
    const Result<> read = (sections.contains(Section::Program) ? Result<>() : checkNotTruncated(*outline, imported))
                              .and_then([&] { return page::readMatrix(sections[Section::Matrix], imported); })
                              .and_then([&] { return page::readMessages(sections[Section::Messages], imported); })
                              .and_then([&] { return page::readCommands(sections[Section::Commands], imported); })
                              .and_then([&] { return checkNotTruncated(*outline, imported); })
                              .and_then([&] { return readCitations(sections[Section::Citations], imported); });
    if (!read) {
        return fail(read);
    }

    if (sections.contains(Section::Mixed)) {
        imported.values.disposition = Disposition{DispositionKind::Mixed, page::joined(sections[Section::Mixed], u' ')};
    }
    imported.expected = page::joined(sections[Section::Expected], u'\n');
    imported.observed = page::joined(sections[Section::Observed], u'\n');
    imported.controls = controlsOf(sections[Section::Controls]);
    imported.values.workaround = page::joined(sections[Section::Workaround], u' ');
    imported.foundIn = page::joined(sections[Section::FoundIn], u' ');
    for (const Line& member : sections[Section::Members]) {
        imported.members << member.text.section(u' ', -1);
    }
    imported.values.check = proposeCheck(imported);
    imported.values.flags = proposeFlags(imported);
    return imported;
}

} // namespace faultline
