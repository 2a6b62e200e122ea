# shellcheck shell=bash disable=SC2154,SC2016 # It shares variables with harness.sh, and quotes code for another shell.
# as_stranger STEP SECONDS SCRIPT NAME=VALUE...: runs the script in a login shell that has only the scheduler's variables
# and these. The shell logs in with an empty home folder, so it reads the site's profile and not the user's.
as_stranger() {
    local faultline_name faultline_given=()
    for faultline_name in "${!SLURM_@}" "${!FLUX_@}" "${!PBS_@}" "${!PALS_@}" {CUDA,ROCR,HIP}_VISIBLE_DEVICES \
        GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK USER LOGNAME; do
        # A scheduler's credentials would show in the list of processes.
        [[ -z ${!faultline_name+set} || $faultline_name == *JWT* || $faultline_name == *TOKEN* ]] ||
            faultline_given+=("$faultline_name=${!faultline_name}")
    done
    mkdir -p home
    # FAULTLINE_STEP is known only within the step. It lets the job find what the script leaves running.
    step "$1" "$2" bash -c 'exec env -i FAULTLINE_STEP="$FAULTLINE_STEP" "$@"' env PATH=/usr/local/bin:/usr/bin:/bin \
        HOME="$PWD/home" "${faultline_given[@]}" bash -lc 'exec env "${@:2}" "$1"' login "$PWD/$3" HOME="$HOME" "${@:4}"
}

# gather_attachments SECONDS MOST_BYTES NAME=VALUE...: builds the program with gather.sh, and logs the preprocessed sources
# and crash files that this leaves. Each follows a line with its size and name.
gather_attachments() {
    local faultline_file faultline_size faultline_room=$2
    mkdir crash && cp gather.sh reproducer/.gather.sh || return 0
    as_stranger gather "$1" reproducer/.gather.sh TMPDIR="$PWD/crash" "${@:3}"
    faultline_say step attachments
    while IFS= read -r -d '' faultline_file; do
        case $faultline_file in
        *.x*-*.i | */CMakeFiles/[0-9]* | *conftest*) continue ;;
        crash/*.sh | crash/*.c | crash/*.cpp | *.i | *.ii | *.fi | *.fii | *.f90 | *.f) ;;
        *) continue ;;
        esac
        faultline_size=$(wc -c <"$faultline_file")
        [[ ! -e ${faultline_file/run.d\/build\//} || $faultline_file == crash/* ]] || continue
        ((faultline_size > 0 && faultline_size <= faultline_room)) || continue
        faultline_room=$((faultline_room - faultline_size))
        printf '%s %s\n' "$faultline_size" "${faultline_file##*/}"
        cat "$faultline_file"
    done < <(find crash reproducer/run.d/build -type f -print0 2>/dev/null | sort -z)
    faultline_say end 0 0
}
