// Which profiles the formats have room for.
#include "formats/profile/BinaryProfile.h"

namespace miscount {

/// Whether the text format can tell \p Name from what stands around it.
static bool isSpellable(StringRef Name) {
  if (Name.empty() || StringRef("[#! :").contains(Name.front()) ||
      Name.back() == ' ' ||
      llvm::any_of(Name, [](unsigned char C) { return C < ' '; }))
    return false;
  // A colon, a number and a space end a call target.
  return llvm::none_of(llvm::split(Name, ' '), [](StringRef Word) {
    StringRef Tail = Word.rsplit(':').second;
    return !Tail.empty() && llvm::all_of(Tail, llvm::isDigit);
  });
}

static bool isWellFormedContext(StringRef Name) {
  std::vector<ContextFrame> Frames = parseContext(Name);
  return contextName(Frames) == Name &&
         llvm::all_of(Frames, [](const ContextFrame &Frame) {
           return isSpellable(Frame.Function) &&
                  !StringRef(Frame.Function).contains('@') &&
                  Frame.CallSite.Offset <= sprof::MaxLineOffset;
         });
}

bool isWellFormed(const Profile &P, const ProfileCapabilities &Knows,
                  bool MayBeHashed) {
  bool ByProbe = P.isProbeBased(), HasContexts = P.isContextSensitive();

  bool Holds =
      !P.Functions.empty() && (Knows.Metadata || !(ByProbe || HasContexts));
  for (const Samples &S : P.Functions)
    Holds &= (S.Checksum != 0) == ByProbe &&
             (HasContexts ? isWellFormedContext(S.Name) && S.Inlinees.empty()
                          : isSpellable(S.Name));
  P.forEach([&](const Samples &S) {
    Holds &= (!S.Checksum || ByProbe) &&
             (!S.Attributes || HasContexts || Knows.NestedAttributes);
    for (const auto &[At, Line] : S.Body)
      Holds &= At.Offset <= sprof::MaxLineOffset &&
               llvm::all_of(llvm::make_first_range(Line.Targets), isSpellable);
    for (const auto &[At, Callees] : S.Inlinees)
      for (const auto &[Callee, Nested] : Callees)
        Holds &= At.Offset <= sprof::MaxLineOffset && isSpellable(Callee) &&
                 !StringRef(Callee).starts_with("vtables ") &&
                 (!llvm::isDigit(Callee[0]) ||
                  (MayBeHashed && llvm::all_of(Callee, llvm::isDigit)));
  });
  return Holds;
}

bool needsAttributes(const Profile &P) {
  bool IsPreInlined = false;
  P.forEach([&](const Samples &S) {
    IsPreInlined |= S.Attributes & ShouldBeInlined;
  });
  return IsPreInlined || P.isContextSensitive();
}

} // namespace miscount
