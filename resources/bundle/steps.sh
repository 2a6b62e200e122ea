# shellcheck shell=bash disable=SC2154,SC2034,SC2317 # The lines around these are written for each bug.
# finish STATUS SENTENCE
finish() {
    printf '\n%s\n' "$2"
    has_finished=yes
    exit "$1"
}

# leave: an exit that finish has not chosen must not look like a result.
leave() {
    [[ -z $made_folder ]] || rm -rf -- "$made_folder"
    [[ $has_finished ]] || finish 125 "Cannot tell: the script was stopped early."
}

# need NAME...: stops unless these variables are set.
need() {
    for needed; do
        [[ ${!needed-} ]] || finish 125 "Cannot tell: set the variable $needed, which the commands in ${0##*/} use."
    done
}

show_version() {
    command -v "$1" >/dev/null || finish 125 "Cannot tell: the compiler $1 was not found. See set_up in ${0##*/}."
    timeout 60 "$1" --version 2>&1 </dev/null | awk 'NF && !/^(Copyright|This is free|warranty)/ && n++ < 6 { print "compiler: " $0 }' ||
        true
}

# copy_files: enters the build folder with new copies of the files, so that nothing in the bundle is changed.
copy_files() {
    cd "$bug_bundle" && cp -Rf -- "${bug_files[@]}" "$bug_work" && cd "$bug_work" || exit
}

# prepare: makes the build folder, and runs set_up in it, which goes on to proceed and judge.
prepare() {
    need "${needs[@]}"
    bug_logs=$bug_bundle/run.d bug_work=${fixed_folder:-$bug_bundle/run.d/build}
    rm -rf -- "$bug_logs"
    [[ ! -e $bug_work ]] || finish 125 "Cannot tell: the bug needs a new folder $bug_work, and that exists."
    mkdir -p -- "$bug_logs" "$bug_work" || exit
    made_folder=$fixed_folder
    copy_files
    set -aE
    trap '[[ ${FUNCNAME[0]-} != set_up ]] || finish 125 "Cannot tell: a command of set_up in ${0##*/} failed."' ERR
    set_up
}

proceed() {
    trap - ERR
    set +aEeu
    ulimit -c 0
    built=''
    judge
}

# step COMPILE|RUN SECONDS FUNCTION: sets stage and status, and shows and keeps what the function prints.
step() {
    started=$(date +%s%3N) signal=''
    (
        cd "$bug_work" || exit
        timeout --kill-after=10 "$2" bash -ec "$(declare -f "$3"); $3" </dev/null &
        trap 'kill -KILL -- -$! 2>/dev/null' EXIT
        wait $! 2>/dev/null
    ) 2>&1 | stdbuf -o0 head -c 64M | tee "$bug_logs/output"
    status=${PIPESTATUS[0]} milliseconds=$(($(date +%s%3N) - started)) stage=$1_FAIL
    cd "$bug_logs" || exit
    if ((status == 0)); then
        stage=$1_OK
    elif (((status == 124 || status == 137) && milliseconds >= $2 * 1000)); then
        stage=$1_TIMEOUT
        echo "(It was stopped after $2 s.)"
    elif ((status == 137)); then
        finish 125 "Cannot tell: the $3 was killed, perhaps for lack of memory."
    elif ((status == 126 || status == 127)) && grep -aqE 'not found|No such file|Permission denied' output; then
        finish 125 "Cannot tell: the $3 needs a command or a library that is missing here."
    elif [[ $1 == COMPILE ]] && grep -aq '] Error 127$' output; then
        finish 125 "Cannot tell: make needs a command that is missing here."
    elif [[ $1 == RUN ]] && ((status > 128 && status < 160)); then
        signal=" signal=$((status - 128))"
    fi
}

# attempt: builds the program if that is still needed, and runs it.
attempt() {
    if [[ -z $built || $repeats_build ]]; then
        built=''
        copy_files
        step COMPILE "$build_seconds" build
        cp output build-log
        ((status != 0)) || built=yes stage=RUN_OK
    fi
    [[ -z $built ]] || ! declare -F run >/dev/null || step RUN "$run_seconds" run
    cat - output <<<"$stage rc=$status$signal" >whole
}

cd "$(dirname "$0")" || exit 125
bug_bundle=$PWD has_finished='' made_folder=''
trap leave EXIT
[[ -z ${1-} || -f $1/${0##*/} ]] || finish 125 "Cannot tell: there is no control $1."
[[ -z ${1-} ]] || exec bash "$1/${0##*/}"
