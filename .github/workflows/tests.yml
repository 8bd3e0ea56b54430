name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # scripts/checks/windows creates a network namespace
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
          generate-run-shell: false
      - run: .github/install-toolchain /usr/local
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: brew install meson pkgconf php
      - run: sh tests/cross/native.sh --force-fallback-for=cmocka
      - name: Build the extension and run its suite
        working-directory: php
        env:
          NO_INTERACTION: 1
        run: phpize && ./configure && make && make test TESTS='--show-diff -j3 tests'

  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: cmocka:p gcc:p meson:p pkgconf:p
      - run: sh tests/cross/native.sh
        shell: msys2 {0}

  freebsd:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: vmactions/freebsd-vm@v1
        with:
          release: '15.0'
          usesh: true
          prepare: pkg install -y git meson pkgconf
          run: sh tests/cross/native.sh --force-fallback-for=cmocka

  illumos:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: vmactions/openindiana-vm@v1
        with:
          usesh: true
          prepare: pkg install gcc-16 meson ninja pkg-config git system/header
          run: PATH=/usr/gcc/16/bin:$PATH sh tests/cross/native.sh --force-fallback-for=cmocka
