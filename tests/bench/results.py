"""Generates a finding's result rows, and the gzipped files that hold them."""

import gzip
import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from catalog import BASES, CAMPAIGN, MACHINES, Record, compiler, family_of
from faults import OK, Fault
from plans import Plan

ENVS = "abcd"
START = datetime.fromisoformat("2026-10-01T00:00:00")
COMPILE_SECONDS = {"afar": 7.0, "cce": 24.0, "nvhpc": 10.0, "gcc": 2.0}
PASS = Fault("", "", "", OK, "{right}\n")


class Run(NamedTuple):
    toolchain: str
    machine: str
    mode: int
    env: str
    fault: Fault
    variant: str = "repro"


def planned_fault(plan: Plan, toolchain: str, mode: int) -> Fault:
    fault = plan.failing.get(toolchain, PASS)
    return PASS if fault is plan.fault and plan.mode not in (None, mode) else fault


def campaign(rng: Random, plan: Plan) -> Iterator[Run]:
    """Yields the runs of an orderly campaign: nearly every cell, in four environments that nearly always agree."""
    for toolchain, machine, mode in CAMPAIGN:
        fault = planned_fault(plan, toolchain, mode)
        if rng.random() < 0.01:
            continue
        flaky = rng.choice(ENVS) if fault.head.startswith("RUN") and fault is not PASS and rng.random() < 0.03 else ""
        for env in ENVS:
            yield Run(toolchain, machine, mode, env, PASS if env == flaky else fault)
            if "control" in plan.case and machine in ("tuolumne", "wingtip") and family_of(toolchain) != "gcc":
                yield Run(toolchain, machine, mode, env, PASS, "control")


def observation(rng: Random, plan: Plan, fault: Fault, file: str) -> str:
    if fault is PASS:
        # A fifth of the programs time themselves, so even their passing outputs differ.
        timing = f"kernel time {rng.uniform(0.01, 90):.4f} ms\n" if plan.line % 5 == 0 else ""
        return f"{OK}\n{timing}{plan.expected}\n"
    body = fault.body.format(
        file=file,
        line=plan.line,
        name=plan.name,
        wrong=f"{plan.label}{-plan.value // 3 - plan.line}",
        addr=hex(0x7F0000000000 + (rng.getrandbits(28) << 12)),
        agent=hex(0x550000000000 + (rng.getrandbits(32) << 4)),
        node=rng.randint(2, 9),
        tmp=f"{rng.getrandbits(32):08x}",
    )
    return f"{fault.head}\n{body}"


def make_row(rng: Random, plan: Plan, case: Record, run: Run, sha: str) -> Record:
    """Returns a row without its date. The file that takes the row supplies that."""
    row: Record = {
        "case": case["id"],
        "variant": run.variant,
        "tc": run.toolchain,
        "machine": run.machine,
        "mode": run.mode,
        "env": run.env,
        "sha": sha,
    }
    arch = MACHINES[run.machine]["arch"] if run.machine in MACHINES else "gfx90a"
    driver = compiler(run.toolchain, arch, run.mode, plan.model, plan.lang)
    if driver is None:
        return row | {"obs": "NOT_APPLICABLE"}
    file = case.get("filename") or f"{case['id']}.{plan.lang}"
    stage, status = run.fault.head.split()[:2]
    code = int(status.removeprefix("rc="))
    row["obs"] = observation(rng, plan, run.fault, file)
    row["cmd"] = f"{driver} {case.get('opt', '-O2')} {file} -o repro"
    seconds = COMPILE_SECONDS[BASES[run.toolchain]["family"]] * rng.uniform(0.4, 1.5)
    row["compile_s"] = 300.0 if stage == "COMPILE_TIMEOUT" else round(seconds, 1)
    row["compile_rc"] = code if stage.startswith("COMPILE") else 0
    if stage.startswith("RUN"):
        row["gpu"] = rng.getrandbits(2)
        row["run_rc"] = code
        row["run_s"] = 120.0 if stage == "RUN_TIMEOUT" else round(0.1 + rng.expovariate(0.5), 1)
    return row


def file_of(plan: Plan, run: Run) -> str:
    if family_of(run.toolchain) == "gcc":
        return f"results-site/site-{run.machine}-gcc.{run.env}"
    if run.machine == "wingtip" and run.variant == "control" and run.env in "ad":
        return f"results-compact/wingtipfix.{run.env}"
    if run.machine == "tioga" or (plan.home == "cases.json" and run.machine in ("tuolumne", "wingtip")):
        return f"results-compact/{run.machine}.{run.env}"
    return f"results-site/site-{run.machine}.{run.env}"


class ResultFiles:
    """Streams rows to their files, so that memory does not grow with the checkout."""

    def __init__(self, checks: Path, rng: Random) -> None:
        self.count = 0
        self._checks = checks
        self._rng = rng
        self._encode = json.JSONEncoder(sort_keys=True).encode
        self._files: dict[str, gzip.GzipFile] = {}
        self._clocks: dict[str, datetime] = {}
        self._pending: dict[str, list[str]] = {}

    def add(self, name: str, row: Record) -> None:
        if name not in self._files:
            path = self._checks / f"{name}.jsonl.gz"
            path.parent.mkdir(parents=True, exist_ok=True)
            self._files[name] = gzip.GzipFile(path, "wb", compresslevel=6, mtime=0)
            self._clocks[name] = START + timedelta(seconds=self._rng.randrange(10**6))
            self._pending[name] = []
        self._clocks[name] += timedelta(seconds=1 + self._rng.getrandbits(5))
        self._pending[name].append(self._encode(row | {"date": self._clocks[name].isoformat()}) + "\n")
        self.count += "/versions" not in name
        if len(self._pending[name]) == 200:
            self._flush(name)

    def _flush(self, name: str) -> None:
        self._files[name].write("".join(self._pending[name]).encode())
        self._pending[name].clear()

    def close(self) -> None:
        for name, file in self._files.items():
            self._flush(name)
            file.close()
