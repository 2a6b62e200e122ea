#include "models/formats/findingjson.h"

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
            {"status_version", orNull(summary.status.version)}};
}

Json ofCell(const Cell& cell)
{
    return {{"toolchain", cell.place.toolchain.label()},
            {"target", cell.place.target},
            {"state", keyOf(cell.state)},
            {"reason", cell.reason},
            {"gate", keyOrNull(cell.gate)},
            {"basis", keyOf(cell.basis)},
            {"message", orNull(cell.message)},
            {"regression", cell.regression},
            {"overruled", cell.overruled}};
}

Json ofCitation(const Citation& citation)
{
    return {{"spec", citation.spec},
            {"version", citation.version},
            {"section", citation.section},
            {"page", orNull(citation.page)},
            {"lines", orNull(citation.lines)},
            {"quote", orNull(citation.quote)},
            {"check", "unchecked"},
            {"borrowed_from", orNull(citation.borrowedFrom)}};
}

Json ofRun(const Run& run, const Finding& finding)
{
    return {{"toolchain", run.place.toolchain.label()},
            {"target", run.place.target},
            {"env", run.env},
            {"node", run.node},
            {"stage", keyOf(run.observation.stage)},
            {"output", run.observation.body()},
            {"void", orNull(run.voidCause)},
            {"id", run.id},
            {"exit_code", run.observation.exitCode},
            {"machine", run.machine},
            {"job", run.job},
            {"started", isoDate(run.started)},
            {"compiler_version", orNull(run.compilerVersion)},
            {"commands", run.commands},
            {"build_log", run.buildLog},
            {"revision", run.revision},
            {"stale", !finding.isCurrent(run)},
            {"retired", finding.isRetired(run)}};
}

void addImported(Json& json, const Finding& finding)
{
    const Facts& facts = finding.facts;
    json["language"] = keyOf(facts.language);
    json["model"] = keyOf(facts.model);
    json["kind"] = keyOrNull(finding.kind);
    json["failure"] = orNull(finding.failure);
    json["summary"] = orNull(facts.summary);
    json["found_in"] = orNull(facts.foundIn);
    json["members"] = arrayOf(facts.members);
    json["legality"] = facts.legality.words.isEmpty() ? Json()
                                                      : Json{{"words", facts.legality.words},
                                                             {"why", facts.legality.why},
                                                             {"model_reading", facts.legality.isModelReading()}};
    json["expected"] = orNull(facts.expected);
    json["observed"] = orNull(facts.observed);
    json["source"] = {{"kind", keyOf(finding.origin.kind)},
                      {"path", finding.origin.kind == SourceKind::Own ? Json() : Json(finding.origin.path)},
                      {"gone", finding.origin.gone}};
    json["revision"] = finding.revision;
    json["files"] =
        arrayOf(facts.files, [](const SourceFile& file) { return Json{{"name", file.name}, {"text", file.text}}; });
    json["controls"] = arrayOf(facts.controls, [](const Control& control) {
        return Json{{"what", control.what}, {"results", control.results}, {"text", orNull(control.text)}};
    });
    json["commands"] = arrayOf(facts.commands, [](const ShownCommands& commands) {
        return Json{{"toolchain", commands.place.toolchain.label()},
                    {"target", commands.place.target},
                    {"role", commands.runsCorrectly ? "correct" : "fails"},
                    {"text", commands.lines.join(u'\n')}};
    });
}

void addDecided(Json& json, const Finding& finding)
{
    const Editable& values = finding.values;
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
    json["notes"] = orNull(values.notes);
    json["workaround"] = orNull(values.workaround);
    json["check"] = {{"expect", orNull(values.check.expect)},
                     {"symptoms", arrayOf(values.check.symptoms)},
                     {"compile_seconds", values.check.compileSeconds},
                     {"run_seconds", values.check.runSeconds}};
    json["flags"] = values.flags;
    json["citations"] = arrayOf(values.citations, ofCitation);
    json["conflicts"] = arrayOf(finding.conflictingFields(), [&](Field field) {
        return Json{{"field", keyOf(field)},
                    {"yours", describeField(field, values)},
                    {"source", describeField(field, finding.undecided)}};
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
                    {"status_version", orNull(family.status.version)}};
    });
    json["cells"] = arrayOf(finding.matrix.cells, ofCell);
    json["messages"] = arrayOf(finding.messages, [](const MessageGroup& group) {
        return Json{
            {"state", keyOf(group.state)}, {"text", group.text}, {"where", arrayOf(group.where, &Place::label)}};
    });
    json["witnesses"] = arrayOf(witnessesOf(finding.matrix), &Toolchain::label);
    json["runs"] = arrayOf(finding.runs, [&](const Run& run) { return ofRun(run, finding); });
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

QString listJson(const QList<Summary>& summaries, const QList<Matrix>& matrices)
{
    Json list = arrayOf(summaries, headOf);
    for (qsizetype index = 0; index < matrices.size(); ++index) {
        list[index]["cells"] = arrayOf(matrices[index].cells, ofCell);
    }
    return textOf(list);
}

} // namespace faultline
