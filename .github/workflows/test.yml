name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The packages that the tests install go by Debian's names, and Ubuntu's browsers are snaps.
          - os: ubuntu-latest
            container: node:22-bookworm
          - os: macos-latest
            container: ""
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Put micromamba on the PATH, for the second tmux
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Let git read the checkout, which in a container is another user's
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test
      - name: Measure the macOS backend's coverage, and build the refusal for Windows
        if: runner.os == 'Linux'
        run: |
          make cover-macos
          GOOS=windows go build -o /dev/null ./cmd/action-tui
      - name: Load the real frameworks
        if: runner.os == 'macOS' && !cancelled()
        run: go test -count=1 -tags realmac -run RealMacLoadsEverySymbol ./internal/app
      - name: Run the self-test, which needs grants that a hosted runner may lack
        if: runner.os == 'macOS' && !cancelled()
        continue-on-error: true
        run: go test -count=1 -v -tags realmac -run RealMacPassesTheSelfTest ./internal/app
