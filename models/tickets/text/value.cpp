#include "models/tickets/text/value.h"

namespace faultline::tickets {
namespace {

using PartKind = Value::Part::Kind;

Value valueUnlessBlank(PartKind kind, const QString& text, const QString& language = {})
{
    return QStringView(text).trimmed().isEmpty() ? Value() : Value{{{kind, text, language}}};
}

QString escaped(const QString& text)
{
    static const QRegularExpression markup(
        uR"((?<!`)`[^`\n]+`(?!`)|([\\`*\[\]<>|#~$@&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-=](?=[-=]*$)))"_s,
        QRegularExpression::MultilineOption);
    // GitHub links and notifies "@name" even after a backslash, but never in code.
    static const QRegularExpression mention(uR"((?<![\w`])\\(@[A-Za-z][\w-]*))"_s);
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : markup.globalMatch(text)) {
        if (match.hasCaptured(1)) {
            result += text.mid(copied, match.capturedStart() - copied) + u'\\';
            copied = match.capturedStart();
        }
    }
    return (result + text.mid(copied)).replace(mention, uR"(`\1`)"_s);
}

QString renderedPart(const Value::Part& part, bool asMarkdown)
{
    QString prose = asMarkdown ? escaped(part.text.trimmed()) : part.text.trimmed();
    const QString code = part.text.endsWith(u'\n') ? part.text.chopped(1) : part.text;
    switch (part.kind) {
    case PartKind::Prose: return prose;
    case PartKind::Own: return part.text.trimmed();
    case PartKind::Item: return u"- "_s + QString(prose).replace(u'\n', u' ');
    case PartKind::Code:
    case PartKind::File: break;
    }
    if (!asMarkdown) {
        return part.kind == PartKind::File ? u"----- begin -----\n%1\n----- end -----"_s.arg(code) : code;
    }
    QString fence = u"```"_s;
    while (code.contains(fence)) {
        fence += u'`';
    }
    return fence + part.language + u'\n' + code + u'\n' + fence;
}

} // namespace

Value Value::prose(const QString& text)
{
    return valueUnlessBlank(PartKind::Prose, text);
}

Value Value::own(const QString& text)
{
    return valueUnlessBlank(PartKind::Own, text);
}

Value Value::list(const QStringList& items)
{
    Value value;
    for (const QString& item : items) {
        value += valueUnlessBlank(PartKind::Item, item);
    }
    return value;
}

Value Value::code(const QString& text, const QString& language)
{
    return valueUnlessBlank(PartKind::Code, text, language);
}

Value Value::file(const QString& text, const QString& language)
{
    return {{{PartKind::File, text, language}}};
}

QString Value::rendered(bool asMarkdown) const
{
    QString text;
    for (const Part* before = nullptr; const Part& part : parts) {
        if (before) {
            const bool isCaptioned =
                before->kind == PartKind::Prose && before->text.endsWith(u':') && part.kind != PartKind::Prose;
            text +=
                isCaptioned || (before->kind == PartKind::Item && part.kind == PartKind::Item) ? u"\n"_s : u"\n\n"_s;
        }
        text += renderedPart(part, asMarkdown);
        before = &part;
    }
    return text;
}

} // namespace faultline::tickets
