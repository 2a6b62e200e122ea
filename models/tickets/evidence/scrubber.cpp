#include "models/tickets/evidence/scrubber.h"

namespace faultline::tickets {
namespace {

/// A path starts a word, or follows an option such as -I.
const QString startOfPath = uR"((?:(?<![\w./$}-])(?<!\w")|(?<=-[BIJL])))"_s;
const QString homeFolder =
    uR"((?<home>(?:/[\w.-]+){0,3}?/(?:homes?\d*|[uU]sers|g/g\d+)/(?:\w/)?[\w.-]+|/root(?![\w-])))"_s;
/// The private part of a project's path ends before a file's name, and before the usual folders of an installation.
const QString projectFolder =
    uR"(/(?:lustre|gpfs|p|scratch|pscratch|projects?|work|ccs|autofs|global|usr/workspace|usr/WS\d))"
    R"((?:/(?!(?:bin|lib|lib64|include|share)(?![\w.-])|[\w.-]*\.[A-Za-z]\w{0,3}(?![\w./-]))[\w.-]++){1,4})"_s;

/// Returns a pattern for any of the names in any case, with a node's number after it.
QString anyNameOf(QStringList names)
{
    std::ranges::transform(names, names.begin(), [](const QString& name) { return QRegularExpression::escape(name); });
    return names.isEmpty() ? u"(?!)"_s : uR"((?<![A-Za-z0-9])(?i:%1)\d*(?![A-Za-z]))"_s.arg(names.join(u'|'));
}

QString replaced(const QString& text, const QRegularExpression& what,
                 const std::function<QString(const QRegularExpressionMatch&)>& by)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : what.globalMatch(text)) {
        result += QStringView(text).sliced(copied, match.capturedStart() - copied);
        result += by(match);
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

/// Returns the start and the text of the file name or word that holds the match.
std::pair<qsizetype, QString> wordAround(QStringView text, const QRegularExpressionMatch& match)
{
    const auto belongs = [](QChar character) {
        return character.isLetterOrNumber() || QStringView(u"_.+-").contains(character);
    };
    qsizetype start = match.capturedStart();
    qsizetype end = match.capturedEnd();
    while (start > 0 && belongs(text[start - 1])) {
        --start;
    }
    while (end < text.size() && belongs(text[end])) {
        ++end;
    }
    return {start, text.sliced(start, end - start).toString()};
}

/// In an option's or a variable's own name, a user's or a host's name is a coincidence.
bool isInOptionOrVariable(QStringView text, const QRegularExpressionMatch& match)
{
    const auto [start, word] = wordAround(text, match);
    const QStringView before = text.first(start);
    return !match.captured().startsWith(u'/') &&
           (word.startsWith(u'-') || before.endsWith(u'$') || before.endsWith(u"${") ||
            text.sliced(start + word.size()).startsWith(u'='));
}

/// Returns the quotation mark that is open at this position of bash code, or a null character.
QChar openQuoteAt(const QString& code, qsizetype position)
{
    static const QRegularExpression token(uR"(\\.|(?<!\S)#[^\n]*|'[^']*'?|"(?:\\.|[^"\\])*+"?)"_s,
                                          QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch& match : token.globalMatch(code)) {
        if (match.capturedEnd() > position) {
            return match.capturedStart() < position ? code[match.capturedStart()] : QChar();
        }
    }
    return {};
}

} // namespace

Scrubber::Scrubber(QStringList users, QStringList hosts)
    : m_on(true), m_users(std::move(users)), m_hosts(std::move(hosts))
{
    // Very short names, "root" and "localhost" identify nobody and also occur as ordinary words, so they are kept.
    for (QStringList* names : {&m_users, &m_hosts}) {
        names->removeIf(
            [](const QString& name) { return name.size() < 3 || name == u"root" || name.startsWith(u"local"); });
        std::ranges::sort(*names, std::greater(), &QString::size);
    }
    const QString names = u"(?<host>%1)|%2"_s.arg(anyNameOf(m_hosts), anyNameOf(m_users));
    const QString namedFolder = uR"((?:/[\w.-]+)*?/[\w.-]*?%1[\w.-]*+)"_s.arg(anyNameOf(m_hosts + m_users));
    const QString login = uR"((?<=://)[^/\s:@]+:[^/\s@]+(?=@))"_s;
    const QString secret = uR"(\b\w*(?:TOKEN|SECRET|PASSW|API_KEY)\w*=["']?\K[^\s"'$]+)"_s;
    m_inText.setPattern(u"%1(?:%2|%3)|%4|%5"_s.arg(startOfPath, homeFolder, projectFolder, login, names));
    m_inCommands.setPattern(
        u"%1(?:%2|%3|%4)|%5|%6|%7"_s.arg(startOfPath, homeFolder, projectFolder, namedFolder, login, secret, names));
}

QString Scrubber::variableFor(const QRegularExpressionMatch& match)
{
    const QString original = match.captured();
    const bool isHome = match.hasCaptured(u"home");
    const bool isOwnHome = isHome && (original == u"/root" || m_users.contains(original.section(u'/', -1)));
    const auto isReserved = [&](const QString& name) {
        return m_reserved.contains(name) && !(isOwnHome && name == u"HOME");
    };
    if (const QString known = m_variableOf.value(original); !known.isEmpty() && !isReserved(known)) {
        return known;
    }
    const QString stem = isHome ? u"HOME"_s : original.startsWith(u'/') ? u"PROJECT"_s : u"PRIVATE"_s;
    const QStringList taken = m_variableOf.values();
    QString name = stem;
    for (int number = 2; taken.contains(name) || isReserved(name); ++number) {
        name = stem + QString::number(number);
    }
    return m_variableOf[original] = name;
}

bool Scrubber::isKept(QStringView text, const QRegularExpressionMatch& match) const
{
    return m_inCode.contains(match.captured().toLower()) ||
           (!match.captured().startsWith(u'/') && m_kept.contains(wordAround(text, match).second));
}

void Scrubber::keep(const QStringList& words)
{
    static const QRegularExpression word(uR"([\w.+-]+)"_s);
    for (const QRegularExpressionMatch& match : word.globalMatch(words.join(u' '))) {
        m_kept << match.captured();
    }
}

void Scrubber::keepWhatOccursIn(const QString& code)
{
    if (m_on) {
        for (const QRegularExpressionMatch& match : m_inText.globalMatch(code)) {
            m_inCode << match.captured().toLower();
        }
    }
}

void Scrubber::reserveVariablesOf(const QString& code)
{
    static const QRegularExpression used(uR"(\$\{?(\w+)|(\w+)=|~/)"_s);
    for (const QRegularExpressionMatch& match : used.globalMatch(code)) {
        m_reserved << (match.captured() == u"~/" ? u"HOME"_s : match.captured(1) + match.captured(2));
    }
}

QString Scrubber::text(QString text)
{
    // A run builds in a copy of the program's folder, so a path within it is one within the bundle.
    static const QRegularExpression jobFolder(
        uR"((?:(?<![\w./-])/[^\s'":]*?/)?\bjob-[0-9a-f]{12}\b(?:/(?:[a-z-]+-\d+)\b)?(?:/reproducer/run\.d/build)?(/?))"_s);
    if (!m_on) {
        return text;
    }
    text = replaced(text, jobFolder, [this](const QRegularExpressionMatch& match) {
        appendOnce(m_removed, u"a job's folder"_s);
        return match.capturedLength(1) > 0 ? QString() : u"."_s;
    });
    return replaced(text, m_inText, [&](const QRegularExpressionMatch& match) {
        if (isKept(text, match)) {
            return match.captured();
        }
        appendOnce(m_removed, match.captured());
        if (match.captured().startsWith(u'/')) {
            return u'$' + variableFor(match);
        }
        return match.hasCaptured(u"host") ? u"HOST"_s : u"USER"_s;
    });
}

QString Scrubber::commands(const QString& code)
{
    if (!m_on) {
        return code;
    }
    return replaced(code, m_inCommands, [&](const QRegularExpressionMatch& match) {
        if (isKept(code, match) || isInOptionOrVariable(code, match)) {
            return match.captured();
        }
        appendOnce(m_removed, match.captured());
        const QString name = variableFor(match);
        m_variables[name] = match.captured();
        const QChar quote = openQuoteAt(code, match.capturedStart());
        if (quote == u'"') {
            return u"${%1}"_s.arg(name);
        }
        return (quote == u'\'' ? uR"('"$%1"')"_s : uR"("$%1")"_s).arg(name);
    });
}

QString Scrubber::withheld(const QString& name)
{
    text(name); // This call records the name as removed.
    return m_on ? QString() : name;
}

} // namespace faultline::tickets
