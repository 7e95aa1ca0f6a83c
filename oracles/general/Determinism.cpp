#include "cases/TargetDefinition.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/general/SharedCompile.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

/// What cannot be read is left out. That only makes the place less exact: the
/// outputs are compared whole.
static std::map<std::string, std::string> sectionsOf(StringRef Object) {
  std::map<std::string, std::string> Sections;
  auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile({Object, "output.o"}));
  if (!File)
    return Sections;
  for (const llvm::object::SectionRef &Section : (*File)->sections()) {
    StringRef Name = llvm::expectedToOptional(Section.getName()).value_or("");
    // ".text.f" holds a function's name, which a signature must not.
    Sections[Name.substr(1).split('.').first.str()] +=
        llvm::expectedToOptional(Section.getContents()).value_or("");
  }
  return Sections;
}

/// The size of \p Bytes, and a sum that does not depend on their order.
static std::vector<uint64_t> unorderedDigest(StringRef Bytes) {
  uint64_t Sum = 0;
  for (const char &Byte : Bytes)
    Sum += llvm::xxh3_64bits(StringRef(&Byte, 1));
  return {Bytes.size(), Sum};
}

/// Sets which part of the output differs, and for a section its digests.
static void locateDifference(const Run &First, const Run &Again,
                             Finding &Found) {
  static constexpr StringRef Outputs[] = {"ir",   "assembly", "profile",
                                          "link", "counts",   "profile"};
  if (First.Asked.Detail != Job::ObjectFile) {
    Found.Place = Outputs[First.Asked.Tool];
    return;
  }
  Found.Place = "object";
  auto Original = sectionsOf(First.Seen.Output);
  auto Repeated = sectionsOf(Again.Seen.Output);
  // Symbols and relocations only follow what moved, and probes follow the code.
  for (const auto &[Name, Contents] : Original) {
    if (Name == "rela" || Name == "symtab" || Name == "strtab" ||
        Repeated[Name] == Contents)
      continue;
    Found.Place = Name + "-section";
    Found.RightValues = unorderedDigest(Contents);
    Found.WrongValues = unorderedDigest(Repeated[Name]);
    if (Name != "pseudo_probe")
      return;
  }
}

/// The local names of \p Module by the order in which they first stand, and
/// without the lists of predecessors. Neither is a part of the code.
static std::string withoutNames(StringRef Module) {
  auto IsInName = [](char C) {
    return llvm::isAlnum(C) || StringRef("._-$").contains(C);
  };
  llvm::StringMap<unsigned> Numbers;
  std::string Text;
  for (StringRef Line : llvm::split(Module, '\n')) {
    Line = Line.split("; preds = ").first.rtrim();
    if (Line.starts_with("define "))
      Numbers.clear();
    bool StartsWithName = Line.drop_while(IsInName) == ":";
    for (StringRef Piece : llvm::split(Line, '%')) {
      StringRef Name =
          std::exchange(StartsWithName, true) ? Piece.take_while(IsInName) : "";
      Text += cat("%", Numbers.try_emplace(Name, Numbers.size()).first->second,
                  Piece.substr(Name.size()));
    }
    Text += '\n';
  }
  return Text;
}

/// MIR shows metadata that no IR refers to by its address, which is no part of
/// the code.
static std::string withoutAddresses(const Run &Printed) {
  StringRef Output = Printed.Seen.Output;
  std::string Text;
  if (Printed.Asked.Tool != Job::Compile || !Output.starts_with("--- |"))
    return Output.str();
  for (StringRef Piece : llvm::split(Output, " <0x"))
    Text += Text.empty() ? Piece : Piece.drop_while(llvm::isHexDigit);
  return Text;
}

static const Rule
    OutputDiffersRule("determinism", "output-differs", Rule::Twins,
                      "Two runs of one command give the same bytes.");

static void repeat(const Job &J, Subject &Subj, Verdict &Result) {
  const Run &First = Subj.S.run(J);
  // Two objects in random order agree half the time.
  unsigned Attempts = !Subj.isThorough()            ? 1
                      : J.Detail == Job::ObjectFile ? 8
                                                    : 2;
  for (Job Next = J; First.finished() && ++Next.Attempt <= Attempts;) {
    const Run &Again = Subj.S.run(Next);
    if (!Again.finished())
      return;
    Result.check();
    std::string Original = withoutAddresses(First),
                Repeated = withoutAddresses(Again);
    if (Original == Repeated ||
        (J.Tool == Job::Optimize &&
         withoutNames(Original) == withoutNames(Repeated)))
      continue;
    auto Split = std::mismatch(Original.begin(), Original.end(),
                               Repeated.begin(), Repeated.end());
    Finding Found{Finding::Bug, OutputDiffersRule.name()};
    locateDifference(First, Again, Found);
    Found.Message =
        explain(cat("the ", Found.Place, " from two runs of one command"),
                "the same bytes",
                cat("they differ from byte ", Split.first - Original.begin()));
    Found.Evidence = {J, {}, false, Next};
    // A mere change of order may come on top of a worse difference.
    bool IsReordered =
        !Found.RightValues.empty() && Found.RightValues == Found.WrongValues;
    Result.report(std::move(Found));
    if (!IsReordered)
      return;
  }
}

static Verdict check(Subject &Subj) {
  if (!isRepeatedCase(Subj))
    return Verdict::notApplicable("not among the cases that are repeated");
  const Run &Last = runTarget(Subj.C, Subj.S);
  Verdict Result = Verdict::notApplicable("LLVM did not finish");
  Job J = Last.Asked;
  if (J.Tool == Job::Compile && !Subj.C.IsMIR && !Subj.C.Passes.empty())
    repeat(runOptimizer(Subj.C, Subj.S).Asked, Subj, Result);
  if (J.Tool == Job::Compile &&
      definitionOf(Subj.C.Kind).Judges == Topic::Probes)
    J.Detail = Job::ObjectFile;
  if (Last.finished())
    repeat(J, Subj, Result);
  return Result;
}

const Oracle &determinismOracle() {
  static const Oracle Self{
      "determinism",
      Topic::Twins,
      "The same case gives the same bytes, in a fresh process too.",
      {std::begin(AllTargets), std::end(AllTargets)},
      check};
  return Self;
}

} // namespace miscount
