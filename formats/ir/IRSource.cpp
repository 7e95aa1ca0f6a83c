#include "formats/ir/IRSource.h"
#include "formats/ir/IRSyntax.h"

namespace miscount::ir {

/// The first line that has \p Word and that \p Accepts, without its
/// indentation.
static StringRef findLine(StringRef Source, StringRef Word,
                          llvm::function_ref<bool(StringRef)> Accepts) {
  for (size_t At = 0; (At = Source.find(Word, At)) != StringRef::npos;) {
    size_t Start = Source.rfind('\n', At) + 1;
    At = std::min(Source.find('\n', At), Source.size() - 1) + 1;
    if (StringRef Line = Source.slice(Start, At).ltrim(); Accepts(Line))
      return Line;
  }
  return Source.take_front(0);
}

/// The first line that starts with all of the name \p Word.
static StringRef lineStartingWith(StringRef Source, StringRef Word) {
  return findLine(Source, Word, [&](StringRef Line) {
    return Line.consume_front(Word) && Line.find_first_of(" \t\r\n=") == 0;
  });
}

/// The line such as 'target triple = "x"' for the \p Property "triple".
static StringRef targetLine(StringRef Source, StringRef Property) {
  return findLine(Source, Property, [&](StringRef Line) {
    return Line.consume_front("target") && Line.ltrim().starts_with(Property);
  });
}

std::optional<StringRef> tripleOf(StringRef Source) {
  StringRef Line = targetLine(Source, "triple");
  if (Line.empty())
    return std::nullopt;
  return between(Line, "\"", "\"");
}

StringRef dataLayoutLine(StringRef Source) {
  return targetLine(Source, "datalayout");
}

bool definesFunction(StringRef Source) {
  return !lineStartingWith(Source, "define").empty();
}

bool hasProbeDescriptors(StringRef Source) {
  return !lineStartingWith(Source, "!llvm.pseudo_probe_desc").empty();
}

bool hasModuleFlag(StringRef Source, StringRef Key) {
  std::string Quoted = cat("!\"", Key, "\"");
  auto IsFlag = [&](StringRef Line) {
    std::vector<StringRef> Items =
        splitList(bracketed(Line.substr(Line.find('{'))));
    return nodeId(Line) != NoNode && Items.size() == 3 && Items[1] == Quoted;
  };
  return !findLine(Source, Quoted, IsFlag).empty();
}

bool isDebugInstruction(StringRef Line) {
  Line = Line.ltrim();
  Line.consume_front("tail ");
  return Line.starts_with("#dbg_") || Line.starts_with("DBG_") ||
         Line.starts_with("call void @llvm.dbg.");
}

std::string withoutDebugInstructions(StringRef Module) {
  llvm::SmallVector<StringRef> Lines;
  Module.split(Lines, '\n');
  llvm::erase_if(Lines, isDebugInstruction);
  return llvm::join(Lines, "\n");
}

} // namespace miscount::ir
