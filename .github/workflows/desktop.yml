name: Desktop

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, display: xvfb-run, packaged: dist/linux-unpacked/minimp-desktop }
          - { os: macos-latest, display: '', packaged: dist/mac-arm64/MiniMP.app/Contents/MacOS/MiniMP }
          - { os: windows-latest, display: '', packaged: dist/win-unpacked/MiniMP.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: npx install-electron
      - name: Let Chromium's sandbox use user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Smoke test from the checkout
        run: ${{ matrix.display }} npx vitest run test/desktop/real-electron.test.ts
      - name: Package
        # A .deb must name a home page and a maintainer.
        run: >-
          npm run package --
          -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          -c.linux.maintainer="$GITHUB_REPOSITORY_OWNER"
      - name: Smoke test of the package
        run: ${{ matrix.display }} npx vitest run test/desktop/real-electron.test.ts
        env:
          MINIMP_PACKAGED: ${{ github.workspace }}/${{ matrix.packaged }}
      - uses: actions/upload-artifact@v4
        with:
          name: minimp-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
