#include "models/domain/base/cellkey.h"

#include <QRegularExpression>
#include <QVersionNumber>

#include <tuple>

namespace faultline {
namespace {

auto orderKey(const QString& version)
{
    static const QRegularExpression preRelease(uR"(^[-~._]?(?:rc|alpha|beta|pre|dev|git))"_s);
    static const QRegularExpression digits(uR"(\d+)"_s);
    qsizetype end = 0;
    const QVersionNumber number = QVersionNumber::fromString(version, &end);
    const QString suffix = version.mid(end);
    if (suffix.isEmpty()) {
        return std::tuple(number.isNull(), number.normalized(), true, QString(), QVersionNumber());
    }
    QList<int> suffixNumbers;
    for (const QRegularExpressionMatch& match : digits.globalMatch(suffix)) {
        suffixNumbers << match.captured().toInt();
    }
    return std::tuple(number.isNull(), number.normalized(), !suffix.contains(preRelease),
                      QString(suffix).remove(digits), QVersionNumber(suffixNumbers));
}

} // namespace

std::optional<Toolchain> parseToolchain(const QString& label)
{
    static const QRegularExpression form(uR"(^(.+?) (\d.*)$)"_s);
    const QRegularExpressionMatch match = form.match(label.simplified());
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return Toolchain{match.captured(1), match.captured(2)};
}

Target targetNamed(const QString& name)
{
    return {.name = name, .gpu = name.section(u' ', 0, 0), .mode = name.section(u' ', 1)};
}

std::weak_ordering compareVersions(const QString& left, const QString& right)
{
    return orderKey(left) <=> orderKey(right);
}

bool precedes(const Toolchain& left, const Toolchain& right)
{
    if (left.family != right.family) {
        return left.family < right.family;
    }
    const std::weak_ordering order = compareVersions(left.version, right.version);
    return std::is_eq(order) ? left.version < right.version : std::is_lt(order);
}

} // namespace faultline
