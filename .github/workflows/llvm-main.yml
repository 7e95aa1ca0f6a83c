# Shows when LLVM's main branch breaks the runner, or an invariant.
name: LLVM main
on:
  schedule:
    - cron: '0 1 * * *'
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:bookworm-backports
    timeout-minutes: 350
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      # After release 22, LLVM asks for a later CMake than Debian 12 has.
      - run: apt-get install -y -t bookworm-backports cmake
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: llvm-main-${{ github.run_id }}
          restore-keys: llvm-main-
      - run: git clone --depth 1 https://github.com/llvm/llvm-project.git /tmp/llvm-project
      - run: ci/fuzz-tree /tmp/llvm-project/llvm /tmp/llvm-build --time 30m --out nightly
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: campaign
          path: nightly
