#pragma once

#include "models/domain/offtarget/catalog.h"
#include "models/domain/offtarget/rowhash.h"
#include "models/store/keys/fieldkeys.h"

// These are the JSON keys of imported records. They are part of the workspace format: add freely, never rename.
namespace faultline::mapping {

template <>
struct Keys<ReportedCell> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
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
        key(u"dissent", value.dissent);
    }
};

template <>
struct Keys<ShownCommands> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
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
        key(u"file", value.file);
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
struct Keys<FurtherCase> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"program", value.program);
        key(u"hashes", value.hashes);
        key(u"flags", value.flags);
        key(u"variables", value.variables);
        key(u"check", value.check);
        key(u"control_check", value.controlCheck);
    }
};

template <>
struct Keys<CheckoutLink> {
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
        key(u"case_file", value.caseFile);
        key(u"further_cases", value.furtherCases);
        key(u"title_constructs", value.titleConstructs);
        key(u"mistakes", value.mistakes);
        if constexpr (!std::is_const_v<std::remove_reference_t<decltype(value)>>) {
            // Format 1 has no `case_file`, and its hashes name the finding's own file even if the case runs another.
            if (!value.caseProgram.isEmpty() && value.caseFile.isEmpty()) {
                value.caseHashes = {rowHashOf(value.caseProgram.toUtf8())};
            }
        }
    }
};

template <>
struct Keys<SharedLink> {
    static void each(auto& value, auto key)
    {
        key(u"hash", value.hash);
        key(u"key", value.key);
        key(u"fields", value.fields);
        key(u"replaced_verdicts", value.replacedVerdicts);
        key(u"has_markers", value.hasMarkers);
        key(u"disputed", value.disputed);
        key(u"rivals", value.rivals);
        key(u"takes_runs", value.takesRuns);
        key(u"withdrawn_runs", value.withdrawnRuns);
        key(u"runs", value.runs);
        key(u"case_settings", value.caseSettings);
    }
};

template <>
struct Keys<ImportedFinding> {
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
        key(u"exposure", value.exposure);
        key(u"checkout", value.checkout);
        key(u"shared", value.shared);
        key(u"targets", value.targets);
        key(u"reports", value.reports);
        key(u"commands", value.commands);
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
        key(u"variables", value.variables);
        key(u"compilers", value.compilers);
        key(u"flags", value.flags);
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
