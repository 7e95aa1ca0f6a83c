#include "formats/profile/InstrumentedProfile.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/InstrProfWriter.h"

using namespace llvm;

namespace miscount {

static constexpr StringRef IndexedMagic = "\xFFlprofi\x81";

bool isInstrumentedProfile(StringRef Bytes) {
  return any_of(ArrayRef<StringRef>{IndexedMagic, "\x81rforpl\xFF", ":ir\n",
                                    ":ir\r", ":csir", "# IR level Instr",
                                    "# CSIR level Instr"},
                [&](StringRef Magic) { return Bytes.starts_with(Magic); }) ||
         Bytes.take_front(4096).contains("\n# Func Hash:");
}

static InstrProfWriter writerOfOlderVersion() {
  return InstrProfWriter(/*Sparse=*/false, 0, 0, /*WritePrevVersion=*/true);
}

static Error malformed(Error Problem) {
  return failure("the instrumented profile is malformed: " +
                 toString(std::move(Problem)));
}

static Error
forEachRecord(StringRef Bytes,
              function_ref<void(NamedInstrProfRecord &, InstrProfKind)> Visit) {
  auto Reader = InstrProfReader::create(MemoryBuffer::getMemBufferCopy(Bytes));
  if (!Reader)
    return malformed(Reader.takeError());
  for (NamedInstrProfRecord &Record : **Reader)
    Visit(Record, (*Reader)->getProfileKind());
  return (*Reader)->hasError() ? malformed((*Reader)->getError())
                               : Error::success();
}

Expected<std::string> asIndexedProfile(StringRef Bytes) {
  if (Bytes.starts_with(IndexedMagic))
    return Bytes.str();
  if (Bytes.starts_with("\x81"))
    return failure("it is a raw profile; give what llvm-profdata merge makes "
                   "of it");
  InstrProfWriter Writer = writerOfOlderVersion();
  if (Error Problem = forEachRecord(Bytes, [&](auto &Record, auto Kind) {
        // The records of one file are of one kind, and equal ones add up.
        consumeError(Writer.mergeProfileKind(Kind));
        Writer.addRecord(std::move(Record), consumeError);
      }))
    return Problem;
  return Writer.writeBuffer()->getBuffer().str();
}

Expected<Profile> totalsOfFunctions(StringRef Indexed) {
  Profile Totals;
  if (Error Problem = forEachRecord(Indexed, [&](auto &Record, auto Kind) {
        uint64_t Sum = 0;
        for (uint64_t Count : Record.Counts)
          Sum = SaturatingAdd(Sum, Count);
        bool IsOfSecondRound =
            bool(Kind & InstrProfKind::ContextSensitive) &&
            NamedInstrProfRecord::hasCSFlagInHash(Record.Hash);
        if (Sum && !IsOfSecondRound)
          Totals.Functions.emplace_back(Samples{Record.Name.str()})
              .Body[{}]
              .Count = Sum;
      }))
    return Problem;
  return Totals;
}

std::string indexedProfileOf(ArrayRef<FunctionCounters> Functions,
                             bool CountsEntries) {
  InstrProfWriter Writer = writerOfOlderVersion();
  cantFail(Writer.mergeProfileKind(
      InstrProfKind::IRInstrumentation |
      (CountsEntries ? InstrProfKind::FunctionEntryInstrumentation
                     : InstrProfKind::Unknown)));
  for (const FunctionCounters &F : Functions) {
    NamedInstrProfRecord Record(F.Name, F.Hash, F.Counts);
    for (auto [Site, Targets] : enumerate(F.Targets)) {
      std::vector<InstrProfValueData> Values;
      for (auto [Guid, Count] : Targets)
        Values.push_back({Guid, Count});
      Record.addValueData(IPVK_IndirectCallTarget, Site, Values, nullptr);
    }
    for (unsigned Site = 0; Site < F.MemoryOperations; ++Site)
      Record.addValueData(IPVK_MemOPSize, Site, {}, nullptr);
    // Each name stands once, so nothing is merged.
    Writer.addRecord(std::move(Record), consumeError);
  }
  return Writer.writeBuffer()->getBuffer().str();
}

} // namespace miscount
