"""Reduces programs with a real compiler bug in each, beside C-Vise. docs/performance.md gives the method."""

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "reduction"
SOURCE_SUFFIXES = (".c", ".f", ".f90")
COPIES_BEFORE, COPIES_AFTER = range(1, 5), range(5, 10)
STEP_SECONDS = 300
# packaging/dev unpacks GCC 11 here on a system that no longer offers it.
UNPACKED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "faultline/gcc-11/usr/bin")


@dataclass(frozen=True)
class Toolchain:
    family: str
    cc: str
    fc: str | None = None


GCC_11 = Toolchain("GCC", "gcc-11", "gfortran-11")
GCC_12 = Toolchain("GCC", "gcc-12", "gfortran-12")
LLVM_19 = Toolchain("LLVM", "clang-19")
TOOLCHAINS = (GCC_11, GCC_12, LLVM_19)
REFERENCE = GCC_12  # It gives the right answer in both of the cases that have a wrong one.


@dataclass(frozen=True)
class Case:
    name: str
    files: tuple[Path, ...]
    failing: Toolchain
    flag: str
    expect: str
    symptom: str

    @property
    def crash(self) -> str | None:
        """The compiler's message, or None for a wrong answer."""
        return self.symptom.removeprefix("compile:") if self.symptom.startswith("compile:") else None

    @property
    def is_c(self) -> bool:
        return self.files[0].suffix == ".c"

    def compiler_of(self, toolchain: Toolchain) -> str:
        return path_of(toolchain.cc if self.is_c or toolchain.fc is None else toolchain.fc)


CASES = (
    # An allocatable array is private in an OpenACC loop.
    Case(
        "solver",
        (HERE.parent.parent / "resources/demo/programs/large-solver.f90",),
        GCC_12,
        "-fopenacc",
        "out:check=pass",
        "compile:internal compiler error: in expand_oacc_for",
    ),
    # A string of deferred length is firstprivate on a target construct.
    Case(
        "peptide",
        tuple(sorted((PROGRAMS / "peptide").iterdir())),
        GCC_12,
        "-fopenmp",
        "out:check=pass",
        "compile:internal compiler error: in expand_expr_real_1",
    ),
    # An allocatable array is in a task reduction.
    Case(
        "reactor",
        (PROGRAMS / "reactor.f",),
        GCC_12,
        "-fopenmp",
        "out:check=pass",
        "compile:internal compiler error: in gfc_omp_clause_default_ctor",
    ),
    # A conditional lastprivate loses its value.
    Case("wildfire", (PROGRAMS / "wildfire.c",), LLVM_19, "-fopenmp", "out:checksum=2399673356", "wrong"),
    # A reduction on a combined target construct is not mapped back, as OpenMP 5.0 says it is.
    Case("epidemic", (PROGRAMS / "epidemic.f90",), GCC_11, "-fopenmp", "out:checksum=202150047", "wrong"),
)


def path_of(program: str) -> str:
    path = shutil.which(program) or shutil.which(program, path=UNPACKED)
    if path is None:
        sys.exit(f"{program} is missing: `packaging/dev bench-reduction` installs it")
    return path


def version_of(toolchain: Toolchain) -> str:
    option = "-dumpfullversion" if toolchain.family == "GCC" else "-dumpversion"
    return subprocess.check_output([path_of(toolchain.cc), option], text=True).strip()


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def lines_of(files: list[Path] | tuple[Path, ...]) -> int:
    return sum(len(path.read_bytes().splitlines()) for path in files)


def write_script(path: Path, text: str) -> None:
    path.write_text("#!/bin/sh\n" + text)
    path.chmod(0o755)


def replace_once(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise RuntimeError(f"the program should have {old!r} once")
    return text.replace(old, new)


def tenfold_solver(text: str) -> str:
    """Puts the program between nine copies, whose work array has a fixed size."""
    healthy = replace_once(text, "real(dp), allocatable :: work(:)", "real(dp) :: work(nz)")
    healthy = replace_once(healthy, "    allocate(work(nz))\n", "")
    healthy = replace_once(healthy, "    deallocate(work)\n", "")

    def copies(numbers: range) -> list[str]:
        renamed = ((number, re.sub(r"\blagoon_", f"lagoon{number}_", healthy)) for number in numbers)
        return [copy.replace("program lagoon", f"subroutine lagoon{number}") for number, copy in renamed]

    return "\n".join([*copies(COPIES_BEFORE), text, *copies(COPIES_AFTER)])


def tenfold_wildfire(text: str) -> str:
    """Puts the program between nine copies, which use a reduction for the lastprivate, and mixes in their sums."""
    body_start, main_start = text.index("typedef"), text.index("int main(void)")
    head, body, main = text[:body_start], text[body_start:main_start], text[main_start:]
    healthy = replace_once(body, "firstprivate(front) lastprivate(conditional: front)", "reduction(max: front)")
    names = re.findall(r"^static [\w *]*?(\w+)[(\[]", body, re.MULTILINE) + re.findall(r"} (\w+);", body)
    names += re.findall(r"\w+", " ".join(re.findall(r"enum {(.*?)}", body)))
    global_name = re.compile(rf"\b({'|'.join(names)})\b")

    def copies(numbers: range) -> str:
        return "".join(global_name.sub(rf"\1_{number}", healthy) for number in numbers)

    def calls(suffixes: list[str]) -> str:
        return "".join(f"    checksum = checksum * 33u + simulate{suffix}();\n" for suffix in suffixes)

    suffixes = [*(f"_{number}" for number in COPIES_BEFORE), "", *(f"_{number}" for number in COPIES_AFTER)]
    main = replace_once(main, "checksum = simulate();\n", "checksum = 0;\n" + calls(suffixes))
    return head + copies(COPIES_BEFORE) + body + copies(COPIES_AFTER) + main


TENFOLD: dict[str, Callable[[str], str]] = {"solver": tenfold_solver, "wildfire": tenfold_wildfire}


def tenfold(case: Case, folder: Path) -> Case:
    folder.mkdir()
    source = folder / case.files[0].name
    source.write_text(TENFOLD[case.name](case.files[0].read_text()))
    larger = replace(case, name=f"{case.name}-x10", files=(source,))
    if case.crash:
        return larger
    right = build_and_run([source], [case.compiler_of(REFERENCE), case.flag])
    right.check_returncode()
    return replace(larger, expect=f"out:{right.stdout.strip()}")


def attempt(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    # A leak is no undefined behaviour, and a reduced program need not free its memory.
    env = os.environ | {"LC_ALL": "C", "ASAN_OPTIONS": "detect_leaks=0"}
    limited = ["timeout", "--signal=KILL", str(STEP_SECONDS), *command]
    return subprocess.run(
        limited, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )


def compile_all(files: list[Path], compiler: list[str], folder: Path) -> list[subprocess.CompletedProcess[str]]:
    """Compiles copies of the files, and returns the failures. A file is retried until its modules exist."""
    for path in files:
        shutil.copy(path, folder)
    pending = [path.name for path in files if path.suffix.lower() in SOURCE_SUFFIXES]
    while True:
        results = {name: attempt([*compiler, "-c", name, "-o", f"{name}.o"], folder) for name in pending}
        failures = {name: result for name, result in results.items() if result.returncode != 0}
        if len(failures) in (0, len(pending)):
            return list(failures.values())
        pending = list(failures)


def compile_errors(files: list[Path], compiler: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        return [failure.stderr for failure in compile_all(files, compiler, Path(scratch))]


def build_and_run(files: list[Path], compiler: list[str], *launcher: str) -> subprocess.CompletedProcess[str]:
    """Returns the run, or the step that failed before it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if failures := compile_all(files, compiler, folder):
            return failures[0]
        link = attempt([*compiler, *map(str, folder.glob("*.o")), "-o", "program"], folder)
        return link if link.returncode != 0 else attempt([*launcher, "./program"], folder)


def fault_in(case: Case, files: list[Path]) -> str | None:
    """Judges a reduced program without Faultline. Returns what is wrong with it, if anything."""
    failing, reference = case.compiler_of(case.failing), case.compiler_of(REFERENCE)
    if case.crash:
        if not any(case.crash in errors for errors in compile_errors(files, [failing, case.flag])):
            return "it does not give the same crash"
        return "it does not compile without directives" if compile_errors(files, [reference]) else None

    checked = [reference, case.flag, "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    right = build_and_run(files, [reference, case.flag])
    if right.returncode != 0:
        return "it fails with the reference compiler"
    for guard, result in (
        ("the sanitizers", build_and_run(files, checked if case.is_c else [*checked, "-fcheck=all"])),
        ("valgrind", build_and_run(files, [reference, case.flag], path_of("valgrind"), "-q", "--error-exitcode=1")),
    ):
        if result.returncode != 0 or result.stdout != right.stdout:
            return f"it is not clean under {guard}"
    wrong = build_and_run(files, [failing, case.flag])
    if wrong.args[-1] != "./program" or wrong.returncode < 0 or wrong.returncode > 128:
        return "it does not run to its end with the failing compiler"
    return "its answer is right" if (wrong.returncode, wrong.stdout) == (0, right.stdout) else None


@dataclass
class Reduction:
    files: list[Path]
    runs: int
    seconds: float

    @property
    def lines(self) -> int:
        return lines_of(self.files)

    def __str__(self) -> str:
        size = sum(path.stat().st_size for path in self.files)
        return f"{self.lines:,} lines, {size:,} bytes, {self.runs:,} runs, {self.seconds:.0f} s"


class Lab:
    """A workspace with one finding, and a machine whose compilers count how often they are started."""

    def __init__(self, faultline: Path, case: Case, folder: Path) -> None:
        self.faultline, self.case, self.folder = faultline, case, folder
        self.count = folder / "compiler-runs"
        self.cell = ["--machine", "lab", "--toolchain", f"{case.failing.family} {version_of(case.failing)}"]
        wrappers = folder / "bin"
        for name in (wrappers, folder / "config/faultline", folder / "tmp"):
            name.mkdir(parents=True)
        self.env = os.environ | {
            "XDG_CONFIG_HOME": str(folder / "config"),
            "TMPDIR": str(folder / "tmp"),
            "PATH": f"{wrappers}:{os.environ['PATH']}",
        }

        def counted(compiler: str) -> str:
            count, real = shlex.quote(str(self.count)), shlex.quote(path_of(compiler))
            write_script(wrappers / compiler, f'echo {compiler} >>{count}\nexec {real} "$@"\n')
            return shlex.quote(str(wrappers / compiler))

        # A compiler that the machine does not list counts too.
        for compiler in filter(shutil.which, ("cc", "gcc", "gfortran", "clang")):
            counted(compiler)
        toolchains = [
            {"family": toolchain.family, "version": version_of(toolchain), "cc": counted(toolchain.cc)}
            | ({"fc": counted(toolchain.fc)} if toolchain.fc else {})
            | {"flags": {"omp": "-fopenmp"} | ({"acc": "-fopenacc"} if toolchain.family == "GCC" else {})}
            for toolchain in TOOLCHAINS
        ]
        targets = [{"name": "CPU", "device": False}]
        machine = {"name": "lab", "workdir": str(folder / "jobs"), "targets": targets, "toolchains": toolchains}
        (folder / "config/faultline/machines.json").write_text(json.dumps({"machines": [machine]}))

        self.run("new", *case.files, "--expect", case.expect, "--symptom", case.symptom)
        self.run("rerun", "--machine", "lab", "--yes")
        cells = json.loads(self.run("show", "--json"))["cells"]
        if not any(cell["toolchain"] == self.cell[-1] and cell["shows_bug"] for cell in cells):
            raise RuntimeError(f"{self.cell[-1]} does not show the bug of {case.name}")
        # The script is exported now, so that it is that of the original program whatever the reducer stores.
        self.run("cvise", folder / "cvise", *self.cell)

    def run(self, command: str, *arguments: str | Path) -> str:
        words = [self.faultline, command, self.case.name, *arguments, "-w", self.folder / "lab.faultline"]
        result = subprocess.run(words, env=self.env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if result.returncode != 0:
            raise RuntimeError(f"`faultline {command} {self.case.name}` failed:\n{result.stderr}")
        return result.stdout

    def measure(self, reduce: Callable[[], object], result: Path) -> Reduction:
        self.count.write_text("")
        start = time.perf_counter()
        reduce()
        return Reduction(files_in(result), lines_of([self.count]), time.perf_counter() - start)

    def reduce(self) -> Reduction:
        result = self.folder / "reduced"
        return self.measure(lambda: self.run("reduce", *self.cell, "--yes", "--out", result), result)

    def reduce_with_cvise(self, budget: int) -> Reduction:
        """Returns the last program that C-Vise accepted. A test that starts within the budget may finish."""
        work, best, spent = self.folder / "cvise", self.folder / "cvise-best", self.folder / "cvise-spent"
        names = [path.name for path in self.case.files]
        best.mkdir()
        for path in self.case.files:
            shutil.copy(path, best)
        write_script(
            work / "budgeted.sh",
            f'[ "$(wc -l <{shlex.quote(str(self.count))})" -lt {budget} ] ||\n'
            f"    {{ touch {shlex.quote(str(spent))}; exit 1; }}\n"
            f"{shlex.quote(str(work / 'interesting.sh'))} && {shlex.join(['cp', *names, str(best)])}\n",
        )
        # With one test at a time, C-Vise wastes no runs on candidates that another has overtaken.
        command = [path_of("cvise"), "--n", "1", *["--not-c"] * (not self.case.is_c), "./budgeted.sh", *names]
        log = self.folder / "cvise.log"

        def until_spent() -> None:
            with log.open("w") as output:
                cvise = subprocess.Popen(
                    command,
                    cwd=work,
                    env=self.env,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            try:
                while cvise.poll() is None and not spent.exists():
                    time.sleep(0.1)
            finally:
                if cvise.poll() is None:
                    os.killpg(cvise.pid, signal.SIGKILL)
                    cvise.wait()
            if not spent.exists() and (cvise.returncode != 0 or "done" not in log.read_text(errors="replace")):
                raise RuntimeError(f"C-Vise failed on {self.case.name}:\n{log.read_text(errors='replace')}")

        return self.measure(until_spent, best)


class Table:
    def __init__(self) -> None:
        self.missed = False
        print("| Program | Faultline | Against | Goal | Result |\n|---|---|---|---|---|", flush=True)

    def add(self, what: str, ours: Reduction, against: str, goal: str, met: bool, fault: str | None) -> None:
        met = met and fault is None
        self.missed |= not met
        result = "met" if met else "**missed**" + (f": {fault}" if fault else "")
        print(f"| {what} | {ours} | {against} | {goal} | {result} |", flush=True)


def title_of(case: Case) -> str:
    kind = "a crash" if case.crash else "a wrong answer"
    files = f" in {len(case.files)} files" if len(case.files) > 1 else ""
    return f"`{case.name}`: {kind} in {lines_of(case.files):,} lines of {'C' if case.is_c else 'Fortran'}{files}"


def report_size(table: Table, case: Case, ours: Reduction, fault: str | None) -> None:
    lines, runs = (20, 300) if case.crash else (25, 1000)
    goal = f"at most {lines} lines and {runs:,} runs" + ("" if case.crash else ", still defined")
    table.add(title_of(case), ours, "", goal, ours.lines <= lines and ours.runs <= runs, fault)


def report_cvise(table: Table, case: Case, ours: Reduction, theirs: Reduction, fault: str | None) -> None:
    against = f"C-Vise, {theirs}"
    if not case.crash:
        against += "; its test keeps the original checksum, and cannot compute a new one or see undefined behaviour"
    factor, goal = (1, "no more than its lines") if case.is_c else (10, "at most a tenth of its lines")
    table.add(f"`{case.name}` beside C-Vise", ours, against, goal, factor * ours.lines <= theirs.lines, fault)


def listing_of(case: Case, reduction: Reduction) -> str:
    return "".join(f"\n==> {case.name}: {path.name} <==\n{path.read_text()}" for path in reduction.files)


def main() -> None:
    names = [case.name for case in CASES] + [f"{name}-x10" for name in TENFOLD]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faultline", type=Path, help="the program to measure")
    parser.add_argument(
        "--case", action="append", choices=names, help="only this case; may be repeated. NAME-x10 also runs NAME"
    )
    parser.add_argument("--no-cvise", action="store_true", help="leave out the comparison with C-Vise")
    parser.add_argument("--show", action="store_true", help="print the reduced programs after the table")
    args = parser.parse_args()
    faultline: Path = args.faultline.resolve()
    chosen: list[str] = args.case or names

    table = Table()
    listings = []
    with tempfile.TemporaryDirectory(prefix="faultline-reduction-") as scratch:
        for case in CASES:
            with_larger = f"{case.name}-x10" in chosen
            if case.name not in chosen and not with_larger:
                continue
            lab = Lab(faultline, case, Path(scratch, case.name))
            ours = lab.reduce()
            fault = fault_in(case, ours.files)
            report_size(table, case, ours, fault)
            listings.append(listing_of(case, ours))
            if not args.no_cvise:
                report_cvise(table, case, ours, lab.reduce_with_cvise(ours.runs), fault)
            if with_larger:
                larger = tenfold(case, Path(scratch, f"{case.name}-source"))
                more = Lab(faultline, larger, Path(scratch, larger.name)).reduce()
                against, goal = f"`{case.name}`, {ours.runs:,} runs", "at most twice the runs"
                fault = fault_in(larger, more.files)
                table.add(title_of(larger), more, against, goal, more.runs <= 2 * ours.runs, fault)
                listings.append(listing_of(larger, more))
    if args.show:
        print(*listings, sep="", end="")
    sys.exit(table.missed)


if __name__ == "__main__":
    main()
