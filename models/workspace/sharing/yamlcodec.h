#pragma once

#include "models/formats/sharing/yamltext.h"
#include "models/store/keys/fieldkeys.h"

/// Converts values to and from YAML, with the keys that the workspace stores them under. A member that has its default
/// value is left out, which keeps the files small.
namespace faultline::sharing {

/// An optional value that is absent is written as this word.
inline const QString absentWord = u"none"_s;

/// Most choices are always written and must be there, so that a damaged verdict cannot read as "legal".
template <class T>
constexpr bool isRequired =
    std::is_enum_v<T> && !std::is_same_v<T, FileRole> && !std::is_same_v<T, LastStep> && !std::is_same_v<T, VoidCause>;

inline void put(Yaml& map, QStringView key, const Yaml& value)
{
    map.keys << key.toString();
    map.items << value;
}

class YamlEncoder
{
public:
    /// It stores a source file, and returns its path. `owner` is the control that has the file, or null.
    using Place = std::function<QString(const SourceFile& file, const Variant* owner)>;

    explicit YamlEncoder(Place place = {}) : m_place(std::move(place)) {}

    template <class T>
    Yaml encode(const T& value)
    {
        if constexpr (std::is_same_v<T, QString>) {
            return {value};
        } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T> || std::is_same_v<T, QDateTime>) {
            return {mapping::write(value).toVariant().toString()};
        } else if constexpr (mapping::isOptional<T>) {
            return value ? encode(*value) : Yaml{absentWord};
        } else if constexpr (mapping::isList<T>) {
            Yaml list;
            for (const auto& item : value) {
                list.items << encode(item);
            }
            return list;
        } else {
            return encodeRecord(value);
        }
    }

    Yaml encode(const QByteArray& bytes)
    {
        const QString text = QString::fromUtf8(bytes);
        return text.toUtf8() == bytes && !bytes.contains('\0')
                   ? Yaml{text}
                   : Yaml{.keys = {u"base64"_s}, .items = {{QString::fromLatin1(bytes.toBase64())}}};
    }

    Yaml encode(const SourceFile& file)
    {
        Yaml map = encodeRecord(
            SourceFile{.name = file.name, .flags = file.flags, .role = file.role, .executable = file.executable});
        put(map, u"path", {m_place(file, m_owner)});
        return map;
    }

    Yaml encode(const Variant& variant)
    {
        m_owner = &variant;
        Yaml map = encodeRecord(variant);
        m_owner = nullptr;
        return map;
    }

private:
    template <class T>
    Yaml encodeRecord(const T& value)
    {
        const T usual{};
        QList<Yaml> defaults;
        mapping::Keys<T>::each(usual, [&](QStringView, const auto& member) { defaults << encode(member); });
        Yaml map;
        mapping::Keys<T>::each(value, [&]<class Member>(QStringView key, const Member& member) {
            const Yaml encoded = encode(member);
            if (!isSameYaml(encoded, defaults.takeFirst()) || isRequired<Member>) {
                put(map, key, encoded);
            }
        });
        return map;
    }

    Place m_place;
    const Variant* m_owner = nullptr;
};

/// It keeps the first mistake that it finds, and ignores keys that it does not know.
class YamlDecoder
{
public:
    using Fetch = std::function<Result<QByteArray>(const QString& path)>;

    explicit YamlDecoder(QString path, Fetch fetch = {}) : m_path(std::move(path)), m_fetch(std::move(fetch)) {}

    const Result<>& outcome() const { return m_outcome; }

    void require(bool holds, const Yaml& where, const QString& sentence)
    {
        if (!holds && m_outcome) {
            m_outcome = fail(u"%1:%2: %3"_s.arg(m_path, QString::number(std::max(1, where.line)), sentence));
        }
    }

    /// A key that is there twice would hide one of its values.
    void requireMap(const Yaml& yaml)
    {
        require(yaml.text.isEmpty() && yaml.keys.size() == yaml.items.size(), yaml,
                u"keys with values are expected."_s);
        require(QStringList(yaml.keys).removeDuplicates() == 0, yaml, u"a key is given twice."_s);
    }

    template <class T>
    void decode(const Yaml& yaml, T& value)
    {
        if constexpr (std::is_enum_v<T>) {
            const std::optional<T> known = fromKey<T>(yaml.text);
            require(known.has_value(), yaml,
                    u"“%1” is none of %2."_s.arg(yaml.text.left(40), keysOf<T>().join(u", "_s)));
            value = known.value_or(value);
        } else if constexpr (mapping::isOptional<T>) {
            value.reset();
            if (yaml.text != absentWord) {
                decode(yaml, value.emplace(typename T::value_type{}));
            }
        } else if constexpr (mapping::isList<T>) {
            require(yaml.keys.isEmpty(), yaml, u"a list is expected."_s);
            value.clear();
            for (const Yaml& item : yaml.text.isEmpty() ? yaml.items : QList<Yaml>{yaml}) {
                decode(item, value.emplace_back());
            }
        } else {
            decodeRecord(yaml, value);
        }
    }

    void decode(const Yaml& yaml, QString& text)
    {
        require(yaml.items.isEmpty(), yaml, u"a text is expected."_s);
        text = yaml.text;
    }

    void decode(const Yaml& yaml, int& number)
    {
        bool isNumber = false;
        number = yaml.text.toInt(&isNumber);
        require(isNumber, yaml, u"a whole number is expected."_s);
    }

    void decode(const Yaml& yaml, bool& isSet)
    {
        isSet = yaml.text == u"true";
        require(isSet || yaml.text == u"false", yaml, u"true or false is expected."_s);
    }

    void decode(const Yaml& yaml, QDateTime& time)
    {
        time = QDateTime::fromString(yaml.text, Qt::ISODate);
        require(time.isValid() || yaml.text.isEmpty(), yaml, u"a time such as 2026-03-04T12:00:00Z is expected."_s);
    }

    void decode(const Yaml& yaml, QByteArray& bytes)
    {
        bytes = yaml.keys.isEmpty() ? yaml.text.toUtf8() : QByteArray::fromBase64(yaml[u"base64"].text.toLatin1());
    }

    void decode(const Yaml& yaml, SourceFile& file)
    {
        decodeRecord(yaml, file);
        const Result<QByteArray> bytes = m_fetch(yaml[u"path"].text);
        require(bytes.has_value(), yaml, bytes ? QString() : bytes.error().message);
        const SourceFile read = SourceFile::of(file.name, bytes.value_or(QByteArray()));
        file.text = read.text;
        file.original = read.original;
    }

    void decode(const Yaml& yaml, Reproducer& program)
    {
        decodeRecord(yaml, program);
        requireValid(program.files.isEmpty() ? Result<>() : validate(program), yaml);
    }

    void decode(const Yaml& yaml, Extras& extras)
    {
        decodeRecord(yaml, extras);
        requireValid(Extras().setVariables(extras.variables), yaml);
    }

    void decode(const Yaml& yaml, Check& check)
    {
        decodeRecord(yaml, check);
        requireValid(validate(check), yaml);
    }

private:
    void requireValid(const Result<>& valid, const Yaml& where)
    {
        require(valid.has_value(), where, valid ? QString() : valid.error().message);
    }

    template <class T>
    void decodeRecord(const Yaml& yaml, T& value)
    {
        requireMap(yaml);
        mapping::Keys<T>::each(value, [&]<class Member>(QStringView key, Member& member) {
            if (yaml.keys.contains(key)) {
                decode(yaml[key], member);
            } else {
                require(!isRequired<Member>, yaml, u"the key “%1” is missing."_s.arg(key));
            }
        });
    }

    QString m_path;
    Fetch m_fetch;
    Result<> m_outcome;
};

} // namespace faultline::sharing
