// What the pictures of findings are made of.
#pragma once

#include "cli/report/Markup.h"
#include "cli/report/Report.h"
#include "formats/ir/IRText.h"

namespace miscount {

/// A graph of boxes, each with a few lines of text.
class Drawing {
public:
  void open(StringRef Title) {
    Dot +=
        cat("subgraph cluster", ++Groups, " { label=<", escaped(Title), ">\n");
  }
  void close() { Dot += "}\n"; }
  void box(size_t Number, ArrayRef<std::string> Lines, bool IsWrong) {
    ++Boxes;
    ShowsFault |= IsWrong;
    Dot += cat("n", Groups, "_", Number, " [label=<");
    for (StringRef Line : Lines)
      Dot += escaped(Line) + "<br align=\"left\"/>";
    Dot += IsWrong ? " > color=\"#b3261e\" fillcolor=\"#fde7e5\"]\n" : " >]\n";
  }
  void arrow(size_t From, size_t To, StringRef Label) {
    Dot += cat("n", Groups, "_", From, " -> n", Groups, "_", To, " [label=< ",
               escaped(Label), " >]\n");
  }
  void arrowsOf(size_t From, const ir::Block &B, const ir::Module &M) {
    std::vector<uint64_t> Weights = M.branchWeights(B.terminator());
    for (auto [Index, To] : llvm::enumerate(B.Successors))
      arrow(From, To,
            Weights.size() == B.Successors.size() ? cat(Weights[Index]) : "");
  }
  void render(StringRef Caption, FindingDetails &Into) const;

private:
  std::string Dot;
  unsigned Groups = 0, Boxes = 0;
  bool ShowsFault = false;
};

/// The values in a finding's message, and the place that they are for.
struct Mismatch {
  StringRef Where, Expected, Actual;

  explicit Mismatch(StringRef Message)
      : Where(Message.split("\n  expected: ").first),
        Expected(between(Message, "\n  expected: ", "\n")),
        Actual(between(Message, "\n  actual:", "\n").trim()) {}

  bool isAt(StringRef Place) const {
    StringRef Rest = Where;
    return Rest.consume_front(Place) && (Rest.empty() || Rest[0] == ',');
  }
  void addTo(std::vector<std::string> &Lines) const {
    Lines.push_back(cat("    expected: ", Expected));
    Lines.push_back(cat("    actual: ", Actual));
  }
};

/// The function that the message names, before and after the pass at fault.
void drawPassStep(const Finding &Found, Session &S, const Mismatch &Wrong,
                  Drawing &Graph);

} // namespace miscount
