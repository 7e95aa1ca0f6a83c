// A user's project in a folder: sources, a Makefile and a real profile.
#pragma once

#include "tests/cli/Program.h"

namespace miscount::test {

class TrainedProgram : public ProgramTest {
protected:
  /// Writes the project, and trains it in a build with \p Generate. From then
  /// on, make builds with the profile and \p Flags.
  void train(StringRef Flags = "", StringRef Generate = "-fprofile-generate") {
    file("main.cpp", Main);
    file("größe.cpp", Library);
    file("Makefile", Makefile);
    file("flags.mk", cat("FLAGS = ", Generate));
    Answer Trained =
        shell("make && LLVM_PROFILE_FILE=%m.profraw ./program && make clean && "
              "llvm-profdata merge *.profraw -o a.profdata && rm *.profraw");
    ASSERT_EQ(Trained.Status, 0) << Trained.Errors;
    file("flags.mk", cat("FLAGS = -fprofile-use=a.profdata ", Flags));
  }

  /// The branch in line 4 goes its first way once in ten times.
  std::string Library = R"(volatile int Seldom, Often;
[[gnu::noinline]] void seldom() { Seldom = Seldom + 1; }
void step(int I) {
  if (I % 10 == 0)
    seldom();
  else
    Often = I;
  Often = Seldom;
}
)";
  std::string Main = R"(void step(int);
volatile int Rounds = 10000;
int main() {
  for (int I = 0; I < Rounds; ++I)
    step(I);
}
)";
  std::string Makefile = R"(include flags.mk
program: main.o größe.o
	clang++ -O2 $(FLAGS) -fuse-ld=lld $^ -o $@
%.o: %.cpp
	clang++ -O2 $(FLAGS) -fPIC -MJ $@.json -c $< -o $@
compile_commands.json: program
	(echo '['; cat *.o.json | sed '$$s/,$$//'; echo ']') >$@
clean:
	rm -f program *.o *.so
)";
};

} // namespace miscount::test
