#include "oracles/loader/Annotations.h"

namespace miscount {

StringRef Annotation::kindName() const {
  static constexpr StringRef Names[] = {"entry-count", "branch-weight",
                                        "call-count", "call-targets"};
  return Names[Kind];
}

std::string Annotation::where() const {
  if (Kind == Entry)
    return "the entry count of " + Function->Name;
  return cat(Kind == Branch ? "the branch"
             : Kind == Call ? "the call to " + Instruction->Callee
                            : "the indirect call",
             " in ", Block->Label.empty() ? "the entry" : "%", Block->Label,
             " of ", Function->Name);
}

std::string Annotation::valueText() const {
  std::string Text;
  if (Kind == Targets && !Values.empty()) {
    for (size_t At = 1; At + 1 < Values.size(); At += 2)
      Text += cat(", ", Values[At], " ",
                  Values[At + 1] == PromotedTarget ? "promoted"
                                                   : cat(Values[At + 1]));
    return cat("total ", Values[0], Text);
  }
  for (uint64_t Value : Values)
    Text += cat(Text.empty() ? "" : ":", Value);
  return Text.empty() ? "none" : Text;
}

static std::string metadataPattern(const Annotation &A) {
  std::string Operands;
  for (uint64_t Value : A.Values)
    Operands += A.Kind == Annotation::Branch || A.Kind == Annotation::Call
                    ? cat(", i32 ", int32_t(Value))
                    : cat(", i64 ", int64_t(Value));
  switch (A.Kind) {
  case Annotation::Entry:
    return cat("!\"function_entry_count\"", Operands, "{{[^0-9]}}");
  case Annotation::Targets:
    return cat("!\"VP\", i32 0", Operands, "{{[^0-9]}}");
  default:
    return cat("!\"branch_weights\"", Operands, "}");
  }
}

std::vector<std::string> Annotation::checks() const {
  std::vector<std::string> Lines = {checkForDefinition(*Function)};
  if (Instruction) {
    if (!Block->Label.empty())
      Lines.push_back(cat("CHECK: {{^}}", literalPattern(Block->Label), ":"));
    // One line for each call up to this one keeps equal calls apart.
    for (const ir::Instruction &I : Block->Instructions) {
      if (&I == Instruction && Kind == Branch)
        Lines.push_back(I.Opcode == "switch" ? "CHECK: {{^ *}}]"
                                             : cat("CHECK: {{^ *}}", I.Opcode));
      else if (I.Opcode == "invoke")
        Lines.push_back("CHECK: unwind label");
      else if (Kind != Branch && I.isCall())
        Lines.push_back(I.CallsPointer
                            ? "CHECK: call {{[^@]*%[^ (]*[(]}}"
                            : cat("CHECK: call {{.*}}@",
                                  literalPattern(ir::quote(I.Callee)), "("));
      if (&I == Instruction)
        break;
    }
  }
  if (Values.empty() && Kind != Entry) {
    Lines.insert(Lines.end(), {"CHECK-NOT: !prof", "CHECK-SAME: {{$}}"});
    return Lines;
  }
  Annotation Printed = *this;
  if (Values.empty())
    Printed.Values = {~uint64_t(0)};
  Lines.push_back("CHECK-SAME: !prof ![[PROF:[0-9]+]]");
  Lines.push_back(cat("CHECK: ![[PROF]] = !{", metadataPattern(Printed)));
  return Lines;
}

std::vector<Annotation> annotationsOf(const ir::Module &M,
                                      const ir::Function &F) {
  std::vector<Annotation> All = {{Annotation::Entry, &F}};
  if (std::optional<uint64_t> Count = M.entryCount(F))
    All[0].Values = {*Count};
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (I.CallsPointer) {
        All.push_back({Annotation::Targets, &F, &B, &I});
        if (std::optional<ir::ValueProfile> Targets = M.valueProfile(I)) {
          All.back().Values = {Targets->Total};
          for (auto [Guid, Count] : Targets->Targets)
            All.back().Values.insert(All.back().Values.end(), {Guid, Count});
        }
      } else if (I.isCall()) {
        All.push_back({Annotation::Call, &F, &B, &I, M.branchWeights(I)});
      } else if (B.Successors.size() > 1 &&
                 (I.Opcode == "br" || I.Opcode == "switch" ||
                  I.Opcode == "indirectbr")) {
        All.push_back({Annotation::Branch, &F, &B, &I, M.branchWeights(I)});
      }
    }
  return All;
}

bool wasAnnotated(const ir::Module &Prepared, const ir::Module &Loaded,
                  const ir::Function &F) {
  const ir::Function *Before = Prepared.function(F.Name);
  std::optional<uint64_t> Count = Loaded.entryCount(F);
  return Count > 0u && (F.hasAttribute("use-sample-profile") || !Before ||
                        Prepared.entryCount(*Before) != Count);
}

std::vector<uint64_t> meaningOf(const Annotation &A) {
  if (A.Kind != Annotation::Targets || A.Values.empty())
    return A.Values;
  std::vector<uint64_t> Values = {A.Values[0]};
  for (size_t At = 1; At + 1 < A.Values.size(); At += 2)
    if (A.Values[At + 1] != 0 && A.Values[At + 1] != PromotedTarget)
      Values.insert(Values.end(), {A.Values[At], A.Values[At + 1]});
  return Values;
}

bool endsInPromotion(const ir::Function &F, const ir::Block &B) {
  return B.Successors.size() == 2 &&
         F.Blocks[B.Successors[0]].Label.starts_with("if.true.direct_targ");
}

} // namespace miscount
