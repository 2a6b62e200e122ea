"""The plain script that the importer is measured against: every result row into one SQLite table."""

import argparse
import gzip
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

FIELDS = [
    "case", "variant", "tc", "machine", "mode", "env", "obs", "sha", "date", "cmd", "compile_rc", "compile_s", "gpu",
    "run_rc", "run_s",
]  # fmt: skip


def rows(checkout: Path) -> Iterator[tuple[object, ...]]:
    for folder in ("results-compact", "results-site"):
        for path in sorted((checkout / "data/vendor/checks" / folder).glob("*.jsonl.gz")):
            if path.name.startswith("versions"):
                continue
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                for line in lines:
                    yield tuple(map(json.loads(line).get, FIELDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("database", type=Path, help="must not exist yet")
    args = parser.parse_args()
    if not (args.checkout / "data/vendor/checks").is_dir():
        parser.error(f"{args.checkout} is not a checkout")
    if args.database.exists():
        parser.error(f"{args.database} already exists")

    columns = ", ".join(f'"{field}"' for field in FIELDS)
    slots = ", ".join("?" for _ in FIELDS)
    with closing(sqlite3.connect(args.database)) as database, database:
        database.execute("BEGIN")
        database.execute(f"CREATE TABLE results ({columns})")
        count = database.executemany(f"INSERT INTO results VALUES ({slots})", rows(args.checkout)).rowcount
    print(f"{count} rows")


if __name__ == "__main__":
    main()
