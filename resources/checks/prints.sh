# shellcheck shell=bash
# prints HOW TEXT [TOLERANCE]: compares the output with the text, ignoring spacing and comparing numbers by value.
# HOW is "once" (somewhere), "always" (and never with other numbers), "only" (and nothing else), "lines" (only, with
# lines in any order) or "value" (this prints the number that last follows the text).
prints() {
    how=$1 text=$2 tolerance=${3-} LC_ALL=C awk '
        # This adds the numbers, words and other characters of s to a list of n, and gives its new length.
        function cut(s, into, n,   end) {
            for (sub(/^[ \t\r\n]+/, "", s); s != ""; sub(/^[ \t\r\n]+/, "", s)) {
                end = match(s, /^<any>/) || match(s, /^[-+]?0[xX][0-9A-Za-z_.]+/) ||
                    match(s, /^[A-Za-z_][0-9A-Za-z_]*/) ? RLENGTH : 0
                if (!end && (match(s, /^[-+]?[0-9]+\.?[0-9]*/) || match(s, /^[-+]?\.[0-9]+/))) {
                    end = RLENGTH
                    if (match(substr(s, end + 1, 9), /^[eEdD][-+]?[0-9]+/)) end += RLENGTH
                }
                into[++n] = substr(s, 1, end += !end); s = substr(s, end + 1)
            }
            return n
        }
        function number(s) { return s ~ /^[-+]?\.?[0-9]/ && s !~ /[xX]/ }
        function value(s) { sub(/[dD]/, "e", s); return s + 0 }
        function abs(x) { return x < 0 ? -x : x }
        # This gives 2 if n words of the text fit the output, 1 if only their numbers differ, and otherwise 0.
        function fit(from, at, n,   i, w, g, room, result) {
            for (result = 2; i < n; i++) {
                w = want[from + i]; g = got[at + i]
                if (w "" == g "") continue
                if (!number(w) && w != "<any>") return 0
                if (!number(g)) return i > 0 && tolower(g) ~ /^(nan|inf|[-+*])/
                room = ENVIRON["tolerance"] * (ENVIRON["tolerance"] ~ /%/ ? abs(value(w)) / 100 : 1) * (1 + 1e-9)
                if (w != "<any>" && (abs(value(g) - value(w)) > room ||
                    !room && abs(value(g)) > 9e15 && (w g) !~ /\./)) result = 1
            }
            return result
        }
        { start[NR] = count + 1; count = cut($0, got, count + 0); size[NR] = count + 1 - start[NR] }
        END {
            how = ENVIRON["how"]; n = cut(ENVIRON["text"], want, 0)
            if (how == "only" || how == "lines") {
                if (n != count + 0) exit 1
                if (fit(1, 1, n) == 2) exit 0
                for (from = 1; how == "lines" && from <= n; from += size[best]) {
                    size[best] = 0; best = 0
                    for (l = 1; l <= NR; l++) if (size[l] > size[best] && fit(from, start[l], size[l]) == 2) best = l
                    if (!best) exit 1
                }
                exit how == "only"
            }
            for (i = 1; i <= n; i++) if (!number(want[i])) words = 1
            for (at = 1; at <= count; at++) {
                seen[result = fit(1, at, n)] = 1; g = got[at + n + (got[at + n] ~ /^[=:]$/)]
                if (result == 2 && number(g)) last = value(g)
            }
            if (how == "value") { if (last == "") exit 1; print last }
            exit !seen[2] || (how == "always" && seen[1] && words)
        }' output
}
