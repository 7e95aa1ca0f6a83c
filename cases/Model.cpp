#include "cases/Model.h"
#include "llvm/Support/LEB128.h"

namespace miscount {

// After the header (magic, version, target) each item starts with one byte:
// zero ends the record, a set top bit opens one, and any other byte is the tag
// of a ULEB128 number.
static constexpr StringRef Magic = "\x89MSC";
static constexpr size_t HeaderSize = Magic.size() + 2;
static constexpr uint8_t RecordBit = 0x80;
static constexpr unsigned MaxDepth = 16;

static void encodeChildren(const Node &Record, llvm::raw_ostream &Out) {
  for (const Node &Child : Record.Children) {
    Out.write(Child.IsRecord ? Child.Tag | RecordBit : Child.Tag);
    if (Child.IsRecord) {
      encodeChildren(Child, Out);
      Out.write(0);
    } else {
      llvm::encodeULEB128(Child.Value, Out);
    }
  }
}

std::string encode(const Model &M) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  (Out << Magic).write(ModelFormatVersion).write(static_cast<uint8_t>(M.Kind));
  encodeChildren(M.Root, Out);
  return Bytes;
}

static void decodeChildren(StringRef &Bytes, Node &Record, unsigned Depth) {
  while (!Bytes.empty()) {
    uint8_t Head = Bytes.front();
    Bytes = Bytes.drop_front();
    if (Head == 0 && Depth > 0)
      return;
    Node Child{static_cast<uint8_t>(Head & ~RecordBit), Head >= RecordBit};
    if (Child.Tag == 0 || (Child.IsRecord && Depth == MaxDepth))
      continue;
    if (Child.IsRecord) {
      decodeChildren(Bytes, Child, Depth + 1);
    } else {
      unsigned Length = 0;
      Child.Value =
          llvm::decodeULEB128(Bytes.bytes_begin(), &Length, Bytes.bytes_end());
      Bytes = Bytes.substr(Length);
    }
    Record.Children.push_back(std::move(Child));
  }
}

bool hasModelHeader(StringRef Bytes) {
  return Bytes.size() >= HeaderSize && Bytes.starts_with(Magic);
}

Error checkModelVersion(StringRef Bytes) {
  if (hasModelHeader(Bytes) &&
      Bytes.bytes_begin()[Magic.size()] > ModelFormatVersion)
    return failure("it was written by a newer miscount");
  return Error::success();
}

Model decode(StringRef Bytes, Target Fallback) {
  Model M{Fallback, {0, true}};
  Bytes = Bytes.take_front(MaxModelBytes);
  if (hasModelHeader(Bytes)) {
    if (auto Stored = Target(Bytes[HeaderSize - 1]);
        llvm::is_contained(AllTargets, Stored))
      M.Kind = Stored;
    Bytes = Bytes.drop_front(HeaderSize);
  }
  decodeChildren(Bytes, M.Root, 0);
  return M;
}

} // namespace miscount
