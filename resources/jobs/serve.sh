# shellcheck shell=bash disable=SC2154 # The lines above set faultline_job and faultline_idle_seconds.
# An allocation for a reduction. Each folder that arrives in `inbox` is a round: an ordinary job, which runs here and
# prints into this job's log. The allocation is given back when no round has come for a while.
cd "$(dirname "$0")" || exit
set +eu
# A round is a new shell, which would not have the functions of the login scripts, such as `module`.
for faultline_name in $(compgen -A function); do
    export -f "${faultline_name?}"
done 2>/dev/null
exec {faultline_pause}<> <(:)
printf '\n%s serving ;\n' "$faultline_job"
faultline_last=$SECONDS
while ((SECONDS - faultline_last < faultline_idle_seconds)); do
    # Listing the folder makes NFS look again, which asking for a file's name may not.
    for faultline_round in inbox/*; do
        [[ -d $faultline_round ]] || continue
        # A program may have left what cannot be removed, such as a file that is still open on NFS.
        rm -rf round 2>/dev/null || mv -T round "left-${faultline_round#*/}"
        mv -T "$faultline_round" round || exit
        bash "$PWD/round/job.sh" {faultline_pause}<&- ||
            printf '\n%s %s ;\n' "${faultline_round#*/}" 'lane 0' "${faultline_round#*/}" finished
        faultline_last=$SECONDS
    done
    read -r -t "0.$((SECONDS - faultline_last < 5 ? 0 : 2))2" -u "$faultline_pause"
done
printf '\n%s over ;\n' "$faultline_job"
