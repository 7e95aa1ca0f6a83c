#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/LoadedProfile.h"

namespace miscount {

StringRef defaultUseOfProfi(Subject &Subj) {
  std::optional<bool> Profi = usesProfi(Subj);
  return !Profi ? "" : *Profi ? "true" : "false";
}

StringRef defaultUseOfPriority(Subject &Subj) {
  return inlinesByPriority(Subj) ? "true" : "";
}

std::vector<Pin> loaderPinsAnd(std::vector<Pin> Further) {
  Further.insert(Further.end(),
                 {MergeInlineesPin, TopDownPin, ProfiledCallGraphPin,
                  GrowthLimitPin, MinSizeLimitPin, MaxSizeLimitPin,
                  OverwriteWeightsPin, UseProfiPin});
  return Further;
}

} // namespace miscount
