#pragma once

#include "models/formats/yaml.h"

namespace faultline::sharing {

enum class Layout {
    Readable, ///< Long text and lists of records get lines of their own.
    OneLine,  ///< Git merges line by line, so it cannot mix two versions of a value that has only one line.
};

/// Returns the lines of one entry of a top-level map. `Yaml::parse` gives exactly this value back. Equal values give
/// equal text. yaml-cpp's emitter is not used, because it changes the line breaks at the end of a block of text.
QString yamlEntry(const QString& key, const Yaml& value, Layout layout = Layout::Readable);

/// Returns true if the two are equal, apart from their line numbers.
bool isSameYaml(const Yaml& left, const Yaml& right);

} // namespace faultline::sharing
