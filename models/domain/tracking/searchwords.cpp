#include "models/domain/tracking/searchwords.h"

#include "models/domain/vendormessages/stablewords.h"

namespace faultline {
namespace {

constexpr qsizetype longestTellingLine = 2000;
constexpr qsizetype longestQuery = 256;
constexpr qsizetype mostWordsOfPhrase = 8;
constexpr qsizetype mostSearchWords = 12;

/// Replaces what belongs to the user's program or computer with a number, which `stableWords` takes for a gap.
QString withoutOwnNames(QString line)
{
    static const QRegularExpression own(QStringList{
        uR"((?<!\w)['"`‘“][^'"`’”]*['"’”])"_s,                               // A quoted name.
        uR"([^\s(]*/[^\s:,)]*|\$[A-Z]+\b|<\w+>)"_s,                          // A path, or the mark of a removed name.
        uR"(\b_[ZQ]\w+|[\w.]*(?:_MOD_|\._omp_fn|MAIN_)[\w.]*)"_s,            // A mangled name.
        uR"(\b(?i:in (?:function|subroutine|procedure|kernel)) [\w.$@]+)"_s, // The place in the program.
        uR"(\b[A-Za-z]\w*(?:\([^()]*\))? ?= ?[^\s=]+)"_s,                    // A variable with its value.
    }
                                            .join(u'|'));
    return line.replace(own, u" 0 "_s);
}

/// Returns the stretches of the message that are the compiler's or the runtime's own.
QStringList stretchesOf(const QString& line)
{
    // The text of an assertion is in quotation marks, but comes from the compiler's source.
    static const QRegularExpression assertion(uR"(Assertion [`'‘](.+)['’] failed)"_s);
    if (const QRegularExpressionMatch match = assertion.match(line); match.hasMatch()) {
        return vendors::stableWords(u"Assertion "_s + match.captured(1));
    }
    static const QRegularExpression severity(
        uR"(^.*?\b(?:internal compiler error|fatal error|error|warning|sorry, unimplemented): )"_s, anyCase);
    static const QRegularExpression letters(u"[A-Za-z]{3}"_s);
    return vendors::stableWords(withoutOwnNames(QString(line).remove(severity))).filter(letters);
}

QString phraseOf(const QStringList& stretches)
{
    const auto longest = std::ranges::max_element(stretches, {}, [](const QString& each) { return each.size(); });
    return longest == stretches.end()
               ? QString()
               : longest->simplified().section(u' ', 0, mostWordsOfPhrase - 1).left(longestQuery);
}

} // namespace

QList<PublicTracker> trackersToSearch(Tracker tracker)
{
    QList<Tracker> wanted{tracker};
    if (buildsOnLlvm(ownerOf(tracker))) {
        wanted << Tracker::Llvm << Tracker::Amd;
    }
    if (ownerOf(tracker) == Vendor::Amd) {
        wanted << Tracker::TheRock;
    }
    QList<PublicTracker> trackers;
    for (const Tracker each : std::as_const(wanted)) {
        if (const std::optional<PublicTracker> found = PublicTracker::of(each)) {
            appendOnce(trackers, *found);
        }
    }
    return trackers;
}

QString searchWordsOf(const QString& tellingLine, const PublicTracker& tracker)
{
    const QString line = tellingLine.left(longestTellingLine).simplified();
    static const QRegularExpression gccFunction(uR"(\bin [\w:~]{1,100}(?=, at ))"_s);
    if (const QRegularExpressionMatch match = gccFunction.match(line); match.hasMatch()) {
        return match.captured();
    }
    const QStringList stretches = stretchesOf(line);
    if (!tracker.isOnGitHub()) {
        const QString phrase = phraseOf(stretches);
        return phrase.contains(u' ') || phrase.contains(u'_') ? phrase
                                                              : QString(); // One plain word is in too many titles.
    }
    static const QRegularExpression word(uR"(\b[A-Za-z_]\w+(?:(?:::|-)\w+)*)"_s);
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(stretches.join(u' '))) {
        appendOnce(words, match.captured());
    }
    static const QStringList filler = u"at by in of on to the an is for"_s.split(u' ');
    if (words.size() > mostSearchWords) {
        words.removeIf([](const QString& each) { return filler.contains(each); });
    }
    words = words.mid(0, mostSearchWords);
    while (!words.isEmpty() && !searchQueryOf(words.join(u' '), tracker)) {
        words.removeLast();
    }
    return words.join(u' ');
}

QString searchWordsOfConstructs(const QStringList& constructs, const PublicTracker& tracker)
{
    // Nearly every program that offloads has these, so they tell no report from another.
    static const QStringList usual =
        u"omp acc target teams distribute parallel do for loop map to from tofrom end data copy copyin copyout"_s.split(
            u' ');
    static const QRegularExpression separator(uR"(\W+)"_s);
    if (!tracker.isOnGitHub()) {
        const auto telling = std::ranges::find_if(constructs, [](const QString& construct) {
            return !std::ranges::all_of(construct.toLower().split(separator, Qt::SkipEmptyParts),
                                        [](const QString& word) { return usual.contains(word); });
        });
        return telling == constructs.end() ? QString() : *telling;
    }
    QStringList words = constructs.join(u' ').toLower().split(separator, Qt::SkipEmptyParts);
    words.removeDuplicates();
    words.removeIf([](const QString& word) { return usual.contains(word); });
    return words.mid(0, 3).join(u' ');
}

Result<QString> searchQueryOf(const QString& words, const PublicTracker& tracker)
{
    QString query = words.simplified();
    if (tracker.isOnGitHub()) {
        static const QRegularExpression quoting(uR"(["\\“”])"_s);
        static const QRegularExpression plain(uR"(\A(?!(?:AND|OR|NOT)\z)\w+\z)"_s);
        QStringList terms = query.replace(quoting, u" "_s).split(u' ', Qt::SkipEmptyParts);
        for (QString& term : terms) {
            term = term.contains(plain) ? term : u'"' + term + u'"';
        }
        query = terms.isEmpty() ? QString() : terms.join(u' ') + u" repo:"_s + tracker.repository() + u" is:issue"_s;
    }
    if (query.isEmpty()) {
        return fail(u"Type the words to search for."_s);
    }
    if (query.size() > longestQuery) {
        return fail(u"The search is %1 too long."_s.arg(counted(query.size() - longestQuery, u"character")));
    }
    return query;
}

} // namespace faultline
