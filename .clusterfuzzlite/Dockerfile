FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY . $SRC/miscount
# Ubuntu 24.04 stops short of the linked release, so that comes from LLVM's own packages.
RUN apt-get update && apt-get install -y ninja-build zlib1g-dev libzstd-dev zip \
  coinor-libclp-dev lsb-release wget software-properties-common gnupg && \
  release=$(cat $SRC/miscount/cmake/LinkedRelease.txt) && \
  wget -qO llvm.sh https://apt.llvm.org/llvm.sh && bash llvm.sh $release && \
  apt-get install -y llvm-$release-dev
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/miscount
