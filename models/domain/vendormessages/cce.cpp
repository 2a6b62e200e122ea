#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of HPE Cray's Fortran compiler, which prints a heading and then the message on the next line.
/// Its C and C++ compilers are clang.
MessageTable cceTable()
{
    using enum Sign;
    const QList<Form> forms{
        // The signal's number is octal, so 011 is SIGKILL.
        {Killed, "receipt of signal 011"},
        {Terminated, "receipt of signal 017"},

        {Died, "ftn-2116 ", R"(ftn-2116 \w+: INTERNAL)", Join::Next},
        {Internal, ": INTERNAL", R"(\bftn-\d+ \w+: INTERNAL)", Join::Next},
        {Internal, "Error message ", R"(^\s*Error message +::)"},
        // These say only that a module has errors, and the first comes before the errors themselves.
        {Summary, "ftn-", R"(\bftn-(?:855|894) \w+: ERROR)", Join::Next},
        {Error, "ftn-", R"(\bftn-\d+ \w+: (?:ERROR|LIMIT))", Join::Next},

        {Ignored, "ftn-1350 ", "", Join::Next},
        {Ignored, " ignored", R"(^\s+(?=.*\b(?:OpenMP|OpenACC|OMP|ACC|clause)\b).* (?:is being|is|will be) ignored)",
         Join::Previous},

        {Fault, "CRAY_ACC_ERROR"},
        {Fault, "UNRECOVERABLE library error", "", Join::Next},
    };
    return {u"CCE"_s, familyNames("cce|cray|crayftn|craycc|hpe"), bannerForm(R"(^Cray (?:Fortran|clang|C\b))"), forms};
}

} // namespace faultline::vendors
