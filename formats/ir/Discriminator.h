// What the bits of a DWARF discriminator mean, after LLVM's documentation.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

struct CallProbe {
  uint32_t Id = 0;
  /// The share of the probe's count that this copy of the call has.
  uint32_t Percent = 0;
  bool IsIndirect = false;
};

/// The call probe that a call's discriminator stands for, if any.
inline std::optional<CallProbe> callProbe(uint32_t Discriminator) {
  if ((Discriminator & 7) != 7 || Discriminator == 7)
    return std::nullopt;
  // With bit 28 set, the id gives its top three bits to a base discriminator.
  uint32_t IdMask = Discriminator >> 28 & 1 ? 0x1FFF : 0xFFFF;
  return CallProbe{Discriminator >> 3 & IdMask, Discriminator >> 19 & 0x7F,
                   (Discriminator >> 26 & 3) == 1};
}

inline uint32_t withProbePercent(uint32_t Discriminator, uint32_t Percent) {
  return (Discriminator & ~(0x7Fu << 19)) | Percent << 19;
}

/// The bits that belong to FS pass \p Pass; pass 0 is the base discriminator.
inline uint32_t bitsOfFSPass(unsigned Pass) {
  return Pass == 0 ? 0xFF : uint32_t(0x3F) << (2 + 6 * Pass);
}

/// The bits that are set once FS pass \p Pass has run.
inline uint32_t bitsUpToFSPass(unsigned Pass) {
  return bitsOfFSPass(Pass) | (bitsOfFSPass(Pass) - 1);
}

/// The first component of a discriminator outside FS mode.
inline uint32_t baseDiscriminator(uint32_t Discriminator) {
  if (Discriminator & 1)
    return 0;
  uint32_t Bits = Discriminator >> 1;
  return Bits & 0x20 ? (Bits >> 1 & 0xFE0) | (Bits & 0x1F) : Bits & 0x1F;
}

/// How many runs of its line one run of the instruction stands for, outside FS
/// mode. That is the second component.
inline uint32_t duplicationFactor(uint32_t Discriminator) {
  unsigned Width = Discriminator & 1 ? 1 : Discriminator & 0x40 ? 14 : 7;
  return std::max(1u, baseDiscriminator(Discriminator >> Width));
}

/// Encodes a base discriminator and a duplication factor, both below 32.
inline uint32_t encodeDiscriminator(uint32_t Base, uint32_t Duplication = 0) {
  if (Base == 0)
    return Duplication ? 1 | Duplication << 2 : 0;
  return Base << 1 | Duplication << 8;
}

/// Encodes a base discriminator from 32 to 4095.
inline uint32_t encodeWideBase(uint32_t Base) {
  return ((Base & 0xFE0) << 1 | 0x20 | (Base & 0x1F)) << 1;
}

/// The base discriminator that a call probe has kept, if it had room.
inline std::optional<uint32_t> baseInCallProbe(uint32_t Discriminator) {
  if (Discriminator >> 28 & 1)
    return Discriminator >> 16 & 7;
  return std::nullopt;
}

/// Where a profile keeps the counts of a source line, or of a call probe.
inline Site siteOf(const ir::Frame &At, bool ByProbe) {
  if (!ByProbe)
    return {At.offset(), baseDiscriminator(At.Discriminator)};
  return {callProbe(At.Discriminator).value_or(CallProbe()).Id};
}

} // namespace miscount
