#include "oracles/Rule.h"
#include "support/Assert.h"

namespace miscount {

static std::vector<const Rule *> &declaredRules() {
  static std::vector<const Rule *> Rules;
  return Rules;
}

Rule::Rule(StringRef Oracle, StringRef Name, BasisKind Basis,
           StringRef Statement, StringRef Follows, std::vector<Pin> Pins)
    : Oracle(Oracle), Name(Name), Basis(Basis), Statement(Statement),
      Follows(Follows), Pins(std::move(Pins)) {
  MISCOUNT_ASSERT(!findRule(Oracle, Name), "a rule is declared once");
  MISCOUNT_ASSERT((Basis == Mirror) == !Follows.empty(),
                  "a mirror, and only a mirror, names a function of LLVM");
  declaredRules().push_back(this);
}

std::vector<const Rule *> allRules() {
  std::vector<const Rule *> Rules = declaredRules();
  llvm::sort(Rules, [](const Rule *A, const Rule *B) {
    return A->fullName() < B->fullName();
  });
  return Rules;
}

const Rule *findRule(StringRef Oracle, StringRef Name) {
  for (const Rule *Declared : declaredRules())
    if (Declared->Oracle == Oracle && Declared->Name == Name)
      return Declared;
  return nullptr;
}

} // namespace miscount
