#include "oracles/probes/EmittedProbes.h"
#include "llvm/ADT/SmallVector.h"

namespace miscount {

std::vector<EmittedProbe> emittedProbes(StringRef Assembly) {
  std::vector<EmittedProbe> Probes;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    if (!Line.consume_front("\t.pseudoprobe\t"))
      continue;
    // GUID, id, type, attributes, perhaps a discriminator, then the callers.
    llvm::SmallVector<StringRef, 8> Words;
    Line.split(Words, ' ');
    Words.append(4, "");
    EmittedProbe Probe{Line, leadingNumber(Words[0]),
                       uint32_t(leadingNumber(Words[1])), Words[2] == "0",
                       uint32_t(leadingNumber(Words[4]))};
    for (size_t At = 4; At + 1 < Words.size(); ++At)
      if (Words[At] == "@")
        Probe.Callers.emplace_back(
            leadingNumber(Words[At + 1]),
            leadingNumber(Words[At + 1].split(':').second));
    if (StringRef Last = Line.rsplit(' ').second.trim('"');
        !Last.empty() && !llvm::isDigit(Last[0]))
      Probe.Function = Last;
    Probes.push_back(std::move(Probe));
  }
  return Probes;
}

} // namespace miscount
