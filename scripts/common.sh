# shellcheck shell=bash
# Functions that every script uses. Sourcing this file changes to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

# Meson compiles through ccache. With this, build directories that have the same options and depth
# share their objects.
export CCACHE_NOHASHDIR=1

# require_toolchain [PACKAGE...]: one call, so that a user without sudo gets one list. Debian 12's
# compiler is too old to install; meson.build checks the one in PATH.
require_toolchain() {
    require_packages ccache meson ninja-build pkgconf "$@"
}

require_test_libraries() {
    require_toolchain catch2 libcmocka-dev libuv1-dev libglib2.0-dev
}

# The headers for the tests in the Meson suite "clients".
require_client_libraries() {
    require_packages libcurl4-openssl-dev libc-ares-dev libpq-dev libev-dev
}

# get_clang_gcc_flag: prints the flag that makes Clang use the C++ library of the GCC in PATH.
# By default Clang takes Debian's, which predates C++23.
get_clang_gcc_flag() {
    echo "--gcc-install-dir=$(dirname "$(c++ -print-libgcc-file-name)")"
}

# Without these clang-tidy arguments, the analyzer skips the files that an amalgamation includes.
# In its default mode it would follow every entry point through the whole program, for minutes.
# shellcheck disable=SC2034
analyze_included_files=(--extra-arg={-Xclang,-analyzer-opt-analyze-headers,-Xclang,-analyzer-config,-Xclang,mode=shallow})

# run_logged LOG COMMAND...: writes the command's output to LOG, and shows its end on failure.
run_logged() {
    "${@:2}" >"$1" 2>&1 || { tail -n 60 "$1" >&2 && return 1; }
}

# configure_build DIRECTORY [MESON OPTION...]: creates or reconfigures a build directory.
configure_build() {
    local directory=$1 reconfigure=()
    shift
    [[ -e $directory/build.ninja ]] && reconfigure=(--reconfigure)
    mkdir -p "$directory"
    run_logged "$directory.log" meson setup "${reconfigure[@]}" "$directory" "$@"
}

# record_counts PASSED FAILED SKIPPED: adds to the totals that scripts/run-checks prints.
record_counts() {
    echo "$1 $2 $3" >>"${PHP_POLL_COUNTS_FILE:-/dev/null}"
}

# skip_check REASON: ends a check that cannot run here. In CI that is a failure.
skip_check() {
    if [[ ${CI:-} == true ]]; then
        echo "FAILED: CI cannot run this check: $*" >&2
        record_counts 0 1 0
        exit 1
    fi
    echo "*** SKIPPED: $* ***" >&2
    record_counts 0 0 1
    exit 0
}

# expect_success DESCRIPTION COMMAND...: counts the command as one test. A failure sets failed to 1.
expect_success() {
    if "${@:2}"; then
        echo "ok: $1"
        record_counts 1 0 0
    else
        echo "FAILED: $1"
        record_counts 0 1 0
        # shellcheck disable=SC2034
        failed=1
    fi
}

# wait_until COMMAND...: retries the command until it succeeds, for at most 30 seconds.
wait_until() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

# run_isolated COMMAND...: runs the command in a network namespace that has only loopback.
run_isolated() {
    local options=(--net)
    ((EUID == 0)) || options+=(--map-root-user)
    unshare "${options[@]}" sh -c 'ip link set lo up && exec "$@"' sh "$@"
}

# run_meson_tests DIRECTORY [MESON TEST OPTION...]: builds and runs the tests, and counts them.
run_meson_tests() {
    local directory=$1 status=0
    shift
    meson test -C "$directory" --print-errorlogs "$@" | tee "$directory/test.log" || status=$?
    local counts
    read -ra counts < <(awk '/^Ok:/ { ok = $2 } /^(Fail|Timeout):/ { bad += $2 }
        /^Skipped:/ { skipped = $2 } END { print ok + 0, bad + 0, skipped + 0 }' "$directory/test.log")
    record_counts "${counts[@]}"
    return "$status"
}
