# Whoever submits this to OSS-Fuzz adds homepage, main_repo and primary_contact.
language: c++
fuzzing_engines: [libfuzzer, afl, honggfuzz]
sanitizers: [address, undefined]
architectures: [x86_64]
file_github_issue: false
