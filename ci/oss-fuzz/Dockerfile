# Part of miscount, under the Apache License v2.0 with LLVM Exceptions:
# http://www.apache.org/licenses/LICENSE-2.0

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build zlib1g-dev zip coinor-libclp-dev libunicorn-dev
# After release 22, LLVM asks for a later CMake than the image has.
RUN pip3 install 'cmake>=3.31,<4'
# Whoever submits this to OSS-Fuzz gives it the project's address as its default.
ARG MISCOUNT_REPO
RUN git clone --depth 1 "$MISCOUNT_REPO" miscount
# The default is the branch of the release that miscount links.
ARG LLVM_REF
RUN git clone --depth 1 https://github.com/llvm/llvm-project.git \
  --branch "${LLVM_REF:-release/$(cat miscount/cmake/LinkedRelease.txt).x}"
COPY build.sh $SRC/
WORKDIR $SRC/miscount
