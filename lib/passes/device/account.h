#pragma once

#include "passes/context.h"
#include "selection/selector.h"

namespace divscale::passes {

// Tells the user what code the sites got, and why nothing cheaper. Sites that agree share one finding.
class Account {
 public:
  explicit Account(Context& context) : context_(context) {}

  // The group of the sites that want this variant and get this choice. `site` is the first of them.
  size_t group_for(spirv::Instruction site, const Variant& wanted, const selection::Choice& choice);
  void count_site(size_t group) { ++groups_[group].sites; }

  // Warns that cheap code was not available for a kind of shader.
  void add_gap(const std::string& gap, const std::string& remedy);

  // Completes the counters, the findings and the warning, once all sites are counted.
  void close();

 private:
  struct Group {
    Method method;
    std::string what;
    std::string why;
    std::optional<size_t> finding = {};
    uint64_t sites = 0;
  };

  selection::Objection explained(const Variant& wanted, const selection::Choice& choice) const;

  Context& context_;
  std::vector<Group> groups_;
  std::vector<std::string> gaps_;
  std::vector<std::string> remedies_;
};

}  // namespace divscale::passes
