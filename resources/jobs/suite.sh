# shellcheck shell=bash disable=SC2154 # It shares variables with harness.sh and tasks.sh.
# A job that runs a test suite makes a failed step again, to tell a flaky test from one that fails steadily.

# has_failed STEP STATUS: says whether the step is worth another try. Tests exit 77 or 101 when they skip themselves, and
# some exit 0 after saying that they have failed. Faultline judges each try by itself, so a needless one does no harm.
has_failed() {
    case $1:$2 in
    compile:0 | run:77 | run:101) return 1 ;;
    run:0)
        tail -c 65536 "$faultline_lane_file" | LC_ALL=C awk -v mark="$faultline_job step " \
            'index($0, mark) == 1 { found = 0 } /Test failed|FAIL|check=fail/ { found = 1 } END { exit !found }'
        ;;
    esac
}

# with_retries COUNT step NAME SECONDS COMMAND...
with_retries() {
    local faultline_left=$1 faultline_outcome
    while true; do
        "${@:2}"
        faultline_outcome=$?
        ((faultline_left-- > 0)) && has_failed "$3" "$faultline_outcome" || return "$faultline_outcome"
        faultline_say retry
    done
}

# copy_suite FOLDER COPY: copies a suite that is on this machine, without what an earlier build has left there.
copy_suite() {
    mkdir "$2" && tar -C "$1" --exclude=.git --exclude=.faultline --exclude=CMakeCache.txt --exclude=CMakeFiles \
        --exclude='*.o' --exclude='*.mod' --exclude='*.smod' -cf - . | tar -C "$2" -xmf - || exit
    chmod -R u+w "$2"
    find "$2" -type f -perm -u+x ! -name '*.so*' -exec grep -LIZ . {} + | xargs -0 rm -f --
}

# with_results COUNT PATTERN step run SECONDS COMMAND...: runs a suite's own command, and again while it fails. Each try
# leaves its result file in the job's folder, or an empty file if it made none.
with_results() {
    local faultline_try faultline_outcome faultline_file
    for ((faultline_try = 0; ; ++faultline_try)); do
        compgen -G "$2" | xargs -d '\n' rm -f --
        "${@:3}"
        faultline_outcome=$?
        faultline_file=$(compgen -G "$2" | sort | tail -n 1)
        cat -- "${faultline_file:-/dev/null}" >"$faultline_folder/results-$faultline_run-$faultline_try" 2>/dev/null
        ((faultline_outcome != 0 && faultline_try < $1)) && [[ -n $faultline_file ]] || return "$faultline_outcome"
        faultline_say retry
    done
}
