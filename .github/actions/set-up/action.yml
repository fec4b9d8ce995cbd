name: Set up
description: Rust, Python and Node, and the build cache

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
