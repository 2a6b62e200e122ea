"""Decides what each synthetic finding is about, and which compilers fail on it."""

from dataclasses import dataclass, field
from random import Random

from catalog import BASES, FAMILIES, Record, family_of
from faults import FAULTS, Fault

NOUNS = [
    "flux", "mass", "grid", "halo", "cell", "edge", "face", "node", "rho", "vel", "temp", "coef", "diag", "rhs", "phi",
    "psi", "field", "weight", "bucket", "stride", "tile", "panel", "slab", "ghost", "source", "sink", "energy",
    "strain", "spin", "charge", "mesh", "bound", "table", "level", "wave", "depth", "drag", "heat", "ion", "orbit",
]  # fmt: skip
TOPICS = [
    "allocatable", "pointer", "reduction", "collapse", "atomic", "mapper", "descriptor", "private", "firstprivate",
    "section", "derived-type", "nested", "simd", "teams", "update", "present", "routine", "async", "strided",
    "optional", "recursive", "module", "complex", "assumed-shape", "xnack1",
]  # fmt: skip
FOLDERS = ["", "", "catalog/", "harvest/", "stress/", "apps/", "suites/", "mutants/", "kernels/", "probes/", "ports/"]
OUTCOMES = {
    "wrong_answer": 34,
    "crash": 18,
    "rejected": 17,
    "ice": 14,
    "run_error": 11,
    "timeout": 4,
    "fell_back_to_host": 2,
}
RELEASES = {
    "afar": [["afar"]],
    "cce": [
        ["cce19"],
        ["cce19", "cce20"],
        ["cce20"],
        ["cce21"],
        ["cce20", "cce21"],
        ["cce19", "cce20", "cce21"],
        ["cce19", "cce20", "cce21"],
    ],
    "nvhpc": [["nvhpc"], ["nvhpc269"], ["nvhpc", "nvhpc269"]],
    "gcc": [["gcc"], ["gcc_sm80"], ["gcc", "gcc_sm80"]],
}


@dataclass
class Plan:
    id: str
    lang: str
    model: str
    fuzz: bool  # A fuzz finding is described by its header, not by the index.
    toolchains: list[str]
    mode: int | None  # If this is set, only this row key fails.
    fault: Fault
    failing: dict[str, Fault]  # The keys are base toolchains. All other toolchains pass.
    name: str
    line: int
    label: str  # The program prints this, and then a number.
    value: int
    home: str | None  # This file stores the case. With None, the case is left to be derived.
    case: Record = field(default_factory=dict)
    site: list[tuple[str, str]] = field(default_factory=list)

    @property
    def file(self) -> str:
        return f"{self.id}.{self.lang}"

    @property
    def page(self) -> str:
        return self.id.replace("/", "--")

    @property
    def expected(self) -> str:
        return f"{self.label}{self.value}"

    @property
    def published(self) -> bool:
        site = dict(self.site)
        return site.get("hide") != "true" and site.get("disposition", "mixed").startswith("mixed")


def identifier(rng: Random) -> str:
    return f"{rng.choice(NOUNS)}_{rng.choice(NOUNS)}{rng.choice(['', '', '1', '2', 'x'])}"


def faults_of(family: str) -> list[Fault]:
    return [fault for fault in FAULTS if fault.family in ("", family)]


def _failing(rng: Random, toolchains: list[str], fault: Fault) -> dict[str, Fault]:
    failing = {} if rng.random() < 0.07 else dict.fromkeys(toolchains, fault)
    if "cce21" in failing and rng.random() < 0.75:
        failing["cce21_4"] = fault
    for key in BASES:
        related = family_of(key) == family_of(toolchains[0])
        if key not in failing and rng.random() < (0.15 if related else 0.06):
            failing[key] = rng.choice(faults_of(family_of(key)))
    return failing


def derived_case(plan: Plan) -> Record:
    by_outcome = {"rejected": "compile:.", "ice": "compile:.", "crash": "crash:", "run_error": "crash:"}
    return {
        "id": "site-" + plan.page,
        "finding": plan.file,
        "affected": list(plan.toolchains),
        "symptom": (by_outcome | {"timeout": "runhang"}).get(plan.fault.outcome, "wrong"),
        "expect": "ok" if plan.fuzz else "out:" + plan.expected,
        "lang": plan.lang,
        "model": plan.model,
        "repro": "../../findings/" + plan.file,
        "derived": True,
        "vendor": ["amd", "hpe", "nvidia"],
        "modes": [1, 0],
        "arch": ["gfx942", "gfx90a", "sm_80"],
    }


def _stored_case(rng: Random, plan: Plan) -> Record:
    family = family_of(plan.toolchains[0])
    stem = plan.id.rpartition("/")[2]
    name = "fuzz-" + stem if plan.fuzz else stem
    case: Record = {
        "id": name,
        "finding": plan.file,
        "affected": [key if plan.mode is None else f"{key}@{plan.mode}" for key in plan.toolchains],
        "symptom": plan.fault.symptom,
        "expect": rng.choice([f"out:{plan.expected}", f"out:{plan.expected}", rf"outre:{plan.expected}\b"]),
        "lang": plan.lang,
        "model": plan.model,
        "repro": f"src/{family}/{name}.{plan.lang}",
        "vendor": FAMILIES[family]["vendor"] or ["amd", "nvidia"],
        "modes": [1, 0] if plan.mode is None else [plan.mode],
        "arch": [BASES[plan.toolchains[0]]["arch"]],
    }
    if rng.random() < 0.12:
        case["opt"] = rng.choice(["-O0", "-O1", "-O3"])
    if rng.random() < 0.4:
        case["control"] = f"src/{family}/control/{name}-control.{plan.lang}"
        case["control_what"] = f"{plan.name} is updated on the host"
    return case


def _site(rng: Random, plan: Plan, published: list[str]) -> list[tuple[str, str]]:
    topics = rng.sample(TOPICS, 3)
    driver = {"afar": "amdflang", "cce": "ftn", "nvhpc": "nvfortran", "gcc": "gfortran"}[family_of(plan.toolchains[0])]
    title = (
        f"{driver if plan.lang == 'f90' else 'C'}: {plan.fault.outcome.replace('_', ' ')} when {plan.name} meets "
        f"{topics[0]} and {topics[1]} in one offloaded loop"
        + rng.choice(["", "", " of 2**32 iterations", f" that follows a region with {topics[2]} data"])
        + (" at HSA_XNACK=1, although copy mode is right" if plan.mode == 1 else "")
    )
    site = [("title", title)]
    if rng.random() < 0.3:
        site.append(("summary", f"The host and the device disagree about {plan.name} once {topics[2]} is involved."))
    if rng.random() < 0.2:
        site.append(("workaround", f"Copy {plan.name} into a local {identifier(rng)} before the region."))
    if rng.random() < 0.1:
        site.append(("found_in", f"an invented {rng.choice(NOUNS)} solver"))
    if published and rng.random() < (0.5 if plan.fuzz else 0.12):
        site.append(("same_as", rng.choice(published[-40:])))
    if "control" in plan.case:
        site.append(("control", f"../vendor/checks/{plan.case['control']} {plan.case['control_what']}"))
    elif rng.random() < 0.1:
        site.append(("control", f"controls/{plan.page}-host.{plan.lang} the same loops without directives"))
    if rng.random() < 0.05:
        word = rng.choice(["not-a-compiler-issue", "out-of-scope", "mixed"])
        site.append(("disposition", f"{word} the result depends on how {plan.name} is aligned"))
    if rng.random() < 0.04:
        site.append(("hide", rng.choice(["true", "false"])))
    return site


def make_plan(rng: Random, number: int, published: list[str]) -> Plan:
    """`published` holds earlier findings only, so same_as chains cannot form a cycle."""
    fuzz = rng.random() < 0.15
    lang = "f90" if fuzz or rng.random() < 0.6 / 0.85 else "c"
    family = rng.choices(list(RELEASES), [25, 45, 17, 13])[0]
    has_acc = lang in FAMILIES[family]["flags"].get("acc", {})
    model = "acc" if has_acc and not fuzz and rng.random() < 0.25 else "omp"
    toolchains = list(rng.choice(RELEASES[family]))
    faults = faults_of(family)
    weights = [OUTCOMES[one.outcome] / sum(other.outcome == one.outcome for other in faults) for one in faults]
    fault = rng.choices(faults, weights)[0]
    by_mode = family in ("afar", "cce") and fault.head.startswith("RUN") and rng.random() < 0.35
    words = [toolchains[0], *(["acc"] if model == "acc" else []), *rng.sample(TOPICS, rng.randint(2, 4))]
    stem = "-".join([*words, rng.choice(NOUNS), str(number)])
    plan = Plan(
        id=f"fuzz/b{rng.randint(1, 9)}-{number}-{toolchains[0]}" if fuzz else rng.choice(FOLDERS) + stem,
        lang=lang,
        model=model,
        fuzz=fuzz,
        toolchains=toolchains,
        mode=rng.choice([1, 1, 0]) if by_mode else None,
        fault=fault,
        failing=_failing(rng, toolchains, fault),
        name=identifier(rng),
        line=rng.randint(12, 60),
        label="RESULT checksum=" if fuzz else rng.choice(NOUNS) + rng.choice(["=", "= ", " = "]),
        value=rng.randrange(10 ** rng.randint(3, 12)),
        home="cases.json" if rng.random() < 0.55 else "cases-site.json",
    )
    plan.case = _stored_case(rng, plan) if plan.home == "cases.json" else derived_case(plan)
    plan.site = _site(rng, plan, published)
    return plan
