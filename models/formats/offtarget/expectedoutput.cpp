#include "models/formats/offtarget/expectedoutput.h"

#include "models/domain/check/pattern.h"

#include <QMultiHash>

namespace faultline::offtarget {
namespace {

/// Returns the output that a pattern spells out, or nothing. What is left of a regular expression's syntax stays in it.
QString spelledOut(const QString& pattern)
{
    static const QRegularExpression blanks(uR"(\\s[*+]?)"_s);
    static const QRegularExpression anchors(uR"(\\b|^\^|\$$)"_s);
    static const QRegularExpression escaped(uR"(\\(\W))"_s);
    QString text = pattern.section(u':', 1);
    if (pattern.startsWith(u"outre:") && !text.contains(u"(?")) {
        return text.replace(blanks, u" "_s).remove(anchors).replace(escaped, uR"(\1)"_s);
    }
    return pattern.startsWith(u"out:") ? text : QString();
}

/// Returns the values of each label, from a text such as `sum= 3 check=pass`.
QMultiHash<QString, QString> labelledValuesIn(const QString& text)
{
    static const QRegularExpression pair(uR"(([\w()]+) *= *(-?[\w.]+)(?=[\s;,]|$))"_s);
    QMultiHash<QString, QString> values;
    for (const QRegularExpressionMatch& match : pair.globalMatch(text)) {
        values.insert(match.captured(1), match.captured(2));
    }
    return values;
}

bool giveALabelOtherValues(const QString& left, const QString& right)
{
    const QMultiHash<QString, QString> leftValues = labelledValuesIn(left);
    const QMultiHash<QString, QString> rightValues = labelledValuesIn(right);
    return std::ranges::any_of(leftValues.uniqueKeys(), [&](const QString& label) {
        // Either text may stop in the middle of a value.
        const auto agree = [](const QString& one, const QString& other) {
            return one.startsWith(other) || other.startsWith(one);
        };
        const QStringList own = leftValues.values(label);
        return rightValues.contains(label) &&
               std::ranges::find_first_of(own, rightValues.values(label), agree) == own.end();
    });
}

/// Returns the text without blanks and with one mark for each number.
QString layoutOf(QString text)
{
    static const QRegularExpression number(uR"(-?\d[\d.]*)"_s);
    return text.replace(number, u"#"_s).remove(u' ');
}

} // namespace

bool isFoundBy(const QString& expected, const QString& pattern)
{
    const Result<Pattern> parsed = Pattern::parse(pattern, Pattern::Role::Expectation);
    return parsed && pattern.startsWith(u"out") &&
           parsed->matches({.stage = Stage::RunOk, .output = expected.toUtf8() + '\n'});
}

bool contradicts(const QString& expected, const QString& pattern)
{
    const QString wanted = spelledOut(pattern);
    if (expected.isEmpty() || wanted.isEmpty() || wanted.contains(expected) || isFoundBy(expected, pattern)) {
        return false;
    }
    return giveALabelOtherValues(expected, wanted) || layoutOf(expected) == layoutOf(wanted);
}

} // namespace faultline::offtarget
