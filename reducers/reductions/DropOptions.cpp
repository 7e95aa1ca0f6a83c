// Drops LLVM's options, the remapping, and what sets an encoding apart.
#include "reducers/Reduction.h"

namespace miscount {

void dropOptions(Case &C, Picker &Pick) {
  // Without its triple, a test would depend on the machine that runs it.
  llvm::erase_if(C.Flags, [&](StringRef Flag) {
    StringRef Name = FlagList::nameOf(Flag);
    return Name != "mtriple" && Name != "march" && Pick();
  });
  ProfileEncoding &Encoding = C.Encoding;
  for (std::string *File : {&C.Remapping, &C.Counters, &Encoding.SymbolList})
    if (!File->empty() && Pick())
      File->clear();
  for (bool *Flag : {&Encoding.Compressed, &Encoding.MD5Names,
                     &Encoding.FlowSensitive, &Encoding.Partial})
    if (*Flag && Pick())
      *Flag = false;
  if (Encoding.Format != ProfileFormat::Text && Pick() &&
      !Encoding.needsExtBinary())
    Encoding.Format = ProfileFormat::Text;
}

} // namespace miscount
