// The few pieces of LLVM's Support library that every layer speaks in.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace miscount {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

/// An error that the user can put right: bad usage, input or set-up.
inline Error failure(const Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

inline void appendPiece(std::string &Text, StringRef Piece) { Text += Piece; }

template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
void appendPiece(std::string &Text, T Number) {
  static_assert(!std::is_same_v<T, char>, "write characters as strings");
  Text += std::to_string(Number);
}

/// Joins strings and integers.
template <typename... Pieces> std::string cat(const Pieces &...Parts) {
  std::string Text;
  (appendPiece(Text, Parts), ...);
  return Text;
}

/// The text between \p Open and the next \p Close; empty without \p Open.
inline StringRef between(StringRef Text, StringRef Open, StringRef Close) {
  return Text.split(Open).second.split(Close).first;
}

/// The number that \p Text starts with, or zero.
inline uint64_t leadingNumber(StringRef Text) {
  uint64_t Value = 0;
  return Text.consumeInteger(10, Value) ? 0 : Value;
}

} // namespace miscount
