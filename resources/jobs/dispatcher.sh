# shellcheck shell=bash disable=SC2154 # The line before this file sets faultline_mark.
# This is the far end of a Channel. The shell reads requests from its standard input and runs each in the background.
# It never waits for one and never touches a shared file system, so a request that hangs delays no other.

# The user's PATH and LD_LIBRARY_PATH may lead to a file system that hangs, so the helpers are used without them.
faultline_head=$(PATH=/usr/bin:/bin:$PATH type -P head)
faultline_base64=$(PATH=/usr/bin:/bin:$PATH type -P base64)
faultline_awk=$(PATH=/usr/bin:/bin:$PATH type -P awk)

# faultline_receive LENGTH: prints the next bytes of the input. Bash itself would read a long request byte by byte.
faultline_receive() {
    LD_LIBRARY_PATH='' exec "$faultline_head" -c "$1"
}

# faultline_answer ID CODE: runs the code and prints the frames of its reply. Each frame is one write of less than 512
# bytes, which POSIX makes atomic on a pipe, so the frames of two replies cannot mix.
faultline_answer() {
    echo "$faultline_mark start $1"
    # shellcheck disable=SC2016 # $0 belongs to awk.
    (faultline_code=$2 && set -- && eval "$faultline_code") 2>&1 |
        LD_LIBRARY_PATH='' "$faultline_base64" -w 440 |
        LD_LIBRARY_PATH='' "$faultline_awk" -v prefix="$faultline_mark data $1 " '{ print prefix $0; fflush() }'
    echo "$faultline_mark end $1 ${PIPESTATUS[*]}"
}

# faultline_serve ID SECONDS CODE: answers a request in a process group of its own, which `set -m` provides. A watchdog
# in that group kills it unless the reply is complete in time. That also works after the connection has gone.
faultline_serve() {
    set -m
    {
        set +m
        faultline_answer "$1" "$3" >&3 3>&-
        echo
    } </dev/null 2>/dev/null | {
        read -r -t "$2" || kill -KILL 0
    } >/dev/null 2>&1 3>&- &
    disown 2>/dev/null
    set +m
}

exec 3>&1
