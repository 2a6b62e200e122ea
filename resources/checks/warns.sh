# shellcheck shell=bash
# warns REGEX: succeeds if the compiler's own words match, without the file names and source lines that it quotes.
warns() {
    finds "$1" <(awk '/^[ \t~]*\^[ ~^]*$/ { held = ""; next } /^ *[0-9]* \|/ { next }
        { print held; gsub(/[^ \t]+\.[A-Za-z0-9_]+[:(,"]/, " :"); held = $0 } END { print held }' build-log)
}
