#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

/// Says where and when a group of results was measured.
struct Provenance {
    Toolchain toolchain;
    QString place; ///< This is a machine, or the file that the results came from.
    Count count;
    QStringList targets;
    QStringList versions; ///< These are what the compilers and GPUs said about themselves.
    QDate first;
    QDate last;

    /// Returns the entry of `list` with this toolchain and place, and adds it if it is new.
    static Provenance& in(QList<Provenance>& list, const Toolchain& toolchain, const QString& place);
    void include(QDate day);
};

/// What a report needs to know about findings beyond their packed matrices.
struct FindingFacts {
    /// Says what becomes of a fixed finding's workaround and tickets.
    struct Consequence {
        QString workaround;  ///< This workaround can go.
        QStringList tickets; ///< These tickets can be closed.
        QString obstacle;    ///< This says why a workaround or ticket has to stay.
    };

    QHash<QString, Consequence> consequences; ///< The key is a finding's id.
    QList<Provenance> provenances;
    int read = 0; ///< This counts the findings that have been added.

    void add(const Finding& finding, const Comparison& comparison, const Comparison::Row& row);
};

} // namespace faultline
