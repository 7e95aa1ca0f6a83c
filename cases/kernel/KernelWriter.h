// Writes a kernel as IR.
#pragma once

#include "cases/kernel/Kernel.h"
#include <set>

namespace miscount::kernel {

unsigned elementBytes(unsigned Bytes);
/// Such as "<2 x i32>", or "v2i32" within the name of an intrinsic.
std::string typeOf(unsigned Bytes, bool Mangled = false, bool IsFloat = false);

struct Value {
  std::string Name;
  unsigned Bytes = 4;
  bool IsUsed = false;
};

/// A pointer, or the offset into a buffer or an image.
struct Address {
  KernelBase::SpaceKind Space;
  std::string Name;
  /// The number of the base whose object or descriptor it uses.
  unsigned Object;
  uint8_t Form;

  bool isPointer() const { return Space < KernelBase::Buffer; }
};

class KernelWriter {
public:
  KernelWriter(const Kernel &K, const Processor &Chip, const Capabilities &Caps)
      : K(K), Chip(Chip), Caps(Caps) {}
  std::string module();

private:
  template <typename... Pieces> void line(const Pieces &...Parts) {
    Body += cat("  ", Parts..., Location, "\n");
  }
  template <typename... Pieces> std::string define(const Pieces &...Parts) {
    std::string Name = cat("%v", NextName++);
    line(Name, " = ", Parts...);
    return Name;
  }
  using Arguments = std::vector<std::pair<std::string, std::string>>;
  std::string call(StringRef Type, StringRef Intrinsic, const Arguments &With);

  std::string pointerType(KernelBase::SpaceKind Space,
                          StringRef To = "i8") const;
  std::string advanced(const Address &From, StringRef Bytes);
  std::string pointerTo(const Address &From, int Offset, StringRef Type);
  std::string scalar(unsigned Back);
  std::string data(unsigned Back, unsigned Bytes);

  // In KernelAccesses.cpp.
  void addBase(const KernelBase &Base);
  void accessMemory(const KernelStep &Step, const Address &At, unsigned Index);
  void accessBuffer(const KernelStep &Step, const Address &At, unsigned Index);
  void accessImage(const KernelStep &Step, const Address &At, unsigned Index);
  void accessScalarBuffer(const KernelStep &Step, const Address &At,
                          unsigned Index);
  void loadToLDS(const KernelStep &Step);
  void addAccesses(const KernelStep &Step);

  // In KernelComputation.cpp.
  std::string accumulatorType() const;
  void multiplyMatrices(const KernelStep &Step);
  void compute(const KernelStep &Step, unsigned Index);
  void addAssembly(const KernelStep &Step);
  void addHint(const KernelStep &Step);

  void addStep(const KernelStep &Step);
  void openBlock(const KernelStep &Step);
  void closeBlock();
  void storeResults(size_t From);

  const Kernel &K;
  const Processor &Chip;
  const Capabilities &Caps;
  std::string Parameters, Globals, Body;
  std::set<std::string> Declarations;
  std::vector<Address> Bases;
  std::vector<Value> Values;
  unsigned NextName = 0, OutputBytes = 0, Blocks = 0;
  /// Within a conditional block or loop: how many values came before it.
  std::optional<size_t> OuterValues;
  bool IsLoop = false;
  /// The attachment that each instruction of this step gets.
  std::string Location;
  /// Empty unless the kernel multiplies matrices. The second is its value
  /// before the open block.
  std::string Accumulator, OuterAccumulator;
};

} // namespace miscount::kernel
