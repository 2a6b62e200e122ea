# shellcheck shell=bash disable=SC2154 # The lines above set faultline_job, faultline_max_output and faultline_node.
# Lines that start with the job's id divide the log into groups, runs and steps.
faultline_say() {
    printf '\n%s %s\n' "$faultline_job" "$*"
}

# begin_group FIRST LAST: these runs share their set-up and the checks of compiler and flags.
begin_group() {
    faultline_first=$1 faultline_last=$2
    faultline_say group "$1" "$2" "$(date +%s)"
}

# begin_set_up [modules]; eval CODE; trap - ERR; end_set_up: the machine's and the toolchain's own commands. If one fails
# that would stop `set -e`, the group ends. They run in the group's function, so that what they declare reaches its runs.
begin_set_up() {
    faultline_say step setup
    [[ -z ${1-} ]] || define_module
    faultline_set_up=0
    # Commands inside a sourced site script may fail without harm.
    trap 'faultline_failure=$?; [[ ${BASH_SOURCE[0]} != "$0" ]] || faultline_set_up=$faultline_failure' ERR
}

end_set_up() {
    set +eu
    faultline_say end "$faultline_set_up" 0
    ((faultline_set_up == 0)) || exit
}

# note_surroundings [gpu]: the modules, and the variables that steer compilers and offload runtimes.
note_surroundings() {
    local faultline_name
    mkdir "$faultline_group" && cd "$faultline_group" || exit
    faultline_say step surroundings
    printf '%s\n' "${LOADEDMODULES-}"
    for faultline_name in "${!OMP_@}" "${!ACC_@}" "${!GOMP_@}" "${!GOACC_@}" "${!GCN_@}" "${!KMP_@}" "${!LIBOMP@}" \
        "${!HSA_@}" "${!ROCR_@}" "${!ROCM_@}" "${!HIP_@}" "${!CUDA_@}" "${!NV_@}" "${!NVCOMPILER_@}" "${!CRAY_ACC@}" \
        "${!CRAY_CCE@}" "${!CCE_@}" "${!CCC_@}" "${!GFORTRAN_@}" "${!FLANG_@}" \
        PE_ENV PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH CPATH FFLAGS CFLAGS CXXFLAGS LDFLAGS; do
        case $faultline_name in
        *TOKEN* | *SECRET* | *_KEY* | *PASSW*) ;;
        *) [[ -z ${!faultline_name+set} ]] || printf '%s=%s\n' "$faultline_name" "${!faultline_name}" ;;
        esac
    done
    faultline_say end 0 0
    if [[ ${1-} == gpu ]]; then
        ! type -P nvidia-smi >/dev/null || step gpu 30 nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
        ! type -P rocminfo >/dev/null || step gpu 30 rocminfo
    fi
}

# run_group: each run in a subshell, so that nothing of it reaches another.
run_group() {
    local faultline_run faultline_time
    for ((faultline_run = faultline_first; faultline_run <= faultline_last; faultline_run++)); do
        printf -v faultline_time '%(%s)T' -1
        faultline_say begin "$faultline_run" "$faultline_time"
        ("run_$faultline_run")
        faultline_say "done" $?
    done
}

# build_in FOLDER SOURCES: a new folder with a copy of the reproducer.
build_in() {
    cp -R "$faultline_folder/$2" "$1" && cd "$1" || exit
}

# limit_memory MIB: for the steps that follow, and never above what the node had free.
limit_memory() {
    faultline_memory=$(($1 < faultline_free ? $1 : faultline_free))
}

# lend NAME WORD...: for own steps, $NAME is a command that runs these words and leaves a trace of having done so.
lend() {
    mkdir -p .faultline
    printf '#!/bin/bash\n: >%q\nexec %s "$@"\n' "$PWD/.faultline/used" "$(printf '%q ' "${@:2}")" >".faultline/faultline-$1"
    chmod +x ".faultline/faultline-$1"
    export "$1=faultline-$1" PATH="$PWD/.faultline:$PATH"
}

# started_by MARK: the processes of a step, or of all the job's steps, also those that have left its process group.
started_by() {
    local process entry
    for process in /proc/[0-9]*; do
        [[ -O $process ]] || continue
        while IFS= read -r -d '' entry; do
            [[ $entry != "FAULTLINE_STEP=$1"* ]] || echo "${process##*/}"
        done <"$process/environ"
    done 2>/dev/null
}

kill_started_by() {
    local process
    for process in $(started_by "$1"); do
        kill -KILL "$process"
    done 2>/dev/null
}

# step NAME SECONDS COMMAND...: timeout gives the command a process group, so that nothing it starts outlives the step.
step() {
    local faultline_name=$1 faultline_limit=$2 faultline_start faultline_end faultline_status faultline_over=
    faultline_say step "$1"
    shift 2
    faultline_start=${EPOCHREALTIME:-$(date +%s%6N)}
    {
        trap 'kill -KILL -- "-$!" "$!"; kill_started_by "$faultline_job"' TERM
        FAULTLINE_STEP=$faultline_job-$faultline_start timeout --kill-after=10 "$faultline_limit" "$@" 2>&1 &
        echo "$! $faultline_memory $faultline_job-$faultline_start" 1<>"$faultline_folder/watched"
        wait "$!"
        faultline_status=$?
        kill -KILL -- "-$!"
        exit "$faultline_status"
    } 2>/dev/null | stdbuf -o0 head -c "$faultline_max_output"
    faultline_status=${PIPESTATUS[0]}
    faultline_end=${EPOCHREALTIME:-$(date +%s%6N)}
    if [[ -e $faultline_folder/over ]]; then
        faultline_over=$faultline_memory
        rm "$faultline_folder/over"
    fi
    [[ $faultline_name != own-build || -e .faultline/used ]] || faultline_say bypassed
    faultline_say end "$faultline_status" $(((${faultline_end/[.,]/} - ${faultline_start/[.,]/}) / 1000)) "$faultline_over"
    return "$faultline_status"
}

# It measures resident memory and kills, where `ulimit -v` would break offload runtimes, which reserve far more than
# they use, and would make a failed allocation look like the compiler's fault.
watch_memory() {
    local leader limit mark before='' process used key value
    while sleep 0.25 && kill -0 $$; do
        read -r leader limit mark <watched || continue
        if [[ $mark != "$before" ]]; then
            before=$mark
            continue
        fi
        used=0
        for process in $(started_by "$mark"); do
            while read -r key value _; do
                [[ $key != VmRSS: ]] || ((used += value))
            done <"/proc/$process/status"
        done
        if ! kill -0 "$leader"; then
            kill_started_by "$mark" # They hold the step's output open.
        elif ((used / 1024 > limit)); then
            : >over
            kill -KILL -- "-$leader"
        fi
    done
}

# run_groups FIRST LAST ENDING: each group in a subshell, so that its modules and variables reach no other.
run_groups() {
    local faultline_number faultline_watcher faultline_key faultline_value
    cd "$(dirname "$0")" || exit
    faultline_folder=$PWD faultline_free=$((1 << 40))
    set +eu
    ulimit -c 0
    while read -r faultline_key faultline_value _; do
        [[ $faultline_key != MemAvailable: ]] || faultline_free=$((faultline_value / 1024))
    done </proc/meminfo
    limit_memory "$faultline_free"
    watch_memory >/dev/null 2>&1 &
    faultline_watcher=$!
    disown
    faultline_say node "$faultline_node"
    for ((faultline_number = $1; faultline_number <= $2; faultline_number++)); do
        faultline_group=$faultline_folder/group-$faultline_number
        ("group_$faultline_number")
        faultline_say ungroup $?
        rm -rf -- "$faultline_group"
    done
    kill "$faultline_watcher"
    kill_started_by "$faultline_job"
    faultline_say "$3"
}
