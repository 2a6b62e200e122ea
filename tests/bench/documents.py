"""Generates the text around a program: header, site block, citations, index entry and legality review."""

import hashlib
import json
import textwrap
from random import Random

from catalog import BASES, Record
from plans import NOUNS, TOPICS, Plan, identifier

SENTENCES = [
    "The loop over {name} gives {number} different values when the {topic} form is used.",
    "Removing the {topic} part hides the failure, and so does shrinking {other} below {number} elements.",
    "Each element of {name} has one writer, so the {noun} total cannot depend on the schedule.",
    "It was cut down from a {noun} kernel of {number} lines that keeps {other} on the device.",
    "The host build prints the expected value at every optimization level that was tried.",
    "A {topic} variant of {other} fails in {small} of {small}0 runs.",
    "Nothing reads {other} between the {topic} region and the copy back to the host.",
    "With HSA_XNACK=1 the {noun} array is not copied, which changes where {name} lives.",
    "The index of {other} stays far below 2**32, so the {noun} offset does not wrap.",
    "Swapping {name} with {other} moves the failure to iteration {number}.",
    "The {topic} clause is needed only for {other}; the {noun} loop is the same without it.",
]
WORDS = NOUNS + TOPICS + ["the", "a", "of", "is", "in", "must", "each", "before", "device", "host", "construct"] * 5
FUZZ_KINDS = {
    "wrong_answer": "wrong_code (checksum differs)",
    "fell_back_to_host": "host_fallback (no kernel ran)",
    "crash": "run_error (crash: SIGABRT)",
    "run_error": "run_error (exit 1)",
}


def _prose(rng: Random, plan: Plan, sentences: int) -> str:
    return " ".join(
        sentence.format(
            name=plan.name,
            other=identifier(rng),
            topic=rng.choice(TOPICS),
            noun=rng.choice(NOUNS),
            number=rng.randint(10, 5000),
            small=rng.randint(2, 9),
        )
        for sentence in rng.sample(SENTENCES, sentences)
    )


def _comment(leader: str, text: str, hang: str = "", width: int = 110) -> list[str]:
    lines = textwrap.wrap(text, width, subsequent_indent=hang, break_long_words=False, break_on_hyphens=False)
    return [f"{leader} {line}" for line in lines]


def _fuzz_header(rng: Random, plan: Plan) -> list[str]:
    kind = FUZZ_KINDS.get(plan.fault.outcome, f"{plan.fault.outcome} (every attempt)")
    xnack = "" if plan.mode is None else f", HSA_XNACK={plan.mode}"
    lines = [f"! Synthetic fuzz case, seed {rng.randrange(10**6)}.", f"! toolchain: {plan.toolchains[0]} (-O2{xnack})"]
    lines += _comment("!", f"failure: {kind}: {_prose(rng, plan, 2)}", "  ")
    if plan.toolchains[1:]:
        lines += _comment("!", "also fails on: " + ", ".join(plan.toolchains[1:]), "  ", rng.choice([24, 110]))
    if message := _message(plan):
        lines.append(f"! message: {message}")
    return lines


def _message(plan: Plan) -> str:
    kind, _, text = plan.fault.symptom.partition(":")
    return text if kind in ("compile", "crash") and len(text) > 1 else ""


def _header(rng: Random, plan: Plan, leader: str) -> list[str]:
    if plan.fuzz:
        return _fuzz_header(rng, plan)
    prose = "Synthetic finding. " + _prose(rng, plan, rng.randint(3, 7))
    if plan.lang == "c" and rng.random() < 0.4:
        return ["/*", *_comment(" *", prose), " */"]
    lines = _comment(leader, prose, width=rng.choice([76, 96, 116]))
    if rng.random() < 0.5:
        lines += [f"{leader} - expected: {plan.expected}", *_comment(leader, "- seen: " + _prose(rng, plan, 2), "  ")]
    return lines


def _site_block(rng: Random, plan: Plan, leader: str) -> list[str]:
    if not plan.site:
        return []
    lines = [f"{leader} site:"]
    for key, value in plan.site:
        lines += _comment(leader, f"{key}: {value}", "+ ", rng.choice([90, 110, 128]))
    return [*lines, f"{leader} end site"]


def _spec_blocks(rng: Random, plan: Plan, leader: str) -> tuple[list[str], list[Record]]:
    """The quotations are random words: no specification contains them."""
    lines: list[str] = []
    citations: list[Record] = []
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        version = "OpenACC 3.4" if plan.model == "acc" else "OpenMP " + rng.choice(["5.0", "5.1", "5.2", "5.2", "6.0"])
        section = ".".join(str(rng.randint(1, 15)) for _ in range(rng.randint(2, 3)))
        first = rng.randint(1, 30)
        text = f"{version.removeprefix('OpenMP ')} §{section} p.{rng.randint(20, 480)} l.{first}-{first + 2}"
        quote = " ".join(rng.choices(WORDS, k=rng.randint(8, 20)))
        lines += _comment(leader, "spec (requirement): " + _prose(rng, plan, 1), "  ")
        lines += _comment(leader, f'"{quote}" ({text})', "  ")
        citations.append({"text": text, "version": version, "section": section, "quote": quote})
    if citations:
        lines += _comment(leader, "spec (this program): " + _prose(rng, plan, 1), "  ")
    return lines, citations


def finding_text(rng: Random, plan: Plan, program: str, odd: bool) -> tuple[str, list[Record]]:
    """Returns the whole finding file, and the citations in it."""
    leader = "!" if plan.lang == "f90" else "//"
    header, site = _header(rng, plan, leader), _site_block(rng, plan, leader)
    spec, citations = _spec_blocks(rng, plan, leader)
    code = program.splitlines()
    layouts = [header + code + site + spec, header + code + spec + site]
    if odd:
        layouts += [header + site + code + spec, header + code[:2] + ["  " + line for line in site] + code[2:] + spec]
    return "\n".join(rng.choice(layouts)) + "\n", citations


def index_entry(rng: Random, plan: Plan, constructs: list[str]) -> Record:
    entry: Record = {"file": plan.file, "toolchains": plan.toolchains, "lang": plan.lang, "outcome": plan.fault.outcome}
    if message := _message(plan):
        entry["message"] = message
    entry["modes"] = {None: ["unified", "copy"], 1: ["unified"], 0: ["copy"]}[plan.mode]
    entry["arch"] = [BASES.get(plan.toolchains[0], {"arch": "gfx90a"})["arch"]]
    entry["expected"] = plan.expected
    if rng.random() < 0.4:
        entry["constructs"] = constructs[:2] + constructs[-1:]
    if rng.random() < 0.15:
        entry["programs"] = [f"*/suite/{rng.choice(NOUNS)}-{rng.randrange(999)}.{plan.lang}"]
    return entry


def block_yaml(entry: Record) -> str:
    def scalar(key: str, value: str) -> str:
        return json.dumps(value) if key in ("message", "expected", "constructs", "programs") else value

    lines = [
        f"{key}: [{', '.join(scalar(key, item) for item in value)}]"
        if isinstance(value, list)
        else f"{key}: {scalar(key, value)}"
        for key, value in entry.items()
    ]
    return "  - " + "\n    ".join(lines) + "\n"


def program_sha(text: str, lang: str) -> str:
    def is_comment(line: str) -> bool:
        return line.startswith("//") if lang == "c" else line.startswith("!") and not line.startswith("!$")

    code = "\n".join(line.rstrip() for line in text.splitlines() if not is_comment(line.lstrip()))
    return hashlib.sha256((code.strip("\n") + "\n").encode()).hexdigest()


def _evidence(rng: Random, run: str) -> Record:
    return {
        "run": f"{run}-{rng.randint(100, 999)}/batch-{rng.randint(1, 140)}",
        "model": "synthetic",
        "quotes": {"ok": rng.randint(1, 4), "wrong_section": rng.randint(0, 1), "not_found": 0},
        "program": {"ok": rng.randint(1, 6), "not_found": 0, "contradicted": 0},
    }


def review(rng: Random, plan: Plan, text: str) -> Record:
    """Returns a review record in the reader-based scheme, whose stored verdict follows from its readings."""
    verdict, second, why = rng.choices(
        [
            ("confirmed", "yes", "2 independent readings find the program legal and the result required."),
            ("contested", "no", f"One reading doubts that {plan.name} is defined."),
            ("unconfirmed", "uncertain", "The readings do not agree."),
        ],
        [85, 5, 10],
    )[0]
    check = {"batch_decoys": "caught", "refuted": False, "false_claims": []}
    readers = [
        _evidence(rng, "read")
        | {"instructions": "v2", "batch_decoy": "caught", "legal": legal, "result_required": "yes"}
        | {"reasoning": _prose(rng, plan, rng.randint(2, 4)), "verifications": [_evidence(rng, "verify") | check]}
        for legal in ("yes", second)
    ]
    return {
        "finding": plan.file,
        "readers": readers,
        "prior_art": [],
        "external": [],
        "program_sha": program_sha(text, plan.lang),
        "instructions": "v2",
        "verdict": verdict,
        "why": why,
    }
