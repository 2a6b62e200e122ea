#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of Intel's Fortran compilers, which are numbered. Its C and C++ compilers are clang.
MessageTable intelTable()
{
    using enum Sign;
    const QList<Form> forms{
        {Killed, "terminated by kill signal"},
        {Terminated, "process killed (SIGTERM)"},
        {MachineFault, "could not checkout FLEXlm license"},

        {Died, "**Internal compiler error", R"(^(.*\*\*Internal compiler error[^*]*\**))"},
        {Died, "error #10106: Fatal error in"},
        {Error, "error #", R"(\berror #\d+:)"},
        {Summary, "compilation aborted for "},

        {Ignored, "OpenMP", R"((?:warning|remark) #\d+: .*(?:unrecognized OpenMP|OpenMP.* directive disabled))"},

        {Signal, "forrtl: ", R"(forrtl: \w+ \(\d+\): SIG[A-Z]+)"},
        {Fault, "forrtl: ", R"(forrtl: (?:severe|error) )"},
        {Fault, "Segmentation fault from GPU"},
    };
    return {u"Intel"_s, familyNames("intel|oneapi|ifx|ifort|icx|icpx|icc"),
            bannerForm(R"(^Intel\(R\) .*Compiler|\((?:IFX|IFORT|ICC|ICX)\)|^(?:ifx|ifort|icx|icc) version)"), forms};
}

} // namespace faultline::vendors
