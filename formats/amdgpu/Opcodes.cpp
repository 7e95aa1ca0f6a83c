#include "formats/amdgpu/Opcodes.h"

namespace miscount::amdgpu {

static bool isAmong(StringRef Word, StringRef List) {
  return llvm::is_contained(llvm::split(List, ' '), Word);
}

bool hasWord(StringRef Opcode, StringRef List) {
  return llvm::any_of(llvm::split(Opcode, '_'),
                      [&](StringRef Word) { return isAmong(Word, List); });
}

bool startsWithAny(StringRef Name, StringRef List) {
  return llvm::any_of(llvm::split(List, ' '),
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

bool isVectorMemory(StringRef Opcode) {
  return isAmong(Opcode.split('_').first,
                 "FLAT GLOBAL SCRATCH BUFFER TBUFFER IMAGE CLUSTER");
}

bool isScalarMemory(StringRef Opcode) {
  return Opcode.consume_front("S_") &&
         startsWithAny(Opcode, "LOAD_ BUFFER_ STORE_ SCRATCH_ ATOMIC_ DCACHE_ "
                               "MEMTIME MEMREALTIME GL1_ ATC_ GET_WAVEID "
                               "GET_BARRIER_STATE");
}

bool isLoadToLDS(StringRef Opcode) {
  return isVectorMemory(Opcode) && hasWord(Opcode, "LOAD") &&
         hasWord(Opcode, "LDS");
}

static unsigned bytesOfWord(StringRef Word) {
  if (Word.consume_front("DWORD"))
    return 4 * (Word.consume_front("X") ? leadingNumber(Word) : 1);
  if (Word.ends_with("BYTE") || Word.ends_with("SHORT"))
    return Word.ends_with("BYTE") ? 1 : 2;
  return isAmong(Word.take_front(), "B U I")
             ? leadingNumber(Word.drop_front()) / 8
             : 0;
}

unsigned memoryBytesOf(StringRef Opcode) {
  bool IsPair = hasWord(Opcode, "READ2 WRITE2 READ2ST64 WRITE2ST64");
  if (!isAmong(Opcode.split('_').first, "DS FLAT GLOBAL SCRATCH BUFFER S") ||
      !(IsPair || hasWord(Opcode, "LOAD STORE READ WRITE")) ||
      hasWord(Opcode, "FORMAT LDS ADDTID TR TR4 TR6 TR8 TR16 BLOCK ASYNC"))
    return 0;
  for (StringRef Word : llvm::split(Opcode, '_'))
    if (unsigned Bytes = bytesOfWord(Word))
      return IsPair ? 2 * Bytes : Bytes;
  return 0;
}

unsigned maskBitsOf(StringRef Opcode, bool Loads, bool Stores) {
  StringRef Kind = Opcode.split('_').first;
  if (Loads || Stores) {
    // The bits for reads and for writes follow that of their family.
    unsigned Family = Kind == "DS" ? DS : isVectorMemory(Opcode) ? VMEM : 0;
    return hasWord(Opcode, "LDS") ? 0 : Family * (1 + 2 * Loads + 4 * Stores);
  }
  if (Kind != "V")
    return Kind == "S" ? ALU | SALU : 0;
  if (hasWord(Opcode, "MFMA SMFMAC WMMA SWMMAC"))
    return ALU | Matrix;
  // Releases differ in whether these count as VALU too.
  return ALU | VALU |
         (hasWord(Opcode, "EXP LOG RCP RSQ SQRT SIN COS TANH") ? Transcendental
                                                               : 0);
}

} // namespace miscount::amdgpu
