#!/usr/bin/env bash
exec "$SRC/miscount/ci/oss-fuzz/build.sh"
