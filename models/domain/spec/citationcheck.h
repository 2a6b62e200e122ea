#pragma once

#include "models/domain/base/enumnames.h"
#include "models/domain/spec/specification.h"

namespace faultline {

/// How a citation stands against its specification.
struct CitationCheck {
    enum class Status { Unchecked, Ok, WrongSection, WrongPage, WrongLines, QuoteNotFound };

    Status status = Status::Unchecked;
    std::optional<Citation> correction;            ///< The same quote, at the place where it really is.
    std::optional<Specification::Passage> passage; ///< To be shown.

    static CitationCheck of(const Citation& citation, const Specification& specification);
    bool fails() const { return status > Status::Ok; }
};

EnumNames<CitationCheck::Status> enumNames(CitationCheck::Status);

} // namespace faultline
