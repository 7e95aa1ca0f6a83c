#include "cli/build/BuildCases.h"
#include "cases/TargetDefinition.h"
#include "cli/inputs/ProfileCut.h"
#include "cli/inputs/UserCases.h"
#include "cli/inputs/UserFile.h"
#include "formats/ir/IRSource.h"
#include "formats/profile/InstrumentedProfile.h"
#include "harness/Death.h"
#include "harness/Pipelines.h"
#include "harness/tools/External.h"
#include "harness/tools/Nesting.h"
#include "harness/tools/Plugins.h"
#include "oracles/weights/PassAlone.h"

namespace miscount {

static constexpr StringRef Discriminators = "function(add-discriminators)";

std::string passesBeforeLoader(const FrontendJob &Frontend,
                               const Harness &LLVM) {
  std::string Printed = printedPipeline(
      Frontend.pipeline(LLVM),
      {"-pgo-kind=pgo-sample-use-pipeline", "-profile-file=/dev/null"}, LLVM);
  auto [Early, Rest] = StringRef(Printed).split(",sample-profile");
  if (Early.size() == Printed.size())
    return "";
  // clang inserts probes where it would otherwise add discriminators.
  return llvm::join(llvm::split(Early, Discriminators),
                    Frontend.insertsProbes() ? "pseudo-probe" : Discriminators);
}

static bool asksFor(const Options &O, Topic Kind) {
  return O.TargetName == nameOf(targetFor(Kind));
}

StringRef whyIdle(const Unit &Work, const Options &O) {
  const FrontendJob &Frontend = *Work.Frontend;
  if (asksFor(O, Topic::TrainedProfiles))
    return Frontend.valueOf("-debug-info-kind=").empty()
               ? "training needs debug info; compile with -g"
               : "";
  if (Frontend.isForAMDGPU())
    return Frontend.level() == "0" ? "at -O0 no scheduler runs" : "";
  if (Work.Profile.empty())
    return Frontend.insertsProbes()
               ? ""
               : "it has no -fprofile-use or -fprofile-sample-use, and no "
                 "--profile is given";
  // From LLVM 20 on a loader does run there, but not the one that we check.
  return Frontend.level() == "0"
             ? "at -O0 no pass uses the profile; configure an optimised build"
             : "";
}

/// Parts the options into those of LLVM itself, and those of plugins.
static std::pair<FlagList, FlagList> flagsOf(const Unit &Work, Harness &LLVM) {
  FlagList All = Work.Frontend->pluginFlags(), Own, OfPlugins;
  llvm::append_range(All, Work.Frontend->llvmFlags());
  llvm::append_range(All, Work.On->UsersFlags);
  for (const std::string &Flag : All) {
    bool IsOwn =
        !loadsPlugin(Flag) && ((Flag.size() == 3 && Flag[1] == 'O') ||
                               acceptsOption(LLVM, FlagList::nameOf(Flag)));
    // Without a plugin, any other option is for clang alone.
    if (IsOwn || hasPlugin(All))
      (IsOwn ? Own : OfPlugins).push_back(Flag);
  }
  return {Own, OfPlugins};
}

/// Gives \p Loader the profile, or the part of it that the module can use.
static void addProfile(Case &Loader, std::string &Whole, const Options &O,
                       Harness &LLVM, Input &Into) {
  Session S(LLVM);
  std::optional<ProfileCut> Cut;
  if (Whole.size() > LargeProfileBytes && !O.WholeProfile)
    Cut = cutProfile(Loader, Whole, Loader.Kind, S);
  if (!Cut) {
    Loader.Profile = Whole;
    return;
  }
  Loader.Profile = std::move(Cut->Cases[0].Profile);
  Loader.Flags = std::move(Cut->Cases[0].Flags);
  Into.HasCutProfile = true;
  Into.ChangedByCut = std::move(Cut->Differing);
}

/// Whether the pipeline adds discriminators to code that has its probes.
static bool marksProbedCode(const FrontendJob &Frontend, const Harness &LLVM) {
  if (!Frontend.has("-fdebug-info-for-profiling") || Frontend.level() != "0")
    return false;
  std::string Printed = printedPipeline(
      Frontend.pipeline(LLVM),
      {"-pseudo-probe-for-profiling", "-debug-info-for-profiling"}, LLVM);
  return StringRef(Printed)
      .split("pseudo-probe,")
      .second.contains(Discriminators);
}

/// opt ignores -pseudo-probe-for-profiling beside a profile, so the passes that
/// it stands for are spelled out. loaderJob() turns off the discriminators.
static std::string wholePipeline(const Unit &Work, bool MarksProbedCode) {
  std::string Pipeline = Work.Frontend->pipeline(*Work.On->LLVM);
  if (!Work.Frontend->insertsProbes())
    return Pipeline;
  return cat("pseudo-probe,", MarksProbedCode ? cat(Discriminators, ",") : "",
             Pipeline, Work.Profile.empty() ? "" : ",pseudo-probe-update");
}

/// Brings the module of \p C to where clang inserts probes.
static Error prepareForProbes(Case &C, const FrontendJob &Frontend,
                              bool MarksProbedCode, Harness &LLVM) {
  Session S(LLVM);
  Case Early = C;
  // What a front end inlines by itself gets probes in any build.
  Early.Passes = "pseudo-probe";
  if (Frontend.valueOf("-x") == "ir" && probesInlinedCode(Early, S))
    return failure(ProbesComeTooLate);
  if (!Frontend.has("-fdebug-info-for-profiling") || MarksProbedCode)
    return Error::success();
  // One run of opt cannot add these before the probes and leave them out after.
  Early.Passes = Discriminators;
  const Run &Marked = runPreparation(Early, S);
  if (!Marked.finished())
    return failure(describeDeath(Marked.Seen).Message);
  C.Modules[0] = Marked.Seen.Output;
  return Error::success();
}

Expected<Case> caseAfterLink(const Unit &Work, const Options &O,
                             Harness &LLVM) {
  const LinkStep &Link = *Work.Link;
  Case C{targetFor(Topic::PassWeights)};
  if (Error Problem = readFile(Work.Linked).moveInto(C.Modules.emplace_back()))
    return Problem;
  Session S(LLVM);
  const Run &Printed = runPreparation(C, S);
  if (!Printed.finished())
    return failure(describeDeath(Printed.Seen).Message);
  C.Modules[0] = Printed.Seen.Output;
  C.Passes = Link.Pipeline;
  llvm::copy_if(Link.Flags, std::back_inserter(C.Flags), [&](StringRef Flag) {
    return loadsPlugin(Flag) || acceptsOption(LLVM, FlagList::nameOf(Flag));
  });
  for (const std::string &Flag : Work.On->UsersFlags)
    C.Flags.set(Flag);
  if (!Link.ProfileBytes)
    return C;
  if (Input Unused; isInstrumentedProfile(*Link.ProfileBytes)) {
    C.Counters = *Link.ProfileBytes;
  } else {
    Case Loader = C;
    Loader.Kind = simplestTarget(TargetDefinition::Optimizer);
    Loader.Passes = "sample-profile";
    addProfile(Loader, *Link.ProfileBytes, O, LLVM, Unused);
    std::tie(C.Profile, C.Flags) = std::tie(Loader.Profile, Loader.Flags);
  }
  return C;
}

Expected<Input> casesOf(const Unit &Work, const Options &O, Harness &LLVM) {
  const FrontendJob &Frontend = *Work.Frontend;
  Input Result{Work.File};
  Case C;
  if (Error Problem = Frontend.emitIR(Frontend.isForAMDGPU())
                          .moveInto(C.Modules.emplace_back()))
    return Problem;
  if (!ir::definesFunction(C.Modules[0]))
    return Result;
  auto [OwnFlags, PluginFlags] = flagsOf(Work, LLVM);
  C.Flags = OwnFlags;
  auto Add = [&](Target Kind, std::string Passes) -> Case & {
    C.Kind = Kind;
    C.Passes = std::move(Passes);
    return Result.Cases.emplace_back(C);
  };
  if (Frontend.isForAMDGPU()) {
    Add(targetFor(Topic::Schedules), O.Passes);
    return Result;
  }

  Target InOpt = simplestTarget(TargetDefinition::Optimizer);
  bool MarksProbedCode =
      Frontend.insertsProbes() && marksProbedCode(Frontend, LLVM);
  if (Frontend.insertsProbes())
    if (Error Problem = prepareForProbes(C, Frontend, MarksProbedCode, LLVM))
      return Problem;
  auto AddWhole = [&](Target Kind) -> Case & {
    Case &Whole = Add(Kind, wholePipeline(Work, MarksProbedCode));
    for (const std::string &Flag : Frontend.tuningFlags())
      if (acceptsOption(LLVM, FlagList::nameOf(Flag)))
        Whole.Flags.set(Flag);
    return Whole;
  };
  if (asksFor(O, Topic::TrainedProfiles)) {
    Target Kind = targetFor(Topic::TrainedProfiles);
    if (StringRef Why = definitionOf(Kind).Obstacle(LLVM.capabilities());
        !Why.empty())
      return failure(cat(LLVM.description(), " ", Why));
    Case &Trained = AddWhole(Kind);
    std::string Pipeline = O.Passes.empty()
                               ? Frontend.pipeline(LLVM)
                               : asModulePasses(O.Passes, PluginFlags, LLVM);
    // The program is this one file, so its link only optimises it again.
    if (O.Passes.empty() && Frontend.isPreLink())
      Pipeline += "," + llvm::join(llvm::split(Pipeline, "-pre-link"), "");
    Trained.Passes = cat(Frontend.insertsProbes() ? "pseudo-probe,"
                         : Frontend.has("-fdebug-info-for-profiling")
                             ? cat(Discriminators, ",")
                             : "",
                         Pipeline);
    llvm::append_range(Trained.Flags, PluginFlags);
    return Result;
  }
  Target ForWeights = targetFor(Topic::PassWeights);
  bool HasWeightOracles =
      definitionOf(ForWeights).Obstacle(LLVM.capabilities()).empty();
  if (!Work.Profile.empty() && isInstrumentedProfile(*Work.ProfileBytes)) {
    if (!HasWeightOracles)
      return failure("an instrumented profile needs LLVM 15 or later");
    if (!O.Passes.empty() && ProfileRounds(*Work.ProfileBytes).IsOfIR)
      return failure("with this profile, passes cannot be taken out of their "
                     "pipeline; leave out --passes");
    Case &Traced =
        O.Passes.empty()
            ? AddWhole(ForWeights)
            : Add(ForWeights, asModulePasses(O.Passes, PluginFlags, LLVM));
    Traced.Counters = *Work.ProfileBytes;
    llvm::append_range(Traced.Flags, PluginFlags);
  } else if (!Work.Profile.empty()) {
    if (Work.EarlyPasses.empty())
      return failure(cat("the opt of ", LLVM.description(),
                         " prints no sample loader in ",
                         Frontend.pipeline(LLVM)));
    if (std::string Path = Frontend.fileOf("-fprofile-remapping-file=");
        !Path.empty())
      if (Error Problem = readRemapping(Path).moveInto(C.Remapping))
        return Problem;
    C.Kind = InOpt;
    C.Passes = Work.EarlyPasses + ",sample-profile";
    addProfile(C, *Work.ProfileBytes, O, LLVM, Result);
    std::string Loading = Add(InOpt, C.Passes).Passes;
    if (HasWeightOracles) {
      std::string Own = asModulePasses(O.Passes, PluginFlags, LLVM);
      Case &Traced = Own.empty() ? AddWhole(ForWeights)
                                 : Add(ForWeights, cat(Loading, ",", Own));
      llvm::append_range(Traced.Flags, PluginFlags);
    }
  }
  // Under LTO the code is generated by the linker.
  if (!C.Profile.empty() && C.Flags.isOn("enable-fs-discriminator") &&
      !Frontend.isPreLink())
    AddWhole(simplestTarget(TargetDefinition::CodeGenerator));
  else if (Frontend.insertsProbes())
    AddWhole(Frontend.isPreLink() ? InOpt : targetFor(Topic::Probes));
  return Result;
}

} // namespace miscount
