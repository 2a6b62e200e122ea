"""Writes a synthetic checkout in the OffTarget layout. The same arguments give the same bytes."""

import argparse
import hashlib
import json
from contextlib import closing
from pathlib import Path
from random import Random

import corners
from catalog import BASES, Record, catalog_files
from documents import block_yaml, finding_text, index_entry, review
from plans import Plan, make_plan
from programs import make_program, without_directives
from results import ResultFiles, campaign, file_of, make_row

FINDINGS = "data/findings/"
CHECKS = "data/vendor/checks/"
README = """# Synthetic checkout

Everything here is synthetic, made by Faultline's tests/bench/generate.py ({arguments}).
No program was compiled or run. The results, reviews and quotations are invented and say nothing about any compiler.
"""


def _row_sha(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Checkout:
    def __init__(self, root: Path, rng: Random, odd: bool, results: ResultFiles) -> None:
        self.root = root
        self.rng = rng
        self.odd = odd
        self.results = results
        self.index = ["# Synthetic findings.\nfindings:\n"]
        self.cases: dict[str, list[Record]] = {"cases.json": [], "cases-site.json": []}
        self.citations: dict[str, list[Record]] = {}
        self.published: list[str] = []

    def write(self, name: str, text: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def add_finding(self, number: int) -> None:
        rng = self.rng
        plan = make_plan(rng, number, self.published)
        pool = corners.bend_plan(rng, plan) if self.odd else []
        shas = self._write_sources(plan)
        cases = corners.cases_of(rng, plan) if self.odd else [plan.case]
        if plan.home:
            self.cases[plan.home] += cases
        for case in cases:
            if self.odd:
                for name, row in corners.odd_rows(rng, plan, case, pool, shas["repro"]):
                    self.results.add(name, row)
            else:
                for run in campaign(rng, plan):
                    self.results.add(file_of(plan, run), make_row(rng, plan, case, run, shas[run.variant]))

    def _write_sources(self, plan: Plan) -> dict[str, str]:
        """Writes and lists everything but the case and its rows. Returns the row hash of each variant."""
        rng = self.rng
        program = make_program(rng, plan)
        text, citations = finding_text(rng, plan, program.text, self.odd)
        self.write(FINDINGS + plan.file, text)
        if plan.published:
            self.published.append(plan.id)
            self.citations[plan.file] = citations
        if not plan.fuzz:
            entry = index_entry(rng, plan, program.constructs)
            if self.odd:
                corners.bend_entry(rng, plan, entry)
            self.index.append(f"  - {json.dumps(entry)}\n" if self.odd else block_yaml(entry))
        if rng.random() < 0.97:
            self.write(f"{FINDINGS}reviews/{plan.page}.json", json.dumps(review(rng, plan, text), indent=1) + "\n")

        control = without_directives(program.text)
        for key, value in plan.site:
            if key == "control" and value.startswith("controls/"):
                self.write(FINDINGS + value.split()[0], control)
        if "control" in plan.case:
            self.write(CHECKS + plan.case["control"], control)
        if plan.home == "cases.json":
            text = program.text
            self.write(CHECKS + plan.case["repro"], text)
        return {"repro": _row_sha(text), "control": _row_sha(control)}

    def finish(self) -> None:
        for name, text in catalog_files().items():
            self.write(name, text)
        self.write(FINDINGS + "index.yaml", "".join(self.index))
        for name, cases in self.cases.items():
            self.write(CHECKS + name, json.dumps(cases, indent=1) + "\n")
        citations = json.dumps(self.citations, indent=1, sort_keys=True, ensure_ascii=False)
        self.write("site/inputs/citations.json", citations + "\n")
        for name, machine in (("versions", "tuolumne"), ("versions.wingtip", "wingtip")):
            versions = {key: entry["version"] for key, entry in BASES.items() if entry["machine"] == machine}
            self.results.add("results-compact/" + name, {"machine": machine, "tc": versions})
        if self.odd:
            for name, text in corners.DECOYS.items():
                self.write(FINDINGS + name, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a new or empty folder")
    parser.add_argument("--findings", type=int, required=True, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--odd", action="store_true", help="favour valid but unusual input")
    args = parser.parse_args()
    if args.findings < 1:
        parser.error("--findings must be at least 1")
    if args.out.exists() and (not args.out.is_dir() or any(args.out.iterdir())):
        parser.error(f"{args.out} is not an empty folder")

    rng = Random(args.seed)
    with closing(ResultFiles(args.out / CHECKS, rng)) as results:
        checkout = Checkout(args.out, rng, args.odd, results)
        arguments = f"--findings {args.findings} --seed {args.seed}" + " --odd" * args.odd
        checkout.write("README.md", README.format(arguments=arguments))
        for number in range(1, args.findings + 1):
            checkout.add_finding(number)
        checkout.finish()
    print(f"{args.findings} findings, {results.count} rows")


if __name__ == "__main__":
    main()
