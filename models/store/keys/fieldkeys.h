#pragma once

#include "models/domain/finding/finding.h"
#include "models/store/keys/mapping.h"

// These are the JSON keys of programs and decisions. They are part of the workspace format: add freely, never rename.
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
struct Keys<CellKey> {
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
        key(u"role", value.role);
        key(u"executable", value.executable);
        key(u"original", value.original);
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
        key(u"arguments", value.arguments);
        key(u"input", value.input);
        key(u"run_folder", value.runFolder);
        key(u"stop_after", value.stopAfter);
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
struct Keys<BuildFolder> {
    static void each(auto& value, auto key)
    {
        key(u"env", value.env);
        key(u"path", value.path);
    }
};

template <>
struct Keys<Extras> {
    static void each(auto& value, auto key)
    {
        key(u"flags", value.flags);
        key(u"variables", value.variables);
        key(u"build_folders", value.buildFolders);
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
struct Keys<Voiding> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
        key(u"run", value.run);
        key(u"reported", value.reported);
        key(u"revision", value.revision);
        key(u"why", value.why);
    }
};

template <>
struct Keys<CellMove> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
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
        key(u"family", value.family);
        key(u"sent", value.sent);
        key(u"opened", value.opened);
        key(u"written_for", value.writtenFor);
        key(u"active", value.active);
        key(u"remark", value.remark);
    }
};

template <>
struct Keys<EditedSection> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"text", value.text);
        key(u"basis", value.basis);
    }
};

template <>
struct Keys<TicketWording> {
    static void each(auto& value, auto key)
    {
        key(u"vendor", value.tracker);
        key(u"title", value.title);
        key(u"description", value.description);
        key(u"sections", value.sections);
        key(u"place", value.cellKey);
    }
};

template <>
struct Keys<ReportedFailure> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
        key(u"commands", value.commands);
        key(u"output", value.output);
        key(u"revision", value.revision);
        key(u"flags", value.flags);
    }
};

template <>
struct Keys<Factor> {
    static void each(auto& value, auto key)
    {
        key(u"kind", value.kind);
        key(u"effect", value.effect);
        key(u"subject", value.subject);
        key(u"file", value.file);
        key(u"line", value.line);
        key(u"is_workaround", value.isWorkaround);
    }
};

template <>
struct Keys<Dependence> {
    static void each(auto& value, auto key)
    {
        key(u"place", value.cellKey);
        key(u"studied", value.studied);
        key(u"source_hash", value.sourceHash);
        key(u"factors", value.factors);
        key(u"controls", value.controls);
    }
};

template <>
struct Keys<FindingFields> {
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
        key(u"retirements", value.voidings);
        key(u"overrules", value.cellMoves);
        key(u"program", value.program);
        key(u"draft", value.draft);
        key(u"controls", value.controls);
        key(u"filings", value.filings);
        key(u"wordings", value.wordings);
        key(u"extras", value.extras);
        key(u"reported_failures", value.reportedFailures);
        key(u"dependence", value.dependence);
        key(u"tags", value.tags);
        key(u"owner", value.owner);
        key(u"starred", value.starred);
        key(u"distinct_from", value.distinctFrom);
        key(u"removed", value.removed);
    }
};

template <>
struct Keys<NewsItem> {
    static void each(auto& value, auto key)
    {
        key(u"when", value.when);
        key(u"cause", value.cause);
        key(u"who", value.who);
        key(u"what", value.what);
        key(u"before", value.before);
        key(u"after", value.after);
        key(u"place", value.cellKey);
        key(u"seen", value.seen);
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

} // namespace faultline::mapping
