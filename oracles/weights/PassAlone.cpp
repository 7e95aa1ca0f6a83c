#include "oracles/weights/PassAlone.h"
#include "support/Process.h"

namespace miscount {

const std::string &printedPipeline(StringRef Pipeline,
                                   std::vector<std::string> Flags,
                                   const Harness &LLVM) {
  static thread_local llvm::StringMap<std::string> Printed;
  Flags.insert(Flags.end(),
               {cat("-passes=", Pipeline), "-print-pipeline-passes",
                "-disable-output", "/dev/null"});
  auto [Entry, IsNew] =
      Printed.try_emplace(LLVM.ToolFolder + llvm::join(Flags, " "));
  if (IsNew)
    Entry->second =
        runProgram(LLVM.ToolFolder + "/opt", Flags, ".", LLVM.TimeLimitSeconds)
            .Log;
  return Entry->second;
}

std::vector<std::string> pipelinesForPass(StringRef Pass, StringRef Pipeline,
                                          const Harness &LLVM) {
  llvm::SmallVector<StringRef> Elements;
  llvm::SplitString(Pipeline, Elements, ",()");
  // A whole pipeline gives its passes parameters that its name does not show.
  if (hasWholePipeline(Pipeline))
    llvm::SplitString(printedPipeline(Pipeline, {}, LLVM), Elements, ",()\n");
  std::vector<std::string> Found = {Pass.str()};
  for (StringRef Element : Elements)
    if (Element.starts_with(cat(Pass, "<")) &&
        !llvm::is_contained(Found, Element))
      Found.push_back(Element.str());
  std::vector<std::string> Spellings = Found;
  // These two analyses are used only if something has asked for them.
  for (StringRef Adaptor : {"function", "cgscc", "module"})
    for (const std::string &Spelling : Spellings)
      Found.push_back(
          cat("require<profile-summary>,", Adaptor, "(", Spelling, ")"));
  for (const std::string &Spelling : Spellings)
    Found.push_back(cat("function(loop-mssa(", Spelling, "))"));
  return Found;
}

} // namespace miscount
