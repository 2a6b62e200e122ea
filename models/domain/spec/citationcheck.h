#pragma once

#include "models/domain/base/enumnames.h"
#include "models/domain/spec/specification.h"

namespace faultline {

/// The result of checking a citation against the text of its specification.
struct CitationCheck {
    enum class Status { Unchecked, Ok, WrongSection, WrongPage, WrongLines, QuoteNotFound };

    Status status = Status::Unchecked;
    std::optional<Citation> correction;            ///< This cites the same quote where it really is.
    std::optional<Specification::Passage> passage; ///< The viewer shows this passage.
    QString sectionTitle; ///< This is the cited section's title in the specification, if it has that section.
    QString citedText;    ///< This is the text of the cited lines, for a citation that names lines and has no quote.

    static CitationCheck of(const Citation& citation, const Specification& specification);
    bool fails() const { return status > Status::Ok; }
};

EnumNames<CitationCheck::Status> enumNames(CitationCheck::Status);

} // namespace faultline
