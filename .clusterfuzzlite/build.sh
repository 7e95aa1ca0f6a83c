#!/usr/bin/env bash
# Building all of LLVM takes a hosted runner hours. So only the runs that set
# CFL_EXTRA_LLVM=source do that, and the others recompile just the files under test
# against the distribution's libraries.
set -euo pipefail

release=$(cat "$SRC/miscount/cmake/LinkedRelease.txt")
ref=release/$release.x
if [ "${CFL_EXTRA_LLVM:-}" != source ]; then
  ref=llvmorg-$("llvm-config-$release" --version)
  export LLVM_DIR=/usr/lib/llvm-$release/lib/cmake/llvm
  export MISCOUNT_LLVM_SOURCE=$SRC/llvm-project/llvm
  # Those libraries were built with libstdc++.
  export CXXFLAGS=${CXXFLAGS//-stdlib=libc++/}
fi
git clone --depth 1 --branch "$ref" https://github.com/llvm/llvm-project.git "$SRC/llvm-project"
exec "$SRC/miscount/ci/oss-fuzz/build.sh"
