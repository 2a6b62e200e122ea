"""Defines the toolchains and machines of a synthetic checkout, and the compile commands that follow from them."""

import json
from functools import cache
from typing import Any

Record = dict[str, Any]

ARCHES: Record = {
    "gfx942": {"gpu": "amd"},
    "gfx90a": {"gpu": "amd"},
    "gfx950": {"gpu": "amd"},
    "sm_80": {"gpu": "nvidia"},
}


def _machine(gpu: str, arch: str, *modes: tuple[str, int, str, str]) -> Record:
    """Each mode is (name, row key, target, short target name)."""
    entries: Record = {}
    for name, key, target, short in modes:
        if ARCHES[arch]["gpu"] == "amd":
            words = ("unified memory" if key else "copy") + f" (XNACK {key})"
            switch: Record = {"env": {"HSA_XNACK": str(key)}}
        else:
            memory = "managed" if key else "separate"
            words = f"{memory} memory"
            switch = {"flags": f"-gpu=mem:{memory}", "vendor_flags": {"gcc": ""}}
        names = {"target": target, "target_short": short, "target_name": f"{gpu} ({arch}), {words}"}
        entries[name] = {"row_key": key} | names | switch
    return {"arch": arch, "device": gpu, "access": "local", "scheduler": {"kind": "local"}, "modes": entries}


MACHINES: Record = {
    "tuolumne": _machine(
        "MI300A", "gfx942", ("unified", 1, "mi300a-u", "MI300A unified"), ("copy", 0, "mi300a-c", "MI300A copy")
    ),
    "tioga": _machine("MI250X", "gfx90a", ("copy", 0, "mi250x", "MI250X")),
    "mi300x": _machine("MI300X", "gfx942", ("copy", 0, "mi300x", "MI300X")),
    "mi350x": _machine("MI350X", "gfx950", ("copy", 0, "mi350x", "MI350X")),
    "wingtip": _machine(
        "A100", "sm_80", ("copy", 0, "a100-s", "A100 separate"), ("managed", 2, "a100-m", "A100 managed")
    ),
}


def _both(flags: str) -> Record:
    return {"f90": flags, "c": flags}


_GCC_OFFLOAD = "-foffload={target} -foffload-options={target}=-march={arch}{latomic}"
_CRAYCC_OFFLOAD = "-fopenmp-targets=amdgcn-amd-amdhsa -Xopenmp-target=amdgcn-amd-amdhsa -march={arch}"

FAMILIES: Record = {
    "afar": {
        "name": "AFAR",
        "vendor": "amd",
        "flags": {"omp": _both("-fopenmp --offload-arch={arch}")},
        "unsupported": {"acc": "no OpenACC in this family"},
        "site_public": {"{root}/bin/": "${var}/bin/"},
    },
    "cce": {
        "name": "CCE",
        "vendor": "hpe",
        "prelude": "module load cce/{cce} craype-accel-amd-{arch} rocm/{rocm}\nmodule unload cray-mpich",
        "fc": "ftn",
        "cc": "craycc",
        "flags": {"omp": {"f90": "-fopenmp", "c": f"-fopenmp {_CRAYCC_OFFLOAD}"}, "acc": {"f90": "-h acc"}},
        "unsupported": {"acc/c": "no OpenACC for C in this family"},
    },
    "nvhpc": {
        "name": "NVHPC",
        "vendor": "nvidia",
        "flags": {"omp": _both("-mp=gpu -gpu=cc{cc}"), "acc": _both("-acc=gpu -gpu=cc{cc}")},
        "site_public": {"{root}/": "", "{root_grandparent}": "${var}"},
        "site_runtime_env": True,
    },
    "gcc": {
        "name": "GCC",
        "vendor": None,
        "flags": {"omp": _both(f"-fopenmp {_GCC_OFFLOAD}"), "acc": _both(f"-fopenacc {_GCC_OFFLOAD}")},
        "offload_targets": {"gfx": "amdgcn-amdhsa", "sm_": "nvptx-none"},
        "latomic": {"nvptx-none": " -foffload-options=nvptx-none=-latomic"},
        "site_public": {"{root}": "${var}"},
        "site_runtime_env": True,
    },
}


def _place(machine: str) -> Record:
    return {"machine": machine, "arch": MACHINES[machine]["arch"], "modes": list(MACHINES[machine]["modes"])}


def _release(family: str, version: str, machine: str, **more: object) -> Record:
    return {"family": family, "version": version} | _place(machine) | more


def _installed(variable: str, root: str, fortran: str, c: str) -> Record:
    return {"site_root_var": variable, "install": {"default": root}, "fc": "{root}/" + fortran, "cc": "{root}/" + c}


def _cce(version: str, rocm: str, **more: object) -> Record:
    return _release("cce", version, "tuolumne", modules={"cce": version, "rocm": rocm}, **more)


def _nvhpc(version: str) -> Record:
    drivers = _installed("NVHPC_" + version.replace(".", "_"), f"/opt/nv/{version}/compilers/bin", "nvfortran", "nvc")
    return _release("nvhpc", version, "wingtip", env={"LD_LIBRARY_PATH": "{root_dir}/lib"}, **drivers)


def _gcc(machine: str, libraries: str, **more: object) -> Record:
    drivers = _installed("GCC_16_2", "/opt/gcc-16.2", "bin/gfortran", "bin/gcc")
    return _release("gcc", "16.2.0", machine, env={"LD_LIBRARY_PATH": libraries}, **drivers) | more


BASES: Record = {
    "afar": _release("afar", "24.3.0", "tuolumne", site_version="AFAR 24.3.0")
    | _installed("AFAR", "/opt/afar/24.3.0", "bin/amdflang", "bin/amdclang"),
    "cce19": _cce("19.0.0", "6.4.3"),
    "cce20": _cce("20.0.2", "6.4.3"),
    "cce21": _cce("21.0.3", "7.2.0"),
    "cce21_4": _cce("21.0.4", "7.2.0", regression_of="cce21"),
    "nvhpc": _nvhpc("25.11"),
    "nvhpc269": _nvhpc("26.9"),
    "gcc": _gcc(
        "tuolumne",
        "{root}/lib64:/opt/rocm-7.2.1/lib",
        site_targets=["mi300a-u", "mi300a-c", "mi250x", "mi300x", "mi350x"],
    ),
    "gcc_sm80": _gcc(
        "wingtip",
        "{root}/lib64",
        modes=["copy"],
        site_targets=["a100-s"],
        prelude="export PATH=/usr/local/cuda/bin:$PATH",
    ),
}


def _twins(suffix: str, machine: str, *bases: str) -> Record:
    def inherited(base: str) -> Record:
        return {key: value for key, value in BASES[base].items() if not key.startswith("site_")}

    return {base + suffix: inherited(base) | _place(machine) | {"twin_of": base} for base in bases}


TWINS: Record = (
    _twins("_g90", "tioga", "afar", "cce19", "cce20", "cce21", "gcc")
    | _twins("_mi300x", "mi300x", "afar", "gcc")
    | _twins("_mi350x", "mi350x", "afar", "gcc")
)

# These are the (base toolchain, machine, row key) triples that a complete campaign runs.
CAMPAIGN: list[tuple[str, str, int]] = [
    (entry.get("twin_of", key), entry["machine"], MACHINES[entry["machine"]]["modes"][mode]["row_key"])
    for key, entry in (BASES | TWINS).items()
    for mode in entry["modes"]
]


def family_of(toolchain: str) -> str:
    return str((BASES.get(toolchain) or TWINS[toolchain])["family"])


@cache
def compiler(toolchain: str, arch: str, mode: int, model: str, lang: str) -> str | None:
    """Returns the driver and its offload flags as a row shows them, or None if the family lacks the model."""
    entry = BASES[toolchain]
    family = FAMILIES[entry["family"]]
    flags = family["flags"].get(model, {}).get(lang)
    if flags is None:
        return None
    root = "$" + entry.get("site_root_var", "")
    if entry["family"] == "nvhpc":
        root += "/compilers/bin"
        flags += " -gpu=mem:managed" if mode == 2 else " -gpu=mem:separate"
    target = "nvptx-none" if arch == "sm_80" else "amdgcn-amdhsa"
    latomic = FAMILIES["gcc"]["latomic"].get(target, "")
    driver = (family | entry)["fc" if lang == "f90" else "cc"]
    return f"{driver} {flags}".format(root=root, arch=arch, cc=80, target=target, latomic=latomic)


def _yaml(record: Record, indent: str = "") -> str:
    """Returns YAML block maps whose leaves are JSON, so that they can be read without a YAML library."""
    text = ""
    for key, value in record.items():
        if isinstance(value, dict) and all(inner.isidentifier() for inner in value):
            text += f"{indent}{key}:\n{_yaml(value, indent + '  ')}"
        else:
            text += f"{indent}{key}: {json.dumps(value)}\n"
    return text


def catalog_files() -> dict[str, str]:
    toolchains = {
        "version": 1,
        "arches": ARCHES,
        "families": FAMILIES,
        "site": {"family_order": ["cce", "afar", "nvhpc", "gcc"]},
        "toolchains": BASES | TWINS,
    }
    return {
        "catalog/toolchains.yaml": "# Synthetic catalog.\n" + _yaml(toolchains),
        "catalog/machines.yaml": "# Synthetic catalog.\n" + _yaml({"version": 1, "machines": MACHINES}),
    }
