#include "models/store/packedmatrices.h"

#include "models/store/records.h"

namespace faultline::packedmatrices {
namespace {

PackedMatrix::Layout layoutOf(const QString& text)
{
    QStringList lines = text.split(u'\n');
    PackedMatrix::Layout layout{.targets = lines.takeFirst().split(u'\t', Qt::SkipEmptyParts)};
    for (const QString& line : std::as_const(lines)) {
        layout.toolchains << Toolchain{line.section(u'\t', 0, 0), line.section(u'\t', 1)};
    }
    return layout;
}

PackedMatrix matrixIn(const Statement& row, const std::shared_ptr<const PackedMatrix::Layout>& layout)
{
    // The cells are followed by one byte for `PackedMatrix::apart`.
    QByteArray cells = row.bytes(3);
    using enum PackedMatrix::Apart;
    const auto apart = cells.endsWith(char(Illegal)) ? Illegal : cells.endsWith(char(SetAside)) ? SetAside : No;
    cells.chop(1);
    return {row.text(0), row.text(1), layout, cells, apart};
}

} // namespace

QList<PackedMatrix> all(Database& database)
{
    QList<PackedMatrix> list;
    QHash<QByteArray, std::shared_ptr<const PackedMatrix::Layout>> layouts;
    for (Statement rows = database.query(
             "SELECT name, title, layout, readings FROM finding JOIN card ON card.finding = finding.id ORDER BY name");
         rows.next();) {
        auto layout = layouts.constFind(rows.view(2));
        if (layout == layouts.cend()) {
            layout =
                layouts.insert(rows.bytes(2), std::make_shared<const PackedMatrix::Layout>(layoutOf(rows.text(2))));
        }
        list << matrixIn(rows, *layout);
    }
    return list;
}

std::optional<PackedMatrix> of(Database& database, const QString& id)
{
    Statement row = database.query(
        "SELECT name, title, layout, readings FROM finding JOIN card ON card.finding = finding.id WHERE name = ?", id);
    if (!row.next()) {
        return std::nullopt;
    }
    return matrixIn(row, std::make_shared<const PackedMatrix::Layout>(layoutOf(row.text(2))));
}

void put(Database& database, const QString& id, const std::optional<PackedMatrix>& packedMatrix)
{
    const qint64 finding = records::rowOf(database, id);
    database.execute("DELETE FROM card WHERE finding = ?", finding);
    if (!packedMatrix) {
        return;
    }
    QString layout = packedMatrix->layout->targets.join(u'\t');
    for (const Toolchain& toolchain : packedMatrix->layout->toolchains) {
        layout += u'\n' + toolchain.family + u'\t' + toolchain.version;
    }
    database.execute("INSERT INTO card VALUES (?, ?, ?, ?)", finding, packedMatrix->title, layout,
                     QByteArray(packedMatrix->cells + char(packedMatrix->apart)));
}

QString fingerprint(Database& database, const QString& id)
{
    return database
        .texts("SELECT quote(title) || quote(layout) || hex(readings) FROM card WHERE finding = ?",
               records::rowOf(database, id))
        .value(0);
}

} // namespace faultline::packedmatrices
