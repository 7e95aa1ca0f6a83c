// The target machines that jobs share, and the options that choose one.
#include "harness/linked/Linked.h"
#include "harness/linked/Versions.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/TargetParser/Host.h"
#include <map>

using namespace llvm;

namespace miscount::linked {

// The options that opt and llc declare themselves.
static codegen::RegisterCodeGenFlags CodeGenFlags;
static cl::opt<std::string> TripleOption("mtriple");
static cl::opt<char> LevelOption("O", cl::Prefix, cl::init('2'));

Error checkCodeGenLevel() {
  if (!CodeGenOpt::parseLevel(LevelOption))
    return failure("-O takes a level from 0 to 3");
  return Error::success();
}

std::string effectiveTriple(StringRef OfModule) {
  return TripleOption.empty() ? OfModule.str()
                              : Triple::normalize(TripleOption);
}

CodeGenOptLevel codeGenLevel() { return *CodeGenOpt::parseLevel(LevelOption); }

static std::map<std::string, std::unique_ptr<TargetMachine>> Machines;
static const TargetMachine *Retired = nullptr;

static void dropMachines(function_ref<bool(const TargetMachine *)> IsDropped) {
  for (auto &Entry : make_early_inc_range(Machines))
    if (IsDropped(Entry.second.get()))
      Machines.erase(Machines.find(Entry.first));
}

void retireTargetMachine(const TargetMachine *Machine) { Retired = Machine; }

void abandonTargetMachines() {
  dropMachines([](const TargetMachine *) { return true; });
}

/// Whether no target machine or subtarget reads \p Flag, but only passes.
static bool isForPasses(StringRef Flag) {
  static constexpr StringRef Topics[] = {
      "profile",        "pseudo-probe", "discriminator", "matching",
      "stale",          "weights",      "loader",        "tail-",
      "jump-threading", "misched",      "cluster",       "schedule",
      "dag-maps",       "aa-sched",     "run-pass",      "verify-"};
  return any_of(Topics, [&](StringRef Topic) {
    return FlagList::nameOf(Flag).contains(Topic);
  });
}

Expected<TargetMachine *> targetMachine(StringRef TripleName,
                                        const FlagList &Flags) {
  if (const TargetMachine *Spent = std::exchange(Retired, nullptr))
    dropMachines(
        [&](const TargetMachine *Machine) { return Machine == Spent; });
  // Building subtargets costs more than most cases. They read options as they
  // are built, so a machine serves only the flags that it was made for.
  constexpr unsigned MaxMachines = 48;
  std::string Key = TripleName.str();
  for (StringRef Flag : Flags)
    Key += isForPasses(Flag) ? "" : cat(" ", Flag);
  if (auto Known = Machines.find(Key); Known != Machines.end())
    return Known->second.get();

  Triple Name(TripleName.empty() ? sys::getDefaultTargetTriple()
                                 : TripleName.str());
  std::string Problem;
  const llvm::Target *Backend =
      TargetRegistry::lookupTarget(codegen::getMArch(), Name, Problem);
  if (!Backend)
    return failure("miscount links only x86, AArch64 and AMDGPU; for '" +
                   Name.str() + "', use --llvm");
  TargetOptions Options = codegen::InitTargetOptionsFromCodeGenFlags(Name);
  Options.MCOptions.AsmVerbose = true;
  if (Machines.size() == MaxMachines)
    dropMachines(
        [First = Machines.begin()->second.get()](const TargetMachine *Machine) {
          return Machine == First;
        });
  Machines[Key].reset(Backend->createTargetMachine(
      tripleArgument(Name), codegen::getCPUStr(), codegen::getFeaturesStr(),
      Options, codegen::getExplicitRelocModel(),
      codegen::getExplicitCodeModel(), codeGenLevel()));
  return Machines[Key].get();
}

} // namespace miscount::linked
