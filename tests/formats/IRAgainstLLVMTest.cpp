// The IR reader agrees with LLVM's parser, or says that it does not understand.
#include "BuildConfig.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "tests/formats/ReaderComparison.h"
#include "llvm/Support/FileSystem.h"
#include <cstdlib>

using namespace miscount;
using namespace miscount::test;

namespace {

void expectAllUnderstood(const ReaderComparison &Totals,
                         ArrayRef<const char *> KindsMet) {
  llvm::outs() << Totals.summary() << "\n";
  EXPECT_EQ(Totals.Unsupported, std::vector<std::string>());
  for (const char *Kind : KindsMet)
    EXPECT_GT(Totals.Compared.count(Kind) ? Totals.Compared.at(Kind) : 0, 0u)
        << "no input had " << Kind;
}

TEST(IRAgainstLLVM, GeneratedCases) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  ReaderComparison Totals;
  for (Target T : AllTargets)
    for (uint64_t Seed = 1; Seed <= 30; ++Seed) {
      Session S(*LLVM);
      Case C = generatedCase(T, Seed, S);
      if (C.IsMIR || C.Modules.empty())
        continue;
      std::string Name = cat(nameOf(T), " seed ", Seed);
      for (const std::string &Module : C.Modules)
        Totals.comparePrinted(Name, Module);
      runTarget(C, S);
      for (const miscount::Run &Step : S.history()) {
        if (Step.finished() && Step.Asked.Tool == Job::Optimize)
          Totals.compare(Name, Step.Seen.Output);
        for (const std::string &Module : Step.Seen.Link.Imported)
          Totals.compare(Name, Module);
      }
    }
  expectAllUnderstood(Totals, {"invokes", "indirect calls", "inlined frames",
                               "discriminators", "entry counts", "weights",
                               "value profiles", "probes", "descriptors"});
  EXPECT_EQ(Totals.UnknownTypes, 0u);
}

constexpr StringRef Exceptions = R"(
struct Shape {
  virtual ~Shape();
  virtual int area(int Scale) const = 0;
};
struct Guard {
  Guard();
  ~Guard();
};
struct Pair { long First; double Second; };
using Floats = float __attribute__((vector_size(16)));
Pair split(int);
thread_local int Depth;

template <typename T> inline T twice(T Value) { return Value + Value; }

int measure(const Shape &S, int Kind, int (*Adjust)(int, ...), Floats F) {
  static Guard Once;
  Guard Local;
  try {
    switch (Kind) {
    case 0: return twice(S.area(1));
    case 1: throw Kind;
    case 7: return Adjust(Kind, "label %x, !dbg !1 ; (");
    }
    for (int I = 0; __builtin_expect(I < Kind, 1); ++I)
      Depth += twice(F)[I & 3] + split(I).Second;
  } catch (int Code) {
    return __atomic_fetch_add(&Depth, Code, __ATOMIC_SEQ_CST);
  } catch (...) {
    delete &S;
    throw;
  }
  asm goto("# label %%y to @f(" :::: Done);
  return [&] { return S.area(Kind); }();
Done:
  return 0;
}
)";

// The few declarations stand in for <coroutine>, so that no library is needed.
constexpr StringRef Coroutines = R"(
namespace std {
template <typename R, typename...> struct coroutine_traits : R {};
template <typename P = void> struct coroutine_handle {
  void *Frame;
  static coroutine_handle from_address(void *F) noexcept { return {F}; }
  void *address() const noexcept { return Frame; }
  operator coroutine_handle<>() const noexcept { return {Frame}; }
};
}
struct Transfer {
  bool await_ready() noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<>) noexcept;
  void await_resume() noexcept {}
};
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    Transfer initial_suspend() { return {}; }
    Transfer final_suspend() noexcept { return {}; }
    Transfer yield_value(int);
    void return_void() {}
    void unhandled_exception();
  };
};
struct Guard { ~Guard(); };
int next(int);

Task count(int Limit) {
  Guard Local;
  for (int I = 0; I < Limit; I = next(I))
    try {
      co_yield next(I);
    } catch (int) {
      co_return;
    }
}
)";

TEST(IRAgainstLLVM, ClangsCxx) {
  std::string Clang = MISCOUNT_LLVM_TOOLS "/clang";
  if (!llvm::sys::fs::can_execute(Clang))
    GTEST_SKIP() << Clang << " is not installed";
  const std::vector<std::string> Builds[] = {
      {"-O0", "-fno-discard-value-names"},
      {"-O2", "-Xclang", "-disable-llvm-passes"},
      {"-O2", "-fdebug-info-for-profiling"},
      {"-O2", "-fpseudo-probe-for-profiling"}};
  ScratchFolder Folder;
  ReaderComparison Totals;
  for (StringRef Source : {Exceptions, Coroutines})
    for (StringRef Triple : {"x86_64-linux-gnu", "x86_64-windows-msvc"})
      for (std::vector<std::string> Words : Builds) {
        must(writeFile(Folder / "a.cpp", Source));
        Words.insert(Words.end(), {cat("--target=", Triple), "-std=c++20", "-g",
                                   "-S", "-emit-llvm", "a.cpp", "-o", "a.ll"});
        ChildResult Compiled = runProgram(Clang, Words, Folder.path(), 60);
        ASSERT_EQ(Compiled.Status, 0) << Compiled.Log;
        Totals.compare(llvm::join(Words, " "), must(readFile(Folder / "a.ll")));
      }
  expectAllUnderstood(Totals, {"invokes", "indirect calls", "inlined frames",
                               "discriminators", "weights", "probes"});
  EXPECT_EQ(Totals.Agreed, 16u);
  EXPECT_EQ(Totals.UnknownTypes, 0u);
}

/// The tests on profiles, inlining and syntax, and a sample of the others. With
/// MISCOUNT_ALL_LLVM_TESTS set, all of them.
std::vector<std::string> chooseLLVMTests(StringRef Root) {
  constexpr size_t Stride = 25;
  static constexpr StringRef Relevant[] = {"/Transforms/SampleProfile/",
                                           "/Transforms/PGOProfile/",
                                           "/Transforms/Coroutines/",
                                           "/Transforms/Inline/",
                                           "/Assembler/",
                                           "/Feature/",
                                           "/DebugInfo/Generic/"};
  std::vector<std::string> All, Chosen;
  std::error_code Problem;
  for (llvm::sys::fs::recursive_directory_iterator Entry(Root, Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    if (StringRef(Entry->path()).ends_with(".ll"))
      All.push_back(Entry->path().substr(Root.size()));
  llvm::sort(All);
  if (std::getenv("MISCOUNT_ALL_LLVM_TESTS"))
    return All;
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (Index % Stride == 0 || llvm::any_of(Relevant, [&](StringRef Folder) {
          return StringRef(All[Index]).starts_with(Folder);
        }))
      Chosen.push_back(All[Index]);
  return Chosen;
}

TEST(IRAgainstLLVM, LLVMsOwnTests) {
  std::string Root = MISCOUNT_LLVM_SOURCE "/test";
  if (StringRef(MISCOUNT_LLVM_SOURCE).empty() ||
      !llvm::sys::fs::is_directory(Root))
    GTEST_SKIP() << "this build has no source of LLVM with its tests";
  ReaderComparison Totals;
  for (const std::string &Path : chooseLLVMTests(Root))
    Totals.comparePrinted(Path, must(readFile(Root + Path)));
  llvm::outs() << Totals.summary() << "\n";
  EXPECT_GT(Totals.Agreed, 1500u);
  EXPECT_LE(Totals.Unsupported.size(), Totals.Agreed / 500);
  EXPECT_LE(Totals.UnknownTypes, Totals.Compared["instructions"] / 1000);
}

} // namespace
