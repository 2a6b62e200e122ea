#pragma once

#include "models/domain/base/result.h"

#include <QStringList>
#include <nlohmann/json.hpp>

/// Reads JSON that other programs wrote. Unknown keys are ignored, and a value of the wrong type counts as missing.
namespace faultline::json {

using Value = nlohmann::json;

/// Returns an error if values are nested too deeply. Call it before a parser spends memory on them or a copy overflows
/// the stack.
Result<> checkNesting(const QByteArray& bytes);

/// Parses the bytes of the file `path`. An error names the file and the line.
Result<Value> parse(const QString& path, const QByteArray& bytes);

/// Returns the value of a key, or a JSON null if the key is missing or `object` is not an object.
const Value& at(const Value& object, std::string_view key);
/// Returns a string or a number as text, and an empty string for any other value.
QString text(const Value& value);
inline QString text(const Value& object, std::string_view key)
{
    return text(at(object, key));
}
/// Returns the text of each item of an array. A single value gives a list of one.
QStringList texts(const Value& value);

} // namespace faultline::json
