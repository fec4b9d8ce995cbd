name: Set up
description: Rust, Python and Node, and the build caches

runs:
  using: composite
  steps:
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      shell: bash
    - uses: actions/setup-python@v6
      with:
        python-version: "3.14"
    - uses: actions/setup-node@v6
      with:
        node-version: 24
    - uses: Swatinem/rust-cache@v2
      with:
        key: ${{ matrix.runner }}
    # rust-cache keeps only dependencies in `target`, so the Python runtime needs a cache of its own.
    - run: |
        echo "CARGO_TARGET_DIR=$GITHUB_WORKSPACE/target" >> "$GITHUB_ENV"
        echo "TESTPILOT_BUILD_CACHE=$RUNNER_TEMP/python-runtime" >> "$GITHUB_ENV"
      shell: bash
    # With no fallback key, an entry holds one runtime and never grows.
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/python-runtime
        key: python-runtime-${{ github.job }}-${{ matrix.runner }}-${{ hashFiles('runtimes/python/**', 'Cargo.lock') }}
