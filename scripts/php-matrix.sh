# shellcheck shell=bash
# The PHP builds that the extension is tested on. Source it in place of php.sh.
# shellcheck source=scripts/php.sh
source "$(dirname "${BASH_SOURCE[0]}")/php.sh"

# use_matrix_php NAME: use_php for 8.2-zts-debug, 8.2-musl, a version or master, fetching or
# building it if need be. Fails if it cannot be had.
use_matrix_php() {
    local found
    case $1 in
    8.2) require_packages php8.2-cli php8.2-dev && found=$(find_php_config 8.2) ;;
    8.2-zts-debug)
        # The CGI binary is a thread-safe SAPI other than the CLI. AddressSanitizer is built in,
        # because it cannot be preloaded into a PHP that opens its extensions with RTLD_DEEPBIND.
        require_packages libssl-dev &&
            found=$(find_source_php "$1" --enable-{zts,debug,address-sanitizer} --with-openssl=shared CFLAGS=-g1)
        ;;
    8.2-musl)
        # pkg-config may find Valgrind's headers, which musl-gcc does not search.
        require_packages musl-tools && found=$(find_source_php "$1" --without-valgrind CC=musl-gcc CFLAGS=-O0)
        ;;
    *) found=$(find_php_config "$1") ;;
    esac && use_php "$found"
}

# find_source_php VERSION-VARIANT [CONFIGURE OPTION...]: prints the php-config of a PHP that is built,
# once, from Debian's source of VERSION.
find_source_php() {
    local prefix=$cache_directory/php$1
    fill_once "$prefix" build_source_php "$prefix" "$@" && echo "$prefix/bin/php-config"
}

# build_source_php PREFIX VERSION-VARIANT [CONFIGURE OPTION...]: the optional extensions are shared,
# so that each test runs with only those that it names.
build_source_php() (
    source=$PWD/build/php$2
    echo "Building PHP $2 in $1"
    require_packages make pkgconf && unpack_debian_source "php${2%%-*}" "$source" && cd "$source" &&
        run_logged "$source.log" ./configure --prefix="$1" --disable-{all,phpdbg} --without-pcre-jit \
            --enable-{pcntl,posix,sockets}=shared "${@:3}" &&
        run_logged "$source.log" make -j"$(nproc)" install && rm -rf "$source"
)

# test_extension DIRECTORY [RUN-TESTS OPTION...]: runs every .phpt test in DIRECTORY on $extension.
test_extension() {
    TEST_PHP_FPM_EXECUTABLE=$(find_sapi sbin/php-fpm) TEST_PHP_CGI_EXECUTABLE=$(find_sapi bin/php-cgi) \
        run_phpt "$1" "$php" '' -j4 -d extension="$extension" "${@:2}"
}

# find_sapi PATH: prints that binary of the PHP in use, if it has one.
find_sapi() {
    local binary
    binary=$("$php_config" --prefix)/$1${php##*/php}
    [[ ! -x $binary ]] || echo "$binary"
}

# find_revolt_autoloader: prints the autoloader of Debian unstable's Revolt, unpacking it if need be.
find_revolt_autoloader() {
    unpack_unstable_packages "$cache_directory/revolt" php-revolt-event-loop &&
        echo "$cache_directory/revolt/usr/share/php/Revolt/EventLoop/autoload.php"
}
