#pragma once

#include <QString>

#include <nlohmann/json.hpp>

namespace faultline {
using Json = nlohmann::ordered_json;
}

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(faultline::Json& json, const QString& text) { json = text.toStdString(); }
};
