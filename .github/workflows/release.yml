# On a tag such as v0.2.0: attaches wheels, archives and the VS Code extension to a draft release, and deploys
# the playground to GitHub Pages. Started by hand, it builds everything and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    env:
      ARCHIVE: gardner-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --out dist
          # In the wheel's container, the archive's program needs no newer glibc than the wheel.
          before-script-linux: cargo build --release --locked --target ${{ matrix.target }}
      - if: runner.os != 'Linux'
        run: cargo build --release --locked --target ${{ matrix.target }}
      - name: Try the wheel
        run: |
          pip install --no-index --find-links dist gardner
          test "$(gardner -e 'solve(board { 1 2 3 / _ 4 5 })')" = RR
          python -c 'import gardner; assert gardner.pattern("acorn").evolve(5206).population() == 633'
      - name: Put the program in an archive
        env:
          PROGRAM: target/${{ matrix.target }}/release/gardner${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir "$ARCHIVE"
          cp -r "$PROGRAM" README.md LICENSE-* docs examples "$ARCHIVE"
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: dist

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: release-extension
          path: editors/vscode/gardner.vsix

  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  release:
    # A run by hand can be on a tag too.
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [program, extension, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
