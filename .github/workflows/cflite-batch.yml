name: Fuzz in batches
on:
  schedule: [{cron: '17 1 * * *'}]
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    strategy:
      fail-fast: false
      matrix: {sanitizer: [address, undefined]}
    uses: ./.github/workflows/cflite-run.yml
    with:
      mode: batch
      llvm: source
      sanitizer: ${{ matrix.sanitizer }}
      seconds: 3600
