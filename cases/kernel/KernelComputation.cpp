// A kernel's arithmetic, assembly and scheduling hints in IR.
#include "cases/kernel/KernelWriter.h"

namespace miscount::kernel {

std::string KernelWriter::accumulatorType() const {
  return typeOf(Chip.Generation >= 11 && !K.IsWave64 ? 32 : 16, false, true);
}

void KernelWriter::multiplyMatrices(const KernelStep &Step) {
  std::string Type = accumulatorType();
  auto Operand = [&](unsigned Back, StringRef OfType, unsigned Bytes) {
    return std::pair(OfType.str(), define("bitcast ", typeOf(Bytes), " ",
                                          data(Back, Bytes), " to ", OfType));
  };
  Arguments With;
  if (Chip.hasMFMA()) {
    bool TakesHalves = Step.Variant % 2;
    for (unsigned Back : {1U, unsigned(Step.DataFrom)})
      With.push_back(TakesHalves ? Operand(Back, "<4 x half>", 8)
                                 : Operand(Back, "float", 4));
    With.emplace_back(Type, Accumulator);
    With.resize(With.size() + 3, {"i32", "0"});
    Accumulator =
        call(Type, TakesHalves ? "mfma.f32.16x16x16f16" : "mfma.f32.16x16x4f32",
             With);
  } else if (Chip.Generation >= 11) {
    unsigned Bytes = Chip.Generation == 11 || Chip.isGfx125() ? 32
                     : K.IsWave64                             ? 8
                                                              : 16;
    for (unsigned Back : {1U, unsigned(Step.DataFrom)}) {
      if (Chip.isGfx125())
        With.emplace_back("i1", "false");
      With.push_back(Operand(Back, cat("<", Bytes / 2, " x half>"), Bytes));
    }
    if (Chip.isGfx125())
      With.emplace_back("i16", "0");
    With.emplace_back(Type, Accumulator);
    With.resize(With.size() + (Chip.isGfx125() ? 2 : 0), {"i1", "false"});
    // The parser adds the types to the name, which releases spell differently.
    Accumulator = call(Type,
                       Chip.isGfx125() ? "wmma.f32.16x16x32.f16"
                                       : "wmma.f32.16x16x16.f16",
                       With);
  } else {
    std::string Factor = Operand(1, Type, 16).second;
    std::string Product =
        define("fmul contract ", Type, " ", Factor, ", ", Factor);
    Accumulator =
        define("fadd contract ", Type, " ", Product, ", ", Accumulator);
  }
}

void KernelWriter::compute(const KernelStep &Step, unsigned Index) {
  if (Step.What == KernelStep::MatrixMultiply)
    return multiplyMatrices(Step);
  std::string Result;
  if (Step.What == KernelStep::Arithmetic) {
    std::string Left = scalar(1), Right = scalar(Step.DataFrom);
    Result =
        define(Step.Variant % 2 ? "mul" : "add", " i32 ", Left, ", ", Right);
  } else if (Step.What == KernelStep::Constant) {
    Result = define("xor i32 %lane, ", 100 + Step.Offset + Index);
  } else {
    std::string Source =
        define("bitcast i32 ", scalar(Step.DataFrom), " to float");
    Result = call("float", Step.Variant % 2 ? "rcp.f32" : "sin.f32",
                  {{"float", Source}});
    Result = define("bitcast float ", Result, " to i32");
  }
  Values.push_back({Result});
}

void KernelWriter::addAssembly(const KernelStep &Step) {
  StringRef Effect = Step.Variant % 2 ? "sideeffect " : "";
  if (Step.Variant >= 4)
    return line("call void asm sideeffect \"s_nop 0\", \"",
                Step.Variant % 2 ? "~{memory}" : "", "\"()");
  Values.push_back(
      {define("call i32 asm ", Effect, "\"v_mov_b32 $0, $1\", \"=v,v\"(i32 ",
              scalar(Step.DataFrom), ")")});
}

void KernelWriter::addHint(const KernelStep &Step) {
  if (Step.What == KernelStep::SchedulingBarrier && Caps.SchedulingBarriers) {
    call("void", "sched.barrier", {{"i32", cat(schedulingMask(Step))}});
  } else if (Step.What == KernelStep::GroupBarrier && Caps.SchedulingGroups) {
    Arguments With;
    for (unsigned Operand : groupOperands(Step))
      With.emplace_back("i32", cat(Operand));
    call("void", "sched.group.barrier", With);
  } else if (Step.What == KernelStep::InterleaveHint && Caps.SchedulingGroups) {
    call("void", "iglp.opt", {{"i32", cat(interleaveStrategy(Step, Caps))}});
  }
}

} // namespace miscount::kernel
