# shellcheck shell=bash disable=SC2154 # steps.sh and the lines that are written for each bug come before these.
# quantile FRACTION FILE
quantile() {
    sort -g "$2" | awk -v at="$1" '{ v[NR] = $1 }
        END { at = at * (NR - 1) + 1; print (v[int(at)] + v[int(at) + (at > int(at))]) / 2 }'
}

is_slow() {
    awk "BEGIN { exit !($(quantile "$1" values) $too_slow $speed_bound) }"
}

if [[ $times_control ]]; then
    bash "$times_control" || finish 125 "Cannot tell: the control, whose speed is the measure, did not pass."
    speed_bound=$(awk "BEGIN { print $speed_bound * $(quantile 0.5 "${times_control%/*}/run.d/values") }")
fi

judge() {
    for ((try = 1; try <= bug_tries; try++)); do
        attempt
        ! shows_bug || finish 1 "The bug shows."
        is_correct || finish 125 "Cannot tell: the result is neither the bug nor known to be correct."
        measure >>values || finish 125 "Cannot tell: the output lacks the value that is measured."
    done
    figures="the median of $bug_tries runs is $(quantile 0.5 values)${speed_bound:+, and the bound is $speed_bound}"
    [[ $speed_bound ]] || finish 0 "The result is correct, and $figures."
    # The middle half of the values must lie on one side of the bound.
    is_slow 0.25 && is_slow 0.75 && finish 1 "The bug shows: $figures."
    is_slow 0.25 || is_slow 0.75 || finish 0 "The bug does not show: $figures."
    finish 125 "Cannot tell: the runs lie on both sides of the bound; $figures."
}

prepare
