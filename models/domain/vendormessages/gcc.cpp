#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of GCC's compilers, offload tools and runtimes.
MessageTable gccTable()
{
    using enum Sign;
    const QList<Form> forms{
        {Killed, "Killed", R"(Killed signal terminated program|internal compiler error: Killed)"},
        {Terminated, "Terminated", R"(Terminated signal terminated program|internal compiler error: Terminated)"},
        {OutOfMemory, "virtual memory exhausted"},

        {Died, "internal compiler error: ", R"(internal compiler error: (?:Segm|Abort|Illegal|Bus|Float|.?verify_))"},
        {Internal, "internal compiler error: "},
        // A release build of the compiler prints this instead of an internal error that follows another error.
        {Died, "confused by earlier errors, bailing out"},
        // The assembler refuses code that the compiler generated.
        {Internal, "rror: ", R"((?:\.mkoffload[.\d]*|/cc\w{6})\.s:\d+(?::\d+)?: [Ee]rror: )"},
        {Summary, "0x", R"(^0x\w+ (?:internal_error|crash_signal|fancy_abort|diagnostic|_))"},
        {Frame, "0x", R"(^0x[0-9a-f]+ ([A-Za-z][\w:]*))"},

        {LinkSummary, " exit status", R"((?:collect2|mkoffload|lto-wrapper): .*returned \d+ exit status)"},
        {LinkSummary, "lto-wrapper failed"},
        {LinkError, "unresolved symbol ", R"(^unresolved symbol )"},
        {LinkError, "error: ", R"(\b(?:lto1|lto-wrapper|mkoffload): (?:fatal )?error: )"},
        {LinkError, "has been referenced in offloaded code"},
        {Error, "sorry, unimplemented: "},
        {Error, "Error: ", R"((?:^|: )(?:Fatal )?Error: )"},

        {Ignored, " starts a commented line"},

        {Fault, "libgomp: ", R"(libgomp: (?!Invalid value for environment|Unknown value for environment|Affinity))"},
        {Fault, "Fortran runtime error: "},
        {Signal, "Program received signal SIG"},
    };
    return {u"GCC"_s, familyNames(R"(gcc|gnu|gfortran|g\+\+)"),
            bannerForm(R"(^GNU Fortran|^gcc version \d|^\S*(?:gcc|g\+\+)\S* \(|^Copyright .*Free Software Foundation)"),
            forms};
}

} // namespace faultline::vendors
