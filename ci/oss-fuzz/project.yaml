# Part of miscount, under the Apache License v2.0 with LLVM Exceptions:
# http://www.apache.org/licenses/LICENSE-2.0

# Whoever submits this to OSS-Fuzz adds homepage, main_repo and primary_contact.
language: c++
base_os_version: ubuntu-24-04
fuzzing_engines: [libfuzzer, afl, honggfuzz]
sanitizers: [address, undefined]
architectures: [x86_64]
file_github_issue: false
