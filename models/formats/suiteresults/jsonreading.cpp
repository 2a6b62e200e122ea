#include "models/formats/suiteresults/jsonreading.h"

#include "models/formats/limits.h"

#include <QRegularExpression>

#include <istream>

namespace faultline::suites {
namespace {

/// Returns 1 if the text starts with the escape of a surrogate pair's first half, 2 for the second half, and else 0.
int surrogateHalfAt(QByteArrayView text)
{
    const uint unit = text.size() >= 6 && text.startsWith("\\u") ? text.sliced(2, 4).toUInt(nullptr, 16) : 0;
    return QChar::isHighSurrogate(unit) ? 1 : QChar::isLowSurrogate(unit) ? 2 : 0;
}

/// Feeds the parser with text in which every string is valid. It ends the text early if values nest too deeply.
class MendedJson : public std::streambuf
{
public:
    explicit MendedJson(ResultText& text) : m_text(text) {}

    bool isTooDeep() const { return m_depth > limits::nesting; }

protected:
    int_type underflow() override
    {
        // No escape sequence has a comma in it, so none is split.
        const QByteArray piece = isTooDeep() ? QByteArray() : asValidUtf8(m_text.next(","));
        QByteArrayView rest = piece;
        m_mended.clear();
        if (std::exchange(m_isFirst, false) && !withoutAssignment(rest).isEmpty()) {
            const qsizetype start = withoutAssignment(rest).begin() - rest.begin();
            m_mended.append(rest.first(start).count('\n'), '\n');
            rest.slice(start);
        }
        while (!rest.isEmpty() && !isTooDeep()) {
            rest.slice(m_isQuoted ? takeQuoted(rest) : takeUnquoted(rest));
        }
        setg(m_mended.data(), m_mended.data(), m_mended.data() + m_mended.size());
        return m_mended.empty() ? traits_type::eof() : traits_type::to_int_type(m_mended.front());
    }

private:
    /// These two copy the start of `rest`, and return how many bytes of it they have used.
    qsizetype takeUnquoted(QByteArrayView rest)
    {
        qsizetype used = 0;
        for (; used < rest.size() && !m_isQuoted && !isTooDeep(); ++used) {
            const char byte = rest[used];
            m_isQuoted = byte == '"';
            m_depth += int(byte == '{' || byte == '[') - int(byte == '}' || byte == ']');
            m_mended += byte == ';' && m_depth == 0 ? ' ' : byte;
        }
        return used;
    }

    qsizetype takeQuoted(QByteArrayView rest)
    {
        const auto isSpecial = [](char byte) { return byte == '"' || byte == '\\' || uchar(byte) < ' '; };
        qsizetype used = std::ranges::find_if(rest, isSpecial) - rest.begin();
        if (used == 0 && rest.front() == '"') {
            m_isQuoted = false;
            used = 1;
        } else if (used == 0 && rest.front() != '\\') {
            m_mended += "\\u00" + rest.first(1).toByteArray().toHex().toStdString();
            return 1;
        } else if (used == 0 && surrogateHalfAt(rest) == 0) {
            used = std::min<qsizetype>(2, rest.size());
        } else if (used == 0 && surrogateHalfAt(rest) == 1 && surrogateHalfAt(rest.sliced(6)) == 2) {
            used = 12;
        } else if (used == 0) {
            m_mended += "\\uFFFD"; // Python writes half a pair for a byte that it could not decode.
            return 6;
        }
        m_mended.append(rest.data(), used);
        return used;
    }

    ResultText& m_text;
    std::string m_mended;
    qsizetype m_depth = 0;
    bool m_isFirst = true;
    bool m_isQuoted = false;
};

Result<json::Value> parseMended(ResultText& text, const json::Value::parser_callback_t& callback)
{
    static const QRegularExpression lineNumber(uR"(at line (\d+))"_s);
    MendedJson mended(text);
    std::istream stream(&mended);
    try {
        return json::Value::parse(stream, callback);
    } catch (const json::Value::exception& error) {
        const QString message = QString::fromUtf8(error.what());
        const int line = std::max(1, lineNumber.match(message).captured(1).toInt());
        return fail(u"%1: %2"_s.arg(QString::number(line),
                                    mended.isTooDeep()
                                        ? u"nested deeper than the limit of %1 levels"_s.arg(limits::nesting)
                                        : u"not valid JSON (%1)"_s.arg(message.section(u": "_s, 1).left(160))));
    }
}

} // namespace

QByteArrayView withoutAssignment(QByteArrayView text)
{
    constexpr qsizetype longestStart = 40;
    text = text.trimmed();
    const bool isWrapped = text.startsWith("var ") && text.left(longestStart).contains("jsonResults");
    return isWrapped ? text.sliced(text.indexOf('=') + 1).trimmed() : text;
}

Result<json::Value> wholeJson(ResultText& text)
{
    return parseMended(text, nullptr);
}

Result<> forEachInJsonList(ResultText& text, std::string_view key, const std::function<void(const json::Value&)>& use)
{
    using Event = json::Value::parse_event_t;
    const int itemDepth = key.empty() ? 1 : 2;
    bool isInList = key.empty();
    const auto keeps = [&](int depth, Event event, json::Value& value) {
        if (event == Event::key && depth == itemDepth - 1) {
            isInList = value.get_ref<const std::string&>() == key;
        }
        if (event != Event::object_end || depth != itemDepth) {
            return true;
        }
        if (isInList) {
            use(value);
        }
        return false;
    };
    return parseMended(text, keeps).transform([](const json::Value&) {});
}

} // namespace faultline::suites
