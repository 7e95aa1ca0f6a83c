# A change fails only for a crash that this build of main does not have.
name: Keep a build of main
on:
  push:
    branches: [main]
permissions: read-all
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      # The actions read base_os_version from the checkout, and without it take an older glibc.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: address
          upload-build: true
