#include "oracles/loader/summary/Sentinels.h"

namespace miscount {

/// The percentile below which a large working set has code kept small.
static constexpr uint64_t SizeCutoff = 990000;

Witness Sentinel::witness(bool Answer) const {
  return {Run, {cat(Answer != IsInverted ? "CHECK: " : "CHECK-NOT: ", Sign)}};
}

/// Compiles \p Functions under \p S, with the case's options on how to read a
/// summary.
static Job compileJob(StringRef Functions, const Summary &S,
                      const FlagList &CaseFlags) {
  Job J{Job::Compile,
        Job::Plain,
        {cat("target triple = \"x86_64-unknown-linux-gnu\"\n\n", Functions,
             S.moduleFlags())}};
  for (const std::string &Flag : CaseFlags)
    if (StringRef Name = FlagList::nameOf(Flag);
        Name.contains("partial-sample-profile") || Name == "partial-profile" ||
        (Name.starts_with("profile-summary-") &&
         (Name.contains("hot") || Name.contains("cold"))))
      J.Flags.push_back(Flag);
  return J;
}

static std::string entryCount(uint64_t Count) {
  return cat("!prof !{!\"function_entry_count\", i64 ", Count, "}");
}

static Sentinel sectionSentinel(const Summary &S, const FlagList &Flags,
                                ArrayRef<uint64_t> Counts, uint64_t Count,
                                StringRef Prefix) {
  std::string Functions;
  for (uint64_t Entries : Counts)
    Functions += cat("define void @entered_", Entries, "_times() ",
                     entryCount(Entries), " {\n  ret void\n}\n\n");
  Job J = compileJob(Functions, S, Flags);
  J.Flags.push_back("-function-sections");
  return {J, cat(".text.", Prefix, ".entered_", Count, "_times")};
}

Sentinel hotSentinel(const Summary &S, const FlagList &Flags,
                     ArrayRef<uint64_t> Counts, uint64_t Count) {
  return sectionSentinel(S, Flags, Counts, Count, "hot");
}

Sentinel coldSentinel(const Summary &S, const FlagList &Flags,
                      ArrayRef<uint64_t> Counts, uint64_t Count) {
  return sectionSentinel(S, Flags, Counts, Count, "unlikely");
}

/// A 64-bit division gets a 32-bit bypass unless code size matters.
static Sentinel divisionSentinel(const Summary &S, const FlagList &Flags,
                                 StringRef Attachment,
                                 const FlagList &FixedFlags) {
  Job J = compileJob(cat("define i64 @quotient(i64 %a, i64 %b) "
                         "\"target-features\"=\"+idivq-to-divl\" ",
                         Attachment,
                         "{\n  %q = sdiv i64 %a, %b\n  ret i64 %q\n}\n\n"),
                     S, Flags);
  for (const std::string &Flag : FixedFlags)
    J.Flags.set(Flag);
  return {J, "divl", /*IsInverted=*/true};
}

Sentinel hugeSentinel(const Summary &S, const FlagList &Flags,
                      uint32_t Threshold) {
  return divisionSentinel(
      S, Flags, "",
      {"-pgso=false",
       cat("-profile-summary-huge-working-set-size-threshold=", Threshold)});
}

Sentinel largeSentinel(const Summary &S, const FlagList &Flags,
                       uint32_t Threshold) {
  // Code that is not quite cold is kept small only in a large working set.
  return divisionSentinel(
      S, Flags, entryCount(1) + " ",
      {"-profile-summary-cold-count=0", "-pgso-lwss-only",
       "-pgso-cold-code-only-for-sample-pgo=false",
       "-pgso-cold-code-only-for-partial-sample-pgo=false",
       cat("-pgso-cutoff-sample-prof=", SizeCutoff),
       cat("-profile-summary-huge-working-set-size-threshold=", UINT32_MAX),
       cat("-profile-summary-large-working-set-size-threshold=", Threshold)});
}

bool showsLargeWorkingSet(const Summary &S) {
  const Summary::Percentile *Entry = S.reaching(SizeCutoff);
  return Entry && Entry->MinCount > 0;
}

} // namespace miscount
