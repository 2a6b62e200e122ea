"""Measures Faultline against its speed goals, each beside its baseline. docs/performance.md gives the method."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import parallel
import reruns
import suitefiles

HERE = Path(__file__).resolve().parent
SIZES = (350, 900, 9000)
FRAME_MS = 16
PAUSE_MS = 60
MEMORY_MB = 400
COMPARE_MB = 500
# These are the multiples of the script's time that an import took when it held the whole file in memory.
SUITE_IMPORT_LIMITS = {"lit JSON": 2.8, "JUnit": 1.35, "DejaGnu": 2.5}


@dataclass
class Cost:
    seconds: float
    megabytes: float


@dataclass
class Imports:
    faultline: float
    script: float
    refresh: float
    launch: float
    megabytes: float


def cost_of(*command: str | Path) -> Cost:
    os.sync()  # This keeps a run from paying for the writes of the one before.
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def seconds_to_draw(*command: str | Path) -> float:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        if process.stdout is None or process.stdout.readline() != "drawn\n":
            raise RuntimeError(f"{command[0]} drew nothing")
        return time.perf_counter() - start


def checkout_of(size: int, folder: Path) -> Path:
    checkout = folder / f"checkout-{size}"
    if not (checkout / "site/inputs/citations.json").exists():
        subprocess.run([sys.executable, "-B", HERE / "generate.py", checkout, "--findings", str(size)], check=True)
    return checkout


def median(costs: list[Cost]) -> float:
    return statistics.median(cost.seconds for cost in costs)


def measure_imports(faultline: Path, checkout: Path, workspace: Path, rounds: int) -> Imports:
    table = workspace.with_suffix(".baseline")
    ours, script, refresh, launch = [], [], [], []
    for _ in range(rounds):
        workspace.unlink(missing_ok=True)
        script.append(cost_of(sys.executable, "-B", HERE / "baseline.py", checkout, table))
        table.unlink()
        ours.append(cost_of(faultline, "import", checkout, "-w", workspace))
        refresh.append(cost_of(faultline, "refresh", "-w", workspace))
        launch.append(cost_of(faultline, "--version"))
    return Imports(median(ours), median(script), median(refresh), median(launch), max(cost.megabytes for cost in ours))


class Table:
    def __init__(self) -> None:
        self.missed = False
        print("| What | Measured | Against | Result | Goal |\n|---|---|---|---|---|")

    def add(self, what: str, measured: str, against: str, value: float, limit: float | None, unit: str) -> None:
        missed = limit is not None and value > limit
        self.missed |= missed
        goal = "" if limit is None else f"at most {limit:g}{unit}"
        print(f"| {what} | {measured} | {against} | {value:.3g}{unit}{' **missed**' * missed} | {goal} |", flush=True)

    def ratio(self, what: str, seconds: float, base: float, name: str, limit: float | None) -> None:
        self.add(what, f"{seconds:.3g} s", f"{name}, {base:.3g} s", seconds / base, limit, "x")


def report_imports(table: Table, imports: dict[int, Imports]) -> None:
    for size, cost in imports.items():
        table.ratio(f"Import {size:,}", cost.faultline, cost.script, "the script", 0.6 if size == SIZES[2] else 1)
    small, large = imports[SIZES[1]], imports[SIZES[2]]
    table.ratio("Ten times the data", large.faultline, small.faultline, f"{SIZES[1]} findings", 11)
    table.add(f"Memory, importing {SIZES[2]:,}", "peak resident", "", large.megabytes, MEMORY_MB, " MB")
    for size, cost in imports.items():
        refresh, first = cost.refresh - cost.launch, cost.faultline - cost.launch
        against = f"its import, {first:.3g} s"
        table.add(f"Refresh {size:,}, nothing changed", f"{refresh:.2g} s", against, 100 * refresh / first, 5, "%")


def report_window(table: Table, build: Path, workspace: Path, checkout: Path, rounds: int) -> None:
    listed = subprocess.check_output([build / "bin/faultline", "list", "--all", "--json", "-w", workspace])
    first = json.loads(listed)[0]["id"]
    program = next((checkout / "data/findings").glob(first + ".*"))
    bare, ours = [], []
    for _ in range(rounds):
        bare.append(seconds_to_draw(build / "bench/bench_bare", program))
        ours.append(seconds_to_draw(build / "bench/bench_window", "start", workspace))
    table.ratio("Start to a drawn matrix", statistics.median(ours), statistics.median(bare), "a bare window", 2)

    cells = json.loads(subprocess.check_output([build / "bin/faultline", "show", first, "--json", "-w", workspace]))
    older, newer = list(dict.fromkeys(cell["toolchain"] for cell in cells["cells"]))[:2]
    comparing = median(
        [cost_of(build / "bin/faultline", "compare", older, newer, "-w", workspace) for _ in range(rounds)]
    )
    table.ratio("Compare two releases", comparing, statistics.median(ours), "starting the app", 1)

    printed = subprocess.check_output([build / "bench/bench_window", "use", workspace, str(PAUSE_MS)])
    times: dict[str, list[float]] = json.loads(printed)
    for key, what in (("whole", "Select a finding, with its messages and program"), ("search", "Type a search letter")):
        ordered = sorted(times[key])
        typical = f"median {statistics.median(ordered):.3g} ms of {len(ordered)}"
        table.add(what, typical, "", ordered[math.ceil(0.95 * len(ordered)) - 1], FRAME_MS, " ms for 95%")


def report_reruns(table: Table, faultline: Path, config: Path, rounds: int) -> None:
    ours, loop = reruns.measure(faultline, config, rounds)
    table.ratio(f"Rerun {reruns.CELLS} cells over ssh", ours, loop, "a shell loop", 1.2)
    for where, (ours, xargs) in parallel.measure_programs(faultline, config, rounds, threaded=False).items():
        table.ratio(
            f"Rerun {parallel.PROGRAMS} programs {where}", ours, xargs, "xargs", 1.15 if where == "here" else 1.2
        )
    for where, (ours, xargs) in parallel.measure_programs(faultline, config, rounds, threaded=True).items():
        table.ratio(f"Rerun {parallel.PROGRAMS} programs with threads {where}", ours, xargs, "xargs", None)
    cost = parallel.measure_own_cost(faultline, config, rounds)
    few, many = f"4 workers, {1000 * cost[4]:.3g} ms", f"{1000 * cost[64]:.3g} ms"
    table.add("Own cost for each run, 64 workers", many, few, cost[64] / cost[4], 1.25, "x")


def report_suite_format(table: Table, build: Path, form: str, workspace: Path, rounds: int) -> None:
    """Leaves both releases' results in the workspace."""
    faultline = build / "bin/faultline"
    files = {f"LLVM {release}": suitefiles.file_of(form, release, build / "bench") for release in (18, 19)}
    plain = workspace.with_suffix(".baseline")
    script, imports, comparing = [], [], []
    for _ in range(rounds):
        workspace.unlink(missing_ok=True)
        for toolchain, file in files.items():
            script.append(cost_of(sys.executable, "-B", HERE / "suitefiles.py", file, plain))
            plain.unlink()
            labels = ("--toolchain", toolchain, "--target", "A100")
            imports.append(cost_of(faultline, "import", file, *labels, "-w", workspace))
        comparing.append(cost_of(faultline, "compare", *files, "--json", "-w", workspace))
    what = f"a million tests, {form}"
    table.ratio(f"Import {what}", median(imports), median(script), "the script", SUITE_IMPORT_LIMITS[form])
    table.add("Its memory", "peak resident", "", max(cost.megabytes for cost in imports), MEMORY_MB, " MB")
    table.ratio("`compare --json` of two such files", median(comparing), 2 * median(imports), "their imports", 1)
    table.add("Its memory", "peak resident", "", max(cost.megabytes for cost in comparing), COMPARE_MB, " MB")


def report_suites(table: Table, build: Path, scratch: Path, rounds: int) -> None:
    workspace = scratch / "suites.faultline"
    for form in suitefiles.WRITERS:
        report_suite_format(table, build, form, workspace, rounds)
    cost_of(build / "bin/faultline", "import", HERE.parent / "fixtures/page.txt", "-w", workspace)
    for page in ("Results", "Compare"):
        command: list[str | Path] = [build / "bench/bench_window", "note", workspace, page]
        waits: list[float] = [wait for _ in range(rounds) for wait in json.loads(subprocess.check_output(command))]
        typical = f"median {statistics.median(waits):.3g} ms of {len(waits)}"
        table.add(f"Store a note while {page} loads them", typical, "", max(waits) / 1000, 1, " s")


def report_findings(table: Table, build: Path, scratch: Path, rounds: int) -> None:
    checkouts = {size: checkout_of(size, build / "bench") for size in SIZES}
    workspaces = {size: scratch / f"{size}.faultline" for size in SIZES}
    faultline = build / "bin/faultline"
    report_imports(
        table, {size: measure_imports(faultline, checkouts[size], workspaces[size], rounds) for size in SIZES}
    )
    report_window(table, build, workspaces[SIZES[2]], checkouts[SIZES[2]], 5 * rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder; the generated inputs are kept in it")
    parser.add_argument("--rounds", type=int, default=5, help="of each import; starts get five times as many")
    parser.add_argument("--only", choices=("findings", "suites", "reruns"), help="measure only this part")
    args = parser.parse_args()
    build: Path = args.build.resolve()

    with tempfile.TemporaryDirectory(dir=build / "bench") as scratch:
        os.environ["XDG_CONFIG_HOME"] = scratch
        table = Table()
        if args.only in (None, "findings"):
            report_findings(table, build, Path(scratch), args.rounds)
        if args.only in (None, "suites"):
            report_suites(table, build, Path(scratch), args.rounds)
        if args.only in (None, "reruns"):
            report_reruns(table, build / "bin/faultline", Path(scratch), args.rounds)
    sys.exit(table.missed)


if __name__ == "__main__":
    main()
