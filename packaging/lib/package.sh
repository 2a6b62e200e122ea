# shellcheck shell=bash
# shellcheck disable=SC2154 # dependencies.sh sets cache.
# These functions package a finished build and print the package's path. Call them from the project's root.

make_archive() (
    name=faultline-$(build/bin/faultline --version | cut -d ' ' -f 2)-linux-$(uname -m)
    rm -rf "build/packages/$name"
    "$(tool cmake)" --install build --strip --prefix "$PWD/build/packages/$name" >/dev/null
    python3 -B packaging/bundle.py "build/packages/$name" "$cache"
    tar -C build/packages --owner=0 --group=0 --numeric-owner -czf "build/packages/$name.tar.gz" "$name"
    rm -rf "build/packages/$name"
    echo "$PWD/build/packages/$name.tar.gz"
)

make_deb() {
    rm -f build/packages/*.deb
    cpack --config build/CPackConfig.cmake -B build/packages >&2
    echo "$PWD"/build/packages/*.deb
}

make_package() {
    if has_private_prefix; then make_archive; else make_deb; fi
}
