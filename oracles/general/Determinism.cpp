#include "cases/TargetDefinition.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "llvm/Object/ObjectFile.h"

namespace miscount {

static std::map<std::string, std::string> sectionsOf(StringRef Object) {
  std::map<std::string, std::string> Sections;
  auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile({Object, "output.o"}));
  if (!File)
    return Sections;
  for (const llvm::object::SectionRef &Section : (*File)->sections()) {
    StringRef Name = llvm::expectedToOptional(Section.getName()).value_or("");
    // ".text.f" holds a function's name, which a signature must not.
    Sections[Name.drop_front().split('.').first.str()] +=
        llvm::expectedToOptional(Section.getContents()).value_or("");
  }
  return Sections;
}

/// Which part of the output differs.
static std::string placeOfDifference(const Run &First, const Run &Again) {
  static constexpr StringRef Outputs[] = {"ir", "assembly", "profile", "link"};
  if (First.Asked.Detail != Job::ObjectFile)
    return Outputs[First.Asked.Tool].str();
  auto Original = sectionsOf(First.Seen.Output);
  auto Repeated = sectionsOf(Again.Seen.Output);
  // Symbols and relocations only follow what moved.
  for (const auto &[Name, Contents] : Original)
    if (Name != "rela" && Name != "symtab" && Name != "strtab" &&
        Repeated[Name] != Contents)
      return Name + "-section";
  return "object";
}

static const Rule
    OutputDiffersRule("determinism", "output-differs", Rule::Twins,
                      "Two runs of one command give the same bytes.");

static void repeat(const Job &J, Subject &Subj, Verdict &Result) {
  const Run &First = Subj.S.run(J);
  // Two objects in random order agree half the time.
  unsigned Attempts = !Subj.Settings.Thorough       ? 1
                      : J.Detail == Job::ObjectFile ? 8
                                                    : 2;
  for (Job Next = J; First.finished() && ++Next.Attempt <= Attempts;) {
    const Run &Again = Subj.S.run(Next);
    if (!Again.finished())
      return;
    ++Result.Checked;
    const std::string &Original = First.Seen.Output,
                      &Repeated = Again.Seen.Output;
    if (Original == Repeated)
      continue;
    auto Split = std::mismatch(Original.begin(), Original.end(),
                               Repeated.begin(), Repeated.end());
    std::string Place = placeOfDifference(First, Again);
    return Result.report(
        {Finding::Bug,
         OutputDiffersRule.name(),
         Place,
         explain(cat("the ", Place, " from two runs of one command"),
                 "the same bytes",
                 cat("they differ from byte ", Split.first - Original.begin())),
         {J, {}, false, Next}});
  }
}

static Verdict check(Subject &Subj) {
  if (!Subj.samples(6, 1))
    return Verdict::notApplicable("not among the cases that are repeated");
  const Run &Last = runTarget(Subj.C, Subj.S);
  Verdict Result = Verdict::notApplicable("LLVM did not finish");
  Job J = Last.Asked;
  if (J.Tool == Job::Compile && !Subj.C.IsMIR && !Subj.C.Passes.empty())
    repeat(runOptimizer(Subj.C, Subj.S).Asked, Subj, Result);
  if (J.Tool == Job::Compile && definitionOf(Subj.C.Kind).WatchesProbes)
    J.Detail = Job::ObjectFile;
  if (Last.finished())
    repeat(J, Subj, Result);
  return Result;
}

const Oracle &determinismOracle() {
  static const Oracle Self{
      "determinism",
      "The same case gives the same bytes, in a fresh process too.",
      {std::begin(AllTargets), std::end(AllTargets)},
      check};
  return Self;
}

} // namespace miscount
