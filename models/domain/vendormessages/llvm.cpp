#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of clang, flang and their runtimes, including the builds that AMD, HPE and Intel ship.
MessageTable llvmTable()
{
    using enum Sign;
    const QList<Form> forms{
        {Killed, "unable to execute command: Killed"},
        {Terminated, "unable to execute command: Terminated"},

        {Died, "LLVM ERROR: aborting"},
        {Died, "Broken ", R"(Broken (?:module|function) found)"},
        {Internal, "LLVM ERROR: "},
        {Internal, "error in backend: "},
        {Internal, "UNREACHABLE executed", "", Join::Previous},
        {Internal, "Assertion ", R"(: Assertion [`'].* failed)"},
        {Internal, "fatal internal error: "},
        {Internal, "error: ", R"(\.(?:ll|bc):\d+:\d+: error: )"},
        // A back end names the function that it cannot translate. Unless it says "unsupported", its input was invalid.
        {Error, ": in function ", R"(error: .*: in function .*\): unsupported )"},
        {Internal, ": in function ", R"(error: .*: in function .*\): (?!unsupported ))"},
        {Died, "unable to execute command: ", R"(unable to execute command: (?:Segm|Abort|Illegal|Bus|Float|Trace))"},
        {Died, "command failed ", R"(command failed (?:due to signal|with exit code (?:-\d|1[3-5]\d|70\b)))"},
        {Died, "PLEASE ", R"(PLEASE (?:submit a bug report|append the compiler options))"},
        {Died, "Stack dump", R"(^Stack dump(?::| without symbol names))"},
        {Died, "error: verification of lowering to FIR failed"},
        {GaveUp, "error: failed to create the LLVM module"},
        {GaveUp, "error: Lowering to LLVM IR failed"},
        // LLVM's verifier ends each complaint with an exclamation mark.
        {Cause, "!", R"(^(?!PLEASE)[A-Z][^:]{10,200}!$)"},
        // Every backtrace starts with the functions that report the crash.
        {Summary, " 0x",
         R"(^ *#\d+ 0x\w+ (?:llvm::(?:sys::|report_|llvm_unreachable|CrashRecovery)|\S*SignalHandler|_|f90_abort|)"
         R"((?:raise|gsignal|abort|pthread_kill)\b))"},
        {Frame, " 0x",
         R"(^ *#\d+ 0x\w+ (?:[\w:*&]+ )??(?:\(anonymous namespace\)::)?([A-Za-z][\w:~]*)(?:[(<]| \(| \S+:\d))"},

        {Summary, "error: ", R"(^error: (?:Semantic errors in|Could not (?:parse|scan)) )"},
        {Summary, "error: LLVM Translation failed for operation"},
        {LinkSummary, "command failed with exit code", R"((?:linker|lld|nvlink|-link) command failed with exit code)"},
        {LinkSummary, "linker-wrapper: error: '"},
        {LinkError, "linker-wrapper: error: "},

        {NotIgnored, "OpenMP offloading target '"},
        {Ignored, "[-Wsource-uses-open", R"(warning: (?:unexpected '#pragma|OpenACC directives will result in no))"},

        {Advice, "mptarget error: ", R"(mptarget error: (?:Consult|Source location|Run with))"},
        {Advice, "failure of target construct while offloading is mandatory"},
        {Fault,
         "mptarget message: ", R"(mptarget message: (?:device mapping required|explicit extension not allowed))"},
        {Fault, "mptarget ", R"(mptarget (?:fatal )?error)"},
        {Fault, " error: ", R"(^\W?(?:PluginInterface|CUDA|AMDGPU)\W? (?:fatal )?error: )"},
        {Fault, "OFFLOAD ERROR: "},
        {Fault, "OMP: Error #"},
        {Fault, "fatal Fortran runtime error"},
    };
    return {u"LLVM"_s, familyNames("llvm|clang|flang"), bannerForm(R"(\b[cf]lang(?:-new)?(?:-\d+)? version \d)"),
            forms};
}

} // namespace faultline::vendors
