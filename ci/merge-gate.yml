# For a fork of llvm-project: copy this to .github/workflows/, and set the repository's
# variable MISCOUNT_REPO. A run on main leaves its corpus for the pull requests.
name: miscount
on:
  pull_request:
  push: {branches: [main]}
permissions: {contents: read}
jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    defaults: {run: {shell: bash}}
    env: {CCACHE_DIR: /tmp/ccache}
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v4
        with: {path: fork, fetch-depth: 2}
      - uses: actions/checkout@v4
        with: {path: miscount, repository: '${{ vars.MISCOUNT_REPO }}'}
      - uses: actions/cache@v4
        with:
          path: |
            run/corpus
            /tmp/ccache
          key: miscount-${{ github.run_id }}
          restore-keys: miscount-
      - name: Build the base
        run: |
          git -C fork checkout -q HEAD^
          miscount/ci/build-tree fork/llvm build
          cp -a build base
          miscount/build/bin/miscount doctor --llvm base
          git -C fork checkout -q -
      - name: Fuzz the change against it
        run: miscount/ci/fuzz-tree fork/llvm build --baseline base --time 10m --out run
      - name: Show the failures
        if: failure()
        run: |
          miscount/build/bin/miscount report run --llvm build --no-bisect --json |
            jq -r '.findings[] | select(.kind == "bug") |
              "::error file=\(.file // ""),line=\(.line // 1)::\(.title | gsub("[%\r\n]"; " "))"'
      - uses: actions/upload-artifact@v4
        if: failure()
        with: {name: miscount, path: run}
