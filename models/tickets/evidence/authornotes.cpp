#include "models/tickets/evidence/authornotes.h"

#include "models/domain/program/comments.h"
#include "models/tickets/evidence/lead.h"

namespace faultline::tickets {
namespace {

struct HeaderNote {
    enum class Topic { Opening, Expected, Reason, Needs, Observed, Analysis, Other };
    Topic topic = Topic::Other;
    QString text;
};

/// Returns the lines of the header and of the closing comment, without their comment marks.
QStringList commentLinesOf(const QString& text, Syntax syntax)
{
    static const QRegularExpression marks(uR"(^\s*(?:!+|//+|/\*+|\*+(?!/))?|\*+/\s*$)"_s);
    const QStringList all = text.split(u'\n');
    const int header = leadingCommentLines(text, syntax);
    QStringList lines = all.first(header) << QString();
    // What follows a checkout's `site:` block argues the program's legality.
    static const QRegularExpression endOfSite(uR"(\s*(?:!|//)\s*end site\s*)"_s);
    if (const qsizetype end = all.lastIndexOf(endOfSite);
        end >= header && essenceOfLines(all.mid(end).join(u'\n'), syntax).join(QString()).isEmpty()) {
        lines << all.mid(end + 1);
    }
    for (QString& line : lines) {
        const bool isOldStyle = syntax == Syntax::FixedFortran && line.startsWith(u'c', Qt::CaseInsensitive);
        line = line.mid(isOldStyle ? 1 : 0).remove(marks).trimmed();
    }
    return lines;
}

/// Returns the topic of a line that begins a note. A saved page has lost its indentation, so only a bullet or a known
/// label shows where a note begins.
std::optional<HeaderNote::Topic> topicBegunBy(const QString& line, HeaderNote::Topic before)
{
    using enum HeaderNote::Topic;
    const auto labelled = [](const QString& labels) {
        return QRegularExpression(uR"(^(?:- )?(?:%1)(?::| \(| (?:on|with|Open\w+) [\w .]{1,20}:))"_s.arg(labels),
                                  anyCase);
    };
    static const QList<std::pair<HeaderNote::Topic, QRegularExpression>> labels{
        {Expected, labelled(u"expected|expects?|correct output"_s)},
        {Reason, labelled(u"spec|specification|rule|legal|legality|why legal"_s)},
        {Needs, labelled(u"needs|requires"_s)},
        {Observed, labelled(u"observed|actual"_s)},
        {Analysis, labelled(u"(?:same-compiler )?controls?|locali[sz]ation|analysis|cause|diagnosis"_s)},
        {Other, labelled(u"toolchains?|compilers?|failure|build|run|source|evidence|also|also fails on|message|"
                         "(?:an)?other famil\\w+|id|(?:primary )?atoms?|observable|ran_on_host|std|feature|site"_s)}};
    for (const auto& [topic, label] : labels) {
        if (line.contains(label)) {
            return topic;
        }
    }
    static const QRegularExpression unknownLabel(uR"(^(?:- [a-z][\w -]{0,24}(?::| \()|#|[A-Z]\w+: ))"_s);
    if (line.startsWith(u"- ") && (before == Observed || before == Analysis) && !line.contains(unknownLabel)) {
        return Analysis;
    }
    return line.startsWith(u"- ") || line.contains(unknownLabel) ? std::optional(Other) : std::nullopt;
}

/// Splits at each separator that is outside parentheses and quotes.
QStringList splitOutsideBrackets(const QString& text, const QRegularExpression& separator)
{
    QStringList parts;
    qsizetype start = 0;
    qsizetype read = 0;
    qsizetype depth = 0;
    bool isQuoted = false;
    for (const QRegularExpressionMatch& match : separator.globalMatch(text)) {
        for (; read < match.capturedStart(); ++read) {
            isQuoted = isQuoted != (text[read] == u'"');
            depth += isQuoted ? 0 : int(text[read] == u'(') - int(text[read] == u')');
        }
        if (depth <= 0 && !isQuoted) {
            parts << text.mid(start, match.capturedEnd() - start);
            start = match.capturedEnd();
        }
    }
    return parts << text.mid(start);
}

QList<HeaderNote> headerNotesIn(const QStringList& lines)
{
    using enum HeaderNote::Topic;
    QList<HeaderNote> notes;
    bool isOpen = false;
    for (const QString& line : lines) {
        const std::optional<HeaderNote::Topic> topic = topicBegunBy(line, notes.isEmpty() ? Other : notes.last().topic);
        if (!line.isEmpty() && (topic || !isOpen)) {
            notes << HeaderNote{topic.value_or(notes.isEmpty() ? Opening : Other),
                                line.mid(line.startsWith(u"- ") ? 2 : 0)};
        } else if (!line.isEmpty()) {
            // Some headers have one statement on each line, and no full stops.
            static const QRegularExpression beginsSentence(uR"(^(?:The|This|It) )"_s);
            const bool lacksStop = line.contains(beginsSentence) && !notes.last().text.isEmpty() &&
                                   notes.last().text.back().isLetterOrNumber();
            notes.last().text += (lacksStop ? u". "_s : u" "_s) + line;
        }
        isOpen = !line.isEmpty();
    }
    static const QRegularExpression colon(uR"(:(?: |$))"_s);
    for (HeaderNote& note : notes) {
        if (note.topic != Opening && note.topic != Analysis) {
            note.text.remove(0, splitOutsideBrackets(note.text, colon).first().size()); // That is its label.
        }
    }
    return notes;
}

/// Removes from a note what only its author can make sense of.
class NoteCleaner
{
public:
    NoteCleaner(const SourceFile& file, Syntax syntax, Vendor vendor)
        : m_file(file), m_vendor(vendor), m_code(essenceOfLines(file.text, syntax).join(u'\n'))
    {
    }

    QString cleaned(const QString& text) const
    {
        static const QRegularExpression endOfClause(uR"((?:;|(?<!\b[pl]|e\.g|i\.e|\.| )\.) )"_s);
        static const QRegularExpression whereItIs(
            uR"(,? (?:(?:both|all) in|see) \S+/\S*?(?=[;.]?(?: |$))| from \S+\.\w+:\d+)"_s);
        static const QRegularExpression looseEnd(uR"([;,: ]+$)"_s);
        QString kept;
        bool beginsSentence = false;
        for (const QString& clause : splitOutsideBrackets(withoutAsides(text).remove(whereItIs), endOfClause)) {
            if (!isPrivate(clause) && !namesOtherVendor(clause, m_vendor)) {
                kept += beginsSentence ? capitalised(clause) : clause;
                beginsSentence = false;
            } else if (clause.endsWith(u". ") && !kept.isEmpty()) {
                kept = kept.remove(looseEnd) + (kept.endsWith(u'.') ? u" "_s : u". "_s);
                beginsSentence = true;
            }
        }
        return kept.remove(looseEnd).simplified();
    }

private:
    /// Returns true for words that name the author's folders, files, tools or ways of working.
    bool isPrivate(const QString& text) const
    {
        static const QRegularExpression jargon(
            uR"([a-z]\w+/(?:[\w<>-]+/|[\w-]+\.\w)|\b(?:data|results|tools)/|\b(?:retitled|gate|campaigns?|harvest\w*|pre-?run|)"
            R"(witness\w*|rules engine|fuzz\w*|lane|findings?|TODO|generated by|site matrix|under test|later runs|)"
            R"(idle node|same compiler|lines? \d+|[A-Z]{2,}-\d{2,})\b)"_s);
        static const QRegularExpression dottedName(uR"(\b[a-z][\w-]+\.[a-zA-Z][\w-]*)"_s);
        for (const QRegularExpressionMatch& name : dottedName.globalMatch(text)) {
            if (name.captured() != m_file.name && !m_code.contains(name.captured())) {
                return true;
            }
        }
        return text.contains(jargon) || text.startsWith(u"Generated by") || text.startsWith(u"Minimized by");
    }

    /// Leaves out the private parts of each remark in parentheses.
    QString withoutAsides(const QString& text) const
    {
        static const QRegularExpression aside(uR"((?:^| )(\((?:[^()]++|(?1))*\)))"_s);
        static const QRegularExpression semicolon(u"; "_s);
        QString result;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : aside.globalMatch(text)) {
            QStringList parts = splitOutsideBrackets(match.captured(1).sliced(1).chopped(1), semicolon);
            const bool isWhollyPrivate = parts.first().startsWith(u"retitled");
            parts.removeIf([&](const QString& part) {
                return isWhollyPrivate || isPrivate(part) ||
                       namesOtherVendor(QString(part).remove(digitsAfterName()), m_vendor);
            });
            QString kept = parts.join(QString());
            kept.chop(kept.endsWith(u"; ") ? 2 : 0);
            result += text.mid(copied, match.capturedStart() - copied) + (kept.isEmpty() ? kept : u" (%1)"_s.arg(kept));
            copied = match.capturedEnd();
        }
        return result + text.mid(copied);
    }

    /// A checkout writes a release into its compiler's name, as in "cce19".
    static const QRegularExpression& digitsAfterName()
    {
        static const QRegularExpression digits(uR"((?<=[a-z])\d+\b)"_s);
        return digits;
    }

    const SourceFile& m_file;
    Vendor m_vendor;
    QString m_code;
};

/// Divides a note such as `"s= 10" (the sum of 1 to 4)` into the output and what explains it.
std::pair<QString, QString> outputAndExplanation(const QString& note)
{
    static const QRegularExpression quoted(uR"re(^["`]([^"`]+)["`]\.?(?: \((.*)\)\.?)?$)re"_s);
    static const QRegularExpression bare(uR"(^([^"`()]*?=[^"`()]*?)(?:\.?$| \((.*)\)\.?$|(?<!\.)\. (.*)))"_s);
    for (const QRegularExpression* form : {&quoted, &bare}) {
        if (const QRegularExpressionMatch match = form->match(note); match.hasMatch()) {
            return {match.captured(1), match.captured(2) + match.captured(3)};
        }
    }
    return {{}, note};
}

QStringList ticketsNamedIn(const QStringList& lines, Vendor vendor)
{
    static const QRegularExpression id(uR"(\b(?:[A-Z]{2,}-|PR|(?:llvm|ROCm)#)\d{2,}\b)"_s);
    QStringList ids;
    for (const QRegularExpressionMatch& match : id.globalMatch(lines.join(u' '))) {
        if (Filing::of(match.captured()).vendor == vendor) {
            appendOnce(ids, match.captured());
        }
    }
    return ids;
}

} // namespace

AuthorNotes AuthorNotes::of(const SourceFile& file, Language language, Vendor vendor, bool isPublic)
{
    constexpr qsizetype mostLines = 200;
    constexpr qsizetype shortest = 12; // Anything shorter, such as "yes" or "none", says nothing.
    static const QRegularExpression memory(
        uR"(\b(?:(?:not|never|no longer|n't|used to) (?:\w+ )?(?:needs?|requires?)\b(*SKIP)(?!)|needs?|requires?) ((?:about |at least |~)?\d[\d.]* ?[MGT]i?B\b[\w ]{0,40}))"_s,
        anyCase);
    static const QRegularExpression nothing(uR"(^(?:none|no|nothing)\b)"_s, anyCase);
    const QStringList lines = commentLinesOf(file.text, syntaxOf(file.name, language)).mid(0, mostLines);
    const QList<HeaderNote> notes = headerNotesIn(lines);
    const NoteCleaner cleaner(file, syntaxOf(file.name, language), vendor);
    // The analysis is of the compiler that the header names first.
    const auto naming =
        std::ranges::find_if(lines, [](const QString& line) { return !vendorsNamedIn(line).isEmpty(); });
    const bool isAboutVendor = naming == lines.end() || !namesOtherVendor(*naming, vendor);

    AuthorNotes found;
    for (const QRegularExpressionMatch& match : memory.globalMatch(lines.join(u' '))) {
        appendOnce(found.needs, match.captured(1).trimmed());
    }
    for (const HeaderNote& note : notes) {
        using enum HeaderNote::Topic;
        const QString text = note.topic == Other ? QString() : cleaner.cleaned(note.text);
        if (text.isEmpty() || text.contains(nothing)) {
            continue;
        }
        if (note.topic == Expected && found.expected.isEmpty() && found.whyExpected.isEmpty()) {
            std::tie(found.expected, found.whyExpected) = outputAndExplanation(text);
            if (!found.expected.isEmpty() && found.whyExpected.contains(u'§')) {
                found.reasons << std::exchange(found.whyExpected, {});
            }
        } else if (note.topic == Needs) {
            appendOnce(found.needs, text);
        } else if (note.topic == Reason && text.size() >= shortest && !text.startsWith(u"legal")) {
            found.reasons << text;
        } else if (note.topic != Reason && note.topic != Expected && text.size() >= shortest && isAboutVendor &&
                   (isPublic || note.topic != Opening)) {
            found.analysis << text;
        }
    }
    if (const QStringList related = isPublic ? ticketsNamedIn(lines, vendor) : QStringList(); !related.isEmpty()) {
        found.analysis << u"These tickets may be related: "_s + related.join(u", "_s);
    }
    return found;
}

} // namespace faultline::tickets
