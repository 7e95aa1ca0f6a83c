// Judges each Csmith program in a process of its own. What one finds is found
// again by this process, which can then save it.
#include "cli/campaign/Campaign.h"
#include "support/Files.h"

#include "cases/TargetDefinition.h"
#include "fuzzers/csmith/Csmith.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/worker/Pending.h"
#include "support/ChildProcess.h"
#include "support/Process.h"
#include <list>
#include <thread>

namespace miscount {

namespace {

/// Called for each finding that is no known bug, with the program's source.
using FindingSink =
    llvm::function_ref<Error(const Finding &, const Case &, StringRef)>;

class CsmithCampaign {
public:
  CsmithCampaign(Campaign &Fuzzing, CsmithTools Tools,
                 std::vector<Target> Targets)
      : Fuzzing(Fuzzing), Tools(std::move(Tools)), Targets(std::move(Targets)) {
  }

  Error fuzz();

private:
  struct Child {
    uint32_t Number = 0;
    MemoryFile Report;
    std::optional<ChildProcess> Process;
  };

  Target targetOf(uint32_t Number) const {
    return Targets[Number % Targets.size()];
  }
  Expected<Tally> judge(uint32_t Number, FindingSink Sink);
  json::Object report(uint32_t Number);
  void start(uint32_t Number);
  Error collect(const Child &Ended);

  Campaign &Fuzzing;
  CsmithTools Tools;
  std::vector<Target> Targets;

  /// Holds the children's scratch files, which outlast one that is killed.
  ScratchFolder Scratch;
  std::list<Child> Running;
};

} // namespace

static Program buildSettings(Target T, bool ByProbe, Random &Rng) {
  const ProgramStyle &Style = *definitionOf(T).Programs;
  Program Settings = generateProgram(Style, Rng);
  Settings.Recipe.ByProbe = ByProbe;
  Style.SuitCsmith(Settings, Rng);
  return Settings;
}

/// One program is one case, though it is tried with both kinds of profile.
Expected<Tally> CsmithCampaign::judge(uint32_t Number, FindingSink Sink) {
  Random Rng(Fuzzing.Seed, cat(Number));
  Session Generation(*Fuzzing.LLVM);
  auto Generated = CsmithProgram::make(Tools, uint32_t(Rng.next()), Generation);
  if (!Generated)
    return Generated.takeError();
  Tally Done;
  if (!*Generated)
    return Done;

  OracleSettings Settings = Fuzzing.Settings;
  Settings.Budget = Effort::Sampled;
  Target T = targetOf(Number);
  for (bool ByProbe : {false, true}) {
    if (ByProbe ? !Fuzzing.LLVM->capabilities().Probes
                : definitionOf(T).Programs->AlwaysHasProbes)
      continue;
    Session S(*Fuzzing.LLVM);
    avoidKnownBugs(Fuzzing.Labels->Bugs, S);
    Case C = (*Generated)->caseFor(T, buildSettings(T, ByProbe, Rng), S);
    Fuzzing.Setup.applyTo(C);
    Verdict OfOutput;
    if (Settings.Only.empty() ||
        llvm::is_contained(Settings.Only, "valid-output"))
      if (Error Problem =
              (*Generated)->checkOutput(C, Tools, S).moveInto(OfOutput))
        return Problem;
    Expected<Evaluation> Eval = evaluate(C, S, Settings);
    if (!S.Trouble.empty())
      return Eval.takeError();
    if (!Eval) {
      std::string Message = toString(Eval.takeError());
      ++(S.HasAvoided ? Done.Avoided : Done.Rejected[Message.substr(0, 100)]);
      continue;
    }

    Done.Cases = 1;
    if (OfOutput.applied())
      Done.Applied["checksum"] = 1;
    for (const auto &[TheOracle, TheVerdict] : Eval->Verdicts)
      if (TheVerdict.applied())
        Done.Applied[TheOracle->Name.str()] = 1;
    Done.Checks.add(*Eval);
    Done.Checks.demandOf(*Eval, Settings.Only, definitionOf(T).Judges,
                         nameOf(T));
    std::vector<Finding> Findings = Eval->findings();
    llvm::append_range(Findings, OfOutput.Findings);
    CaseLabeller OfCase(*Fuzzing.Labels, C, Settings);
    for (const Finding &Found : Findings)
      if (Label Given = OfCase.label(Found); !Given.isNew()) {
        Done.count(Given);
        std::string Path = pathForKnownInput(Fuzzing.knownInputsFolder(),
                                             Given.Name, C.Modules[0]);
        if (Error Problem = Path.empty() ? Error::success() : saveCase(C, Path))
          return Problem;
      } else if (Error Problem = Sink(Found, C, (*Generated)->Source)) {
        return Problem;
      }
  }
  return Done;
}

json::Object CsmithCampaign::report(uint32_t Number) {
  json::Array Signatures;
  Expected<Tally> Done =
      judge(Number, [&](const Finding &Found, const Case &, StringRef) {
        Signatures.push_back(jsonText(Found.signature()));
        return Error::success();
      });
  if (!Done)
    return json::Object{{"error", jsonText(toString(Done.takeError()))}};
  return json::Object{{"tally", *Done}, {"signatures", std::move(Signatures)}};
}

void CsmithCampaign::start(uint32_t Number) {
  Child &New = Running.emplace_back();
  New.Number = Number;
  New.Process.emplace(
      [&] {
        New.Report.append(prettyJson(report(Number)));
        return 0;
      },
      ChildSetup{-1, {{"TMPDIR", Scratch.path()}}});
}

Error CsmithCampaign::collect(const Child &Ended) {
  std::optional<json::Value> Value =
      llvm::expectedToOptional(json::parse(Ended.Report.read()));
  if (!Value)
    return internalFailure(cat("the process for Csmith program ", Ended.Number,
                               " of seed ", Fuzzing.Seed, " died"));
  Tally Done;
  std::string Problem;
  std::vector<std::string> Signatures;
  json::Path::Root Root;
  json::ObjectMapper Map(*Value, Root);
  if (!Map.mapOptional("error", Problem) || !Map.mapOptional("tally", Done) ||
      !Map.mapOptional("signatures", Signatures))
    return Root.getError();
  if (!Problem.empty())
    return failure(Problem);
  Fuzzing.ByTarget[nameOf(targetOf(Ended.Number)).str()].Done.add(Done);
  if (llvm::all_of(Signatures,
                   [&](StringRef S) { return Fuzzing.hasSaved(S); }))
    return Error::success();

  auto Save = [&](const Finding &Found, const Case &C, StringRef Source) {
    return Fuzzing.hasSaved(Found.signature())
               ? Error::success()
               : Fuzzing.record({Found, C}, Source);
  };
  return judge(Ended.Number, Save).takeError();
}

Error CsmithCampaign::fuzz() {
  for (uint32_t Started = 0; !Fuzzing.shouldStop();) {
    while (Running.size() < Fuzzing.O.Jobs &&
           (!Fuzzing.O.MaxCases ||
            Fuzzing.cases() + Running.size() < Fuzzing.O.MaxCases))
      start(Started++);
    auto Ended = llvm::find_if(
        Running, [](Child &Busy) { return Busy.Process->hasEnded(); });
    if (Ended == Running.end()) {
      if (Error Problem = Fuzzing.tick())
        return Problem;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      continue;
    }
    Error Problem = collect(*Ended);
    Running.erase(Ended);
    if (Problem)
      return Problem;
  }
  return Error::success();
}

Error fuzzWithCsmith(Campaign &Fuzzing) {
  std::vector<Target> Targets;
  for (Target T : Fuzzing.Targets)
    if (definitionOf(T).Programs)
      Targets.push_back(T);
    else if (!Fuzzing.O.Operands.empty())
      return failure("Csmith makes no cases for " + nameOf(T));
  if (Targets.empty())
    return failure("Csmith makes no cases for " +
                   llvm::join(Fuzzing.O.Oracles, " or "));
  Fuzzing.Targets = Targets;
  Expected<CsmithTools> Tools = CsmithTools::find(*Fuzzing.LLVM);
  if (!Tools)
    return Tools.takeError();
  return CsmithCampaign(Fuzzing, std::move(*Tools), std::move(Targets)).fuzz();
}

} // namespace miscount
