#pragma once

#include "models/domain/machine/job.h"
#include "models/store/keys/fieldkeys.h"

// These are the JSON keys of runs and jobs. They are part of the workspace format: add freely, never rename.
namespace faultline::mapping {

template <>
struct Keys<Conditions> {
    static void each(auto& value, auto key)
    {
        key(u"family_flags", value.familyFlags);
        key(u"variables", value.variables);
        key(u"build_folder", value.buildFolder);
        key(u"compile_seconds", value.compileSeconds);
        key(u"run_seconds", value.runSeconds);
        key(u"memory_mib", value.memoryMib);
    }
};

template <>
struct Keys<MachineSetup> {
    static void each(auto& value, auto key)
    {
        key(u"code", value.code);
        key(u"compilers", value.compilers);
        key(u"toolchain_flags", value.toolchainFlags);
        key(u"target_flags", value.targetFlags);
        key(u"variables", value.variables);
        key(u"launcher", value.launcher);
        key(u"device", value.device);
    }
};

template <>
struct Keys<Observation> {
    static void each(auto& value, auto key)
    {
        key(u"stage", value.stage);
        key(u"exit_code", value.exitCode);
        key(u"last_step", value.lastStep);
    }
};

template <>
struct Keys<RunEnvironment> {
    static void each(auto& value, auto key)
    {
        key(u"queued_as", value.queuedAs);
        key(u"gpu", value.gpu);
        key(u"modules", value.modules);
        key(u"variables", value.variables);
        key(u"workers", value.workers);
        key(u"system", value.system);
        key(u"cpu", value.cpu);
        key(u"driver", value.driver);
        key(u"rocm", value.rocm);
        key(u"compiler_details", value.compilerDetails);
        key(u"inherited", value.inherited);
    }
};

template <>
struct Keys<Attachment> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"packed", value.packed);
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
        key(u"place", value.cellKey);
        key(u"env", value.env);
        key(u"observation", value.observation);
        key(u"conditions", value.conditions);
        key(u"setup", value.setup);
        key(u"void", value.voidCause);
        key(u"void_cause", value.voidText);
        key(u"machine", value.machine);
        key(u"node", value.node);
        key(u"job", value.job);
        key(u"compiler_version", value.compilerVersion);
        key(u"compiler_banner", value.compilerBanner);
        key(u"commands", value.commands);
        key(u"build_log", value.observation.buildLog);
        key(u"started", value.started);
        key(u"compile_ms", value.compileMs);
        key(u"run_ms", value.runMs);
        key(u"source_hash", value.sourceHash);
        key(u"surroundings", value.environment);
        key(u"cut_for", value.cutFor);
        key(u"purpose", value.purpose);
        key(u"variant", value.variant);
        key(u"attachments", value.attachments);
    }
};

template <>
struct Keys<OwnStepsDuty> {
    static void each(auto& value, auto key)
    {
        key(u"builds", value.builds);
        key(u"only_compiles", value.onlyCompiles);
        key(u"sources", value.sources);
        key(u"with_directives", value.withDirectives);
        key(u"other_compiler", value.otherCompiler);
    }
};

template <>
struct Keys<PlannedRun> {
    static void each(auto& value, auto key)
    {
        key(u"run", value.run);
        key(u"check", value.check);
        key(u"device", value.device);
        key(u"own_steps", value.ownSteps);
        key(u"replaces", value.replaces);
    }
};

template <>
struct Keys<ReductionOptions> {
    static void each(auto& value, auto key)
    {
        key(u"shrinks", value.shrinks);
        key(u"finds_controls", value.findsControls);
        key(u"hides_names", value.hidesNames);
        key(u"keeps", value.keeps);
        key(u"minutes", value.minutes);
    }
};

template <>
struct Keys<OpenReduction> {
    static void each(auto& value, auto key)
    {
        key(u"finding", value.finding);
        key(u"places", value.cellKeys);
        key(u"options", value.options);
        key(u"started_from", value.startedFrom);
        key(u"best", value.best);
        key(u"first_lines", value.firstLines);
        key(u"builds", value.builds);
        key(u"seconds", value.seconds);
    }
};

template <>
struct Keys<SuiteSource> {
    static void each(auto& value, auto key)
    {
        key(u"folder", value.folder);
        key(u"machine", value.machine);
        key(u"only", value.only);
        key(u"flags", value.flags);
        key(u"command", value.command);
        key(u"result_file", value.resultFile);
        key(u"seconds", value.seconds);
        key(u"retries", value.retries);
    }
};

template <>
struct Keys<SuiteLaunch> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"source", value.source);
        key(u"files", value.files);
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
        key(u"cut_off", value.cutOff);
        key(u"batch", value.batch);
        key(u"reduction", value.reduction);
        key(u"suite", value.suite);
    }
};

} // namespace faultline::mapping
