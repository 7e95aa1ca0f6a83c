#include "harness/Pipelines.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "formats/ir/Suffixes.h"
#include "harness/Death.h"
#include "harness/profile/Decoding.h"

namespace miscount {

SplitPasses splitPasses(StringRef Passes) {
  size_t Start = 0;
  int Depth = 0;
  for (size_t At = 0; At <= Passes.size(); ++At) {
    char C = At < Passes.size() ? Passes[At] : ',';
    Depth += (C == '(' || C == '<') - (C == ')' || C == '>');
    if (C != ',' || Depth != 0)
      continue;
    StringRef Pass = Passes.slice(Start, At);
    if (Pass.contains("sample-profile") || Pass.contains("pgo-instr-use") ||
        hasWholePipeline(Pass))
      return {Passes.take_front(Start).rtrim(',').str(),
              Passes.drop_front(Start).str()};
    Start = At + 1;
  }
  return {Passes.str(), ""};
}

/// \p Flags without those that only llc takes.
static FlagList optFlags(FlagList Flags) {
  for (StringRef Name : {"O0", "O1", "O2", "O3", "enable-new-pm"})
    Flags.remove(Name);
  return Flags;
}

const Run &runPreparation(const Case &C, Session &S) {
  Job J{Job::Optimize, Job::Plain, {C.Modules[0]}};
  J.Passes = splitPasses(C.Passes).Preparing;
  J.Flags = optFlags(C.Flags);
  return S.run(J);
}

static Job jobWithProfile(Job::ToolKind Tool, const Case &C,
                          std::vector<std::string> Modules) {
  return {Tool,        Job::Plain, std::move(Modules),
          C.IsMIR,     C.Profile,  C.Encoding,
          C.Remapping, "",         C.Flags};
}

Job loaderJob(const Case &C, StringRef Prepared) {
  Job J = jobWithProfile(Job::Optimize, C, {Prepared.str()});
  J.Counters = C.Counters;
  J.Passes = splitPasses(C.Passes).Loading;
  J.Flags = optFlags(C.Flags);
  // A pipeline that inserts probes adds no discriminators, which would
  // overwrite the call probes. This one does not know that it has some.
  if (hasWholePipeline(J.Passes) && ir::hasProbeDescriptors(Prepared))
    J.Flags.set("-no-discriminators");
  return J;
}

const Run &runOptimizer(const Case &C, Session &S) {
  const Run &Prepared = runPreparation(C, S);
  if (!Prepared.finished() || splitPasses(C.Passes).Loading.empty())
    return Prepared;
  return S.run(loaderJob(C, Prepared.Seen.Output));
}

const Run &runPassByPass(const Case &C, Session &S) {
  Case Unchanged = C;
  Unchanged.Passes.clear();
  const Run &Printed = runPreparation(Unchanged, S);
  if (!Printed.finished() || C.Passes.empty())
    return Printed;
  Job J = loaderJob(C, Printed.Seen.Output);
  J.Passes = C.Passes;
  J.Detail = Job::PassByPass;
  J.CutsStages = true;
  // As in loaderJob(), for probes that this job inserts itself.
  if (hasWholePipeline(J.Passes) &&
      StringRef(J.Passes).contains("pseudo-probe,"))
    J.Flags.set("-no-discriminators");
  return S.run(J);
}

std::optional<Job> codeGenJob(const Case &C, Session &S) {
  Job J = jobWithProfile(Job::Compile, C, {C.Modules[0]});
  if (!C.IsMIR && !C.Passes.empty()) {
    const Run &Optimised = runOptimizer(C, S);
    if (!Optimised.finished())
      return std::nullopt;
    J.Modules = {Optimised.Seen.Output};
  }
  // This option, a pass plugin and the plugin's options are for opt alone.
  J.Flags.remove("disable-loop-unrolling");
  if (J.Flags.value("load-pass-plugin"))
    llvm::erase_if(J.Flags, [&](StringRef Flag) {
      StringRef Name = FlagList::nameOf(Flag);
      return Name == "load-pass-plugin" ||
             (!Flag.starts_with("-O") && !S.LLVM.knowsOption(Name));
    });
  // Under the new pass manager, llc would run all passes in place of these.
  if (J.Flags.value("run-pass"))
    J.Flags.remove("enable-new-pm");
  if (C.Flags.isOn("enable-fs-discriminator"))
    J.Detail = Job::FlowSensitivePasses;
  definitionOf(C.Kind).Watch(J);
  // Only the MIR loaders read a profile here, and they came with LLVM 14.
  if (J.Detail != Job::FlowSensitivePasses ||
      !S.LLVM.capabilities().FlowSensitiveProfiles) {
    J.Profile = J.Remapping = "";
    J.Encoding = {};
  }
  return J;
}

const Run &runCodeGen(const Case &C, Session &S) {
  std::optional<Job> J = codeGenJob(C, S);
  return J ? S.run(*J) : runOptimizer(C, S);
}

const Run &runTarget(const Case &C, Session &S) {
  return definitionOf(C.Kind).RunCase(C, S);
}

/// An older LLVM may take these records for inlinees, and say nothing.
static Error refuseLaterRecords(StringRef Text, const Harness &LLVM) {
  static constexpr struct {
    unsigned Since;
    StringRef Name;
    bool (*Matches)(StringRef Line);
  } Records[] = {{20, "!Flat", [](StringRef Line) { return Line == " !Flat"; }},
                 {22, "vtables", [](StringRef Line) {
                    return Line.starts_with(" ") &&
                           Line.split(':').second.substr(1).starts_with(
                               "vtables ");
                  }}};
  for (const auto &[Since, Name, Matches] : Records)
    if (LLVM.Major < Since && !isBinaryProfile(Text) && Text.contains(Name) &&
        llvm::any_of(llvm::split(Text, '\n'), Matches))
      return failure(cat("the profile has '", Name, "' records, which LLVM ",
                         LLVM.Major,
                         " does not know; name a later release with --llvm"));
  return Error::success();
}

Error validate(const Case &C, Session &S) {
  // A run that fails here is the input's fault, so it stays out of the history.
  auto Accepts = [&](const Job &J) -> Error {
    Observation Observed = S.LLVM.run(J);
    if (S.Trouble.empty())
      S.Trouble = Observed.Trouble;
    return Observed.finished() ? Error::success()
                               : failure(describeDeath(Observed).Message);
  };
  for (const std::string &Module : C.Modules) {
    Job Parse{Job::Optimize, Job::Plain, {Module}};
    Parse.Flags = optFlags(C.Flags);
    if (Error Problem = C.IsMIR ? Error::success() : Accepts(Parse))
      return Problem;
  }
  if (Error Problem = refuseLaterRecords(C.Profile, S.LLVM))
    return Problem;
  if (C.Profile.empty() || definitionOf(C.Kind).takesOnlyProfile())
    return Error::success();
  // A reader that crashes is a finding.
  const Run &Decoded = S.run(decodingJob(C.Profile));
  if (!S.Trouble.empty())
    return failure(S.Trouble);
  if (Decoded.Seen.Ending == Observation::Rejected)
    return failure("the profile is malformed: " +
                   describeDeath(Decoded.Seen).Message);
  return Error::success();
}

ProfileEncoding effectiveEncoding(const Case &C) {
  ProfileEncoding Encoding =
      isBinaryProfile(C.Profile) ? encodingOf(C.Profile) : C.Encoding;
  // The option marks only what is read as text.
  if (Encoding.Format == ProfileFormat::Text)
    Encoding.FlowSensitive = C.Flags.isOn("profile-isfs");
  return Encoding;
}

Expected<ProfileView> viewProfile(const Case &C, Session &S) {
  std::optional<StringRef> Text = profileAsText(C, S);
  if (!Text)
    return failure("LLVM cannot write the profile as text");
  Expected<Profile> Counts = Profile::parse(*Text);
  if (!Counts) {
    // Reasons are counted, so the line is left to whyProfileIsUnread().
    llvm::consumeError(Counts.takeError());
    return failure("the profile has records that miscount does not know");
  }
  if (encodingOf(C.Profile).MD5Names) {
    if (C.Modules.size() != 1 || C.IsMIR)
      return failure("the profile has only the hashes of its names");
    *Counts = withNames(*Counts, cutsOfNamesIn(runPreparation(C, S).module()));
  }
  return ProfileView{std::move(*Counts), effectiveEncoding(C)};
}

} // namespace miscount
