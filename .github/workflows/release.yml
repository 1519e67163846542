# On a version tag: attaches the command, the wheels and the sdist to a release, and starts page.yml.
# Run by hand, it builds and tries them all, and publishes nothing. docs/releasing.md has the steps.
name: release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  notes:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check the tag, and take the notes from the changelog
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "slidebase").version')
          if [[ $GITHUB_REF_TYPE == tag && $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version"
            exit 1
          fi
          awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md > notes.md
          if ! grep -q . notes.md; then
            echo "::error::CHANGELOG.md has no section for $version"
            exit 1
          fi
          # Links to the manual lead to this version's.
          sed -i "s|](docs/|]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_SHA/docs/|g" notes.md
      - uses: actions/upload-artifact@v6
        with:
          name: notes
          path: notes.md

  # Each runner builds for its own processor, so that it can run what it has built.
  build:
    needs: notes
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      SLIDEBASE_TABLE_DIR: tables
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the wheel, and on Linux the command
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --locked --out dist --manifest-path python/Cargo.toml
          manylinux: "2_28"
          # In the wheel's container the command links to the same old glibc. musl's allocator is slow with threads.
          before-script-linux: cargo build --release --locked --target ${{ matrix.target }}
      - name: Build the command
        if: runner.os != 'Linux'
        env:
          # Otherwise it needs the Visual C++ Redistributable.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}
        run: cargo build --release --locked --target "$TARGET"
      # An artifact drops the executable bit, but an archive within it keeps it.
      - name: Pack the command
        run: |
          name=slidebase-$TARGET
          mkdir "$name"
          cp LICENSE README.md "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/slidebase.exe" "$name"
            python -m zipfile --create "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/slidebase" "$name"
            python -m tarfile --create "dist/$name.tar.gz" "$name"
          fi
      - name: Try the command on a table, pattern databases and a network
        run: |
          PATH=$PWD/slidebase-$TARGET:$PATH
          slidebase solve < data/sample.in | diff - data/sample.out
          slidebase distance '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' | grep -x 52
          slidebase sample --shape 7x7 --count 1 --seed 1 | slidebase solve --shape 7x7
      - name: Try the wheel
        run: |
          python -m pip install --only-binary :all: dist/*.whl
          python -c 'import slidebase; assert slidebase.distance("4 1 8/7 3 6/0 5 2") == 18'
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  sdist:
    needs: notes
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist --manifest-path python/Cargo.toml
      - name: Try the sdist, on the oldest Python
        run: |
          python -m pip install dist/*.tar.gz
          python -c 'import slidebase; assert slidebase.distance("4 1 8/7 3 6/0 5 2") == 18'
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: [build, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write # to make the release
      actions: write # to start page.yml
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: notes
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Make the release
        working-directory: dist
        run: |
          sha256sum slidebase-* > SHA256SUMS
          # A version such as 1.0.0-rc.1 is a pre-release.
          [[ $GITHUB_REF_NAME == *-* ]] && early=true || early=false
          gh release create "$GITHUB_REF_NAME" slidebase-* SHA256SUMS --verify-tag --prerelease="$early" \
            --title "slidebase ${GITHUB_REF_NAME#v}" --notes-file ../notes.md
      - name: Start publishing the page
        if: ${{ !contains(github.ref_name, '-') }}
        run: gh workflow run page.yml --raw-field ref="$GITHUB_REF"
