#pragma once

#include "models/formats/jsoninput.h"

#include <QDateTime>

/// Reads the values that the answers of both kinds of tracker have in common.
namespace faultline::answertext {

/// Returns a JSON null if the bytes are not JSON, as when a proxy answers with a page of its own.
json::Value parse(const QByteArray& bytes);
/// Returns a text as one line of limited length, without control characters.
QString line(const json::Value& object, std::string_view key);
/// Returns 0 unless the value is a number that a ticket can have.
int number(const json::Value& object, std::string_view key);
/// Returns a time in whole seconds, as a workspace stores it. It is invalid if the value is not a time.
QDateTime time(const json::Value& object, std::string_view key);

} // namespace faultline::answertext
