// Cuts a profile that has no structure to go by, such as a damaged one.
#include "cases/TargetDefinition.h"
#include "reducers/Reduction.h"

namespace miscount {

void dropProfileBytes(Case &C, Picker &Pick) {
  bool IsBinary = isBinaryProfile(C.Profile);
  // A profile that goes with a module has to be well-formed.
  if (!definitionOf(C.Kind).takesOnlyProfile() &&
      (IsBinary || llvm::expectedToOptional(Profile::parse(C.Profile))))
    return;
  std::string Kept;
  for (StringRef Rest = C.Profile; !Rest.empty();) {
    StringRef Piece =
        Rest.take_front(IsBinary ? 1 : Rest.split('\n').first.size() + 1);
    Rest = Rest.drop_front(Piece.size());
    if (!Pick())
      Kept += Piece;
  }
  C.Profile = std::move(Kept);
}

} // namespace miscount
