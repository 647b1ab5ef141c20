name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian has Chromium as an ordinary package, and .ci/run installs the rest.
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
        with:
          # The tests of compatibility build the released commits.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 90
    env:
      # macOS has no software adapter.
      JAVA_OPTS: -Dkernelsmith.device=gpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./demo check
      - if: ${{ !cancelled() }}
        run: >-
          mvn --batch-mode --no-transfer-progress --fail-at-end verify -Dquick
          --projects conformance,algorithms,selftest,examples --also-make
          -Dkernelsmith.device=gpu -Dconformance.devices=gpu,jvm,checked

  windows:
    runs-on: windows-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # The software adapter is WARP, which is part of Windows and runs DX12.
      - run: .\demo check
      - if: ${{ !cancelled() }}
        run: >-
          mvn --batch-mode --no-transfer-progress --fail-at-end verify -Dquick
          --projects conformance,algorithms,selftest,examples --also-make
