#include "oracles/known/Controls.h"
#include "cases/Harmless.h"
#include "formats/ir/IRSource.h"
#include "formats/profile/BinaryProfile.h"
#include "harness/Death.h"
#include "oracles/known/KnownShapes.h"
#include "oracles/known/ProfileFileShapes.h"
#include "oracles/loader/Twins.h"
#include "oracles/loader/stale/MovedCode.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount {

/// A profile that cannot be read stays as it is, and so does the failure.
static void changeCounts(Job &J, llvm::function_ref<void(Profile &)> Change) {
  Profile Counts = FailureScope(J).counts();
  if (Counts.Functions.empty())
    return;
  if (isBinaryProfile(J.Profile) && J.Tool != Job::ConvertProfile)
    J.Encoding = encodingOf(J.Profile);
  Change(Counts);
  J.Profile = Counts.text();
}

static void cutLargeCounts(Job &J) {
  auto Cut = [](uint64_t &Count, unsigned Bits = 24) {
    Count = std::min(Count, (uint64_t(1) << Bits) - 1);
  };
  changeCounts(J, [&](Profile &Counts) {
    Counts.forEach([&](Samples &S) {
      Cut(S.Total, 28);
      Cut(S.Head);
      for (auto &[At, Line] : S.Body) {
        Cut(Line.Count);
        for (auto &[Callee, Count] : Line.Targets)
          Cut(Count);
      }
    });
  });
}

static void dropRecursiveContexts(Job &J) {
  changeCounts(J, [](Profile &Counts) {
    Profile All = Counts;
    llvm::erase_if(Counts.Functions,
                   [](const Samples &S) { return isRecursiveContext(S.Name); });
    if (Counts.Functions.empty()) {
      Counts.Functions = {All.Functions[0]};
      Counts.Functions[0].Name =
          contextName(parseContext(All.Functions[0].Name).back());
    }
  });
}

static void dropInlinees(Job &J) {
  changeCounts(J, [](Profile &Counts) {
    for (Samples &S : Counts.Functions) {
      S.Inlinees.clear();
      if (StringRef(S.Name).starts_with("["))
        S.Name = contextName(parseContext(S.Name).back());
    }
  });
}

static void dropPreInliningInCycles(Job &J) {
  changeCounts(J, [](Profile &Counts) {
    CallOrder Order = orderByCalls(nestContexts(Counts));
    Counts.forEach([&](Samples &S) {
      if (Order.Unordered.count(parseContext(S.Name).back().Function))
        S.Attributes &= ~ShouldBeInlined;
    });
  });
}

static void dropAttributes(Job &J) {
  changeCounts(J, [](Profile &Counts) {
    Counts.forEach([](Samples &S) { S.Attributes = 0; });
  });
}

static void emptyInvokeLoops(Job &J) {
  for (std::string &Text : J.Modules) {
    ir::Module M(Text);
    ir::Edit Change(Text);
    for (const ir::Function &F : M.Functions)
      if (hasInvokeLoop(F))
        Change.replace(F.Text, cat(F.Header, "\n  unreachable\n}\n"));
    Text = Change.apply();
  }
}

static void dropProbeInsertion(Job &J) {
  llvm::SmallVector<StringRef> Passes;
  StringRef(J.Passes).split(Passes, ',');
  std::replace(Passes.begin(), Passes.end(), StringRef("pseudo-probe"),
               StringRef("verify"));
  J.Passes = llvm::join(Passes, ",");
}

static void nameEmptyContexts(Job &J) {
  llvm::SmallVector<StringRef> Lines;
  StringRef(J.Profile).split(Lines, '\n');
  std::replace_if(Lines.begin(), Lines.end(), isEmptyContextHeader, "[f]:1:1");
  J.Profile = llvm::join(Lines, "\n");
}

/// Gives the reader a sound file of the damaged one's format.
static void replaceDamagedFile(Job &J) {
  Profile Counts{{{"f", 3, 1, {{{1}, {1, {{"g", 1}}}}}}}};
  Counts.Functions[0].inlinee({2}, "g").add({"g", 2, 0, {{{1}, {2}}}});
  auto Unchanged = [](uint64_t Number) { return Number; };
  if (StringRef(J.Profile).starts_with(sprof::GCCMagic))
    J.Profile = writeGCCProfile(Counts, Unchanged);
  else if (isBinaryProfile(J.Profile))
    J.Profile = writeBinaryProfile(Counts, encodingOf(J.Profile), Unchanged);
  else
    J.Profile = Counts.text();
}

static void dropCompression(Job &J) {
  changeCounts(J, [](Profile &) {});
  J.Encoding.Compressed = false;
}

static void dropDebugInstructions(Job &J) {
  for (std::string &Text : J.Modules)
    Text = ir::withoutDebugInstructions(Text);
}

/// Leaves the parts of a bundle in MIR, and drops the calls that become one.
static void dropBundles(Job &J) {
  for (std::string &Text : J.Modules) {
    llvm::SmallVector<StringRef> Lines;
    StringRef(Text).split(Lines, '\n');
    llvm::erase_if(Lines, [&](StringRef Line) {
      return Line.contains("call void @llvm.amdgcn.ds.gws.") ||
             (J.IsMIR && Line.starts_with("    ") &&
              (Line.contains("BUNDLE") || Line.trim() == "}"));
    });
    Text = llvm::join(Lines, "\n");
  }
}

using JobChange = void (*)(Job &);

static JobChange findJobChange(StringRef Name) {
  return llvm::StringSwitch<JobChange>(Name)
      .Case("small-counts", cutLargeCounts)
      .Case("no-recursive-contexts", dropRecursiveContexts)
      .Case("no-pre-inlined-cycles", dropPreInliningInCycles)
      .Case("no-inlinees", dropInlinees)
      .Case("no-attributes", dropAttributes)
      .Case("no-invoke-loops", emptyInvokeLoops)
      .Case("no-probe-insertion", dropProbeInsertion)
      .Case("no-empty-contexts", nameEmptyContexts)
      .Case("sound-file", replaceDamagedFile)
      .Case("no-compression", dropCompression)
      .Case("no-debug-instructions", dropDebugInstructions)
      .Case("no-bundles", dropBundles)
      .Default(nullptr);
}

static constexpr StringRef MovesAtCalls = "moves-at-calls";

bool isControl(StringRef Control) {
  // An entry may come from anywhere, so it cannot name a file or a library.
  Case WithOption;
  WithOption.Flags = {Control.str()};
  return (Control.starts_with("-") && firstUnvettedPart(WithOption).empty()) ||
         Control == MovesAtCalls || findJobChange(Control);
}

static bool isAboutWholeRun(const Finding &Found) {
  return Found.Oracle == "crash" || Found.Oracle == "hang" ||
         Found.Oracle == "valid-output" || Found.Oracle == "determinism";
}

/// Makes the twin of moved-twice again, with no block to be matched backwards
/// after the first move.
static bool moveAtCalls(Witness &Evidence, const Harness &LLVM) {
  if (!Evidence.Twin || Evidence.Run.Modules.empty())
    return false;
  ir::Module M(Evidence.Run.Modules[0]);
  std::optional<Profile> Counts = countsOf(*Evidence.Twin);
  // The finding does not say which variant it is from.
  for (unsigned Variant = 0, Variants = 1; Counts && Variant < Variants;
       ++Variant) {
    auto Moved = [&](bool LaterAtCalls) {
      Profile Stale = *Counts;
      Variants = shiftRecords(Stale, Evidence.Twin->Encoding.Format, M,
                              LLVM.dialect(), {2, Variant, LaterAtCalls});
      return Stale.text();
    };
    if (Moved(false) == Evidence.Run.Profile) {
      Evidence.Run.Profile = Moved(true);
      break;
    }
  }
  return true;
}

bool applyControl(StringRef Control, Finding &Found, Harness &LLVM) {
  Witness &Evidence = Found.Evidence;
  if (Control == MovesAtCalls)
    return Found.Rule == "moved-twice" && moveAtCalls(Evidence, LLVM);
  if (!isAboutWholeRun(Found))
    return false;
  JobChange Change = findJobChange(Control);
  if (!Change && !LLVM.knowsOption(FlagList::nameOf(Control)))
    return false;
  for (Job *J : {&Evidence.Run, Evidence.Twin ? &*Evidence.Twin : nullptr})
    if (J && Change)
      Change(*J);
    else if (J)
      J->Flags.set(Control.str());
  return true;
}

static bool annotateAlike(const ir::Module &A, const ir::Module &B,
                          StringRef Function) {
  const ir::Function *InA = A.function(Function), *InB = B.function(Function);
  return InA && InB && A.problem().empty() && B.problem().empty() &&
         !firstDisagreement(annotationsOf(A, *InA), annotationsOf(B, *InB),
                            [](const Annotation &X, const Annotation &Y) {
                              return meaningOf(X) == meaningOf(Y);
                            });
}

bool isGone(const Finding &Found, Harness &LLVM) {
  Session S(LLVM);
  const Run &Control = S.run(Found.Evidence.Run);
  if (const std::optional<Job> &Twin = Found.Evidence.Twin) {
    const Run &Other = S.run(*Twin);
    return Control.finished() && Other.finished() &&
           (Found.Oracle == "determinism"
                ? Control.Seen.Output == Other.Seen.Output
                : annotateAlike(Control.module(), Other.module(),
                                Found.Function));
  }
  if (Control.finished())
    return true;
  // A refusal tells nothing. Another death is another finding, which this one
  // had kept from view.
  Observation::EndingKind Ending = Control.Seen.Ending;
  if (Ending == Observation::Rejected)
    return false;
  return Ending == Observation::TimedOut
             ? Found.Oracle != "hang"
             : describeDeath(Control.Seen).Place != Found.Place;
}

} // namespace miscount
