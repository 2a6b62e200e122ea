"""Invented ways for a build or a run to fail.

In a body, {file}, {line}, {name} and {wrong} are fixed for a program; {addr}, {agent}, {node} and {tmp} change from
run to run.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    family: str  # This is empty if any compiler can fail this way.
    outcome: str
    symptom: str
    head: str
    body: str


OK = "RUN_OK rc=0"
EXIT = "RUN_FAIL rc=1"
ABORT = "RUN_FAIL rc=-6 signal=6"
SEGV = "RUN_FAIL rc=139 signal=11"
REFUSED = "COMPILE_FAIL rc=1"


def _fault(family: str, outcome: str, symptom: str, head: str, *lines: str) -> Fault:
    return Fault(family, outcome, symptom, head, "".join(line + "\n" for line in lines))


FAULTS = [
    _fault("", "wrong_answer", "wrong", OK, "{wrong}"),
    _fault("", "wrong_answer", "wrong:check=fail", EXIT, "first mismatch in {name} at {line}", "{wrong} check=fail"),
    _fault("", "fell_back_to_host", "out:ran_on_host=1", OK, "{wrong} ran_on_host=1 check=fail"),
    _fault("", "timeout", "runhang", "RUN_TIMEOUT rc=124"),
    _fault("", "timeout", "hang", "COMPILE_TIMEOUT rc=124"),
    _fault("", "crash", "crash:.", SEGV, "Segmentation fault at {addr}", "#0 {agent} in {name} at {file}:{line}"),
    _fault(
        "afar", "crash", "crash:memory access fault", ABORT,
        "OFFLOAD ERROR: memory access fault by GPU {node} (agent {agent}) at virtual address {addr}",
        "Kernel __omp_offloading_{tmp}_{name}_l{line} was running",
    ),
    _fault(
        "afar", "run_error", "crash:omptarget", EXIT,
        "omptarget message: no device copy of {name} for host address {addr}",
        "{file}:{line}:3: omptarget fatal error 1: the region could not be offloaded",
    ),
    _fault(
        "afar", "rejected", "compile:not yet implemented", REFUSED,
        'error: loc("<dir>/{file}":{line}:9): not yet implemented: privatization of {name}',
    ),
    _fault(
        "afar", "ice", "compile:LLVM ERROR", REFUSED,
        "LLVM ERROR: Cannot select: {addr}: i64 = addrspacecast {agent}",
        "Stack dump:",
        "0. Program arguments: $AFAR/bin/flang -fc1 -emit-llvm-bc -o /tmp/{tmp}.bc {file}",
        "1. Running pass 'Instruction Selection' on function '@{name}_l{line}'",
    ),
    _fault(
        "afar", "rejected", "compile:undefined symbol", REFUSED,
        "ld.lld: error: undefined symbol: {name}_",
        ">>> referenced by /tmp/{tmp}.o:({file}:{line})",
    ),
    _fault(
        "cce", "crash", "crash:Memory access fault", ABORT,
        "Memory access fault by GPU node-{node} (Agent handle: {agent}) on address {addr}. Reason: Unknown.",
    ),
    _fault(
        "cce", "run_error", "crash:CRAY_ACC_ERROR", EXIT,
        "ACC: libcrayacc/acc_present.c:{line} CRAY_ACC_ERROR - '{name}' ({addr}) is not present, from {file}:{line}",
    ),
    _fault(
        "cce", "rejected", r"compile:ftn-\d+", REFUSED,
        "ftn-7212 ftn: ERROR MAIN, File = {file}, Line = {line}",
        '  The clause cannot be applied to "{name}" in an accelerator region.',
    ),
    _fault(
        "cce", "ice", "compile:INTERNAL", REFUSED,
        "ftn-7991 ftn: INTERNAL MAIN, File = {file}, Line = {line}",
        "  no descriptor was built for {name} (node {addr})",
    ),
    _fault(
        "nvhpc", "run_error", "crash:Accelerator Fatal Error", EXIT,
        "Accelerator Fatal Error: call to cuStreamSynchronize returned error 700: Illegal address {addr}",
        " File: <dir>/{file}",
        " Line: {line}",
    ),
    _fault(
        "nvhpc", "rejected", "compile:-S-", "COMPILE_FAIL rc=2",
        "NVFORTRAN-S-0155-A clause on {name} cannot be used here ({file}: {line})",
        "  0 inform,   0 warnings,   1 severes, 0 fatal for {name}",
    ),
    _fault(
        "nvhpc", "ice", "compile:Internal compiler error", "COMPILE_FAIL rc=2",
        "NVFORTRAN-F-0000-Internal compiler error. unexpected data type for {name} ({file}: {line})",
    ),
    _fault(
        "nvhpc", "rejected", "compile:nvlink", "COMPILE_FAIL rc=2",
        "nvlink error   : Undefined reference to '{name}_' in '/tmp/nv{tmp}.o'",
    ),
    _fault("gcc", "run_error", "crash:libgomp", EXIT, "", "libgomp: cannot map [{addr},{agent}) a second time"),
    _fault(
        "gcc", "rejected", "compile:sorry", REFUSED,
        "{file}:{line}:24:",
        "sorry, unimplemented: mapping of ‘{name}’ in this construct",
    ),
    _fault(
        "gcc", "ice", "compile:internal compiler error", REFUSED,
        "during GIMPLE pass: omplower",
        "{file}:{line}:11: internal compiler error: in lower_omp_target, at omp-low.cc:13{line}",
        "{addr} lower_omp_1",
        "{agent} execute_lower_omp",
    ),
]  # fmt: skip

# Each group matches one symptom. Its members differ in one detail that a signature must either keep or drop.
LOOKALIKES: list[tuple[str, str, list[tuple[str, str]]]] = [
    ("crash", "crash:(?=.*[Ff]ault)", [
        (ABORT, "Page fault on node-{node} at {addr} in {file}:{line}\n"),
        (SEGV, "\n  \nPAGE   fault on node at 12. in /opt/lib/libhsa.so\nanother line\n"),
        (ABORT, "Page fault on node+3.5e-7 at -1 in (queue.cpp:8)\n"),
        (ABORT, "Page fault on node at 0XBEEF in kernel.h\n"),
        (ABORT, "Page fault on node at {addr} in kernel.hpp\n"),
        (ABORT, "starting\nPage fault on node-{node} at {addr} in {file}\n"),
        (EXIT, "Page fault on node-{node} at {addr} in {file}\n"),
    ]),
    ("crash", "crash:", [
        (SEGV, ""),
        (SEGV, "{addr} <dir>/{file}\n"),
        (ABORT, "{line}\nabort\n"),
        (EXIT, ""),
        (EXIT, "the device was lost\n"),
        ("RUN_FAIL rc=200", "status = {line}\n"),
    ]),
    ("crash", "re:^RUN_FAIL rc=\\S+ signal=6.queue", [
        (ABORT, "queue " + "stalled " * 15 + "reading\n"),
        (ABORT, "queue {addr} " + "stalled " * 15 + "writing\n"),
        (ABORT, "queue " + "stalled " * 14 + "x\n"),
        (SEGV, "queue " + "stalled " * 15 + "reading\n"),
    ]),
    ("wrong_answer", "wrong", [
        (OK, "Sum = 17 check=fail\n"),
        (EXIT, "at={addr}\n  SUM   =  17 check=fail \nstopping\n"),
        (OK, "Sum = 18 check=fail\n"),
        (OK, "Sum=17 check=fail\n"),
        (OK, "Sum = 17 check=failed\n"),
        (OK, "check=fail " + "row " * 30 + "{node}\n"),
        (OK, "no value\n"),
        (EXIT, "libgomp: no device\n"),
        (ABORT, "Sum = 17 check=fail\n"),
    ]),
    ("wrong_answer", "outre:begin.+bad=[1-9]", [
        (OK, "begin\nbad=3 check=fail\n"),
        (OK, "begin {addr}\n[...]\nBAD=1\nbad=3  check=fail\n"),
        (OK, "begin\nbad=4 check=fail\n"),
        (OK, "Begin\nbad=3 check=fail\n"),
        (EXIT, "begin\nbad=3 check=fail\n"),
    ]),
    ("rejected", "compile:.", [
        (REFUSED, "{file}:{line}: error: bad clause\n"),
        (REFUSED, "warning: unused {name}\n<dir>/x:3: ERROR: bad   clause\n"),
        (REFUSED, "  0 inform,   2 warnings,   1 severes, 0 fatal\n{file}: error: bad clause\n"),
        (REFUSED, "{file}:{line}: error: bad clause\nPLEASE submit a report\n"),
        (REFUSED, "{file}:{line}: error: bad clause\nld: giving up\n"),
        (REFUSED, "{file}:{line}: error: bad clause\nbuild: giving up internally\n"),
        (REFUSED, "{file}:{line}: error: bad clause\nAssertion on\nthe input failed\n"),
        (REFUSED, "bad clause\n"),
        (REFUSED, ""),
    ]),
    ("ice", "compile:(?i)fatal", [
        (REFUSED, "fatal: pass {line} stopped\nkilled by signal 11\n"),
        (REFUSED, "note\nFatal: pass 2 stopped\nAssertion `n > 0' failed.\nnvlink gave up\n"),
        (REFUSED, "fatal: pass stopped\nan Internal table is full\n"),
        (REFUSED, "fatal: pass stopped\nerror in backend\n"),
        (REFUSED, "fatal: pass stopped\nkilled by signal SEGV\n"),
        (REFUSED, "fatal: pass stopped\nundefined reference to `{name}'\n"),
        (REFUSED, "X-F-1-stop\nfatal: pass stopped\nSegmentation fault\n"),
    ]),
    ("timeout", "re:^\\w+_TIMEOUT", [
        ("RUN_TIMEOUT rc=124", "step={node}\n"),
        ("RUN_TIMEOUT rc=137 signal=9", ""),
        ("COMPILE_TIMEOUT rc=137", "optimizing {name}\n"),
    ]),
]  # fmt: skip
