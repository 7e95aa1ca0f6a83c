#include "cases/Lower.h"
#include "cases/TargetDefinition.h"

namespace miscount {

Draft lower(const Model &M, const Dialect &D) {
  Draft Result = definitionOf(M.Kind).Lower(M.Root, D);
  Result.Partial.Kind = M.Kind;
  return Result;
}

Model normalized(const Model &M) {
  return {M.Kind, definitionOf(M.Kind).Normalize(M.Root)};
}

} // namespace miscount
