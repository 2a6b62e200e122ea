#include "models/formats/jsoninput.h"

#include "models/formats/limits.h"

namespace faultline::json {

Result<> checkNesting(const QByteArray& bytes)
{
    qsizetype depth = 0;
    bool isQuoted = false;
    bool isEscaped = false;
    for (const char byte : bytes) {
        if (isQuoted) {
            isQuoted = byte != '\n' && (byte != '"' || isEscaped);
            isEscaped = byte == '\\' && !isEscaped;
        } else if (byte == '"') {
            isQuoted = true;
        } else if (byte == ']' || byte == '}') {
            --depth;
        } else if ((byte == '[' || byte == '{') && ++depth > limits::nesting) {
            return fail(u"nested deeper than the limit of %1 levels"_s.arg(limits::nesting));
        }
    }
    return {};
}

Result<Value> parse(const QString& path, const QByteArray& bytes)
{
    if (const Result<> shallow = checkNesting(bytes); !shallow) {
        return fail(u"%1: %2."_s.arg(path, shallow.error().message));
    }
    try {
        return Value::parse(bytes.cbegin(), bytes.cend());
    } catch (const Value::parse_error& error) {
        const qsizetype line = bytes.left(qsizetype(error.byte) - 1).count('\n') + 1;
        const QString cause = QString::fromUtf8(error.what()).section(u": "_s, 1).left(160);
        return fail(u"%1:%2: not valid JSON (%3)."_s.arg(path, QString::number(line), cause));
    } catch (const Value::exception& error) {
        return fail(u"%1: not valid JSON (%2)."_s.arg(path, QString::fromUtf8(error.what())));
    }
}

const Value& at(const Value& object, std::string_view key)
{
    static const Value null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

QString text(const Value& value)
{
    if (value.is_string()) {
        return QString::fromStdString(value.get_ref<const std::string&>());
    }
    return value.is_number() ? QString::fromStdString(value.dump()) : QString();
}

QStringList texts(const Value& value)
{
    QStringList list;
    for (const Value& item : value) { // Iterating over a single value yields that value.
        list << text(item);
    }
    return list;
}

} // namespace faultline::json
