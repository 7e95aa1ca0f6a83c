#include "oracles/CheckLines.h"

namespace miscount {

std::string literalPattern(StringRef Text) {
  std::string Pattern;
  for (auto [Index, C] : llvm::enumerate(Text)) {
    bool OpensPattern =
        (C == '{' || C == '[') && Text.substr(Index + 1).starts_with({&C, 1});
    Pattern +=
        OpensPattern ? cat("{{[", StringRef(&C, 1), "]}}") : std::string(1, C);
  }
  return Pattern;
}

std::string checkAgainstAll(ArrayRef<std::string> Patterns) {
  return "CHECK-NOT: " + llvm::join(Patterns, "{{(.|[[:space:]])*}}");
}

std::string checkForDefinition(const ir::Function &F) {
  return cat("CHECK: define {{.*}}@", literalPattern(ir::quote(F.Name)), "(");
}

} // namespace miscount
