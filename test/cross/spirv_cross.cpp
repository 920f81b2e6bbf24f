#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "translators.h"

namespace divscale::judge {
namespace {

// A folder with the module in it, as in.spv.
class Workshop {
 public:
  explicit Workshop(const Words& module) {
    std::filesystem::create_directories(folder_);
    std::ofstream(folder_ / "in.spv", std::ios::binary)
        .write(reinterpret_cast<const char*>(module.data()),
               static_cast<std::streamsize>(std::span(module).size_bytes()));
  }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() { std::filesystem::remove_all(folder_); }

  std::string cross(const std::string& flags) const {
    run("'" DIVSCALE_SPIRV_CROSS "' in.spv --output text " + flags);
    return read("text");
  }

  Words compile(const std::string& flags) const {
    run("'" DIVSCALE_GLSLANG "' --quiet -V --target-env vulkan1.1 -S comp text -o out.spv " + flags);
    return read_module(folder_ / "out.spv");
  }

 private:
  void run(const std::string& command) const {
    if (std::system(("cd '" + folder_.string() + "' && " + command + " >log 2>&1").c_str()) != 0)
      throw std::runtime_error(command + ": " + read("log"));
  }

  std::string read(const char* name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name).rdbuf();
    return text.str();
  }

  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("divscale-cross-" + std::to_string(getpid()));
};

}  // namespace

Words through_glsl(const Words& module) {
  const Workshop shop(module);
  shop.cross("--vulkan-semantics");
  return shop.compile("");
}

Words through_hlsl(const Words& module) {
  const Workshop shop(module);
  shop.cross("--hlsl --shader-model 50");
  return shop.compile("-D -e main");
}

std::string to_msl(const Words& module) { return Workshop(module).cross("--msl"); }

}  // namespace divscale::judge
