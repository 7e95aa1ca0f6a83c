// Drops parameters, with the arguments that calls pass for them.
#include "reducers/IRChange.h"
#include <set>

namespace miscount {

using namespace ir;

void dropArguments(Case &C, Picker &Pick) {
  llvm::StringMap<std::set<size_t>> Dropped;
  changeModules(C, [&](Change &Edits) {
    for (const Function &F : Edits.M.Functions) {
      StringRef List = F.Parameters;
      if (StringRef(F.Name).starts_with("llvm.") || List.ends_with("..."))
        continue;
      std::vector<StringRef> Parameters = splitList(List);
      for (auto [Index, Parameter] : llvm::enumerate(Parameters)) {
        if (!Pick(cat(Index, " ", F.Name)))
          continue;
        Dropped[F.Name].insert(Index);
        if (F.Blocks.empty())
          continue;
        StringRef Name = splitList(Parameter, ' ').back();
        Edits.substitute(F, Name, Zero.str());
        Edits.replace(Name, "");
      }
    }
  });
  if (Dropped.empty())
    return;
  for (std::string &Text : C.Modules)
    Text = changeArgumentLists(
        Text, [&](StringRef Name, bool, std::vector<std::string> &Items) {
          for (size_t Index : llvm::reverse(Dropped[Name]))
            if (Index < Items.size())
              Items.erase(Items.begin() + Index);
        });
}

} // namespace miscount
