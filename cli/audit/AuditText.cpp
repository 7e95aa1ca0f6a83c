// The result of an audit, in words.
#include "cli/audit/AuditResult.h"
#include "cli/build/Summary.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

std::string AuditResult::Place::text() const {
  return llvm::formatv("{0,7}  {1}  {2}: {3} believed, {4} true",
                       shareText(Share), where(), Name, shareText(Believed),
                       shareText(True));
}

std::string AuditResult::Cause::heading() const {
  return cat(Class == "lost" ? "lost weights" : Class, " ", Signature, ": ",
             shareText(Share), " of the executed branches",
             BaselineShare
                 ? cat(", and ", shareText(*BaselineShare), " on the baseline")
                 : "");
}

std::string AuditResult::costText(const Cause &Found) const {
  if (!Found.Cost || !Built)
    return "";
  double Size = std::abs(*Found.Cost);
  return Size <= Noise
             ? "its cost in taken branches is below the noise of layout"
         : *Found.Cost > 0 ? cat("it costs ", shareText(Size / Built),
                                 " of the taken branches")
                           : cat("mending it alone takes ",
                                 shareText(Size / Built), " more branches");
}

std::vector<std::string> AuditResult::headlines() const {
  std::vector<std::string> Lines = {cat(
      shareText(Score), " of ", Executed,
      " executed branches have a weight that is off by more than ten points",
      BaselineScore
          ? cat("; on the baseline ", shareText(*BaselineScore), " do")
          : "")};
  if (Built) {
    double Gap = std::abs(double(Built) - double(True));
    Lines.push_back(cat("Taken branches: ", Built, " as built, and ", True,
                        " with true weights, ",
                        Gap <= Noise ? "which is within the noise"
                                     : cat(shareText(Gap / Built),
                                           True < Built ? " fewer" : " more"),
                        ". The noise of layout is ",
                        shareText(double(Noise) / Built),
                        ". Taken branches are not time"));
  }
  llvm::append_range(Lines, Notes);
  return Lines;
}

std::string AuditResult::text() const {
  constexpr size_t MostCauses = 10, MostPlaces = 4;
  std::string Text;
  for (const std::string &Line : headlines())
    Text += Line + ".\n";
  for (const Cause &Found : ArrayRef(Causes).take_front(MostCauses)) {
    Text += cat("\n", Found.heading(), "\n  ", Found.Explanation, "\n");
    if (Found.isBug())
      Text += Found.Given.text();
    if (std::string Cost = costText(Found); !Cost.empty())
      Text += cat("  ", Cost, "\n");
    if (!Found.Saved.empty())
      Text += cat("  'miscount reduce ", Found.Saved, "' makes a lit test\n");
    for (const Place &Each : ArrayRef(Found.Places).take_front(MostPlaces))
      Text += cat("  ", Each.text(), "\n");
  }
  if (Causes.size() > MostCauses)
    Text += cat("\n", Causes.size() - MostCauses,
                " smaller causes are in --json and the report.\n");
  return Text;
}

} // namespace miscount
