#include "judge/checks/verify.h"

#include <ostream>

#include "judge/console.h"
#include "judge/report/behaviour.h"

namespace divscale::judge {
namespace {

constexpr size_t name_columns = 60;
constexpr size_t count_columns = 16;

}  // namespace

std::optional<std::string> Gate::obstacle(std::span<const uint32_t> words, const Format& format, bool trusts_fma,
                                          bool trusts_ieee) {
  if (const auto feature = device_.missing_feature(words)) return "the device lacks " + *feature;
  if (!trusts_fma || trust_fma_) return std::nullopt;
  const auto [known, is_new] = distrust_.try_emplace({format.width, trusts_ieee});
  if (!is_new) return known->second;
  Behaviour probe(device_, format);
  if (!probe.fma_is_fused()) return known->second = "Fma is not fused";
  if (trusts_ieee && !probe.is_ieee()) return known->second = "the device's arithmetic is not IEEE 754's";
  return std::nullopt;
}

Scoreboard::Scoreboard(std::ostream& out, const device::Info& info) : out_(out) {
  out_ << info.name << ", " << info.driver << "\n\n"
       << left("operation", name_columns) << right("cases", count_columns) << right("mismatches", count_columns)
       << std::endl;
}

void Scoreboard::add(const std::string& name, const Outcome& outcome) {
  if (outcome.cases == 0) return fail(name, "no case was judged");
  ++rows_;
  cases_ += outcome.cases;
  wrong_ += outcome.wrong;
  if (outcome.wrong != 0) ++failed_;
  out_ << left(name, name_columns) << right(std::to_string(outcome.cases), count_columns)
       << right(std::to_string(outcome.wrong), count_columns) << '\n';
  for (const std::string& example : outcome.examples) out_ << "    " << example << '\n';
  if (outcome.digest != 0)
    out_ << "    " << outcome.inexact << " are not correctly rounded; the results' digest is "
         << f32.hex(outcome.digest) << '\n';
  out_.flush();
}

void Scoreboard::skip(const std::string& name, const std::string& reason) {
  ++skipped_;
  out_ << left(name, name_columns) << " skipped: " << reason << std::endl;
}

void Scoreboard::fail(const std::string& name, const std::string& reason) {
  ++rows_;
  ++failed_;
  out_ << left(name, name_columns) << " failed: " << reason << std::endl;
}

bool Scoreboard::finish() {
  const bool passed = failed_ == 0 && cases_ != 0;
  out_ << '\n'
       << (passed ? "PASSED: " : "FAILED: ") << wrong_ << " mismatches in " << cases_ << " cases; " << rows_
       << " rows run, " << failed_ << " failed, " << skipped_ << " skipped" << std::endl;
  return passed;
}

bool verify(device::Device& device, const std::vector<Check>& rows, const VerifyOptions& options, std::ostream& out) {
  const std::vector<Check> checks = filter_rows(rows, options.filters);
  Gate gate(device, options.trust_fma);
  Scoreboard board(out, device.info());
  for (size_t i = 0; i < checks.size(); ++i) {
    const Check& check = checks[i];
    if (const char* feature = device.info().missing_for(check.stage)) {
      board.skip(check.name, std::string("the device lacks ") + feature);
      continue;
    }
    try {
      const Words words = check.program.build();
      if (const auto reason = gate.obstacle(words, check.operand_format, check.trusts_fma, check.trusts_ieee)) {
        board.skip(check.name, *reason);
        continue;
      }
      board.add(check.name, [&] {
        const Progress progress(static_cast<double>(i) / static_cast<double>(checks.size()), check.name);
        return run_check(device, check, compile_for(device, check, words), options.sample);
      }());
    } catch (const device::Lost&) {
      board.fail(check.name, "the device was lost");
      throw;
    } catch (const std::runtime_error& error) {
      board.fail(check.name, error.what());
    }
  }
  return board.finish();
}

}  // namespace divscale::judge
