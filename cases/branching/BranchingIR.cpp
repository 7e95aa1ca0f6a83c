#include "cases/branching/Branching.h"
#include <set>

namespace miscount {

using Block = BranchingBlock;

namespace {

class BranchingWriter {
public:
  explicit BranchingWriter(const Branching &Program);
  std::string module();

private:
  void add(const Twine &Instruction) {
    Code += cat("  ", Instruction.str(), "\n");
  }
  std::string compute(const Twine &Instruction) {
    std::string Name = cat("%t", Names++);
    add(Name + " = " + Instruction);
    return Name;
  }
  std::string global(StringRef Name) const {
    return cat(Program.isForGPU() ? "ptr addrspace(1) @" : "ptr @", Name);
  }
  std::string input(StringRef Type);
  std::string callee(unsigned Variant, StringRef Attributes = "");
  std::string valueOf(const FreshTest &Test);
  void writeSelect(const Action &Act);
  void write(const Action &Act);
  void writeSwitch(const Block &B, StringRef Weights);
  void writeEnding(const Block &B, unsigned Position);

  const Branching &Program;
  /// With each way's target as a position in the function.
  std::vector<Block> Blocks;
  /// The entries of each block's phi.
  std::vector<std::vector<std::string>> Incoming;
  std::set<std::string> Declarations;
  std::string Code, Value;
  unsigned Names = 0;
  bool HasInvoke = false;
};

} // namespace

BranchingWriter::BranchingWriter(const Branching &Program)
    : Program(Program), Blocks(Program.Blocks), Incoming(Blocks.size()) {
  size_t Last = Blocks.size() - 1;
  if (Blocks[Last].Ending < Block::Return)
    Blocks[Last].Ending = Block::Return;
  for (auto [Position, B] : llvm::enumerate(Blocks)) {
    if (B.Ending >= Block::Return) {
      B.Ways.clear();
      continue;
    }
    if (Program.isForGPU() && B.Ending >= Block::IndirectBranch)
      B.Ending = Block::Switch;
    for (Way &Each : B.Ways)
      Each.Target = 1 + Each.Target % Last;
    Way &Forward = B.Ways[B.Forward % B.Ways.size()];
    if (Forward.Target <= Position)
      Forward.Target = Position + 1;
    // Loops of more trips leave the solver too few digits.
    for (const Way &Each : B.Ways)
      if (Each.Target <= Position)
        Forward.Weight = std::max(Forward.Weight, Each.Weight / 200 + 1);
    Forward.Weight = std::max(Forward.Weight, 1u);
  }
}

std::string BranchingWriter::input(StringRef Type) {
  std::string Address = global("in");
  if (Program.isForGPU() && Program.IsDivergent) {
    Declarations.insert("declare i32 @llvm.amdgcn.workitem.id.x()");
    Address = "ptr addrspace(1) " +
              compute("getelementptr i64, " + Address + ", i32 " +
                      compute("call i32 @llvm.amdgcn.workitem.id.x()"));
  }
  return compute("load volatile " + Type + ", " + Address);
}

std::string BranchingWriter::callee(unsigned Variant, StringRef Attributes) {
  std::string Name = !Attributes.empty() ? "@fail"
                     : Variant % 4       ? cat("@shared", Variant % 4)
                                         : cat("@mark", Names++);
  Declarations.insert(cat("declare void ", Name, "()", Attributes));
  return Name + "()";
}

std::string BranchingWriter::valueOf(const FreshTest &Test) {
  static constexpr StringRef Integers[] = {"eq", "ne", "slt", "ugt"},
                             Floats[] = {"olt", "oeq", "une", "one"};
  unsigned Predicate = Test.Variant % 4, Constant = Test.Variant / 4;
  switch (Test.What) {
  case FreshTest::Integer:
    return compute(cat("icmp ", Integers[Predicate], " i32 ", input("i32"),
                       ", ", Constant));
  case FreshTest::Bit:
    return compute(cat(
        "icmp ", Integers[Predicate % 2], " i32 ",
        compute(cat("and i32 ", input("i32"), ", ", 1 << Constant)), ", 0"));
  case FreshTest::Float:
    return compute(cat("fcmp ", Floats[Predicate], " double ", input("double"),
                       ", ", Constant, ".0"));
  case FreshTest::Not:
    return compute("xor i1 " + valueOf(Test.Parts[0]) + ", true");
  default:
    break;
  }
  std::string Left = valueOf(Test.Parts[0]), Right = valueOf(Test.Parts[1]);
  bool IsAnd = Test.What == FreshTest::And;
  if (!Test.IsLogical)
    return compute(cat(IsAnd ? "and" : "or", " i1 ", Left, ", ", Right));
  return compute(cat("select i1 ", Left, ", i1 ", IsAnd ? Right : "true",
                     ", i1 ", IsAnd ? "false" : Right));
}

static std::string weightsText(ArrayRef<uint32_t> Weights) {
  std::string Text = ", !prof !{!\"branch_weights\"";
  for (uint32_t Weight : Weights)
    Text += cat(", i32 ", Weight);
  return Text + "}";
}

void BranchingWriter::writeSelect(const Action &Act) {
  StringRef Type = Act.What == Action::FloatSelect ? "double" : "i32";
  std::string Condition = valueOf({FreshTest::Integer, Act.Variant});
  std::string Ways[] = {Type == "i32" ? Value : input(Type), input(Type)};
  if (Act.What == Action::LoadSelect)
    Ways[1] = compute("load i32, " + global("out"));
  if (Act.What == Action::DivisionSelect)
    Ways[1] = compute(cat(
        "fptosi float ",
        compute(cat("fdiv float ",
                    compute("sitofp i32 " + Ways[1] + " to float"), ", 3.0")),
        " to i32"));
  bool Swaps = Act.Variant & 1;
  Value = compute(cat("select i1 ", Condition, ", ", Type, " ", Ways[Swaps],
                      ", ", Type, " ", Ways[!Swaps],
                      weightsText({Act.Taken, Act.Untaken})));
  if (Type != "i32")
    Value = compute("fptosi double " + Value + " to i32");
}

void BranchingWriter::write(const Action &Act) {
  static constexpr StringRef Opcodes[] = {"add", "xor", "mul", "shl"};
  switch (Act.What) {
  case Action::Call:
    return add("call void " + callee(Act.Variant));
  case Action::Store:
    return add(cat("store ", Act.Variant & 4 ? "volatile " : "", "i32 ",
                   Act.Variant % 4 ? cat(Act.Variant % 4) : Value, ", ",
                   global("out")));
  case Action::Arithmetic:
    Value = compute(
        cat(Opcodes[Act.Variant % 4], " i32 ", Value, ", ", 3 + Act.Variant));
    return;
  case Action::CountZeros:
    Declarations.insert("declare i32 @llvm.cttz.i32(i32, i1)");
    Value = compute("call i32 @llvm.cttz.i32(i32 " + Value + ", i1 false)");
    return;
  case Action::CompareMemory:
    if (Program.isForGPU())
      return;
    Declarations.insert("declare i32 @memcmp(ptr, ptr, i64)");
    Value = compute(
        cat("call i32 @memcmp(ptr @in, ptr @out, i64 ", 9 + Act.Variant, ")"));
    return;
  case Action::Divide: {
    std::string Dividend = input("i64");
    Value = compute("trunc i64 " +
                    compute(cat("udiv i64 ", Dividend, ", ", input("i64"))) +
                    " to i32");
    return;
  }
  case Action::Atomic:
    Value = compute(
        cat("atomicrmw nand ", global("out"), ", i32 ", Value, " seq_cst"));
    return;
  default:
    return writeSelect(Act);
  }
}

void BranchingWriter::writeSwitch(const Block &B, StringRef Weights) {
  static constexpr StringRef Types[] = {"i32", "i32", "i64", "i16"};
  static constexpr int Starts[] = {0, 1, 40, -7};
  StringRef Type = Types[B.Variant % 4];
  bool IsCovered = B.Ending == Block::CoveredSwitch;
  std::string Cases,
      Default = IsCovered ? cat("never", Names++) : cat("b", B.Ways[0].Target);
  int64_t Next = Starts[B.Variant / 4];
  for (const Way &Each : llvm::drop_begin(B.Ways, !IsCovered)) {
    // No two cases may wrap to one value.
    Next += Type == "i16" ? Each.Gap % 1000 : Each.Gap;
    Cases += cat(" ", Type, " ", Next++, ", label %b", Each.Target);
  }
  add(cat("switch ", Type, " ", input(Type), ", label %", Default, " [", Cases,
          " ]", Weights));
  if (IsCovered)
    Code += cat(Default, ":\n  unreachable\n");
}

void BranchingWriter::writeEnding(const Block &B, unsigned Position) {
  std::vector<uint32_t> Counts(B.Ending == Block::CoveredSwitch);
  std::vector<std::string> Labels;
  for (auto [Index, Each] : llvm::enumerate(B.Ways)) {
    Counts.push_back(Each.Weight);
    Labels.push_back(cat("label %b", Each.Target));
    Incoming[Each.Target].push_back(
        cat("[ ", Value, B.Ending == Block::Invoke && Index ? ", %pad" : ", %b",
            Position, " ]"));
  }
  std::string Weights = B.LacksWeights ? "" : weightsText(Counts);
  switch (B.Ending) {
  case Block::Jump:
    return add("br " + Labels[0]);
  case Block::Branch:
    return add(cat("br i1 ", valueOf(B.Test), ", ", Labels[0], ", ", Labels[1],
                   Weights));
  case Block::Switch:
  case Block::CoveredSwitch:
    return writeSwitch(B, Weights);
  case Block::IndirectBranch: {
    std::set<std::string> Addresses;
    for (const Way &Each : B.Ways)
      Addresses.insert(cat("ptr blockaddress(@f, %b", Each.Target, ")"));
    Declarations.insert(cat("@labels", Position, " = constant [",
                            Addresses.size(), " x ptr] [",
                            llvm::join(Addresses, ", "), "]"));
    return add(cat("indirectbr ptr ", input("ptr"), ", [",
                   llvm::join(Labels, ", "), "]", Weights));
  }
  case Block::Invoke:
    HasInvoke = true;
    add(cat("invoke void ", callee(B.Variant), " to ", Labels[0],
            " unwind label %pad", Position, Weights));
    Code += cat("pad", Position, ":\n");
    compute("landingpad { ptr, i32 } catch ptr null");
    return add("br " + Labels[1]);
  case Block::Abort:
    add("call void " + callee(0, " noreturn"));
    return add("unreachable");
  case Block::TailCall:
    add("tail call void " + callee(B.Variant));
    return add("ret void");
  case Block::Return:
    if (Value != "%x")
      add(cat("store volatile i32 ", Value, ", ", global("out")));
    return add("ret void");
  }
}

std::string BranchingWriter::module() {
  static constexpr StringRef Machines[] = {
      "x86_64-unknown-linux-gnu",  "aarch64-unknown-linux-gnu",
      "aarch64-unknown-linux-gnu", "x86_64-unknown-linux-gnu",
      "i686-unknown-linux-gnu",    "amdgcn-amd-amdhsa",
      "amdgcn-amd-amdhsa"};
  static constexpr StringRef Sizes[] = {"", " optsize", " optsize minsize"};
  std::vector<std::string> Bodies;
  for (auto [Position, B] : llvm::enumerate(Blocks)) {
    Value = Program.HasPhis && Position ? cat("%v", Position) : "%x";
    for (const Action &Act : B.Actions)
      write(Act);
    if (!Program.HasPhis && Value != "%x" && B.Ending != Block::Return)
      add(cat("store i32 ", Value, ", ", global("out")));
    writeEnding(B, Position);
    Bodies.push_back(std::exchange(Code, ""));
  }

  std::string Text =
      cat("target triple = \"", Machines[Program.Machine], "\"\n\ndefine ",
          Program.isForGPU() ? "amdgpu_kernel " : "", "void @f(i32 %x)",
          Sizes[Program.Size],
          HasInvoke ? " personality ptr @__gxx_personality_v0" : "",
          " !prof !{!\"function_entry_count\", i64 100000} {\n");
  for (auto [Position, Body, Entries] : llvm::enumerate(Bodies, Incoming)) {
    Text += cat("b", Position, ":\n");
    if (Program.HasPhis && Position)
      Text += cat("  %v", Position,
                  Entries.empty() ? " = add i32 %x, 1"
                                  : " = phi i32 " + llvm::join(Entries, ", "),
                  "\n");
    Text += Body;
  }
  StringRef Space = Program.isForGPU() ? "addrspace(1) " : "";
  Text += cat("}\n\n", llvm::join(Declarations, "\n"), "\n",
              HasInvoke ? "declare i32 @__gxx_personality_v0(...)\n" : "",
              "@in = external dso_local ", Space, "global [4 x i64]\n",
              "@out = external dso_local ", Space, "global [4 x i64]\n");
  if (Program.HasSummary)
    Text += R"(
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"},
  !{!"TotalCount", i64 1000000}, !{!"MaxCount", i64 100000},
  !{!"MaxInternalCount", i64 100000}, !{!"MaxFunctionCount", i64 100000},
  !{!"NumCounts", i64 10}, !{!"NumFunctions", i64 1},
  !{!"DetailedSummary", !{!{i32 990000, i64 20000, i32 1},
                          !{i32 999999, i64 2000, i32 2}}}}}
)";
  return Text;
}

std::string lowerToIR(const Branching &Program) {
  return BranchingWriter(Program).module();
}

} // namespace miscount
