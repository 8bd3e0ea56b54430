#!/bin/sh
# The conformance suite on this system's own kernel. It needs a compiler, Meson and CMocka.
# Arguments go to `meson setup`.
set -eu
cd "$(dirname "$0")/../.."

meson setup build/native "$@"
meson compile -C build/native ./tests/conformance/conformance:executable # fails without CMocka
meson test -C build/native --print-errorlogs --suite conformance
