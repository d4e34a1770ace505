name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          # An older system, so that the binary runs with an older glibc too.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      NAME: boardwise-${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path crates/boardwise-cli --target "$TARGET" --root built
      - name: Try it
        run: |
          report=$(built/bin/boardwise check 1783 examples/knight.rs --json || true)
          grep wrong-answer <<<"$report"
      - name: Pack
        run: |
          mkdir packed "$NAME"
          cp built/bin/* README.md README.ko.md LICENSE-* "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "packed/$NAME.zip" "$NAME"; else tar czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: packed
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum boardwise-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes boardwise-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
