name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      # .ci/run installs Python 2 with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  # Each shard builds only its own problems. Add shards as the collection grows.
  verify:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        shard: [1/2, 2/2]
    steps:
      - uses: actions/checkout@v5
      # Some judges build for the processor at hand, and such code may crash on another runner's.
      - id: processor
        run: echo "features=$(rustc --print cfg -C target-cpu=native | cksum | tr -d ' ')" >> "$GITHUB_OUTPUT"
        shell: bash
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ steps.processor.outputs.features }}
      - run: cargo xtask verify --shard ${{ matrix.shard }}

  # Every test of the bundler, on the compiler that the judges run.
  bundles:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: "1.89"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.89 --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test -p xtask-bundler
      - run: cargo test -p xtask --test functional bundle

  # The oldest compiler that bundles are for.
  old-judges:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.70 --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: |
          for problem in join-k rbs-game coin-games; do
            cargo xtask bundle "$problem" -o "$problem.rs"
            rustc +1.70 --edition 2021 -O "$problem.rs" -o bundle
            find "fixtures/$problem" -name '*.ans' | while read -r answer; do
              ./bundle < "${answer%.ans}.in" | diff -w - "$answer"
            done
          done
