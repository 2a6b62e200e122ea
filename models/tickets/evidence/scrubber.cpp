#include "models/tickets/evidence/scrubber.h"

#include "models/domain/program/comments.h"

namespace faultline::tickets {

Scrubber::Scrubber(QStringList users, QStringList hosts)
    : m_on(true), m_users(std::move(users)), m_hosts(std::move(hosts))
{
    // Very short names, "root" and "localhost" identify nobody and also occur as ordinary words, so they are kept.
    for (QStringList* names : {&m_users, &m_hosts}) {
        names->removeIf(
            [](const QString& name) { return name.size() < 3 || name == u"root" || name.startsWith(u"local"); });
        std::ranges::sort(*names, std::greater(), &QString::size);
    }
}

void Scrubber::replace(QString& text, const QRegularExpression& what, const QString& by)
{
    for (const QRegularExpressionMatch& match : what.globalMatch(text)) {
        appendOnce(m_removed, match.captured());
    }
    text.replace(what, by);
}

QString Scrubber::text(QString text)
{
    static const QRegularExpression home(
        uR"((?:(?<![\w./$}-])|(?<=-[IL]))(?:(?:/[\w.-]+){0,3}?/(?:homes?\d*|[uU]sers|g/g\d+)/(?:\w/)?[\w.-]+|/root\b))"_s);
    static const QRegularExpression project(
        uR"((?:(?<![\w./$}-])|(?<=-[IL]))/(?:lustre|gpfs|p|scratch|pscratch|projects?|work|ccs|autofs|global|usr/workspace|usr/WS\d)(?:/[\w.-]+){1,4}(?=/|\b))"_s);
    if (!m_on) {
        return text;
    }
    replace(text, home, u"$HOME"_s);
    replace(text, project, u"$PROJECT"_s);
    for (const auto& [names, mark] : {std::pair(m_hosts, u"HOST"_s), {m_users, u"USER"_s}}) {
        for (const QString& name : names) {
            replace(text,
                    QRegularExpression(uR"((?<![A-Za-z0-9])%1\d*(?![A-Za-z]))"_s.arg(QRegularExpression::escape(name)),
                                       anyCase),
                    mark);
        }
    }
    return text;
}

QString Scrubber::withheld(const QString& name)
{
    text(name); // This call records the name as removed.
    return m_on ? QString() : name;
}

QString Scrubber::program(const SourceFile& file, Language language)
{
    const Syntax syntax = syntaxOf(file.name, language);
    const int header = m_on ? leadingCommentLines(file.text, syntax) : 0;
    if (header > 0) {
        appendOnce(m_removed, u"the header comment of %1 (%2)"_s.arg(file.name, counted(header, u"line")));
    }
    QStringList lines = file.text.split(u'\n').mid(header);
    // A checkout keeps its own notes on a finding after the program's last line.
    if (const qsizetype site = lines.indexOf(QRegularExpression(uR"(\s*(!|//)\s*site:\s*)"_s));
        m_on && site > 0 && essenceOfLines(lines.sliced(site).join(u'\n'), syntax).join(QString()).isEmpty()) {
        appendOnce(m_removed, u"the closing comment of "_s + file.name);
        lines = lines.first(site) << QString();
    }
    CommentState state;
    for (QString& line : lines) {
        const QString code = blankComments(line, syntax, state);
        qsizetype end = std::min(code.size(), line.size());
        while (end > 0 && code[end - 1].isSpace()) {
            --end;
        }
        line = line.left(end) + text(line.mid(end));
    }
    return lines.join(u'\n');
}

} // namespace faultline::tickets
