#!/usr/bin/env bash
# Part of miscount, under the Apache License v2.0 with LLVM Exceptions:
# http://www.apache.org/licenses/LICENSE-2.0

# Builds the fuzz targets into $OUT, with the compilers and flags that OSS-Fuzz
# and ClusterFuzzLite give. LLVM is built from $SRC/llvm-project, unless
# LLVM_DIR names one that links with those flags.
set -euo pipefail

miscount=$SRC/miscount
llvm=$SRC/llvm-project/llvm
# The build type adds no flags to the given ones.
common=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE=)
lean=(-DLLVM_INCLUDE_{TESTS,TOOLS,UTILS,BENCHMARKS,EXAMPLES,DOCS}"=OFF"
  -DLLVM_ENABLE_{ZSTD,LIBXML2,LIBEDIT,LIBPFM}"=OFF" -DLLVM_APPEND_VC_REV=OFF)

case ${CXXFLAGS:-} in
  *-fsanitize=*shift* | *-fsanitize=*undefined*)
    extra=-fsanitize-ignorelist=$miscount/ci/oss-fuzz/known-undefined.txt ;;
  *-fcoverage-mapping*) extra=-fprofile-list=$miscount/ci/oss-fuzz/no-coverage.txt ;;
  *) extra= ;;
esac
export CFLAGS="${CFLAGS:-} $extra" CXXFLAGS="${CXXFLAGS:-} $extra"

# With sanitizers, AMDGPU's generated files take several gigabytes each.
jobs=$(awk -v cores="$(nproc)" '/^MemTotal/ {
  n = int($2 / 4000000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)

if [ -z "${LLVM_DIR:-}" ]; then
  # TableGen runs during the build, where instrumentation only slows it down.
  CFLAGS=-O1 CXXFLAGS=-O1 cmake -S "$llvm" -B "$WORK/tablegen" "${common[@]}" "${lean[@]}" \
    -DLLVM_TARGETS_TO_BUILD=
  ninja -C "$WORK/tablegen" llvm-tblgen llvm-min-tblgen
  # The undefined sanitizer's check of virtual calls needs RTTI.
  cmake -S "$llvm" -B "$WORK/llvm" "${common[@]}" "${lean[@]}" -DLLVM_ENABLE_RTTI=ON \
    "-DLLVM_TARGETS_TO_BUILD=X86;AArch64;AMDGPU" -DLLVM_ENABLE_ASSERTIONS=ON \
    -DLLVM_ENABLE_ZLIB=FORCE_ON "-DLLVM_NATIVE_TOOL_DIR=$WORK/tablegen/bin"
fi

cmake -S "$miscount" -B "$WORK/miscount" "${common[@]}" -DMISCOUNT_TESTS=OFF \
  -DMISCOUNT_WERROR=OFF -DMISCOUNT_PROBE=OFF "-DLLVM_DIR=${LLVM_DIR:-$WORK/llvm/lib/cmake/llvm}" \
  "-DMISCOUNT_LLVM_SOURCE=${MISCOUNT_LLVM_SOURCE:-none}" \
  "-DCMAKE_EXE_LINKER_FLAGS=${LDFLAGS:-} -Wl,--disable-new-dtags" "-DCMAKE_BUILD_RPATH=\$ORIGIN/lib" \
  "-DMISCOUNT_FUZZING_ENGINE=$LIB_FUZZING_ENGINE"
if [ -z "${LLVM_DIR:-}" ]; then
  # Only the libraries that the fuzzer links.
  ninja -C "$WORK/miscount" -t commands -s bin/miscount-libfuzzer |
    grep -oE 'lib/libLLVM\w+\.a' | sort -u | xargs ninja -j "$jobs" -C "$WORK/llvm"
  # Only now are there headers to probe. A part that no longer compiles is left out.
  cmake "$WORK/miscount" -DMISCOUNT_PROBE=ON
fi
ninja -j "$jobs" -C "$WORK/miscount" miscount-libfuzzer

# The machines that fuzz have no Clp, so it travels with all that it loads.
mkdir -p "$OUT/lib"
ldd "$WORK/miscount/bin/miscount-libfuzzer" |
  awk '/lib(Clp|CoinUtils|lapack|blas|openblas|gfortran|quadmath|bz2|stdc\+\+)/ && /=>/ { print $3 }' |
  sort -u | xargs cp -L -t "$OUT/lib"

mkdir -p "$OUT/miscount-corpus"
cp -r "$miscount/corpus/bugs" "$OUT/miscount-corpus"
for program in "$WORK"/miscount/bin/fuzz-*; do
  name=${program##*/}
  cp "$program" "$OUT/$name"
  cp "$miscount/ci/oss-fuzz/fuzzer.options" "$OUT/$name.options"
  # LLVM's allocators may poison memory only if all of LLVM is instrumented.
  [ -n "${LLVM_DIR:-}" ] || echo "allow_user_poisoning = 1" >>"$OUT/$name.options"
  zip -qj -FS "$OUT/${name}_seed_corpus.zip" "$miscount/corpus/seeds/${name#fuzz-}"/*
done
