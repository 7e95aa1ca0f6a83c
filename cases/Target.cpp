#include "cases/Target.h"
#include "support/Assert.h"

namespace miscount {

static constexpr std::pair<Target, StringRef> Names[] = {
#define MISCOUNT_TARGET(Key, Number, Name, Define) {Target::Key, Name},
#include "cases/Targets.def"
};

StringRef nameOf(Target T) {
  const auto *Entry =
      llvm::find_if(Names, [&](const auto &Pair) { return Pair.first == T; });
  MISCOUNT_ASSERT(Entry != std::end(Names), "the target is in Targets.def");
  return Entry->second;
}

Expected<Target> parseTarget(StringRef Name) {
  for (Target T : AllTargets)
    if (nameOf(T) == Name)
      return T;
  return failure("unknown target '" + Name + "'; the targets are " +
                 llvm::join(llvm::make_second_range(Names), ", "));
}

} // namespace miscount
