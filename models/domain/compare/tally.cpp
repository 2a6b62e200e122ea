#include "models/domain/compare/tally.h"

#include <QLocale>

namespace faultline {

QString Pairing::title() const
{
    if (!hasOlder()) {
        return newer.label();
    }
    return (crossesFamilies() ? u"%1 beside %2"_s : u"From %1 to %2"_s).arg(older.label(), newer.label());
}

EnumNames<Change> enumNames(Change)
{
    static constexpr auto words = std::to_array<EnumName<Change>>({
        {Change::Regressed, u"regressed", u"regressed"},
        {Change::Fixed, u"fixed", u"fixed"},
        {Change::Changed, u"changed", u"changed"},
        {Change::StillFailing, u"still-failing", u"still failing"},
        {Change::StillCorrect, u"still-correct", u"still correct"},
        {Change::NotComparable, u"not-comparable", u"not comparable"},
    });
    return words;
}

QString wordsFor(Change change, const Pairing& pairing)
{
    if (!pairing.crossesFamilies()) {
        return labelOf(change);
    }
    switch (change) {
    case Change::Regressed: return u"failing only in "_s + pairing.newer.family;
    case Change::Fixed: return u"failing only in "_s + pairing.older.family;
    case Change::Changed: return u"failing differently"_s;
    case Change::StillFailing: return u"failing in both"_s;
    case Change::StillCorrect: return u"correct in both"_s;
    case Change::NotComparable: break;
    }
    return labelOf(change);
}

QString grouped(qsizetype number)
{
    return QLocale(QLocale::English).toString(number);
}

QString Count::text(QStringView conjunction) const
{
    QStringList parts;
    if (findings > 0) {
        parts << grouped(findings) + (findings == 1 ? u" finding"_s : u" findings"_s);
    }
    if (tests > 0) {
        parts << grouped(tests) + (tests == 1 ? u" test"_s : u" tests"_s);
    }
    return parts.isEmpty() ? u"nothing"_s : parts.join(conjunction);
}

Count& Count::operator+=(const Count& other)
{
    findings += other.findings;
    tests += other.tests;
    return *this;
}

Count ChangeTally::all() const
{
    Count sum;
    for (const Count& count : changes) {
        sum += count;
    }
    return sum;
}

Count ChangeTally::undecided() const
{
    const Count sum = all();
    return {sum.findings - failing.findings - correct.findings, sum.tests - failing.tests - correct.tests};
}

QString ChangeTally::phrase(Change change) const
{
    return of(change).text() + u' ' + wordsFor(change, pairing);
}

QString ChangeTally::summary() const
{
    QStringList parts;
    if (pairing.hasOlder()) {
        for (const EnumName<Change>& change : enumNames(Change{})) {
            if (change.value <= Change::Fixed || of(change.value).total() > 0) {
                parts << phrase(change.value);
            }
        }
    } else {
        parts << u"nothing earlier to compare with"_s << failing.text() + u" failing"_s
              << correct.text() + u" correct"_s;
    }
    const QString sentence = parts.join(u"; "_s) + u'.';
    return apart.total() == 0 ? sentence
                              : u"%1 Not counted: %2 ruled illegal or set aside."_s.arg(sentence, apart.text());
}

} // namespace faultline
