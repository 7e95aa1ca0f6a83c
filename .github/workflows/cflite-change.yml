name: Fuzz a change
on:
  pull_request:
    paths-ignore: ['**.md']
permissions: read-all
concurrency:
  group: fuzz-${{ github.ref }}
  cancel-in-progress: true
jobs:
  fuzz:
    uses: ./.github/workflows/cflite-run.yml
    with: {mode: code-change}
