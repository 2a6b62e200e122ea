#include "models/domain/compare/packedattempts.h"

#include <QTimeZone>

#include <array>
#include <cstring>

namespace faultline {
namespace {

constexpr qsizetype attemptBlockBytes = qsizetype(512) * 1024;
constexpr qint64 noAttemptDate = std::numeric_limits<qint64>::min();

auto textsOfAttempt(auto& attempt)
{
    return std::array{&attempt.suite,       &attempt.test,       &attempt.compiler,    &attempt.target,
                      &attempt.source,      &attempt.spec,       &attempt.log.command, &attempt.log.output,
                      &attempt.log.program, &attempt.log.variant};
}

/// This comes before the UTF-16 of an attempt's texts. A block never leaves the process, so its layout may change.
struct AttemptHeader {
    qint64 date;
    qint64 outcome;
    std::array<qint32, 10> lengths;
};

} // namespace

void PackedAttempts::append(const TestAttempt& attempt)
{
    const auto texts = textsOfAttempt(attempt);
    AttemptHeader header{
        attempt.date.isValid() ? attempt.date.toSecsSinceEpoch() : noAttemptDate, qint64(attempt.outcome), {}};
    std::ranges::transform(texts, header.lengths.begin(), [](const QString* text) { return qint32(text->size()); });
    m_last.append(reinterpret_cast<const char*>(&header), sizeof header);
    for (const QString* text : texts) {
        m_last.append(reinterpret_cast<const char*>(text->constData()), text->size() * qsizetype(sizeof(QChar)));
    }
    ++m_size;
    if (m_last.size() >= attemptBlockBytes) {
        m_full << CompressedRows::of(m_last);
        m_full.last().bytes.squeeze();
        m_last.resize(0);
    }
}

QList<TestAttempt> PackedAttempts::block(qsizetype index) const
{
    const QByteArray bytes = index < m_full.size() ? m_full[index].expanded() : m_last;
    QList<TestAttempt> attempts;
    TestAttempt attempt;
    qint64 date = noAttemptDate;
    for (QByteArrayView rest = bytes; !rest.isEmpty(); attempts << attempt) {
        AttemptHeader header{};
        std::memcpy(&header, rest.data(), sizeof header);
        rest.slice(sizeof header);
        attempt.outcome = TestOutcome(header.outcome);
        if (std::exchange(date, header.date) != header.date) {
            attempt.date = date == noAttemptDate ? QDateTime() : QDateTime::fromSecsSinceEpoch(date, QTimeZone::UTC);
        }
        for (size_t place = 0; QString * text : textsOfAttempt(attempt)) {
            const QStringView packed(reinterpret_cast<const QChar*>(rest.data()), header.lengths.at(place++));
            if (*text != packed) { // A text that repeats the one before shares its memory.
                *text = packed.toString();
            }
            rest.slice(packed.size() * qsizetype(sizeof(QChar)));
        }
    }
    return attempts;
}

QList<TestAttempt> PackedAttempts::unpacked() const
{
    QList<TestAttempt> attempts;
    for (qsizetype index = 0; index < blockCount(); ++index) {
        attempts << block(index);
    }
    return attempts;
}

} // namespace faultline
