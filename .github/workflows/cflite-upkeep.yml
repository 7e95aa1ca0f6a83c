name: Prune the corpus and measure its coverage
on:
  schedule: [{cron: '17 13 * * 0'}]
  workflow_dispatch:
permissions: read-all
jobs:
  prune:
    uses: ./.github/workflows/cflite-run.yml
    with: {mode: prune}
  coverage:
    needs: prune
    uses: ./.github/workflows/cflite-run.yml
    with: {mode: coverage, sanitizer: coverage}
