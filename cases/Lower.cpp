#include "cases/Lower.h"
#include "cases/TargetDefinition.h"

namespace miscount {

Draft lower(const Model &M, const Capabilities &Caps) {
  Draft Result = definitionOf(M.Kind).Lower(M.Root, Caps);
  Result.Partial.Kind = M.Kind;
  return Result;
}

Model normalized(const Model &M) {
  return {M.Kind, definitionOf(M.Kind).Normalize(M.Root)};
}

} // namespace miscount
