#pragma once

#include "models/formats/jsoninput.h"
#include "models/formats/offtarget/findingfile.h"

namespace faultline::offtarget {

struct FileCitation {
    Citation citation;
    LineRange lines;
    bool inSpecBlock = false;
    bool standsAlone = false; ///< This is true if its lines hold nothing else, so that they can be removed.
};

/// Returns the citations in whole-line comments, outside the site block.
QList<FileCitation> citationsIn(const FindingFile& file, const SiteBlock& block);

/// Returns the citations in an entry of `paths::citations` or of the website's data, one for each page that it names.
QList<Citation> citationsOfEntry(const json::Value& entry);

/// Returns the citations that the checkout's tools have verified, then those added to `spec` blocks since. Without
/// `verified`, it returns every citation in the comments.
QList<Citation> citationsOf(const FindingFile& file, const SiteBlock& block,
                            const std::optional<QList<Citation>>& verified);

} // namespace faultline::offtarget
