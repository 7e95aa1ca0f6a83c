#include "verdicts/known/ProfileFileShapes.h"
#include "formats/profile/BinaryProfile.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount {

static StringRef defectOf(const Job &J) {
  // The defects below look the same to every release.
  return J.Tool == Job::ConvertProfile
             ? readBinaryProfile(J.Profile, ProfileCapabilities()).Obstacle
             : "";
}

static bool isIllFormed(const FailureScope &Scope) {
  const Job &J = Scope.job();
  if (J.Tool != Job::ConvertProfile)
    return false;
  bool IsBinary = isBinaryProfile(J.Profile);
  std::optional<Profile> Counts = countsOf(J);
  return !Counts || !isWellFormed(*Counts, ProfileCapabilities(), IsBinary) ||
         (!IsBinary && Counts->text() != J.Profile);
}

bool isEmptyContextHeader(StringRef Line) {
  return Line.starts_with("[") &&
         Line.rsplit(':').first.rsplit(':').first.size() <= 2;
}

static bool hasEmptyTextContext(const FailureScope &Scope) {
  return llvm::any_of(llvm::split(Scope.job().Profile, '\n'),
                      isEmptyContextHeader);
}

static bool hasWideSectionType(const FailureScope &Scope) {
  return readBinaryProfile(Scope.job().Profile, ProfileCapabilities())
      .HasWideSectionType;
}

static bool hasUnterminatedSection(const FailureScope &Scope) {
  return readBinaryProfile(Scope.job().Profile, ProfileCapabilities())
      .EndsEarlyWhenUnpacked;
}

/// Whether some number goes on past its tenth byte, with a zero.
static bool hasPaddedNumber(const FailureScope &Scope) {
  unsigned Continued = 0;
  for (uint8_t Byte : Scope.job().Profile) {
    if (Continued >= 10 && (Byte & 0x7f) == 0)
      return true;
    Continued = Byte & 0x80 ? Continued + 1 : 0;
  }
  return false;
}

static bool isCompressed(const FailureScope &Scope) {
  const Job &J = Scope.job();
  return J.Encoding.Compressed || encodingOf(J.Profile).Compressed;
}

/// Whether two contexts of one function disagree on its checksum.
static bool hasMismatchedContexts(const FailureScope &Scope) {
  if (!Scope.counts().isContextSensitive())
    return false;
  std::map<StringRef, uint64_t> Checksums;
  return llvm::any_of(Scope.counts().Functions, [&](const Samples &F) {
    StringRef Context = StringRef(F.Name).substr(1).rsplit(']').first;
    StringRef Leaf =
        Context.contains(" @ ") ? Context.rsplit(" @ ").second : Context;
    return Checksums.emplace(Leaf, F.Checksum).first->second != F.Checksum;
  });
}

/// After a ThinLTO link, the reader drops the functions that are marked flat.
static bool skipsFlatFunction(const FailureScope &Scope) {
  const Job &J = Scope.job();
  return (J.Tool == Job::ThinLink ||
          StringRef(J.Passes).contains("thinlto<")) &&
         llvm::any_of(Scope.counts().Functions, std::mem_fn(&Samples::IsFlat));
}

KnownShape findProfileFileShape(StringRef Name) {
#define DEFECT(Defect)                                                         \
  Case(Defect,                                                                 \
       [](const FailureScope &S) { return defectOf(S.job()) == Defect; })
  return llvm::StringSwitch<KnownShape>(Name)
      .DEFECT("section-past-end")
      .DEFECT("table-size")
      .DEFECT("compressed-size")
      .DEFECT("line-offset")
      .DEFECT("empty-context")
      .DEFECT("gcc-name-index")
      .DEFECT("gcc-name-length")
      .Case("empty-text-context", hasEmptyTextContext)
      .Case("wide-section-type", hasWideSectionType)
      .Case("unterminated-section", hasUnterminatedSection)
      .Case("padded-number", hasPaddedNumber)
      .Case("compressed", isCompressed)
      .Case("mismatched-contexts", hasMismatchedContexts)
      .Case("ill-formed-profile", isIllFormed)
      .Case("skipped-flat-function", skipsFlatFunction)
      .Default(nullptr);
#undef DEFECT
}

} // namespace miscount
