#include "cli/report/Markup.h"
#include "support/Json.h"

namespace miscount {

std::string escaped(StringRef Text) {
  std::string Valid = jsonText(Text).getAsString()->str(), Result;
  // XML has no way to write these.
  for (StringRef Forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    Valid = llvm::join(llvm::split(Valid, Forbidden), "?");
  std::replace_if(
      Valid.begin(), Valid.end(),
      [](unsigned char C) { return C < ' ' && C != '\n' && C != '\t'; }, '?');
  llvm::raw_string_ostream Out(Result);
  llvm::printHTMLEscaped(Valid, Out);
  return Result;
}

std::string element(StringRef Tag, StringRef Inner) {
  return cat("<", Tag, ">", Inner, "</", Tag.split(' ').first, ">\n");
}

std::string table(ArrayRef<std::vector<std::string>> Rows, size_t FirstNumber) {
  std::string Body;
  for (const std::vector<std::string> &Row : Rows) {
    std::string Cells;
    for (auto [Column, Text] : llvm::enumerate(Row))
      Cells += element(cat(Body.empty() ? "th" : "td",
                           Column >= FirstNumber ? " class=\"number\"" : ""),
                       escaped(Text));
    Body += element("tr", Cells);
  }
  return element("div class=\"wide\"", element("table", Body));
}

} // namespace miscount
