#pragma once

#include <QByteArray>
#include <QList>
#include <array>
#include <optional>

namespace faultline {

/// Names the text fields of a result row.
enum class RowText {
    File, ///< This is the file that the row was read from. Rows are ordered by file, then by line.
    Toolchain,
    Machine,
    Mode,
    Env,
    Variant, ///< This is empty for the reproducer.
    Sha,
    Command,
    Observation,
    Node,
    Own, ///< This holds the fields that Faultline added to a row that it exported, one per line. See `OwnRowReader`.
};
constexpr size_t rowTextCount = size_t(RowText::Own) + 1;

/// Holds a result row whose texts are stored elsewhere.
template <class Text>
struct BasicRow {
    std::array<Text, rowTextCount> texts{};
    qint32 line = 0;
    qint32 compileMs = 0;
    qint32 runMs = 0;
    /// This counts seconds since 1970 on the machine's clock, whose time zone is unknown. It is 0 if there is no date.
    qint64 date = 0;

    Text& operator[](RowText which) { return texts[size_t(which)]; }
    const Text& operator[](RowText which) const { return texts[size_t(which)]; }
};
using RowView = BasicRow<QByteArrayView>;

/// Holds the result rows of one case, and stores each distinct text once. The workspace stores rows in this form: a
/// million rows make about 9,000 tables.
class RowTable
{
public:
    /// The texts of a stored row are numbers to pass to `text`.
    using Row = BasicRow<quint32>;

    void add(const RowView& row);

    const QList<Row>& rows() const { return m_rows; }
    qsizetype textCount() const { return m_ends.size(); }
    QByteArrayView text(quint32 number) const;
    /// Returns the row with its texts. The view is valid until the next `add`.
    RowView view(const Row& row) const;

    /// Returns the sorted rows as bytes that do not depend on the order in which they were added. The layout is part of
    /// the workspace format.
    QByteArray packed() const;
    /// Unpacks a table that `packed` wrote. Returns nothing if the bytes are damaged.
    static std::optional<RowTable> unpacked(QByteArrayView bytes);

private:
    quint32 numberOf(QByteArrayView wanted);

    QList<Row> m_rows;
    QByteArray m_texts;
    QList<quint32> m_ends{0};   ///< These are the end offsets of the texts in `m_texts`. Text 0 is empty.
    QList<quint32> m_hashes{0}; ///< These are the hashes of the most recently added texts.
};

} // namespace faultline
