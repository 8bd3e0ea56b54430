# shellcheck shell=bash
# Builds programs on the embed library of the PHP that use_php chose.

# link_embed OUTPUT ARGUMENT...: runs cc on the arguments, with the embed library last. OUTPUT is a
# script that starts OUTPUT.bin. A PHP from another distribution release brings a newer C library,
# and a `run` beside its php-config that starts programs on it.
link_embed() {
    local output library_directory launcher includes
    output=$(realpath -m "$1")
    shift
    library_directory=$("${php_config:?}" --prefix)/lib
    launcher=$(dirname "$php_config")/run
    [[ -x $launcher ]] || launcher="env"
    read -ra includes < <("$php_config" --includes)
    cc -O2 -D_GNU_SOURCE -o "$output.bin" "$@" "${includes[@]}" -L"$library_directory" -lphp \
        -Wl,-rpath,"$library_directory" -Wl,--allow-shlib-undefined || return
    write_launcher "$output" "$launcher" "$output.bin"
}

# link_cli OUTPUT [LINKER ARGUMENT...]: PHP's command line, on the poller that the arguments name or
# else on its own. Nothing in it refers to that poller, hence --no-as-needed.
link_cli() {
    link_embed "$1" php/dropin/cli.c -Wl,--no-as-needed "${@:2}"
}

# link_cli_on_library OUTPUT DIRECTORY: PHP's command line on the shared library in DIRECTORY.
link_cli_on_library() {
    link_cli "$1" -L"$2" -lphp_poll -Wl,-rpath,"$(realpath "$2")"
}
