#include "models/tickets/text/opening.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/program/directives.h"
#include "models/tickets/text/history.h"

namespace faultline::tickets {
namespace {

/// A number in a title that someone wrote may be a size or a count, so only what is surely an address goes.
QString withoutPlainAddresses(QString text)
{
    static const QRegularExpression named(
        uR"( ?\([Aa]gent[ a-z:]*0x[0-9a-f]+\)|(?: (?:at|on))?(?: virtual)? (?:address|addr|ptr|pointer):? 0x[0-9a-f]+\b)"_s,
        anyCase);
    // A user's memory on 64-bit Linux has addresses of twelve digits.
    static const QRegularExpression unnamed(uR"(\b0x0*[157][0-9a-f]{11}\b|(?<=\[)0x[0-9a-f]+(?=,))"_s);
    return text.remove(named).replace(unnamed, u"0x..."_s).simplified();
}

/// Returns the start of the cell's telling line, or an empty string if no line describes the failure.
QString startOfTellingLine(const Material& material, qsizetype longest)
{
    if (!material.diagnosis || material.failsAs(FailureClass::TooSlow)) {
        return {}; // The line of a slow run is Faultline's own sentence on the times.
    }
    const QString& telling = material.diagnosis->line;
    const Check expectation{material.finding.values.check.expect};
    if (expectation.expect.startsWith(u"out") &&
        meetsExpectation(Classifier(expectation).classify(Observation{Stage::RunOk, 0, telling.toUtf8()}))) {
        return {};
    }
    const QString line = timelessWordsOf(material.shown.output(telling, material.cell()));
    return line.size() > longest ? line.first(longest).section(u' ', 0, -2) + u" ..."_s : line;
}

/// Returns true if the telling line was put together from several, so that it must not look like a quotation.
bool isSpliced(const Material& material)
{
    return material.diagnosis && material.diagnosis->pieces.size() > 1;
}

QStringList firstDirectivesOf(const Reproducer& program)
{
    constexpr qsizetype most = 2;
    QStringList directives;
    for (const SourceFile& file : program.files) {
        if (directives.size() == most || modelsInDirectives({file}, program.language).isEmpty()) {
            continue;
        }
        const Syntax syntax = syntaxOf(file.name, program.language);
        ScanState state;
        for (const QString& line : file.text.split(u'\n')) {
            QStringList words;
            for (const Span& span : scanDirectives(line, syntax, state)) {
                words << (span.role == SpanRole::Name ? line.mid(span.start, span.length).toLower() : QString());
            }
            const QString name = words.join(u' ').simplified();
            if (!name.isEmpty() && !name.startsWith(u"end") && directives.size() < most) {
                appendOnce(directives, name);
            }
        }
    }
    return directives;
}

/// Returns a sentence about `program`, such as "GCC 12 crashes while it compiles this C program".
QString whatGoesWrong(const Material& material, const QString& compiler, const QString& program)
{
    const Check& check = material.finding.values.check;
    QString form = u"Built with %1, %2 fails"_s;
    using enum FailureClass;
    if (material.diagnosis) {
        static const QMap<FailureClass, QString> forms{{CompilerCrash, u"%1 crashes while it compiles %2"_s},
                                                       {LinkFailure, u"%1 cannot link %2"_s},
                                                       {Refusal, u"%1 rejects %2"_s},
                                                       {CompilerHang, u"%1 does not finish compiling %2"_s},
                                                       {Crash, u"Built with %1, %2 crashes at run time"_s},
                                                       {RunError, u"Built with %1, %2 stops with a run-time error"_s},
                                                       {Hang, u"Built with %1, %2 hangs"_s},
                                                       {WrongAnswer, u"Built with %1, %2 gives a wrong answer"_s},
                                                       {FalseWarning, u"%1 gives a false warning about %2"_s},
                                                       {MissingWarning, u"%1 does not warn about %2"_s},
                                                       {AcceptsInvalid, u"%1 accepts %2, which is invalid,"_s},
                                                       {TooSlow, u"Built with %1, %2 is too slow"_s}};
        form = forms.value(material.diagnosis->kind, form);
    }
    if (material.failsAs(Refusal) && expectsMessage(check)) {
        form = u"%1 gives the wrong error for %2"_s;
    }
    return form.arg(compiler, program);
}

QString howOften(const Cell& cell)
{
    if (cell.runs == 0) {
        // A page leaves a cell undecided unless all its runs agree.
        return cell.observation
                   ? u"This is one reported failure, which has not been rerun."_s
                   : u"It did so in every run, in up to four environments (another build folder, another node, a repeat)."_s;
    }
    if (cell.runs == 1 || cell.reproducing == 0) {
        return cell.runs == 1 ? u"It was run once."_s : u"It was run %1 times."_s.arg(cell.runs);
    }
    return u"It does so in %1 of %2%3."_s.arg(QString::number(cell.reproducing), counted(cell.runs, u"run"),
                                              cell.isIntermittent() ? u", so it may take several tries"_s : QString());
}

} // namespace

QString timelessWordsOf(const QString& message)
{
    static const QRegularExpression place(uR"(^\S+?\.\w+:\d+(?::\d+)?:? +)"_s);
    static const QRegularExpression range(uR"(\[<address>[^]]*\])"_s);
    static const QRegularExpression masked(
        uR"( ?\([Aa]gent[ a-z:]*<address>\)|(?: (?:at|on))?(?: virtual)?(?: address)? ?<address>| ?(?:node[- ])?<n>)"_s);
    return withoutPlainAddresses(withoutAddresses(message).remove(place).replace(range, u"[...]"_s).remove(masked));
}

QString titleOf(const Material& material)
{
    const Finding& finding = material.finding;
    const Tracker tracker = material.lead.tracker;
    if (QString title = material.ownWords(finding.values.title); !title.isEmpty() && title != finding.id()) {
        // The forms put these tags before the title themselves.
        static const QRegularExpression tags(uR"(\[(?:[cf]lang|OpenMP|OpenACC)\](?=(?: ?\[[^]]*\])* ))"_s, anyCase);
        const bool hasTags = title.startsWith(u'[') && (tracker == Tracker::Llvm || tracker == Tracker::Gcc);
        return withoutPlainAddresses(hasTags ? title.remove(tags) : title);
    }
    constexpr qsizetype longest = 100;
    const QString message = startOfTellingLine(material, longest);
    QString what = material.diagnosis ? capitalised(labelOf(material.diagnosis->kind)) : u"Incorrect behaviour"_s;
    if (!message.isEmpty()) {
        const QString quoted = isSpliced(material) ? message : u'"' + message + u'"';
        what = material.failsAs(FailureClass::WrongAnswer) ? what + u' ' + quoted : quoted;
    }
    const QStringList directives = firstDirectivesOf(finding.program);
    return directives.isEmpty() ? what : what + u" with "_s + directives.join(u" and "_s);
}

QString openingOf(const Material& material)
{
    const Reproducer& program = material.finding.program;
    const QString model = program.model == Model::None ? QString() : labelOf(program.model) + u' ';
    const QString compiler = material.toolchain().family + u' ' + versionOf(material.lead);
    const QString name = targetInWords(material.finding.matrix, material.cell().cellKey.target);
    const QString target =
        QStringList{u"cpu"_s, u"gpu"_s, u"host"_s}.contains(name.toLower()) ? u"the "_s + name : name;
    const QString what =
        whatGoesWrong(material, compiler, u"this %1 %2program"_s.arg(labelOf(program.language), model));
    const bool isOfBuild = !what.startsWith(u"Built with");
    constexpr qsizetype longest = 200;
    QString telling = material.failsAs(FailureClass::WrongAnswer) ? QString() : startOfTellingLine(material, longest);
    if (!telling.isEmpty()) {
        telling =
            telling.endsWith(u" ...") ? QString() : (isSpliced(material) ? u" (%1)"_s : u": \"%1\""_s).arg(telling);
    }
    const Matrix& matrix = material.finding.matrix;
    const QString passes = passInWords(material.finding, material.toolchain());
    return QStringList{u"%1 %2 %3%4."_s.arg(what, isOfBuild ? u"for"_s : u"on"_s, target, telling),
                       howOften(material.cell()), ReleaseHistory::of(matrix, material.cell()).sentences(passes),
                       historyElsewhere(matrix, material.cell(), passes)}
        .join(u' ')
        .trimmed();
}

QString failureInWords(FailureClass kind)
{
    using enum FailureClass;
    static const QMap<FailureClass, QString> words{{CompilerCrash, u"the compiler crashes"_s},
                                                   {LinkFailure, u"the link fails"_s},
                                                   {Refusal, u"the compiler rejects it"_s},
                                                   {CompilerHang, u"the compiler hangs"_s},
                                                   {Crash, u"the program crashes"_s},
                                                   {RunError, u"the program stops with an error"_s},
                                                   {Hang, u"the program hangs"_s},
                                                   {WrongAnswer, u"the answer is wrong"_s},
                                                   {FalseWarning, u"the compiler warns"_s},
                                                   {MissingWarning, u"the compiler does not warn"_s},
                                                   {AcceptsInvalid, u"the compiler accepts it"_s},
                                                   {TooSlow, u"the program is too slow"_s}};
    return words.value(kind);
}

QString passInWords(const Finding& finding, const Toolchain& toolchain)
{
    const Check& check = finding.values.check;
    if (expectsMessage(check)) {
        return check.expect.startsWith(u"warning") ? u"warns as it should"_s : u"rejects it as it should"_s;
    }
    return passingInWords(check, lastStepOf(finding.variant(), toolchain)) == u"runs correctly" ? u"is correct"_s
                                                                                                : u"builds it"_s;
}

QString targetInWords(const Matrix& matrix, const QString& name)
{
    const Target target = *std::ranges::find(matrix.targets, name, &Target::name);
    if (target.arch.isEmpty()) {
        return name;
    }
    return u"%1 (%2)"_s.arg(target.gpu, target.arch) + (target.mode.isEmpty() ? QString() : u", "_s + target.mode);
}

QString versionOf(const Lead& lead)
{
    return lead.run && !lead.run->compilerVersion.isEmpty() ? lead.run->compilerVersion
                                                            : lead.cell->cellKey.toolchain.release();
}

} // namespace faultline::tickets
