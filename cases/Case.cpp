#include "cases/Case.h"

namespace miscount {

StringRef FlagList::nameOf(StringRef Flag) {
  return Flag.ltrim('-').split('=').first;
}

std::optional<StringRef> FlagList::value(StringRef Name) const {
  for (StringRef Flag : llvm::reverse(*this))
    if (nameOf(Flag) == Name)
      return Flag.split('=').second;
  return std::nullopt;
}

bool FlagList::isOn(StringRef Name, bool Default) const {
  std::optional<StringRef> Value = value(Name);
  return Value ? *Value != "0" && !Value->equals_insensitive("false") : Default;
}

void FlagList::remove(StringRef Name) {
  llvm::erase_if(*this, [&](StringRef Flag) { return nameOf(Flag) == Name; });
}

void FlagList::set(const std::string &Flag) {
  remove(nameOf(Flag));
  push_back(Flag);
}

} // namespace miscount
