#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

/// The list in a statement such as `real :: a(n), b`, `use m, only: c` or `print *, a, b`.
struct ItemList {
    struct Item {
        Range range;
        int name = 0; ///< This is the index of the name that the item is about.
    };

    QList<Item> items;

    /// Returns an empty list for a statement that has none.
    static ItemList of(const Node& node);
    /// Returns the statement with only the items that `keeps` accepts, or nothing if none is left.
    std::optional<Code> filtered(const Code& code, const std::function<bool(const Item&)>& keeps) const;
};

/// Returns the index of the name that a C or C++ statement declares first, or -1 if it is no declaration.
int declaredNameInC(const Code& code, Range range);

/// The first statement of a procedure, taken apart.
struct Header {
    int name = -1;      ///< This is the index of the procedure's name.
    ItemList arguments; ///< In C, an argument without a name has the index -1.
    QString result;     ///< A Fortran function returns this variable.

    static Header of(const Code& code);
};

/// Returns the index of the `=` in an assignment, or of `+=` and its like in C. Otherwise it returns -1.
int assignmentIn(const Code& code);

/// Returns the code without one of these parts, and without the comma beside it.
Code withoutPart(const Code& code, const QList<Range>& parts, qsizetype index);

} // namespace faultline::outline
