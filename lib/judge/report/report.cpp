#include "judge/report/report.h"

#include <divscale/divscale.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "judge/console.h"
#include "judge/report/behaviour.h"
#include "judge/report/profiling.h"

namespace divscale::judge {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_version = 1;
constexpr size_t label_columns = 40;
constexpr size_t value_columns = 18;

const char* preserved_or_flushed(bool preserved) { return preserved ? "preserved" : "flushed"; }

double rounded_to(double value, double step) { return std::round(value / step) / (1 / step); }

// What the library's probe found on the boundary cases.
void add_measurements(Json& report, std::vector<std::string> right_alone) {
  for (const Format& f : formats)
    if (report.contains(f.name())) report[f.name()]["right_natively"] = Json::array();
  // The probe's threads finish in any order.
  std::sort(right_alone.begin(), right_alone.end());
  for (const std::string& name : right_alone) {
    const size_t start = name.find('/') + 1;
    if (name.ends_with("/native"))
      report[name.substr(0, start - 1)]["right_natively"].push_back(name.substr(start, name.rfind('/') - start));
  }
}

Json lines_of(const std::string& text) {
  Json lines = Json::array();
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

const char* flush_boundary(Behaviour& probe) {
  if (probe.keeps_subnormal_results()) return "none";
  if (probe.keeps_result_that_rounds_to_normal()) return "after rounding";
  return probe.keeps_result_that_rounds_to_normal_at_full_precision() ? "as AMD" : "before rounding";
}

const char* flush_timing(Behaviour& probe) {
  if (probe.keeps_subnormal_results()) return "never";
  return probe.keeps_result_that_rounds_to_normal() ? "after rounding" : "before rounding";
}

const char* default_rounding(Behaviour& probe) {
  if (probe.rounds_to_nearest_even()) return "nearest even";
  return probe.rounds_toward_zero() ? "toward zero" : "other";
}

Json describe_width(device::Device& device, const Format& f) {
  const device::FloatControls& declared = device.info().controls_at(f.width);
  Behaviour probe(device, f);
  const bool operands = probe.keeps_subnormal_operands();
  const bool results = probe.keeps_subnormal_results();
  const std::vector<std::string> losers = probe.zero_sign_losers();
  const DivisionError division = probe.division_error();
  return {{"declares_denorm_preserve", declared.denorm_preserve},
          {"declares_denorm_flush", declared.denorm_flush},
          {"declares_signed_zero_inf_nan_preserve", declared.signed_zero_inf_nan_preserve},
          {"declares_rounding_rte", declared.rounding_rte},
          {"declares_rounding_rtz", declared.rounding_rtz},
          {"subnormals", preserved_or_flushed(operands && results)},
          {"subnormal_inputs", preserved_or_flushed(operands)},
          {"subnormal_outputs", preserved_or_flushed(results)},
          {"flushes", flush_timing(probe)},
          {"flush_boundary", flush_boundary(probe)},
          {"floor_subnormals", preserved_or_flushed(probe.floor_sees_subnormals())},
          {"ceil_subnormals", preserved_or_flushed(probe.ceil_sees_subnormals())},
          {"fma", probe.fma_is_fused() ? "fused" : "unfused"},
          {"rounding", default_rounding(probe)},
          {"signed_zero", losers.empty() ? "preserved" : "lost"},
          {"signed_zero_lost_by", losers},
          {"div_worst_ulps", rounded_to(division.worst_ulps, 0.01)},
          {"div_misrounded_percent", rounded_to(100 * division.misrounded_share, 0.01)}};
}

Json recommend_flags(const Json& report) {
  Json flags = Json::array({"--device=REPORT.json"});
  if (report["f32"]["declares_denorm_preserve"] == false || report["f32"]["declares_denorm_flush"] == false)
    flags.push_back("--lower-float-controls");
  return flags;
}

Json describe_device(device::Device& device, const device::ProbeScope& scope) {
  const device::Info& info = device.info();
  const SubgroupWidth subgroups = measure_subgroups(device);
  Json report{{"version", report_version},
              {"divscale", divscale_version()},
              {"device", info.name},
              {"type", info.type},
              {"vendor_id", info.vendor_id},
              {"device_id", info.device_id},
              {"driver", info.driver},
              {"vulkan", info.api_version},
              {"float16", info.float16},
              {"float64", info.float64},
              {"int16", info.int16},
              {"int64", info.int64},
              {"float_controls", info.float_controls},
              {"denorm_independence", info.denorm_independence},
              {"rounding_independence", info.rounding_independence},
              {"subgroup_size", subgroups.told},
              {"subgroup_lanes", subgroups.counted},
              {"declares_subgroup_size", info.subgroup_size},
              {"declares_min_subgroup_size", info.min_subgroup_size},
              {"declares_max_subgroup_size", info.max_subgroup_size}};
  for (const Format& f : formats)
    if (info.has_float(f.width)) report[f.name()] = describe_width(device, f);
  const device::Probed probed = run_probe(device, scope);
  add_measurements(report, probed.right_alone);
  report["flags"] = recommend_flags(report);
  report["profile"] = lines_of(probed.profile.text());
  return report;
}

std::string cell_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value == true ? "yes" : "no";
  if (!value.is_array()) return value.dump();
  std::string words;
  for (const Json& word : value) words += (words.empty() ? "" : " ") + cell_text(word);
  return words.empty() ? "none" : words;
}

struct Line {
  const char* label;
  const char* key;
};

constexpr std::array<Line, 16> device_lines{{
    {"device", "device"},
    {"type", "type"},
    {"driver", "driver"},
    {"Vulkan", "vulkan"},
    {"16-bit floats", "float16"},
    {"64-bit floats", "float64"},
    {"16-bit integers", "int16"},
    {"64-bit integers", "int64"},
    {"float controls", "float_controls"},
    {"  independent subnormal modes", "denorm_independence"},
    {"  independent rounding modes", "rounding_independence"},
    {"subgroup width, declared", "declares_subgroup_size"},
    {"  minimum", "declares_min_subgroup_size"},
    {"  maximum", "declares_max_subgroup_size"},
    {"  as a shader reads it", "subgroup_size"},
    {"  as a shader counts it", "subgroup_lanes"},
}};

constexpr std::array<Line, 5> declared_lines{{
    {"DenormPreserve", "declares_denorm_preserve"},
    {"DenormFlushToZero", "declares_denorm_flush"},
    {"SignedZeroInfNanPreserve", "declares_signed_zero_inf_nan_preserve"},
    {"RoundingModeRTE", "declares_rounding_rte"},
    {"RoundingModeRTZ", "declares_rounding_rtz"},
}};

constexpr std::array<Line, 11> measured_lines{{
    {"subnormal inputs", "subnormal_inputs"},
    {"subnormal outputs", "subnormal_outputs"},
    {"flushes", "flushes"},
    {"  at the smallest normal", "flush_boundary"},
    {"subnormals in Floor", "floor_subnormals"},
    {"subnormals in Ceil", "ceil_subnormals"},
    {"Fma", "fma"},
    {"rounding", "rounding"},
    {"sign of zero lost by", "signed_zero_lost_by"},
    {"OpFDiv, worst error in ulps", "div_worst_ulps"},
    {"OpFDiv, % of everyday cases off", "div_misrounded_percent"},
}};

void print_by_width(std::ostream& out, const Json& report, const char* title, std::span<const Line> lines) {
  out << '\n' << left(title, label_columns);
  for (const Format& f : formats) out << ' ' << right(f.name(), value_columns);
  for (const Line& line : lines) {
    out << "\n  " << left(line.label, label_columns - 2);
    for (const Format& f : formats) {
      const Json::json_pointer at("/" + f.name() + "/" + line.key);
      out << ' ' << right(report.contains(at) ? cell_text(report[at]) : "-", value_columns);
    }
  }
  out << '\n';
}

void print_wrapped(std::ostream& out, std::string text) {
  constexpr size_t columns = label_columns + 3 * value_columns;
  for (size_t start = 0; text.size() - start > columns;)
    text.replace(start = text.rfind(' ', start + columns), 1, "\n  ");
  out << text << '\n';
}

void print_table(std::ostream& out, const Json& report) {
  for (const Line& line : device_lines) out << left(line.label, label_columns) << cell_text(report[line.key]) << '\n';
  print_by_width(out, report, "Declared", declared_lines);
  print_by_width(out, report, "Measured", measured_lines);
  for (const Format& f : formats) {
    if (report.contains(f.name())) {
      print_wrapped(out, "\nRight as they are at " + f.name() + ": " + cell_text(report[f.name()]["right_natively"]));
    } else {
      out << '\n' << f.name() << " skipped: the device lacks such floats\n";
    }
  }
  out << "\nFlags for spirv-divscale on this device: " << cell_text(report["flags"]) << '\n';
}

}  // namespace

void report(device::Device& device, const device::ProbeScope& scope, ReportStyle style, std::ostream& out) {
  const Json described = describe_device(device, scope);
  if (style == ReportStyle::table) return print_table(out, described);
  out << described.dump(2, ' ', true, Json::error_handler_t::replace) << '\n';
}

}  // namespace divscale::judge
