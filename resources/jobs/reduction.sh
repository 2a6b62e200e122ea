# shellcheck shell=bash disable=SC2034,SC2154 # The lines around these set `files`, and read `stage` and `status`.
# attempt: enters a new folder with a copy of the files as C-Vise has left them.
attempt() {
    folder=$(mktemp -d) && cp --parents -- "${files[@]}" "$folder" && cd "$folder" || exit 1
    trap 'rm -rf -- "$folder"' EXIT
    ulimit -c 0
    built='' input=''
}

# step COMPILE|RUN SECONDS COMMAND...: runs the command, sets `stage` and `status`, and writes `output` and `whole`.
step() {
    local kind=$1 seconds=$2 signal='' started
    shift
    started=$(date +%s%3N)
    timeout --kill-after=10 "$@" 2>&1 <"${input:-/dev/null}" | head -c 16M >"$folder/output"
    status=${PIPESTATUS[0]}
    stage=${kind}_FAIL
    if ((status == 0)); then
        stage=${kind}_OK
    elif timed_out "$status" $(($(date +%s%3N) - started)) "$seconds"; then
        stage=${kind}_TIMEOUT
    fi
    [[ $kind == COMPILE ]] || ((status <= 128 || status >= 160)) || signal=" signal=$((status - 128))"
    cat - "$folder/output" <<<"$stage rc=$status$signal" >"$folder/whole"
    [[ $kind != COMPILE ]] || cat output >>build-log
    return "$status"
}

# note_built: the build has succeeded. That counts as a clean run, unless a run follows.
note_built() {
    built=yes stage=RUN_OK
    cp build-log output
    cat - output <<<"$stage rc=0" >whole
}

# says REGEX: succeeds if a line of the last step's output matches, once its colours are removed.
says() {
    LC_ALL=C grep -aqP -- "$1" < <(LC_ALL=C sed 's/\x1b\[[0-9;]*[mK]//g' output)
}

# says_none REGEX...: succeeds if no line matches any of these.
says_none() {
    local IFS='|'
    says "$*"
    (($? == 1))
}
