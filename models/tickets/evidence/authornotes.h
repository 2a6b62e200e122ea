#pragma once

#include "models/domain/finding/vendor.h"
#include "models/domain/program/source.h"

namespace faultline::tickets {

/// What a program's header and closing comments say that a vendor needs to know. The comments themselves are mostly
/// left out of a ticket, because they also hold folders, tools and other people's tickets.
struct AuthorNotes {
    QString expected;     ///< This is the right output.
    QString whyExpected;  ///< This says where that value comes from.
    QStringList reasons;  ///< These argue that the program is legal.
    QStringList needs;    ///< An example is "64 GiB free".
    QStringList analysis; ///< These say where the fault lies and what else was tried.

    /// Reads the notes that have a label, such as "Expected:" or "- control:". If the file `isPublic`, its opening
    /// paragraph counts as analysis. What is about other vendors' compilers or the author's own files is left out.
    static AuthorNotes of(const SourceFile& file, Language language, Vendor vendor, bool isPublic);
};

} // namespace faultline::tickets
