#include "cases/Harmless.h"
#include "formats/ir/IRText.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"

namespace miscount {

static bool isListed(StringRef Word, StringRef List) {
  return llvm::is_contained(llvm::split(List, ' '), Word);
}

static bool consistsOf(StringRef Text, StringRef Punctuation) {
  return llvm::all_of(Text, [&](char C) {
    return llvm::isAlnum(C) || Punctuation.contains(C);
  });
}

/// Options whose value is a word that picks among LLVM's own choices.
static constexpr StringRef ChoosingOptions =
    "mtriple march mcpu mattr code-model relocation-model frame-pointer "
    "regalloc "
    "misched misched-prera-direction misched-postra-direction "
    "misched-only-func "
    "amdgpu-sched-strategy amdgpu-atomic-optimizer-strategy debug-only "
    "start-before start-after stop-before stop-after "
    "convert-sample-profile-layout prefer-predicate-over-epilogue "
    "sve-tail-folding";

/// Switches and numbers.
static constexpr StringRef TuningOptions =
    "O0 O1 O2 O3 dag-maps-huge-region data-sections "
    "disable-icp disable-layout-fsprofile-loader "
    "disable-ra-fsprofile-loader disable-sample-loader-inlining "
    "enable-aa-sched-mi enable-tail-merge aarch64-enable-atomic-cfg-tidy "
    "enable-ext-tsp-block-placement enable-fs-discriminator enable-misched "
    "enable-new-pm "
    "enable-post-misched enable-split-machine-functions fast-cluster-threshold "
    "force-fast-cluster function-sections global-isel global-isel-abort "
    "icp-samplepgo "
    "improved-fs-discriminator inline-threshold jump-threading-threshold "
    "min-call-count-for-cg-matching min-func-count-for-cg-matching "
    "min-functions-for-staleness-error no-discriminators output-size-limit "
    "overwrite-existing-weights partial-profile persist-profile-staleness "
    "profile-accurate-for-symsinlist profile-isfs report-profile-staleness "
    "sample-frame-depth-for-cold-context sample-merge-cold-context "
    "scale-partial-sample-profile-working-set-size sort-profiled-scc-member "
    "split-machine-functions use-profiled-call-graph verify-machineinstrs "
    "verify-misched verify-pseudo-probe "
    "disable-loop-unrolling enable-loopinterchange enable-merge-functions "
    "hot-cold-split inline-deferral interleave-loops vectorize-loops "
    "vectorize-slp "
    "enable-vplan-native-path "
    "enable-dfa-jump-thread enable-nontrivial-unswitch force-specialization "
    "phi-node-folding-threshold rotation-max-header-size "
    "skip-partial-inlining-cost-analysis two-entry-phi-node-folding-threshold";

/// Families of switches and numbers, which each release adds to.
static constexpr StringRef TuningPrefixes =
    "amdgpu- import- misched- partial-sample-profile- pgso profile-sample- "
    "profile-summary- salvage- sample-profile- tail-dup- tail-merge- unroll- "
    "callsite-splitting- chr- epilogue-vectorization- force-vector- funcspec- "
    "hotcoldsplit- jump-threading- simplifycfg- unswitch-";

/// The words of options that name a file, write one or show a graph.
static constexpr StringRef WordsForFiles =
    "file files path dir replay remapping print dump view dot dotcfg log "
    "output index json list export viewbfi interactive save trigger crash";

static constexpr StringRef MachinePasses =
    "none machine-scheduler postmisched post-RA-sched mirfs-discriminators "
    "fs-profile-loader pseudo-probe-inserter block-placement branch-folder "
    "si-load-store-opt si-form-memory-clauses si-post-ra-bundler "
    "si-insert-waitcnts si-memory-legalizer machineverifier";

/// LLVM's whole pipelines, and its passes that read and write no file.
static constexpr StringRef Passes =
    "default thinlto thinlto-pre-link lto lto-pre-link module cgscc function "
    "loop "
    "loop-mssa devirt require invalidate verify adce add-discriminators "
    "aggressive-instcombine alignment-from-assumptions alloc-token "
    "always-inline "
    "annotation-remarks annotation2metadata argpromotion bdce break-crit-edges "
    "called-value-propagation callsite-splitting canonicalize-aliases "
    "cg-profile chr "
    "constmerge constraint-elimination coro-annotation-elide coro-cleanup "
    "coro-cond "
    "coro-early coro-elide coro-split correlated-propagation cross-dso-cfi dce "
    "deadargelim dfa-jump-threading div-rem-pairs drop-unnecessary-assumes dse "
    "early-cse ee-instrument elim-avail-extern expand-variadics "
    "extra-simple-loop-unswitch-passes float2int forceattrs function-attrs "
    "globaldce "
    "globalopt globalsplit gvn gvn-hoist gvn-sink hotcoldsplit indvars "
    "infer-alignment "
    "inferattrs inject-tli-mappings inline instcombine instsimplify ipsccp "
    "jump-threading lcssa libcalls-shrinkwrap licm loop-deletion "
    "loop-distribute "
    "loop-idiom loop-instsimplify loop-load-elim loop-rotate loop-simplify "
    "loop-simplifycfg loop-sink loop-unroll loop-unroll-full loop-vectorize "
    "lower-constant-intrinsics lower-expect lower-switch lowertypetests "
    "mem2reg "
    "memcpyopt memprof-remove-attributes mergefunc mldst-motion move-auto-init "
    "name-anon-globals norecurse-lto-inference openmp-opt openmp-opt-cgscc "
    "partial-inliner pgo-icall-prom pgo-memop-opt pseudo-probe "
    "pseudo-probe-update "
    "reassociate recompute-globalsaa rel-lookup-table-converter "
    "rpo-function-attrs "
    "sample-profile sccp simple-loop-unswitch simplify-type-tests simplifycfg "
    "sink "
    "slp-vectorizer speculative-execution sroa tailcallelim transform-warning "
    "vector-combine wholeprogramdevirt "
    "codegenprepare flatten-cfg irce loop-bound-split lower-invoke "
    "assume-builder assume-simplify atomic-expand attributor attributor-cgscc "
    "attributor-light attributor-light-cgscc bounds-checking callbr-prepare "
    "canon-freeze check-debugify complex-deinterleaving consthoist "
    "debugify dwarf-eh-prepare expand-ir-insts expand-memcmp expand-reductions "
    "fix-irreducible function-simplification global-merge guard-widening "
    "hardware-loops indirectbr-expand infer-address-spaces instnamer "
    "interleaved-access interleaved-load-combine internalize iroutliner "
    "jump-table-to-switch kcfi lnicm load-store-vectorizer loop-data-prefetch "
    "loop-extract loop-flatten loop-fusion loop-idiom-vectorize "
    "loop-interchange loop-predication loop-reduce loop-term-fold "
    "loop-unroll-and-jam loop-versioning loop-versioning-licm "
    "lower-allow-check "
    "lower-atomic lower-guard-intrinsic lower-matrix-intrinsics "
    "lower-widenable-condition lowerswitch make-guards-explicit mergeicmps "
    "mergereturn metarenamer module-inline nary-reassociate newgvn "
    "no-op-cgscc no-op-function no-op-loop no-op-module normalize objc-arc "
    "objc-arc-contract objc-arc-expand partially-inline-libcalls "
    "pgo-force-function-attrs pgo-instr-gen pgo-instr-use instrprof "
    "place-safepoints "
    "pre-isel-intrinsic-lowering redundant-dbg-inst-elim reg2mem repeat "
    "rewrite-statepoints-for-gc safe-stack sandbox-vectorizer "
    "scalarize-masked-mem-intrin scalarizer scc-oz-module-inliner "
    "inliner-wrapper inliner-wrapper-no-mandatory-first select-optimize "
    "separate-const-offset-from-gep slsr stack-protector strip "
    "strip-dead-debug-info strip-dead-prototypes structurizecfg typepromotion "
    "declare-runtime-libcalls lower-global-dtors lower-ifunc "
    "openmp-opt-postlink "
    "amdgpu-codegenprepare prof-inject prof-verify "
    "strip-nonlinetable-debuginfo "
    "unify-loop-exits unreachableblockelim print "
    // These two stand for steps of our own.
    "miscount-merge-probe-locations read-back";

/// Whether the linked LLVM takes a switch, a number or one of its own words for
/// this option. Its type shows only in the room that it needs in -help.
static bool takesNoText(StringRef Name) {
  namespace cl = llvm::cl;
  static const cl::opt<std::string> Text("miscount-text", cl::ReallyHidden);
  static const cl::opt<bool> Switch("miscount-switch", cl::ReallyHidden);
  auto Room = [](const cl::Option &Each) {
    return Each.getOptionWidth() - Each.ArgStr.size();
  };
  const cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option || Option->ArgStr != Name || Name.size() < 2)
    return false;
  // An alias needs the room of a switch, whatever it stands for.
  return Room(*Option) == Room(Switch)
             ? Option->getValueExpectedFlag() != cl::ValueRequired
             : Option->ValueStr.empty() && Room(*Option) != Room(Text);
}

static bool isHarmlessOption(StringRef Flag) {
  // Anything else would be an input file, or "@file" for more options.
  if (!Flag.starts_with("-"))
    return false;
  StringRef Name = FlagList::nameOf(Flag), Value = Flag.split('=').second;
  if (Name == "run-pass")
    return llvm::all_of(llvm::split(Value, ','), [](StringRef Pass) {
      return isListed(Pass, MachinePasses);
    });
  // Any other value of this is a file's name.
  if (Name == "basic-block-sections")
    return Value == "all";
  if (isListed(Name, ChoosingOptions))
    return !Value.empty() && consistsOf(Value, "-+_.,:$");

  double Number = 0;
  bool IsSwitchOrNumber = !Flag.contains('=') ||
                          isListed(Value.lower(), "true false") ||
                          !Value.getAsDouble(Number);
  if (IsSwitchOrNumber && isListed(Name, TuningOptions))
    return true;
  bool IsInFamily =
      llvm::any_of(llvm::split(TuningPrefixes, ' '),
                   [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  return consistsOf(Name, "-") && consistsOf(Value, "-+_.,") &&
         llvm::none_of(
             llvm::split(Name, '-'),
             [](StringRef Word) { return isListed(Word, WordsForFiles); }) &&
         ((IsInFamily && IsSwitchOrNumber) || takesNoText(Name));
}

bool isVettedPass(StringRef Name) {
  return isListed(Name, Passes) && !Name.empty();
}

static StringRef firstUnvettedPass(StringRef Pipeline) {
  // Reduced findings about `llvm-profdata show` keep its option here.
  if (isListed(Pipeline, "--all-functions --show-format=json "
                         "--show-sec-info-only --show-prof-sym-list"))
    return "";
  llvm::SmallVector<StringRef> Elements;
  llvm::SplitString(Pipeline, Elements, ",()");
  for (StringRef Element : Elements)
    if (!isVettedPass(Element.split('<').first) ||
        !consistsOf(Element, "-<>;="))
      return Element;
  return "";
}

/// Whether inline assembly may read a file, or spell a directive that does.
static bool mayAssembleFile(StringRef Module) {
  if (!Module.contains("asm") && !Module.contains("INLINEASM"))
    return false;
  return llvm::Regex("\\.(incbin|include|irpc?|macro)([^[:alnum:]_.]|$)",
                     llvm::Regex::IgnoreCase)
      .match(ir::unquote(cat("\"", Module, "\"")));
}

std::string firstUnvettedPart(const Case &C) {
  for (StringRef Flag : C.Flags)
    if (!isHarmlessOption(Flag))
      return cat("the option '", Flag, "'");
  if (StringRef Pass = firstUnvettedPass(C.Passes); !Pass.empty())
    return cat("the pass '", Pass, "'");
  for (StringRef Module : C.Modules)
    if (Module.starts_with("BC\xC0\xDE") ||
        Module.starts_with("\xDE\xC0\x17\x0B"))
      return "a module in bitcode";
    else if (mayAssembleFile(Module))
      return "inline assembly with a directive that can read a file";
  return "";
}

static constexpr std::errc TrustCode = std::errc::operation_not_permitted;

Error needsTrust(const Twine &Folder, const Twine &Part) {
  return llvm::createStringError(
      std::make_error_code(TrustCode),
      "'" + Folder + "' has " + Part +
          ", which is not known to be harmless, so it runs only with --trust");
}

bool isForLackOfTrust(Error &Problem) {
  bool Found = false;
  Problem = handleErrors(std::move(Problem),
                         [&](std::unique_ptr<llvm::StringError> Cause) {
                           Found |= Cause->convertToErrorCode() == TrustCode;
                           return Error(std::move(Cause));
                         });
  return Found;
}

} // namespace miscount
