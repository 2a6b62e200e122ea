# shellcheck shell=bash disable=SC2154 # steps.sh and the lines that are written for each bug come before these.
judge() {
    doubt='' in_tries=''
    for ((try = 1; try <= bug_tries; try++)); do
        attempt
        ((bug_tries == 1)) || in_tries=" (try $try of $bug_tries)"
        ! shows_bug || finish 1 "The bug shows$in_tries."
        is_correct || doubt=yes
        [[ $stage != *TIMEOUT && $built$repeats_build ]] || break
    done
    [[ $doubt || -z $stage ]] || finish 0 "The bug does not show$in_tries: the result is correct."
    finish 125 "Cannot tell: the result is neither the bug nor known to be correct."
}

prepare
