#pragma once

#include "models/domain/catalog.h"
#include "models/domain/finding.h"
#include "models/domain/job.h"
#include "models/store/mapping.h"

// These keys are part of the workspace format: add freely, never rename.
namespace faultline::mapping {

template <>
struct Keys<Toolchain> {
    static void each(auto& value, auto key)
    {
        key(u"family", value.family);
        key(u"version", value.version);
    }
};

template <>
struct Keys<Target> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"gpu", value.gpu);
        key(u"arch", value.arch);
        key(u"mode", value.mode);
    }
};

template <>
struct Keys<Place> {
    static void each(auto& value, auto key)
    {
        key(u"toolchain", value.toolchain);
        key(u"target", value.target);
    }
};

template <>
struct Keys<SourceFile> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"text", value.text);
        key(u"flags", value.flags);
    }
};

template <>
struct Keys<Affected> {
    static void each(auto& value, auto key)
    {
        key(u"toolchain", value.toolchain);
        key(u"targets", value.targets);
        key(u"scope", value.scope);
    }
};

template <>
struct Keys<Check> {
    static void each(auto& value, auto key)
    {
        key(u"expect", value.expect);
        key(u"symptoms", value.symptoms);
        key(u"compile_seconds", value.compileSeconds);
        key(u"run_seconds", value.runSeconds);
        key(u"memory_mib", value.memoryMib);
        key(u"affected", value.affected);
    }
};

template <>
struct Keys<Reproducer> {
    static void each(auto& value, auto key)
    {
        key(u"files", value.files);
        key(u"language", value.language);
        key(u"model", value.model);
        key(u"build", value.build);
        key(u"run", value.run);
        key(u"launcher", value.launcher);
    }
};

template <>
struct Keys<ScopedFlags> {
    static void each(auto& value, auto key)
    {
        key(u"scope", value.scope);
        key(u"flags", value.flags);
    }
};

template <>
struct Keys<Extras> {
    static void each(auto& value, auto key)
    {
        key(u"flags", value.flags);
        key(u"variables", value.variables);
    }
};

template <>
struct Keys<Variant> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"what", value.what);
        key(u"program", value.program);
        key(u"check", value.check);
        key(u"flags", value.flags);
        key(u"extras", value.extras);
    }
};

template <>
struct Keys<Revision> {
    static void each(auto& value, auto key)
    {
        key(u"program", value.program);
        key(u"draft", value.draft);
        key(u"base", value.base);
    }
};

template <>
struct Keys<Citation> {
    static void each(auto& value, auto key)
    {
        key(u"spec", value.spec);
        key(u"version", value.version);
        key(u"section", value.section);
        key(u"page", value.page);
        key(u"lines", value.lines);
        key(u"quote", value.quote);
        key(u"borrowed_from", value.borrowedFrom);
    }
};

template <>
struct Keys<Verdict> {
    static void each(auto& value, auto key)
    {
        key(u"value", value.value);
        key(u"why", value.why);
        key(u"author", value.author);
        key(u"date", value.date);
        key(u"revision", value.revision);
    }
};

template <>
struct Keys<Disposition> {
    static void each(auto& value, auto key)
    {
        key(u"kind", value.kind);
        key(u"why", value.why);
    }
};

template <>
struct Keys<Retirement> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.place);
        key(u"run", value.run);
        key(u"reported", value.reported);
        key(u"revision", value.revision);
        key(u"why", value.why);
    }
};

template <>
struct Keys<Overrule> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.place);
        key(u"state", value.state);
        key(u"why", value.why);
        key(u"revision", value.revision);
        key(u"failure", value.failure);
    }
};

template <>
struct Keys<Ticket> {
    static void each(auto& value, auto key) { key(u"reference", value.reference); }
};

template <>
struct Keys<Filing> {
    static void each(auto& value, auto key)
    {
        key(u"reference", value.reference);
        key(u"vendor", value.vendor);
        key(u"url", value.url);
        key(u"state", value.state);
    }
};

template <>
struct Keys<TicketWording> {
    static void each(auto& value, auto key)
    {
        key(u"vendor", value.vendor);
        key(u"title", value.title);
        key(u"description", value.description);
    }
};

template <>
struct Keys<Editable> {
    static void each(auto& value, auto key)
    {
        key(u"title", value.title);
        key(u"summary", value.summary);
        key(u"notes", value.notes);
        key(u"workaround", value.workaround);
        key(u"same_as", value.sameAs);
        key(u"verdict", value.verdict);
        key(u"disposition", value.disposition);
        key(u"citations", value.citations);
        key(u"tickets", value.tickets);
        key(u"check", value.check);
        key(u"flags", value.flags);
        key(u"retirements", value.retirements);
        key(u"overrules", value.overrules);
        key(u"program", value.program);
        key(u"draft", value.draft);
        key(u"controls", value.controls);
        key(u"filings", value.filings);
        key(u"wordings", value.wordings);
    }
};

template <>
struct Keys<Report> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.place);
        key(u"state", value.state);
        key(u"reason", value.reason);
        key(u"message", value.message);
        key(u"cautions", value.cautions);
    }
};

template <>
struct Keys<ImportedLegality> {
    static void each(auto& value, auto key)
    {
        key(u"words", value.words);
        key(u"why", value.why);
    }
};

template <>
struct Keys<ShownCommands> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.place);
        key(u"runs_correctly", value.runsCorrectly);
        key(u"lines", value.lines);
    }
};

template <>
struct Keys<Control> {
    static void each(auto& value, auto key)
    {
        key(u"what", value.what);
        key(u"results", value.results);
        key(u"has_rows", value.hasRows);
        key(u"text", value.text);
    }
};

template <>
struct Keys<Status> {
    static void each(auto& value, auto key)
    {
        key(u"standing", value.standing);
        key(u"version", value.version);
    }
};

template <>
struct Keys<FamilyStatus> {
    static void each(auto& value, auto key)
    {
        key(u"family", value.family);
        key(u"status", value.status);
    }
};

template <>
struct Keys<CheckoutFacts> {
    static void each(auto& value, auto key)
    {
        key(u"file", value.file);
        key(u"file_hash", value.fileHash);
        key(u"case_name", value.caseName);
        key(u"outcome", value.outcome);
        key(u"extras", value.extras);
        key(u"case_program", value.caseProgram);
        key(u"case_hashes", value.caseHashes);
        key(u"control", value.control);
    }
};

template <>
struct Keys<Facts> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"values", value.values);
        key(u"language", value.language);
        key(u"model", value.model);
        key(u"files", value.files);
        key(u"controls", value.controls);
        key(u"kind", value.kind);
        key(u"failure", value.failure);
        key(u"found_in", value.foundIn);
        key(u"members", value.members);
        key(u"legality", value.legality);
        key(u"expected", value.expected);
        key(u"observed", value.observed);
        key(u"stated_not_run", value.statedNotRun);
        key(u"stated_status", value.statedStatus);
        key(u"stated_families", value.statedFamilies);
        key(u"stated_versions", value.statedVersions);
        key(u"stated_targets", value.statedTargets);
        key(u"stated_regression", value.statedRegression);
        key(u"stated_words", value.statedWords);
        key(u"constructs", value.constructs);
        key(u"hidden", value.hidden);
        key(u"checkout", value.checkout);
        key(u"targets", value.targets);
        key(u"reports", value.reports);
        key(u"commands", value.commands);
    }
};

template <>
struct Keys<Decision> {
    static void each(auto& value, auto key)
    {
        key(u"field", value.field);
        key(u"value", value.value);
        key(u"base", value.base);
    }
};

template <>
struct Keys<Observation> {
    static void each(auto& value, auto key)
    {
        key(u"stage", value.stage);
        key(u"exit_code", value.exitCode);
    }
};

template <>
struct Keys<Surroundings> {
    static void each(auto& value, auto key)
    {
        key(u"queued_as", value.queuedAs);
        key(u"gpu", value.gpu);
        key(u"modules", value.modules);
        key(u"variables", value.variables);
    }
};

template <>
struct Keys<Run> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"finding", value.finding);
        key(u"revision", value.revision);
        key(u"flags", value.flags);
        key(u"place", value.place);
        key(u"env", value.env);
        key(u"observation", value.observation);
        key(u"void_cause", value.voidCause);
        key(u"machine", value.machine);
        key(u"node", value.node);
        key(u"job", value.job);
        key(u"compiler_version", value.compilerVersion);
        key(u"commands", value.commands);
        key(u"build_log", value.buildLog);
        key(u"started", value.started);
        key(u"compile_ms", value.compileMs);
        key(u"run_ms", value.runMs);
        key(u"source_hash", value.sourceHash);
        key(u"surroundings", value.surroundings);
        key(u"cut_for", value.cutFor);
        key(u"purpose", value.purpose);
        key(u"variant", value.variant);
    }
};

template <>
struct Keys<PlannedRun> {
    static void each(auto& value, auto key)
    {
        key(u"run", value.run);
        key(u"check", value.check);
        key(u"device", value.device);
    }
};

template <>
struct Keys<Job> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"machine", value.machine);
        key(u"folder", value.folder);
        key(u"created", value.created);
        key(u"runs", value.runs);
    }
};

template <>
struct Keys<CatalogTarget> {
    static void each(auto& value, auto key)
    {
        key(u"target", value.target);
        key(u"key", value.key);
        key(u"machine", value.machine);
        key(u"mode", value.mode);
        key(u"gpu_kind", value.gpuKind);
        key(u"variables", value.variables);
    }
};

template <>
struct Keys<CatalogToolchain> {
    static void each(auto& value, auto key)
    {
        key(u"key", value.key);
        key(u"toolchain", value.toolchain);
        key(u"gpu_kind", value.gpuKind);
        key(u"only_targets", value.onlyTargets);
        key(u"unsupported", value.unsupported);
        key(u"regression_of", value.regressionOf);
    }
};

template <>
struct Keys<CatalogInstall> {
    static void each(auto& value, auto key)
    {
        key(u"key", value.key);
        key(u"base", value.base);
        key(u"machine", value.machine);
        key(u"setup", value.setup);
    }
};

template <>
struct Keys<Catalog> {
    static void each(auto& value, auto key)
    {
        key(u"toolchains", value.toolchains);
        key(u"targets", value.targets);
        key(u"installs", value.installs);
    }
};

} // namespace faultline::mapping
