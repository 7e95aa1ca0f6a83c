#!/bin/sh
# Set LLVM_BIN to run another LLVM's tools.
set -e
cd "$(dirname "$0")"
PATH=${LLVM_BIN:-/usr/lib/llvm-19/bin}:$PATH
llvm-profdata merge --sample --extbinary input.prof -o encoded.prof
opt -S -passes=sample-profile -sample-profile-file=encoded.prof -report-profile-staleness -persist-profile-staleness -sample-profile-cold-inline-threshold=3000 -disable-ra-fsprofile-loader=true -sample-profile-remove-probe -no-discriminators input.ll -o output.ll
