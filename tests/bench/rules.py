"""Applies OffTarget's rules from rows to cells to a status. It aims at clarity and shares no code with the importer."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

Record = dict[str, Any]
Signature = tuple[str, str]

ICE = re.compile(
    r"internal compiler error|\binternal\b|segmentation fault|please submit|stack dump|llvm error|error in backend"
    r"|assertion .* failed|signal \d",
    re.IGNORECASE,
)
LINK = re.compile(r"undefined symbol|undefined reference|nvlink|\b(ld|ld\.lld|lld):", re.IGNORECASE)
DIAGNOSTIC = re.compile(r"error|-S-|-F-|fatal|internal|undefined|abort", re.IGNORECASE)
TALLY = re.compile(r"\s*\d+ inform,\s+\d+ warnings?,", re.IGNORECASE)
FILE_NAME = re.compile(r"\.(c|h|cc|cpp|f|f90|f95|f03|f08)\b", re.IGNORECASE)
NUMBER = re.compile(r"0x[0-9a-f]+|[-+]?\d+\.?\d*([eE][-+]?\d+)?")
STATUSES = ["open", "changed", "fixed", "not-reproduced", "not-run"]


class Toolchain(NamedTuple):
    key: str
    family: str
    version: str
    label: str
    rank: int
    gpu: str
    targets: list[str] | None
    unsupported: list[str]


class Target(NamedTuple):
    key: str
    short: str
    machine: str
    mode: str
    gpu: str


class Cell(NamedTuple):
    state: str
    reason: str = ""


Matrix = dict[str, dict[Target, Cell]]  # The keys are toolchain keys.
Affected = dict[str, set[str]]  # This maps a toolchain key to its modes. "" stands for all modes.
NOT_APPLICABLE = Cell("na", "not applicable")


def _split(obs: str) -> tuple[str, bool, str]:
    """Returns the stage, whether a signal ended the run, and the body."""
    head, _, body = obs.partition("\n")
    return head.partition(" ")[0], " signal=" in head, body


def matches(pattern: str, obs: str) -> bool:
    kind, _, argument = pattern.partition(":")
    stage, signalled, body = _split(obs)

    def found(text: str) -> bool:
        return re.search(argument, text, re.DOTALL) is not None

    match kind:
        case "compile":
            return stage == "COMPILE_FAIL" and found(body)
        case "hang":
            return stage == "COMPILE_TIMEOUT"
        case "runhang":
            return stage == "RUN_TIMEOUT"
        case "crash":
            return stage == "RUN_FAIL" and (argument in ("", ".") or found(body))
        case "out":
            return stage == "RUN_OK" and argument in body
        case "outre":
            return stage == "RUN_OK" and found(body)
        case "ok":
            return stage == "RUN_OK" and not re.search(r"\bcheck=fail\b", body)
        case "re":
            return found(obs)
        case "wrong":
            return (stage == "RUN_OK" or (stage == "RUN_FAIL" and not signalled)) and found(obs)
    raise ValueError(f"unknown pattern {pattern!r}")


def run_class(case: Record, obs: str) -> str:
    stage = _split(obs)[0]
    if stage in ("NOT_APPLICABLE", "HARNESS_ERROR"):
        return "NA" if stage == "NOT_APPLICABLE" else "H"
    if matches(case.get("expect", "ok"), obs):
        return "P"
    symptoms = case["symptom"] if isinstance(case["symptom"], list) else [case["symptom"]]
    return "R" if any(matches(symptom, obs) for symptom in symptoms) else "X"


def _squeeze(text: str) -> str:
    return " ".join(text.lower().split())[:120]


def _norm(line: str) -> str:
    tokens = [token for token in line.split() if "/" not in token and not FILE_NAME.search(token)]
    return _squeeze(NUMBER.sub("", " ".join(tokens)))


def signature(obs: str) -> Signature:
    """Committed rows are already scrubbed, so nothing is scrubbed here."""
    stage, signalled, body = _split(obs)
    lines = [line for line in body.split("\n") if line.strip()] or [""]
    if stage == "COMPILE_FAIL":
        kind = "ice" if ICE.search(body) else "link" if LINK.search(body) else "reject"
        diagnostics = [line for line in lines if DIAGNOSTIC.search(line) and not TALLY.match(line)]
        return kind, _norm((diagnostics or lines)[0])
    if stage == "RUN_FAIL" and signalled:
        return "crash", _norm(lines[0])
    if stage in ("RUN_OK", "RUN_FAIL"):
        return "wrong", _squeeze(next((line for line in reversed(lines) if "=" in line), ""))
    return stage.lower(), ""


def affected_set(entries: list[str], catalog: Record) -> Affected:
    affected: Affected = {}
    for entry in entries:
        key, _, mode = entry.partition("@")
        affected.setdefault(key, set()).add(mode)
    for key, toolchain in catalog.items():
        if toolchain.get("regression_of") in affected:
            affected[key] = affected[toolchain["regression_of"]]
    for key in list(affected):
        if base := catalog.get(key, {}).get("twin_of"):
            affected.setdefault(base, affected[key])
    return affected


def _nondeterministic(rows: list[Record]) -> bool:
    by_env: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        by_env[row["env"]].add(row["class"])
    if not any("R" in classes for classes in by_env.values()):
        return False
    repeat_differs = "a" in by_env and "d" in by_env and by_env["a"] != by_env["d"]
    return repeat_differs or any(len(classes) > 1 for classes in by_env.values())


def _cell(rows: list[Record], affected: bool, references: set[Signature]) -> Cell:
    if not rows:
        return Cell("unknown", "not run")
    if all(row["class"] == "NA" for row in rows):
        return NOT_APPLICABLE
    rows = [row for row in rows if row["class"] not in ("NA", "H")]
    classes = {row["class"] for row in rows}
    if not classes:
        return Cell("unknown", "no result")
    if len(classes) > 1:
        return Cell("unknown", "varies between " + ("runs" if _nondeterministic(rows) else "environments"))
    if classes != {"R"}:
        return Cell("correct" if classes == {"P"} else "fails-differently")
    if affected:
        return Cell("fails-like")
    if not references:
        return Cell("unknown", "fails, but no run of an affected compiler to compare with")
    return Cell("fails-like" if signature(rows[0]["obs"]) in references else "fails-differently")


def matrix(
    case: Record, rows: list[Record], affected: Affected, toolchains: list[Toolchain], targets: list[Target]
) -> Matrix:
    """`rows` are the case's reproducer rows in load order."""
    rows = [row | {"class": run_class(case, row["obs"])} for row in rows]
    references = {signature(row["obs"]) for row in rows if row["class"] == "R" and row["tc"] in affected}
    placed = defaultdict(list)
    for row in rows:
        placed[row["tc"], row["machine"], str(row.get("mode"))].append(row)

    def cell(toolchain: Toolchain, target: Target) -> Cell:
        omitted = toolchain.targets is not None and target.key not in toolchain.targets
        if omitted or toolchain.gpu != target.gpu or case.get("model", "omp") in toolchain.unsupported:
            return NOT_APPLICABLE
        return _cell(placed[toolchain.key, target.machine, target.mode], toolchain.key in affected, references)

    return {toolchain.key: {target: cell(toolchain, target) for target in targets} for toolchain in toolchains}


def _where(cells: Matrix, family: list[Toolchain], rank: int, state: str) -> set[Target]:
    keys = [toolchain.key for toolchain in family if toolchain.rank == rank]
    return {target for key in keys for target, cell in cells[key].items() if cell.state == state}


def _families(toolchains: list[Toolchain]) -> list[list[Toolchain]]:
    names = dict.fromkeys(toolchain.family for toolchain in toolchains)
    return [[toolchain for toolchain in toolchains if toolchain.family == name] for name in names]


def _family_status(cells: Matrix, family: list[Toolchain], affected: Affected) -> tuple[str, str | None]:
    """A family without an affected cell has the status not-run, which is the overall default too."""
    failing = [toolchain.rank for toolchain in family if _where(cells, family, toolchain.rank, "fails-like")]
    if not failing:
        ran = any(
            cell.state in ("correct", "fails-differently") and affected.get(toolchain.key, set()) & {"", target.mode}
            for toolchain in family
            for target, cell in cells[toolchain.key].items()
        )
        return "not-reproduced" if ran else "not-run", None
    broken = _where(cells, family, max(failing), "fails-like")
    later = sorted({(toolchain.rank, toolchain.version) for toolchain in family if toolchain.rank > max(failing)})
    for rank, version in later:
        if broken & _where(cells, family, rank, "fails-differently"):
            return "changed", version
    for rank, version in later:
        if broken <= _where(cells, family, rank, "correct"):
            return "fixed", version
    return "open", None


def status(cells: Matrix, toolchains: list[Toolchain], affected: Affected) -> tuple[str, str | None]:
    """Returns the overall status and its bare version. The first family wins a tie."""
    statuses = [_family_status(cells, family, affected) for family in _families(toolchains)]
    return min(statuses, key=lambda entry: STATUSES.index(entry[0]))


def regression(cells: Matrix, toolchains: list[Toolchain]) -> bool:
    return any(
        _where(cells, family, toolchain.rank, "fails-like") & _where(cells, family, toolchain.rank - 1, "correct")
        for family in _families(toolchains)
        for toolchain in family
    )
