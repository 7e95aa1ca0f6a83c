#pragma once

#include "support/Support.h"
#include <memory>

namespace miscount {

/// One run's hold on a campaign's folder.
class FolderLock {
public:
  /// Fails if another campaign runs there. Clears away what a killed one left
  /// half done.
  static Expected<std::unique_ptr<FolderLock>> take(StringRef Folder);
  ~FolderLock();

  /// Gives up the room that is held for the day the disk is full.
  void freeReserve();

private:
  FolderLock(StringRef Folder, int Descriptor)
      : Folder(Folder), Descriptor(Descriptor) {}
  void clearLeftovers();

  std::string Folder;
  int Descriptor;
};

} // namespace miscount
