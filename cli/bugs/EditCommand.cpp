// The other end of ci/lib/edits.py.
#include "cli/Commands.h"
#include "cli/bugs/Fix.h"

namespace miscount {

Expected<Outcome> runEdit(const Options &O) {
  std::vector<SourceEdit> Edits;
  for (const std::string &Path : llvm::drop_begin(O.Operands)) {
    Expected<std::vector<SourceEdit>> Loaded = loadEdits(Path);
    if (!Loaded)
      return Loaded.takeError();
    llvm::append_range(Edits, *Loaded);
  }
  json::Object Files;
  for (const SourceEdit &Edit : Edits) {
    if (Files.get(Edit.File))
      continue;
    std::string Old, New;
    if (Error Problem = readFile(O.Operands[0] + "/" + Edit.File).moveInto(Old))
      return Problem;
    if (Error Problem = applyEdits(Edits, Edit.File, Old).moveInto(New))
      return Problem;
    Files[Edit.File] = jsonText(New);
  }
  Outcome Response;
  Response.Json["files"] = std::move(Files);
  return Response;
}

} // namespace miscount
