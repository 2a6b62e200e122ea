#include "models/formats/sharing/yamltext.h"

#include <QRegularExpression>

namespace faultline::sharing {
namespace {

bool needsEscape(QChar character)
{
    const char16_t code = character.unicode();
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
           code >= 0xFFFE;
}

QString scalarText(const QString& text)
{
    static const QRegularExpression plain(uR"(\A(?!(?i:null)\z)(?:\w|\.\w)[\w./+ -]*(?<! )\z)"_s);
    if (text.contains(plain)) {
        return text;
    }
    QString quoted;
    for (const QChar character : text) {
        if (character == u'\n') {
            quoted += u"\\n"_s;
        } else if (character == u'"' || character == u'\\') {
            quoted += u'\\' + QString(character);
        } else if (needsEscape(character)) {
            quoted += u"\\u%1"_s.arg(uint(character.unicode()), 4, 16, QChar(u'0'));
        } else {
            quoted += character;
        }
    }
    return u'"' + quoted + u'"';
}

/// Returns true for a text of several lines that a literal block holds unchanged.
bool fitsABlock(const QString& text)
{
    static const QRegularExpression unsafe(uR"(\A\s| \n| \z|\n\n\z)"_s);
    return text.trimmed().contains(u'\n') && !text.contains(unsafe) &&
           std::ranges::none_of(text, [](QChar character) { return character != u'\n' && needsEscape(character); });
}

QString flowText(const Yaml& value)
{
    if (value.items.isEmpty()) {
        return scalarText(value.text);
    }
    QStringList parts;
    for (qsizetype index = 0; index < value.items.size(); ++index) {
        parts << (value.keys.isEmpty() ? QString() : scalarText(value.keys[index]) + u": "_s) +
                     flowText(value.items[index]);
    }
    return (value.keys.isEmpty() ? u"[%1]"_s : u"{%1}"_s).arg(parts.join(u", "_s));
}

bool needsLines(const Yaml& value)
{
    const bool isListOfRecords = value.keys.isEmpty() && !value.items.isEmpty() && !value.items.first().keys.isEmpty();
    return isListOfRecords || fitsABlock(value.text) || std::ranges::any_of(value.items, needsLines);
}

/// Returns what follows a key's colon or an item's dash. Any further lines start with `indent`.
QString blockText(const Yaml& value, const QString& indent)
{
    if (!needsLines(value)) {
        return u' ' + flowText(value) + u'\n';
    }
    if (value.items.isEmpty()) {
        const bool endsLine = value.text.endsWith(u'\n');
        QString text = endsLine ? u" |\n"_s : u" |-\n"_s;
        for (const QString& line : value.text.chopped(endsLine ? 1 : 0).split(u'\n')) {
            text += (line.isEmpty() ? line : indent + line) + u'\n';
        }
        return text;
    }
    QString text = u"\n"_s;
    for (qsizetype index = 0; index < value.items.size(); ++index) {
        const QString inner = blockText(value.items[index], indent + u"  "_s);
        if (!value.keys.isEmpty()) {
            text += indent + scalarText(value.keys[index]) + u':' + inner;
        } else {
            // A record starts on the line of its dash.
            text += indent + u'-' + (inner.startsWith(u'\n') ? inner.mid(indent.size() + 2) : inner);
        }
    }
    return text;
}

} // namespace

QString yamlEntry(const QString& key, const Yaml& value, Layout layout)
{
    return scalarText(key) + u':' +
           (layout == Layout::OneLine ? u' ' + flowText(value) + u'\n' : blockText(value, u"  "_s));
}

bool isSameYaml(const Yaml& left, const Yaml& right)
{
    return left.text == right.text && left.keys == right.keys &&
           std::ranges::equal(left.items, right.items, isSameYaml);
}

} // namespace faultline::sharing
