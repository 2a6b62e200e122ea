# shellcheck shell=bash disable=SC2154,SC2034 # It shares variables with the lines above it and with tasks.sh.
# Lines that start with the job's id divide the log into groups, runs and steps. The semicolon shows that one is whole.
faultline_say() {
    printf '\n%s %s ;\n' "$faultline_job" "$*" || cannot_write
}

# Ends the run, its group and the job with status 125. Deleting the reserve file makes room for the log to say so.
# A task leaves that to the main shell.
cannot_write() {
    ((faultline_task > 0)) || rm -f -- "$faultline_folder/reserve"
    exit 125
}

# list_variables NAME...: sets faultline_variables to a line NAME=value for each variable that steers compilers and
# offload runtimes, and for each that is named.
list_variables() {
    local faultline_name
    faultline_variables=
    for faultline_name in "${!OMP_@}" "${!ACC_@}" "${!GOMP_@}" "${!GOACC_@}" "${!GCN_@}" "${!KMP_@}" "${!LIBOMP@}" \
        "${!HSA_@}" "${!ROCR_@}" "${!ROCM_@}" "${!HIP_@}" "${!CUDA_@}" "${!NV_@}" "${!NVCOMPILER_@}" "${!CRAY_ACC@}" \
        "${!CRAY_CCE@}" "${!CCE_@}" "${!CCC_@}" "${!GFORTRAN_@}" "${!FLANG_@}" "${!OMPX_@}" "${!CRAY_OMP@}" \
        "${!CRAY_CPU@}" "${!CRAY_MALLOC@}" "${!CRAYPE_@}" "${!NVHPC@}" "${!PGI_@}" "${!ZE_@}" "${!ZES_@}" "${!ZEX_@}" \
        "${!ONEAPI_@}" "${!SYCL_@}" "${!IGC_@}" "${!FOR_@}" "${!AMD_@}" "${!GPU_@}" "${!MPICH_GPU@}" "${!OFFLOAD_@}" \
        "${!MALLOC_@}" GLIBC_TUNABLES PE_ENV PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH CPATH FFLAGS CFLAGS CXXFLAGS \
        LDFLAGS "$@"; do
        case $faultline_name in
        *TOKEN* | *SECRET* | *_KEY* | *PASSW*) ;;
        *) [[ -z ${!faultline_name+set} ]] || faultline_variables+=$faultline_name=${!faultline_name}$'\n' ;;
        esac
    done
}

# note_login NAME...: remembers those variables as they are before the set-up, for note_system.
note_login() {
    list_variables "$@"
    faultline_login=$faultline_variables faultline_named=$*
}

# begin_set_up [modules]; eval CODE; trap - ERR; end_set_up: runs the machine's and the toolchain's set-up code. The
# group ends if a command fails in a way that would stop `set -e`. The code runs in the group's function, so that what it
# declares reaches the group's runs.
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

# note_surroundings cpu|gpu NAME...: logs the loaded modules and the variables of list_variables. On a device target, it
# also logs the GPUs.
note_surroundings() {
    mkdir "$faultline_group" && cd "$faultline_group" || exit
    faultline_say step surroundings
    printf '%s\n' "${LOADEDMODULES-}"
    list_variables "${@:2}"
    printf %s "$faultline_variables"
    faultline_say end 0 0
    [[ $1 != gpu ]] || find_gpus
}

# note_file LABEL FILE: logs the first lines of the file, if it can be read, each after the label.
note_file() {
    local faultline_lines
    [[ -f $2 ]] && mapfile -t -n 24 faultline_lines <"$2" && printf '%s\n' "${faultline_lines[@]/#/$1 }"
} 2>/dev/null

# note_system gcc|other COMPILER...: logs what trackers ask about a system, as lines that start with a label. It starts
# no process but `gcc -v`, and gives up on that after five seconds.
note_system() {
    local LC_ALL=C faultline_text faultline_reader
    faultline_say step surroundings
    note_file os /etc/os-release
    note_file kernel /proc/sys/kernel/osrelease
    note_file cpu /proc/cpuinfo
    note_file amdgpu /sys/module/amdgpu/version
    note_file nvidia /sys/module/nvidia/version
    [[ -z ${ROCM_PATH-} && ! -e /dev/kfd ]] || note_file rocm "${ROCM_PATH:-/opt/rocm}/.info/version"
    printf 'architecture %s\nnamed %s\nlogin %s\ncompiler ' "$HOSTTYPE" "$faultline_named" \
        "${faultline_login//$'\n'/$'\n'login }"
    type -P -- "${2-}" || echo
    if [[ $1 == gcc ]] && exec {faultline_reader}< <(
        FAULTLINE_STEP=$faultline_job-$BASHPID-$faultline_task-$faultline_memory-0 exec -- "${@:2}" -v 2>&1 </dev/null
    ); then
        IFS= read -r -N 8000 -t 5 -u "$faultline_reader" faultline_text
        (($? == 1)) || kill -KILL $! 2>/dev/null
        exec {faultline_reader}<&-
        printf 'details %s\n' "${faultline_text//$'\n'/$'\n'details }"
    fi
    faultline_say end 0 0
}

# build_in FOLDER [SOURCES]: enters a new folder with a copy of the reproducer. Without SOURCES, the files were unpacked
# straight into FOLDER, because no other run uses them.
build_in() {
    if [[ -n $faultline_is_repeat ]]; then
        rm -rf -- "${faultline_folder:?}/$1"
        (($# > 1)) || tar -xzmof "$faultline_folder/files.tar.gz" -C "$faultline_folder" "$1" || exit
    fi
    (($# == 1)) || cp -R "$faultline_folder/$2" "$faultline_folder/$1" || exit
    cd "$faultline_folder/$1" || exit
}

# build_at PATH SOURCES: does the same for a failure that needs this exact folder. The folder is removed afterwards, but
# only if it was made here.
build_at() {
    mkdir -p -- "$(dirname -- "$1")" 2>/dev/null
    step folder 60 mkdir -m 700 -- "$1" || return
    faultline_made=$1
    cp -R "$faultline_folder/$2/." "$1" && cd "$1" || exit
}

# has_program: a compiler may exit 0 and make nothing. The mark tells that case from a log that has lost its last step.
has_program() {
    [[ -x repro ]] || ! faultline_say unbuilt
}

# has_made FILE...: does the same for a build that stops before the run.
has_made() {
    local faultline_product
    for faultline_product; do
        [[ -e $faultline_product ]] || ! faultline_say unbuilt || return
    done
}

# limit_memory MIB: sets the limit for the steps that follow, but never above what the whole job may use.
limit_memory() {
    faultline_memory=$(($1 < faultline_free ? $1 : faultline_free))
}

# wrap FILE LABEL WORD...: FILE becomes a command that notes its arguments under LABEL, and runs these words.
# Programs that a compiler itself starts are not noted.
wrap() {
    local faultline_words
    faultline_is_spent=1
    printf -v faultline_words '%q ' "$(type -P -- "$3" || echo "$3")" "${@:4}"
    # shellcheck disable=SC2016 # The new command expands these.
    printf '#!/bin/bash\necho %q "${*//[[:cntrl:]]/ }" >>%q\nPATH=${PATH//%q/} exec %s "$@"\n' \
        "$2" "$PWD/.faultline/calls" "$PWD/.faultline/others:" "$faultline_words" >"$1"
}

# lend NAME WORD...: for own steps, $NAME is a command that runs these words and leaves a trace of having done so.
lend() {
    mkdir -p .faultline/others
    wrap ".faultline/faultline-$1" cell "${@:2}"
    export "$1=faultline-$1"
}

# watch_other_compilers: own steps that start a compiler by its name leave a trace too.
watch_other_compilers() {
    local faultline_folders faultline_path faultline_name
    local faultline_names='^([a-z0-9_]+-[a-z0-9_-]+-)?(gfortran|gcc|g\+\+|cc|CC|c\+\+|f77|f95|ftn|cray(ftn|cc|CC|cxx)|'
    faultline_names+='(amd)?(clang(\+\+)?|flang(-new)?)|nv(fortran|c|c\+\+)|pg(fortran|f90|cc|c\+\+)|if(x|ort)|icp?[xc])(-[0-9.]+)?$'
    IFS=: read -ra faultline_folders <<<"$PATH"
    for faultline_path in "${faultline_folders[@]}"; do
        for faultline_name in "$faultline_path"/*{fort,cc,CC,++,lang,f77,f9,ftn,cxx,nvc,ifx,icx,icp}*; do
            [[ ${faultline_name##*/} =~ $faultline_names && -x $faultline_name ]] || continue
            faultline_name=${faultline_name##*/}
            [[ -e .faultline/others/$faultline_name ]] ||
                wrap ".faultline/others/$faultline_name" "$faultline_name" "$faultline_name"
        done
    done
    chmod -R u+x .faultline
    export PATH="$PWD/.faultline/others:$PWD/.faultline:$PATH"
}

# pass_on_output SECONDS: copies a step's output, up to the limit. Most steps print little, and then no program is started.
# Otherwise one goes on copying in the background until the pipe is closed, and faultline_copier is its id. A read gives up
# long after the step's time limit, in case a process that nothing can end holds the pipe open.
pass_on_output() {
    local LC_ALL=C IFS='' faultline_byte faultline_limit=$(($1 + 15))
    for _ in {1..40}; do
        read -rd '' -n1 -t "$faultline_limit" -u "$faultline_reader" faultline_byte || return 0
        printf %c "$faultline_byte" || return 1 # read gives a null byte as empty text, which %c prints as one.
    done
    stdbuf -o0 head -c $((faultline_max_output - 40)) <&"$faultline_reader" &
    faultline_copier=$!
}

# open_pipe: sets faultline_reader and faultline_writer. From bash 5.1, a here-string is a pipe that needs no process.
open_pipe() {
    exec {faultline_reader}<<<''
    [[ -p /proc/$BASHPID/fd/$faultline_reader ]] || exec {faultline_reader}<&- {faultline_reader}< <(echo)
    read -r -u "$faultline_reader" _
    exec {faultline_writer}>"/proc/$BASHPID/fd/$faultline_reader"
}

# run_step NAME SECONDS COMMAND...: sets faultline_status, and sets faultline_written to 1 if the output could not be kept.
# The command gets a process group, so that nothing it starts outlives the step. FAULTLINE_STEP marks the step's processes
# for memory.sh, even those that leave that group.
#
# timeout makes the group and keeps the limit. Without it, the command would lead its group, which makes setsid fork and
# exit 0. That does not matter to a compiler, so there the main shell keeps the limit, which saves a process. See look_at_step.
run_step() {
    local faultline_reader faultline_writer faultline_process faultline_copier='' faultline_limiter=(timeout --kill-after=10 "$2")
    kill -0 $$ || exit 143 # The job has been killed, and its watcher would no longer end this step.
    ((faultline_task > 0)) || set -- plain "${@:2}" # Outside a task, there is no main shell to tell.
    open_pipe || cannot_write
    if [[ $1 == compile ]]; then
        faultline_limiter=()
        set -m
    fi
    {
        exec <"${faultline_input:-/dev/null}" >&"$faultline_writer" 2>&1 {faultline_writer}>&- {faultline_reader}<&- || exit
        FAULTLINE_STEP=$faultline_job-$BASHPID-$faultline_task-$faultline_memory-${faultline_run:-0} \
            exec -- "${faultline_limiter[@]}" "${@:3}"
    } &
    faultline_process=$!
    set +m
    trap 'kill -KILL -- "-$faultline_process" "$faultline_process"; kill_steps; exit 143' TERM
    exec {faultline_writer}>&-
    ((faultline_task == 0)) || faultline_tell step "$faultline_process" "$1" "$2"
    pass_on_output "$2"
    faultline_written=$?
    exec {faultline_reader}<&-
    wait "$faultline_process"
    faultline_status=$?
    # Only a program's leftover processes may finish printing before they are killed.
    [[ $1 == run ]] || kill -KILL -- "-$faultline_process"
    [[ -z $faultline_copier ]] || wait "$faultline_copier" || faultline_written=$?
    [[ $1 != run ]] || kill -KILL -- "-$faultline_process"
    trap 'exit 143' TERM
} 2>/dev/null

# explain_failure: sets faultline_over if memory.sh has ended the step.
explain_failure() {
    # A scheduler that ends the job may signal the program before this shell. That is not a result of the run.
    ((faultline_status != 143)) || sleep 0.5
    if [[ -e $faultline_folder/over-$faultline_task ]]; then
        faultline_over=$faultline_memory
        rm "$faultline_folder/over-$faultline_task"
    elif [[ -n $faultline_run ]]; then
        report_doubt "$faultline_status"
    fi
}

report_calls() {
    local faultline_call
    while IFS= read -r faultline_call; do
        faultline_say called "$faultline_call"
    done <.faultline/calls
    : >.faultline/calls
}

# step NAME SECONDS COMMAND...: runs and logs one command. Its input is the file $faultline_input, if that is set.
step() {
    local faultline_start faultline_end faultline_status faultline_written faultline_over=
    faultline_say step "$1"
    faultline_start=${EPOCHREALTIME:-$(date +%s%6N)}
    run_step "$@"
    ((faultline_written != 1)) || cannot_write
    faultline_end=${EPOCHREALTIME:-$(date +%s%6N)}
    local faultline_milliseconds=$(((${faultline_end/[.,]/} - ${faultline_start/[.,]/}) / 1000))
    # A compiler that has passed its limit gets the status that timeout would give.
    [[ $1 != compile ]] || ((faultline_milliseconds < $2 * 1000)) || faultline_status=124
    # What a program has left behind may have been ended at the memory limit.
    [[ $faultline_status == 0 && ($1 != run || ! -e $faultline_folder/over-$faultline_task) ]] || explain_failure
    [[ ! -s .faultline/calls ]] || report_calls
    faultline_say end "$faultline_status" "$faultline_milliseconds" "$faultline_over"
    return "$faultline_status"
}

# begin_job: enters the job's folder, and finds out how much memory the job may use.
begin_job() {
    cd "$(dirname "$0")" || exit
    faultline_folder=$PWD faultline_task=0 faultline_run=
    set +eu
    ulimit -c 0
    find_free_memory
    limit_memory "$faultline_free"
    printf '%65536s' '' >reserve
}

# start_watcher FUNCTION: it has a process group of its own, so that it is left to end the steps if the job is killed.
start_watcher() {
    set -m
    {
        set +m
        "$1"
        kill_steps
    } >/dev/null 2>&1 &
    faultline_watcher=$!
    disown
    set +m
}

watch_memory() {
    while sleep 0.25 && kill -0 $$; do
        check_memory
    done
}

# run_one FUNCTION: is the whole of a job that has only one thing to do.
run_one() {
    begin_job
    start_watcher watch_memory
    ("$1")
    kill "$faultline_watcher"
    kill_steps
    faultline_say finished
}
