#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"
#include "tests/support/files.h"
#include "tests/support/forms.h"

#include <QElapsedTimer>

using namespace faultline;
using namespace faultline::test;
using enum FailureClass;

namespace {

/// An output in a vendor's form, with its class and the key of its telling line.
struct Example {
    FailureClass kind;
    const char* output;
    const char* key;
    int exitCode = 1;

    Observation observation() const
    {
        return {kind == Crash || kind == RunError ? Stage::RunFail : Stage::CompileFail, exitCode, output};
    }
};

const QList<Example> cce{
    {Refusal,
     "  !$omp scope\nftn-7032 ftn: ERROR MAIN, File = ../s.f90, Line = 4 \n  Unsupported OpenMP construct SCOPE\n",
     "ftn-7032 ftn: ERROR Unsupported OpenMP construct SCOPE"},
    {Refusal,
     "ftn-855 ftn: ERROR M, File = s.f90, Line = 1, Column = 8\n  The compiler has detected errors in module \"M\".\n\n"
     "ftn-1725 ftn: ERROR F, File = s.f90, Line = 6, Column = 2\n  Unexpected syntax\n",
     "ftn-1725 ftn: ERROR Unexpected syntax"},
    {CompilerCrash,
     "   Error message      ::  bad node\nftn-7991 ftn: INTERNAL P, File = s.f90, Line = 3\n  INTERNAL COMPILER ERROR\n",
     "Error message :: bad node"},
    {CompilerCrash,
     "ftn-1716 ftn: INTERNAL P, File = s.f90, Line = 9\n  A node has two parents.\nftn-2116 ftn: INTERNAL\n"
     "  \"/opt/cce/bin/ftnfe\" was terminated due to receipt of signal 06:  Aborted.\n",
     "ftn-1716 ftn: INTERNAL A node has two parents"},
    {CompilerCrash,
     "ftn-2116 ftn: INTERNAL  \n  \"/opt/20.0.2/optcg\" was terminated due to receipt of signal 013:  Segmentation fault.",
     "ftn-2116 ftn: INTERNAL optcg was terminated due to receipt of signal 013: Segmentation fault"},
    {RunError, "ACC: libcrayacc/acc_runtime.c:70 CRAY_ACC_ERROR - Variable not found in present table",
     "ACC CRAY_ACC_ERROR - Variable not found in present table"},
    {Crash, "\nlib-4412 : UNRECOVERABLE library error \n  An argument is not allocated.\n",
     "lib-4412 : UNRECOVERABLE library error An argument is not allocated", 134},
};

const QList<Example> intel{
    {Refusal,
     "s.f90(5): error #9142: ORDERED is not supported.\n  !$omp ordered\n--^\ncompilation aborted for s.f90 (code 1)",
     "error #9142: ORDERED is not supported"},
    {CompilerCrash,
     " #0 0x55f0 f90_abort1 a.c:0\n #1 0x55f1 (/opt/xfortcom+0x39)\n #2 0x55f2 me_map (/opt/xfortcom+0x3a)\n\n"
     "s.f90(9): error #5623: **Internal compiler error: internal abort**\nifx: error #10442: Could not remove 'x'",
     "error #5623: **Internal compiler error: internal abort** in me_map", 3},
    {CompilerCrash, "ifort: error #10106: Fatal error in /opt/bin/fortcom, terminated by segmentation violation",
     "ifort: error #10106: Fatal error in fortcom, terminated by segmentation violation"},
    {CompilerCrash, "PLEASE append the compiler options", "PLEASE append the compiler options"},
    {Crash, "forrtl: severe (174): SIGSEGV, segmentation fault occurred",
     "forrtl: severe (174): SIGSEGV, segmentation fault occurred", 174},
    {RunError, "forrtl: severe (151): allocatable array is already allocated",
     "forrtl: severe (151): allocatable array is already allocated", 41},
    {Crash, "Segmentation fault from GPU at 0xff00, ctx_id: 1", "Segmentation fault from GPU at ctx_id", 134},
};

const QList<Example> nvhpc{
    {Refusal,
     "NVFORTRAN-W-0287-Unrecognized OpenMP directive - error (s.f90: 2)\n"
     "NVFORTRAN-S-0034-Syntax error at or near end (/tmp/a/s.f90: 4)\n  0 inform,   1 warnings,   1 severes, 0 fatal for p",
     "NVFORTRAN-S-0034-Syntax error at or near end"},
    {Refusal,
     "NVC++-F-1196-OpenMP - omp task is not supported  (s.c: 3)\nNVC++/x86-64 Linux 25.11-0: compilation aborted",
     "NVC++-F-1196-OpenMP - omp task is not supported"},
    {Refusal, "\"/tmp/s.c\", line 3: error: invalid text in pragma\n  #pragma omp x\n  ^",
     "line error: invalid text in pragma"},
    {Refusal, "nvfortran-Error-Unknown switch: -fast2", "nvfortran-Error-Unknown switch: -fast2"},
    {Refusal, "ptxas error   : Entry function uses too much shared data",
     "ptxas error : Entry function uses too much shared data"},
    {CompilerCrash, "NVC++-F-0000-Internal compiler error. bad size      19  (s.c: 8)",
     "NVC++-F-0000-Internal compiler error. bad size"},
    {CompilerCrash, "\"s.c\", line 3: internal error: assertion failed in lower",
     "line internal error: assertion failed in lower"},
    {CompilerCrash,
     "NVFORTRAN-S-0155-Bad atomic  (s.f90: 3)\nnvfortran-Fatal-/opt/25.11/tools/fort2 TERMINATED by signal 11",
     "NVFORTRAN-S-0155-Bad atomic nvfortran-Fatal fort2 TERMINATED by signal 11"},
    {CompilerCrash,
     "nvvmCompileProgram: failed with error 9: NVVM_ERROR_COMPILATION\n"
     "nvnvvmd: error: /tmp/nvaccQ1x.gpu (42, 14): parse bad reference to 'nvkernel_p_F1L2_2'\n"
     "NVC++-W-0155-Compiler failed to translate accelerator region (see -Minfo messages): "
     "Device compiler exited with error status code (s.c: 3)",
     "nvnvvmd: error parse bad reference to"},
    {CompilerCrash, "NVC++-F-0155-Compiler failed to translate OpenMP region  (s.c: 3)",
     "NVC++-F-0155-Compiler failed to translate OpenMP region"},
    {Refusal,
     "NVC++-S-0155-Compiler failed to translate accelerator region (see -Minfo messages): Unknown size (s.c: 3)",
     "NVC++-S-0155-Compiler failed to translate accelerator region (see -Minfo messages): Unknown size"},
    {CompilerCrash, "ptxas /tmp/a1.ptx, line 80; error   : Arguments mismatch",
     "ptxas line ; error : Arguments mismatch"},
    {LinkFailure,
     "nvlink error   : Undefined reference to 'f_' in '/tmp/a1.o'\npgacclnk: child process exit status 2: /opt/nvdd",
     "nvlink error : Undefined reference to f_ in"},
    {LinkFailure, "ptxas fatal   : Unresolved extern function 'f'", "ptxas fatal : Unresolved extern function f"},
    {RunError, "hostptr=0x40,size=64\nFATAL ERROR: data in PRESENT clause was not found on device 1: name=t host:0x40",
     "FATAL ERROR: data in PRESENT clause was not found on device name=t host"},
    {RunError, "Accelerator Fatal Error: No CUDA device code available",
     "Accelerator Fatal Error: No CUDA device code available"},
    {RunError, "Failing in Thread:1\ncall to cuStreamSynchronize returned error 700: Illegal address",
     "call to cuStreamSynchronize returned error 700: Illegal address"},
};

const QList<Example> llvm{
    {Refusal, "error: Semantic errors in /tmp/s.f90\n/tmp/s.f90:7:5: error: No explicit type declared for 'x'",
     "error: No explicit type declared for x"},
    {Refusal,
     "loc(\"/tmp/s.f90\":7:1): error: not yet implemented: Unhandled clause order\n"
     "loc(\"/tmp/s.f90\":7:1): error: LLVM Translation failed for operation: omp.wsloop\nerror: failed to create the LLVM module",
     "error: not yet implemented: Unhandled clause order"},
    {Refusal, "s.f90:2:1: warning: unused\n  print *, 'LLVM ERROR: x'\n  ^^^^^\ns.f90:3:1: error: no", "error: no"},
    {CompilerCrash, "Operand has the wrong type!\n  %3 = call ptr @f()\nerror: failed to create the LLVM module",
     "Operand has the wrong type! error: failed to create the LLVM module"},
    {CompilerCrash, "error: Lowering to LLVM IR failed", "error: Lowering to LLVM IR failed"},
    {CompilerCrash,
     "error: loc(\"s.f90\":5:9): 'omp.teams' op is misplaced\nerror: verification of lowering to FIR failed",
     "error omp.teams op is misplaced error: verification of lowering to FIR failed"},
    {CompilerCrash,
     "PLEASE submit a bug report to the project.\nStack dump:\n #0 0x15a llvm::sys::PrintStackTrace(int) (/l/libLLVM.so+0x8)\n"
     " #1 0x15b SignalHandler(int) Signals.cpp:0:0\n #2 0x15c __restore_rt (/l/libc.so.6+0x1)\n"
     " #3 0x15d llvm::Outliner::run(llvm::Function&) (/l/libLLVM.so+0x9)\n"
     "flang-24: error: unable to execute command: Segmentation fault (core dumped)\n"
     "flang-24: error: flang frontend command failed with exit code -2 (use -v to see invocation)",
     "flang error: unable to execute command: Segmentation fault in llvm::Outliner::run", 254},
    {CompilerCrash, "Unknown kind of map?\nUNREACHABLE executed at /src/CGExpr.cpp:31!\nStack dump:",
     "Unknown kind of map? UNREACHABLE executed at !"},
    {CompilerCrash, "clang-19: /src/Value.cpp:50: void f(): Assertion `New && \"null\"' failed.",
     "clang void f(): Assertion New && null failed"},
    {CompilerCrash, "LLVM ERROR: Cannot select: 0x5a10: i64 = add", "LLVM ERROR: Cannot select i64 = add"},
    {CompilerCrash, "error: no value\nLLVM ERROR: aborting", "error: no value LLVM ERROR: aborting"},
    {CompilerCrash, "Use is not dominated!\nLLVM ERROR: Broken module found",
     "Use is not dominated! LLVM ERROR: Broken module found"},
    {CompilerCrash, "fatal error: error in backend: ran out of registers",
     "fatal error: error in backend: ran out of registers"},
    {CompilerCrash, "fatal internal error: CHECK(scope) failed", "fatal internal error: CHECK(scope) failed"},
    {CompilerCrash, "/opt/bin/opt: /tmp/nvcA1.ll:35:2: error: use of undefined value '%.b12.addr'",
     "opt error: use of undefined value"},
    {CompilerCrash, "error: s.f90:4:0: in function p_$ck_L3_1 void (i64, i64): invalid addrspacecast",
     "error invalid addrspacecast"},
    {LinkFailure,
     "error: s.c:3:5: in function __omp_offloading_14_4c_main_l2 void (ptr): unsupported dynamic alloca\n\n"
     "clang: error: linker command failed with exit code 1 (use -v to see invocation)",
     "error unsupported dynamic alloca"},
    {LinkFailure,
     "ld.lld: error: undefined symbol: __kmpc_f\n>>> referenced by a.o\n/opt/clang-linker-wrapper: error: 'clang' failed",
     "ld.lld: error: undefined symbol: __kmpc_f"},
    {LinkFailure, "/opt/clang-linker-wrapper: error: unable to find library -lm2",
     "clang-linker-wrapper: error: unable to find library -lm2"},
    {Crash,
     "omptarget message: device mapping required by 'present' does not exist for host address 0x7f (256 bytes)\n"
     "omptarget fatal error 1: failure of target construct while offloading is mandatory",
     "omptarget message: device mapping required by present does not exist for host address bytes", 134},
    {Crash, "omptarget error: Consult the manual.\nLibomptarget error: Host ptr 0x10 has no target pointer.",
     "Libomptarget error: Host ptr has no target pointer", 134},
    {Crash, "\"PluginInterface\" error: Failure to synchronize stream",
     "PluginInterface error: Failure to synchronize stream", 134},
    {Crash, "OFFLOAD ERROR: Kernel was stopped by a trap", "OFFLOAD ERROR: Kernel was stopped by a trap", 134},
    {Crash, "OMP: Error #13: Assertion failure", "OMP: Error #13: Assertion failure", 134},
    {Crash, "fatal Fortran runtime error(s.f90:4): Assign: mismatch", "fatal Fortran runtime error Assign: mismatch",
     134},
    {Crash, "n=1\nMemory access fault by GPU node-4 (Agent handle: 0x30) on address (nil). Reason: Unknown.",
     "Memory access fault by GPU node Agent handle on address Reason: Unknown", 134},
    {Crash, "Queue 0x7f aborting with error : HSA_STATUS_ERROR_EXCEPTION",
     "Queue aborting with error : HSA_STATUS_ERROR_EXCEPTION", 134},
    {Crash, "Too many arguments in kmp_invoke_microtask, aborting",
     "Too many arguments in kmp_invoke_microtask, aborting", 134},
};

const QList<Example> gcc{
    {Refusal,
     "s.f90:3:7:\n\n    3 |   print *, 'internal compiler error: x'\n      |   1\nError: Unexpected ‘x’ at (1)",
     "Error: Unexpected x at"},
    {Refusal, "s.c:3:2: sorry, unimplemented: 'allocate' clause", "sorry, unimplemented allocate clause"},
    {Refusal, "\x1b[01m\x1b[Ks.c:3:2:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[Kno\r\nmake: *** [all] Error 1",
     "error: no"},
    {CompilerCrash,
     "during GIMPLE pass: omplower\ns.c:2:9: internal compiler error: in scan, at omp-low.cc:80\n0x79 scan",
     "internal compiler error: in scan, at"},
    {CompilerCrash,
     "lto1: internal compiler error: Segmentation fault\n0xc4 crash_signal\n\t../toplev.cc:3\n0x70 ???\n0x71 read_tree(int)",
     "lto1: internal compiler error: Segmentation fault in read_tree"},
    {CompilerCrash, "s.c:1:1: error: no\ns.c:2: confused by earlier errors, bailing out",
     "error: no confused by earlier errors, bailing out"},
    {CompilerCrash,
     "/tmp/ccA1b2C3.mkoffload.2.s:64:2: error: too few operands\ngcn mkoffload: fatal error: gcc returned 1 exit status",
     "error: too few operands"},
    {LinkFailure,
     "unresolved symbol __atomic_load_16\ncollect2: error: ld returned 1 exit status\n/usr/bin/ld: error: lto-wrapper failed",
     "unresolved symbol __atomic_load_16"},
    {LinkFailure, "lto1: fatal error: function is missing", "lto1: fatal error: function is missing"},
    {LinkFailure, "s.c:1:5: error: variable 'v' has been referenced in offloaded code",
     "error: variable v has been referenced in offloaded code"},
    {RunError, "\nlibgomp: not present on the device (addr: 0x7f, size: 256)",
     "libgomp: not present on the device (addr size"},
    {RunError, "At line 3 of file s.f90\nFortran runtime error: End of file", "Fortran runtime error: End of file", 2},
    {Crash, "n=1\n\nProgram received signal SIGFPE: Floating-point exception.",
     "Program received signal SIGFPE: Floating-point exception", 136},
};

const QList<Example> anyVendor{
    {LinkFailure,
     "/usr/bin/ld: warning: libx.so.6, needed by liby.so, not found\n/usr/bin/ld: /tmp/cc1.o: in function `main':\n"
     "s.c:(.text+0x1d): undefined reference to `f'",
     "undefined reference to f"},
    {LinkFailure, "s.c:(.text+0x0): multiple definition of `f'", "multiple definition of f"},
    {LinkFailure, "s.c:(.text+0x7): relocation truncated to fit: R_X86_64_PC32",
     "relocation truncated to fit: R_X86_64_PC32"},
    {LinkFailure, "/usr/bin/ld: cannot find -lx", "ld: cannot find -lx"},
    {CompilerCrash, "collect2: fatal error: ld terminated with signal 11",
     "collect2: fatal error: ld terminated with signal 11"},
    {CompilerCrash, "/opt/bin/ftn: line 12: 4711 Aborted (core dumped) $driver", "Aborted $driver"},
    {CompilerCrash, "make: *** [all] Segmentation fault", "make: *** [all] Segmentation fault", 2},
    {CompilerCrash, "terminate called after throwing 'std::bad_cast'\n  what():  cast",
     "terminate called after throwing std::bad_cast what(): cast"},
    {CompilerCrash, "", "", 139},
    {Refusal, "starting\nthe tool cannot go on\nbye", "the tool cannot go on"},
    {Refusal, "no", "no"},
    {Crash, "repro: lib/wrap.c:76: void f(): Assertion `flags == 0' failed.",
     "repro void f(): Assertion flags == failed", 134},
    {Crash, "terminate called without an active exception", "terminate called without an active exception", 134},
    {RunError, "==71==ERROR: AddressSanitizer: heap-use-after-free on 0x60",
     "== ==ERROR: AddressSanitizer: heap-use-after-free on"},
    {Crash, "free(): invalid pointer", "free(): invalid pointer", 134},
    {Crash, "double free or corruption (out)", "double free or corruption (out", 134},
    {Crash, "srun: error: node7: task 3: Segmentation fault", "srun: error Segmentation fault", 139},
    {Crash, "step 1\nbash: line 1: 47 Segmentation fault ./repro", "", 139},
    {RunError, "sum= 12\nERROR STOP 1", "sum= 12"},
    {RunError, "ERROR STOP 3\nbye", "ERROR STOP 3", 3},
};

const QList<Example> examples = cce + intel + nvhpc + llvm + gcc + anyVendor;

const QStringList ignoring{
    "ftn-7257 ftn: WARNING P, File = s.f90, Line = 2\n   OpenMP \"device\" clause is being ignored.",
    "ftn-1350 ftn: WARNING in command line\n  Command line option \"-hacc\" is being ignored.",
    "s.f90(3): remark #8711: OpenMP* directive disabled via command line.",
    "NVFORTRAN-W-0287-Unrecognized OpenMP directive - scope (s.f90: 2)",
    "NVFORTRAN-W-0547-OpenMP feature, LINEAR, not yet implemented in this version of the compiler. (s.f90: 2)",
    "NVFORTRAN-W-0155-The cache clause is ignored (s.f90: 2)",
    "s.f90:1:8: warning: REVERSE_OFFLOAD clause is not supported and will be ignored",
    "s.c:2:9: warning: extra tokens at the end of '#pragma omp teams' are ignored [-Wextra-tokens]",
    "s.c:2:9: warning: 'x' is not a valid context selector; selector ignored [-Wopenmp-clauses]",
    "s.c:2:9: warning: OpenACC construct 'kernels' not yet implemented, pragma ignored [-Wsource-uses-openacc]",
    "s.c:2:9: warning: unexpected '#pragma omp ...' in program [-Wsource-uses-openmp]",
    "s.c:2: warning: ignoring ‘#pragma acc loop’ [-Wunknown-pragmas]",
    "Warning: OMP DECLARE TARGET directive at (1) with only DEVICE_TYPE clause is ignored",
    "Warning: !$OMP at (1) starts a commented line as it neither is followed by a space nor is a continuation line",
};

const QStringList notIgnoring{
    "",
    "clang: warning: argument unused during compilation: '-fopenmp-version=52' [-Wunused-command-line-argument]",
    "clang: warning: OpenMP offloading target 'a' is similar to target 'b' already specified; will be ignored",
    "ifx: command line warning #10006: ignoring unknown option '-fopenmp-simd2'",
    "omp-clause.c:3:1: warning: ignoring return value of 'omp_target_memcpy' [-Wunused-result]",
    "    3 | puts(\"warning: OpenMP clause ignored\");",
    "  print *, 'warning: OpenMP clause ignored'\n        ^^^^",
    "s.f90:2:7: warning: Unrecognized compiler directive was ignored",
    "s.f90:2:7: warning: 'ref' modifier is not supported in OpenMP v5.2 on MAP clause, try -fopenmp-version=60",
    "ftn-7256 ftn: WARNING P, File = s.f90, Line = 2\n   An OpenMP parallel construct is limited to a single thread.",
    "NVC++-W-1048-acc loop vector clause ignored in acc routine seq procedure. (s.c: 2)",
    "NVFORTRAN-W-0155-The attribute is ignored (/tmp/omp/clause.f90: 2)",
};

} // namespace

class DiagnosisTest : public QObject
{
    Q_OBJECT

private slots:
    void failures_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; index < examples.size(); ++index) {
            QTest::addRow("%d: %.40s", index, examples[index].key) << index;
        }
    }

    void failures()
    {
        QFETCH(int, index);
        const Diagnosis diagnosis = diagnose(examples[index].observation());
        QCOMPARE(diagnosis.key, examples[index].key);
        QCOMPARE(labelOf(diagnosis.kind), labelOf(examples[index].kind));
        const QString output = QString::fromUtf8(vendors::withoutColours(examples[index].output));
        for (const QString& piece : diagnosis.pieces) {
            QVERIFY2(output.contains(QRegularExpression(vendors::stablePattern(piece))), qPrintable(piece));
        }
    }

    void aProgramsOwnComplaintIsItsTellingLine()
    {
        QCOMPARE(diagnose({Stage::RunFail, 1, "sum is wrong: 3\nSTOP 1\n"}).line, "sum is wrong: 3");
        QCOMPARE(diagnose({Stage::RunOk, 0, "1 PASS\n2 FAIL\n3 PASS\n"}).line, "2 FAIL");
        QCOMPARE(diagnose({Stage::RunOk, 0, QByteArray("a\0b", 3)}).line, "a b");
        QCOMPARE(diagnose({Stage::RunOk, 0, "\n"}).line, "");
    }

    void ignoredDirectives()
    {
        for (const QString& message : ignoring) {
            QCOMPARE(ignoredDirectiveIn("s.c:1:1: warning: unused\n" + message + "\n"), message.simplified());
        }
        for (const QString& message : notIgnoring) {
            QCOMPARE(ignoredDirectiveIn(message), "");
        }
    }

    void everyFormHasAnExample()
    {
        using enum vendors::Sign;
        QStringList built;
        QStringList ran;
        for (const Example& example : examples) {
            (example.observation().stage == Stage::RunFail ? ran : built) << example.output;
        }
        QCOMPARE(
            formsWithoutExample({Internal, Died, GaveUp, Cause, Frame, Error, LinkError, LinkSummary, Summary}, built),
            "");
        QCOMPARE(formsWithoutExample({Fault, Signal, Advice}, ran), "");
        QCOMPARE(formsWithoutExample({Ignored, NotIgnored}, ignoring + notIgnoring), "");
    }

    void theLineIsInTheToolsOwnWords()
    {
        QCOMPARE(diagnose(cce[0].observation()).line,
                 "ftn-7032 ftn: ERROR MAIN, File = ../s.f90, Line = 4 Unsupported OpenMP construct SCOPE");
    }

    void aWrongAnswerKeepsItsValue()
    {
        const Diagnosis diagnosis = diagnose({Stage::RunOk, 0, "start\nsum=  12\nbye\n"});
        QCOMPARE(diagnosis.kind, WrongAnswer);
        QCOMPARE(diagnosis.key, "sum= 12");
    }

    void aHangKeepsWhatWentWrongBefore()
    {
        QCOMPARE(diagnose({Stage::RunTimeout, 124, "step 1\nlibgomp: lost\n"}).line, "libgomp: lost");
        QCOMPARE(diagnose({Stage::RunTimeout, 124, "step 1\n"}).kind, Hang);
        QCOMPARE(diagnose({Stage::CompileTimeout, 124, "LLVM ERROR: lost\n"}).line, "LLVM ERROR: lost");
        QCOMPARE(diagnose({Stage::CompileTimeout, 124, ""}).kind, CompilerHang);
    }

    void longOutputsAreReadToTheirEnd()
    {
        for (const QByteArray filler : {"s.c:1:1: error: no\n", "error: ", "\x1b[", "/a", " "}) {
            const QByteArray output = filler.repeated((2 << 20) / filler.size()) + " LLVM ERROR: lost\n";
            QElapsedTimer timer;
            timer.start();
            VERIFY_CONTAINS(diagnose({Stage::CompileFail, 1, output}).line, "LLVM ERROR: lost");
            QVERIFY2(timer.elapsed() < 20'000, filler); // Quadratic work would take hours.
        }
    }
};

QTEST_APPLESS_MAIN(DiagnosisTest)
#include "tst_diagnosis.moc"
