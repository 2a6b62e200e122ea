#include "models/tickets/evidence/authornotes.h"
#include "models/tickets/evidence/linenumbers.h"
#include "models/tickets/text/template.h"
#include "tests/fuzz/targets.h"

namespace faultline::fuzz {
namespace {

using namespace tickets;

void takeHeader(const QByteArray& input)
{
    for (const QString name : {"p.f90", "p.f", "p.c"}) {
        const AuthorNotes notes = AuthorNotes::of(SourceFile::of(name, input), Language::C, Vendor::Hpe, true);
        for (const QString& note : notes.analysis + notes.reasons) {
            require(!note.isEmpty() && !note.contains('\n'), "a note is one line");
        }
    }
}

QByteArrayList headerSeeds()
{
    return {
        "! It fails (see data/a.f90; at -O2).\n! Expected: \"s= 1\" (a sum)\n! Observed (here):\n! - CCE: no\nend\n",
        "/* - rule: \"a; b\" (5.2)\n * - control (same): x. Needs 4 GiB\n */\nint a;\n// site:\n// end site\n// spec: z\n"};
}

void takeMessage(const QByteArray& input)
{
    static const QRegularExpression digitsAndBlanks("[0-9 ]");
    const auto fileAt = [](const QString&) {
        return NumberedFile{{"p.c", "int a;\n#pragma omp target\na = 1;\n"}, Syntax::C, 3};
    };
    const QString message = QString::fromUtf8(input);
    for (const bool isWhatRan : {true, false}) {
        require(withFittedLines(message, {fileAt, "p.c", isWhatRan}).text.remove(digitsAndBlanks) ==
                    QString(message).remove(digitsAndBlanks),
                "only numbers change");
    }
}

QByteArrayList messageSeeds()
{
    return {"p.c:6:1: error\n    6 | a = 1;\n",
            "At line 5 of file p.c; File = p.c, Line = 5 (p.c: 4) __omp_offloading_1_l5"};
}

void takeTemplate(const QByteArray& input)
{
    static const Values values = [] {
        const Value full = Value::prose("{{title}} `a\nb") + Value::list({"c"}) + Value::file("```", "c");
        Values all;
        for (const QRegularExpressionMatch& word :
             QRegularExpression("[a-z_]+").globalMatch(Template::builtIn(Tracker::Gcc))) {
            all[word.captured()] = full;
        }
        all["empty"] = {};
        return all;
    }();
    if (const Result<Template> form = Template::parse(QString::fromUtf8(input), values)) {
        require(!form->titleWith(values).contains('\n'), "a title is one line");
        form->linkWith(values, form->titleWith(values), "a & b");
        for (const Template::Paragraph& paragraph : form->paragraphs) {
            require(!paragraph.heading().contains('\n'), "a heading is one line");
            require(form->textOf(paragraph, values).isEmpty() || !paragraph.placeholders().contains("empty"),
                    "a paragraph with an empty value is left out");
        }
    }
}

QByteArrayList templateSeeds()
{
    return {"markup: markdown\ntitle: [{{empty}}] {{title}}\nfields: A\n\n### A\n{{title}}\n\nB: {{empty}}\n\nplain\n",
            Template::builtIn(Tracker::Gcc).toUtf8()};
}

} // namespace

QList<Target> ticketTargets()
{
    return {{"header-notes", takeHeader, headerSeeds},
            {"line-numbers", takeMessage, messageSeeds},
            {"template", takeTemplate, templateSeeds}};
}

} // namespace faultline::fuzz
