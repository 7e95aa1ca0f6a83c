// The summary of a build, for the terminal.
#include "cli/build/Summary.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

std::string shareText(double Share) {
  return Share > 0 && Share < 0.0005
             ? "<0.1%"
             : llvm::formatv("{0:f1}%", Share * 100).str();
}

static std::string counted(size_t Count, StringRef Noun) {
  return cat(Count, " ", Noun, Count == 1 ? "" : "s");
}

std::string CheckSummary::Cause::heading() const {
  StringRef Noun = Finding::KindNames[Kind];
  return !Known.empty() ? cat("known ", Noun, " ", Known)
                        : cat(isBug() ? "new " : "", Noun, " ", Signature);
}

std::string CheckSummary::Cause::extent(bool HasProfile) const {
  return cat(counted(Functions.size(),
                     Functions[0].Symbol.empty() ? "file" : "function"),
             HasProfile && !Functions[0].Symbol.empty()
                 ? cat(", ", shareText(Share), " of the samples")
                 : "");
}

std::string CheckSummary::filesText() const {
  return cat(counted(Files, "file"), ": ", Files - Failed.size() - Idle.size(),
             " checked, ", Idle.size(), " with nothing to check, ",
             Failed.size(), " failed");
}

std::string CheckSummary::samplesText() const {
  return cat(counted(Samples, "sample"), ": ", shareText(Matched), " matched, ",
             shareText(Annotated), " annotated, ", shareText(Checked),
             " checked");
}

std::string CheckSummary::totalsText() const {
  size_t New = 0, Known = 0, Notices = 0;
  for (const Cause &Found : Causes)
    if (Found.Kind != Finding::Limitation)
      ++(!Found.isBug() ? Notices : Found.Known.empty() ? New : Known);
  return cat(LLVM, ": new bugs ", New, ", known bugs ", Known, ", notices ",
             Notices);
}

static std::string bugText(const CheckSummary::Cause &Found, bool HasProfile) {
  std::string Text = cat(Found.heading(), ": ", Found.extent(HasProfile), "\n");
  StringRef Details = Found.Known.empty() ? Found.Message : Found.Title;
  for (StringRef Line : llvm::split(Details, '\n'))
    Text += cat("  ", Line, "\n");
  if (!Found.Known.empty())
    Text +=
        cat("  cured by ",
            Found.Cure.empty() ? "no release or fix so far" : Found.Cure, "\n");
  for (const CheckSummary::Function &F : Found.Functions)
    Text +=
        llvm::formatv("  {0,7}  {1}  {2}\n",
                      HasProfile && !F.Symbol.empty() ? shareText(F.Share) : "",
                      F.place(), F.Name)
            .str();
  return Text;
}

std::string CheckSummary::text() const {
  std::string Text = filesText() + "\n";
  std::map<StringRef, size_t> Reasons;
  for (const File &Each : Idle)
    ++Reasons[Each.Reason];
  for (auto [Reason, Count] : Reasons)
    Text += cat("  ", counted(Count, "file"), ": ", Reason, "\n");
  for (const File &Each : Failed)
    Text += cat("  ", Each.Path, ": ", Each.Reason, "\n");

  if (Samples)
    Text += samplesText() + "\n";
  for (const Remainder &Left : Remainders)
    Text += llvm::formatv("  {0,7}  such as {1}: {2}\n", shareText(Left.Share),
                          Left.Hottest, Left.Reason)
                .str();
  for (const OracleWork &Work : Oracles)
    Text += cat(Work.Oracle, std::string(21 - Work.Oracle.size(), ' '),
                Work.Checks ? counted(Work.Checks, "check") : "not applicable",
                Work.Share ? cat(", ", shareText(Work.Share), " of the samples")
                           : "",
                Work.Limit.empty() ? ""
                : Work.Checks      ? "; "
                                   : ": ",
                Work.Limit, "\n");

  std::string Notices;
  for (const Cause &Found : Causes)
    if (Found.isBug())
      Text += "\n" + bugText(Found, Samples);
    else
      Notices += cat(Found.heading(), ": ", Found.extent(Samples), "\n");
  return cat(Text, "\n", Notices, totalsText(), "\n");
}

} // namespace miscount
