name: Verify

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Some judges build for the processor at hand, and such code may crash on another runner's.
      - id: processor
        run: echo "features=$(rustc --print cfg -C target-cpu=native | cksum | tr -d ' ')" >> "$GITHUB_OUTPUT"
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ steps.processor.outputs.features }}
      - run: cargo xtask verify
