#include "models/domain/offtarget/rowtable.h"

#include <QHash>
#include <algorithm>
#include <bit>

namespace faultline {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(RowTable::Row) == 64 &&
                  std::has_unique_object_representations_v<RowTable::Row>,
              "packed rows are the bytes of this struct");

/// A text is compared with at most this many stored texts, which bounds the cost of a case with very many outputs.
constexpr qsizetype textsSearched = 2048;

struct Head {
    quint32 rows = 0;
    quint32 texts = 0;
};

template <class T>
QByteArrayView bytesOf(const QList<T>& list)
{
    return {reinterpret_cast<const char*>(list.constData()), list.size() * qsizetype(sizeof(T))};
}

template <class T>
QList<T> take(QByteArrayView& bytes, quint32 count)
{
    QList<T> list(count);
    std::copy_n(bytes.data(), count * sizeof(T), reinterpret_cast<char*>(list.data()));
    bytes.slice(bytesOf(list).size());
    return list;
}

} // namespace

quint32 RowTable::numberOf(QByteArrayView wanted)
{
    if (wanted.isEmpty()) {
        return 0;
    }
    const auto hash = quint32(qHash(wanted));
    const quint32* hashes = m_hashes.constData();
    const qsizetype unhashed = m_ends.size() - m_hashes.size();
    for (qsizetype at = std::max<qsizetype>(0, m_hashes.size() - textsSearched); at < m_hashes.size(); ++at) {
        if (hashes[at] == hash && text(quint32(at + unhashed)) == wanted) {
            return quint32(at + unhashed);
        }
    }
    m_texts.append(wanted);
    m_ends << quint32(m_texts.size());
    m_hashes << hash;
    return quint32(m_ends.size() - 1);
}

void RowTable::add(const RowView& row)
{
    Row numbered{.line = row.line, .compileMs = row.compileMs, .runMs = row.runMs, .date = row.date};
    for (size_t index = 0; index < rowTextCount; ++index) {
        // Most texts are the same as in the previous row.
        const quint32 last = m_rows.isEmpty() ? 0 : m_rows.constLast().texts[index];
        numbered.texts[index] = text(last) == row.texts[index] ? last : numberOf(row.texts[index]);
    }
    m_rows << numbered;
}

QByteArrayView RowTable::text(quint32 number) const
{
    const quint32 start = number == 0 ? 0 : m_ends[number - 1];
    return QByteArrayView(m_texts).sliced(start, m_ends[number] - start);
}

RowView RowTable::view(const Row& row) const
{
    RowView view{.line = row.line, .compileMs = row.compileMs, .runMs = row.runMs, .date = row.date};
    std::ranges::transform(row.texts, view.texts.begin(), [this](quint32 number) { return text(number); });
    return view;
}

QByteArray RowTable::packed() const
{
    QList<Row> rows = m_rows;
    std::ranges::stable_sort(rows, [this](const Row& left, const Row& right) {
        const int order = left[RowText::File] == right[RowText::File]
                              ? 0
                              : text(left[RowText::File]).compare(text(right[RowText::File]));
        return order == 0 ? left.line < right.line : order < 0;
    });

    QByteArray texts;
    texts.reserve(m_texts.size());
    QList<quint32> ends{0};
    QList<quint32> renumbered(m_ends.size());
    for (Row& row : rows) {
        for (quint32& number : row.texts) {
            if (number != 0 && renumbered[number] == 0) {
                renumbered[number] = quint32(ends.size());
                ends << quint32(texts.append(text(number)).size());
            }
            number = renumbered[number];
        }
    }

    const QList<Head> head{{quint32(rows.size()), quint32(ends.size())}};
    QByteArray bytes;
    bytes.reserve(bytesOf(head).size() + bytesOf(rows).size() + bytesOf(ends).size() + texts.size());
    return bytes.append(bytesOf(head)).append(bytesOf(rows)).append(bytesOf(ends)).append(texts);
}

std::optional<RowTable> RowTable::unpacked(QByteArrayView bytes)
{
    if (size_t(bytes.size()) < sizeof(Head)) {
        return std::nullopt;
    }
    const Head head = take<Head>(bytes, 1).first();
    if (head.texts == 0 || size_t(bytes.size()) < (head.rows * sizeof(Row)) + (head.texts * sizeof(quint32))) {
        return std::nullopt;
    }
    RowTable table;
    table.m_rows = take<Row>(bytes, head.rows);
    table.m_ends = take<quint32>(bytes, head.texts);
    table.m_texts = bytes.toByteArray();
    table.m_hashes.clear();
    const bool whole =
        std::ranges::is_sorted(table.m_ends) && table.m_ends.constLast() == bytes.size() &&
        std::ranges::all_of(table.rows(), [&](const Row& row) { return std::ranges::max(row.texts) < head.texts; });
    return whole ? std::optional(std::move(table)) : std::nullopt;
}

} // namespace faultline
