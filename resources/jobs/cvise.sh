# shellcheck shell=bash disable=SC2154 # The lines above set faultline_files and faultline_seconds.
# run_cvise: has C-Vise reduce the files in `kit`, until it ends, its time is up or Faultline makes its stop file. It
# then packs them for Faultline to fetch. It packs nothing on a machine without C-Vise.
run_cvise() {
    local faultline_cvise
    rm -f ../cvise.tar.gz
    cd kit && type -P cvise >/dev/null || return 0
    count_cores
    mkdir ../tmp
    TMPDIR=$faultline_folder/tmp FAULTLINE_STEP=$faultline_job-$BASHPID-0-$faultline_memory-0 \
        timeout --kill-after=10 "$faultline_seconds" cvise --tidy --n "${faultline_workers:-$faultline_cores}" \
        ./interesting.sh "${faultline_files[@]}" >/dev/null 2>&1 </dev/null &
    faultline_cvise=$!
    while kill -0 "$faultline_cvise" 2>/dev/null && sleep 0.5; do
        ! compgen -G "../../sto[p]-$faultline_job" >/dev/null || kill "$faultline_cvise"
    done
    tar -czf ../../cvise.tar.gz -- "${faultline_files[@]}"
}
