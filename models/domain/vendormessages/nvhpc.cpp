#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of NVIDIA's compilers and of CUDA's tools and driver. The compilers mark a message as a warning
/// (W), severe (S) or fatal (F).
MessageTable nvhpcTable()
{
    using enum Sign;
    const QList<Form> forms{
        {Killed, "TERMINATED by signal 9"},
        {Terminated, "TERMINATED by signal 15"},
        {MachineFault, "LICENSE MANAGER PROBLEM"},
        {MachineFault, "CUDA driver version is insufficient"},
        {MachineFault, "no CUDA-capable device is detected"},
        {MachineFault, "busy or unavailable", R"(CUDA-capable device.{0,12} busy or unavailable)"},
        {MachineFault, "CUDA_ERROR_", R"(CUDA_ERROR_(?:NO_DEVICE|SYSTEM_DRIVER_MISMATCH|ECC_UNCORRECTABLE))"},
        {MachineFault, "call to cuInit returned error"},

        {Internal, "-Internal compiler error", R"(-[SF]-\d+-Internal compiler error)"},
        {Internal, "internal error: ", R"(", line \d+: internal error: )"},
        // The device compiler or the assembler refuses code that the front end generated.
        {Internal, "nvnvvmd: error: "},
        {Internal, "ptxas ", R"(^ptxas .*, line \d+; (?:error|fatal) *:)"},
        {Died, "TERMINATED by signal "},
        {Died, "NVVM_ERROR_COMPILATION"},
        {GaveUp, "Compiler failed to translate", R"(Compiler failed to translate \w+ region *(?:\((?!see)|$))"},
        {GaveUp, "Device compiler exited with error status"},
        {LinkError, "nvlink ", R"(^nvlink (?:error|fatal) *:)"},
        {LinkError, "ptxas fatal", R"(^ptxas fatal *: Unresolved extern)"},
        {LinkSummary, "child process exit status", R"(child process exit status \d+: \S*(?:ld|nvlink|nvdd)\b)"},
        {Error, "ptxas ", R"(^ptxas (?:error|fatal) *:)"},
        {Error, "-S-", R"(^(?:NV|PG)[\w+]+-S-\d+-)"},
        {Error, "-F-", R"(^(?:NV|PG)[\w+]+-F-\d+-)"},
        {Error, "-Error-", R"(^(?:nv|pg)[\w+]+-Error-)"},

        // The compiler prints this about clauses that it generated itself while translating an OpenMP loop.
        {NotIgnored, "-W-1048-"},
        {Ignored, "-Unrecognized ", R"(-W-\d+-Unrecognized (?:OpenMP|OpenACC|ACC) )"},
        {Ignored, "-W-0547-OpenMP feature"},
        {Ignored, "gnor", R"(-W-\d+-(?=[^(]*\b(?i:OpenMP|OpenACC|omp|acc|clause)\b).*\b[Ii]gnor(?:ed|ing)\b)"},

        {Fault, "FATAL ERROR: "},
        {Fault, "Accelerator Fatal Error: "},
        {Fault, " returned error ", R"(\b[Cc]all to cu\w+ returned error \d+)"},
    };
    return {
        u"NVHPC"_s, familyNames(R"(nvhpc|nvidia|pgi|nvfortran|nvc)"),
        bannerForm(R"(^(?:nvfortran|nvc|nvc\+\+|pgf\w+|pgcc|pgc\+\+) (?:\(aka \S+\) )?\d|^(?:NVIDIA|PGI) Compilers)"),
        forms};
}

} // namespace faultline::vendors
