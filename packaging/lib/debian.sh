# shellcheck shell=bash
# These functions ask apt what it offers, install packages, and unpack packages of another Debian release privately.

fail() {
    echo "packaging/${0##*/}: $*" >&2
    exit 1
}

is_root() {
    [[ $(id -u) == 0 ]]
}

as_root() {
    if is_root; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "run this as root, then try again: $*"
    fi
}

has_apt() {
    command -v apt-get >/dev/null
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# version_at_least VERSION MINIMUM
version_at_least() {
    [[ $(printf '%s\n' "$2" "$1" | sort --version-sort | sed -n 1p) == "$2" ]]
}

# Fetches apt's package lists, at most once in a run.
apt_update() {
    [[ -z ${apt_is_updated:-} ]] || return 0
    as_root apt-get update -qq >&2 || fail "apt could not fetch its package lists"
    apt_is_updated=yes
}

# is_available PACKAGE [MINIMUM]: succeeds if the package is installed or apt offers it, in that version or a later one.
# apt is not asked about a package that is installed and recent enough.
is_available() {
    local package=$1 minimum=${2:-0} version
    if is_installed "$package" && version_at_least "$(dpkg-query -W -f '${Version}' "$package")" "$minimum"; then
        return 0
    fi
    # A new container has no package lists, so apt would seem to offer nothing.
    [[ -n $(apt-get indextargets 'Created-By: Packages') ]] || apt_update
    # apt reads an unknown name as a pattern, so the answer may be about other packages.
    version=$(LC_ALL=C apt-cache policy "$package" |
        awk -v heading="$package:" '/^[^ ]/ { own = $1 == heading } own && $1 == "Candidate:" { print $2 }')
    [[ $version == [0-9]* ]] && version_at_least "$version" "$minimum"
}

# apt_install PACKAGE...: installs those that are missing. If none is, it calls neither apt nor sudo.
apt_install() {
    local package missing=() unknown=()
    has_apt || fail "this system has no apt; install its equivalents of: $*"
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    apt_update
    for package in "${missing[@]}"; do
        is_available "$package" || unknown+=("$package")
    done
    ((${#unknown[@]} == 0)) || fail "apt does not offer ${unknown[*]}. On Ubuntu, check that \"universe\" is enabled."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -oDpkg::Options::=--force-confold "${missing[@]}" >&2
}

# Prints the address of a Debian mirror from apt's configuration, or nothing if it names none, as on Ubuntu.
debian_mirror() {
    # shellcheck disable=SC2016 # $(REPO_URI) is apt's own syntax.
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Created-By: Packages' |
        awk '$2 ~ /^(bookworm|trixie|stable|oldstable)$/ && !found { print $1; found = 1 }'
}

# unpack_from_suite SUITE FOLDER PACKAGE...
# Unpacks packages of another Debian release into FOLDER. It uses the system's mirror and keyring but keeps its own apt
# state, so it needs no root and changes nothing else.
unpack_from_suite() (
    suite=$1 folder=$2
    shift 2
    echo "Unpacking from Debian $suite: $*" >&2
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || fail "apt does not offer $*, and names no Debian mirror to unpack them from"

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

# apt_install_idle PACKAGE...: installs servers that the tests start themselves, and keeps the system from starting them.
apt_install_idle() {
    local package
    for package in "$@"; do
        if [[ -d /run/systemd/system && $package =~ ^(munge|slurmctld|slurmd)$ ]] && ! is_installed "$package"; then
            as_root systemctl mask "$package" >&2
        fi
    done
    apt_install "$@"
}
