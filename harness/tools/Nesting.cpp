#include "harness/tools/Nesting.h"
#include "harness/tools/Plugins.h"

namespace miscount {

std::string asModulePasses(StringRef Passes, FlagList Flags, Harness &LLVM) {
  if (Passes.empty())
    return "";
  // Only LLVM knows the kind of a plugin's pass. It names the kind of the whole
  // list when it refuses a last pass that does not exist.
  constexpr StringRef Unknown = "miscount-no-such-pass";
  llvm::erase_if(Flags, [](StringRef Flag) { return !loadsPlugin(Flag); });
  Job Ask{Job::Optimize, Job::Plain, {""}};
  Ask.Passes = cat(Passes, ",", Unknown);
  Ask.Flags = std::move(Flags);
  std::string Refusal = LLVM.run(Ask).Log;

  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(Passes, Names, ",<");
  bool NeedsMemorySSA =
      llvm::is_contained(Names, "licm") || llvm::is_contained(Names, "lnicm");
  for (auto [Kind, Start] :
       {std::pair<StringRef, StringRef>("cgscc", "cgscc("),
        {"function", "function("},
        {"loop", NeedsMemorySSA ? "function(loop-mssa(" : "function(loop("},
        {"machine", "function(machine-function("}})
    if (StringRef(Refusal).contains(cat(Kind, " pass '", Unknown)))
      return cat(Start, Passes, std::string(Start.count('('), ')'));
  return Passes.str();
}

} // namespace miscount
