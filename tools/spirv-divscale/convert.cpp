#include "convert.h"

#include "driver/files.h"
#include "opt/assembly.h"
#include "opt/session.h"

namespace divscale::tool {

Converted convert(const Command& command, const std::string& input, driver::Pipeline& pipeline, driver::Log& log) {
  std::string bytes = driver::read_file(input);
  auto decoded = driver::decode_input(bytes);
  const auto* assembly = std::get_if<driver::Assembly>(&decoded);
  const driver::Words original = assembly != nullptr ? opt::assemble(assembly->text, log.subject(), command.settings)
                                                     : std::get<driver::Words>(std::move(decoded));

  driver::Words words = original;
  opt::Session session(command.settings, original, log);
  try {
    pipeline.run(words, [&](const driver::Passes& flags, driver::Words& now) { session.run_passes(flags, now); });
  } catch (const driver::Error&) {
    if (pipeline.fusion_failed()) pipeline.explain();
    throw;
  }
  session.finish(words);
  pipeline.explain();

  const bool changed = words != original;
  if (changed || command.emit_text != (assembly != nullptr)) {
    bytes = command.emit_text ? opt::disassemble(words) : driver::little_endian_bytes(words);
  }
  return {std::move(bytes), changed};
}

}  // namespace divscale::tool
