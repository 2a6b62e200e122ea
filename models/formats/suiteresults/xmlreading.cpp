#include "models/formats/suiteresults/xmlreading.h"

#include <QRegularExpression>

namespace faultline::suites {
namespace {

bool isAllowedInXml(uint code)
{
    return code == '\t' || code == '\n' || code == '\r' ||
           (code >= ' ' && code <= QChar::LastValidCodePoint && !QChar::isSurrogate(code) && code != 0xFFFE &&
            code != 0xFFFF);
}

/// Returns the code and the length of the character reference that the text starts with. The length is 0 without one.
std::pair<uint, qsizetype> referenceAt(QByteArrayView text)
{
    constexpr qsizetype longest = 12;
    const qsizetype end = text.startsWith("&#") ? text.left(longest).indexOf(';') : -1;
    if (end < 3) {
        return {};
    }
    const qsizetype start = text[2] == 'x' ? 3 : 2;
    bool isNumber = false;
    const uint code = text.sliced(start, end - start).toUInt(&isNumber, start == 3 ? 16 : 10);
    return {code, isNumber ? end + 1 : 0};
}

/// Replaces each forbidden character, or reference to one, with `substitute`. An escape character becomes "#x1B", which
/// `plainText` knows as the start of a colour code.
QByteArray withoutForbiddenCharacters(QByteArrayView text, QByteArrayView substitute)
{
    const auto isSuspect = [](char byte) { return byte == '&' || (uchar(byte) < ' ' && !isAllowedInXml(uchar(byte))); };
    QByteArray mended;
    mended.reserve(text.size());
    while (!text.isEmpty()) {
        const qsizetype plain = std::ranges::find_if(text, isSuspect) - text.begin();
        mended.append(text.first(plain));
        if (text.slice(plain).isEmpty()) {
            break;
        }
        auto [code, length] = referenceAt(text);
        if (length == 0) {
            code = uchar(text.front());
            length = 1;
        }
        mended.append(isAllowedInXml(code) ? text.first(length) : code == '\x1b' ? QByteArrayView("#x1B") : substitute);
        text.slice(length);
    }
    return mended;
}

class MendedXml : public QIODevice
{
public:
    explicit MendedXml(ResultText& text) : m_text(text)
    {
        static const QRegularExpression otherEncoding(uR"(^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-?8))"_s,
                                                      QRegularExpression::CaseInsensitiveOption);
        m_isUtf8 = !QString::fromLatin1(text.peek(256).left(256)).contains(otherEncoding);
        QIODevice::open(ReadOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* data, qint64 room) override
    {
        if (m_rest.isEmpty()) {
            m_piece = mended(m_text.next(">\n"));
            m_rest = m_piece;
        }
        // XML allows nothing before its declaration.
        while (m_isAtStart && !m_rest.isEmpty() && QChar::isSpace(uchar(m_rest.front()))) {
            m_rest.slice(1);
        }
        m_isAtStart = false;
        const qsizetype bytes = std::min<qsizetype>(room, m_rest.size());
        std::ranges::copy(m_rest.first(bytes), data);
        m_rest.slice(bytes);
        return bytes;
    }

    qint64 writeData(const char*, qint64) override { return -1; }

private:
    QByteArray mended(const QByteArray& piece) const
    {
        constexpr QByteArrayView replacement = "\xEF\xBF\xBD";
        if (!m_isUtf8) {
            return withoutForbiddenCharacters(piece, "?");
        }
        QByteArray text = withoutForbiddenCharacters(asValidUtf8(piece), replacement);
        if (text.contains('\xEF')) { // XML also forbids U+FFFE and U+FFFF.
            text.replace(QByteArrayView("\xEF\xBF\xBE"), replacement)
                .replace(QByteArrayView("\xEF\xBF\xBF"), replacement);
        }
        return text;
    }

    ResultText& m_text;
    QByteArray m_piece;
    QByteArrayView m_rest;
    bool m_isUtf8 = true;
    bool m_isAtStart = true;
};

} // namespace

Result<> forEachXmlTag(ResultText& text, const std::function<void(QXmlStreamReader&)>& visit)
{
    MendedXml mended(text);
    QXmlStreamReader xml(&mended);
    while (!xml.hasError() && xml.readNext() != QXmlStreamReader::EndDocument) {
        if (xml.isStartElement() || xml.isEndElement()) {
            visit(xml);
        }
    }
    if (xml.hasError()) {
        return fail(u"%1: not valid XML (%2)"_s.arg(QString::number(xml.lineNumber()), xml.errorString()));
    }
    return {};
}

} // namespace faultline::suites
