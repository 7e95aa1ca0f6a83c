FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build zlib1g-dev libzstd-dev zip \
  coinor-libclp-dev llvm-19-dev
COPY . $SRC/miscount
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/miscount
