# shellcheck shell=bash disable=SC2034,SC2154 # The lines around these set `files`, and read `stage` and `status`.
# attempt: a folder of its own, with the files as C-Vise has left them.
attempt() {
    folder=$(mktemp -d) && cp -- "${files[@]}" "$folder" && cd "$folder" || exit 1
    trap 'rm -rf -- "$folder"' EXIT
    ulimit -c 0
}

# step COMPILE|RUN SECONDS COMMAND...
step() {
    local kind=$1 signal=''
    shift
    timeout --kill-after=10 "$@" 2>&1 </dev/null | head -c 16M >output
    status=${PIPESTATUS[0]}
    case $status in
    0) stage=${kind}_OK ;;
    124 | 137) stage=${kind}_TIMEOUT ;;
    *) stage=${kind}_FAIL ;;
    esac
    [[ $kind == COMPILE ]] || ((status <= 128 || status >= 160)) || signal=" signal=$((status - 128))"
    cat - output <<<"$stage rc=$status$signal" >whole
    return "$status"
}

# finds REGEX FILE
finds() {
    grep -aqPz -- "(?s)$1" "$2"
}
