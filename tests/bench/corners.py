"""Makes the valid but unusual input for --odd: plans, cases and rows that test the edge cases of the rules."""

from collections.abc import Iterator
from random import Random

from catalog import BASES, CAMPAIGN, MACHINES, TWINS, Record
from faults import EXIT, FAULTS, LOOKALIKES, Fault
from plans import Plan, derived_case
from results import ENVS, PASS, Run, file_of, make_row, planned_fault

AFFECTED = [
    [],
    ["gcc"],
    ["gcc_sm80"],
    ["gcc_g90"],
    ["gcc@1", "gcc_sm80@0"],
    ["afar_mi350x"],
    ["afar@1", "afar_g90"],
    ["cce20_g90@0", "cce20@1"],
    ["afar@1", "afar@0"],
    ["cce21_g90"],
    ["cce21_4"],
    ["cce21@1", "cce21_4@0"],
    ["cce21_4@1", "cce21@0"],
    ["cce21@0", "cce21_4"],
    ["cce20@1", "cce20"],
    ["cce19_g90@0", "nvhpc@2"],
    ["cce19", "nvhpc"],
    ["nvhpc@1"],
    ["nvhpc269@0", "afar"],
]
EXPECTS = [
    "ok",
    "ok",
    "re:^RUN_FAIL",
    "re:^RUN_OK(?!.*fail)",
    "outre:= ?\\d+$",
    "crash:",
    "compile:.",
    "runhang",
    "hang",
]
SYMPTOMS = ["hang", "runhang", "crash:", "crash:.", "compile:.", "compile:", "wrong", "wrong:rc=1", "out:fail", "ok"]
UNKNOWN_PLACES = [("elsewhere", 0), ("tioga", 1), ("tuolumne", 2), ("wingtip", 1)]
ALL_PLACES = [(name, mode["row_key"]) for name, machine in MACHINES.items() for mode in machine["modes"].values()]

_FUZZ_HEADER = "! Synthetic.\n! toolchain: afar (-O2)\n! failure: wrong_code (checksum differs): a decoy\n"
_EMPTY_PROGRAM = "program nothing\nend program nothing\n"
# These files under data/findings look like findings, but are not.
DECOYS = {
    "fuzz/no-header.f90": "! Synthetic.\n" + _EMPTY_PROGRAM,
    "fuzz/no-failure-line.f90": "! Synthetic.\n! toolchain: cce19 (-O2)\n" + _EMPTY_PROGRAM,
    "fuzz/no-toolchain-line.f90": "! Synthetic.\n! failure: ice (always): a decoy\n" + _EMPTY_PROGRAM,
    "fuzz/deeper/nested.f90": _FUZZ_HEADER + _EMPTY_PROGRAM,
    "fuzz/not-fortran.c": _FUZZ_HEADER.replace("!", "//") + "int main(void) { return 0; }\n",
    "controls/with-header.f90": _FUZZ_HEADER + _EMPTY_PROGRAM,
    "proposed/waiting.f90": "! Synthetic.\n" + _EMPTY_PROGRAM + "! site:\n! title: not listed yet\n! end site\n",
    "unlisted.f90": _FUZZ_HEADER + _EMPTY_PROGRAM,
}


def _base(entry: str) -> str:
    key = entry.partition("@")[0]
    return str(TWINS[key]["twin_of"]) if key in TWINS else key


def _bend_stored_case(rng: Random, plan: Plan, affected: list[str] | None) -> None:
    case = plan.case
    case["symptom"] = plan.fault.symptom
    if affected is not None:
        case["affected"] = affected
    if rng.random() < 0.3:
        case["symptom"] = rng.sample([case["symptom"], *rng.sample(SYMPTOMS, 2)], rng.randint(1, 3))
    if rng.random() < 0.25:
        case["expect"] = rng.choice(EXPECTS)
    elif rng.random() < 0.15:
        del case["expect"]
    if "control" in case and rng.random() < 0.6:
        case |= {"control_expect": rng.choice(EXPECTS), "control_opt": "-O0", "control_run_env": {"STACK": "64M"}}
    if rng.random() < 0.1:
        case["id"] = "renamed-" + case["id"]
    if rng.random() < 0.1:
        case |= {"filename": f"forced.{plan.lang}", "flags": {"all": "-g", "cce": "-h noomp_simd"}, "run_s": 30}
    if rng.random() < 0.2:
        case["future_key"] = {"nested": [1, None, "text"]}


def bend_plan(rng: Random, plan: Plan) -> list[Fault]:
    """Changes the plan in place and returns the faults that its stray rows draw from."""
    pool = rng.sample(FAULTS, 4)
    if rng.random() < 0.65:
        outcome, symptom, members = rng.choice(LOOKALIKES)
        pool = [Fault("", outcome, symptom, head, body) for head, body in members]
        plan.fault = rng.choice([pool[0], rng.choice(pool)])
        plan.failing = {key: plan.fault if key in plan.toolchains else rng.choice(pool) for key in plan.failing}
    affected = list(rng.choice(AFFECTED)) if rng.random() < 0.5 else None
    if affected:
        plan.toolchains = list(dict.fromkeys(entry.partition("@")[0] for entry in affected))
        plan.failing = dict.fromkeys(map(_base, affected), plan.fault)
    chance = rng.choice([0, 0, 0.2, 0.6])
    plan.failing |= {key: rng.choice(pool) for key in BASES if key not in plan.failing and rng.random() < chance}
    if rng.random() < 0.12:
        plan.failing = {key: fault for key, fault in plan.failing.items() if key not in map(_base, plan.toolchains)}

    if plan.home == "cases.json":
        _bend_stored_case(rng, plan, affected)
    else:
        plan.home = rng.choice([None, None, plan.home])
        if not plan.fuzz and rng.random() < 0.15:
            # Only a whole word of the file stem selects OpenACC.
            folder, _, stem = plan.id.rpartition("/")
            plan.id = rng.choice([f"acc/{stem}", f"x-acc-y/{stem}", f"{folder or 'ports'}/{stem}-access"])
        plan.case = derived_case(plan)
    if rng.random() < 0.1:
        plan.site.append(("devices", rng.choice(["all", "all afar cce21"])))
    if rng.random() < 0.1:
        plan.site.append(("report", "https://tracker.invalid/issues/12"))
    if rng.random() < 0.06:
        plan.site = []
    return [plan.fault, *pool]


def cases_of(rng: Random, plan: Plan) -> list[Record]:
    """Returns the finding's case, sometimes with an extra one that the importer must not choose, in file order."""
    if plan.home != "cases.json" or rng.random() > 0.3:
        return [plan.case]
    extra = plan.case | {"id": plan.case["id"] + "-O0", "opt": "-O0", "affected": list(BASES), "symptom": "re:."}
    wins_by_name = plan.case["id"] == plan.id.rpartition("/")[2]
    return [extra, plan.case] if wins_by_name else [plan.case, extra]


def _cell_faults(rng: Random, fault: Fault, pool: list[Fault], noise: float) -> list[tuple[str, Fault]]:
    """Returns (env, fault) for each run of one cell."""
    if rng.random() >= noise:
        return [(env, fault) for env in ENVS]
    other = rng.choice([PASS, *pool])
    odd_env = rng.choice(ENVS)
    shapes = [
        [],
        [(env, other) for env in ENVS],
        [(env, fault) for env in rng.sample(ENVS, rng.randint(1, 3))],
        [(env, other if env == odd_env else fault) for env in ENVS],
        [(env, other if env in "ad" else fault) for env in ENVS],
        [(env, fault) for env in ENVS] + [(odd_env, other)],
        [("a", fault), ("a", fault), ("b", other), ("d", fault)],
        [("a", fault), ("c", other)],
        [(env, rng.choice(pool)) for env in ENVS],
    ]
    return rng.choice(shapes)


def _runs(rng: Random, plan: Plan, pool: list[Fault]) -> Iterator[Run]:
    if any("@" in entry for entry in plan.case["affected"]) and rng.random() < 0.4:
        # Modes in the affected set show only when nothing fails and one mode was never run.
        only = rng.choice([0, 1])
        yield from (Run(key, machine, mode, "a", PASS) for key, machine, mode in CAMPAIGN if mode == only)
        return
    noise = rng.choice([0, 0.05, 0.2, 0.5])
    skipped = rng.choice([[]] * 10 + [list(BASES), [_base(key) for key in plan.toolchains], rng.sample(list(BASES), 3)])
    for toolchain, machine, mode in CAMPAIGN:
        if toolchain in skipped:
            continue
        for env, fault in _cell_faults(rng, planned_fault(plan, toolchain, mode), pool, noise):
            yield Run(toolchain, machine, mode, env, fault)
        if rng.random() < (0.5 if "control" in plan.case else 0.02):
            yield Run(toolchain, machine, mode, rng.choice(ENVS), rng.choice([PASS, *pool]), "control")
    for _ in range(rng.choice([0, 0, 2, 6])):
        toolchain = _base(rng.choice([*plan.toolchains, rng.choice(list(BASES))]))
        machine, mode = rng.choice(rng.choice([UNKNOWN_PLACES, ALL_PLACES]))
        yield Run(toolchain, machine, mode, rng.choice(ENVS), rng.choice(pool))


def _without_result(row: Record, obs: str) -> Record:
    return {key: row[key] for key in ("case", "variant", "tc", "machine", "mode", "env")} | {"obs": obs}


def odd_rows(rng: Random, plan: Plan, case: Record, pool: list[Fault], sha: str) -> Iterator[tuple[str, Record]]:
    """Yields (file, row) pairs."""
    mishaps = ["harness", "harness without mode", "not applicable", "either"]
    broken = {cell: rng.choice(mishaps) for cell in rng.sample(CAMPAIGN, rng.choice([0, 0, 1, 4]))}
    for run in _runs(rng, plan, pool):
        row = make_row(rng, plan, case, run, sha)
        name = file_of(plan, run)
        mishap = broken.get((run.toolchain, run.machine, run.mode))
        if mishap == "either" or (mishap is None and rng.random() < 0.01):
            mishap = rng.choice(mishaps[:3])
        if mishap == "not applicable":
            row = _without_result(row, "NOT_APPLICABLE")
        elif mishap:
            row = _without_result(row, "HARNESS_ERROR the job lost its node")
            if mishap == "harness without mode":
                del row["mode"]
        if "mode" in row and rng.random() < 0.1:
            row["mode"] = str(row["mode"])
        if run.variant == "repro" and rng.random() < 0.1:
            del row["variant"]
        if rng.random() < 0.03:
            row |= {"future_key": {"obs": ["RUN_OK", 1.5e3, None], "note": 'é "\\ 😀'}, "sha": "0" * 12}
        if rng.random() < 0.03:
            # A file's name says nothing about its rows, but it does decide their order.
            name = rng.choice(["results-compact/wingtipfix.a", "results-site/site-tuolumne.d"])
        yield name, row
        if rng.random() < 0.005:
            ignored = row | {"obs": f"{EXIT}\nignored=1\n"}
            missing = rng.choice(["obs", "machine"])
            yield "results-compact/tuolumne.a", {key: value for key, value in ignored.items() if key != missing}
            yield "results-compact/versions.wingtip", ignored
            yield name, ignored | {"case": "belongs-to-no-finding"}


def bend_entry(rng: Random, plan: Plan, entry: Record) -> None:
    """Drops optional index fields and adds rare ones."""
    for key in ("modes", "arch", *(["lang"] if plan.lang == "f90" else []), *([] if plan.home else ["expected"])):
        if rng.random() < 0.3:
            del entry[key]
    rare: Record = {
        "message": "unbalanced ( [ *",
        "scope": rng.choice(["host+device", "out_of_scope"]),
        "source": "holdout",
        "sites": {"afar": "lower.cpp:88"},
        "future_key": [1, {"deep": True}],
    }
    entry |= {key: value for key, value in rare.items() if rng.random() < 0.1}
