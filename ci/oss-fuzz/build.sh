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
  # The fuzzers link these, and all that these need.
  ninja -j "$jobs" -C "$WORK/llvm" LLVM{Passes,IRReader,MIRParser,LTO,OrcJIT,FileCheck} \
    LLVM{Symbolize,X86Disassembler} \
    LLVM{X86,AArch64,AMDGPU}{CodeGen,AsmParser}
fi

# With an LLVM that was built elsewhere, only its source has llvm-profgen's files.
profgen=
[ -n "${LLVM_DIR:-}" ] || profgen=$llvm/tools/llvm-profgen
cmake -S "$miscount" -B "$WORK/miscount" "${common[@]}" -DMISCOUNT_TESTS=OFF \
  -DMISCOUNT_WERROR=OFF -DMISCOUNT_PROBE=OFF "-DLLVM_DIR=${LLVM_DIR:-$WORK/llvm/lib/cmake/llvm}" \
  "-DMISCOUNT_LLVM_SOURCE=${MISCOUNT_LLVM_SOURCE:-none}" \
  "-DMISCOUNT_PROFGEN_SOURCE=$profgen" \
  "-DCMAKE_EXE_LINKER_FLAGS=${LDFLAGS:-} -Wl,--disable-new-dtags" "-DCMAKE_BUILD_RPATH=\$ORIGIN/lib" \
  "-DMISCOUNT_FUZZING_ENGINE=$LIB_FUZZING_ENGINE"
# Without a part, some oracles would check nothing, and nobody reads a fuzzer's log.
if grep . "$WORK/miscount/generated/MissingParts.def" >&2; then
  echo "error: the fuzzers would lack these parts" >&2
  exit 1
fi
ninja -j "$jobs" -C "$WORK/miscount" miscount-libfuzzer

# The machines that fuzz have little but glibc, so all else that is loaded travels along.
mkdir -p "$OUT/lib"
ldd "$WORK/miscount/bin/miscount-libfuzzer" |
  awk '/=> \// && $1 !~ /^lib(c|m|mvec|dl|rt|pthread|resolv|util)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/lib"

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
