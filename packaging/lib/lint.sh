# shellcheck shell=bash
# The linters. Run from the project's root, after a build.

cxx_files() {
    find app models views tests \( -name '*.cpp' -o -name '*.h' \) -print0
}

# Parsing Qt's headers is most of clang-tidy's time, and clang cannot read GCC's precompiled headers. This makes clang's
# own beside them, and a list of compile commands that uses those.
prepare_tidy() (
    # The build joins each folder's files. This gives a command for each file, which also shows that it stands alone.
    "$(tool cmake)" --preset default -B build/lint -DCMAKE_UNITY_BUILD=OFF >/dev/null
    cd build || exit
    find . -name cmake_pch.hxx.gch -not -path './debug/*' -not -path './sanitize/*' -not -path './fuzz/*' \
        -printf '%P\n' | while read -r header; do
        command=$("$(tool ninja)" -t commands -s "$header")
        # Under GCC's name, clang finds the same target and standard library as clang-tidy will.
        compiler=${command%% *}
        arguments=$(sed -E 's/-Winvalid-pch//; s/ -MD -MT [^ ]* -MF [^ ]*//; s/\.gch/.pch/; s/ -include / -Xclang -include -Xclang /' <<<"${command#* }")
        bash -c "exec -a $compiler $(printf %q "$(tool clang++-22 clang++)") -fpch-instantiate-templates $arguments"
    done
    sed -i -E 's|/build/lint|/build|g; s/-Winvalid-pch -include (.*cmake_pch\.hxx)/-include-pch \1.pch/' lint/compile_commands.json
)

lint() {
    cxx_files | xargs -0 clang-format-19 --dry-run --Werror
    shellcheck --external-sources .ci/run packaging/dev packaging/screenshots packaging/record-demo packaging/lib/*.sh \
        resources/*/*.sh tests/fixtures/flux tests/fuzz/run tests/packages/check
    # shellcheck disable=SC2154 # set in dependencies.sh
    "$python_tools/bin/ruff" check --quiet
    "$python_tools/bin/ruff" format --check --quiet
    "$python_tools/bin/mypy" --strict --cache-dir build/mypy tests/bench packaging
    prepare_tidy
    # The analyser's deep mode spends its time inside Qt's containers.
    cxx_files | grep -z '\.cpp$' | xargs -0 -n 1 -P "$(nproc)" "$(tool clang-tidy)" -p build/lint --quiet \
        --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow}
}
