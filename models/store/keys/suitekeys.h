#pragma once

#include "models/domain/compare/suite.h"
#include "models/store/keys/fieldkeys.h"

// These keys are part of the workspace format: add freely, never rename.
namespace faultline::mapping {

template <>
struct Keys<SuiteLabels> {
    static void each(auto& value, auto key)
    {
        key(u"toolchain", value.toolchain);
        key(u"target", value.target);
    }
};

template <>
struct Keys<SuiteOrigin> {
    static void each(auto& value, auto key)
    {
        key(u"cell", value.cellKey);
        key(u"machine", value.machine);
        key(u"gpu", value.gpu);
        key(u"flags", value.flags);
        key(u"runs", value.runs);
    }
};

template <>
struct Keys<SuiteFile> {
    static void each(auto& value, auto key)
    {
        key(u"path", value.path);
        key(u"format", value.format);
        key(u"digest", value.digest);
        key(u"imported", value.imported);
        key(u"labels", value.labels);
        key(u"lacks_version", value.lacksVersion);
        key(u"lacks_target", value.lacksTarget);
        key(u"partial", value.isPartial);
        key(u"origin", value.origin);
        key(u"text_digest", value.textDigest);
        key(u"written", value.written);
        key(u"is_dated", value.isDated);
        key(u"proposed_toolchain", value.proposedToolchain);
    }
};

template <>
struct Keys<TestLog> {
    static void each(auto& value, auto key)
    {
        key(u"command", value.command);
        key(u"output", value.output);
        key(u"program", value.program);
        key(u"variant", value.variant);
    }
};

template <>
struct Keys<TestAttempt> {
    static void each(auto& value, auto key)
    {
        key(u"suite", value.suite);
        key(u"test", value.test);
        key(u"compiler", value.compiler);
        key(u"target", value.target);
        key(u"outcome", value.outcome);
        key(u"date", value.date);
        key(u"source", value.source);
        key(u"log", value.log);
        key(u"spec", value.spec);
    }
};

template <>
struct Keys<ParsedSuiteFile> {
    static void each(auto& value, auto key)
    {
        key(u"file", value.file);
        key(u"results", value.results);
    }
};

template <>
struct Keys<BucketRuling> {
    static void each(auto& value, auto key)
    {
        key(u"signature", value.signature);
        key(u"finding", value.finding);
        key(u"why", value.why);
        key(u"author", value.author);
        key(u"date", value.date);
    }
};

} // namespace faultline::mapping
