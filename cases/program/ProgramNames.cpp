// The names of a program's functions.
#include "cases/program/Program.h"

namespace miscount {

std::string linkageName(const Program &P, unsigned Index, Build Which) {
  const ProgramFunction &F = P.Functions[Index];
  bool IsNew = Which == Build::Optimised;
  std::string Base =
      cat(IsNew && F.Change == ProgramFunction::Renamed ? "g" : "f", Index);
  StringRef Space = IsNew && P.Remapped ? "new" : "old";
  switch (F.Name) {
  case ProgramFunction::Mangled:
    return cat("_ZN3", Space, "2", Base, "Ei");
  case ProgramFunction::Overloaded:
    return cat("_ZN3", Space, "4overE2", Base);
  case ProgramFunction::Unique:
    return cat("_ZL2", Base, "i.__uniq.2718281828");
  case ProgramFunction::Dotted:
    return cat("f0.aid",
               IsNew && F.Change == ProgramFunction::Renamed ? "ed" : "",
               Index);
  default:
    return Base;
  }
}

std::string symbolName(const Program &P, unsigned Index, Build Which) {
  std::string Name = linkageName(P, Index, Which);
  switch (P.Functions[Index].Name) {
  case ProgramFunction::Promoted:
    return cat(Name, ".llvm.", Which == Build::Trained ? 31415 : 92653);
  case ProgramFunction::Part:
    return cat(Name, ".part.0");
  case ProgramFunction::Cloned:
    return cat(Name, ".specialized.1");
  default:
    return Name;
  }
}

} // namespace miscount
