#include "cli/Commands.h"

namespace miscount {

Expected<Outcome> runOracles(const Options &) {
  Outcome Said;
  json::Array Listed;
  for (const Oracle *Judge : allOracles()) {
    auto Targets = llvm::map_range(Judge->Targets, nameOf);
    Said.Text += cat(Judge->Name, " (", llvm::join(Targets, ", "), ")\n  ",
                     Judge->Invariant, "\n");
    Listed.push_back(json::Object{{"name", Judge->Name},
                                  {"invariant", Judge->Invariant},
                                  {"targets", json::Array(Targets)}});
  }
  Said.Json["oracles"] = std::move(Listed);
  return Said;
}

} // namespace miscount
