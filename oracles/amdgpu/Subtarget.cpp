#include "oracles/amdgpu/Subtarget.h"
#include "formats/amdgpu/Opcodes.h"
#include "formats/ir/ReadableName.h"
#include "llvm/TargetParser/TargetParser.h"

namespace miscount {

bool Subtarget::isCDNA2() const {
  return amdgpu::startsWithAny(Processor, "gfx90a gfx94 gfx95 gfx9-4");
}

Subtargets::Subtargets(const Job &J, unsigned Release)
    : J(J), Release(Release) {
  llvm::StringMap<StringRef> Groups;
  for (StringRef Line : llvm::split(J.Modules[0], '\n')) {
    Line = Line.ltrim();
    if (Line.consume_front("attributes "))
      Groups[Line.split('=').first.rtrim()] = Line;
    else if (Line.starts_with("define "))
      Attributes[between(Line, "@", "(").trim('"')] = Line.split('(').second;
  }
  for (auto &Entry : Attributes) {
    std::string Tail = Entry.second;
    for (StringRef Word : llvm::split(Tail, ' '))
      Entry.second += Groups.lookup(Word.rtrim("{\r"));
  }
}

Subtarget Subtargets::of(StringRef Function) const {
  std::string Own = Attributes.lookup(Function);
  Subtarget Chip{between(Own, "\"target-cpu\"=\"", "\"").str(),
                 between(Own, "\"target-features\"=\"", "\"").str()};
  if (Chip.Processor.empty())
    Chip.Processor = J.Flags.value("mcpu").value_or("");
  for (StringRef Flag : J.Flags)
    if (FlagList::nameOf(Flag) == "mattr")
      Chip.Features += cat(",", Flag.split('=').second);
  Chip.Generation = llvm::AMDGPU::getIsaVersion(Chip.Processor).Major;
  // A processor may be newer than the LLVM that is linked.
  if (!Chip.Generation)
    Chip.Generation = std::max<unsigned>(
        6, leadingNumber(StringRef(Chip.Processor).substr(3, 2)));
  Chip.Release = Release;
  Chip.IsUnoptimized = J.Flags.value("O0") || J.Flags.value("O") == "0" ||
                       StringRef(Own).contains("optnone");
  Chip.IsOfMIR = J.IsMIR;
  return Chip;
}

std::string Subtargets::title(StringRef Function) const {
  if (Function.empty() && Attributes.size() == 1)
    Function = Attributes.begin()->first();
  std::string Processor =
      of(Function.empty() && !Attributes.empty() ? Attributes.begin()->first()
                                                 : Function)
          .Processor;
  return cat(Function.empty() ? "the module" : readableName(Function), " for ",
             Processor.empty() ? "the default processor" : Processor);
}

} // namespace miscount
