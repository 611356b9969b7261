# Builds the installers, and runs the real window from the source and from the package, on each system.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      # A test that finds no Electron must fail here, where elsewhere it is skipped.
      SWEATBOX_NEEDS_WINDOW: 1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx install-electron
      - name: Check that ffmpeg was downloaded, since npm goes on without it
        run: node -e "fs.accessSync(require('ffmpeg-static'))"
      - run: node bin/sweatbox.js doctor
      - run: npm run package
      - if: runner.os == 'Linux'
        run: |
          # Ubuntu otherwise denies Chromium its sandbox.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum npm run test:desktop
      - if: runner.os != 'Linux'
        run: npm run test:desktop
      - uses: actions/upload-artifact@v4
        with:
          name: sweatbox-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.dmg
            release/*.exe
          if-no-files-found: error
