"""Assembles offload programs in Fortran and C from random kernels. They are only imported, and never run."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from plans import Plan, identifier

LOOPS = {
    "omp": [
        "target teams distribute parallel do",
        "target teams distribute parallel do simd",
        "target teams distribute",
        "target teams loop",
        "target parallel do",
        "target simd",
    ],
    "acc": ["parallel loop", "parallel loop gang vector", "kernels loop independent", "serial loop"],
}
# This maps each clause to a word that a directive must contain to take it.
CLAUSES = {
    "omp": [
        ("map(tofrom: {out})", ""),
        ("map(to: {src})", ""),
        ("map(always, to: {other})", ""),
        ("firstprivate(scale)", ""),
        ("defaultmap(tofrom: scalar)", ""),
        ("if(n > {k})", ""),
        ("num_teams({k})", "teams"),
        ("thread_limit({width})", "teams"),
        ("dist_schedule(static, {width})", "distribute"),
        ("schedule(static, {k})", "parallel"),
        ("simdlen(4)", "simd"),
    ],
    "acc": [
        ("copy({out})", ""),
        ("copyin({src})", ""),
        ("present({other})", ""),
        ("if(n > {k})", ""),
        ("firstprivate(scale)", "parallel"),
        ("num_gangs({k})", "parallel"),
        ("vector_length({width})", "parallel"),
    ],
}
# These directives open, update and close a data region.
DATA = {
    "omp": ("target enter data map(to: {})", "target update from({})", "target exit data map(delete: {})"),
    "acc": ("enter data copyin({})", "update self({})", "exit data delete({})"),
}


class Program(NamedTuple):
    text: str
    constructs: list[str]


class _Writer:
    def __init__(self, rng: Random, plan: Plan) -> None:
        self.rng = rng
        self.plan = plan
        self.fortran = plan.lang == "f90"
        self.arrays = list(dict.fromkeys([plan.name, *(identifier(rng) for _ in range(rng.randint(3, 4)))]))
        self.lines: list[str] = []
        self.constructs: set[str] = set()

    def add(self, depth: int, *lines: str) -> None:
        self.lines += ["  " * depth + line for line in lines]

    def at(self, array: str, index: str = "i") -> str:
        return f"{array}({index})" if self.fortran else f"{array}[{index}]"

    def assign(self, depth: int, left: str, right: str) -> None:
        self.add(depth, f"{left} = {right}" + ("" if self.fortran else ";"))

    def directive(self, depth: int, *parts: str) -> None:
        sentinel = ("!$" if self.fortran else "#pragma ") + self.plan.model
        line = sentinel
        for part in parts:
            if len(line) + len(part) > 100:
                self.add(depth, line + (" &" if self.fortran else " \\"))
                line = sentinel + "&" if self.fortran else "   "
            line += " " + part
        self.add(depth, line)

    def open_loop(self, depth: int, index: str = "i", count: str = "n") -> None:
        c_loop = f"for (int {index} = 0; {index} < {count}; ++{index}) {{"
        self.add(depth, f"do {index} = 1, {count}" if self.fortran else c_loop)

    def close_loop(self, depth: int) -> None:
        self.add(depth, "end do" if self.fortran else "}")

    def kernel(self) -> None:
        rng, model = self.rng, self.plan.model
        out, src, other = rng.sample(self.arrays, 3)
        loop = rng.choice(LOOPS[model]).replace(" do", " do" if self.fortran else " for")
        values = {"out": out, "src": src, "other": other, "k": rng.randint(2, 48), "width": 32 << rng.randrange(4)}
        allowed = [clause.format(**values) for clause, word in CLAUSES[model] if word in loop]
        clauses = rng.sample(allowed, rng.randint(0, 3))
        shape = rng.choice(["plain", "reduction", "collapse"] + (["atomic"] if "distribute par" in loop else []))
        clauses += {"reduction": ["reduction(+: total)"], "collapse": ["collapse(2)"]}.get(shape, [])
        self.constructs |= {"dir:" + loop, *("clause:" + clause.partition("(")[0] for clause in clauses)}
        term = f"{self.at(src)} {rng.choice('+-*')} {rng.choice(['scale', self.at(other), str(rng.randint(2, 997))])}"
        self.directive(1, loop, *clauses)
        self.open_loop(1)
        if shape == "collapse":
            self.open_loop(2, "j", "1")
            self.assign(3, self.at(out), term + " + j")
            self.close_loop(2)
        elif shape == "atomic":
            self.constructs.add("dir:atomic")
            self.directive(2, "atomic update")
            self.assign(2, self.at(out, "1"), f"{self.at(out, '1')} + {self.at(src)}")
        else:
            self.assign(2, self.at(out), term)
            if shape == "reduction":
                self.assign(2, "total", "total + " + self.at(out))
        self.close_loop(1)

    def body(self) -> None:
        enter, update, leave = DATA[self.plan.model]
        self.assign(1, "total", "0")
        self.assign(1, "scale", self.rng.choice([str(self.rng.randint(2, 99)), "2_8**32" if self.fortran else "64"]))
        self.open_loop(1)
        for array in self.arrays:
            self.assign(2, self.at(array), f"{self.rng.randint(1, 60)} * i + {self.rng.randrange(1000)}")
        self.close_loop(1)
        self.directive(1, enter.format(", ".join(self.arrays)))
        for _ in range(self.rng.choice([2, 3, 4, 5, 6, 7, 8, 9])):
            self.kernel()
        self.directive(1, update.format(self.plan.name))
        self.directive(1, leave.format(", ".join(self.arrays)))
        self.open_loop(1)
        self.assign(2, "total", "total + " + self.at(self.plan.name))
        self.close_loop(1)


def make_program(rng: Random, plan: Plan) -> Program:
    writer = _Writer(rng, plan)
    size = rng.randint(16, 9000)
    if writer.fortran:
        unit = "check_" + identifier(rng)
        writer.add(0, f"program {unit}")
        writer.add(1, "implicit none", f"integer, parameter :: n = {size}", "integer :: i, j")
        writer.add(1, "integer(8) :: total, scale")
        writer.add(1, *(f"integer(8), allocatable :: {array}(:)" for array in writer.arrays))
        writer.add(1, *(f"allocate({array}(n))" for array in writer.arrays))
        writer.body()
        writer.add(1, f"print '(a,i0)', '{plan.label}', total")
        writer.add(0, f"end program {unit}")
    else:
        writer.add(0, "#include <stdio.h>", "", f"enum {{ n = {size} }};", "", "int main(void) {")
        writer.add(1, "long total, scale;", *(f"long {array}[n];" for array in writer.arrays))
        writer.body()
        writer.add(1, f'printf("{plan.label}%ld\\n", total);', "return 0;")
        writer.add(0, "}")
    return Program("\n".join(writer.lines) + "\n", sorted(writer.constructs))


def without_directives(program: str) -> str:
    kept = [line for line in program.splitlines() if not line.lstrip().startswith(("!$", "#pragma"))]
    continued = {after for before, after in pairwise(program.splitlines()) if before[-1:] == "\\"}
    return "".join(line + "\n" for line in kept if line not in continued)
