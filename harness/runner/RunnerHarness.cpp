// Sends jobs to a runner, and to LLVM's tools those that only they can do.
#include "harness/runner/RunnerHarness.h"
#include "formats/ir/IRSource.h"
#include "harness/Death.h"
#include "harness/runner/RunnerBuild.h"
#include "harness/runner/RunnerProcess.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount {

using runner::RunnerProcess;

namespace {

class RunnerHarness final : public Harness {
public:
  RunnerHarness(StringRef Program, std::unique_ptr<RunnerProcess> Started,
                std::unique_ptr<Harness> Spawned)
      : Harness(*Spawned), Program(Program), Process(std::move(Started)),
        Tools(std::move(Spawned)) {
    HasRunner = true;
    MissingParts = Process->Hello.MissingParts;
    Options.insert(Process->Hello.Options.begin(),
                   Process->Hello.Options.end());
  }

  Observation run(const Job &J) override;
  bool knowsOption(StringRef Name) override {
    return Options.contains(Name) || Tools->knowsOption(Name);
  }

  /// A watcher may build and yet see nothing, if LLVM has moved what it hooks.
  void tryWatchers();

  Isolation Mode = Isolation::EachJob;

private:
  bool hasBackEndFor(const Job &J, StringRef Module) const;
  std::string whyTools(const Job &J) const;
  Observation ask(const Job &J);

  std::string Program;
  std::unique_ptr<RunnerProcess> Process;
  std::unique_ptr<Harness> Tools;
  llvm::StringSet<> Options;
};

} // namespace

bool RunnerHarness::hasBackEndFor(const Job &J, StringRef Module) const {
  llvm::Triple Name(
      J.Flags.value("mtriple").value_or(ir::tripleOf(Module).value_or("")));
  if (ir::namesAMDGPU(J.Flags.value("march").value_or(Name.str())))
    Name = llvm::Triple("amdgcn");
  else if (std::optional<StringRef> Arch = J.Flags.value("march"))
    Name.setArch(llvm::Triple::getArchTypeForLLVMName(*Arch));
  else if (Name.str().empty() && J.Tool == Job::Optimize)
    return true;
  else if (Name.str().empty())
    Name = llvm::Triple(llvm::sys::getDefaultTargetTriple());
  // Where the whole LLVM lacks a back end, opt does without it too.
  auto Has = [&](Part BackEnd) {
    return J.Tool == Job::Optimize || has(BackEnd);
  };
  return Name.isX86()       ? Has(Part::X86)
         : Name.isAArch64() ? Has(Part::AArch64)
                            : Name.isAMDGPU() && Has(Part::AMDGPU);
}

/// Empty if the runner can do \p J.
std::string RunnerHarness::whyTools(const Job &J) const {
  if (J.Tool == Job::GenerateProfile)
    return "LLVM has no library for llvm-profgen";
  for (Part Needed : partsFor(J))
    if (!has(Needed))
      return cat("this LLVM's runner lacks ", partName(Needed));
  // The runner has the few options of llvm-profdata that jobs use, and
  // executes any module on this machine.
  if (J.Tool == Job::ConvertProfile || J.Tool == Job::Execute)
    return "";
  for (StringRef Flag : J.Flags)
    if (!Flag.starts_with("-O") && !Options.contains(FlagList::nameOf(Flag)))
      return "the case has an option that only opt or llc takes";
  for (StringRef Module : J.Modules)
    if (!hasBackEndFor(J, Module))
      return "this LLVM's runner lacks the case's back end";
  return "";
}

Observation RunnerHarness::ask(const Job &J) {
  // LLVM leaves much for the exit to free.
  constexpr unsigned MaxJobs = 50000;
  // With assertions, LLVM seeds its hashes by an address, which a fork keeps.
  std::unique_ptr<RunnerProcess> Fresh;
  auto &Server = J.Attempt && Options.contains("debug-only") ? Fresh : Process;
  for (bool IsIsolated : {Mode == Isolation::EachJob || J.prints(), true}) {
    if (!Server || !Server->isOurs() || Server->JobsDone >= MaxJobs)
      if (Error Problem = RunnerProcess::start(Program).moveInto(Server))
        return troubled(toString(std::move(Problem)));
    if (std::optional<Observation> Observed =
            Server->ask({IsIsolated, TimeLimitSeconds}, J))
      return std::move(*Observed);
    Server.reset();
  }
  return troubled(cat("'", Program, "' ends without an answer"));
}

Observation RunnerHarness::run(const Job &J) {
  std::string Why = whyTools(J);
  if (Why.empty()) {
    Observation Observed = ask(J);
    // Passes may be linked into opt alone, as Polly's are.
    if (StringRef Log = Observed.Log;
        Observed.Ending != Observation::Rejected || J.Tool != Job::Optimize ||
        !Log.starts_with("unknown ") || !Log.contains(" pass "))
      return Observed;
  }
  Tools->TimeLimitSeconds = TimeLimitSeconds;
  Observation Observed = Tools->run(J);
  if (!Observed.WhyUnwatched.empty())
    Observed.WhyUnwatched = Why;
  return Observed;
}

void RunnerHarness::tryWatchers() {
  auto Try = [&](Part Watcher, const Job &J, auto SawIt) {
    if (!whyTools(J).empty())
      return;
    Observation Observed = ask(J);
    if (!Observed.finished() || !SawIt(Observed))
      MissingParts.push_back(
          {Watcher, Observed.finished()
                        ? "it builds, but sees nothing in a trivial function"
                        : "it builds, but fails on a trivial function: " +
                              describeDeath(Observed).Message});
  };
  Job J{Job::Compile,
        Job::Schedulers,
        {"define i32 @f(ptr addrspace(1) %p) {\n"
         "  %q = getelementptr i32, ptr addrspace(1) %p, i64 9\n"
         "  %a = load i32, ptr addrspace(1) %p\n"
         "  %b = load i32, ptr addrspace(1) %q\n"
         "  %sum = add i32 %a, %b\n"
         "  ret i32 %sum\n}\n"}};
  J.Flags = {"-mtriple=amdgcn", "-mcpu=gfx900"};
  Try(Part::SchedulerWatcher, J, [](const Observation &Observed) {
    // Whether the two loads are clustered is for the oracles to say.
    for (const ScheduledFunction &F : Observed.Schedule.Functions)
      for (const ClusterStep &Step : F.Steps)
        for (const RegionAccess &Access : Step.Accesses)
          if (Access.Family == RegionAccess::Flat && Access.Offset == 36 &&
              Access.Bytes == 4)
            return true;
    return false;
  });
  J.Detail = Job::FlowSensitivePasses;
  J.Flags = {has(Part::X86) ? "-mtriple=x86_64" : "-mtriple=aarch64",
             "-enable-fs-discriminator"};
  Try(Part::FlowSensitiveWatcher, J, [](const Observation &Observed) {
    return !Observed.MachineSteps.empty();
  });
}

static std::unique_ptr<Harness> toolsAlone(std::unique_ptr<Harness> Tools,
                                           Error Cause) {
  Tools->WhyNoRunner = toString(std::move(Cause));
  Tools->HasRunnerFailed = runner::canHaveRunner(*Tools);
  return Tools;
}

std::unique_ptr<Harness> withRunnerAt(StringRef Program,
                                      std::unique_ptr<Harness> Tools,
                                      Isolation Mode) {
  auto Process = RunnerProcess::start(Program);
  if (!Process)
    return toolsAlone(std::move(Tools), Process.takeError());
  if (StringRef Linked = (*Process)->Hello.LLVMVersion;
      Linked != Tools->Version)
    return toolsAlone(std::move(Tools),
                      failure("the libraries beside it are LLVM " + Linked));
  auto LLVM = std::make_unique<RunnerHarness>(Program, std::move(*Process),
                                              std::move(Tools));
  LLVM->tryWatchers();
  LLVM->Mode = Mode;
  return LLVM;
}

std::unique_ptr<Harness> withRunner(std::unique_ptr<Harness> Tools,
                                    Isolation Mode) {
  Expected<std::string> Program = runner::prepareRunner(*Tools);
  return Program ? withRunnerAt(*Program, std::move(Tools), Mode)
                 : toolsAlone(std::move(Tools), Program.takeError());
}

} // namespace miscount
