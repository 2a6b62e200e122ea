#include "models/tickets/text/values.h"

#include "models/tickets/text/argument.h"
#include "models/tickets/text/expectation.h"
#include "models/tickets/text/history.h"
#include "models/tickets/text/listings.h"
#include "models/tickets/text/opening.h"
#include "models/tickets/text/platform.h"
#include "models/tickets/text/results.h"

namespace faultline::tickets {
namespace {

QString gccKeywordsOf(const Material& material)
{
    using enum FailureClass;
    const bool isInvalid = legalityClaimedBy(material.finding.values.check) == Legality::Illegal;
    const QMap<FailureClass, QString> keywords{
        {CompilerCrash, isInvalid ? u"ice-on-invalid-code"_s : u"ice-on-valid-code"_s},
        {LinkFailure, u"link-failure"_s},
        {Refusal, isInvalid ? u"diagnostic"_s : u"rejects-valid"_s},
        {CompilerHang, u"compile-time-hog"_s},
        {FalseWarning, u"diagnostic"_s},
        {MissingWarning, u"diagnostic"_s},
        {AcceptsInvalid, u"accepts-invalid"_s},
        {TooSlow, u"missed-optimization"_s}};
    QString kind = keywords.value(material.diagnosis.value_or(Diagnosis()).kind, u"wrong-code"_s);
    const Model model = material.finding.program.model;
    return model == Model::None ? kind : (model == Model::OpenAcc ? u"openacc, "_s : u"openmp, "_s) + kind;
}

/// GCC's titles name each branch that has the regression, as in "[15/16 Regression]".
QString gccRegressionTag(const ReleaseHistory& history)
{
    QStringList branches;
    for (const Toolchain& toolchain : history.failing) {
        appendOnce(branches, toolchain.release().section(u'.', 0, 0));
    }
    return u"[%1 Regression]"_s.arg(branches.join(u'/'));
}

QString needsOf(const Material& material)
{
    constexpr int mibInGib = 1024;
    QStringList needs = material.notes.needs;
    for (QString& need : needs) {
        need.replace(QRegularExpression(u"B(?: free)?$"_s), u"B of free memory"_s);
    }
    const int limit = material.finding.values.check.memoryMib;
    if (!needs.isEmpty()) {
        return u"It needs %1."_s.arg(material.scrubber.text(needs.join(u"; "_s)));
    }
    return limit > Check().memoryMib ? u"It may need up to %1 GiB of memory."_s.arg((limit + mibInGib - 1) / mibInGib)
                                     : QString();
}

/// Says what the variables in the commands stand for, where the reader must supply them.
QString variablesInWords(const Material& material, const Bundle& bundle)
{
    QStringList sentences;
    for (const QString& name : bundle.order.otherVariables + bundle.order.variables.keys()) {
        const QString use = uR"(\$\{?%1\b\}?"?)"_s.arg(name);
        if (name == u"HOME" || !bundle.commands.contains(QRegularExpression(use))) {
            continue;
        }
        const bool holdsCompiler =
            bundle.commands.contains(QRegularExpression(uR"((?m)^"?%1/(?:compilers/)?bin/)"_s.arg(use)));
        const bool isFolder = bundle.order.variables.value(name).startsWith(u'/') ||
                              bundle.commands.contains(QRegularExpression(use + u'/'));
        const QString what = holdsCompiler ? u"the folder in which %1 is installed"_s.arg(material.toolchain().label())
                                           : (isFolder ? u"a folder on our system"_s : u"a setting of our system"_s);
        sentences << u"`$%1` stands for %2."_s.arg(name, what);
    }
    return sentences.join(u' ');
}

QString noteOnLines(FittedOutput::Lines lines)
{
    switch (lines) {
    case FittedOutput::Lines::Adjusted:
        return u"Line numbers in this output are adjusted to the program as it is shown here."_s;
    case FittedOutput::Lines::Unknown:
        return u"Line numbers in this output count a copy of the program with other comments."_s;
    case FittedOutput::Lines::Fit: break;
    }
    return {};
}

Value analysisOf(const Material& material)
{
    QStringList notes = material.shown.keepsComments() ? QStringList() : material.notes.analysis;
    std::ranges::transform(notes, notes.begin(), [&](const QString& note) { return material.scrubber.text(note); });
    return Value::list(notes);
}

} // namespace

Values valuesOf(const Material& material, const Bundle& bundle, const TicketWording& wording, const QString& project)
{
    const Finding& finding = material.finding;
    Scrubber& scrubber = material.scrubber;
    const bool isFortran = finding.program.language == Language::Fortran;
    const FittedOutput observed = observedOf(material);
    const ReleaseHistory history = ReleaseHistory::of(finding.matrix, material.cell());
    const bool isRegression = history.lastGood.has_value();
    const QString title = wording.title.isEmpty() ? titleOf(material) : scrubber.text(wording.title);
    const bool saysRegression = title.contains(u"regression", Qt::CaseInsensitive);
    const Value reason = reasonOf(material);
    const Value citations = citationsOf(finding);
    const Legality claimed = legalityClaimedBy(finding.values.check);
    const bool isLegal = claimed == Legality::Legal;
    const bool isRuledOut = finding.values.verdict && finding.values.verdict->value != claimed;
    const auto prose = &Value::prose;
    Values values{
        {u"title"_s, prose(title)},
        {u"description"_s, wording.description.isEmpty() ? prose(material.ownWords(finding.values.summary))
                                                         : Value::own(scrubber.text(wording.description))},
        {u"symptom"_s, prose(openingOf(material))},
        {u"model"_s, prose(finding.program.model == Model::None ? QString() : labelOf(finding.program.model))},
        {u"legality"_s, prose(isRuledOut ? QString() : (isLegal ? u"legal"_s : u"invalid"_s))},
        {u"reason"_s, reason},
        {u"specification"_s, citations},
        {u"argument"_s, reason + citations},
        {u"depends"_s, prose(dependenceOf(material))},
        {u"needs"_s, prose(needsOf(material))},
        {u"analysis"_s, analysisOf(material)},
        {u"program"_s, programOf(material)},
        {u"commands"_s, Value::code(bundle.commands, u"sh"_s) + prose(variablesInWords(material, bundle))},
        {u"bundle"_s, prose(bundle.description)},
        {u"expected"_s, expectationOf(material)},
        {u"observed"_s, Value::code(observed.text)},
        {u"line_note"_s, prose(noteOnLines(observed.lines))},
        {u"results"_s, ownResultsOf(material)},
        {u"messages"_s, otherMessagesOf(material)},
        {u"others"_s, otherResultsOf(material)},
        {u"releases"_s, prose(history.sentences(passInWords(finding, material.toolchain())))},
        {u"control"_s, controlOf(material)},
        {u"witnesses"_s, prose(witnessesInWords(material))},
        {u"workaround"_s, prose(material.ownWords(finding.values.workaround))},
        {u"project"_s, prose(project)},
        {u"regression"_s,
         prose(isRegression && !saysRegression ? u"(regression in %1)"_s.arg(history.failing.value(0).release())
                                               : QString())},
        {u"regression_tag"_s, prose(isRegression && !saysRegression ? gccRegressionTag(history) : QString())},
        {u"gcc_component"_s, prose(isFortran ? u"fortran"_s : keyOf(finding.program.language))},
        {u"gcc_keywords"_s, prose(gccKeywordsOf(material))},
        {u"llvm_frontend"_s, prose(isFortran ? u"Flang"_s : u"Clang"_s)},
        {u"intel_forum"_s, prose(isFortran ? u"Intel-Fortran-Compiler"_s : u"Intel-oneAPI-DPC-C-Compiler"_s)},
        {u"intel_forum_id"_s, prose(isFortran ? u"fortran-compiler"_s : u"oneapi-data-parallel-c"_s)},
    };
    values.insert(platformValuesOf(material));
    return values;
}

} // namespace faultline::tickets
