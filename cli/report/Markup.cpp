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

std::string paragraph(StringRef Text) { return element("p", escaped(Text)); }

std::string listing(StringRef Title, ArrayRef<std::vector<std::string>> Rows,
                    size_t FirstNumber) {
  return Rows.size() < 2 ? "" : element("h2", Title) + table(Rows, FirstNumber);
}

std::string folded(StringRef Summary, StringRef Inner) {
  return element("details", element("summary", escaped(Summary)) + Inner.str());
}

static std::string htmlOf(ArrayRef<Span> Spans) {
  std::string Html;
  for (const Span &Part : Spans) {
    std::string Text = escaped(Part.Text);
    Html += Part.Kind == Span::Strong ? cat("<b>", Text, "</b>")
            : Part.Kind == Span::Code ? cat("<code>", Text, "</code>")
            : Part.Kind == Span::Link
                ? cat("<a href=\"", Text, "\">", Text, "</a>")
                : Text;
  }
  return Html;
}

std::string htmlOf(const Document &Text, StringRef Figure) {
  constexpr size_t MostOpenLines = 20;
  std::string Html;
  for (const Document::Block &Part : Text.Blocks) {
    std::string Inner = htmlOf(Part.Spans);
    switch (Part.Kind) {
    case Document::Block::Heading:
      Html += cat(std::exchange(Figure, ""), element("h4", Inner));
      break;
    case Document::Block::Paragraph:
      Html += element("p", Inner);
      break;
    case Document::Block::Listing:
      if (size_t Lines = llvm::count(Inner, '\n'); Lines > MostOpenLines)
        Html += folded(cat(Lines, " lines"), element("pre", Inner));
      else
        Html += element("pre", Inner);
      break;
    case Document::Block::Table:
      Html += table(Part.Rows, Part.Rows[0].size());
    }
  }
  return cat(Html, Figure);
}

} // namespace miscount
