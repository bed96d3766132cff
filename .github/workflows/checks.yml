# Runs .ci/run, which is everything that a change must pass.
name: Checks

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

# A newer push to a branch makes the checks of the older one pointless.
concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
