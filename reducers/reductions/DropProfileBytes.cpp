// Cuts a profile that has no structure to go by, such as a damaged one.
#include "reducers/Reduction.h"

namespace miscount {

void dropProfileBytes(Case &C, Picker &Pick) {
  bool IsBinary = isBinaryProfile(C.Profile);
  // Outside profile-io a profile has to be well-formed.
  if (C.Kind != Target::ProfileIO &&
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
