# shellcheck shell=bash disable=SC2154 # It shares variables with harness.sh.
# kept_step KEY NAME SECONDS COMMAND...: does a step of a group's set-up once in an allocation. Later rounds get its log
# and its files again. A step that has failed is not kept.
kept_step() {
    local faultline_kept=$faultline_folder/../kept/$1 faultline_text faultline_result
    if [[ -e $faultline_kept/log ]]; then
        [[ $2 != probe-compile ]] || cp -R "$faultline_kept/files/." . || exit
        IFS= read -r -d '' faultline_text <"$faultline_kept/log"
        printf %s "${faultline_text//@job@/$faultline_job}" || cannot_write
        return 0
    fi
    step "${@:2}" >"$faultline_group.step"
    faultline_result=$?
    cat "$faultline_group.step" || cannot_write
    # Another group may be keeping the same step, so the folder gets its name when it is whole.
    if ((faultline_result == 0)) && mkdir -p "$faultline_kept.$BASHPID"; then
        faultline_text=$faultline_kept.$BASHPID
        cp -R . "$faultline_text/files" && sed "s/^$faultline_job /@job@ /" "$faultline_group.step" >"$faultline_text/log" &&
            mv -T "$faultline_text" "$faultline_kept" 2>/dev/null
    fi
    return "$faultline_result"
}
