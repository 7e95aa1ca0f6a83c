// LLVM's global options and static flags, which each job sets anew.
#include "harness/linked/Linked.h"
#include "llvm/ProfileData/SampleProf.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace miscount::linked {

/// Whether LLVM's parser has run since the last reset. It adds options such as
/// -h, which only LLVM's own reset removes.
static bool HasParsed = false;

/// What flags have set since then, and whether passes have run.
static std::vector<cl::Option *> SetByFlags;
static bool HaveRunPasses = false;

void notePassesRun() { HaveRunPasses = true; }

static void resetOptions() {
  for (cl::Option *Option : std::exchange(SetByFlags, {}))
    Option->reset();
  if (std::exchange(HasParsed, false))
    return cl::ResetAllOptionOccurrences();
  if (!std::exchange(HaveRunPasses, false))
    return;
  // Passes assign to options without a trace. Going through all in the order of
  // their addresses takes a fraction of the time that LLVM's own reset does.
  static std::vector<cl::Option *> ByAddress;
  if (auto &Registered = cl::getRegisteredOptions();
      ByAddress.size() != Registered.size()) {
    ByAddress.clear();
    for (const auto &Entry : Registered)
      ByAddress.push_back(Entry.second);
    llvm::sort(ByAddress);
  }
  for (cl::Option *Option : ByAddress)
    Option->reset();
}

/// Does without LLVM's parser, which visits every option. Fails at an error,
/// and at any form but -NAME, -NAME=VALUE and -OLEVEL.
static bool applyPlainFlags(const FlagList &Flags) {
  auto &Registered = cl::getRegisteredOptions();
  return all_of(Flags, [&](StringRef Flag) {
    if (!Flag.consume_front("-"))
      return false;
    auto [Name, Value] = Flag.size() == 2 && Flag[0] == 'O'
                             ? std::pair(Flag.take_front(), Flag.drop_front())
                             : Flag.split('=');
    cl::Option *Option = Registered.lookup(Name);
    if (!Option || Option->ArgStr != Name)
      return false;
    SetByFlags.push_back(Option);
    return !cl::ProvidePositionalOption(Option, Value, 1);
  });
}

static Error parseFlags(const FlagList &Flags) {
  HasParsed = true;
  std::vector<const char *> Words = {"LLVM"};
  for (const std::string &Flag : Flags)
    Words.push_back(Flag.c_str());
  std::string Complaint;
  raw_string_ostream Stream(Complaint);
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &Stream))
    return failure(StringRef(Complaint).split("  Try:").first);
  return Error::success();
}

Error resetLLVM(const FlagList &Flags) {
  // The IR loader and the profile readers set these, and never set them back.
  using sampleprof::FunctionSamples;
  FunctionSamples::ProfileIsProbeBased = false;
  FunctionSamples::ProfileIsCS = false;
  FunctionSamples::ProfileIsPreInlined = false;
  FunctionSamples::ProfileIsFS = false;
  FunctionSamples::UseMD5 = false;
  FunctionSamples::HasUniqSuffix = true;

  // In a fresh fork, a reset would only copy every page that holds an option.
  // Users' flags come this way, and get the messages of LLVM's parser.
  static bool HasRun = false;
  if (std::exchange(HasRun, true)) {
    resetOptions();
    if (applyPlainFlags(Flags))
      return checkCodeGenLevel();
    resetOptions();
  }
  if (Error Problem = Flags.empty() ? Error::success() : parseFlags(Flags))
    return Problem;
  return checkCodeGenLevel();
}

} // namespace miscount::linked
