"""Makes an installed Faultline self-contained: bundle.py INSTALLED CACHE.

Libraries are found through each file's RPATH and plugins through qt.conf. No variable is set, so nothing of the
bundle reaches ssh or a compiler. An RPATH, unlike a RUNPATH, also wins over the LD_LIBRARY_PATH of a loaded module.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqwayland-generic.so",
    "platforms/libqoffscreen.so",
    "wayland-shell-integration/libxdg-shell.so",
    "wayland-decoration-client/libbradient.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platformthemes/libqxdgdesktopportal.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
    "tls/libqopensslbackend.so",
]
GLIBC = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\.so.*")
# The licence texts of these packages come with another package.
TEXTS_IN = {"libfreetype6": "freetype"}
DEBIAN_PARTS = {"libkf6syntaxhighlighting6": "KSyntaxHighlighting", "libdtl-dev": "dtl"}
# The packages' own notices refer to these texts.
COMMON_TEXTS = ["GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3", "Apache-2.0"]


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    files: frozenset[Path]
    unpacked: Path


def packages_in(prefix: Path) -> dict[str, Package]:
    records = [json.loads(path.read_text()) for path in (prefix / "conda-meta").glob("*.json")]
    return {
        record["name"]: Package(
            record["name"],
            record["version"],
            record.get("license", ""),
            frozenset(prefix / file for file in record["files"]),
            Path(record["extracted_package_dir"]),
        )
        for record in records
    }


def libraries_of(binary: Path, cache: Path) -> dict[str, Path]:
    """Returns every library that a binary loads, except glibc's, keyed by the name that the binary asks for."""
    listing = subprocess.run(["/usr/bin/ldd", binary], check=True, capture_output=True, text=True, env={}).stdout
    found = {}
    for name, location in re.findall(r"^\s*(\S+) => (.*?)(?: \(0x\w+\))?$", listing, re.MULTILINE):
        if GLIBC.fullmatch(Path(name).name):
            continue
        if not Path(location).resolve().is_relative_to(cache):
            sys.exit(f"{binary} needs {name}, which is not in {cache}: {location}")
        found[name] = Path(location).resolve()
    return found


def point_at_system(binary: Path, prefix: Path) -> None:
    """Makes fontconfig, Xlib and xkbcommon read the system's fonts, locales and keymaps, and not the prefix's."""
    old = bytes(prefix)

    def replace(match: re.Match[bytes]) -> bytes:
        text = re.sub(re.escape(old) + rb"(?=/etc|/var)", b"", match[0]).replace(old, b"/usr")
        return text.ljust(len(match[0]), b"\0")

    binary.write_bytes(re.sub(re.escape(old) + rb"[^\0]*\0", replace, binary.read_bytes()))


def relocate(binary: Path, libraries: Path, prefix: Path) -> None:
    rpath = "$ORIGIN/" + os.path.relpath(libraries, binary.parent)
    subprocess.run([prefix / "bin/patchelf", "--force-rpath", "--set-rpath", rpath, binary], check=True)
    point_at_system(binary, prefix)


def copy_licences(folder: Path, originals: set[Path], cache: Path) -> None:
    prefix = cache / "prefix"
    packages = packages_in(prefix)
    used = [package for package in packages.values() if package.files & originals or package.name == "nlohmann_json"]
    lines = ["Faultline is under the MIT licence. These parts come with it, and each library can be replaced.", ""]
    for package in sorted(used, key=lambda each: each.name):
        texts = packages[TEXTS_IN.get(package.name, package.name)].unpacked / "info/licenses"
        own = [file for file in package.files if file.is_relative_to(prefix / "share/licenses")]
        if texts.is_dir():
            shutil.copytree(texts, folder / package.name)
        elif own:
            (folder / package.name).mkdir(parents=True)
            for file in own:
                shutil.copy(file, folder / package.name)
        elif package.licence != "blessing":  # SQLite is in the public domain.
            sys.exit(f"{texts} is missing. Remove {prefix} and {cache}/*.done, and try again.")
        lines.append(f"{package.name} {package.version}: {package.licence}")
    for name, title in DEBIAN_PARTS.items():
        (folder / title).mkdir()
        shutil.copy(cache / "kf6/usr/share/doc" / name / "copyright", folder / title)
        lines.append(f"{title}: see {title}/copyright")
    for name in COMMON_TEXTS:
        shutil.copy(Path("/usr/share/common-licenses") / name, folder)
    lines += [
        "",
        "The last two are Debian 13's builds and the others conda-forge's, whose recipes name their sources.",
        "In the libraries, only the search paths for other libraries and for configuration were changed.",
    ]
    (folder / "README").write_text("\n".join(lines) + "\n")


def bundle(root: Path, cache: Path) -> None:
    prefix = cache / "prefix"
    program = root / "bin/faultline"
    libraries = root / "lib/faultline"
    copies = {libraries / "plugins" / name: prefix / "lib/qt6/plugins" / name for name in PLUGINS}
    for binary in [program, *copies.values()]:
        copies |= {libraries / name: path for name, path in libraries_of(binary, cache.resolve()).items()}
    for copy, original in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)
    for binary in [program, *copies]:
        relocate(binary, libraries, prefix)
    (root / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/faultline/plugins\n")
    originals = {cache / path.resolve().relative_to(cache.resolve()) for path in copies.values()}
    copy_licences(root / "share/doc/faultline/licences", originals, cache)


if __name__ == "__main__":
    bundle(Path(sys.argv[1]), Path(sys.argv[2]))
