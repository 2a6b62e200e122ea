#include "models/store/suiteloading.h"

#include "models/store/suiterecords.h"

namespace faultline {
namespace {

/// Reads a column that has few distinct texts, so that equal ones share their memory.
class RepeatingColumn
{
public:
    RepeatingColumn(int column, QHash<QByteArray, QString>& texts) : m_column(column), m_texts(texts) {}

    const QString& in(const Statement& row)
    {
        if (const QByteArrayView bytes = row.view(m_column); bytes != m_bytes) {
            m_bytes = bytes.toByteArray();
            QString& shared = m_texts[m_bytes];
            if (shared.isEmpty()) {
                shared = QString::fromUtf8(bytes);
            }
            m_text = shared;
        }
        return m_text;
    }

private:
    int m_column;
    QHash<QByteArray, QString>& m_texts;
    QByteArray m_bytes;
    QString m_text;
};

} // namespace

void SuiteLoading::fetch(Database& database)
{
    // A file's id is never used again, and its results are only added to, so only a removal can spoil what was read.
    if (m_phase == Phase::Start || database.integer("SELECT count(*) FROM suite_file WHERE id <= ?",
                                                    m_files.value(m_files.size() - 1)) != m_files.size()) {
        begin(database);
    }
    if (m_phase == Phase::Attempts) {
        fetchAttempts(database);
    } else {
        fetchOutputs(database);
    }
}

void SuiteLoading::begin(Database& database)
{
    *this = SuiteLoading(m_rowsInStep);
    m_phase = Phase::Attempts;
    m_stamp = suiterecords::stamp(database);
    m_rulings = suiterecords::rulings(database);
    const QList<SuiteFile> files = suiterecords::files(database);
    std::ranges::transform(files, std::back_inserter(m_files), &SuiteFile::id);
    m_lastId = database.integer("SELECT max(id) FROM suite_result");
    m_builder = std::make_unique<SuiteResultsBuilder>(files);
    m_builder->reserve(database.integer("SELECT count(*) FROM suite_result"));
}

void SuiteLoading::fetchAttempts(Database& database)
{
    const auto column = [this](int index) { return RepeatingColumn(index, m_sharedTexts); };
    RepeatingColumn outcome = column(4);
    RepeatingColumn source = column(5);
    RepeatingColumn suite = column(6);
    RepeatingColumn spec = column(7);
    RepeatingColumn compiler = column(8);
    RepeatingColumn target = column(9);
    Statement rows = database.query("SELECT id, file, date, test, outcome, source, suite, spec, compiler, target, "
                                    "signature FROM suite_result WHERE id > ? AND id <= ? ORDER BY id",
                                    m_fetchedId, m_lastId);
    while (m_rows.size() < m_rowsInStep) {
        if (!rows.next()) {
            m_fetchedId = m_lastId;
            return;
        }
        m_fetchedId = rows.integer(0);
        if (const qint64 file = rows.integer(1); std::ranges::binary_search(std::as_const(m_files), file)) {
            m_rows << Row{{.id = m_fetchedId,
                           .file = file,
                           .outcome = fromKey<TestOutcome>(outcome.in(rows)).value_or(TestOutcome::Unresolved),
                           .date = rows.integer(2),
                           .source = source.in(rows)},
                          {suite.in(rows), rows.text(3), spec.in(rows)},
                          compiler.in(rows),
                          target.in(rows),
                          rows.text(10)};
        }
    }
}

void SuiteLoading::fetchOutputs(Database& database)
{
    constexpr qsizetype rowsForOutput = 10; // An output takes about as long to read as this many rows.
    const qsizetype end = std::min(m_results->buckets.size(), m_nextBucket + 1 + (m_rowsInStep / rowsForOutput));
    for (qsizetype index = m_nextBucket; index < end; ++index) {
        const SuiteResults::Bucket& bucket = m_results->buckets.at(index);
        m_outputs << (signatureHasMessage(bucket.signature)
                          ? suiterecords::log(database, m_results->attempts.at(bucket.newest).id).output
                          : QString());
    }
}

void SuiteLoading::build()
{
    for (Row& row : m_rows) {
        m_builder->add(std::move(row.attempt), row.test, row.compiler, row.target, row.signature);
    }
    m_rows.clear();
    for (const QString& output : std::exchange(m_outputs, {})) {
        m_results->buckets[m_nextBucket++].message = output.isEmpty() ? QString() : messageOfFailure(output);
    }
    if (m_phase == Phase::Attempts && m_fetchedId >= m_lastId) {
        m_results = std::make_shared<SuiteResults>(m_builder->finish(m_rulings));
        m_builder.reset();
        m_phase = Phase::Messages;
    }
    if (m_phase == Phase::Messages && m_nextBucket == m_results->buckets.size()) {
        m_phase = Phase::Done;
    }
}

} // namespace faultline
