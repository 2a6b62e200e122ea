#pragma once

#include <QString>

#include <nlohmann/json.hpp>

namespace faultline {
/// The type for JSON that Faultline writes. It keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;
} // namespace faultline

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(faultline::Json& json, const QString& text) { json = text.toStdString(); }
};
