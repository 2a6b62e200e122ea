# shellcheck shell=bash disable=SC2154 # steps.sh and the lines that are written for each bug come before these.
prepare
doubt='' in_tries=''
for ((try = 1; try <= tries; try++)); do
    attempt
    ((tries == 1)) || in_tries=" (try $try of $tries)"
    ! shows_bug || finish 1 "The bug shows$in_tries."
    is_correct || doubt=yes
    [[ $stage != *TIMEOUT && $built$repeats_build ]] || break
done
[[ $doubt || -z $stage ]] || finish 0 "The bug does not show$in_tries: the result is correct."
finish 125 "Cannot tell: the result is neither the bug nor known to be correct."
