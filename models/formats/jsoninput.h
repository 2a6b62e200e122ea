#pragma once

#include "models/domain/base/result.h"

#include <QStringList>
#include <nlohmann/json.hpp>

/// Reading JSON that others wrote: unknown keys are ignored, and a value of the wrong type counts as missing.
namespace faultline::json {

using Value = nlohmann::json;

/// Refuses values within values past the limit, before a parser spends memory on them or a copy overflows the stack.
Result<> checkNesting(const QByteArray& bytes);

/// An error names the file and the line.
Result<Value> parse(const QString& path, const QByteArray& bytes);

/// Null for a missing key, and for anything but an object.
const Value& at(const Value& object, std::string_view key);
/// A string, or a number as it was written. Empty for anything else.
QString text(const Value& value);
inline QString text(const Value& object, std::string_view key)
{
    return text(at(object, key));
}
/// An array's texts, or a single text.
QStringList texts(const Value& value);

} // namespace faultline::json
