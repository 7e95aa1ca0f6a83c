#include "harness/lit/ToolOptions.h"
#include "llvm/Support/Regex.h"

namespace miscount {

static bool isAmong(StringRef Name, StringRef List) {
  return llvm::is_contained(llvm::split(List, ' '), Name);
}

/// Whether the option only chooses what is printed, written or verified. The
/// alias analyses are the default ones in every case.
static bool leavesCodeAlone(StringRef Name) {
  return isAmong(Name,
                 "S f disable-output disable-verify filetype aa-pipeline "
                 "stats stats-json time-passes info-output-file pgo-kind "
                 "module-summary module-hash thinlto-bc unified-lto "
                 "thinlto-split-lto-unit thin-link-bitcode-file "
                 "preserve-bc-uselistorder preserve-ll-uselistorder "
                 "enable-debugify strip-debug asm-verbose show-mc-encoding "
                 "simplify-mir filter-print-funcs bugpoint-enable-legacy-pm") ||
         llvm::any_of(
             llvm::split("debug verify- print- pass-remarks", ' '),
             [&](StringRef Start) { return Name.starts_with(Start); }) ||
         Name.contains("-print-") || Name.contains("-debug-");
}

static std::string withoutPrinters(StringRef Pipeline) {
  static const llvm::Regex Idle(
      "(^|[,(])((print|verify<)[^,()]*|[a-z-]+(<[^>]*>)?\\(\\))([,)]|$)");
  std::string Passes = llvm::join(llvm::split(Pipeline, ' '), "");
  for (llvm::SmallVector<StringRef> Parts; Idle.match(Passes, &Parts);) {
    StringRef Whole = Parts[0], Before = Parts[1], After = Parts[5];
    Passes.replace(Whole.data() - Passes.data(), Whole.size(),
                   After == ","    ? Before.str()
                   : Before == "," ? After.str()
                                   : cat(Before, After));
  }
  return Passes;
}

/// A test may demand that InstCombine is done after one round. That need not
/// hold for the code that other weights lead to.
static std::string withoutFixpointCheck(StringRef Pipeline) {
  static const llvm::Regex Bare("(^|[,(])instcombine([,)]|$)");
  std::string Passes = Pipeline.str();
  while (Bare.match(Passes))
    Passes = Bare.sub("\\1instcombine<no-verify-fixpoint>\\2", Passes);
  return Passes;
}

static bool namesFile(StringRef Word) {
  return Word == "-" || Word.starts_with("%") || Word.contains('/') ||
         Word.ends_with(".ll");
}

ToolOptions::ToolOptions(ArrayRef<std::string> Words) {
  for (size_t At = 1; At < Words.size(); ++At) {
    StringRef Word = Words[At];
    if (!Word.starts_with("-") || Word == "-") {
      // The first word of llvm-profdata is what it has to do.
      if (Word != "merge")
        Inputs.push_back(Word);
      continue;
    }
    StringRef Name = FlagList::nameOf(Word), Value = Word.split('=').second;
    StringRef Next = At + 1 < Words.size() ? StringRef(Words[At + 1]) : "-S";
    bool TakesFile = Name == "o" || Name.ends_with("file") ||
                     Name.ends_with("remarks-output");
    if (!Word.contains('=') &&
        (namesFile(Next) ? TakesFile : !Next.starts_with("-")))
      Value = Words[++At];

    if (Name == "o" || Name == "output")
      Output = Value;
    else if (Name == "p" || Name == "passes")
      Passes = withoutFixpointCheck(withoutPrinters(Value));
    else if (Words[0] == "opt" && isAmong(Name, "O0 O1 O2 O3 Os Oz"))
      Passes = cat("default<", Name, ">");
    else if (isAmong(Name, "sample-profile-file fs-profile-file") ||
             (Name == "profile-file" &&
              llvm::any_of(Words, [](StringRef Other) {
                return Other.ends_with("pgo-sample-use-pipeline");
              })))
      Profile = Value;
    else if (Name.ends_with("remapping-file"))
      Remapping = Value;
    else if (Name == "data-layout")
      DataLayout = Value;
    else if (Name == "x")
      IsMIR = Value == "mir";
    else if (Name == "mattr" && Flags.value(Name))
      Flags.set(cat("-mattr=", *Flags.value(Name), ",", Value));
    else if (Name == "O")
      Flags.set(cat("-O", Value));
    else if (!leavesCodeAlone(Name) && !(Word.contains('=') && Value.empty()))
      Flags.set(cat("-", Name, Value.empty() ? "" : "=", Value));
  }
}

} // namespace miscount
