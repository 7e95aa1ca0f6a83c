// Passes name clones and parts after their origin, such as "f.specialized.1".
#pragma once

#include "formats/ir/IRText.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

/// Unlike LLVM's own cut, this takes a leading dot for part of the name.
inline StringRef stemOf(StringRef Name) {
  return Name.take_front(Name.find('.', 1));
}

/// \p Name, and then what is left as each suffix is cut off.
inline llvm::SmallVector<StringRef> cutsOf(StringRef Name) {
  llvm::SmallVector<StringRef> Cuts;
  for (size_t End = Name.size(); End && End != StringRef::npos;
       End = Name.rfind('.', End))
    Cuts.push_back(Name.take_front(End));
  return Cuts;
}

/// Every name under which \p Modules may look for samples.
inline llvm::StringSet<> cutsOfNamesIn(ArrayRef<ir::Module> Modules) {
  llvm::StringSet<> Names;
  auto Add = [&](StringRef Name) {
    for (StringRef Cut : cutsOf(Name))
      Names.insert(Cut);
  };
  for (const ir::Module &M : Modules) {
    for (const ir::Function &F : M.Functions)
      Add(F.Name);
    for (ir::NodeId Id : M.nodesOfKind(ir::NodeKind::Subprogram))
      Add(M.subprogram(Id).Function);
  }
  return Names;
}

/// Puts each of \p Known in the place of its hash.
inline Profile withNames(const Profile &Hashed,
                         const llvm::StringSet<> &Known) {
  std::map<uint64_t, std::string> Names;
  for (StringRef Name : Known.keys())
    Names[guidOf(Name)] = Name;
  return Hashed.renamed([&](StringRef Hash) {
    auto Found = Names.find(leadingNumber(Hash));
    return Found == Names.end() ? cat(UnknownNamePrefix, Hash) : Found->second;
  });
}

} // namespace miscount
