"""Prints, as JSON, the cells and status that each finding of a generated checkout must have.

It works from the files alone, but reads only as much YAML as generate.py writes.
"""

import argparse
import gzip
import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import rules
from rules import Record, Target, Toolchain

DERIVED_SYMPTOMS = {
    "rejected": "compile:.",
    "ice": "compile:.",
    "crash": "crash:",
    "run_error": "crash:",
    "timeout": "runhang",
}


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text[1:-1].split(", ") if text.startswith("[") else text


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


def read_catalog(path: Path) -> Record:
    maps: list[Record] = [{}]
    for line in _lines(path):
        depth = (len(line) - len(line.lstrip())) // 2
        key, _, text = line.strip().partition(":")
        maps[depth][key] = _value(text.strip()) if text else {}
        maps[depth + 1 :] = [maps[depth][key]]
    return maps[0]


def read_index(path: Path) -> list[Record]:
    entries: list[Record] = []
    for line in _lines(path)[1:]:
        if line.startswith("  - "):
            entries.append({})
        key, _, text = line[4:].partition(": ")
        entries[-1] |= json.loads(line[4:]) if key.startswith("{") else {key: _value(text)}
    return entries


def _fuzz_entry(path: Path) -> Record | None:
    """Reads the index entry of a fuzz finding from its header.

    Outcomes that derive the same symptom are not told apart: a crash stays run_error, and wrong_code is not renamed.
    """
    text = path.read_text("utf-8").replace("\n!   ", " ")
    toolchain = re.search(r"^! toolchain: (\S+)", text, re.MULTILINE)
    failure = re.search(r"^! failure: (\w+)", text, re.MULTILINE)
    if not toolchain or not failure:
        return None
    also = re.search(r"^! also fails on: (.*)", text, re.MULTILINE)
    others = [key.strip() for key in also[1].split(",")] if also else []
    return {"file": "fuzz/" + path.name, "toolchains": [toolchain[1], *others], "outcome": failure[1]}


def _finding_id(file: str) -> str:
    return file.rpartition(".")[0]


def read_findings(folder: Path) -> dict[str, Record]:
    findings = {_finding_id(entry["file"]): entry for entry in read_index(folder / "index.yaml")}
    for path in sorted(folder.glob("fuzz/*.f90")):
        if entry := _fuzz_entry(path):
            findings.setdefault(_finding_id(entry["file"]), entry)
    return findings


def read_site_block(path: Path) -> dict[str, str]:
    comments = re.findall(r"^[ \t]*(?:!|//)[ \t]*(.*?)[ \t]*$", path.read_text("utf-8"), re.MULTILINE)
    if "site:" not in comments:
        return {}
    block = "\n".join(comments[comments.index("site:") + 1 : comments.index("end site")]).replace("\n+ ", " ")
    return {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in block.split("\n"))}


def read_rows(checks: Path) -> dict[str, list[Record]]:
    """Returns the reproducer rows of each case, in load order."""
    compact = [path for path in checks.glob("results-compact/*.jsonl.gz") if not path.name.startswith("versions")]
    rows = defaultdict(list)
    for path in sorted(compact) + sorted(checks.glob("results-site/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                if "obs" in row and "machine" in row and row.get("variant", "repro") == "repro":
                    rows[row["case"]].append({key: row.get(key) for key in ("tc", "machine", "mode", "env", "obs")})
    return rows


def choose_case(finding: str, entry: Record, stored: list[Record]) -> Record:
    stem = finding.rpartition("/")[2]
    if stored:
        return next((case for case in stored if case["id"] == stem), stored[0])
    return {
        "id": "site-" + finding.replace("/", "--"),
        "affected": entry["toolchains"],
        "expect": "out:" + entry["expected"] if entry.get("expected") else "ok",
        "model": "acc" if "acc" in stem.split("-") else "omp",
        "symptom": DERIVED_SYMPTOMS.get(entry["outcome"], "wrong"),
    }


def matrix_rows(catalog: Record) -> list[Toolchain]:
    toolchains = []
    versions: dict[str, list[str]] = defaultdict(list)
    for key, entry in catalog["toolchains"].items():
        if "twin_of" in entry:
            continue
        family, version = catalog["families"][entry["family"]], entry["version"]
        if version not in versions[entry["family"]]:
            versions[entry["family"]].append(version)
        label = entry.get("site_version", version)
        toolchains.append(
            Toolchain(
                key=key,
                family=entry["family"],
                version=version,
                label=label if label.startswith(family["name"]) else f"{family['name']} {label}",
                rank=versions[entry["family"]].index(version),
                gpu=catalog["arches"][entry["arch"]]["gpu"],
                targets=entry.get("site_targets"),
                unsupported=list(family.get("unsupported", {})),
            )
        )
    return toolchains


def matrix_columns(machines: Record, arches: Record) -> list[Target]:
    return [
        Target(mode["target"], mode["target_short"], name, str(mode["row_key"]), arches[machine["arch"]]["gpu"])
        for name, machine in machines.items()
        for mode in machine["modes"].values()
    ]


def _merged(cells: rules.Matrix, toolchains: list[Toolchain]) -> Record:
    merged: Record = {}
    for toolchain in toolchains:
        for target, cell in cells[toolchain.key].items():
            key = f"{toolchain.label}|{target.short}"
            if key not in merged or merged[key]["state"] == "na":
                merged[key] = cell._asdict()
    return merged


def evaluate(checkout: Path) -> Record:
    folder, checks = checkout / "data/findings", checkout / "data/vendor/checks"
    catalog = read_catalog(checkout / "catalog/toolchains.yaml")
    toolchains = matrix_rows(catalog)
    targets = matrix_columns(read_catalog(checkout / "catalog/machines.yaml")["machines"], catalog["arches"])
    rows = read_rows(checks)
    stored = defaultdict(list)
    for name in ("cases.json", "cases-site.json"):
        for case in json.loads((checks / name).read_bytes()):
            stored[_finding_id(case["finding"])].append(case)

    answers = {}
    for finding, entry in read_findings(folder).items():
        site = read_site_block(folder / entry["file"])
        disposition = site.get("disposition", "").partition(" ")[0]
        case = choose_case(finding, entry, stored[finding])
        affected = rules.affected_set(case["affected"], catalog["toolchains"])
        cells = rules.matrix(case, rows.get(case["id"], []), affected, toolchains, targets)
        status, version = ("mixed", None) if disposition == "mixed" else rules.status(cells, toolchains, affected)
        answers[finding] = {
            "published": site.get("hide") != "true" and disposition in ("", "mixed"),
            "status": status,
            "status_version": version,
            "regression": rules.regression(cells, toolchains),
            "same_as": site.get("same_as"),
            "cells": _merged(cells, toolchains),
        }
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    json.dump(evaluate(parser.parse_args().checkout), sys.stdout, indent=1)
    print()


if __name__ == "__main__":
    main()
