#include "oracles/known/ProfileFileShapes.h"
#include "formats/profile/BinaryProfile.h"

#include "llvm/ADT/StringSwitch.h"

namespace miscount {

static StringRef defectOf(const Job &J) {
  // The defects below look the same to every release.
  return J.Tool == Job::ConvertProfile
             ? readBinaryProfile(J.Profile, ProfileDialect()).Obstacle
             : "";
}

static bool isIllFormed(const Job &J) {
  if (J.Tool != Job::ConvertProfile)
    return false;
  bool IsBinary = isBinaryProfile(J.Profile);
  std::optional<Profile> Counts =
      IsBinary ? readBinaryProfile(J.Profile, ProfileDialect()).Counts
               : llvm::expectedToOptional(Profile::parse(J.Profile));
  return !Counts || !isWellFormed(*Counts, ProfileDialect(), IsBinary) ||
         (!IsBinary && Counts->text() != J.Profile);
}

/// A text header such as "[]:1:1", whose context holds no frame.
static bool hasEmptyTextContext(const Job &J) {
  return llvm::any_of(llvm::split(J.Profile, '\n'), [](StringRef Line) {
    return Line.starts_with("[") &&
           Line.rsplit(':').first.rsplit(':').first.size() <= 2;
  });
}

static bool isCompressed(const Job &J) {
  return J.Encoding.Compressed || encodingOf(J.Profile).Compressed;
}

KnownShape findProfileFileShape(StringRef Name) {
#define DEFECT(Defect)                                                         \
  Case(Defect, [](const Job &J) { return defectOf(J) == Defect; })
  return llvm::StringSwitch<KnownShape>(Name)
      .DEFECT("section-past-end")
      .DEFECT("table-size")
      .DEFECT("compressed-size")
      .DEFECT("line-offset")
      .DEFECT("empty-context")
      .DEFECT("gcc-name-index")
      .DEFECT("gcc-name-length")
      .Case("empty-text-context", hasEmptyTextContext)
      .Case("compressed", isCompressed)
      .Case("ill-formed-profile", isIllFormed)
      .Default(nullptr);
#undef DEFECT
}

} // namespace miscount
