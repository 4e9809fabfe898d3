name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo python3 -B -c 'import sys; sys.path[0] = "packaging"; import dev; dev.ensure_system_libraries()'
      - name: Show Qt's offscreen platform where the fonts are
        if: runner.os == 'Windows'
        run: echo 'QT_QPA_FONTDIR=C:/Windows/Fonts' >> "$GITHUB_ENV"
      - run: python packaging/dev.py check
        if: runner.os == 'Linux'
      - run: python packaging/dev.py test
      - run: python packaging/dev.py wheel

  installer:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux that the app runs on is the one that it is built on.
          - { system: linux, os: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { system: windows, os: windows-2025 }
          - { system: macos, os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    env:
      SIGN_MACOS: ${{ matrix.system == 'macos' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: matrix.system != 'linux'
        with:
          python-version: "3.11"
      - name: Check that the tag is the app's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import tracker; print(tracker.__version__)')"
      - run: choco install nsis --yes --no-progress
        if: matrix.system == 'windows'
      - name: Fill in the project's address
        env:
          EMAIL: ${{ vars.MAINTAINER_EMAIL }}
        run: printf '{"page":"%s","email":"%s"}' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$EMAIL" > resources/project.json
      - name: Unpack the macOS certificate
        if: env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          lock="$(uuidgen)"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain"
          security list-keychains -d user -s "$keychain"
          echo "MACOS_SIGNING_IDENTITY=$IDENTITY" >> "$GITHUB_ENV"
      - run: python packaging/dev.py installer ${{ matrix.system }}
        env:
          WINDOWS_SIGN_COMMAND: ${{ secrets.WINDOWS_SIGN_COMMAND }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
      - run: python packaging/dev.py smoke
      - name: Install setup.exe, and try what it installed
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe).FullName /S -Wait
          $app = "$env:LOCALAPPDATA/Programs/Encounter Tracker/Encounter Tracker.exe"
          $check = Start-Process $app "self-check build/installed" -Wait -PassThru
          Get-Content build/installed/report.txt
          exit $check.ExitCode
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: installer
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Fetch the source of the LGPL libraries, to publish with them
        run: packaging/fetch-sources.sh dist
      - name: Attach everything to a draft release, with checksums
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- * > ../SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* ../SHA256SUMS.txt
