#pragma once

#include "models/domain/base/text.h"

#include <QStringList>

#include <algorithm>
#include <optional>
#include <span>

namespace faultline {

/// The spellings of one enumerator. Each enum lists its own in an overload of `wordsOf`.
template <class Enum>
struct Word {
    Enum value;
    QStringView key;   ///< In workspaces, JSON and on the command line: never changes.
    QStringView label; ///< For people.
};

template <class Enum>
using Words = std::span<const Word<Enum>>;

template <class Enum>
QString keyOf(Enum value)
{
    return std::ranges::find(wordsOf(value), value, &Word<Enum>::value)->key.toString();
}

template <class Enum>
QString labelOf(Enum value)
{
    return std::ranges::find(wordsOf(value), value, &Word<Enum>::value)->label.toString();
}

template <class Enum>
std::optional<Enum> fromKey(QStringView key)
{
    const Words<Enum> words = wordsOf(Enum{});
    const auto found = std::ranges::find(words, key, &Word<Enum>::key);
    return found == words.end() ? std::nullopt : std::optional(found->value);
}

template <class Enum>
QStringList keysOf()
{
    QStringList keys;
    for (const Word<Enum>& word : wordsOf(Enum{})) {
        keys << word.key.toString();
    }
    return keys;
}

} // namespace faultline
