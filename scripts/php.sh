# shellcheck shell=bash
# Functions for the scripts that need a PHP. Source it in place of common.sh.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# find_php_config VERSION: prints the php-config of that PHP, or fails. PHP86_CONFIG (for 8.6, and
# so on) or PHP_MASTER_CONFIG names your own. Next come the system's, then Debian unstable's.
find_php_config() {
    local variable=PHP${1/./}_CONFIG directory=$cache_directory/debian-php$1
    [[ $1 != master ]] || variable=PHP_MASTER_CONFIG
    if [[ -n ${!variable:-} ]]; then
        echo "${!variable}"
    elif ! command -v "php-config$1"; then
        [[ $1 == 8.[456] ]] && fill_once "$directory" run_with_private_apt unpack_php "$directory" "$1" &&
            echo "$directory/bin/php-config"
    fi
}

# unpack_php DIRECTORY VERSION: unpacks that PHP with the shared libraries that it needs, libc
# included. DIRECTORY/bin gets php, php-config, and run, which starts any program on those libraries.
unpack_php() {
    local bin=$1/bin usr=$1/root/usr packages=("php$2"-{cli,common} "libphp$2-embed") libraries
    mapfile -t libraries < <(list_library_dependencies "php$2"-{cli,common})
    mapfile -t libraries < <(list_library_dependencies --recurse "${libraries[@]}")
    extract_packages "$1/root" "php$2-dev" "${packages[@]}" "${libraries[@]}" || return

    local loaders=("$usr"/lib/*/ld-linux*) extension_directories=("$usr"/lib/php/2*)
    mkdir "$bin" && ln -sf "libphp$2.so" "$usr/lib/libphp.so"
    write_launcher "$bin/run" "${loaders[0]}" --library-path "${loaders[0]%/*}:$usr/lib"
    # PHP derives PHP_BINARY from argv[0].
    write_launcher "$bin/php" "${loaders[0]}" --library-path "${loaders[0]%/*}" --argv0 "$bin/php" \
        "$usr/bin/php$2" -d extension_dir="${extension_directories[0]}"
    install "$usr/bin/php-config$2" "$bin/php-config"
    sed -i -e "/^prefix=/c prefix='$usr'" -e "/^php_cli_binary=/c php_cli_binary='$bin/php'" "$bin/php-config"
    "$bin/php" -n -v
}

# list_library_dependencies [--recurse] PACKAGE...: call through run_with_private_apt.
list_library_dependencies() {
    apt-cache "${apt_options[@]}" depends --important "$@" | grep -oP '^(  Depends: )?\Kz?lib\S+' | sort -u
}

# write_launcher FILE COMMAND...: writes a script that runs the command with its own arguments added.
write_launcher() {
    printf '#!/bin/sh\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1" && chmod +x "$1"
}

# use_php PHP-CONFIG: sets php_config, and php to the command-line binary that goes with it.
use_php() {
    php_config=$1
    php=$("$php_config" --php-binary)
}

# require_php VERSION: use_php for that version, or skips the check.
require_php() {
    local found
    found=$(find_php_config "$1") || skip_check "no PHP $1; set PHP${1/./}_CONFIG to its php-config"
    use_php "$found"
}

# run_phpt DIRECTORY PHP TEST-PATH [RUN-TESTS OPTION...]: runs php/tests/TEST-PATH on the binary PHP and
# counts. It works on a copy in DIRECTORY, and leaves one "RESULT<tab>test" line for each test in
# DIRECTORY/results. The tests that the file in EXPECTED_FAILURES names must fail, and no others.
# PHPT_DIRECTORY replaces php/tests. Call use_php first: run-tests.php comes from that PHP.
run_phpt() {
    local directory binary=$2 test_path=$3
    directory=$(realpath -m "$1")
    shift 3
    rm -rf "$directory" && mkdir -p "$directory" && cp -r "${PHPT_DIRECTORY:-php/tests}/." "$directory"
    : >"$directory/raw"
    # run-tests.php writes beside itself, which only root may do where it is installed.
    cp "$(find_run_tests)" "$directory"
    NO_INTERACTION=1 "$php" "$directory/run-tests.php" -q -n -p "$binary" -W "$directory/raw" \
        --no-color "$@" "$directory/$test_path" >"$directory/log" 2>&1 || true
    sed "s#$directory/##" "$directory/raw" | sort -k2 >"$directory/results"
    check_phpt_results "$directory"
}

find_run_tests() {
    local directory
    for directory in "$("$php_config" --extension-dir)" "$("$php_config" --prefix)"/lib{,64}/php; do
        [[ -e $directory/build/run-tests.php ]] && echo "$directory/build/run-tests.php" && return
    done
    echo "No run-tests.php goes with $php_config" >&2
    return 1
}

check_phpt_results() {
    local result test passed=0 failed=0 skipped=0 expected
    while read -r result test; do
        expected=PASSED
        if grep -qxF "$test" "${EXPECTED_FAILURES:-/dev/null}"; then expected=FAILED; fi
        if [[ $result == "$expected" ]]; then
            ((++passed))
        elif [[ $result == SKIPPED ]]; then
            ((++skipped))
            grep -aho "SKIP .*$test\].*" "$1/log" || true
        else
            ((++failed))
            echo "$test: $result, but should have $expected"
            [[ ! -e $1/${test%.phpt}.diff ]] || { cat "$1/${test%.phpt}.diff" && echo; }
        fi
    done <"$1/results"
    if ((passed + failed == 0)); then
        cat "$1/log"
        echo "No test ran"
        failed=1
    fi
    echo "$(basename "$1"): $passed as expected, $failed not, $skipped skipped"
    record_counts "$passed" "$failed" "$skipped"
    ((failed == 0))
}

# build_extension DIRECTORY [MESON OPTION...]: builds io_poll for the PHP in use, and sets extension
# to its path.
build_extension() {
    configure_build "$1" -Dtests=disabled -Dphp_config="$php_config" "${@:2}"
    run_logged "$1.log" ninja -C "$1" php/io_poll.so || return
    # shellcheck disable=SC2034
    extension=$PWD/$1/php/io_poll.so
}

# build_neighbour SOURCE [HEADER-DIRECTORY]: builds another extension for the PHP in use, as
# $out/NAME.so. HEADER-DIRECTORY holds ext/io_poll, by default the one in this checkout.
# shellcheck disable=SC2154
build_neighbour() {
    local includes
    read -ra includes < <("$php_config" --includes)
    mkdir -p "$out/include/ext" && ln -sfn "$PWD/php" "$out/include/ext/io_poll"
    "${CC:-cc}" -shared -fPIC -pthread -Wall -Werror -D_GNU_SOURCE -I"${2:-$out/include}" "${includes[@]}" "$1" \
        -o "$out/$(basename "$1" .c).so"
}

# link_extension_into TREE: makes io_poll an extension of that php-src tree. ext/io_poll is a real
# directory, so that the objects stay in TREE.
link_extension_into() {
    rm -rf "$1/ext/io_poll" && mkdir "$1/ext/io_poll" && ln -s "$PWD"/php/* "$1/ext/io_poll"
}
