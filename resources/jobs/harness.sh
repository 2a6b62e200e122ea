# shellcheck shell=bash disable=SC2154 # The lines above set faultline_job and faultline_max_output.

# Lines that start with the job's id divide the log into runs and steps.
faultline_say() {
    printf '\n%s %s\n' "$faultline_job" "$*"
}

# set_up CODE: the toolchain's own commands. If one fails that would stop `set -e`, the run ends here.
set_up() {
    local faultline_status=0 faultline_last
    faultline_say step setup
    # Commands inside a sourced site script may fail without harm.
    trap 'faultline_last=$?; [[ ${BASH_SOURCE[0]} != "$0" ]] || faultline_status=$faultline_last' ERR
    eval "$1"
    trap - ERR
    set +eu
    faultline_say end "$faultline_status" 0
    ((faultline_status == 0)) || exit
}

# build_in FOLDER SOURCES: a new folder with a copy of the reproducer.
build_in() {
    cd "$faultline_folder" && mkdir "$1" && cp -R "$2/." "$1" && cd "$1" || exit
}

# step NAME SECONDS COMMAND...: timeout gives the command a process group, so that nothing it starts outlives the step.
step() {
    local faultline_limit=$2 faultline_start faultline_status
    faultline_say step "$1"
    shift 2
    faultline_start=$(date +%s%3N)
    {
        trap 'kill -KILL -- "-$!" "$!"' TERM
        timeout --kill-after=10 "$faultline_limit" "$@" 2>&1 &
        wait "$!"
        faultline_status=$?
        kill -KILL -- "-$!"
        exit "$faultline_status"
    } 2>/dev/null | stdbuf -o0 head -c "$faultline_max_output"
    faultline_status=${PIPESTATUS[0]}
    faultline_say end "$faultline_status" $(($(date +%s%3N) - faultline_start))
    return "$faultline_status"
}

# run_all COUNT: each run in a subshell, so that its modules and variables reach no other.
run_all() {
    local faultline_run
    cd "$(dirname "$0")" || exit
    faultline_folder=$PWD
    set +eu
    ulimit -c 0
    for ((faultline_run = 1; faultline_run <= $1; faultline_run++)); do
        faultline_say begin "$faultline_run" "$(date +%s)" "$(uname -n)"
        ("run_$faultline_run")
        faultline_say "done" $?
    done
    faultline_say finished
}
