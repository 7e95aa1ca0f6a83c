// The model of a profile as a file: its counts, its format and its damage.
#pragma once

#include "cases/Draft.h"
#include "formats/profile/ProfileEncoding.h"

namespace miscount {

/// A place in a function, with a count or a function's name.
struct FileEntry {
  uint16_t Offset = 0;
  uint32_t Discriminator = 0;
  uint64_t Count = 0;
  /// An index into profileNames().
  uint8_t Name = 0;

  void map(Fields &F) {
    F.number(1, Offset, UINT16_MAX);
    F.number(2, Discriminator, UINT32_MAX);
    F.number(3, Count, UINT64_MAX);
    F.number(4, Name, 63);
  }
};

struct FileLine {
  FileEntry Own;
  std::vector<FileEntry> Targets;

  void map(Fields &F) {
    F.record(1, Own);
    F.records(2, Targets, 0, 8);
  }
};

struct FileFunction {
  /// Its name and total, and where it is inlined.
  FileEntry Own;
  uint64_t Head = 0, Checksum = 0;
  uint8_t Attributes = 0;
  std::vector<FileLine> Lines;
  std::vector<FileFunction> Inlinees;
  /// Its context, outermost first.
  std::vector<FileEntry> Callers;

  void map(Fields &F) {
    F.record(1, Own);
    F.number(2, Head, UINT64_MAX);
    F.number(3, Checksum, UINT64_MAX);
    F.number(4, Attributes, 7);
    F.records(5, Lines, 0, 12);
    F.records(6, Inlinees, 0, 4);
    F.records(7, Callers, 0, 6);
  }
};

struct FileDamage {
  enum Kind : uint8_t {
    /// Changes one number, and keeps the rest of the file consistent.
    SetNumber,
    SetByte,
    InsertByte,
    DropBytes,
    RepeatBytes,
    Cut,
  };

  Kind What = SetNumber;
  /// Which number or byte, modulo how many there are.
  uint16_t Position = 0;
  uint64_t Value = 0;

  void map(Fields &F) {
    F.number(1, What, Cut);
    F.number(2, Position, UINT16_MAX);
    F.number(3, Value, UINT64_MAX);
  }
};

struct ProfileFile {
  /// The form in which LLVM is given the profile.
  enum FormKind : uint8_t { Text, Binary, GCC };

  std::vector<FileFunction> Functions;
  bool ByProbe = false, HasContexts = false, HasAttributes = false;
  FormKind Form = Text;
  /// How a binary file is written, and what LLVM is to make of a text.
  ProfileFormat Format = ProfileFormat::Text;
  bool Compressed = false, MD5Names = false;
  bool FlowSensitive = false, Partial = false;
  std::vector<uint8_t> Symbols;
  std::vector<FileDamage> Damage;
  /// In a text, a blank line or a comment follows each line of this many.
  uint8_t Spacing = 0;

  void map(Fields &F) {
    F.records(1, Functions, 1, 40);
    F.flag(2, ByProbe);
    F.flag(3, HasContexts);
    F.flag(4, HasAttributes);
    F.number(5, Form, GCC);
    F.number(6, Format, ProfileFormat::ExtBinary);
    F.flag(7, Compressed);
    F.flag(8, MD5Names);
    F.flag(9, FlowSensitive);
    F.flag(10, Partial);
    F.numbers(11, Symbols, 63, 8);
    F.records(12, Damage, 0, 3);
    F.number(13, Spacing, 7);
  }
};

/// Plain names come first, and then ever odder ones.
ArrayRef<std::string> profileNames();

Draft lowerProfileFile(const Node &Root, const Capabilities &Caps);

} // namespace miscount
