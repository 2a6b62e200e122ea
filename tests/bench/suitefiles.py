"""Invents large result files of test suites. Run as a program, it is the plain script that their import is measured
against: it puts every result of one such file into one SQLite table."""

import argparse
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

TESTS = 1_000_000
FAILING_ONE_IN = 20
MESSAGES = ("invalid clause", "unsupported mapping", "cannot privatise", "bad reduction", "unknown allocator")

Result = tuple[str, bool, str]  # These are a test's name, whether it failed, and its output.


def invent(release: int) -> Iterator[Result]:
    """Yields the tests in no alphabetical order. Half of those that fail also fail in the other release."""
    for index in range(TESTS):
        number = index * 7919 % TESTS
        name = f"offloading/group_{number % 997}/target_{number}.c"
        if number % (2 * FAILING_ONE_IN) in (0, release):
            yield name, True, f"{name}:{number % 90}:5: error: {MESSAGES[number % 7 % 5]}\n1 error generated.\n"
        else:
            yield name, False, ""


def lit(release: int) -> Iterator[str]:
    yield '{"__version__": [19, 1, 0], "elapsed": 1.5, "tests": ['
    for index, (name, failed, error) in enumerate(invent(release)):
        output = f"Exit Code: {int(failed)}\n\nRUN: at line 1: clang -fopenmp {name} -o test\n{error}"
        test = {"code": "FAIL" if failed else "PASS", "elapsed": 0.25, "name": f"offload :: {name}", "output": output}
        yield ("," if index else "") + json.dumps(test, indent=2)
    yield "]}\n"


def junit(release: int) -> Iterator[str]:
    yield f'<testsuites><testsuite name="offload" tests="{TESTS}">\n'
    for name, failed, error in invent(release):
        folder, _, file = name.rpartition("/")
        ending = f"><failure><![CDATA[{error}]]></failure></testcase>" if failed else "/>"
        yield f'<testcase classname="{folder}" name="{file}" time="0.25"{ending}\n'
    yield "</testsuite></testsuites>\n"


def dejagnu(release: int) -> Iterator[str]:
    yield "\t\t=== libgomp tests ===\n\nRunning target unix\n"
    failures = 0
    for name, failed, _ in invent(release):
        failures += failed
        yield f"{'FAIL' if failed else 'PASS'}: {name} -O2  execution test\n"
    yield "\n\t\t=== libgomp Summary ===\n\n"
    yield f"# of expected passes\t\t{TESTS - failures}\n# of unexpected failures\t{failures}\n"


WRITERS: dict[str, tuple[str, Callable[[int], Iterator[str]]]] = {
    "lit JSON": (".json", lit),
    "JUnit": (".xml", junit),
    "DejaGnu": (".sum", dejagnu),
}


def file_of(form: str, release: int, folder: Path) -> Path:
    suffix, writer = WRITERS[form]
    path = folder / f"suite-{release}{suffix}"
    if not path.exists():
        with (unfinished := path.with_suffix(".part")).open("w") as file:
            file.writelines(writer(release))
        unfinished.rename(path)
    return path


def results_in(path: Path) -> Iterator[Result]:
    if path.suffix == ".json":
        for test in json.loads(path.read_bytes())["tests"]:
            yield test["name"], test["code"] == "FAIL", test["output"]
    elif path.suffix == ".xml":
        for case in ElementTree.parse(path).iter("testcase"):
            output = case.findtext("failure")
            yield f"{case.get('classname')}/{case.get('name')}", output is not None, output or ""
    else:
        for line in path.read_text().splitlines():
            code, _, name = line.partition(": ")
            if code in ("PASS", "FAIL"):
                yield " ".join(name.split()), code == "FAIL", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("database", type=Path, help="must not exist yet")
    args = parser.parse_args()
    with closing(sqlite3.connect(args.database)) as database, database:
        database.execute("BEGIN")
        database.execute("CREATE TABLE results (test, failed, output)")
        database.executemany("INSERT INTO results VALUES (?, ?, ?)", results_in(args.results))


if __name__ == "__main__":
    main()
