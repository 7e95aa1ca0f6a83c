# One ClusterFuzzLite build and run, for the other workflows to call.
name: ClusterFuzzLite
on:
  workflow_call:
    inputs:
      mode: {type: string, required: true}
      sanitizer: {type: string, default: address}
      llvm: {type: string, default: packaged}
      seconds: {type: number, default: 600}
permissions: read-all
jobs:
  run:
    runs-on: ubuntu-latest
    steps:
      # The actions read base_os_version from the checkout, and without it take an older glibc.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        env:
          CFL_EXTRA_LLVM: ${{ inputs.llvm }}
        with:
          language: c++
          github-token: ${{ github.token }}
          sanitizer: ${{ inputs.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ github.token }}
          mode: ${{ inputs.mode }}
          sanitizer: ${{ inputs.sanitizer }}
          fuzz-seconds: ${{ inputs.seconds }}
