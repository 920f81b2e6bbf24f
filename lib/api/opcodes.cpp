// The float opcodes of each guest, and the markers that implement them.
#include <deque>

#include "api/boundary.h"
#include "api/opcode_builder.h"

namespace divscale::api {
namespace {

using ops::Generation;
using Names = std::initializer_list<std::string>;

constexpr divscale_operand input(divscale_input kind, uint32_t value = 0) { return {kind, value, 0, 0, 0, 0}; }
constexpr divscale_operand constant(uint32_t bits) { return input(DIVSCALE_INPUT_CONSTANT, bits); }
constexpr divscale_operand bits_of(divscale_operand x, unsigned first, unsigned count) {
  return {x.input, x.value, first, count, 0, 0};
}
constexpr divscale_operand sign_extended(divscale_operand x, unsigned count) {
  return {x.input, x.value, 0, count, 1, 0};
}
constexpr divscale_operand negated(divscale_operand x, unsigned width) {
  return {x.input, x.value, 0, 0, 0, 1U << (width - 1)};
}

class OpcodeTable {
 public:
  explicit OpcodeTable(Generation generation) : generation_(generation) {
    add_plain();
    add_products();
    add_comparisons();
    add_conversions();
    add_interpolations();
    add_mixed("mad");
    if (!is_gfx7()) add_mixed("fma");
    if (!is_gfx7()) add_packed();
    std::transform(builders_.begin(), builders_.end(), std::back_inserter(sorted_),
                   [](OpcodeBuilder& each) { return &each.finish(); });
    std::sort(sorted_.begin(), sorted_.end(),
              [](auto* x, auto* y) { return std::string_view(x->mnemonic) < y->mnemonic; });
  }

  const divscale_opcode* at(size_t index) const { return index < sorted_.size() ? sorted_[index] : nullptr; }

  const divscale_opcode* find(std::string_view mnemonic) const {
    const auto found =
        std::partition_point(sorted_.begin(), sorted_.end(), [&](auto* x) { return x->mnemonic < mnemonic; });
    return found != sorted_.end() && (*found)->mnemonic == mnemonic ? *found : nullptr;
  }

 private:
  static constexpr divscale_operand a = input(DIVSCALE_INPUT_SOURCE, 0);
  static constexpr divscale_operand b = input(DIVSCALE_INPUT_SOURCE, 1);
  static constexpr divscale_operand c = input(DIVSCALE_INPUT_SOURCE, 2);
  static constexpr divscale_operand literal = input(DIVSCALE_INPUT_LITERAL);
  static constexpr divscale_operand destination = input(DIVSCALE_INPUT_DESTINATION);

  bool is_gfx7() const { return generation_ == Generation::Gfx7; }
  OpcodeBuilder& start(const std::string& name) { return builders_.emplace_back("v_" + name, generation_); }

  // An opcode that calls one marker.
  OpcodeBuilder& add(const std::string& name, const std::string& marker,
                     const Operands& operands = {a, b, c, input(DIVSCALE_INPUT_VCC)}, unsigned targets = 0) {
    OpcodeBuilder& opcode = start(name);
    opcode.call(marker, operands);
    opcode.with_modifiers().write(targets);
    return opcode;
  }

  void add_namesakes(Names names, unsigned targets = 0) {
    for (const std::string& name : names) add(name, name, {a, b, c, input(DIVSCALE_INPUT_VCC)}, targets);
  }

  // The suffixes of the widths up to `widest` that the guest computes at.
  std::vector<std::string> suffixes(unsigned widest = 64) const {
    std::vector<std::string> all;
    for (unsigned width = is_gfx7() ? 32 : 16; width <= widest; width *= 2) all.push_back("_f" + std::to_string(width));
    return all;
  }

  void add_plain() {
    for (const std::string& f : suffixes()) {
      for (const char* name : {"add", "mul", "fma", "min", "max", "floor", "ceil", "trunc", "rndne", "fract",
                               "frexp_mant", "rcp", "rsq", "sqrt", "div_fixup"})
        add_namesakes({name + f});
    }
    for (const std::string& f : suffixes(32)) {
      for (const char* name : {"sub", "min3", "max3", "med3", "exp", "log", "sin", "cos"}) add_namesakes({name + f});
      add("subrev" + f, "add" + f, {negated(a, f == "_f16" ? 16 : 32), b});
    }
    for (const std::string f : {"_f32", "_f64"}) {
      add_namesakes({"ldexp" + f, "frexp_exp_i32" + f, "div_fmas" + f});
      OpcodeBuilder& scale = add("div_scale" + f, "div_scale" + f);
      scale.call("div_scale_vcc" + f, {a, b, c});
      scale.write();
    }
    add_namesakes({"cubeid_f32", "cubesc_f32", "cubetc_f32", "cubema_f32", "trig_preop_f64"});
    add("rcp_iflag_f32", "rcp_f32");
    if (is_gfx7()) {
      add_namesakes({"min_legacy_f32", "max_legacy_f32", "rcp_clamp_f32", "rcp_clamp_f64", "rsq_clamp_f32",
                     "rsq_clamp_f64", "rcp_legacy_f32", "rsq_legacy_f32", "log_clamp_f32"});
      add("exp_legacy_f32", "exp_f32");
      add("log_legacy_f32", "log_f32");
    } else {
      add_namesakes({"frexp_exp_i16_f16"}, DIVSCALE_TARGET_LOW_HALF);
      add("ldexp_f16", "ldexp_f16", {a, sign_extended(b, 16)});
    }
  }

  // As v_mac, v_madak and v_madmk are forms of v_mad.
  void add_forms(const std::string& name, const std::string& accumulating, const std::string& f) {
    add(accumulating + f, name + f, {a, b, destination});
    add(name + "ak" + f, name + f, {a, b, literal});
    add(name + "mk" + f, name + f, {a, literal, b});
  }

  void add_products() {
    add_namesakes({"mad_f16", "mad_f32", "mul_legacy_f32", "mad_legacy_f32", "mullit_f32"});
    add("mac_legacy_f32", "mad_legacy_f32", {a, b, destination});
    for (const char* f : {"_f16", "_f32"}) add_forms("mad", "mac", f);
    if (is_gfx7()) return;
    add_namesakes({"fma_legacy_f32"});
    add("fmac_legacy_f32", "fma_legacy_f32", {a, b, destination});
    for (const char* f : {"_f16", "_f32"}) add_forms("fma", "fmac", f);
    for (const auto& [name, addend] : {std::pair{"dot2_f32_f16", c}, {"dot2c_f32_f16", destination}}) {
      OpcodeBuilder& dot = start(name);
      dot.call("dot2_f32_f16", {a, b, addend});
      dot.write();
    }
  }

  // v_cmps differs from v_cmp only in the exception that it raises.
  void add_comparisons() {
    constexpr std::array relations = {"f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
                                      "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};
    const unsigned into_exec = DIVSCALE_TARGET_EXEC | (is_gfx7() ? DIVSCALE_TARGET_SCALAR : 0);
    for (const std::string& f : suffixes()) {
      for (const auto& [form, targets] :
           {std::pair<std::string, unsigned>{"_", DIVSCALE_TARGET_SCALAR}, {"x_", into_exec}}) {
        add(std::string("cmp").append(form).append("class").append(f), "cmp_class" + f, {a, b}, targets);
        for (uint32_t predicate = 0; predicate < relations.size(); ++predicate) {
          const std::string ending = std::string(form).append(relations[predicate]).append(f);
          add("cmp" + ending, "cmp" + f, {a, b, constant(predicate)}, targets);
          if (is_gfx7()) add("cmps" + ending, "cmp" + f, {a, b, constant(predicate)}, targets);
        }
      }
    }
  }

  void add_conversions() {
    add_namesakes({"cvt_f16_f32", "cvt_f32_f16", "cvt_f32_f64", "cvt_f64_f32", "cvt_f32_i32", "cvt_f32_u32",
                   "cvt_f64_i32", "cvt_f64_u32", "cvt_i32_f32", "cvt_u32_f32", "cvt_i32_f64", "cvt_u32_f64",
                   "cvt_flr_i32_f32", "cvt_rpi_i32_f32", "cvt_pkrtz_f16_f32", "cvt_pknorm_i16_f32",
                   "cvt_pknorm_u16_f32", "cvt_pk_u8_f32"});
    for (unsigned byte = 0; byte < 4; ++byte)
      add("cvt_f32_ubyte" + std::to_string(byte), "cvt_f32_u32", {bits_of(a, 8 * byte, 8)});
    OpcodeBuilder& offset = start("cvt_off_f32_i4");
    offset.call("ldexp_f32", {offset.call("cvt_f32_i32", {sign_extended(a, 4)}), constant(0U - 4)});
    offset.with_modifiers().write();
    if (is_gfx7()) {
      add("cvt_pkaccum_u8_f32", "cvt_pk_u8_f32", {a, b, destination});
      return;
    }
    add_namesakes({"cvt_f16_i16", "cvt_f16_u16", "cvt_pknorm_i16_f16", "cvt_pknorm_u16_f16"});
    add_namesakes({"cvt_i16_f16", "cvt_u16_f16"}, DIVSCALE_TARGET_LOW_HALF);
    add("cvt_norm_i16_f16", "cvt_pknorm_i16_f16", {a, constant(0)}, DIVSCALE_TARGET_LOW_HALF);
    add("cvt_norm_u16_f16", "cvt_pknorm_u16_f16", {a, constant(0)}, DIVSCALE_TARGET_LOW_HALF);
  }

  // Source a is the barycentric coordinate.
  void add_interpolations() {
    const divscale_operand p0 = input(DIVSCALE_INPUT_ATTRIBUTE, 0);
    const divscale_operand p10 = input(DIVSCALE_INPUT_ATTRIBUTE, 1);
    const divscale_operand p20 = input(DIVSCALE_INPUT_ATTRIBUTE, 2);
    add("interp_p1_f32", "fma_f32", {p10, a, p0});
    add("interp_p2_f32", "fma_f32", {p20, a, destination});
    if (is_gfx7()) return;
    for (const auto& [name, base] : {std::pair{"interp_p1ll_f16", p0}, {"interp_p1lv_f16", c}}) {
      OpcodeBuilder& first = start(name);
      first.call("fma_f32", {first.call("cvt_f32_f16", {p10}), a, first.call("cvt_f32_f16", {base})});
      first.with_modifiers().write();
    }
    OpcodeBuilder& second = start("interp_p2_f16");
    second.call("fma_mixlo_f16", {second.call("cvt_f32_f16", {p20}), a, c});
    second.with_modifiers().write();
  }

  // Each source is a half or an f32. The mad forms flush halves too, and round twice more.
  void add_mixed(const std::string& name) {
    const bool is_mad = name == "mad";
    for (const auto& [form, target] : {std::pair{"_mix_f32", DIVSCALE_TARGET_DESTINATION},
                                       {"_mixlo_f16", DIVSCALE_TARGET_LOW_HALF},
                                       {"_mixhi_f16", DIVSCALE_TARGET_HIGH_HALF}}) {
      OpcodeBuilder& opcode = start(name + form);
      Operands singles;
      for (const divscale_operand source : {a, b, c}) {
        singles.push_back(opcode.call("cvt_f32_f16", {source}, DIVSCALE_CONDITION_HALF));
        if (is_mad) opcode.flushing(16);
      }
      const bool narrows = target != DIVSCALE_TARGET_DESTINATION;
      const divscale_operand sum = opcode.call(narrows && !is_mad ? "fma_mixlo_f16" : name + "_f32", singles);
      if (narrows && is_mad) {
        opcode.call("cvt_f16_f32", {sum});
        opcode.flushing(16);
      }
      opcode.with_clamp().write(target);
    }
  }

  void add_packed() {
    const auto high = [](divscale_operand x) {
      return x.input == DIVSCALE_INPUT_SOURCE ? input(DIVSCALE_INPUT_HIGH_SOURCE, x.value) : bits_of(x, 16, 16);
    };
    const auto add_pair = [&](const std::string& name, const std::string& marker, divscale_operand third) {
      OpcodeBuilder& opcode = start("pk_" + name);
      opcode.call(marker, {a, b, third});
      opcode.with_clamp().write(DIVSCALE_TARGET_LOW_HALF);
      opcode.call(marker, {high(a), high(b), high(third)});
      opcode.with_clamp().write(DIVSCALE_TARGET_HIGH_HALF);
    };
    for (const char* name : {"add_f16", "mul_f16", "fma_f16", "min_f16", "max_f16"}) add_pair(name, name, c);
    add_pair("fmac_f16", "fma_f16", destination);

    // A maximum of a value with itself reads it as the mode says.
    OpcodeBuilder& pack = start("pack_b32_f16");
    pack.call("max_f16", {a, a});
    pack.write(DIVSCALE_TARGET_LOW_HALF);
    pack.call("max_f16", {b, b});
    pack.write(DIVSCALE_TARGET_HIGH_HALF);
  }

  Generation generation_;
  std::deque<OpcodeBuilder> builders_;
  std::vector<const divscale_opcode*> sorted_;
};

// Null for an unknown guest. Never destroyed, so that a caller's own destructors may still read it.
const OpcodeTable* table_of(const char* guest) {
  const std::string_view name = guest != nullptr ? guest : "";
  if (name == "gfx7") {
    static const auto* const gfx7 = new OpcodeTable(Generation::Gfx7);
    return gfx7;
  }
  if (name != "gfx10") return nullptr;
  static const auto* const gfx10 = new OpcodeTable(Generation::Gfx10);
  return gfx10;
}

}  // namespace
}  // namespace divscale::api

const divscale_opcode* divscale_opcode_find(const char* guest, const char* mnemonic) {
  return divscale::guarded<const divscale_opcode*>(nullptr, [&] {
    const auto* table = divscale::api::table_of(guest);
    return table != nullptr && mnemonic != nullptr ? table->find(mnemonic) : nullptr;
  });
}

const divscale_opcode* divscale_opcode_at(const char* guest, size_t index) {
  return divscale::guarded<const divscale_opcode*>(nullptr, [&] {
    const auto* table = divscale::api::table_of(guest);
    return table != nullptr ? table->at(index) : nullptr;
  });
}
