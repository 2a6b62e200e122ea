#include "models/tickets/composition.h"

#include "models/domain/program/comments.h"
#include "models/tickets/checklist.h"
#include "models/tickets/text/values.h"

namespace faultline::tickets {
namespace {

Scrubber scrubberFor(const Request& request)
{
    QStringList users{request.user};
    QStringList hosts;
    for (const Machine& machine : request.machines) {
        users << machine.ssh.section(u'@', 0, -2);
        users << projectOf(machine);
        hosts << machine.ssh.section(u'@', -1);
        if (!machine.ssh.isEmpty()) {
            hosts << machine.name;
        }
    }
    for (const Run& run : request.finding->runs) {
        hosts << run.node << run.node.section(u'.', 0, 0);
        if (run.isImported()) {
            hosts << run.machine;
        }
    }
    // A pasted report names its nodes and its account where it starts a job.
    static const QRegularExpression ofScheduler(
        uR"((?:\bsrun: error: |\b(?:srun|salloc|sbatch)\b[^\n]*? (?:-w|--nodelist)[ =])([a-z]\w*\d)\b)"_s);
    static const QRegularExpression account(uR"(\b(?:srun|salloc|sbatch)\b[^\n]*? (?:-A|--account)[ =](\w+))"_s);
    for (const ReportedFailure& failure : request.finding->values.reportedFailures) {
        for (const QRegularExpressionMatch& match :
             ofScheduler.globalMatch(failure.commands + u'\n' + failure.output)) {
            hosts << match.captured(1);
        }
        users << account.match(failure.commands).captured(1);
    }
    hosts.removeDuplicates();
    Scrubber scrubber = request.options.keepsNames ? Scrubber() : Scrubber(users, hosts);
    const Reproducer& program = request.finding->program;
    qsizetype room = 1'000'000; // A larger program would slow down each edit of the ticket.
    for (const SourceFile& file : program.files) {
        if (const Syntax syntax = syntaxOf(file.name, program.language); file.text.size() <= room) {
            room -= file.text.size();
            scrubber.keepWhatOccursIn(syntax == Syntax::Plain ? file.text
                                                              : essenceOfLines(file.text, syntax).join(u'\n'));
        }
    }
    return scrubber;
}

TicketWording wordingFor(const Finding& finding, Tracker tracker)
{
    const auto own = std::ranges::find(finding.values.wordings, tracker, &TicketWording::tracker);
    return own == finding.values.wordings.end() ? TicketWording{tracker} : *own;
}

Result<Lead> leadOf(const Request& request, const TicketWording& wording)
{
    const CellChoice& asked = request.options.cell;
    if (asked.toolchain.isEmpty() && asked.target.isEmpty() && wording.cellKey) {
        if (Result<Lead> kept = Lead::of(*request.finding, wording.tracker,
                                         {wording.cellKey->toolchain.label(), wording.cellKey->target})) {
            return kept;
        }
    }
    return Lead::of(*request.finding, wording.tracker, asked);
}

/// Returns the notes in the source's own file while the program is the source's, and otherwise those in the program.
AuthorNotes authorNotesOf(const Finding& finding, Vendor vendor)
{
    const bool isAsImported = !finding.values.program && !finding.imported.files.isEmpty();
    const QList<SourceFile>& files = isAsImported ? finding.imported.files : finding.program.files;
    const bool isPublic = isAsImported && finding.origin.kind != SourceKind::Own;
    // In a project, a header describes its own file and not the bug.
    return files.size() == 1 ? AuthorNotes::of(files.first(), finding.program.language, vendor, isPublic)
                             : AuthorNotes();
}

/// Returns the project on the machine that made the run, or else on one that has the compiler.
QString projectFor(const Request& request, const Lead& lead)
{
    const bool ranHere = lead.run && !lead.run->isImported();
    for (const Machine& machine : request.machines) {
        const bool hasCompiler =
            std::ranges::contains(machine.installs, lead.cell->cellKey.toolchain, &Install::toolchain);
        if ((ranHere ? machine.name == lead.run->machine : hasCompiler) && !projectOf(machine).isEmpty()) {
            return projectOf(machine);
        }
    }
    return {};
}

QStringList fieldsAboutOtherVendors(const Finding& finding, Vendor vendor)
{
    QStringList phrases;
    for (const auto& [name, text] : {std::pair(u"title"_s, finding.values.title),
                                     {u"summary"_s, finding.values.summary},
                                     {u"workaround"_s, finding.values.workaround}}) {
        if (isAboutOtherVendor(text, finding, vendor)) {
            phrases << u"the finding's %1, which names only another vendor's compiler"_s.arg(name);
        }
    }
    return phrases;
}

QString labelOfSection(const Template::Paragraph& paragraph)
{
    static const QMap<QString, QString> labels{
        {u"symptom"_s, u"First paragraph"_s},        {u"argument"_s, u"Argument from the specification"_s},
        {u"depends"_s, u"What it depends on"_s},     {u"needs"_s, u"What it needs"_s},
        {u"line_note"_s, u"Note on line numbers"_s}, {u"bundle"_s, u"Note on the bundle"_s}};
    const QString heading = paragraph.heading();
    return labels.value(paragraph.name, heading.isEmpty() ? capitalised(paragraph.name) : heading);
}

/// Scrubs an edited section, apart from the code in it that the triager has left as it was.
QString scrubbedEdit(const EditedSection& edit, const QString& generated, Scrubber& scrubber)
{
    const QStringList own = generated.split(u'\n');
    const QSet<QString> unchanged(own.begin(), own.end());
    QStringList lines = edit.text.split(u'\n');
    for (QString& line : lines) {
        line = unchanged.contains(line) ? line : scrubber.text(line);
    }
    const QString text = lines.join(u'\n');
    return edit.name == titleSection ? text.simplified() : text.trimmed();
}

QList<Section> sectionsOf(const Template& form, const Values& values, const TicketWording& wording, Scrubber& scrubber)
{
    QList<Section> sections{{.name = titleSection,
                             .label = u"Title"_s,
                             .generated = form.titleWith(values),
                             .isEdited = !wording.title.isEmpty()}};
    for (const Template::Paragraph& paragraph : form.paragraphs) {
        sections << Section{.name = paragraph.name,
                            .label = labelOfSection(paragraph),
                            .generated = form.textOf(paragraph, values),
                            .blank = form.blankOf(paragraph, values),
                            .isEdited = paragraph.name == u"description" && !wording.description.isEmpty()};
    }
    for (Section& section : sections) {
        section.text = section.generated;
    }
    for (const EditedSection& edit : wording.sections) {
        auto section = std::ranges::find(sections, edit.name, &Section::name);
        // What was written for a section that the template has lost goes at the end.
        section = section == sections.end() ? sections.insert(section, {edit.name, capitalised(edit.name)}) : section;
        section->text = scrubbedEdit(edit, section->generated, scrubber);
        section->isEdited = true;
        if (edit.basis != section->generated && !edit.text.trimmed().isEmpty()) {
            section->outdatedBasis = edit.basis;
        }
    }
    return sections;
}

/// Divides the ticket among the boxes of the tracker's form. A heading that names a box is not part of its text.
QList<FormField> fieldsOf(const Template& form, const Composition& ticket)
{
    QList<FormField> fields{{u"Title"_s, ticket.title}};
    for (qsizetype index = 1; index < ticket.sections.size(); ++index) {
        const QString heading = form.paragraphs.value(index - 1).heading();
        QString text = ticket.sections[index].text;
        if (form.fields.contains(heading)) {
            fields << FormField{heading};
            text.remove(QRegularExpression(uR"(\A#* *%1:?\s*)"_s.arg(QRegularExpression::escape(heading))));
        } else if (fields.size() == 1) {
            fields << FormField{u"Description"_s};
        }
        fields.last().text += (fields.last().text.isEmpty() || text.isEmpty() ? QString() : u"\n\n"_s) + text;
    }
    return fields;
}

} // namespace

Result<Composition> compose(const Request& request)
{
    const Finding& finding = *request.finding;
    const TicketWording wording = wordingFor(finding, request.options.tracker);
    const Result<Lead> lead = leadOf(request, wording);
    if (!lead) {
        return fail(lead);
    }
    Scrubber scrubber = scrubberFor(request);
    const ShownProgram shown(finding, scrubber, request.options.keepsComments);
    const Material material{
        finding, *lead, shown, scrubber, authorNotesOf(finding, lead->vendor()), diagnosisOf(finding, *lead->cell)};
    Composition ticket{.tracker = wording.tracker,
                       .cellKey = lead->cell->cellKey,
                       .bundle = bundleOf(finding, *lead, shown, scrubber)};
    const Values values = valuesOf(material, ticket.bundle, wording, projectFor(request, *lead));
    const Result<Template> form = Template::parse(request.templateText, values);
    if (!form) {
        return fail(u"template: "_s + form.error().message);
    }
    for (const Cell* cell : reportableCells(finding, wording.tracker)) {
        ticket.cellChoices << cell->cellKey;
    }
    ticket.isMarkdown = form->markdown;
    ticket.sections = sectionsOf(*form, values, wording, scrubber);
    ticket.title = ticket.sections.first().text;
    QStringList paragraphs;
    std::ranges::transform(ticket.sections.sliced(1), std::back_inserter(paragraphs), &Section::text);
    paragraphs.removeAll(QString());
    ticket.body = paragraphs.join(u"\n\n"_s) + u'\n';
    ticket.fields = fieldsOf(*form, ticket);
    ticket.link = form->linkWith(values, ticket.title, ticket.body);
    ticket.tellingLine = shown.output(material.diagnosis ? material.diagnosis->line : lead->cell->message, *lead->cell);
    ticket.constructs = finding.constructs;
    ticket.shortfalls = checklistOf(request, *lead, *form, values, ticket);
    if (QStringList inCode = scrubber.foundInCode().values(); !inCode.isEmpty()) {
        inCode.sort();
        ticket.shortfalls << Shortfall{
            u"The program's code or data has what may be private, so that is not removed: %1."_s.arg(
                inCode.mid(0, 5).join(u", "_s)),
            Shortfall::Remedy::Control};
    }
    ticket.removed = fieldsAboutOtherVendors(finding, lead->vendor()) + shown.removed() + scrubber.removed();
    return ticket;
}

} // namespace faultline::tickets
