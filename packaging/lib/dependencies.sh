# shellcheck shell=bash
# These functions install what building, testing and linting need. They choose where each part comes from by what apt
# offers, never by the distribution's name. tests/packages/dev_script.py tests those choices.

# packaging/toolchain.cmake and tests/CMakeLists.txt look in the same folder.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/faultline
prefix=$cache/prefix
python_tools=$cache/python-tools
oldest_qt=6.8

# tool NAME [SYSTEM_NAME]: prints the private prefix's copy of a program where there is one. The prefix is never
# activated or put on PATH: its compiler variables would leak into reruns.
tool() {
    if [[ -x $prefix/bin/$1 ]]; then echo "$prefix/bin/$1"; else echo "${2:-$1}"; fi
}

# once NAME COMMAND...: runs COMMAND unless the same one has succeeded before.
once() {
    local stamp=$cache/$1.done
    shift
    [[ -f $stamp && $(<"$stamp") == "$*" ]] && return
    mkdir -p "$cache"
    "$@"
    echo "$*" >"$stamp"
}

# conda_install FOLDER PACKAGE...: installs packages from conda-forge into a private folder.
conda_install() {
    local conda folder=$1 action=create
    shift
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "fetching $1 needs micromamba, mamba or conda: install micromamba (https://mamba.readthedocs.io) and try again"
    [[ ! -d $folder/conda-meta ]] || action=install
    echo "Installing into $folder: $*" >&2
    "$conda" "$action" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
}

system_has_qt_and_kf6() {
    local version
    version=$(qmake6 -query QT_VERSION 2>/dev/null) || return
    version_at_least "$version" "$oldest_qt" &&
        [[ -d $(qmake6 -query QT_INSTALL_LIBS)/cmake/KF6SyntaxHighlighting ]]
}

has_private_prefix() {
    [[ -f $cache/prefix.done && -f $cache/kf6.done ]]
}

install_private_prefix() {
    once prefix conda_install "$prefix" qt6-main=6.8 gxx_linux-64=14 cmake ninja libgl-devel nlohmann_json \
        libsqlite simdjson yaml-cpp zlib zlib-ng zstd libarchive pcre2 openssl libjemalloc
    once kf6 unpack_from_suite trixie "$cache/kf6" libkf6syntaxhighlighting6 libkf6syntaxhighlighting-dev libdtl-dev
}

install_build_parts() {
    if has_private_prefix; then
        # The build uses the prefix whenever it exists. This brings it up to date if its list of packages has changed.
        install_private_prefix
    elif has_apt && is_available qt6-base-dev "$oldest_qt" && is_available libkf6syntaxhighlighting-dev; then
        apt_install g++ cmake ninja-build qt6-base-dev qt6-svg-plugins libkf6syntaxhighlighting-dev libsqlite3-dev \
            nlohmann-json3-dev libsimdjson-dev libyaml-cpp-dev zlib1g-dev libzstd-dev libarchive-dev libpcre2-dev \
            libssl-dev libdtl-dev libjemalloc-dev fonts-dejavu-core
    elif system_has_qt_and_kf6; then
        : # The user has installed the libraries some other way, and CMake will name any that is missing.
    elif has_apt && [[ -n $(debian_mirror) ]]; then
        install_private_prefix
    else
        fail "Faultline needs Qt $oldest_qt or later and KF6 SyntaxHighlighting, and found neither them nor an apt that offers them.
Debian 13 and Ubuntu 25.04 or later offer both (on Ubuntu, in \"universe\"), and on Debian 12 this script fetches them.
On another system, use the archive that \`packaging/dev package\` makes on Debian 12, or install them yourself with
SQLite, nlohmann_json, simdjson, yaml-cpp, zlib, zstd, libarchive, PCRE2, OpenSSL, dtl, CMake, Ninja and GCC 13 or later."
    fi
    command -v ssh >/dev/null || apt_install openssh-client
    command -v pdftotext >/dev/null || apt_install poppler-utils
}

# The tests need GCC 11 because it is the last release that rejects `!$omp masked`. Debian 13 has dropped it.
install_gfortran_11() {
    if [[ ! -f $cache/gcc-11.done ]] && is_available gfortran-11; then
        apt_install gfortran-11
    else
        once gcc-11 unpack_from_suite bookworm "$cache/gcc-11" cpp-11 gcc-11 gfortran-11 libgcc-11-dev libgfortran-11-dev
    fi
}

# The tests need clang 19 for its x86-64 offload device.
install_clang_19() {
    apt_install clang-19 clang-tools-19 libomp-19-dev
    # Newer packages, such as those of Ubuntu 26.04, keep the offload library apart from the OpenMP one.
    if ! dpkg-query -S /usr/lib/llvm-19/lib/libomptarget.so &>/dev/null && is_available liboffload-19-dev; then
        apt_install liboffload-19-dev
    fi
}

# The package cannot be installed beside Lmod's, and the tests need both.
unpack_environment_modules() (
    mkdir -p "$cache/environment-modules"
    cd "$cache/environment-modules" || exit
    apt-get -qq "-oAPT::Sandbox::User=$(id -un)" download environment-modules >&2
    dpkg -x environment-modules_*.deb .
)

install_test_parts() {
    if has_apt && ! is_installed openssh-server; then
        # The tests start their own sshd on loopback. This file keeps the system from starting one on every interface.
        as_root install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
    fi
    apt_install python3 git make mold openssh-server gfortran-12 g++-12 tcsh lmod tcl iproute2 sshfs valgrind cvise
    apt_install_idle munge slurmctld slurmd slurm-client
    install_gfortran_11
    install_clang_19
    once environment-modules unpack_environment_modules
}

install_package_parts() {
    if has_private_prefix; then
        command -v python3 >/dev/null || apt_install python3
        once package conda_install "$prefix" qt6-wayland=6.8 patchelf --freeze-installed
    else
        apt_install dpkg-dev file
    fi
}

install_package_check_parts() {
    apt_install gcc xvfb xauth weston fonts-dejavu-core desktop-file-utils appstream shared-mime-info man-db
    has_private_prefix || apt_install qt6-qpa-plugins qt6-wayland
}

install_fuzz_parts() {
    if has_private_prefix; then
        once fuzz conda_install "$prefix" clang=22 compiler-rt=22 --freeze-installed
    else
        apt_install clang libclang-rt-dev
    fi
}

install_format_parts() {
    apt_install clang-format-19
    once python-tools conda_install "$python_tools" ruff=0.16 mypy=2.3
}

install_lint_parts() {
    install_format_parts
    apt_install python3 shellcheck
    if has_private_prefix; then
        # From version 22, clang-tidy skips system headers, which is most of its time on Qt code.
        once lint conda_install "$prefix" clang-tools=22 clang=22 --freeze-installed
    else
        apt_install clang clang-tidy
    fi
}
