#include "cli/Commands.h"

namespace miscount {

Expected<Outcome> runOracles(const Options &) {
  Outcome Response;
  json::Array Listed;
  for (const Oracle *TheOracle : allOracles()) {
    auto Targets =
        llvm::map_range(TheOracle->Targets, [](Target T) { return nameOf(T); });
    Response.Text += cat(TheOracle->Name, " (", llvm::join(Targets, ", "),
                         ")\n  ", TheOracle->Invariant, "\n");
    Listed.push_back(json::Object{{"name", TheOracle->Name},
                                  {"invariant", TheOracle->Invariant},
                                  {"targets", json::Array(Targets)}});
  }
  Response.Json["oracles"] = std::move(Listed);
  return Response;
}

} // namespace miscount
