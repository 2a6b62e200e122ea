"""Runs clang-tidy on the C++ files under some folders: tidy.py BUILD CLANG_TIDY CLANG FOLDER...

BUILD is a folder that CMake has configured without unity. Nothing in it needs to be compiled.

clang-tidy spends seconds on Qt's headers for each file, however short the file is. So the files of a folder
are pasted into one, and each finding is traced back to its own file and line. They are pasted rather than included
because the static analyser and several checks look only at the main file. A quick syntax check then shows that each
file also compiles alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

# The analyser's deep mode spends its time inside Qt's containers. It normally skips a function that it has followed
# from a caller, so a caller in another file of the folder could hide a fault. The inlining mode "all" prevents that.
ANALYSER = ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow", "-Xclang", "-analyzer-inlining-mode=all"]

# A macro or a pragma would reach the other files, and "main" and "_name" are special only outside a namespace.
MUST_BE_ALONE = re.compile(r"^#\s*(?!include\b)\w|^\w.* (main|_[a-z]\w*)\(", re.MULTILINE)
# An unused using-declaration or namespace alias would go unreported if a later file used the same name.
MUST_BE_LAST = re.compile(r"^using [\w:]+::\w+;|^namespace \w+ =", re.MULTILINE)
GCC_ONLY = ("-Winvalid-pch", "--param=")
MOC_INCLUDE = re.compile(r'^#include "(\w+\.moc)"', re.MULTILINE)


@dataclass(frozen=True)
class Line:
    origin: str  # This is "FILE:NUMBER", or empty for a line that joining adds.
    text: str


@dataclass(frozen=True)
class Unit:
    """Files that clang-tidy reads together, with the compiler command that they share."""

    files: tuple[Path, ...]
    command: tuple[str, ...]


def is_test_program(file: Path) -> bool:
    return file.name.startswith("tst_")


def joinable_parts(files: list[Path]) -> list[tuple[Path, ...]]:
    """Divides files so that joining each part hides no finding."""
    alone = [file for file in files if MUST_BE_ALONE.search(file.read_text())]
    last = [file for file in files if file not in alone and MUST_BE_LAST.search(file.read_text())]
    joined = (*(file for file in files if file not in alone + last), *last[:1])
    return ([joined] if joined else []) + [(file,) for file in alone + last[1:]]


def join(files: tuple[Path, ...]) -> list[Line]:
    """Pastes files together, with their includes first. Each test program gets a namespace, as their names clash."""
    includes: list[Line] = []
    bodies: list[Line] = []
    for file in files:
        lines = [Line(f"{file}:{number}", text) for number, text in enumerate(file.read_text().split("\n"), 1)]
        includes += [line for line in lines if line.text.startswith("#include")]
        body = [line for line in lines if not line.text.startswith("#include")]
        if is_test_program(file):
            # The extra declaration keeps clang-tidy from suggesting that this namespace be merged with an inner one.
            body = [Line("", f"namespace {file.stem} {{ struct Joined {{}};"), *body, Line("", "}")]
        bodies += body
    return includes + bodies


def without_files(command: str) -> list[str]:
    """Returns a compile command without its input and output files."""
    words = shlex.split(command)
    for option in ("-o", "-c"):
        position = words.index(option)
        del words[position : position + 2]
    return words


def run(command: list[str], executable: str | None = None) -> str:
    """Returns what a command printed if it failed, and nothing if it succeeded."""
    result = subprocess.run(command, executable=executable, capture_output=True, text=True, errors="replace")
    if result.returncode == 0:
        return ""
    return result.stdout + result.stderr or f"{executable or command[0]} ended with status {result.returncode}.\n"


class Linter:
    def __init__(self, build: Path, clang_tidy: str, clang: str) -> None:
        self.clang_tidy = clang_tidy
        self.clang = clang
        self.scratch = build / "tidy"
        self.scratch.mkdir(exist_ok=True)
        self.commands: dict[Path, list[str]] = {}
        self.header_commands: dict[str, list[str]] = {}
        for entry in json.loads((build / "compile_commands.json").read_text()):
            file = Path(entry["file"])
            words = [word for word in without_files(entry["command"]) if not word.startswith(GCC_ONLY)]
            if file.name == "cmake_pch.hxx.cxx":
                self.header_commands[str(file.with_suffix(""))] = words
            elif not file.is_relative_to(build):
                self.commands[file] = words

    def units(self, folders: list[Path]) -> list[Unit]:
        """Groups the files under the folders. The longest units come first, so that all cores finish together."""
        groups: dict[tuple[Path, bool, tuple[str, ...]], list[Path]] = defaultdict(list)
        for file in sorted(file for folder in folders for file in folder.rglob("*.cpp")):
            if file not in self.commands:
                sys.exit(f"{file} belongs to no CMake target, so it cannot be linted.")
            # Nothing that moc generates is linted, so an empty file serves in its place.
            for name in MOC_INCLUDE.findall(file.read_text()):
                (self.scratch / name).touch()
            command = [*self.commands[file], "-iquote", str(self.scratch)]
            if "-include" in command:
                position = command.index("-include")
                command[position : position + 2] = ["-include-pch", command[position + 1] + ".pch"]
            groups[file.parent, is_test_program(file), tuple(command)].append(file)
        units = [Unit(part, command) for (_, _, command), files in groups.items() for part in joinable_parts(files)]
        return sorted(units, key=lambda unit: -sum(file.stat().st_size for file in unit.files))

    def precompile(self, header: str) -> str:
        """Makes clang's own precompiled header, since clang cannot read GCC's."""
        command = self.header_commands[header].copy()
        position = command.index("-include")
        command[position : position + 2] = ["-Xclang", "-include", "-Xclang", header]
        return self.compile([*command, "-fpch-instantiate-templates", "-c", header + ".cxx", "-o", header + ".pch"])

    def compile(self, command: list[str]) -> str:
        # Started under GCC's name, clang finds the same target and standard library as clang-tidy does.
        return run(command, executable=self.clang)

    def check_syntax(self, file: Path, command: tuple[str, ...]) -> str:
        return self.compile([*command, "-fsyntax-only", "-w", str(file)])

    def tidy(self, file: Path, command: tuple[str, ...]) -> str:
        # clang-tidy takes the compiler's name, and so its target, only from a database.
        with TemporaryDirectory(dir=self.scratch) as folder:
            entry = {"directory": folder, "file": str(file), "arguments": [*command, *ANALYSER, "-c", str(file)]}
            Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
            return run([self.clang_tidy, "--quiet", "-p", folder, str(file)])

    def lint(self, unit: Unit) -> str:
        """Returns the findings in a unit's files."""
        first = unit.files[0]
        if len(unit.files) == 1:
            return self.tidy(first, unit.command)
        lines = join(unit.files)
        joined = self.scratch / ("-".join(first.parts[-3:]))
        joined.write_text("\n".join(line.text for line in lines) + "\n")
        findings = self.tidy(joined, unit.command)
        if "[clang-diagnostic-error]" in findings:
            print(f"{joined} does not compile, so its files are linted one by one, which is slower.", flush=True)
            return "".join(self.tidy(file, unit.command) for file in unit.files)
        findings = re.sub(
            re.escape(str(joined)) + r":(\d+)", lambda match: lines[int(match[1]) - 1].origin or match[0], findings
        )
        # The build already compiles each test program alone.
        if not is_test_program(first):
            findings += "".join(self.check_syntax(file, unit.command) for file in unit.files)
        return findings


def main(build: str, clang_tidy: str, clang: str, *folders: str) -> int:
    linter = Linter(Path(build).absolute(), clang_tidy, clang)
    units = linter.units([Path(folder).absolute() for folder in folders])
    if not units:
        sys.exit(f"There is no C++ source file in: {' '.join(folders)}")
    headers = [header for header in linter.header_commands if any(header + ".pch" in unit.command for unit in units)]
    failed = False
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if errors := "".join(pool.map(linter.precompile, headers)):
            sys.exit(errors)
        for findings in pool.map(linter.lint, units):
            print(findings, end="", flush=True)
            failed |= bool(findings)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
