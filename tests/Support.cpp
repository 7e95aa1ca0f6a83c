#include "tests/Support.h"
#include "cases/Lower.h"
#include "cli/Commands.h"
#include "fuzzers/generators/Generator.h"
#include "harness/Complete.h"
#include "harness/Parts.h"
#include "harness/Toolchains.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/Support/Program.h"
#include <thread>

namespace miscount::test {

void must(Error Problem) {
  llvm::ExitOnError("unexpected error: ")(std::move(Problem));
}

std::string sourcePath(StringRef Relative) {
  return cat(MISCOUNT_ROOT "/", Relative);
}

std::string testName(StringRef Name) {
  return llvm::join(llvm::split(Name, '-'), "_");
}

bool eventually(llvm::function_ref<bool()> Holds) {
  for (unsigned Tries = 0; Tries < 1200 && !Holds(); ++Tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return Holds();
}

json::Object Answer::json() const {
  return *must(json::parse(Out)).getAsObject();
}

std::vector<std::string> Answer::signatures(StringRef Kind) const {
  std::vector<std::string> Signatures;
  json::Object Fields = json();
  for (const json::Value &Found : *Fields.getArray("findings"))
    if (Found.getAsObject()->getString("kind") == Kind)
      Signatures.push_back(Found.getAsObject()->getString("signature")->str());
  return Signatures;
}

Answer miscountSays(std::vector<std::string> Arguments, StringRef LLVM) {
  if (!LLVM.empty())
    Arguments.insert(Arguments.end(), {"--llvm", LLVM.str()});
  ScratchFolder Folder;
  std::string Out = Folder / "out", Errors = Folder / "errors";
  Arguments.insert(Arguments.begin(), besideProgram("miscount"));
  std::vector<StringRef> Words(Arguments.begin(), Arguments.end());
  int Status = llvm::sys::ExecuteAndWait(Words[0], Words, std::nullopt,
                                         {{""}, {Out}, {Errors}});
  return {Status, must(readFile(Out)), must(readFile(Errors))};
}

Case generatedCase(Target T, uint64_t Seed, Session &S) {
  Random Rng(Seed);
  return complete(lower(generate(T, Rng), S.LLVM.capabilities()), S);
}

std::unique_ptr<Harness> openForFuzzing(StringRef Release) {
  if (Release.empty())
    return makeRecoveringHarness();
  std::unique_ptr<Harness> LLVM =
      must(openHarness(Release, Isolation::AfterDeath));
  EXPECT_TRUE(LLVM->HasRunner) << LLVM->WhyNoRunner;
  // Only this part needs LLVM's source.
  for (const MissingPart &Missing : LLVM->MissingParts)
    EXPECT_EQ(Missing.Which, Part::StageWatcher) << Missing.Why;
  return LLVM;
}

Tally judgeGeneratedCases(Target T, unsigned Count, StringRef Release) {
  std::unique_ptr<Harness> LLVM = openForFuzzing(Release);
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  OracleSettings Settings;
  Settings.Budget = Effort::Sampled;
  Tally Totals;
  for (uint64_t Seed = 1; Seed <= Count; ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = generatedCase(T, Seed, S);
    const Run &Tried = runTarget(C, S);
    // An option may tell LLVM to refuse a stale profile.
    if ((!Tried.finished() && S.HasAvoided) ||
        StringRef(Tried.Seen.Log).contains("significantly mismatches"))
      continue;
    Evaluation Eval = must(evaluate(C, S, Settings));
    Totals.count(T, Eval, {});
    for (const Finding &Found : Eval.findings())
      EXPECT_TRUE(Found.Kind == Finding::Notice || matchKnownBug(Bugs, Found))
          << "seed " << Seed << ": " << Found.signature() << "\n"
          << Found.Message << "\ntraits: " << llvm::join(Found.Traits, " ")
          << "\n"
          << C.Passes << " " << llvm::join(C.Flags, " ") << "\n"
          << C.Modules[0];
  }
  return Totals;
}

} // namespace miscount::test
