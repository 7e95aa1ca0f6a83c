#include "support/Messages.h"
#include "llvm/Support/JSON.h"

namespace miscount {

std::string kindOfMessage(StringRef Message) {
  constexpr size_t MaxBytes = 200;
  // A tool starts its message with its path, which may have spaces.
  size_t Start = Message.starts_with("/") ? Message.find(':') : 0;
  std::string Kind = Message.take_front(Start).str();
  llvm::SmallVector<StringRef> Words;
  Message.substr(Start).split(Words, ' ');
  for (StringRef Word : Words) {
    size_t Path = Word.contains('/') ? Word.find(':') : 0;
    Kind += Word.take_front(Path);
    llvm::copy_if(Word.substr(Path), std::back_inserter(Kind),
                  std::not_fn(llvm::isDigit));
    Kind += ' ';
  }
  Kind.resize(std::min(Kind.size() - 1, MaxBytes));
  return llvm::json::isUTF8(Kind) ? Kind : llvm::json::fixUTF8(Kind);
}

} // namespace miscount
