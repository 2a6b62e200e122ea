#include "models/workspace/import/rowdamage.h"

#include "models/domain/offtarget/rowtable.h"

namespace faultline {
namespace {

using offtarget::Manifest;

/// Returns a row file's problems without the path, which differs between clones.
QStringList damageOf(const Manifest::Part& part, const QString& file)
{
    QStringList damage;
    for (const QString& problem : part.problems) {
        damage << problem.section(file, -1);
    }
    return damage;
}

qsizetype rowsFromFile(const QByteArray& packed, const QByteArray& file)
{
    const RowTable table = RowTable::unpacked(packed).value_or(RowTable());
    return std::ranges::count_if(table.rows(),
                                 [&](const RowTable::Row& row) { return table.text(row[RowText::File]) == file; });
}

bool hasLostRows(Database& database, sources::Id source, const QString& file, const RowsByCase& read)
{
    const QByteArray name = file.toUtf8();
    return std::ranges::any_of(sources::casesOf(database, source), [&](const QString& caseName) {
        return rowsFromFile(read.value(caseName).expanded(), name) <
               rowsFromFile(sources::rows(database, source, caseName), name);
    });
}

/// Returns what has gone wrong with a damaged file since this source read it, or an empty text.
QString newDamageOf(Database& database, sources::Id source, const QString& file,
                    const offtarget::CheckoutChanges& changes)
{
    const Manifest known = Manifest::decode(sources::manifest(database, source));
    const Manifest::Part now = changes.manifest.rowFiles.value(file);
    const auto before = known.rowFiles.constFind(file);
    if (before == known.rowFiles.cend()) {
        // A checkout that came with a merge has rows, but no record of its files.
        return known.rowFiles.isEmpty() && hasLostRows(database, source, file, changes.rows) ? now.problems.first()
                                                                                             : QString();
    }
    if (now.stamps == before->stamps) {
        return {};
    }
    // A bad row that was there at the last reading must not block every refresh.
    const QStringList oldDamage = damageOf(*before, file);
    for (const auto& [problem, damage] : std::views::zip(now.problems, damageOf(now, file))) {
        if (!oldDamage.contains(damage)) {
            return problem;
        }
    }
    return hasLostRows(database, source, file, changes.rows) ? now.problems.first() + u" The file has also lost rows."_s
                                                             : QString();
}

/// Returns the sources whose rows these changes would take the place of.
QList<sources::Id> sourcesReplaced(Database& database, const Origin& checkout, const Manifest& manifest)
{
    const sources::Id same = sources::find(database, checkout);
    if (!sources::manifest(database, same).isEmpty()) {
        return {same};
    }
    QList<sources::Id> replaced;
    for (const sources::Source& known : sources::all(database)) {
        if (known.origin.kind == SourceKind::Checkout &&
            std::ranges::any_of(sources::findingsOf(database, known.id),
                                [&](const QString& id) { return manifest.findings.contains(id); })) {
            replaced << known.id;
        }
    }
    return replaced;
}

} // namespace

Result<> checkRowFiles(Database& database, const Origin& checkout, const offtarget::CheckoutChanges& changes)
{
    for (const QString& file : changes.rowFiles) {
        if (changes.manifest.rowFiles.value(file).problems.isEmpty()) {
            continue;
        }
        for (const sources::Id source : sourcesReplaced(database, checkout, changes.manifest)) {
            if (const QString damage = newDamageOf(database, source, file, changes); !damage.isEmpty()) {
                return fail(damage + u" The checkout stays as it was last read."_s);
            }
        }
    }
    return {};
}

QStringList warningsOfMissingRowFiles(Database& database, const Origin& checkout, const Manifest& manifest)
{
    QStringList warnings;
    for (const sources::Id source : sourcesReplaced(database, checkout, manifest)) {
        for (const QString& file : Manifest::decode(sources::manifest(database, source)).rowFiles.keys()) {
            if (!manifest.rowFiles.contains(file)) {
                appendOnce(warnings,
                           u"%1/%2: the file is gone, so its rows no longer count."_s.arg(checkout.path, file));
            }
        }
    }
    return warnings;
}

} // namespace faultline
