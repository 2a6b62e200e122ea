#include "models/store/journal.h"

#include "models/store/codec.h"

namespace faultline::journal {
namespace {

QString storedDecision(Database& database, qint64 finding, const QString& field)
{
    Statement row = database.query("SELECT body FROM decision WHERE finding = ? AND field = ?", finding, field);
    return row.next() ? row.text(0) : QString();
}

/// Journals one field's change under `step`, and makes it current. An empty `decision` lets the source's value stand.
void apply(Database& database, qint64 step, qint64 finding, const QString& field, const QString& beforeText,
           const QString& afterText, const QString& decision)
{
    database.execute("INSERT INTO change (step, finding, field, before_text, after_text, before_decision, "
                     "after_decision) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                     "SET after_text = excluded.after_text, after_decision = excluded.after_decision",
                     step, finding, field, beforeText, afterText, storedDecision(database, finding, field), decision);
    database.execute("DELETE FROM decision WHERE finding = ? AND field = ?", finding, field);
    if (!decision.isEmpty()) {
        database.execute("INSERT INTO decision (finding, field, body) VALUES (?, ?, ?)", finding, field, decision);
    }
}

qint64 addStep(Database& database, EditKind kind, const QString& author, const QString& burst)
{
    database.execute("INSERT INTO step (at, author, kind, state, burst) "
                     "VALUES (?1, ?2, ?3, CASE ?3 WHEN 'edit' THEN 'done' END, ?4)",
                     QDateTime::currentDateTimeUtc().toString(Qt::ISODate), author, keyOf(kind), burst);
    return database.integer("SELECT last_insert_rowid()");
}

qint64 nextStep(Database& database, EditKind kind)
{
    return database.integer(kind == EditKind::Undo ? "SELECT max(id) FROM step WHERE state = 'done'"
                                                   : "SELECT min(id) FROM step WHERE state = 'undone'");
}

Field fieldNamed(const QString& key)
{
    const std::optional<Field> field = fromKey<Field>(key);
    if (!field) {
        throw StoreError(u"the journal holds a field “%1”, which this version does not know"_s.arg(key));
    }
    return *field;
}

} // namespace

QList<Decision> decisions(Database& database, const QString& finding)
{
    QList<Decision> list;
    Statement rows = database.query(
        "SELECT body FROM decision JOIN finding ON finding.id = decision.finding WHERE name = ? ORDER BY field",
        finding);
    while (rows.next()) {
        list << decode<Decision>(rows.text(0));
    }
    return list;
}

QList<HistoryEntry> history(Database& database, const QString& finding)
{
    QList<HistoryEntry> entries;
    Statement rows = database.query("SELECT at, author, kind, field, before_text, after_text FROM change "
                                    "JOIN step ON step.id = change.step JOIN finding ON finding.id = change.finding "
                                    "WHERE name = ? ORDER BY step.id DESC, field",
                                    finding);
    while (rows.next()) {
        entries << HistoryEntry{QDateTime::fromString(rows.text(0), Qt::ISODate),
                                rows.text(1),
                                fromKey<EditKind>(rows.text(2)).value_or(EditKind::Edit),
                                fieldNamed(rows.text(3)),
                                rows.text(4),
                                rows.text(5)};
    }
    return entries;
}

void record(Database& database, const QList<Change>& changes, const QString& author, const QString& burst)
{
    database.execute("UPDATE step SET state = 'dropped' WHERE state = 'undone'");
    qint64 step = database.integer(
        "SELECT id FROM step WHERE id = (SELECT max(id) FROM step) AND burst = ? AND burst != ''", burst);
    if (step == 0) {
        step = addStep(database, EditKind::Edit, author, burst);
    }
    for (const Change& change : changes) {
        apply(database, step, database.integer("SELECT id FROM finding WHERE name = ?", change.finding),
              keyOf(change.field), change.beforeText, change.afterText,
              change.decision ? encode(*change.decision) : QString());
    }
}

void retire(Database& database, const QString& finding, Field field)
{
    database.execute("DELETE FROM decision WHERE finding = (SELECT id FROM finding WHERE name = ?) AND field = ?",
                     finding, keyOf(field));
}

QList<std::pair<QString, Field>> pending(Database& database, EditKind kind)
{
    QList<std::pair<QString, Field>> fields;
    Statement rows = database.query("SELECT name, field FROM change JOIN finding ON finding.id = change.finding "
                                    "WHERE step = ? ORDER BY name, field",
                                    nextStep(database, kind));
    while (rows.next()) {
        fields.emplace_back(rows.text(0), fieldNamed(rows.text(1)));
    }
    return fields;
}

void replay(Database& database, EditKind kind, const QString& author)
{
    const qint64 edit = nextStep(database, kind);
    if (edit == 0) {
        return;
    }
    const bool undo = kind == EditKind::Undo;
    const qint64 step = addStep(database, kind, author, {});
    Statement rows = database.query(
        undo ? "SELECT finding, field, after_text, before_text, before_decision FROM change WHERE step = ?"
             : "SELECT finding, field, before_text, after_text, after_decision FROM change WHERE step = ?",
        edit);
    while (rows.next()) {
        apply(database, step, rows.integer(0), rows.text(1), rows.text(2), rows.text(3), rows.text(4));
    }
    database.execute("UPDATE step SET state = ? WHERE id = ?", undo ? u"undone"_s : u"done"_s, edit);
}

} // namespace faultline::journal
