#include "models/formats/findingjson.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/domain/finding/followup.h"
#include "models/domain/finding/sidematrix.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/workflow/milestones.h"
#include "models/formats/json.h"

namespace faultline {
namespace {

Json orNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

template <class Enum>
Json keyOrNull(const std::optional<Enum>& value)
{
    return value ? Json(keyOf(*value)) : Json();
}

Json lastStepOrNull(LastStep lastStep)
{
    return lastStep == LastStep::Run ? Json() : Json(keyOf(lastStep));
}

Json isoDate(const QDateTime& date)
{
    return orNull(date.toUTC().toString(Qt::ISODate));
}

template <class List, class Convert = std::identity>
Json arrayOf(const List& list, Convert convert = {})
{
    Json array = Json::array();
    for (const auto& item : list) {
        array.push_back(std::invoke(convert, item));
    }
    return array;
}

Json headOf(const Summary& summary)
{
    return {{"id", summary.id},
            {"title", summary.title},
            {"status", keyOf(summary.status.standing)},
            {"status_version", orNull(summary.status.version)},
            {"status_note", orNull(keyOf(summary.status.note))}};
}

Json ofCell(const Cell& cell)
{
    return {{"toolchain", cell.cellKey.toolchain.label()},
            {"target", cell.cellKey.target},
            {"state", keyOf(cell.state)},
            {"reason", cell.reason},
            {"gate", keyOrNull(cell.gate)},
            {"basis", keyOf(cell.basis)},
            {"message", orNull(cell.message)},
            {"regression", cell.regression},
            {"envs", cell.envs},
            {"runs", cell.runs},
            {"reproducing", cell.reproducing},
            {"shows_bug", cell.showsBug()},
            {"telling_line",
             orNull(cell.observation && !cell.message.isEmpty() ? diagnose(*cell.observation).line : QString())},
            {"cautions", arrayOf(cell.cautions, keyOf<Caution>)},
            {"stopped_after", lastStepOrNull(cell.lastStep())},
            {"overruled", cell.overruled}};
}

Json ofCitation(const Citation& citation, const CitationCheck& check)
{
    return {{"spec", citation.spec},           {"version", citation.version},
            {"section", citation.section},     {"page", orNull(citation.page)},
            {"lines", orNull(citation.lines)}, {"quote", orNull(citation.quote)},
            {"check", keyOf(check.status)},    {"borrowed_from", orNull(citation.borrowedFrom)}};
}

Json ofRun(const Run& run, const Finding& finding)
{
    const Voiding* voiding = finding.voidingOf(run);
    return {{"toolchain", run.cellKey.toolchain.label()},
            {"target", run.cellKey.target},
            {"env", run.env},
            {"node", run.node},
            {"stage", keyOf(run.observation.stage)},
            {"stopped_after", lastStepOrNull(run.observation.lastStep)},
            {"output", run.observation.body()},
            {"void", orNull(run.voidText.isEmpty() && voiding ? voiding->why : run.voidText)},
            {"void_cause", orNull(keyOf(run.voidCause))},
            {"inconclusive", isInconclusive(run.voidCause)},
            {"id", run.id},
            {"exit_code", run.observation.exitCode},
            {"machine", run.machine},
            {"job", run.job},
            {"started", isoDate(run.started)},
            {"compiler_version", orNull(run.compilerVersion)},
            {"compiler_banner", orNull(run.compilerBanner)},
            {"commands", run.commands},
            {"build_log", run.observation.buildLog},
            {"revision", run.revision},
            {"source_hash", orNull(run.sourceHash)},
            {"scheduler_job", orNull(run.environment.queuedAs)},
            {"gpu", orNull(run.environment.gpu)},
            {"system", orNull(run.environment.system)},
            {"cpu", orNull(run.environment.cpu)},
            {"driver", orNull(run.environment.driver)},
            {"rocm", orNull(run.environment.rocm)},
            {"compiler_details", orNull(run.environment.compilerDetails)},
            {"modules", arrayOf(run.environment.modules)},
            {"environment", arrayOf(run.environment.variables)},
            {"output_cut", !run.cutFor.isEmpty()},
            {"stale", !finding.isCurrent(run)},
            {"stale_because", orNull(finding.recipe.whyStale(run))},
            {"retired", voiding != nullptr},
            {"row", run.isImported() ? Json{{"file", run.file}, {"line", run.line}} : Json()}};
}

Json ofSideRun(const Run& run, const Finding& finding)
{
    Json json = ofRun(run, finding);
    json.erase("stale");
    json.erase("stale_because");
    json["purpose"] = keyOf(run.purpose);
    json["variant"] = run.variant;
    return json;
}

Json ofSideMatrix(const SideMatrix& sideMatrix)
{
    Json entries = Json::array();
    for (qsizetype index = 0; index < sideMatrix.entries.size(); ++index) {
        const Cell& cell = sideMatrix.entries[index].cell;
        entries.push_back({{"toolchain", cell.cellKey.toolchain.label()},
                           {"target", cell.cellKey.target},
                           {"column", sideMatrix.columns[index % sideMatrix.columns.size()]},
                           {"state", keyOf(cell.state)},
                           {"reason", cell.reason},
                           {"runs", cell.runs},
                           {"reproducing", cell.reproducing}});
    }
    return entries;
}

void addImported(Json& json, const Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    json["language"] = keyOf(finding.program.language);
    json["model"] = keyOf(finding.program.model);
    json["kind"] = keyOrNull(finding.kind);
    json["failure"] = orNull(finding.failure);
    json["constructs"] = arrayOf(finding.constructs);
    json["found_in"] = orNull(imported.foundIn);
    json["members"] = arrayOf(finding.members);
    json["legality"] = imported.legality.words.isEmpty() ? Json()
                                                         : Json{{"words", imported.legality.words},
                                                                {"why", imported.legality.why},
                                                                {"model_reading", imported.legality.isModelReading()}};
    json["notices"] = arrayOf(imported.notices());
    json["expected"] = orNull(imported.expected);
    json["observed"] = orNull(finding.observed);
    json["source"] = {{"kind", keyOf(finding.origin.kind)},
                      {"path", finding.origin.kind == SourceKind::Own ? Json() : Json(finding.origin.path)},
                      {"gone", finding.origin.gone}};
    json["revision"] = finding.revision;
    json["files"] = arrayOf(finding.program.files, [](const SourceFile& file) {
        return Json{{"name", file.name},
                    {"text", file.text},
                    {"flags", file.flags},
                    {"compiled", file.language().has_value()},
                    {"base64", orNull(QString::fromLatin1(file.original.toBase64()))}};
    });
    json["build"] = orNull(finding.program.build);
    json["run"] = orNull(finding.program.run);
    json["launcher"] = orNull(finding.program.launcher);
    json["args"] = orNull(finding.program.arguments);
    json["stdin"] = orNull(finding.program.input);
    json["run_folder"] = orNull(finding.program.runFolder);
    json["stop_after"] = lastStepOrNull(lastStepOf(finding.variant()));
    json["controls"] = arrayOf(finding.controls, [](const Control& control) {
        return Json{{"what", control.what}, {"results", control.results}, {"text", orNull(control.text)}};
    });
    json["commands"] = arrayOf(finding.commands, [](const ShownCommands& commands) {
        return Json{{"toolchain", commands.cellKey.toolchain.label()},
                    {"target", commands.cellKey.target},
                    {"role", commands.runsCorrectly ? "correct" : "fails"},
                    {"text", commands.lines.join(u'\n')}};
    });
}

Json ofNews(const QString& id, const NewsItem& item)
{
    return {{"id", id},
            {"date", isoDate(item.when)},
            {"what", item.what},
            {"before", item.before},
            {"after", item.after},
            {"cause", keyOf(item.cause)},
            {"by", orNull(item.who)},
            {"unread", !item.seen}};
}

void addDecided(Json& json, const Finding& finding)
{
    const FindingFields& values = finding.values;
    json["same_as"] = orNull(values.sameAs);
    json["verdict"] = !values.verdict ? Json()
                                      : Json{{"value", keyOf(values.verdict->value)},
                                             {"why", values.verdict->why},
                                             {"author", values.verdict->author},
                                             {"date", isoDate(values.verdict->date)},
                                             {"stale", finding.hasStaleVerdict()}};
    json["disposition"] = !values.disposition
                              ? Json()
                              : Json{{"value", keyOf(values.disposition->kind)}, {"why", values.disposition->why}};
    json["summary"] = orNull(values.summary);
    json["tickets"] = arrayOf(filingsOf(finding), [&](const Filing& filing) {
        return Json{{"reference", filing.reference},
                    {"tracker", filing.vendor ? Json(keyOf(*filing.vendor)) : Json()},
                    {"url", orNull(filing.url)},
                    {"state", keyOf(filing.state)},
                    {"follow_up", orNull(followUpOf(filing, finding).flag)}};
    });
    json["published"] = finding.isPublished();
    json["tags"] = arrayOf(values.tags);
    json["owner"] = orNull(values.owner);
    json["starred"] = values.starred;
    json["changes"] = arrayOf(finding.news, [&](const NewsItem& item) { return ofNews(finding.id(), item); });
    for (const Milestones::State& state : Milestones::of(finding).states) {
        json["progress"][keyOf(state.milestone).toStdString()] = state.isReached;
    }
    json["notes"] = orNull(values.notes);
    json["workaround"] = orNull(values.workaround);
    json["check"] = {{"expect", orNull(values.check.expect)},
                     {"symptoms", arrayOf(values.check.symptoms)},
                     {"compile_seconds", values.check.compileSeconds},
                     {"run_seconds", values.check.runSeconds},
                     {"memory_mib", values.check.memoryMib}};
    json["check_warnings"] = arrayOf(checkWarnings(finding));
    json["check_in_words"] = checkInWords(values.check, lastStepOf(finding.variant()));
    json["flags"] = values.flags;
    json["env"] = arrayOf(values.extras.variables);
    json["family_flags"] = arrayOf(values.extras.flags, [](const ScopedFlags& entry) {
        return Json{{"family", entry.scope}, {"flags", entry.flags}};
    });
    json["citations"] = arrayOf(values.citations, [&](const Citation& citation) {
        return ofCitation(citation, finding.citationChecks.value(values.citations.indexOf(citation)));
    });
    json["conflicts"] = arrayOf(finding.conflictingFields(), [&](Field field) {
        return Json{{"field", keyOf(field)},
                    {"yours", describeField(field, values)},
                    {"source", describeField(field, finding.undecided)}};
    });
    json["rivals"] = arrayOf(finding.mergeConflicts, [&](const MergeConflict& mergeConflict) {
        return Json{{"field", keyOf(mergeConflict.decision.field)},
                    {"yours", describeField(mergeConflict.decision.field, finding.comparedValues())},
                    {"theirs", describeField(mergeConflict.decision.field, mergeConflict.decision.value)},
                    {"from", mergeConflict.origin}};
    });
    json["history"] = arrayOf(finding.history, [](const HistoryEntry& entry) {
        return Json{{"date", isoDate(entry.when)}, {"author", entry.author}, {"kind", keyOf(entry.kind)},
                    {"field", keyOf(entry.field)}, {"before", entry.before}, {"after", entry.after}};
    });
}

void addMeasured(Json& json, const Finding& finding)
{
    json["families"] = arrayOf(finding.families, [](const FamilyStatus& family) {
        return Json{{"family", family.family},
                    {"status", keyOf(family.status.standing)},
                    {"status_version", orNull(family.status.version)},
                    {"status_note", orNull(keyOf(family.status.note))}};
    });
    json["cells"] = arrayOf(finding.matrix.cells, ofCell);
    json["messages"] = arrayOf(finding.messages, [](const MessageGroup& group) {
        return Json{
            {"state", keyOf(group.state)}, {"text", group.text}, {"where", arrayOf(group.where, &CellKey::label)}};
    });
    json["witnesses"] = arrayOf(witnessesOf(finding.matrix), &Toolchain::label);
    json["runs"] = arrayOf(finding.runs, [&](const Run& run) { return ofRun(run, finding); });
    json["side_runs"] = arrayOf(finding.sideRuns, [&](const Run& run) { return ofSideRun(run, finding); });
    for (const EnumName<SideMatrixKind>& kind : enumNames(SideMatrixKind{})) {
        json["studies"][keyOf(kind.value).toStdString()] = ofSideMatrix(sideMatrixOf(kind.value, finding));
    }
}

QString textOf(const Json& json)
{
    return QString::fromStdString(json.dump(2)) + u'\n';
}

} // namespace

QString findingJson(const Finding& finding)
{
    Json json = headOf(summarise(finding));
    addDecided(json, finding);
    addImported(json, finding);
    addMeasured(json, finding);
    return textOf(json);
}

QString changesJson(const QList<std::pair<QString, NewsItem>>& changes)
{
    return textOf(arrayOf(changes, [](const auto& change) { return ofNews(change.first, change.second); }));
}

QString listJson(const QList<Summary>& summaries, const QList<Matrix>& matrices)
{
    Json list = arrayOf(summaries, headOf);
    for (qsizetype index = 0; index < matrices.size(); ++index) {
        list[index]["cells"] = arrayOf(matrices[index].cells, ofCell);
    }
    return textOf(list);
}

} // namespace faultline
