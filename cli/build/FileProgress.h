#pragma once

#include "cli/build/FileResult.h"
#include "llvm/Support/Path.h"

namespace miscount {

constexpr StringRef ProcessDied = "the process that checked it died; for lack "
                                  "of memory, try fewer --jobs";

/// Shows each file as it is done. A terminal keeps only those that failed.
class FileProgress {
public:
  explicit FileProgress(size_t Files) : Files(Files) {}
  FileProgress(const FileProgress &) = delete;
  FileProgress &operator=(const FileProgress &) = delete;
  ~FileProgress() { llvm::errs() << (IsTerminal ? "\r\033[K" : ""); }

  void add(const FileResult &Result) {
    llvm::errs() << (IsTerminal ? "\r\033[K" : "") << "[" << ++Done << "/"
                 << Files << "] " << llvm::sys::path::filename(Result.File)
                 << (Result.Problem.empty() ? "" : " failed")
                 << (IsTerminal && Result.Problem.empty() ? "" : "\n");
  }

private:
  size_t Files, Done = 0;
  bool IsTerminal = llvm::errs().is_displayed();
};

} // namespace miscount
