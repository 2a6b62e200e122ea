#pragma once

#include "models/formats/jsoninput.h"
#include "models/formats/suiteresults/resulttext.h"

#include <functional>

/// These functions parse a result file's JSON. They accept stray bytes in its strings, and the JavaScript assignment in
/// which a suite's web page wraps it. An error starts with the number of a line.
namespace faultline::suites {

/// Returns the text without that assignment's start, and without white space around it.
QByteArrayView withoutAssignment(QByteArrayView text);

Result<json::Value> wholeJson(ResultText& text);

/// Calls `use` with each object of one list, and keeps none of them. The list is the value of the outermost object's
/// `key`, or the outermost value itself if `key` is empty.
Result<> forEachInJsonList(ResultText& text, std::string_view key, const std::function<void(const json::Value&)>& use);

} // namespace faultline::suites
