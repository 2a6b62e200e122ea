#pragma once

#include "models/domain/base/result.h"

#include <QRegularExpression>
#include <QStringList>

namespace faultline {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

/// Returns a number with its noun in the singular or plural, such as "1 run" or "2 runs".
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

inline QStringList nonBlankLines(const QString& text)
{
    QStringList lines = text.split(u'\n');
    lines.removeIf([](const QString& line) { return QStringView(line).trimmed().isEmpty(); });
    return lines;
}

} // namespace faultline
