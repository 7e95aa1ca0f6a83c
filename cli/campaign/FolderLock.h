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

  /// A new folder for this run's workers, which goes with the lock.
  const std::string &workersFolder() const { return Workers; }

  /// Gives up the room that is held for the day the disk is full.
  void freeReserve();

private:
  FolderLock(StringRef Folder, int Descriptor);
  void clearLeftovers();

  std::string Folder, Workers;
  int Descriptor;
  /// False if the lock file holds somebody's data.
  bool HasReserve = false;
};

} // namespace miscount
