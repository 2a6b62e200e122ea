#include "models/formats/offtarget/rowfile.h"

#include "models/domain/base/parallel.h"
#include "models/domain/run/run.h"
#include "models/formats/gzip.h"
#include "models/formats/limits.h"

#include <QDate>
#include <QFile>
#include <charconv>
#include <simdjson.h>

namespace faultline::offtarget {
namespace {

constexpr qsizetype chunkBytes = qsizetype(256) * 1024;
constexpr qsizetype mostProblemsListed = 20;

/// Converts a time such as "2026-11-02T09:00:08" to seconds since 1970, or to 0 if it is invalid. QDateTime's parser
/// would take longer than all the rest of a row.
qint64 secondsOf(QByteArrayView text)
{
    if (text.size() < 19) {
        return 0;
    }
    const auto part = [&](qsizetype at, qsizetype length) {
        const QByteArrayView digits = text.sliced(at, length);
        int number = 0;
        // `toInt` also takes blanks and signs, and is several times slower.
        return std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end() ? number : digits.toInt();
    };
    const QDate date(part(0, 4), part(5, 2), part(8, 2));
    const qint64 hours = (QDate(1970, 1, 1).daysTo(date) * 24) + part(11, 2);
    return date.isValid() ? (((hours * 60) + part(14, 2)) * 60) + part(17, 2) : 0;
}

qint32 millisecondsOf(simdjson::dom::element value)
{
    double seconds = 0;
    return value.get(seconds) == simdjson::SUCCESS ? qint32(std::clamp(seconds, 0.0, 1e6) * 1000) : 0;
}

class LineReader
{
public:
    LineReader(const QString& name, RowSink& sink)
        : m_name(name.toUtf8()), m_skipsOtherRows(name.contains(u"results-compact/")), m_sink(sink)
    {
    }

    qsizetype rows = 0;

    /// Reads one row, and returns what is wrong with it or an empty string. `line` must be followed by simdjson's
    /// padding.
    QString read(QByteArrayView line, qint32 number)
    {
        simdjson::dom::object object;
        if (m_parser.parse(line.data(), line.size(), false).get(object) != simdjson::SUCCESS) {
            return u"not a JSON object"_s;
        }
        m_row = {.line = number};
        m_caseName = {};
        m_own = {};
        for (const auto [key, value] : object) {
            take(key, value);
        }
        m_row[RowText::File] = m_name;
        if (m_skipsOtherRows && (m_row[RowText::Observation].isNull() || m_row[RowText::Machine].isNull())) {
            return {};
        }
        if (m_caseName.isEmpty() ||
            std::ranges::any_of(std::array{RowText::Toolchain, RowText::Machine, RowText::Env, RowText::Observation},
                                [this](RowText which) { return m_row[which].isEmpty(); })) {
            return u"a row needs case, tc, machine, env and obs"_s;
        }
        if (!stageOf(m_row[RowText::Observation])) {
            return u"its obs does not start with a stage such as RUN_OK"_s;
        }
        store();
        return {};
    }

private:
    static QByteArrayView textOf(simdjson::dom::element value)
    {
        return value.is_string() ? QByteArrayView(value.get_string().value_unsafe()) : QByteArrayView();
    }

    /// A mode is compared as text. Tools such as pandas save the mode 1 as 1.0.
    QByteArrayView modeOf(double number)
    {
        return {m_mode.data(), std::to_chars(m_mode.data(), m_mode.data() + m_mode.size(), number).ptr};
    }

    void take(std::string_view key, simdjson::dom::element value)
    {
        static constexpr auto texts =
            std::to_array<std::pair<std::string_view, RowText>>({{"cmd", RowText::Command},
                                                                 {"env", RowText::Env},
                                                                 {"machine", RowText::Machine},
                                                                 {"obs", RowText::Observation},
                                                                 {"sha", RowText::Sha},
                                                                 {"tc", RowText::Toolchain},
                                                                 {"host", RowText::Node}});
        if (const auto* text = std::ranges::find(texts, key, &std::pair<std::string_view, RowText>::first);
            text != texts.end()) {
            m_row[text->second] = textOf(value);
        } else if (key == "case") {
            m_caseName = textOf(value);
        } else if (key == "mode") {
            m_row[RowText::Mode] = value.is_number() ? modeOf(value.get_double().value_unsafe()) : textOf(value);
        } else if (key == "variant") {
            m_row[RowText::Variant] = textOf(value) == "repro" ? QByteArrayView() : textOf(value);
        } else if (key == "date") {
            m_row.date = secondsOf(textOf(value));
        } else if (key == "compile_s") {
            m_row.compileMs = millisecondsOf(value);
        } else if (key == "run_s") {
            m_row.runMs = millisecondsOf(value);
        } else if (key == "faultline" && value.is_object()) {
            for (const char* part :
                 {"run", "revision", "toolchain", "target", "flags", "void", "ignored", "cut_for", "gpu"}) {
                std::string_view said;
                m_own.append(value[part].get(said) == simdjson::SUCCESS ? QByteArrayView(said) : QByteArrayView())
                    .append('\n');
            }
            m_row[RowText::Own] = m_own;
        }
    }

    void store()
    {
        if (!m_bucket || m_caseName != m_bucketName) {
            m_bucket = &m_sink.bucketOf(m_caseName);
            m_bucketName.assign(m_caseName);
        }
        const std::scoped_lock locked(m_bucket->lock);
        m_bucket->table.add(m_row);
        ++rows;
    }

    QByteArray m_name;
    bool m_skipsOtherRows; ///< The compact files also hold rows that are not runs.
    RowSink& m_sink;
    simdjson::dom::parser m_parser;
    RowView m_row;
    QByteArrayView m_caseName;
    std::array<char, 32> m_mode{};
    QByteArray m_own;
    RowSink::Bucket* m_bucket = nullptr;
    QByteArray m_bucketName;
};

QString damageOf(const GzipReader& file)
{
    using enum GzipReader::Damage;
    if (file.damage() == Corrupt) {
        return u"the gzipped data is corrupt, so earlier rows may be wrong too"_s;
    }
    if (file.damage() == OtherData) {
        return u"data that is not gzipped follows the gzipped part"_s;
    }
    if (file.damage() == Unreadable) {
        return u"the file cannot be read"_s;
    }
    return file.damage() == CutShort || file.packedPosition() == 0 ? u"the file is empty, cut short or damaged"_s
                                                                   : QString();
}

/// Calls `use` with each line, which has padding after it. Returns why it stopped before the end, or nothing.
template <class Use>
QString forEachLine(GzipReader& file, const Progress& progress, Use use)
{
    QByteArray buffer;
    for (qsizetype kept = 0; !progress.isCancelled();) {
        buffer.resize(kept + chunkBytes + qsizetype(simdjson::SIMDJSON_PADDING));
        const qsizetype got = file.read(std::span(buffer).subspan(kept, chunkBytes));
        if (file.unpackedPosition() > std::clamp<qint64>(file.packedPosition() * limits::packingRatio,
                                                         limits::listBytes, limits::unpackedBytes)) {
            return u"it unpacks to more than the limit of 2 GiB, or of %1 times its size"_s.arg(limits::packingRatio);
        }
        QByteArrayView rest(buffer.constData(), kept + got);
        for (qsizetype end = rest.indexOf('\n', kept); end >= 0; end = rest.indexOf('\n')) {
            use(rest.first(end));
            rest.slice(end + 1);
        }
        if (const QString damage = damageOf(file); !damage.isEmpty()) {
            return damage;
        }
        if (got == 0) {
            use(rest);
            return {};
        }
        if (rest.size() > limits::textFileBytes) {
            return u"the line is longer than the limit of %1 MiB"_s.arg(limits::textFileBytes >> 20);
        }
        kept = rest.size();
        std::memmove(buffer.data(), rest.data(), kept);
    }
    return {};
}

} // namespace

RowSink::Bucket& RowSink::bucketOf(QByteArrayView caseName)
{
    auto& [lock, buckets] = m_shards[qHash(caseName) % m_shards.size()];
    const std::scoped_lock locked(lock);
    const auto found = buckets.find(QByteArray::fromRawData(caseName.data(), caseName.size()));
    return found == buckets.end() ? buckets[caseName.toByteArray()] : found->second;
}

QMap<QString, RowTable> RowSink::take()
{
    QMap<QString, RowTable> tables;
    for (Shard& shard : m_shards) {
        for (auto& [name, bucket] : shard.buckets) {
            tables[QString::fromUtf8(name)] = std::move(bucket.table);
        }
        shard.buckets.clear();
    }
    return tables;
}

RowsByCase RowSink::takeCompressed()
{
    QMap<QString, RowTable> tables = take();
    std::vector<RowTable> unpacked(std::make_move_iterator(tables.begin()), std::make_move_iterator(tables.end()));
    std::vector<CompressedRows> rows(unpacked.size());
    forEachInParallel(tables.size(), [&](qsizetype index) {
        rows[index] = CompressedRows::of(std::exchange(unpacked[index], {}).packed());
    });
    RowsByCase compressed;
    for (size_t index = 0; const QString& caseName : tables.keys()) {
        compressed.insert(compressed.cend(), caseName, rows[index++]);
    }
    return compressed;
}

RowFileReading readRowFile(const QString& path, const QString& name, RowSink& sink, const Progress& progress)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return {.problems = {u"%1: %2."_s.arg(path, file.errorString())}};
    }
    RowFileReading reading;
    LineReader reader(name, sink);
    qint32 number = 0;
    qsizetype bad = 0;
    bool isLfsPointer = false;
    GzipReader content(file);
    const QString stop = forEachLine(content, progress, [&](QByteArrayView line) {
        line = ++number == 1 && line.startsWith("\xEF\xBB\xBF") ? line.sliced(3) : line;
        isLfsPointer = isLfsPointer || (number == 1 && line.startsWith("version https://git-lfs"));
        const QString fault = line.trimmed().isEmpty() ? QString() : reader.read(line, number);
        if (!fault.isEmpty() && ++bad <= mostProblemsListed) {
            reading.problems << u"%1:%2: %3. The row was not read."_s.arg(path, QString::number(number), fault);
        }
    });
    if (bad > mostProblemsListed) {
        reading.problems << u"%1: %2 more rows are bad, and were not read."_s.arg(
            path, QString::number(bad - mostProblemsListed));
    }
    if (!stop.isEmpty()) {
        reading.problems << u"%1:%2: %3. Rows from here on were not read."_s.arg(path, QString::number(number + 1),
                                                                                 stop);
    }
    reading.rows = reader.rows;
    if (reading.rows == 0 && isLfsPointer) {
        reading.problems = {u"%1:1: a Git LFS pointer stands in place of the rows. Run “git lfs pull”."_s.arg(path)};
    } else if (reading.rows == 0 && reading.problems.isEmpty()) {
        reading.problems << u"%1: the file holds no result rows."_s.arg(path);
    }
    return reading;
}

} // namespace faultline::offtarget
