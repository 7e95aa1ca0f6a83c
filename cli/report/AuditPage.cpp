// The result of an audit as a page. Nothing is built or run for it.
#include "cli/audit/AuditResult.h"
#include "cli/build/Summary.h"
#include "cli/report/Drawing.h"

namespace miscount {

using Rows = std::vector<std::vector<std::string>>;

static std::string causeSection(const AuditResult &Audit,
                                const AuditResult::Cause &Found) {
  Rows Places = {
      {"Source", "Function", "Executed branches", "Believed", "True"}};
  for (const AuditResult::Place &At : Found.Places)
    Places.push_back({At.where(), At.Name, shareText(At.Share),
                      shareText(At.Believed), shareText(At.True)});
  std::string Cost = Audit.costText(Found);
  std::string Html =
      element("h3", escaped(Found.heading())) +
      paragraph(cat(Found.Explanation, Cost.empty() ? "" : "; ", Cost, "."));
  if (!Found.Saved.empty())
    Html += paragraph(cat("Saved in ", Found.Saved,
                          ", of which 'miscount reduce' makes a lit test."));
  return element(
      cat("article class=\"", Found.isBug() ? "bug" : "notice", "\""),
      Html + folded(cat(Found.Branches,
                        Found.Branches == 1 ? " branch" : " branches"),
                    table(Places, 2)));
}

/// The blocks that have run, from the wrong ones outwards, as far as can be
/// read.
static std::set<uint64_t> blocksToDraw(ArrayRef<AuditResult::Block> Blocks) {
  constexpr size_t MostWrong = 12, MostBlocks = 80;
  std::vector<uint64_t> Queue;
  for (auto [Number, B] : llvm::enumerate(Blocks))
    if (B.IsWrong)
      Queue.push_back(Number);
  llvm::stable_sort(Queue, [&](uint64_t A, uint64_t B) {
    return Blocks[A].Runs > Blocks[B].Runs;
  });
  Queue.resize(std::min(Queue.size(), MostWrong));
  Queue.push_back(0);
  std::set<uint64_t> Drawn;
  for (size_t Next = 0; Next < Queue.size() && Drawn.size() < MostBlocks;
       ++Next)
    if (Queue[Next] < Blocks.size() && Drawn.insert(Queue[Next]).second) {
      const AuditResult::Block &B = Blocks[Queue[Next]];
      for (auto [Way, To] : llvm::enumerate(B.Successors))
        if (B.Successors.size() == 1 || B.IsWrong ||
            (Way < B.True.size() && B.True[Way] > 0))
          Queue.push_back(To);
    }
  return Drawn;
}

static std::string graphSection(const AuditResult::Graph &Function) {
  Drawing Graph;
  Graph.open("");
  std::set<uint64_t> Drawn = blocksToDraw(Function.Blocks);
  for (uint64_t From : Drawn) {
    const AuditResult::Block &B = Function.Blocks[From];
    std::vector<std::string> Lines = {B.Line ? cat("line ", B.Line)
                                             : cat("block ", From)};
    if (B.Runs)
      Lines.push_back(cat(B.Runs, " runs"));
    Graph.box(From, Lines, B.IsWrong);
    for (auto [Way, To] : llvm::enumerate(B.Successors))
      if (Drawn.count(To))
        Graph.arrow(From, To,
                    Way >= std::min(B.True.size(), B.Believed.size()) ? ""
                    : B.IsWrong ? cat(shareText(B.True[Way]), ", believed ",
                                      shareText(B.Believed[Way]))
                                : shareText(B.True[Way]));
  }
  Graph.close();
  FindingDetails Picture;
  Graph.render(
      "The code around the wrong branches, with the true share of each way",
      Picture);
  return element("h3",
                 escaped(cat(Function.Name, ": ", shareText(Function.Share),
                             " of the executed branches are wrong here"))) +
         figureOf(Picture);
}

std::string htmlPage(const AuditResult &Audit, StringRef Folder) {
  std::string Html;
  for (const std::string &Line : Audit.headlines())
    Html += paragraph(Line + ".");
  Rows Gaps = {{"What and why"}};
  for (const std::string &Gap : Audit.Unchecked)
    Gaps.push_back({Gap});
  Html += listing("Not checked", Gaps, 1) + element("h2", "Causes");
  for (const AuditResult::Cause &Found : Audit.Causes)
    Html += causeSection(Audit, Found);
  Html += element("h2", "Hot functions");
  for (const AuditResult::Graph &Function : Audit.Graphs)
    Html += graphSection(Function);
  return pageWith(cat("miscount audit: ", Folder), Html);
}

} // namespace miscount
