#pragma once

#include <QByteArray>
#include <QList>
#include <QMap>
#include <QString>
#include <array>
#include <optional>

namespace faultline {

/// The texts of a result row.
enum class RowText {
    File, ///< That it was read from. Rows are ordered by this, then by line.
    Toolchain,
    Machine,
    Mode,
    Env,
    Variant, ///< Empty for the reproducer.
    Sha,
    Command,
    Observation,
    Node,
    Own, ///< In a row that Faultline exported: what it added, a line each. See `OwnRowReader`.
};
constexpr size_t rowTextCount = size_t(RowText::Own) + 1;

/// A row whose texts lie elsewhere.
template <class Text>
struct BasicRow {
    std::array<Text, rowTextCount> texts{};
    qint32 line = 0;
    qint32 compileMs = 0;
    qint32 runMs = 0;
    qint64 date = 0; ///< Seconds since 1970 on the clock of the machine, whose zone is unknown. 0 for none.

    Text& operator[](RowText which) { return texts[size_t(which)]; }
    const Text& operator[](RowText which) const { return texts[size_t(which)]; }
};
using RowView = BasicRow<QByteArrayView>;

/// The result rows of one case, with each distinct text once. A million rows are 9,000 of these, and are stored so.
class RowTable
{
public:
    /// Its texts are numbers for `text`.
    using Row = BasicRow<quint32>;

    void add(const RowView& row);

    const QList<Row>& rows() const { return m_rows; }
    qsizetype textCount() const { return m_ends.size(); }
    QByteArrayView text(quint32 number) const;
    /// Valid until the next `add`.
    RowView view(const Row& row) const;

    /// The rows in order, as bytes that do not depend on the order of adding. Part of the workspace format.
    QByteArray packed() const;
    /// Nothing for damaged bytes.
    static std::optional<RowTable> unpacked(QByteArrayView bytes);

private:
    quint32 numberOf(QByteArrayView wanted);

    QList<Row> m_rows;
    QByteArray m_texts;
    QList<quint32> m_ends{0};   ///< Of each text in `m_texts`. Text 0 is empty.
    QList<quint32> m_hashes{0}; ///< Of the latest texts.
};

/// A packed `RowTable` for each case, by the case's name.
using PackedRows = QMap<QString, QByteArray>;

} // namespace faultline
