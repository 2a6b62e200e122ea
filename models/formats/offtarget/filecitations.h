#pragma once

#include "models/formats/jsoninput.h"
#include "models/formats/offtarget/findingfile.h"

namespace faultline::offtarget {

struct FileCitation {
    Citation citation;
    LineRange lines;
    bool inSpecBlock = false;
    bool standsAlone = false; ///< Its lines hold nothing else, so that they can be removed.
};

/// The citations in whole-line comments, outside the site block.
QList<FileCitation> citationsIn(const FindingFile& file, const SiteBlock& block);

/// From an entry of `paths::citations` or of the website's data. There is one for each page that it names.
QList<Citation> citationsOfEntry(const json::Value& entry);

/// Those that the checkout's tools have verified, then those that `spec` blocks have gained since. Without `verified`,
/// all that the comments hold.
QList<Citation> citationsOf(const FindingFile& file, const SiteBlock& block,
                            const std::optional<QList<Citation>>& verified);

} // namespace faultline::offtarget
