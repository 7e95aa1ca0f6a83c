// What a run of LLVM showed, as plain data.
#pragma once

#include "formats/ir/IRText.h"
#include "harness/traces/FlowTrace.h"
#include "harness/traces/LinkTrace.h"
#include "harness/traces/RunCounts.h"
#include "harness/traces/ScheduleTrace.h"

namespace miscount {

/// The module as one pass left it.
struct Stage {
  std::string Pass;
  std::string Module;
  /// If Module is only a part, the same part as the pass found it.
  std::string Before;
  /// The pass may have claimed to keep the probabilities or the frequencies.
  bool KeepsAnalyses = true;

  /// Stands for the loop passes that a large function has past a limit.
  static constexpr StringRef Unfollowed = "loop passes";

  template <typename Archive> void fields(Archive &A) {
    A(Pass, Module, Before, KeepsAnalyses);
  }
};

struct MachineInstruction {
  enum KindType : uint8_t { Ordinary, Meta, Call, BlockProbe, CallProbe };

  KindType Kind = Ordinary;
  uint32_t ProbeId = 0;
  ir::Location At;
  uint64_t ProbeGuid = 0;
  /// Whether it is not yet, or never will be, a real instruction.
  bool IsPseudo = false;

  bool isProbe() const { return Kind == BlockProbe || Kind == CallProbe; }
  template <typename Archive> void fields(Archive &A) {
    A(Kind, ProbeId, At, ProbeGuid, IsPseudo);
  }
};

struct MachineBlock {
  /// As in printed MIR, such as "bb.2".
  std::string Name;
  /// Positions in the function.
  std::vector<unsigned> Successors;
  /// In units of 2^-31.
  std::vector<uint32_t> Probabilities;
  /// LLVM's tools cannot show these.
  std::vector<MachineInstruction> Instructions;
  /// After a loader, the frequency that later passes will be told. LLVM's tools
  /// leave it zero.
  uint64_t Frequency = 0;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Successors, Probabilities, Instructions, Frequency);
  }
};

/// One function before and after an FS discriminator pass or a MIR loader.
struct MachineStep {
  bool IsLoader = false;
  /// 1 before register allocation, 2 before block placement, 4 at the end.
  unsigned FSPass = 0;
  std::string Function;
  std::vector<MachineBlock> Before, After;

  template <typename Archive> void fields(Archive &A) {
    A(IsLoader, FSPass, Function, Before, After);
  }
};

struct Observation {
  enum EndingKind : uint8_t {
    Finished,
    /// LLVM refused the input with an error message.
    Rejected,
    /// The IR or machine verifier refused the result.
    InvalidOutput,
    Crashed,
    TimedOut,
  };

  EndingKind Ending = Finished;
  /// Printed IR, assembly, an object file or a profile.
  std::string Output;
  /// Diagnostics, and the last words of a run that died.
  std::string Log;
  std::vector<Stage> Stages;
  std::vector<MachineStep> MachineSteps;
  ScheduleTrace Schedule;
  LinkTrace Link;
  /// Why LLVM could not be run at all, such as a broken tool or a full disk.
  /// Such a run counts as rejected, and says nothing about its input.
  std::string Trouble;
  /// Why the schedule or the machine instructions that the job asked for are
  /// missing.
  std::string WhyUnwatched;
  RunCounts Executed;
  std::vector<FlowTrace> Flows;

  bool finished() const { return Ending == Finished; }
  template <typename Archive> void fields(Archive &A) {
    A(Ending, Output, Log, Stages, MachineSteps, Schedule, Link, Trouble,
      WhyUnwatched, Executed, Flows);
  }
};

} // namespace miscount
