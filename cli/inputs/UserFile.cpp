#include "cli/inputs/UserFile.h"
#include "cases/Model.h"
#include "formats/profile/InstrumentedProfile.h"
#include "formats/profile/ProfileEncoding.h"
#include "support/Files.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/ProfileData/SymbolRemappingReader.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace miscount {

/// Whether a line near the start of \p Text begins with \p Pattern.
static bool startsWithLine(StringRef Text, StringRef Pattern) {
  return llvm::Regex(cat("^(", Pattern, ")"), llvm::Regex::Newline)
      .match(Text.take_front(4096));
}

static bool isBitcode(StringRef Bytes) {
  return llvm::identify_magic(Bytes) == llvm::file_magic::bitcode;
}

StringRef bitcodeIn(StringRef Bytes) {
  if (isBitcode(Bytes))
    return Bytes;
  if (llvm::identify_magic(Bytes) != llvm::file_magic::elf_relocatable)
    return "";
  // A damaged object file is refused like any other machine code.
  auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile({Bytes, ""}));
  if (!File)
    return "";
  for (const llvm::object::SectionRef &Section : (*File)->sections())
    if (StringRef Contents =
            llvm::expectedToOptional(Section.getContents()).value_or("");
        isBitcode(Contents))
      return Contents;
  return "";
}

static bool looksLikeMIR(StringRef Text) {
  return startsWithLine(Text, "---( \\|)?$") && Text.contains("\nname:") &&
         Text.contains("\nbody:");
}

static bool looksLikeIR(StringRef Text) {
  return startsWithLine(Text,
                        "; ModuleID|source_filename =|target "
                        "(triple|datalayout) =|(define|declare) .*@.*\\(");
}

static bool looksLikeProfile(StringRef Bytes) {
  return isBinaryProfile(Bytes) ||
         (startsWithLine(Bytes, "[^ ;#].*:[0-9]+:[0-9]+$") &&
          startsWithLine(Bytes, " [0-9.]+:[ \t]"));
}

/// What \p Bytes are, if no command has a use for them.
static StringRef foreignFormat(StringRef Bytes) {
  static constexpr std::pair<StringRef, StringRef> Formats[] = {
      {"\x1F\x8B", "compressed with gzip; unpack it first"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
      {"\3757zXZ", "compressed with xz; unpack it first"},
      {"PERFILE2", "perf's own data; convert it with llvm-profgen"},
      {"\177ELF", "machine code; clang writes IR under -emit-llvm or -flto"},
      {"!<arch>\n", "an archive; give the bitcode files that it holds"}};
  for (auto [Magic, Description] : Formats)
    if (Bytes.starts_with(Magic))
      return Description;
  if (llvm::hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
    return "UTF-16; save it as UTF-8";
  return "";
}

/// Cleans \p Bytes unless they are in one of LLVM's binary formats.
static Error prepare(StringRef Path, std::string &Bytes) {
  if (StringRef Format = foreignFormat(Bytes); !Format.empty())
    return failure("'" + Path + "' is " + Format);
  if (!isBitcode(Bytes) && !isBinaryProfile(Bytes) &&
      !(isInstrumentedProfile(Bytes) && !llvm::isASCII(Bytes[0])))
    Bytes = cleanText(Bytes);
  if (StringRef(Bytes).trim().empty())
    return failure("'" + Path + "' is empty");
  return Error::success();
}

/// Whether libFuzzer, AFL++ or ClusterFuzz would give an input this name.
static bool hasFuzzersName(StringRef Path) {
  return llvm::Regex("[0-9a-f]{40}$|^id[:_][0-9]+|^clusterfuzz-testcase-")
      .match(llvm::sys::path::filename(Path));
}

Expected<Operand> readOperand(StringRef Path) {
  std::string Bytes;
  if (Error Problem =
          readFile(Path == "-" ? "/dev/stdin" : Path).moveInto(Bytes))
    return Problem;
  if (StringRef Embedded = bitcodeIn(Bytes); !Embedded.empty())
    return Operand{Operand::Bitcode, Embedded.str()};
  if (hasModelHeader(Bytes))
    return Operand{Operand::Model, std::move(Bytes)};
  if (hasFuzzersName(Path))
    return Operand{Operand::ModelWithoutHeader, std::move(Bytes)};

  std::string Clean = Bytes;
  if (Error Problem = prepare(Path, Clean))
    return Problem;
  if (Path.ends_with_insensitive(".mir") || looksLikeMIR(Clean))
    return Operand{Operand::MIR, std::move(Clean)};
  if (!looksLikeIR(Clean) &&
      (looksLikeProfile(Clean) || isInstrumentedProfile(Clean)))
    return failure("'" + Path +
                   "' is a profile, which goes after --profile; are "
                   "the arguments swapped?");
  if (looksLikeIR(Clean) || Path.ends_with_insensitive(".ll") ||
      Path.ends_with_insensitive(".bc"))
    return Operand{Operand::IR, std::move(Clean)};
  bool IsText = llvm::json::isUTF8(Clean) && !StringRef(Clean).contains('\0');
  // The comments of a test may put its IR further down.
  if (IsText && StringRef(Clean).contains("\ndefine "))
    return Operand{Operand::IR, std::move(Clean)};
  if (IsText || (llvm::sys::path::has_extension(Path) &&
                 llvm::identify_magic(Bytes) != llvm::file_magic::unknown))
    return failure(
        "'" + Path +
        "' is not a .ll, .bc or .mir file, a finding or a fuzzer's input");
  return Operand{Operand::ModelWithoutHeader, std::move(Bytes)};
}

static Expected<std::string> readPrepared(StringRef Path) {
  Expected<std::string> Bytes = readFile(Path);
  if (Bytes)
    if (Error Problem = prepare(Path, *Bytes))
      return Problem;
  return Bytes;
}

Expected<std::string> readProfile(StringRef Path) {
  Expected<std::string> Bytes = readPrepared(Path);
  if (Bytes && isInstrumentedProfile(*Bytes)) {
    Expected<std::string> Indexed = asIndexedProfile(*Bytes);
    if (Error Problem = Indexed ? totalsOfFunctions(*Indexed).takeError()
                                : Indexed.takeError())
      return failure("'" + Path + "': " + toString(std::move(Problem)));
    return Indexed;
  }
  if (Bytes && !looksLikeProfile(*Bytes) &&
      (isBitcode(*Bytes) || looksLikeIR(*Bytes) || looksLikeMIR(*Bytes)))
    return failure("'" + Path +
                   "' is a module, and not a profile; are the arguments "
                   "swapped?");
  return Bytes;
}

Expected<std::string> readRemapping(StringRef Path) {
  Expected<std::string> Text = readPrepared(Path);
  if (Text)
    if (Error Problem = llvm::SymbolRemappingReader().read(
            *llvm::MemoryBuffer::getMemBuffer(*Text, Path)))
      return failure("the remapping file is malformed: " +
                     toString(std::move(Problem)));
  return Text;
}

unsigned producerOf(StringRef Bitcode) {
  // Such as "LLVM22.1.0". A file without one is damaged or very old.
  std::string Producer =
      llvm::expectedToOptional(llvm::getBitcodeProducerString({Bitcode, ""}))
          .value_or("");
  StringRef Version = Producer;
  return Version.consume_front("LLVM") ? leadingNumber(Version) : 0;
}

} // namespace miscount
