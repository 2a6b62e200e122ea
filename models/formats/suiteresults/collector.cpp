#include "models/formats/suiteresults/collector.h"

#include "models/domain/vendormessages/compileridentity.h"

namespace faultline::suites {
namespace {

constexpr qsizetype mostOutputsSearched = 2000;
constexpr qsizetype mostTotalsListed = 8;

size_t keyOfTestInCell(const TestAttempt& attempt, const QString& test)
{
    return qHashMulti(0, attempt.suite, test, attempt.compiler, attempt.target);
}

qint64 secondsOfAttempt(const TestAttempt& attempt)
{
    return attempt.date.isValid() ? attempt.date.toSecsSinceEpoch() : 0;
}

} // namespace

void Collector::addAs(TestAttempt& attempt, const QString& test)
{
    if (test.isEmpty()) {
        ++m_nameless;
        return;
    }
    hash(attempt);
    const qint64 date = secondsOfAttempt(attempt);
    const Tile tile = tileOf(attempt.outcome);
    if (tile == Tile::FailsLike) {
        const size_t key = keyOfTestInCell(attempt, test);
        m_firstFailures.insert(key, std::min(date, m_firstFailures.value(key, date)));
        m_isInDateOrder = m_isInDateOrder && date >= m_newestDate;
        if (!attempt.log.output.isEmpty() && ++m_outputsSearched <= mostOutputsSearched) {
            lookForToolchain(attempt.log.output);
        }
    } else if (tile == Tile::Correct && m_firstFailures.contains(keyOfTestInCell(attempt, test))) {
        attempt.outcome = TestOutcome::FlakyPass;
    }
    m_newestDate = std::max(m_newestDate, date);
    m_compilers << attempt.compiler;
    m_lacksTarget |= attempt.target.isEmpty();
    m_isDated &= attempt.date.isValid();
    m_attempts.append(attempt);
}

/// Workspaces hold this digest for the files that they have imported, so what goes into it must not change.
void Collector::hash(const TestAttempt& attempt)
{
    const QString outcome = keyOf(attempt.outcome);
    const QString date = QString::number(secondsOfAttempt(attempt));
    m_hashed.resize(0);
    for (const QString* part : {&attempt.suite, &attempt.test, &attempt.compiler, &attempt.target, &outcome, &date,
                                &attempt.source, &attempt.log.output}) {
        m_hashed.append(QStringView(*part)).append(u'\f');
    }
    m_digest.add(m_hashed.toUtf8());
}

bool Collector::hasFailed(const TestAttempt& attempt) const
{
    return m_firstFailures.contains(keyOfTestInCell(attempt, attempt.test));
}

void Collector::lookForToolchain(const QString& text)
{
    // NVHPC signs a failed compilation with a line such as "NVC++/x86-64 Linux 21.5-0: compilation aborted".
    static const QRegularExpression statement(
        uR"(^NV(?:C|C\+\+|FORTRAN)/\S+ Linux (\d+\.\d+)-\d+:|^.{0,200}\b[Vv]ersion \d+\.\d.*)"_s,
        QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : statement.globalMatch(text)) {
        if (match.hasCaptured(1)) {
            propose(u"NVHPC "_s + match.captured(1));
        } else if (const std::optional<Toolchain> toolchain = toolchainIn(match.captured())) {
            propose(toolchain->label());
        }
    }
}

void Collector::remark(const QString& text)
{
    if (!m_remarks.contains(text)) {
        m_remarks << text;
    }
}

void Collector::remarkOnGap(const QString& text)
{
    m_isPartial = true;
    remark(text);
}

void Collector::checkTotal(qsizetype stated, qsizetype read, const QString& what)
{
    if (stated > 0 && stated != read && ++m_wrongTotals <= mostTotalsListed) {
        remarkOnGap(u"it counts %1 %2 and lists %3, so it may be cut short or edited"_s.arg(
            QString::number(stated), what, QString::number(read)));
    }
}

/// Returns the attempts with what was learnt only after they had been added.
PackedAttempts Collector::revised() const
{
    PackedAttempts attempts;
    for (qsizetype index = 0; index < m_attempts.blockCount(); ++index) {
        for (TestAttempt& attempt : m_attempts.block(index)) {
            const qint64 date = secondsOfAttempt(attempt);
            if (tileOf(attempt.outcome) == Tile::Correct &&
                m_firstFailures.value(keyOfTestInCell(attempt, attempt.test), date) < date) {
                attempt.outcome = TestOutcome::FlakyPass;
            }
            attempt.compiler = m_compiler.isEmpty() ? attempt.compiler : m_compiler;
            attempt.target = m_target.isEmpty() ? attempt.target : m_target;
            attempts.append(attempt);
        }
    }
    return attempts;
}

PackedSuiteFile Collector::finish()
{
    if (m_wrongTotals > mostTotalsListed) {
        remark(u"%1 more of its totals differ from what it lists"_s.arg(m_wrongTotals - mostTotalsListed));
    }
    if (m_nameless > 0) {
        remark(u"%1 without a test's name left out"_s.arg(counted(m_nameless, u"result")));
    }
    const auto hasVersion = [](const QString& name) { return parseToolchain(name).has_value(); };
    SuiteFile file{.digest = QString::fromLatin1(m_digest.finish().toHex()),
                   .imported = QDateTime::currentDateTimeUtc(),
                   .lacksVersion = !hasVersion(m_compiler) && !std::ranges::all_of(m_compilers, hasVersion),
                   .lacksTarget = m_lacksTarget && m_target.isEmpty(),
                   .isDated = m_isDated};
    if (file.lacksVersion && m_statedToolchains.size() == 1) {
        file.proposedToolchain = *m_statedToolchains.cbegin();
    }
    const bool isFinal = m_isInDateOrder && m_compiler.isEmpty() && m_target.isEmpty();
    return {file, isFinal ? m_attempts : revised()};
}

} // namespace faultline::suites
