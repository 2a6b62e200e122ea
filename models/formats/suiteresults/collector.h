#pragma once

#include "models/domain/base/sha256.h"
#include "models/domain/compare/packedattempts.h"

#include <QSet>

namespace faultline::suites {

/// Takes the attempts that a reader finds in a file, and applies the rules that all formats share.
class Collector
{
public:
    /// Adds an attempt. A pass of a test that has failed earlier in the file becomes a `FlakyPass`.
    void add(TestAttempt attempt) { addAs(attempt, attempt.test); }
    /// Does the same, but counts it as an attempt at `test`, from whose name its own was made.
    void addAs(TestAttempt& attempt, const QString& test);
    bool hasFailed(const TestAttempt& attempt) const;

    /// Gives every attempt this compiler and target. It is for a file that names them only after its results.
    void setCompiler(const QString& compiler) { m_compiler = compiler; }
    void setTarget(const QString& target) { m_target = target; }
    /// Notes a toolchain that the file mentions. If it lacks a version and mentions only one, that is proposed.
    void propose(const QString& toolchain) { m_statedToolchains << toolchain; }

    /// Adds a warning, which neither names the file nor ends in a full stop.
    void remark(const QString& text);
    /// Does the same for a sign that the file lacks some results.
    void remarkOnGap(const QString& text);
    bool isPartial() const { return m_isPartial; }
    /// Warns if the file states another total of `what` than was read. A total of 0 counts as not stated.
    void checkTotal(qsizetype stated, qsizetype read, const QString& what);

    /// Returns the attempts, with what they say about their file. Call it once, and before `remarks`.
    PackedSuiteFile finish();
    const QStringList& remarks() const { return m_remarks; }

private:
    void hash(const TestAttempt& attempt);
    void lookForToolchain(const QString& text);
    PackedAttempts revised() const;

    PackedAttempts m_attempts;
    Sha256 m_digest;
    QString m_hashed;
    QHash<size_t, qint64> m_firstFailures; ///< This maps the hash of a test in a cell to the date of a failure.
    qint64 m_newestDate = 0;
    bool m_isInDateOrder = true;
    QString m_compiler;
    QString m_target;
    QSet<QString> m_compilers;
    bool m_lacksTarget = false;
    bool m_isDated = true;
    QSet<QString> m_statedToolchains;
    qsizetype m_outputsSearched = 0;
    qsizetype m_nameless = 0;
    qsizetype m_wrongTotals = 0;
    QStringList m_remarks;
    bool m_isPartial = false;
};

} // namespace faultline::suites
