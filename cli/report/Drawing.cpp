#include "cli/report/Drawing.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/Support/Program.h"

namespace miscount {

void Drawing::render(StringRef Caption, FindingDetails &Into) const {
  // Graphviz takes minutes for a large graph, and nobody can read it.
  constexpr unsigned MaxBoxes = 150;
  auto Program = llvm::sys::findProgramByName("dot");
  if (!ShowsFault)
    return;
  if (Boxes > MaxBoxes || !Program) {
    Into.Caption = Program ? "Too large to draw; miscount reduce shrinks it."
                           : "Install Graphviz to get a picture.";
    return;
  }
  ScratchFolder Folder;
  // If any step fails there is no picture, which the caption says.
  llvm::consumeError(writeFile(
      Folder / "graph.dot",
      cat("digraph { graph [fontname=Helvetica fontsize=12 color=gray]\n"
          "node [shape=box style=filled fillcolor=white fontname=Helvetica "
          "fontsize=11]\nedge [fontname=Helvetica fontsize=10]\n",
          Dot, "}\n")));
  runProgram(*Program, {"-Tsvg", "-ograph.svg", "graph.dot"}, Folder.path(),
             20);
  Into.Picture =
      llvm::expectedToOptional(readFile(Folder / "graph.svg")).value_or("");
  Into.Caption = Into.Picture.empty() ? "Graphviz could not draw it." : Caption;
}

} // namespace miscount
