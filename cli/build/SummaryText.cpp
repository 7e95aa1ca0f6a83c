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
  StringRef Noun = Finding::KindNames[Given.Kind];
  return Given.isNew() ? cat(isBug() ? "new " : "", Noun, " ", Signature)
                       : cat(Given.isKnown() ? "known " : "resembles the ",
                             Noun, " ", Given.Name);
}

std::string CheckSummary::Cause::extent(bool HasProfile) const {
  return cat(counted(Functions.size(),
                     Functions[0].Symbol.empty() ? "file" : "function"),
             HasProfile && !Functions[0].Symbol.empty()
                 ? cat(", ", shareText(Share), " of the samples")
                 : "");
}

StringRef CheckSummary::Cause::effectText() const {
  static constexpr StringRef Texts[] = {"",
                                        "its fix changes nothing in this build",
                                        "its fix changes only the next profile",
                                        "its fix changes this build's code"};
  return Texts[unsigned(Effect)];
}

static std::string functionLine(const CheckSummary::Function &F,
                                bool HasProfile) {
  return llvm::formatv("  {0,7}  {1}  {2}\n",
                       HasProfile && !F.Symbol.empty() ? shareText(F.Share)
                                                       : "",
                       F.place(), F.Name);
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
  size_t New = 0, Known = 0, Alike = 0, Notices = 0;
  for (const Cause &Found : Causes)
    if (Found.Given.Kind != Finding::Limitation)
      ++(!Found.isBug()          ? Notices
         : Found.Given.isNew()   ? New
         : Found.Given.isKnown() ? Known
                                 : Alike);
  return cat(LLVM, ": new bugs ", New, ", known bugs ", Known,
             Alike ? cat(", resembling known ones ", Alike) : "", ", notices ",
             Notices);
}

static std::string bugText(const CheckSummary::Cause &Found, bool HasProfile) {
  const Label &Given = Found.Given;
  std::string Text = cat(Found.heading(), ": ", Found.extent(HasProfile), "\n");
  bool IsEntry = !Given.isNew() && !Given.Title.empty();
  for (StringRef Line :
       llvm::split(IsEntry ? Given.Title : Found.Message, '\n'))
    Text += cat("  ", Line, "\n");
  if (Given.isNew())
    Text += Given.text();
  else if (Given.Basis != Label::Fix || Found.Cure.empty())
    Text += cat("  ", Given.grounds(), "\n");
  if (!Found.Cure.empty())
    Text += cat("  cured by ", Found.Cure, "\n");
  if (!Found.effectText().empty())
    Text += cat("  ", Found.effectText(), "\n");
  for (const CheckSummary::Function &F : Found.Functions)
    Text += functionLine(F, HasProfile);
  return Text;
}

std::string CheckSummary::text(StringRef WhyIdle) const {
  std::string Text = filesText() + "\n";
  std::map<StringRef, size_t> Reasons;
  for (const File &Each : Idle)
    if (WhyIdle.empty())
      ++Reasons[Each.Reason];
  for (auto [Reason, Count] : Reasons)
    Text += cat("  ", counted(Count, "file"), ": ", Reason, "\n");
  for (const File &Each : Failed)
    Text += cat("  ", Each.Path, ": ", Each.Reason, "\n");
  Text += WhyIdle;

  if (Samples)
    Text += samplesText() + "\n";
  for (const Remainder &Left : Remainders)
    Text += llvm::formatv("  {0,7}  such as {1}: {2}\n", shareText(Left.Share),
                          Left.Hottest, Left.Reason)
                .str();
  constexpr size_t MostDiscarded = 10;
  if (!Discarded.empty())
    Text += cat("The profile of ", counted(Discarded.size(), "function"),
                " was discarded",
                Discarded.size() > MostDiscarded ? "; --json has them all" : "",
                ":\n");
  for (const Function &F : ArrayRef(Discarded).take_front(MostDiscarded))
    Text += functionLine(F, Samples);
  for (const std::string &Note : Notes)
    Text += Note + "\n";
  Text += sharesText();

  std::vector<StringRef> Limitations;
  size_t Notices = 0, Unproven = 0;
  for (const Cause &Found : Causes)
    if (Found.isBug())
      Text += "\n" + bugText(Found, Samples);
    else if (Found.Given.Kind == Finding::Limitation)
      Limitations.push_back(Found.Given.Name);
    else
      ++(StringRef(Found.Signature).contains("/unproven") ? Unproven : Notices);
  Text += "\n";
  if (!Limitations.empty())
    Text += cat("Limitations: ", llvm::join(Limitations, ", "), "\n");
  if (Unproven || Notices)
    Text += cat("Notices: ", counted(Unproven, "fault"), " without proof and ",
                Notices, " more, which --json and the report have\n");
  return cat(Text, totalsText(), "\n");
}

std::string CheckSummary::sharesText() const {
  std::string Text;
  for (Topic Kind : allTopics())
    if (auto Sum = Checks.totalsOf(Kind);
        Sum && Sum->decided() + Sum->undecided()) {
      std::optional<double> Share = shareOf(Kind);
      Text += llvm::formatv("{0,-21} {1}{2}\n", nameOf(Kind),
                            Share ? cat(shareText(*Share), " decided: ") : "",
                            Sum->text());
    }
  return Text + Checks.undecidedText();
}

} // namespace miscount
