#!/bin/sh
# Set LLVM_BIN to run another LLVM's tools.
set -e
cd "$(dirname "$0")"
PATH=${LLVM_BIN:-/usr/lib/llvm-19/bin}:$PATH
opt -S -passes=sample-profile -sample-profile-file=input.prof input.ll -o output.ll
