#include "convert.h"

#include "frontend/files.h"
#include "opt/assembly.h"
#include "opt/session.h"

namespace divscale::tool {

Converted convert(const Command& command, const std::string& input, frontend::Pipeline& pipeline, frontend::Log& log) {
  std::string bytes = frontend::read_file(input);
  auto decoded = frontend::decode_input(bytes);
  const auto* assembly = std::get_if<frontend::Assembly>(&decoded);
  const frontend::Words original = assembly != nullptr ? opt::assemble(assembly->text, log.subject(), command.settings)
                                                       : std::get<frontend::Words>(std::move(decoded));

  frontend::Words words = original;
  opt::Session session(command.settings, original, log);
  try {
    pipeline.run(words, [&](const frontend::Passes& flags, frontend::Words& now) { session.run_passes(flags, now); });
  } catch (const frontend::Error&) {
    if (pipeline.fusion_failed()) pipeline.explain();
    throw;
  }
  session.finish(words);
  pipeline.explain();

  const bool changed = words != original;
  if (changed || command.emit_text != (assembly != nullptr)) {
    bytes = command.emit_text ? opt::disassemble(words) : frontend::little_endian_bytes(words);
  }
  return {std::move(bytes), changed};
}

}  // namespace divscale::tool
