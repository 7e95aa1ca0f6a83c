#include "formats/elf/Executable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::ELF;

namespace miscount {

bool Executable::Function::isPart() const {
  StringRef Own = Name;
  return Own.ends_with(".cold") || Own.ends_with(".eh") ||
         Own.contains(".__part.");
}

const Executable::Function *Executable::functionAt(uint64_t Address) const {
  auto After = partition_point(
      Functions, [&](const Function &F) { return F.Start <= Address; });
  return After != Functions.begin() && Address < After[-1].End ? &After[-1]
                                                               : nullptr;
}

namespace {

using InputFile = object::ELF64LEFile;

struct OutputSection {
  uint64_t Flags = 0, Address = 0, Size = 0;
  std::string Bytes;
};

class Linker {
public:
  explicit Linker(const InputFile &Input) : Input(Input) {}

  Expected<Executable> link(bool ReversesSections);

private:
  Error place(const InputFile::Elf_Shdr &Section);
  Error readSymbols(const InputFile::Elf_Shdr &Table);
  Error relocate(const InputFile::Elf_Shdr &Relocations);
  void write();

  const InputFile &Input;
  Executable Result;
  /// Code, data and zeroed data come first.
  MapVector<StringRef, OutputSection> Sections;
  /// For each section of the input, its output section and its offset there.
  DenseMap<unsigned, std::pair<StringRef, uint64_t>> Places;
  /// For each symbol of the input. The global offset table is a copy of this.
  std::vector<uint64_t> Values;
  std::string SymbolTable = std::string(sizeof(Elf64_Sym), '\0');
  std::string Names = std::string(1, '\0');
};

} // namespace

template <typename T> static void appendBytes(std::string &Bytes, const T &Of) {
  Bytes.append(reinterpret_cast<const char *>(&Of), sizeof(Of));
}

static uint32_t addName(std::string &Table, StringRef Name) {
  Table.append(Name.data(), Name.size()).push_back('\0');
  return Table.size() - Name.size() - 1;
}

Error Linker::place(const InputFile::Elf_Shdr &Section) {
  constexpr uint64_t MostBytes = 256 << 20;
  StringRef Name;
  if (Error Problem = Input.getSectionName(Section).moveInto(Name))
    return Problem;
  if (Section.sh_flags & SHF_TLS)
    return failure("the program has thread-local data");
  if (Section.sh_type == SHT_INIT_ARRAY)
    return failure("the program has static constructors");
  bool IsZero = Section.sh_type == SHT_NOBITS;
  if (Section.sh_flags & SHF_ALLOC)
    Name = Section.sh_flags & SHF_EXECINSTR ? ".text"
           : IsZero                         ? ".bss"
                                            : ".data";
  else if (Section.sh_type != SHT_PROGBITS)
    return Error::success();
  OutputSection &Into = Sections[Name];
  if (Into.Flags)
    Into.Size = alignTo(Into.Size, std::max<uint64_t>(Section.sh_addralign, 1));
  Places[&Section - cantFail(Input.sections()).data()] = {Name, Into.Size};
  if (Into.Size + Section.sh_size > MostBytes)
    return failure("the program has more than 256 MiB of data");
  if (!IsZero) {
    Expected<ArrayRef<uint8_t>> Contents = Input.getSectionContents(Section);
    if (!Contents)
      return Contents.takeError();
    constexpr char Trap = '\xCC';
    Into.Bytes.resize(Into.Size, Name == ".text" ? Trap : '\0');
    Into.Bytes += toStringRef(*Contents);
  }
  Into.Size += Section.sh_size;
  return Error::success();
}

Error Linker::readSymbols(const InputFile::Elf_Shdr &Table) {
  StringRef Strings = cantFail(Input.getStringTableForSymtab(Table));
  for (const InputFile::Elf_Sym &Symbol : cantFail(Input.symbols(&Table))) {
    StringRef Name = cantFail(Symbol.getName(Strings));
    uint64_t &Value = Values.emplace_back(Symbol.st_value);
    if (Symbol.isCommon())
      return failure("the program has a common symbol");
    if (Symbol.isUndefined() && !Name.empty()) {
      Value = Executable::ImportStart +
              Executable::ImportSize * Result.Imports.size();
      Result.Imports.push_back(Name.str());
    }
    auto Place = Places.find(Symbol.st_shndx);
    if (Place == Places.end())
      continue;
    auto *Section = Sections.find(Place->second.first);
    Value += Section->second.Address + Place->second.second;
    if (Name.empty() || !Section->second.Flags)
      continue;
    Result.Symbols[Name] = Value;
    Elf64_Sym Written{addName(Names, Name),
                      0,
                      0,
                      uint16_t(Section - Sections.begin() + 1),
                      Value,
                      Symbol.st_size};
    Written.setBindingAndType(STB_GLOBAL, Symbol.getType());
    appendBytes(SymbolTable, Written);
    if (Section->first == ".text" && Symbol.st_size)
      Result.Functions.push_back({Name.str(), Value, Value + Symbol.st_size});
  }
  stable_sort(Result.Functions,
              [](const auto &A, const auto &B) { return A.Start < B.Start; });
  if (Executable::ImportStart +
          Executable::ImportSize * Result.Imports.size() >=
      Executable::Base - Executable::Page)
    return failure("the program has too many undefined symbols");
  return Error::success();
}

Error Linker::relocate(const InputFile::Elf_Shdr &Relocations) {
  using support::endian::write32le, support::endian::write64le;
  auto Place = Places.find(Relocations.sh_info);
  if (Place == Places.end())
    return Error::success();
  OutputSection &Into = Sections[Place->second.first];
  for (const InputFile::Elf_Rela &Each : cantFail(Input.relas(Relocations))) {
    uint64_t Offset = Place->second.second + Each.r_offset;
    uint32_t Symbol = Each.getSymbol(false), Type = Each.getType(false);
    uint64_t Value = Values[Symbol] + Each.r_addend,
             Here = Into.Address + Offset;
    char *Field = &Into.Bytes[Offset];
    switch (Type) {
    case R_X86_64_NONE:
      break;
    case R_X86_64_64:
    case R_X86_64_PC64:
      write64le(Field, Type == R_X86_64_64 ? Value : Value - Here);
      break;
    case R_X86_64_32:
    case R_X86_64_32S:
      write32le(Field, Value);
      break;
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
      write64le(&Sections[".data"].Bytes[8 * Symbol], Values[Symbol]);
      Value = Result.DataStart + 8 * Symbol + Each.r_addend;
      [[fallthrough]];
    case R_X86_64_PC32:
    case R_X86_64_PLT32:
      write32le(Field, Value - Here);
      break;
    default:
      return failure("the program has the relocation " +
                     Input.getRelocationTypeName(Type));
    }
  }
  return Error::success();
}

void Linker::write() {
  std::string &File = Result.File;
  std::string Headers(sizeof(Elf64_Shdr), '\0');
  auto Add = [&](StringRef Name, Elf64_Shdr Header, StringRef Bytes) {
    File.resize(Header.sh_addr && !Bytes.empty()
                    ? Header.sh_addr - Executable::Base
                    : alignTo(File.size(), 8));
    Header.sh_name = addName(Names, Name);
    Header.sh_offset = File.size();
    Header.sh_size = std::max<uint64_t>(Header.sh_size, Bytes.size());
    File += Bytes;
    appendBytes(Headers, Header);
  };
  for (auto &[Name, Section] : Sections) {
    Add(Name,
        {0, Name == ".bss" ? SHT_NOBITS : SHT_PROGBITS, Section.Flags,
         Section.Address, 0, Section.Size},
        Section.Bytes);
    if (!Section.Flags)
      Result.Unloaded[Name] = std::move(Section.Bytes);
  }
  uint16_t Last = Sections.size() + 2;
  Add(".symtab", {0, SHT_SYMTAB, 0, 0, 0, 0, Last, 1, 8, sizeof(Elf64_Sym)},
      SymbolTable);
  // One table serves symbols and sections, and has to hold its own name too.
  Add(".strtab", {0, SHT_STRTAB}, Names + std::string(".strtab", 8));
  File.resize(alignTo(File.size(), 8));

  std::string Start;
  appendBytes(Start, Elf64_Ehdr{{0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB,
                                 EV_CURRENT},
                                ET_DYN,
                                EM_X86_64,
                                EV_CURRENT,
                                Result.Symbols.lookup("main"),
                                sizeof(Elf64_Ehdr),
                                File.size(),
                                0,
                                sizeof(Elf64_Ehdr),
                                sizeof(Elf64_Phdr),
                                2,
                                sizeof(Elf64_Shdr),
                                uint16_t(Last + 1),
                                Last});
  auto AddSegment = [&](uint32_t Flags, uint64_t From, uint64_t Filled,
                        uint64_t End) {
    appendBytes(Start,
                Elf64_Phdr{PT_LOAD, Flags, From - Executable::Base, From, From,
                           Filled - From, End - From, Executable::Page});
  };
  AddSegment(PF_R | PF_X, Executable::CodeStart, Result.CodeEnd,
             Result.CodeEnd);
  AddSegment(PF_R | PF_W, Result.DataStart, Result.FileEnd, Result.DataEnd);
  File.replace(0, Start.size(), Start);
  File += Headers;
}

Expected<Executable> Linker::link(bool ReversesSections) {
  ArrayRef<InputFile::Elf_Shdr> All = cantFail(Input.sections());
  const auto *Table = find_if(All, [](const InputFile::Elf_Shdr &Section) {
    return Section.sh_type == SHT_SYMTAB;
  });
  if (Table == All.end())
    return failure("the program has no symbol");
  uint64_t TableBytes = Table->sh_size / sizeof(Elf64_Sym) * 8;
  Sections[".text"].Flags = SHF_ALLOC | SHF_EXECINSTR;
  Sections[".data"] = {SHF_ALLOC | SHF_WRITE, 0, TableBytes,
                       std::string(TableBytes, '\0')};
  Sections[".bss"].Flags = SHF_ALLOC | SHF_WRITE;
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (Error Problem =
            place(All[ReversesSections ? All.size() - 1 - Index : Index]))
      return Problem;

  auto Locate = [&](StringRef Name, uint64_t From) {
    OutputSection &Section = Sections[Name];
    return (Section.Address = alignTo(From, Executable::Page)) + Section.Size;
  };
  Result.CodeEnd = Locate(".text", Executable::CodeStart);
  Result.FileEnd = Locate(".data", Result.CodeEnd + 1);
  Result.DataStart = Sections[".data"].Address;
  Result.DataEnd = Locate(".bss", Result.FileEnd);
  if (Error Problem = readSymbols(*Table))
    return Problem;
  for (const InputFile::Elf_Shdr &Section : All)
    if (Section.sh_type == SHT_RELA)
      if (Error Problem = relocate(Section))
        return Problem;
  write();
  return std::move(Result);
}

Expected<Executable> Executable::link(StringRef Object, bool ReversesSections) {
  // LLVM has just written the file, so its tables are taken to be whole.
  auto Input = expectedToOptional(InputFile::create(Object));
  if (!Input || !Object.starts_with("\177ELF\2") ||
      Input->getHeader().e_machine != EM_X86_64)
    return failure("the program is not for x86-64 and ELF");
  return Linker(*Input).link(ReversesSections);
}

} // namespace miscount
