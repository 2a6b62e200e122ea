"""Plants faults in a small project to show that packaging/tidy.py, which joins files, hides none of them.

`packaging/dev lint` runs this, and names the two programs in the variables CLANG_TIDY and CLANG.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = "#pragma once\nnamespace shared {\nint twice(int value);\nint ratio(int count);\n}\n"
INCLUDE = '#include "models/shared.h"\n'
CLEAN = INCLUDE + "int shared::twice(int value) { return 2 * value; }\n"


def lint(files: dict[str, str]) -> tuple[set[str], str]:
    """Lints a project of these files. Returns each finding as "FILE:LINE CHECK", and all that was printed."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        shutil.copy(ROOT / ".clang-tidy", project)
        for name in ("models", "build"):
            (project / name).mkdir()
        for name, text in ({"shared.h": HEADER} | files).items():
            (project / "models" / name).write_text(text)
        commands = [
            {"file": str(file), "command": f"/usr/bin/g++ -std=c++23 -I{project} -o unused.o -c {file}"}
            for file in project.glob("models/*.cpp")
        ]
        (project / "build/compile_commands.json").write_text(json.dumps(commands))
        tools = [os.environ["CLANG_TIDY"], os.environ["CLANG"]]
        command = [sys.executable, "-B", str(ROOT / "packaging/tidy.py"), "build", *tools, "models"]
        result = subprocess.run(command, cwd=project, capture_output=True, text=True)
    errors = re.findall(r"/models/([\w.]+:\d+):\d+: error: .*?(?:\[([\w.-]+)[^[]*\])?$", result.stdout, re.MULTILINE)
    if bool(errors) != bool(result.returncode):
        raise AssertionError(f"The exit status is {result.returncode} after:\n{result.stdout}{result.stderr}")
    return {f"{location} {check}".strip() for location, check in errors}, result.stdout


class PlantedFaultsTest(unittest.TestCase):
    def assert_finds(self, files: dict[str, str], *expected: str) -> None:
        findings, printed = lint(files)
        self.assertEqual(findings, set(expected), printed)
        self.assertNotIn("one by one", printed)

    def test_clean_files_pass(self) -> None:
        self.assert_finds({"a.cpp": CLEAN, "b.cpp": INCLUDE + "int four() { return shared::twice(2); }\n"})

    def test_each_fault_is_reported_at_its_own_file_and_line(self) -> None:
        faults = (
            "int Bad_Name = 1;\n"
            "int load() { int* pointer = nullptr; return *pointer; }\n"
            "int store() { int value = shared::twice(1); value = 2; return value; }\n"
            "int* nothing() { return 0; } // NOLINT(modernize-use-nullptr)\n"
        )
        self.assert_finds(
            {"a.cpp": CLEAN, "b.cpp": INCLUDE + faults, "c.cpp": "\n#include <stddef.h>\n"},
            "b.cpp:2 readability-identifier-naming",
            "b.cpp:3 clang-analyzer-core.NullDereference",
            "b.cpp:4 clang-analyzer-deadcode.DeadStores",
            "c.cpp:2 modernize-deprecated-headers",
        )

    def test_a_fault_in_a_header_is_reported(self) -> None:
        files = {"shared.h": HEADER + "int counter = 0;\n", "a.cpp": CLEAN, "b.cpp": INCLUDE}
        self.assert_finds(files, "shared.h:6 misc-definitions-in-headers")

    def test_a_harmless_caller_in_another_file_hides_nothing_from_the_analyser(self) -> None:
        callee = INCLUDE + "int shared::ratio(int count) { return int(count == 0 || count > 9) + 1 / count; }\n"
        caller = INCLUDE + "int half() { return shared::ratio(2); }\n"
        self.assert_finds({"a.cpp": callee, "b.cpp": caller}, "a.cpp:2 clang-analyzer-core.DivideZero")

    def test_an_unused_declaration_is_reported_though_another_file_uses_the_name(self) -> None:
        unused = INCLUDE + "using shared::twice;\n"
        used = unused + "int four() { return twice(2); }\n"
        alias = INCLUDE + "namespace brief = shared;\n"
        self.assert_finds(
            {"a.cpp": unused, "b.cpp": used, "c.cpp": alias, "d.cpp": CLEAN},
            "a.cpp:2 misc-unused-using-decls",
            "c.cpp:2 misc-unused-alias-decls",
        )

    def test_a_file_that_relies_on_another_files_include_is_reported(self) -> None:
        self.assert_finds({"a.cpp": CLEAN, "b.cpp": "int four() { return shared::twice(2); }\n"}, "b.cpp:1")

    def test_test_programs_may_share_names(self) -> None:
        program = 'namespace {\nint helper() { return 1; }\n}\n#include "tst_any.moc"\n'
        faulty = program + "int load() { int* pointer = nullptr; return *pointer + helper(); }\n"
        files = {"tst_a.cpp": program, "tst_b.cpp": faulty}
        self.assert_finds(files, "tst_b.cpp:5 clang-analyzer-core.NullDereference")

    def test_files_that_cannot_be_joined_are_linted_one_by_one(self) -> None:
        findings, printed = lint({"a.cpp": CLEAN, "b.cpp": CLEAN + "int Bad_Name = 1;\n"})
        self.assertEqual(findings, {"b.cpp:3 readability-identifier-naming"})
        self.assertIn("one by one", printed)


if __name__ == "__main__":
    unittest.main()
