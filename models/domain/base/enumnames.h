#pragma once

#include "models/domain/base/text.h"

#include <QStringList>

#include <algorithm>
#include <optional>
#include <span>

namespace faultline {

/// The names of one enumerator. An enum lists its names in an overload of `enumNames`, which makes `keyOf`, `labelOf`
/// and `fromKey` work for it.
template <class Enum>
struct EnumName {
    Enum value;
    QStringView key;   ///< The key is used in workspaces, JSON and commands, so it must never change.
    QStringView label; ///< The label is shown to people.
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
