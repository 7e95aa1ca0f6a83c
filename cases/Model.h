// The stored form of a generated case: a tree of tagged numbers. Typed views
// (Program, Kernel, ...) map onto it, so mutation, crossover and shrinking are
// written once for all targets.
#pragma once

#include "cases/Target.h"

namespace miscount {

/// A number or a record. Tags run from 1 to 127 and are only ever added; an
/// absent field reads as zero, which is always its simplest value.
struct Node {
  uint8_t Tag = 0;
  bool IsRecord = false;
  uint64_t Value = 0;
  std::vector<Node> Children;

  bool operator==(const Node &Other) const {
    return Tag == Other.Tag && IsRecord == Other.IsRecord &&
           Value == Other.Value && Children == Other.Children;
  }
};

struct Model {
  Target Kind = DefaultTarget;
  Node Root;
};

constexpr uint8_t ModelFormatVersion = 1;
/// Bytes beyond this are not read.
constexpr size_t MaxModelBytes = 1 << 16;

std::string encode(const Model &M);

/// Decodes any bytes. Those without a header are taken for \p Fallback.
Model decode(StringRef Bytes, Target Fallback);

/// Whether \p Bytes start with a model's header.
bool hasModelHeader(StringRef Bytes);

/// Refuses a model that a later release wrote in a format unknown here.
Error checkModelVersion(StringRef Bytes);

/// A typed view lists its fields once, in `void map(Fields &)`, which serves
/// both reading and writing. Reading repairs whatever is out of range.
class Fields {
public:
  template <typename View> static View read(const Node &Record) {
    View Result;
    Fields Reader(&Record, nullptr);
    Result.map(Reader);
    return Result;
  }

  template <typename View> static Node write(View Value, uint8_t Tag = 0) {
    Node Record{Tag, true};
    Fields Writer(nullptr, &Record);
    Value.map(Writer);
    return Record;
  }

  /// A number, flag or enumerator from zero to \p Last.
  template <typename T>
  void number(uint8_t Tag, T &Value, std::common_type_t<T> Last) {
    if (Out) {
      if (Value != T())
        Out->Children.push_back({Tag, false, static_cast<uint64_t>(Value)});
    } else if (const Node *Child = find(Tag, false)) {
      Value = repair(Child->Value, Last);
    }
  }

  void flag(uint8_t Tag, bool &Value) { number(Tag, Value, true); }

  template <typename T>
  void numbers(uint8_t Tag, std::vector<T> &Values, std::common_type_t<T> Last,
               size_t MaxCount) {
    if (Out) {
      for (T Value : Values)
        Out->Children.push_back({Tag, false, static_cast<uint64_t>(Value)});
      return;
    }
    for (const Node &Child : In->Children)
      if (Child.Tag == Tag && !Child.IsRecord && Values.size() < MaxCount)
        Values.push_back(repair(Child.Value, Last));
  }

  template <typename View> void record(uint8_t Tag, View &Value) {
    if (Out)
      Out->Children.push_back(write(Value, Tag));
    else
      Value = read<View>(find(Tag, true) ? *find(Tag, true) : Node());
  }

  template <typename View>
  void records(uint8_t Tag, std::vector<View> &Values, size_t MinCount,
               size_t MaxCount) {
    if (Out) {
      for (View &Value : Values)
        Out->Children.push_back(write(std::move(Value), Tag));
      return;
    }
    for (const Node &Child : In->Children)
      if (Child.Tag == Tag && Child.IsRecord && Values.size() < MaxCount)
        Values.push_back(read<View>(Child));
    while (Values.size() < MinCount)
      Values.push_back(read<View>(Node()));
  }

private:
  Fields(const Node *In, Node *Out) : In(In), Out(Out) {}

  const Node *find(uint8_t Tag, bool IsRecord) const {
    for (const Node &Child : In->Children)
      if (Child.Tag == Tag && Child.IsRecord == IsRecord)
        return &Child;
    return nullptr;
  }

  template <typename T> static T repair(uint64_t Value, T Last) {
    uint64_t Top = static_cast<uint64_t>(Last);
    return static_cast<T>(Value <= Top ? Value : Value % (Top + 1));
  }

  const Node *In;
  Node *Out;
};

/// \p Root without what \p View does not read, and with its numbers in range.
template <typename View> Node normalize(const Node &Root) {
  return Fields::write(Fields::read<View>(Root));
}

} // namespace miscount
