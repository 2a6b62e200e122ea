#pragma once

#include "models/domain/base/text.h"

#include <QStringList>

#include <algorithm>
#include <optional>
#include <span>

namespace faultline {

/// The spellings of one enumerator. Each enum lists its own in an overload of `enumNames`.
template <class Enum>
struct EnumName {
    Enum value;
    QStringView key;   ///< In workspaces, JSON and on the command line: never changes.
    QStringView label; ///< For people.
};

template <class Enum>
using EnumNames = std::span<const EnumName<Enum>>;

template <class Enum>
QString keyOf(Enum value)
{
    return std::ranges::find(enumNames(value), value, &EnumName<Enum>::value)->key.toString();
}

template <class Enum>
QString labelOf(Enum value)
{
    return std::ranges::find(enumNames(value), value, &EnumName<Enum>::value)->label.toString();
}

template <class Enum>
std::optional<Enum> fromKey(QStringView key)
{
    const EnumNames<Enum> words = enumNames(Enum{});
    const auto found = std::ranges::find(words, key, &EnumName<Enum>::key);
    return found == words.end() ? std::nullopt : std::optional(found->value);
}

template <class Enum>
QStringList keysOf()
{
    QStringList keys;
    for (const EnumName<Enum>& word : enumNames(Enum{})) {
        keys << word.key.toString();
    }
    return keys;
}

} // namespace faultline
