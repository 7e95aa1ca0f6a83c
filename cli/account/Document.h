// A text whose parts are known, so that Markdown and HTML can both show it, and
// neither takes a user's words for markup.
#pragma once

#include "support/Support.h"

namespace miscount {

struct Span {
  enum KindType : uint8_t { Plain, Strong, Code, Link };

  std::string Text;
  KindType Kind = Plain;

  Span(std::string Text, KindType Kind = Plain)
      : Text(std::move(Text)), Kind(Kind) {}
  Span(const char *Text) : Text(Text) {}
};

using Sentences = std::vector<Span>;

inline Span code(StringRef Text) { return {Text.str(), Span::Code}; }
/// Plain text unless \p Address is an ordinary one of the web.
Span linkTo(StringRef Address);

struct Document {
  struct Block {
    enum KindType : uint8_t { Heading, Paragraph, Listing, Table };

    KindType Kind;
    /// A heading and a listing have one.
    Sentences Spans;
    std::string Language;
    /// The first is the table's head.
    std::vector<std::vector<std::string>> Rows;
  };

  std::string Title;
  std::vector<Block> Blocks;

  void heading(StringRef Text) {
    Blocks.push_back({Block::Heading, {Text.str()}});
  }
  void paragraph(Sentences Spans) {
    Blocks.push_back({Block::Paragraph, std::move(Spans)});
  }
  /// A paragraph that starts with \p Label.
  void fact(StringRef Label, Sentences Spans) {
    Spans.insert(Spans.begin(), {{cat(Label, ":"), Span::Strong}, " "});
    paragraph(std::move(Spans));
  }
  void listing(StringRef Text, StringRef Language = "") {
    Blocks.push_back({Block::Listing, {Text.str()}, Language.str()});
  }
  void table(std::vector<std::vector<std::string>> Rows) {
    Blocks.push_back({Block::Table, {}, "", std::move(Rows)});
  }
};

std::string markdownOf(const Document &Text);

/// \p Text as a block of Markdown.
std::string fenced(StringRef Text, StringRef Language = "");

} // namespace miscount
