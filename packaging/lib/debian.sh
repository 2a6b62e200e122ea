# shellcheck shell=bash
# Debian packages: installed on the system, or unpacked privately from another release.

fail() {
    echo "packaging/${0##*/}: $*" >&2
    exit 1
}

# Prints Debian's major version, or nothing on another system.
debian_release() (
    # shellcheck source=/dev/null
    source /etc/os-release
    [[ $ID != debian ]] || echo "${VERSION_ID:-}"
)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "run this as root, then try again: $*"
    fi
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

apt_install() {
    local package missing=()
    command -v apt-get >/dev/null || fail "this system has no apt; install its equivalents of: $*"
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -oDpkg::Options::=--force-confold "${missing[@]}" >&2
}

# unpack_from_suite SUITE FOLDER PACKAGE...
# Uses the system's mirror and keyring with an apt state of its own, so it needs no root and changes nothing else.
unpack_from_suite() (
    suite=$1 folder=$2
    shift 2
    echo "Unpacking from Debian $suite: $*" >&2
    # shellcheck disable=SC2016 # $(REPO_URI) is apt's syntax
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Created-By: Packages' |
        awk '$2 ~ /^(bookworm|trixie|stable|oldstable)$/ && !found { print $1; found = 1 }')
    [[ -n $mirror ]] || fail "apt's configuration names no Debian mirror"

    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    mkdir -p "$state"/{parts,lists/partial,cache,debs} "$folder"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/parts/suite.list"
    options=(-qq -oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$state/parts" -oDir::State::Status=/dev/null
        "-oDir::State::Lists=$state/lists" "-oDir::Cache=$state/cache" "-oAPT::Sandbox::User=$(id -un)")
    cd "$state/debs" || exit
    apt-get "${options[@]}" update >&2
    apt-get "${options[@]}" download "$@" >&2
    for deb in *.deb; do
        dpkg -x "$deb" "$folder"
    done
)

# apt_install_idle PACKAGE...: for servers that the tests start themselves. The system's own instances stay off.
apt_install_idle() {
    local package
    for package in "$@"; do
        if [[ -d /run/systemd/system && $package =~ ^(munge|slurmctld|slurmd)$ ]] && ! is_installed "$package"; then
            as_root systemctl mask "$package" >&2
        fi
    done
    apt_install "$@"
}
