#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

/// Says how much of a program's text is interpreted. The more is, the likelier it is that the outline means something
/// else than the text, so a caller tries them in this order.
enum class Reading {
    Resolved,   ///< Files are included, and `#if` is decided as the toolchain is likely to decide it.
    Included,   ///< Files are included.
    Statements, ///< Each file is read by itself.
    Lines,      ///< Each line is a `Verbatim` node.
};

Outline outlineOf(const Variant& variant, Reading reading, const Toolchain& toolchain = {});

} // namespace faultline::outline
