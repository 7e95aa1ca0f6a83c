# Part of miscount, under the Apache License v2.0 with LLVM Exceptions:
# http://www.apache.org/licenses/LICENSE-2.0

FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && apt-get install -y ninja-build zlib1g-dev zip \
  coinor-libclp-dev
ARG LLVM_REF=main
RUN git clone --depth 1 --branch "$LLVM_REF" https://github.com/llvm/llvm-project.git
# Whoever submits this to OSS-Fuzz gives it the project's address as its default.
ARG MISCOUNT_REPO
RUN git clone --depth 1 "$MISCOUNT_REPO" miscount
COPY build.sh $SRC/
WORKDIR $SRC/miscount
