#include "cli/account/Document.h"

namespace miscount {

Span linkTo(StringRef Address) {
  bool IsOrdinary =
      Address.starts_with("https://") && llvm::all_of(Address, [](char C) {
        return llvm::isAlnum(C) || StringRef(":/.-_#?=%+~").contains(C);
      });
  return {Address.str(), IsOrdinary ? Span::Link : Span::Plain};
}

/// A run of at least \p Least backticks that \p Text does not have.
static std::string fenceFor(StringRef Text, size_t Least) {
  std::string Fence(Least, '`');
  while (Text.contains(Fence))
    Fence += "`";
  return Fence;
}

std::string fenced(StringRef Text, StringRef Language) {
  std::string Fence = fenceFor(Text, 3);
  return cat(Fence, Language, "\n", Text.rtrim('\n'), "\n", Fence, "\n");
}

static std::string onOneLine(StringRef Text) {
  std::string Line = Text.str();
  std::replace_if(
      Line.begin(), Line.end(), [](unsigned char C) { return C < ' '; }, ' ');
  return Line;
}

static std::string plain(StringRef Text) {
  std::string Line = onOneLine(Text), Result;
  for (auto [At, C] : llvm::enumerate(Line)) {
    // An underscore inside a word means nothing to Markdown.
    bool IsInWord = C == '_' && At && llvm::isAlnum(Line[At - 1]) &&
                    llvm::isAlnum(Line[At + 1]);
    if (StringRef("\\`*_[]<>&|~#$").contains(C) && !IsInWord)
      Result += '\\';
    Result += C;
  }
  return Result;
}

static std::string markdownOf(const Span &Part) {
  if (Part.Kind == Span::Code) {
    std::string Fence = fenceFor(Part.Text, 1);
    StringRef Gap = Fence.size() > 1 ? " " : "";
    return cat(Fence, Gap, onOneLine(Part.Text), Gap, Fence);
  }
  return Part.Kind == Span::Link     ? cat("<", Part.Text, ">")
         : Part.Kind == Span::Strong ? cat("**", plain(Part.Text), "**")
                                     : plain(Part.Text);
}

static std::string markdownOf(const Document::Block &Part) {
  std::string Text;
  switch (Part.Kind) {
  case Document::Block::Listing:
    return fenced(Part.Spans[0].Text, Part.Language);
  case Document::Block::Table:
    for (const std::vector<std::string> &Row : Part.Rows) {
      bool IsHead = Text.empty();
      Text += cat("| ", llvm::join(llvm::map_range(Row, plain), " | "), " |\n");
      for (size_t Column = 0; IsHead && Column <= Row.size(); ++Column)
        Text += Column < Row.size() ? "|---" : "|\n";
    }
    return Text;
  case Document::Block::Heading:
    Text = "## ";
    [[fallthrough]];
  case Document::Block::Paragraph:
    for (const Span &Each : Part.Spans)
      Text += markdownOf(Each);
  }
  return Text + "\n";
}

std::string markdownOf(const Document &Text) {
  std::string Result = cat("# ", plain(Text.Title), "\n");
  for (const Document::Block &Part : Text.Blocks)
    Result += "\n" + markdownOf(Part);
  return Result;
}

} // namespace miscount
