# shellcheck shell=bash disable=SC2154 # It shares variables with harness.sh and tasks.sh.
# A job that runs a test suite makes a failed step again, to tell a flaky test from one that fails steadily.

# has_failed STEP STATUS: says whether the step is worth another try. Tests exit 77 or 101 when they skip themselves, and
# some exit 0 after saying that they have failed. Faultline judges each try by itself, so a needless one does no harm.
has_failed() {
    case $1:$2 in
    compile:0 | run:77 | run:101) return 1 ;;
    run:0)
        tail -c 65536 "$faultline_lane_file" | LC_ALL=C awk -v mark="$faultline_job step " \
            'index($0, mark) == 1 { found = 0 } /[Tt]est failed|FAIL|check=fail/ { found = 1 } END { exit !found }'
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

# copy_suite FOLDER COPY: copies a suite that is on this machine, without what an earlier build has left there. A link
# that leaves the folder would let the command write outside its copy, so it becomes a file of its own or is left out.
copy_suite() {
    local faultline_link
    mkdir "$2" && tar -C "$1" --exclude=.git --exclude=.faultline --exclude=CMakeCache.txt --exclude=CMakeFiles \
        --exclude='*.o' --exclude='*.mod' --exclude='*.smod' -cf - . | tar -C "$2" -xmf - || exit
    chmod -R u+w "$2"
    while IFS= read -rd '' faultline_link; do
        [[ $(realpath -m -- "$2/$faultline_link")/ != "$(realpath -- "$2")"/* ]] || continue
        rm -- "$2/$faultline_link" || exit
        [[ ! -f $1/$faultline_link ]] || cp -L -- "$1/$faultline_link" "$2/$faultline_link" || exit
    done < <(find "$2" -type l -printf '%P\0')
    find "$2" -type f -perm -u+x ! -name '*.so*' -exec grep -LIZ . {} + | xargs -0 rm -f --
}

# with_results COUNT PATTERN step run SECONDS COMMAND...: runs a suite's own command, and again while it fails. Each try
# leaves an archive of its result files in the job's folder.
with_results() {
    local faultline_try faultline_outcome faultline_files
    # A library may be needed as it is, or be left from another compiler. This has make build it again if it can.
    find . -type f \( -name '*.a' -o -name '*.so' -o -name '*.so.*' \) -exec touch -d 2000-01-01 {} +
    for ((faultline_try = 0; ; ++faultline_try)); do
        compgen -G "$2" | xargs -d '\n' rm -f --
        "${@:3}"
        faultline_outcome=$?
        faultline_files=$(compgen -G "$2" | sort)
        printf %s "$faultline_files" | tr '\n' '\0' |
            tar --null -T - --hard-dereference -czhf "$faultline_folder/results-$faultline_run-$faultline_try" 2>/dev/null
        ((faultline_outcome != 0 && faultline_try < $1)) && [[ -n $faultline_files ]] || return "$faultline_outcome"
        faultline_say retry
    done
}
