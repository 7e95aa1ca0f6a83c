// Splits a program over modules.
#include "cases/link/LinkedProgram.h"
#include <set>

namespace miscount {

ArrayRef<StringRef> linkOptions() {
  // Models store indices into this table: only ever append to it.
  static constexpr StringRef Options[] = {
      "-partial-sample-profile-working-set-size-scale-factor=1",
      "-partial-sample-profile-working-set-size-scale-factor=0.5",
      "-partial-sample-profile-working-set-size-scale-factor=3",
      "-partial-sample-profile-working-set-size-scale-factor=1000",
      "-partial-sample-profile-working-set-size-scale-factor=1e9",
      "-partial-sample-profile-working-set-size-scale-factor=0",
      "-scale-partial-sample-profile-working-set-size=false",
      "-partial-profile",
      "-profile-summary-cutoff-hot=10000",
      "-profile-summary-cutoff-hot=850000",
      "-profile-summary-cutoff-hot=950001",
      "-profile-summary-cutoff-cold=990000",
      "-profile-summary-cutoff-cold=999000",
      "-profile-summary-cold-count=0",
      "-profile-summary-huge-working-set-size-threshold=0",
      "-profile-summary-large-working-set-size-threshold=0",
      "-import-instr-limit=0",
      "-import-instr-limit=10",
      "-import-hot-multiplier=0",
      "-import-cold-multiplier=1",
  };
  return Options;
}

/// Makes a function internal again if no other module calls it, so that
/// importing its callers has to promote it.
static void restoreInternalLinkage(std::vector<std::string> &Modules,
                                   StringRef Name, bool ReturnsValue) {
  std::string Definition =
      cat("define ", ReturnsValue ? "i32" : "void", " @", Name, "(");
  if (llvm::any_of(Modules, [&](StringRef Module) {
        return !Module.contains(Definition) &&
               Module.count(cat("@", Name, "(")) > 1;
      }))
    return;
  for (std::string &Module : Modules)
    if (size_t At = Module.find(Definition); At != std::string::npos)
      Module.insert(At + StringRef("define ").size(), "internal ");
}

Draft lowerLinkedProgram(LinkedProgram Linked, const ProgramStyle &Style,
                         const Capabilities &Caps) {
  Program P = admitted(std::move(Linked.Source), Style, Caps);
  // A back end may skip flat profiles, and a link has no place for more passes.
  P.Recipe.FlatPercent = 0;
  P.LaterPasses.clear();
  if (P.Pipeline != Program::Usual)
    P.Pipeline = Program::PreLink;
  Draft Result = lowerProgram(P, Style, Caps);
  Case &C = Result.Partial;

  C.Modules.clear();
  Linked.Homes.resize(P.Functions.size());
  for (uint8_t Home : std::set(Linked.Homes.begin(), Linked.Homes.end()))
    C.Modules.push_back(
        cat("source_filename = \"module", Home, ".c\"\n",
            lowerToIR(P, Build::Optimised, Caps, [&](unsigned Index) {
              return Linked.Homes[Index] == Home;
            })));
  for (auto [Index, F] : llvm::enumerate(P.Functions))
    if (F.Linkage == ProgramFunction::Internal)
      restoreInternalLinkage(C.Modules, symbolName(P, Index, Build::Optimised),
                             F.has(ProgramFunction::ReturnsValue));

  for (uint8_t Index : Linked.Options)
    if (Index < linkOptions().size())
      C.Flags.set(linkOptions()[Index].str());
  return Result;
}

} // namespace miscount
