#include "driver/statistics.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/text.h"

namespace divscale::driver {
namespace {

const char* counter_name(size_t index) { return divscale_counter_name(static_cast<divscale_counter>(index)); }

// Null past the last kind. Those of divscale_inspect never come from a step.
const char* list_name(int index) { return divscale_finding_kind_name(static_cast<divscale_finding_kind>(index)); }
bool is_from_inspection(int kind) {
  return kind == DIVSCALE_FINDING_INLINABLE_MARKER || kind == DIVSCALE_FINDING_IMPORTED_MARKER;
}

std::string in_words(std::string key) {
  std::replace(key.begin(), key.end(), '_', ' ');
  return key;
}

}  // namespace

Statistics::Statistics() {
  while (counter_name(counters_.size()) != nullptr) counters_.push_back(0);
}

void Statistics::add(const Result& result) {
  for (size_t i = 0; i < counters_.size(); ++i) counters_[i] += result.counter(static_cast<divscale_counter>(i));
  for (const divscale_finding& found : result.findings()) {
    findings_.push_back({found.kind, found.id, found.reason, found.remedy, found.file, found.line, found.count, {}});
  }
  for (const std::string& requirement : result.requirements()) requirements_.insert(requirement);
}

void Statistics::add(const Statistics& other, const std::string& input) {
  for (size_t i = 0; i < counters_.size(); ++i) counters_[i] += other.counters_[i];
  for (const Finding& finding : other.findings_) findings_.emplace_back(finding).input = printable(input);
  requirements_.insert(other.requirements_.begin(), other.requirements_.end());
}

std::string Statistics::to_json() const {
  using nlohmann::json;
  json root;
  for (size_t i = 0; i < counters_.size(); ++i) root[counter_name(i)] = counters_[i];
  for (int kind = 0; list_name(kind) != nullptr; ++kind) {
    if (!is_from_inspection(kind)) root[list_name(kind)] = json::array();
  }
  root["requires"] = requirements_;
  for (const Finding& finding : findings_) {
    json& entry = root[list_name(finding.kind)].emplace_back();
    entry["id"] = finding.id;
    entry["reason"] = finding.reason;
    if (finding.kind == DIVSCALE_FINDING_PICKED) entry["count"] = finding.count;
    if (!finding.remedy.empty()) entry["remedy"] = finding.remedy;
    if (!finding.file.empty()) entry["file"] = finding.file;
    if (finding.line != 0) entry["line"] = finding.line;
    if (!finding.input.empty()) entry["input"] = finding.input;
  }
  return root.dump(2) + '\n';
}

void Statistics::explain(Log& log) const {
  const std::string prefix = printable(log.subject()) + ": ";
  std::string totals;
  const auto total = [&](const char* key, uint64_t count) {
    totals += (totals.empty() ? "" : ", ") + in_words(key) + ' ' + std::to_string(count);
  };
  for (size_t i = 0; i < DIVSCALE_COUNTER_SITES; ++i) {
    if (counters_[i] != 0 || i == DIVSCALE_COUNTER_FUSED) total(counter_name(i), counters_[i]);
  }
  for (int kind = 0; list_name(kind) != nullptr; ++kind) {
    const auto count = std::count_if(findings_.begin(), findings_.end(), [&](auto& f) { return f.kind == kind; });
    if ((count != 0 && kind != DIVSCALE_FINDING_PICKED) || kind == DIVSCALE_FINDING_UNFUSED)
      total(list_name(kind), count);
  }
  log.append(prefix + std::exchange(totals, "") + '\n');
  for (size_t i = DIVSCALE_COUNTER_SITES; i < counters_.size(); ++i) total(counter_name(i), counters_[i]);
  log.append(prefix + totals + '\n');
  for (const std::string& requirement : requirements_) log.append((prefix + "requires ").append(requirement) + '\n');

  for (const Finding& finding : findings_) {
    std::string text =
        prefix + (finding.kind == DIVSCALE_FINDING_EXACT_SITE ? "exact" : in_words(list_name(finding.kind)));
    if (finding.id != 0) text += " %" + std::to_string(finding.id);
    if (finding.line != 0) {
      text += " at " + (finding.file.empty() ? "line " : finding.file + ':') + std::to_string(finding.line);
    }
    text += ": " + finding.reason + '\n';
    if (!finding.remedy.empty()) text += "  remedy: " + finding.remedy + '\n';
    log.append(text);
  }
}

}  // namespace divscale::driver
