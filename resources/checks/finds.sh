# shellcheck shell=bash
# finds REGEX FILE: succeeds if the file matches. A match may span lines.
finds() {
    grep -aqPz -- "(?s)$1" < <(tr -d '\0' <"$2" && printf '\0')
}
