# shellcheck shell=bash
# Obtains packages from Debian and conda-forge. scripts/common.sh sources this file. Checks run
# concurrently, so every function takes a lock.

cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/php-poll

# run_locked NAME COMMAND...: runs the command in a subshell that holds the lock NAME.
run_locked() (
    mkdir -p "$cache_directory" && exec 9>"$cache_directory/$1.lock" && flock 9 && "${@:2}"
)

# fill_once DIRECTORY COMMAND...: empties DIRECTORY and runs the command to fill it, unless that
# has succeeded before.
fill_once() {
    [[ -e $1/complete ]] || run_locked "fill-${1##*/}" fill_directory "$@" >&2
}

fill_directory() {
    [[ -e $1/complete ]] || { rm -rf "$1" && mkdir -p "$1" && "${@:2}" && touch "$1/complete"; }
}

run_as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# require_packages PACKAGE...: installs the Debian packages that are missing.
require_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt here; assuming that you have the equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    run_locked apt install_packages "${missing[@]}" && return
    echo "Could not install them. Run this as root, and then try again:" >&2
    echo "    apt-get update && apt-get install ${missing[*]}" >&2
    exit 1
}

install_packages() {
    run_as_root apt-get update -qq >&2 || return
    run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=600 "$@" >/dev/null
}

# require_conda_packages NAME SPEC...: installs a conda-forge environment, or skips the check. Sets
# conda_prefix to its directory. Put a version in NAME to replace an environment.
require_conda_packages() {
    conda_prefix=$cache_directory/conda-$1/environment
    fill_once "${conda_prefix%/*}" run_locked conda micromamba create --quiet --yes \
        --prefix "$conda_prefix" --override-channels --channel conda-forge "${@:2}" ||
        skip_check "micromamba could not install from conda-forge: ${*:2}"
}

# unpack_unstable_packages DIRECTORY PACKAGE...: unpacks the packages of Debian unstable or
# experimental below DIRECTORY, without their dependencies, once. Installs nothing.
unpack_unstable_packages() {
    fill_once "$1" run_with_private_apt extract_packages "$(realpath -m "$1")" "${@:2}"
}

# unpack_debian_source PACKAGE DIRECTORY: replaces DIRECTORY with the upstream source of the newest
# version that Debian has.
unpack_debian_source() {
    local download=$cache_directory/source-$1
    require_packages xz-utils
    fill_once "$download" run_with_private_apt download_source "$download" "$1" &&
        rm -rf "$2" && mkdir -p "$2" && tar -xf "$download"/*.orig.tar.?z -C "$2" --strip-components=1
}

apt_directory=$cache_directory/apt
apt_options=(-o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$apt_directory"
    -o Dir::Etc::SourceList="$apt_directory/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$apt_directory/lists" -o Dir::State::Status=/dev/null)

# run_with_private_apt COMMAND...: updates the package lists that apt_options names, and runs the
# command in an empty directory. The system's sources and lists stay as they are.
run_with_private_apt() {
    run_locked apt update_lists_and_run "$@"
}

update_lists_and_run() {
    local key='[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]' mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | awk '/\/debian\/$/ && !n++')
    [[ $mirror ]] || { echo "apt has no Debian mirror" >&2 && return 1; }
    rm -rf "$apt_directory/downloads" && mkdir -p "$apt_directory"/{downloads,lists/partial} &&
        cd "$apt_directory/downloads" || return
    {
        printf "deb $key %s %s main\n" "$mirror" sid "$mirror" experimental
        printf "deb-src $key %s %s main\n" "$mirror" bookworm "$mirror" sid "$mirror" experimental
    } >"$apt_directory/sources.list"
    apt-get -qq "${apt_options[@]}" update && "$@"
}

# extract_packages DIRECTORY PACKAGE...: call through run_with_private_apt.
extract_packages() {
    local archive
    apt-get -qq "${apt_options[@]}" download "${@:2}" || return
    for archive in ./*.deb; do dpkg-deb --extract "$archive" "$1" || return; done
}

download_source() {
    apt-get -qq "${apt_options[@]}" source --download-only "$2" && mv ./*.orig.tar.?z "$1"
}
