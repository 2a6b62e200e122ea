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

QString escaped(QString text)
{
    static const QRegularExpression markup(uR"(([\\`*\[\]<>|#~$@&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])))"_s);
    return text.replace(markup, uR"(\\1)"_s);
}

QString fenced(const Value::Block& block)
{
    QString fence = u"```"_s;
    while (block.text.contains(fence)) {
        fence += u'`';
    }
    return fence + block.language + u'\n' + block.text + u'\n' + fence;
}

QString rendered(const Value& value, bool markdown)
{
    const auto prose = [&](const QString& text) {
        return markdown && value.form != Value::Form::Own ? escaped(text) : text;
    };
    QStringList parts;
    for (Value::Block block : value.blocks) {
        if (block.text.endsWith(u'\n')) {
            block.text.chop(1);
        }
        parts << (block.caption.isEmpty() ? QString() : prose(block.caption) + u'\n') +
                     (markdown ? fenced(block) : block.text);
    }
    if (value.form == Value::Form::List && !value.text.isEmpty()) {
        return u"- "_s + prose(value.text).replace(u'\n', u"\n- "_s);
    }
    return value.form == Value::Form::Code ? parts.join(u"\n\n"_s) : prose(value.text.trimmed());
}

} // namespace

QString Template::builtIn(Tracker vendor)
{
    return QString::fromUtf8(QResource(u":/tickets/%1.txt"_s.arg(keyOf(vendor))).uncompressedData());
}

Result<Template> Template::parse(const QString& text, const Values& values)
{
    static const QRegularExpression blankLine(uR"(\n[ \t]*\n)"_s);
    QMap<QString, QString> head;
    for (const QString& line : text.section(blankLine, 0, 0).split(u'\n')) {
        const QString key = line.section(u':', 0, 0).trimmed();
        if (!u"markup title form limit asks needs"_s.split(u' ').contains(key)) {
            return fail(
                u"“%1” is none of markup, title, form, limit, asks and needs, which a blank line follows"_s.arg(line));
        }
        head[key] = line.section(u':', 1).trimmed();
    }
    Template parsed{head.value(u"markup"_s) == u"markdown",
                    head.value(u"title"_s, u"{{title}}"_s),
                    head[u"form"_s],
                    head.contains(u"limit"_s) ? head[u"limit"_s].toInt() : Template().limit,
                    head[u"asks"_s].split(u"; "_s, Qt::SkipEmptyParts),
                    head[u"needs"_s].split(u' ', Qt::SkipEmptyParts),
                    text.section(blankLine, 1).replace(blankLine, u"\n\n"_s)};
    QStringList names = parsed.needs;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        names << match.captured(1);
    }
    for (const QString& name : std::as_const(names)) {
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
    return filled(title, [&](const QString& name) { return values[name].text; }).simplified();
}

QString Template::bodyWith(const Values& values) const
{
    QStringList paragraphs;
    for (const QString& paragraph : body.trimmed().split(u"\n\n"_s, Qt::SkipEmptyParts)) {
        bool whole = true;
        const QString text = filled(paragraph, [&](const QString& name) {
            const QString value = rendered(values[name], markdown);
            whole = whole && !value.isEmpty();
            return value;
        });
        if (whole) {
            paragraphs << text;
        }
    }
    return paragraphs.join(u"\n\n"_s) + u'\n';
}

Template::Link Template::linkWith(const Values& values, const QString& subject, const QString& text) const
{
    const auto urlWith = [&](const QString& included) {
        return filled(form, [&](const QString& name) {
            return QString::fromLatin1(QUrl::toPercentEncoding(name == u"subject" ? subject
                                                               : name == u"body"  ? included
                                                                                  : values[name].text));
        });
    };
    const QString whole = urlWith(text);
    const QString bare = urlWith({});
    return whole != bare && whole.size() <= limit ? Link{whole, true} : Link{bare, false};
}

} // namespace faultline::tickets
