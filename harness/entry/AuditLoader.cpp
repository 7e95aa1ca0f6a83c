// What miscount audit has clang and lld load. A build may use any LLVM, so this
// uses none: it finds the plugin for the program that it is in, and hands over.
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace fs = std::filesystem;

/// Stands for LLVM's PassPluginLibraryInfo. As it cannot be copied, it is made
/// right where the caller wants it, and its size does not matter.
struct PluginInfo {
  PluginInfo(const PluginInfo &) = delete;
  ~PluginInfo();
};

[[noreturn]] static void die(const std::string &Message) {
  fprintf(stderr, "error: miscount audit: %s\n", Message.c_str());
  _exit(1);
}

static std::vector<char *> pointersTo(std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  Pointers.reserve(Words.size() + 1);
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

/// Starts this command again, with its program from \p Tools.
[[noreturn]] static void runWith(const fs::path &Tools) {
  std::vector<std::string> Words;
  std::ifstream Command("/proc/self/cmdline");
  for (std::string Word; std::getline(Command, Word, '\0');)
    Words.push_back(Word);
  std::string Name = fs::path(Words[0]).filename();
  Words[0] = Tools / (Name.find("lld") != std::string::npos  ? "ld.lld"
                      : Name.find("++") != std::string::npos ? "clang++"
                                                             : "clang");
  execv(Words[0].c_str(), pointersTo(Words).data());
  die("cannot run " + Words[0]);
}

extern "C" {
PluginInfo llvmGetPassPluginInfo() {
  const char *Folder = getenv("MISCOUNT_AUDIT");
  if (!Folder)
    die("its plugin is loaded without its environment");
  std::error_code Problem;
  fs::path Tools = fs::read_symlink("/proc/self/exe", Problem).parent_path();
  if (const char *Wanted = getenv("MISCOUNT_AUDIT_TOOLS");
      Wanted && !fs::equivalent(Wanted, Tools, Problem))
    runWith(Wanted);

  std::string Plugin =
      std::string(Folder) + "/plugin-" + std::to_string(fs::hash_value(Tools));
  if (!fs::exists(Plugin, Problem)) {
    std::vector<std::string> Words = {std::string(Folder) + "/miscount",
                                      "audit-plugin", Tools, Plugin};
    if (pid_t Child = 0;
        !posix_spawn(&Child, Words[0].c_str(), nullptr, nullptr,
                     pointersTo(Words).data(), environ))
      waitpid(Child, nullptr, 0);
  }
  void *Library = dlopen(Plugin.c_str(), RTLD_NOW);
  if (!Library)
    die(dlerror());
  return reinterpret_cast<PluginInfo (*)()>(
      dlsym(Library, "llvmGetPassPluginInfo"))();
}
}
