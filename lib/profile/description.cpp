// A profile in words.
#include <algorithm>

#include "profile/entries.h"
#include "profile/profile.h"
#include "support/text.h"

namespace divscale::profile {
namespace {

using Names = std::vector<std::string>;

std::string paragraph(std::string_view label, const Names& names) {
  constexpr size_t columns = 100;
  if (names.empty()) return "";
  std::string text = std::string("  ").append(label).append(":");
  size_t line_start = 0;
  for (const std::string& name : names) {
    if (text.size() - line_start + name.size() >= columns) {
      line_start = text.size() + 1;
      text += "\n   ";
    }
    text.append(" ").append(name);
  }
  return text + '\n';
}

// The code that each operation gets in one environment, and the code that failed there. Empty if nothing is known.
std::string verdicts_in(const Profile& profile, unsigned width, size_t environment) {
  std::map<ops::Method, Names> by_method;
  Names settled;
  Names wrong_in_programs;
  Names refused;
  const auto has = [](const Names& names, const std::string& name) {
    return std::count(names.begin(), names.end(), name) != 0;
  };
  for (const ops::Variant& variant : measured_variants(width)) {
    const auto found = profile.entries.find(entry_name(variant));
    if (found == profile.entries.end()) continue;
    const Verdicts& verdicts = found->second;
    const std::string problem = problem_name(variant);
    if (verdicts.wrong_in_programs[environment] && !has(wrong_in_programs, found->first))
      wrong_in_programs.push_back(found->first);
    const bool is_wrong = verdicts.wrong_alone[environment] || verdicts.wrong_in_programs[environment];
    if (variant.method == ops::Method::Fast) {
      if (is_wrong && !has(by_method[variant.method], problem)) by_method[variant.method].push_back(problem);
    } else if (verdicts.right[environment] && !has(settled, problem)) {
      by_method[variant.method].push_back(settled.emplace_back(problem));
    } else if (is_wrong && !has(refused, problem)) {
      refused.push_back(problem);
    }
  }
  std::erase_if(refused, [&](const std::string& problem) { return has(settled, problem); });
  by_method[ops::Method::Portable] = refused;

  std::string text;
  for (const auto& [method, names] : by_method) {
    if (method != ops::Method::Fast) text += paragraph(name_of(method), names);
  }
  return text + paragraph("right alone, but wrong within a program", wrong_in_programs) +
         paragraph("wrong under --fast", by_method[ops::Method::Fast]);
}

}  // namespace

std::string describe(const Profile& profile) {
  std::string text = "Device: " + (profile.name.empty() ? "not named" : printable(profile.name)) + '\n';
  text += profile.is_complete ? "The profile is complete.\n"
                              : "The profile is incomplete. What it does not list gets the portable code.\n";
  for (const unsigned width : softfloat::float_widths) {
    const std::string offered = names_of(profile.offers.controls[width]);
    text += "At f" + std::to_string(width) + " it offers " + (offered.empty() ? "no float controls" : offered) + ".\n";
  }
  for (const unsigned width : {32U, 16U, 64U}) {
    // Most environments agree, so those share a list.
    std::vector<std::pair<std::string, std::string>> headings_and_lists;
    for (size_t index = 0; index < environment_count; ++index) {
      const std::string list = verdicts_in(profile, width, index);
      if (list.empty()) continue;
      auto same = std::find_if(headings_and_lists.begin(), headings_and_lists.end(),
                               [&](const auto& earlier) { return earlier.second == list; });
      if (same == headings_and_lists.end()) same = headings_and_lists.emplace(same, "", list);
      same->first += (same->first.empty() ? "For f" : "and f") + std::to_string(width) + " in " +
                     Environment::at(index).describe() + '\n';
    }
    for (const auto& [headings, list] : headings_and_lists) text.append("\n").append(headings).append(list);
  }
  return text;
}

}  // namespace divscale::profile
