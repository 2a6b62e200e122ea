#include "models/store/searchindex.h"

#include <QSet>

namespace faultline::searchindex {
namespace {

inline bool isWordCharacter(QChar character)
{
    return character.isLetterOrNumber() || character.isSurrogate();
}

/// Calls `use` with each run of letters and digits, and with each other mark by itself.
template <class Use>
void forEachToken(QStringView text, Use use)
{
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        const bool isWord = isWordCharacter(text[start]);
        for (end = start + 1; isWord && end < text.size() && isWordCharacter(text[end]);) {
            ++end;
        }
        if (text[start] > u' ' && !text[start].isSpace()) {
            use(text.sliced(start, end - start));
        }
    }
}

/// Appends a token to `words`. It folds the case of non-ASCII tokens, because FTS5's tokenizer folds only ASCII
/// letters.
void append(std::string& words, QStringView token)
{
    if (std::ranges::all_of(token, [](QChar character) { return character.unicode() < 0x7f; })) {
        const size_t size = words.size() + token.size() + 1;
        words.resize_and_overwrite(size, [&](char* bytes, size_t) {
            *std::ranges::transform(token, bytes + size - token.size() - 1, &QChar::toLatin1).out = ' ';
            return size;
        });
    } else {
        words.append(token.toString().toCaseFolded().toUtf8().toStdString()).push_back(' ');
    }
}

/// Returns true if a new part of a word starts at `at`, as happens inside "hipErrorIllegalAddress" or "gfx942".
bool startsPart(QChar before, QChar at)
{
    return (at.isUpper() && before.isLower()) || (at.isDigit() && before.isLetter());
}

QString phraseOf(const QString& typed)
{
    std::string words;
    bool endsInWord = false;
    forEachToken(typed, [&](QStringView token) {
        append(words, token);
        endsInWord = isWordCharacter(token.back());
    });
    return u'"' + QString::fromStdString(words).replace(u'"', u"\"\""_s) + (endsInWord ? u"\" *"_s : u"\""_s);
}

} // namespace

QByteArray wordsIn(QStringView text)
{
    std::string words;
    words.reserve(text.size() * 2);
    QSet<QStringView> tails;

    forEachToken(text, [&](QStringView token) {
        append(words, token);
        for (qsizetype at = 1; at + 1 < token.size(); ++at) {
            if (startsPart(token[at - 1], token[at]) && token.size() - at <= 64 && !token.startsWith(u"0x")) {
                tails << token.sliced(at);
            }
        }
    });
    for (const QStringView tail : std::as_const(tails)) {
        append(words.append("^^ "), tail); // The mark keeps two tails from matching as a phrase.
    }
    return QByteArray::fromStdString(words);
}

void put(Database& database, QList<Document> documents)
{
    // FTS5 writes a segment whenever its buffer is full. Fewer segments are quicker both to write and to search.
    constexpr qsizetype manyDocuments = 256;
    if (documents.size() > manyDocuments) {
        database.execute("INSERT INTO search (search, rank) VALUES ('hashsize', 8388608)");
    }
    std::ranges::sort(documents, {}, &Document::row);
    for (const Document& document : std::as_const(documents)) {
        if (!document.isNew) {
            database.execute("DELETE FROM search WHERE rowid = ?", document.row);
        }
    }
    for (const Document& document : std::as_const(documents)) {
        if (!document.words.isEmpty()) {
            database.execute("INSERT INTO search (rowid, words) VALUES (?, ?)", document.row, document.words);
        }
    }
}

QList<qint64> find(Database& database, const QStringList& phrases)
{
    QStringList parts;
    std::ranges::transform(phrases, std::back_inserter(parts), phraseOf);
    QList<qint64> rows;
    for (Statement found =
             database.query("SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid", parts.join(u" AND "_s));
         found.next();) {
        rows << found.integer(0);
    }
    return rows;
}

} // namespace faultline::searchindex
