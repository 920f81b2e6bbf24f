// Fusion on modules far deeper and longer than real shaders, on a thread with a small stack.
#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>

#include "divscale/divscale.h"
#include "graph/limits.h"
#include "spirv/instruction.h"

namespace fusion_limits {

using namespace divscale::spirv;

constexpr size_t very_many = 50000;

struct Outcome {
  divscale_status status = DIVSCALE_INVALID_ARGUMENT;
  uint64_t fused = 0;
  std::string reason;  // of the first finding
};

// A compute shader whose main function the test writes.
class Shader {
 public:
  Shader() {
    append(head_, Op::OpCapability, {word(spv::Capability::Shader)});
    append(head_, Op::OpExtInstImport, {glsl_}, encode_string("GLSL.std.450"));
    append(head_, Op::OpMemoryModel, {word(spv::AddressingModel::Logical), word(spv::MemoryModel::GLSL450)});
    append(head_, Op::OpEntryPoint, {word(spv::ExecutionModel::GLCompute), main_}, encode_string("main"));
    append(globals_, Op::OpTypeVoid, {void_});
    append(globals_, Op::OpTypeBool, {bool_});
    append(globals_, Op::OpTypeFloat, {float_, 32});
    append(globals_, Op::OpTypePointer, {local_, word(spv::StorageClass::Function), float_});
    append(globals_, Op::OpTypePointer, {shared_, word(spv::StorageClass::Workgroup), float_});
    append(globals_, Op::OpVariable, {shared_, data_, word(spv::StorageClass::Workgroup)});
    append(globals_, Op::OpConstant, {float_, one_, 0x3f800000});
    scale_ = marker("amd_div_scale_f32", float_, {float_, float_, float_});
    flag_ = marker("amd_div_scale_vcc_f32", bool_, {float_, float_, float_});
    fmas_ = marker("amd_div_fmas_f32", float_, {float_, float_, float_, bool_});
    fixup_ = marker("amd_div_fixup_f32", float_, {float_, float_, float_});
  }

  Id new_id() { return next_id_++; }
  void emit(Op opcode, std::initializer_list<Word> operands) { append(code_, opcode, operands); }
  Id label(Id id) { return emit(Op::OpLabel, {id}), id; }
  Id real(Op opcode, const Words& operands) { return value(opcode, float_, operands); }
  Id boolean(Op opcode, const Words& operands) { return value(opcode, bool_, operands); }
  Id variable() { return value(Op::OpVariable, local_, {word(spv::StorageClass::Function)}); }
  Id input() { return real(Op::OpLoad, {data_}); }
  Id condition() { return boolean(Op::OpIsNan, {input()}); }

  // A function from a float to a float.
  void define(Id function, const std::function<Id(Id)>& body) {
    const Id parameter = open(function, float_, {float_}).front();
    emit(Op::OpReturnValue, {body(parameter)});
    emit(Op::OpFunctionEnd, {});
  }

  void start_main() { open(main_, void_, {}); }

  // A division, whose first reciprocal and whose flag take a detour.
  using Detour = std::function<Id(Id)>;
  void divide(const Detour& reciprocal, const Detour& flag = std::identity()) {
    const Id n = input();
    const Id d = input();
    const Id sd = real(Op::OpFunctionCall, {scale_, d, d, n});
    const Id sn = real(Op::OpFunctionCall, {scale_, n, d, n});
    const Id minus_sd = real(Op::OpFNegate, {sd});
    const Id r0 = reciprocal(real(Op::OpFDiv, {one_, sd}));
    const Id r1 = fma(fma(minus_sd, r0, one_), r0, r0);
    const Id q0 = real(Op::OpFMul, {sn, r1});
    const Id q1 = fma(fma(minus_sd, q0, sn), r1, q0);
    const Id vcc = flag(boolean(Op::OpFunctionCall, {flag_, n, d, n}));
    const Id q = real(Op::OpFunctionCall, {fmas_, fma(minus_sd, q1, sn), r1, q1, vcc});
    emit(Op::OpStore, {data_, real(Op::OpFunctionCall, {fixup_, q, d, n})});
  }

  Outcome lower_on_small_stack() {
    emit(Op::OpReturn, {});
    emit(Op::OpFunctionEnd, {});
    Words words{spv::MagicNumber, 0x10300, 0, next_id_, 0};
    for (const Words* part : {&head_, &globals_, &code_}) words.insert(words.end(), part->begin(), part->end());

    Outcome outcome;
    std::function<void()> lower = [&] {
      divscale_result* result = divscale_run(words.data(), words.size(), nullptr);
      const divscale_finding* finding = divscale_result_finding(result, 0);
      outcome = {divscale_result_status(result), divscale_result_counter(result, DIVSCALE_COUNTER_FUSED),
                 finding != nullptr ? finding->reason : ""};
      divscale_result_destroy(result);
    };
    const auto start = [](void* action) -> void* { return (*static_cast<std::function<void()>*>(action))(), nullptr; };
    pthread_attr_t attributes;
    pthread_t thread{};
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{512} << 10);
    if (pthread_create(&thread, &attributes, start, &lower) == 0) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    EXPECT_EQ(outcome.status, DIVSCALE_OK);
    return outcome;
  }

 private:
  Id value(Op opcode, Id type, const Words& operands) {
    append(code_, opcode, {type, next_id_}, operands);
    return new_id();
  }

  Id fma(Id a, Id b, Id c) { return real(Op::OpExtInst, {glsl_, GLSLstd450Fma, a, b, c}); }

  Words open(Id function, Id result, const Words& types) {
    const Id type = new_id();
    append(globals_, Op::OpTypeFunction, {type, result}, types);
    emit(Op::OpFunction, {result, function, 0, type});
    Words parameters;
    for (const Id parameter : types) parameters.push_back(value(Op::OpFunctionParameter, parameter, {}));
    label(new_id());
    return parameters;
  }

  Id marker(std::string_view name, Id result, const Words& types) {
    const Id function = new_id();
    append(head_, Op::OpName, {function}, encode_string(name));
    open(function, result, types);
    emit(Op::OpUnreachable, {});
    emit(Op::OpFunctionEnd, {});
    return function;
  }

  Id next_id_ = 1;
  Id glsl_ = new_id(), main_ = new_id(), void_ = new_id(), bool_ = new_id(), float_ = new_id();
  Id local_ = new_id(), shared_ = new_id(), data_ = new_id(), one_ = new_id();
  Id scale_ = 0, flag_ = 0, fmas_ = 0, fixup_ = 0;
  Words head_, globals_, code_;
};

class FusionLimits : public testing::Test {
 protected:
  static Id repeat(size_t count, Id value, const std::function<Id(Id)>& step) {
    for (size_t i = 0; i < count; ++i) value = step(value);
    return value;
  }

  // Returns a function that calls a function, and so on down to one that returns its argument.
  Id nested_calls(size_t depth) {
    return repeat(depth, 0, [&](Id inner) {
      const Id outer = shader.new_id();
      shader.define(outer, [&](Id x) { return inner != 0 ? shader.real(Op::OpFunctionCall, {inner, x}) : x; });
      return outer;
    });
  }

  Outcome divide_through(Id function) {
    shader.start_main();
    shader.divide([&](Id r) { return shader.real(Op::OpFunctionCall, {function, r}); });
    return shader.lower_on_small_stack();
  }

  Shader shader;
};

TEST_F(FusionLimits, AnyNumberOfCopiesIsSeenThrough) {
  shader.start_main();
  shader.divide([&](Id r) { return repeat(very_many, r, [&](Id x) { return shader.real(Op::OpCopyObject, {x}); }); });
  EXPECT_EQ(shader.lower_on_small_stack().fused, 1U);
}

TEST_F(FusionLimits, TooManySignChangesAreNot) {
  const auto negate = [&](Id x) { return shader.real(Op::OpFNegate, {x}); };
  shader.start_main();
  shader.divide([&](Id r) { return repeat(divscale::graph::most_moves - 2, r, negate); });
  shader.divide([&](Id r) { return repeat(very_many, r, negate); });
  const Outcome outcome = shader.lower_on_small_stack();
  EXPECT_EQ(outcome.fused, 1U);
  EXPECT_NE(outcome.reason, "");
}

TEST_F(FusionLimits, AHugeFlagExpressionIsGivenUp) {
  const auto twice = [&](Id x) { return shader.boolean(Op::OpLogicalAnd, {x, x}); };
  shader.start_main();
  shader.divide(std::identity(), [&](Id flag) { return repeat(3, flag, twice); });
  shader.divide(std::identity(), [&](Id flag) { return repeat(very_many, flag, twice); });
  const Outcome outcome = shader.lower_on_small_stack();
  EXPECT_EQ(outcome.fused, 1U);
  EXPECT_TRUE(outcome.reason.starts_with("the flag"));
}

TEST_F(FusionLimits, AVariableIsFollowedIntoDeepNesting) {
  shader.start_main();
  const Id variable = shader.variable();
  std::vector<Id> merges;
  shader.divide([&](Id r) {
    shader.emit(Op::OpStore, {variable, r});
    for (size_t i = 0; i < very_many; ++i) {
      const Id inside = shader.new_id();
      const Id condition = shader.condition();
      shader.emit(Op::OpSelectionMerge, {merges.emplace_back(shader.new_id()), 0});
      shader.emit(Op::OpBranchConditional, {condition, inside, merges.back()});
      shader.label(inside);
      shader.emit(Op::OpStore, {variable, r});
    }
    return shader.real(Op::OpLoad, {variable});
  });
  for (; !merges.empty(); merges.pop_back()) {
    shader.emit(Op::OpBranch, {merges.back()});
    shader.label(merges.back());
  }
  shader.real(Op::OpLoad, {variable});
  EXPECT_EQ(shader.lower_on_small_stack().fused, 1U);
}

TEST_F(FusionLimits, ACycleOfPhisIsNoStep) {
  shader.start_main();
  shader.divide([&](Id r) {
    const Id before = shader.new_id();
    const Id header = shader.new_id();
    const Id merge = shader.new_id();
    shader.emit(Op::OpBranch, {before});
    shader.label(before);
    const Id condition = shader.condition();
    shader.emit(Op::OpBranch, {header});
    shader.label(header);
    const Id first = shader.new_id() + 1;
    for (Id i = 0; i < very_many; ++i) {
      shader.real(Op::OpPhi, {i == 0 ? r : condition - 1, before, first + (i + 1) % Id{very_many}, header});
    }
    shader.emit(Op::OpLoopMerge, {merge, header, 0});
    shader.emit(Op::OpBranchConditional, {condition, header, merge});
    shader.label(merge);
    return first;
  });
  EXPECT_NE(shader.lower_on_small_stack().reason.find("comes from a loop"), std::string::npos);
}

TEST_F(FusionLimits, ALoopWithTwoWaysInIsReported) {
  shader.start_main();
  shader.divide(std::identity());
  const Id left = shader.new_id();
  const Id right = shader.new_id();
  const Id exit = shader.new_id();
  const Id condition = shader.condition();
  shader.emit(Op::OpBranchConditional, {condition, left, right});
  shader.label(left);
  shader.emit(Op::OpBranch, {right});
  shader.label(right);
  shader.emit(Op::OpBranchConditional, {condition, left, exit});
  shader.label(exit);
  EXPECT_NE(shader.lower_on_small_stack().reason.find("two ways in"), std::string::npos);
}

TEST_F(FusionLimits, CallsAreFollowedToTheStatedDepth) {
  EXPECT_EQ(divide_through(nested_calls(divscale::graph::deepest_inlining)).fused, 1U);
}

TEST_F(FusionLimits, DeeperCallsAreNot) { EXPECT_EQ(divide_through(nested_calls(very_many)).fused, 0U); }

TEST_F(FusionLimits, NorIsRecursion) {
  const Id function = shader.new_id();
  shader.define(function, [&](Id x) { return shader.real(Op::OpFunctionCall, {function, x}), x; });
  EXPECT_EQ(divide_through(function).fused, 0U);
}

}  // namespace fusion_limits
