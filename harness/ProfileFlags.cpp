#include "harness/ProfileFlags.h"

namespace miscount {

FlagList profileFlags(const Job &J, StringRef ProfilePath,
                      StringRef RemappingPath) {
  FlagList Flags;
  auto Add = [&](StringRef ProfileFlag, StringRef RemappingFlag) {
    Flags.push_back(cat(ProfileFlag, ProfilePath));
    if (!J.Remapping.empty())
      Flags.push_back(cat(RemappingFlag, RemappingPath));
  };
  if (!J.Counters.empty() && StringRef(J.Passes).contains("pgo-instr-use"))
    Flags.push_back(cat("-pgo-test-profile-file=", ProfilePath));
  if (J.Profile.empty())
    return Flags;
  if (J.Tool == Job::Compile) {
    Add("-fs-profile-file=", "-fs-remapping-file=");
    for (StringRef Loader : {"ra", "layout"})
      if (std::string Name = cat("disable-", Loader, "-fsprofile-loader");
          !J.Flags.value(Name))
        Flags.push_back(cat("-", Name, "=false"));
  } else if (StringRef(J.Passes).contains("sample-profile")) {
    Add("-sample-profile-file=", "-sample-profile-remapping-file=");
  }
  return Flags;
}

} // namespace miscount
