# shellcheck shell=bash
# Functions for the checks on other systems. Source it in place of common.sh.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

[[ $(uname -m) == x86_64 ]] || skip_check "the cross files are for an x86-64 machine"

# require_cross_gcc PLATFORM: puts conda-forge's newest GCC for that conda platform first in PATH.
require_cross_gcc() {
    require_conda_packages "gcc-15-$1" "gxx_impl_$1=15"
    PATH=$conda_prefix/bin:$PATH
}

# require_zig: puts zig, and a Meson that knows its linker, first in PATH.
require_zig() {
    require_conda_packages zig-0.15 zig=0.15 meson
    export PATH=$conda_prefix/bin:$PATH ZIG_GLOBAL_CACHE_DIR=$cache_directory/zig-cache
}

# configure_cross_build TARGET TOOLCHAIN [MESON OPTION...]: sets build/TARGET up from the two files
# of those names in tests/cross, with Debian's newest CMocka and none of this machine's libraries.
configure_cross_build() {
    local target=$1 cmocka=$PWD/build/$1-cmocka
    local files=(--cross-file "tests/cross/$1.ini" --cross-file "tests/cross/$2.ini")
    shift 2
    if [[ ! -e $cmocka/lib/pkgconfig/cmocka.pc ]]; then
        unpack_debian_source cmocka "$cmocka/source" || skip_check "cannot get Debian's source of CMocka"
        cp subprojects/packagefiles/cmocka/meson.build "$cmocka/source"
        configure_build "$cmocka/build" "$cmocka/source" "${files[@]}" --prefix "$cmocka" --libdir lib \
            --buildtype plain
        meson install --quiet -C "$cmocka/build" >/dev/null
    fi
    export PKG_CONFIG_LIBDIR=$cmocka/lib/pkgconfig
    configure_build "build/$target" "${files[@]}" --wrap-mode=nofallback -Ddebug=false "$@"
}
