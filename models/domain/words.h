#pragma once

#include "models/domain/result.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <optional>
#include <span>

namespace faultline {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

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

/// "1 run", "2 runs".
inline QString counted(qsizetype count, QStringView noun)
{
    return u"%1 %2%3"_s.arg(QString::number(count), noun, count == 1 ? u""_s : u"s"_s);
}

inline QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

template <class T>
void appendOnce(QList<T>& list, const T& value)
{
    if (!list.contains(value)) {
        list.append(value);
    }
}

} // namespace faultline
