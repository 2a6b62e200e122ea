#include "models/tickets/text/template.h"

#include <QResource>
#include <QUrl>

namespace faultline::tickets {
namespace {

const QRegularExpression placeholder(uR"(\{\{\s*(\w+)\s*\}\})"_s);

/// Replaces the placeholders in one pass, so that braces inside a value stay text.
QString filled(const QString& text, const std::function<QString(const QString& name)>& valueOf)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        result += text.mid(copied, match.capturedStart() - copied) + valueOf(match.captured(1));
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

QStringList placeholdersIn(const QString& text)
{
    QStringList names;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        names << match.captured(1);
    }
    return names;
}

QList<Template::Paragraph> paragraphsIn(const QString& body)
{
    QList<Template::Paragraph> paragraphs;
    QStringList names{u"title"_s}; // The title is a section too.
    for (const QString& text : body.trimmed().split(u"\n\n"_s, Qt::SkipEmptyParts)) {
        const QStringList used = placeholdersIn(text);
        const QString name = used.isEmpty() ? text.simplified() : used.last();
        const qsizetype before = names.count(name);
        names << name;
        paragraphs << Template::Paragraph{before == 0 ? name : u"%1 (%2)"_s.arg(name, QString::number(before + 1)),
                                          text};
    }
    return paragraphs;
}

} // namespace

QString Template::Paragraph::heading() const
{
    static const QRegularExpression headed(uR"(\A\s*(?:#+ +([^{\n]+)$|([^{\n]+):(?:$| \{\{)))"_s,
                                           QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = headed.match(text);
    return (match.captured(1) + match.captured(2)).trimmed();
}

QStringList Template::Paragraph::placeholders() const
{
    return placeholdersIn(text);
}

QString Template::builtIn(Tracker tracker)
{
    return QString::fromUtf8(QResource(u":/tickets/%1.txt"_s.arg(keyOf(tracker))).uncompressedData());
}

Result<Template> Template::parse(const QString& text, const Values& values)
{
    static const QRegularExpression blankLine(uR"(\n[ \t]*\n)"_s);
    QMap<QString, QString> head;
    for (const QString& line : text.section(blankLine, 0, 0).split(u'\n')) {
        const QString key = line.section(u':', 0, 0).trimmed();
        if (!u"markup title form limit asks needs fields"_s.split(u' ').contains(key)) {
            return fail(
                u"“%1” is none of markup, title, form, limit, asks, needs and fields, which a blank line follows"_s.arg(
                    line));
        }
        head[key] = line.section(u':', 1).trimmed();
    }
    Template parsed{head.value(u"markup"_s) == u"markdown",
                    head.value(u"title"_s, u"{{title}}"_s),
                    head[u"form"_s],
                    head.contains(u"limit"_s) ? head[u"limit"_s].toInt() : Template().limit,
                    head[u"asks"_s].split(u"; "_s, Qt::SkipEmptyParts),
                    head[u"needs"_s].split(u' ', Qt::SkipEmptyParts),
                    head[u"fields"_s].split(u"; "_s, Qt::SkipEmptyParts),
                    paragraphsIn(text.section(blankLine, 1).replace(blankLine, u"\n\n"_s))};
    for (const QString& name : parsed.needs + placeholdersIn(text)) {
        if (!values.contains(name) && name != u"subject" && name != u"body") {
            return fail(u"there is no value “%1”. There are: %2"_s.arg(name, values.keys().join(u", "_s)));
        }
    }
    if (!parsed.markdown && head.value(u"markup"_s, u"plain"_s) != u"plain") {
        return fail(u"markup is plain or markdown"_s);
    }
    return parsed;
}

QString Template::titleWith(const Values& values) const
{
    static const QRegularExpression tag(uR"(\[\{\{\s*(\w+)\s*\}\}\])"_s);
    QString wanted = title;
    for (const QRegularExpressionMatch& match : tag.globalMatch(title)) {
        wanted.remove(values[match.captured(1)].isEmpty() ? match.captured() : QString());
    }
    return filled(wanted, [&](const QString& name) { return values[name].rendered(false); }).simplified();
}

QString Template::textOf(const Paragraph& paragraph, const Values& values) const
{
    if (std::ranges::any_of(paragraph.placeholders(), [&](const QString& name) { return values[name].isEmpty(); })) {
        return {};
    }
    return blankOf(paragraph, values);
}

QString Template::blankOf(const Paragraph& paragraph, const Values& values) const
{
    return filled(paragraph.text, [&](const QString& name) { return values[name].rendered(markdown); });
}

Template::Link Template::linkWith(const Values& values, const QString& subject, const QString& text) const
{
    const auto urlWith = [&](const QString& included) {
        return filled(form, [&](const QString& name) {
            return QString::fromLatin1(QUrl::toPercentEncoding(name == u"subject" ? subject
                                                               : name == u"body"  ? included
                                                                                  : values[name].rendered(false)));
        });
    };
    const QString whole = urlWith(text);
    const QString bare = urlWith({});
    return whole != bare && whole.size() <= limit ? Link{whole, true} : Link{bare, false};
}

} // namespace faultline::tickets
