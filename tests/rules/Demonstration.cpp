#include "tests/rules/Demonstration.h"
#include "tests/Support.h"

namespace miscount::test {

/// Several times what the rarest demonstration needs. A search stops at its
/// first success, so only a failing test pays for all of them.
static constexpr unsigned SeedsToSearch = 2000;

CaseSource CaseSource::with(std::function<void(Case &)> Change) const {
  return {[Make = Make, Change](unsigned Number, Session &S) {
            Case C = Make(Number, S);
            Change(C);
            return C;
          },
          Count};
}

CaseSource CaseSource::withFlag(const std::string &Flag) const {
  return with([Flag](Case &C) { C.Flags.set(Flag); });
}

CaseSource generated(Target T) {
  return {[T](unsigned Seed, Session &S) { return generatedCase(T, Seed, S); },
          SeedsToSearch};
}

CaseSource knownBug(const std::string &Name) {
  return {[Name](unsigned, Session &) {
    return must(loadCase(sourcePath("corpus/bugs/" + Name)));
  }};
}

CaseSource regression(Target T, const std::string &File) {
  return {[T, File](unsigned, Session &) {
    std::string Path = sourcePath("corpus/regressions/" + File);
    auto [Stem, Extension] = StringRef(Path).rsplit('.');
    Case C{T, {must(readFile(Path))}, Extension == "mir"};
    if (auto Counts = llvm::expectedToOptional(readFile(Stem + ".prof"))) {
      C.Profile = *Counts;
      C.Passes = "sample-profile";
    }
    return C;
  }};
}

CaseSource handWritten(Case C) {
  return {[C = std::move(C)](unsigned, Session &) { return C; }};
}

Fault actsAsIfGiven(Job::ToolKind Tool, const std::string &Flag) {
  return beforeEachRun([Tool, Flag](Job &J) {
    if (J.Tool == Tool)
      J.Flags.set(Flag);
  });
}

Fault ignoresOption(const std::string &Name) {
  return beforeEachRun([Name](Job &J) { J.Flags.remove(Name); });
}

} // namespace miscount::test
