#include "models/formats/offtarget/sitedata.h"

#include "models/domain/finding/proposal.h"
#include "models/formats/offtarget/catalogfiles.h"
#include "models/formats/offtarget/filecitations.h"

namespace faultline::offtarget {
namespace {

using json::Value;

/// Returns the target with the website's names for a key, since the data gives only the key. An unknown key is used as
/// the name.
Target targetOfKey(const QString& key)
{
    static const QHash<QString, std::pair<QString, QString>> names = {
        {u"mi300a-u"_s, {u"MI300A unified"_s, u"MI300A (gfx942), unified memory (XNACK 1)"_s}},
        {u"mi300a-c"_s, {u"MI300A copy"_s, u"MI300A (gfx942), copy (XNACK 0)"_s}},
        {u"mi250x"_s, {u"MI250X"_s, u"MI250X (gfx90a), copy (XNACK 0)"_s}},
        {u"mi300x"_s, {u"MI300X"_s, u"MI300X (gfx942), copy (XNACK 0)"_s}},
        {u"mi350x"_s, {u"MI350X"_s, u"MI350X (gfx950), copy (XNACK 0)"_s}},
        {u"a100-s"_s, {u"A100 separate"_s, u"A100 (sm_80), separate memory"_s}},
        {u"a100-m"_s, {u"A100 managed"_s, u"A100 (sm_80), managed memory"_s}},
    };
    const auto [shortName, longName] = names.value(key, {key, {}});
    return targetOf(shortName, longName);
}

std::optional<Status> statusOf(const Value& entry)
{
    return fromKey<Standing>(json::text(entry, "status")).transform([&](Standing standing) {
        return Status{standing, json::text(entry, "status_version").section(u' ', -1)};
    });
}

/// Adds a reported cell. Installs that share a label share a row, each column taking the cell that is not n/a.
void addReport(ReportedCell report, const QString& key, QList<ReportedCell>& reports)
{
    const auto twin = std::ranges::find(reports, report.cellKey, &ReportedCell::cellKey);
    if (twin == reports.end()) {
        reports << report;
    } else if (twin->state == CellState::NotApplicable) {
        *twin = report;
    } else if (report.state != CellState::NotApplicable) {
        report.cellKey.toolchain.version += u" (%1)"_s.arg(key);
        reports << report;
    }
}

Result<> readCells(const Value& issue, ImportedFinding& imported)
{
    QHash<QString, Toolchain> toolchains;
    for (const Value& cell : json::at(issue, "cells")) {
        const std::optional<Toolchain> toolchain = parseToolchain(json::text(cell, "version"));
        const std::optional<CellState> state = fromKey<CellState>(json::text(cell, "state"));
        const Target target = targetOfKey(json::text(cell, "target"));
        if (!toolchain || !state || target.name.isEmpty()) {
            return fail(
                u"a cell needs a version, a target and one of the states %1"_s.arg(keysOf<CellState>().join(u", "_s)));
        }
        ReportedCell report{{*toolchain, target.name}, *state, json::text(cell, "reason"), json::text(cell, "message")};
        if (isFailure(*state) && report.message.isEmpty()) {
            report.message = json::text(cell, "outcome");
        }
        if (json::text(cell, "envs").toDouble() == 1) {
            report.cautions << Caution::OneEnvironment;
        }
        if (saysRanOnHost(json::text(cell, "output").toUtf8())) {
            report.cautions << Caution::RanOnHost;
        }
        toolchains[json::text(cell, "tc")] = *toolchain;
        appendOnce(imported.targets, target);
        addReport(report, json::text(cell, "tc"), imported.reports);
    }
    for (const Value& entry : json::at(issue, "commands")) {
        imported.commands << ShownCommands{
            {toolchains.value(json::text(entry, "tc")), targetOfKey(json::text(entry, "target")).name},
            json::text(entry, "role") == u"correct",
            nonBlankLines(json::text(entry, "text"))};
    }
    return {};
}

void readDetail(const Value& issue, ImportedFinding& imported)
{
    if (const QString source = json::text(issue, "source"); !source.trimmed().isEmpty()) {
        imported.files = {{imported.language == Language::C ? u"repro.c"_s : u"repro.f90"_s, source}};
    }
    for (const Value& control : json::at(issue, "controls")) {
        QStringList results;
        for (const Value& result : json::at(control, "results")) {
            results << json::text(result, "label") + u": "_s +
                           labelOf(fromKey<CellState>(json::text(result, "state")).value_or(CellState::Unknown));
        }
        imported.controls << Control{json::text(control, "what"),
                                     results.isEmpty() ? u"not run yet"_s : results.join(u"; "_s),
                                     json::text(control, "source")};
    }
    for (const Value& entry : json::at(issue, "citations")) {
        for (Citation citation : citationsOfEntry(entry)) {
            citation.borrowedFrom = json::text(issue, "citations_from");
            appendOnce(imported.values.citations, citation);
        }
    }
    if (!issue.contains("citations")) {
        for (const QString& label : json::texts(json::at(issue, "specs"))) {
            imported.values.citations << parseCitations(label).value_or(QList<Citation>());
        }
    }
    for (const Value& member : json::at(issue, "members")) {
        imported.members << json::text(member, "id");
    }
    imported.members.removeAll(imported.id);
}

Result<ImportedFinding> importedFindingOf(const Value& issue)
{
    const std::optional<Status> status = statusOf(issue);
    ImportedFinding imported{.id = json::text(issue, "id"),
                             .values = {.title = json::text(issue, "title").simplified(),
                                        .summary = json::text(issue, "summary"),
                                        .workaround = json::text(issue, "workaround")},
                             .language = json::text(issue, "lang") == u"c" ? Language::C : Language::Fortran,
                             .model = json::text(issue, "model") == u"acc" ? Model::OpenAcc : Model::OpenMp,
                             .kind = fromKey<Kind>(json::text(issue, "kind")),
                             .failure = json::text(issue, "failure"),
                             .constructs = json::texts(json::at(issue, "constructs")),
                             .foundIn = json::text(issue, "found_in"),
                             .legality =
                                 ImportedLegality::of(json::text(issue, "legality"), json::text(issue, "legality_why")),
                             .expected = json::text(issue, "expected"),
                             .observed = json::text(issue, "observed")};
    if (imported.id.isEmpty() || imported.values.title.isEmpty() || !status) {
        return fail(
            u"an issue needs an id, a title and one of the statuses %1"_s.arg(keysOf<Standing>().join(u", "_s)));
    }
    imported.values.sameAs = json::text(issue, "defect") == imported.id ? QString() : json::text(issue, "defect");
    imported.statedNotRun = status->standing == Standing::NotRun;
    if (status->standing == Standing::Mixed) {
        imported.values.disposition = Disposition{DispositionKind::Mixed, json::text(issue, "mixed_reason")};
    }
    if (const Result<> read = readCells(issue, imported); !read) {
        return fail(read);
    }
    if (imported.reports.isEmpty()) {
        imported.statedStatus = status;
        imported.statedVersions = json::texts(json::at(issue, "versions_failing"));
        for (const QString& key : json::texts(json::at(issue, "targets_failing"))) {
            imported.statedTargets << targetOfKey(key).name;
        }
        imported.statedRegression = json::at(issue, "regression") == true;
        imported.statedWords = json::text(issue, "search");
        for (const auto& [family, view] : json::at(issue, "fams").items()) {
            imported.statedFamilies << FamilyStatus{QString::fromStdString(family).toUpper(),
                                                    statusOf(view).value_or(Status())};
        }
    }
    readDetail(issue, imported);
    imported.values.check = proposeCheck(imported);
    imported.values.flags = proposeFlags(imported);
    return imported;
}

} // namespace

Result<SiteData> parseSiteData(const QString& path, const QByteArray& bytes)
{
    const Result<Value> parsed = json::parse(path, bytes);
    if (!parsed) {
        return fail(parsed);
    }
    const Value& issues = parsed->contains("issues") ? json::at(*parsed, "issues") : *parsed;
    const auto isIssue = [](const Value& entry) {
        return entry.contains("id") && entry.contains("title") && entry.contains("status");
    };
    if (issues.is_array() ? std::ranges::none_of(issues, isIssue) : !isIssue(issues)) {
        return fail(u"%1: JSON, but with no OffTarget issue, result row or Faultline workspace in it."_s.arg(path));
    }

    SiteData data{.kind = issues.contains("cells") ? SourceKind::SiteData : SourceKind::IssueList};
    for (const Value& issue :
         issues.is_array() ? std::span(issues.get_ref<const Value::array_t&>()) : std::span(&issues, 1)) {
        if (const Result<ImportedFinding> imported = importedFindingOf(issue)) {
            data.findings << *imported;
        } else {
            const QString id = json::text(issue, "id");
            const qsizetype at = std::max<qsizetype>(0, bytes.indexOf('"' + id.toUtf8() + '"'));
            data.problems << u"%1:%2: “%3”: %4."_s.arg(path, QString::number(bytes.first(at).count('\n') + 1), id,
                                                       imported.error().message);
        }
    }
    if (data.findings.isEmpty()) {
        return fail(data.problems.join(u'\n'));
    }
    return data;
}

} // namespace faultline::offtarget
