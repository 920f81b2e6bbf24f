/* divscale: AMD's float instructions, with the same exact bits on every Vulkan device. SPIR-V words in, words out.
 *
 * No function here throws, aborts or prints, and none depends on an earlier call but through its arguments. Any number
 * of threads may call them at once, and may share an object as long as none of them changes it. A null object is
 * tolerated everywhere: setters return DIVSCALE_INVALID_ARGUMENT, and a null result reads as DIVSCALE_OUT_OF_MEMORY
 * with nothing in it.
 *
 * Structs but divscale_progress are only handed out by pointer, so later releases may append fields. Enumerations may
 * gain values. */
#ifndef DIVSCALE_DIVSCALE_H
#define DIVSCALE_DIVSCALE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <stddef.h>
#include <stdint.h>

#define DIVSCALE_VERSION_MAJOR 2
#define DIVSCALE_VERSION_MINOR 0
#define DIVSCALE_VERSION_PATCH 0

#if !defined(DIVSCALE_SHARED)
#define DIVSCALE_API
#elif !defined(_WIN32)
#define DIVSCALE_API __attribute__((visibility("default")))
#elif defined(DIVSCALE_BUILDING)
#define DIVSCALE_API __declspec(dllexport)
#else
#define DIVSCALE_API __declspec(dllimport)
#endif

#ifdef __cplusplus
/* A fixed underlying type makes every int a value that C++ may receive and reject. */
#define DIVSCALE_ENUM_BASE : int
extern "C" {
#else
#define DIVSCALE_ENUM_BASE
#endif

/* The version of the library that is running, as "major.minor.patch". */
DIVSCALE_API const char* divscale_version(void);

typedef enum divscale_status DIVSCALE_ENUM_BASE {
  DIVSCALE_OK = 0,
  DIVSCALE_INVALID_ARGUMENT = 1,
  DIVSCALE_MALFORMED_MODULE = 2,   /* not SPIR-V, truncated or inconsistent */
  DIVSCALE_UNSUPPORTED_MODULE = 3, /* an OpenCL kernel that would need changing */
  DIVSCALE_BAD_MARKER = 4,         /* an unknown name or a wrong signature */
  DIVSCALE_NOT_FUSED = 5,          /* fusion was required, and a fixup is left */
  DIVSCALE_LIMIT_EXCEEDED = 6,
  DIVSCALE_OUT_OF_MEMORY = 7,
  DIVSCALE_BAD_PROFILE = 8,         /* damaged, or no profile at all */
  DIVSCALE_STALE_PROFILE = 9,       /* measured on other code, or on another device */
  DIVSCALE_INCOMPLETE_PROFILE = 10, /* its probe did not run to the end */
  DIVSCALE_BROKEN_JOB = 11,         /* the buffer is not what the job's shaders wrote */
  DIVSCALE_INTERNAL_ERROR = 12,     /* a bug of the library's; please report it */
  DIVSCALE_DEVICE_ERROR = 13,       /* a Vulkan call of divscale_vulkan.h failed */
} divscale_status;

/* ---- Steps and options ---- */

typedef enum divscale_step DIVSCALE_ENUM_BASE {
  DIVSCALE_STEP_LOWER_DIV_SCALE = 0,
  DIVSCALE_STEP_EXACT_ROUND = 1,
  DIVSCALE_STEP_EXACT_DIV = 2,
  DIVSCALE_STEP_EXACT_FMA = 3,
  DIVSCALE_STEP_LOWER_FLOAT_CONTROLS = 4,
} divscale_step;

typedef enum divscale_denorm DIVSCALE_ENUM_BASE {
  DIVSCALE_DENORM_FROM_MODULE = 0,
  DIVSCALE_DENORM_PRESERVE = 1,
  DIVSCALE_DENORM_FLUSH = 2,
} divscale_denorm;

typedef enum divscale_scale_rules DIVSCALE_ENUM_BASE {
  DIVSCALE_SCALE_RULES_HARDWARE = 0,
  DIVSCALE_SCALE_RULES_MANUAL = 1, /* implies no fusion */
} divscale_scale_rules;

typedef enum divscale_round_ties DIVSCALE_ENUM_BASE {
  DIVSCALE_ROUND_TIES_EVEN = 0,
  DIVSCALE_ROUND_TIES_AWAY = 1,
} divscale_round_ties;

/* Which widths of a device may have a mode of their own, as VkShaderFloatControlsIndependence says. */
typedef enum divscale_independence DIVSCALE_ENUM_BASE {
  DIVSCALE_INDEPENDENCE_32_BIT_ONLY = 0,
  DIVSCALE_INDEPENDENCE_ALL = 1,
  DIVSCALE_INDEPENDENCE_NONE = 2,
} divscale_independence;

/* The execution modes that a device offers at a width, or that a shader declares. They are combined with |. */
typedef enum divscale_control DIVSCALE_ENUM_BASE {
  DIVSCALE_CONTROL_DENORM_PRESERVE = 1,
  DIVSCALE_CONTROL_DENORM_FLUSH = 2,
  DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE = 4,
  DIVSCALE_CONTROL_ROUNDING_RTE = 8,
} divscale_control;

typedef struct divscale_options divscale_options;

/* Both return null when memory runs out. */
DIVSCALE_API divscale_options* divscale_options_create(void);
DIVSCALE_API divscale_options* divscale_options_clone(const divscale_options* options);
DIVSCALE_API void divscale_options_destroy(divscale_options* options);

/* Steps run in the order added. DIVSCALE_STEP_LOWER_DIV_SCALE runs first unless it is added. */
DIVSCALE_API divscale_status divscale_options_add_step(divscale_options* options, divscale_step step);

/* The guest's MODE register, whole: rounding, subnormals, DX10_CLAMP, IEEE and FP16_OVFL. A marker's suffix and
 * divscale_options_set_denorm come before it. */
DIVSCALE_API divscale_status divscale_options_set_guest_mode(divscale_options* options, uint32_t mode);

/* The guest's subnormal mode at a width of 16, 32 or 64. */
DIVSCALE_API divscale_status divscale_options_set_denorm(divscale_options* options, unsigned width,
                                                         divscale_denorm mode);
DIVSCALE_API divscale_status divscale_options_set_scale_rules(divscale_options* options, divscale_scale_rules rules);
DIVSCALE_API divscale_status divscale_options_set_round_ties(divscale_options* options, divscale_round_ties ties);
DIVSCALE_API divscale_status divscale_options_set_fuse(divscale_options* options, int fuse);
DIVSCALE_API divscale_status divscale_options_set_require_fused(divscale_options* options, int require);

/* Says that the device's Fma at a width of 32 or 64 is fused, and that it rounds to nearest even. */
DIVSCALE_API divscale_status divscale_options_set_trust_fma(divscale_options* options, unsigned width, int trust);

/* Says that the device's add, multiply and Fma are IEEE 754's, to nearest even, with infinities, NaNs and signed zeros,
 * but that a subnormal may be a zero of its sign and a NaN any NaN. Implies a trusted Fma at both widths. The
 * output declares SignedZeroInfNanPreserve, unless divscale_options_set_device_controls says that the device lacks it.
 */
DIVSCALE_API divscale_status divscale_options_set_trust_ieee(divscale_options* options, int trust);

/* Gives markers the device's own instructions, with AMD's zeros, infinities, NaNs and saturation, but the device's
 * subnormals and last bits. It needs no probe, and implies any NaN. Division stays exact. The output declares
 * SignedZeroInfNanPreserve, unless the device is said to lack it. */
DIVSCALE_API divscale_status divscale_options_set_fast(divscale_options* options, int fast);

/* With the fast level only: the marker calls numbered `first` to `last` get the portable code. They are numbered from 0
 * in the order of the input, and DIVSCALE_COUNTER_SITES is their count. */
DIVSCALE_API divscale_status divscale_options_set_exact_sites(divscale_options* options, uint32_t first, uint32_t last);

/* Lets a float result that is a NaN be any NaN, which is cheaper. */
DIVSCALE_API divscale_status divscale_options_set_any_nan(divscale_options* options, int any);

/* Says that the output will go through SPIRV-Cross or naga, and keeps to what they carry over faithfully. Trust, a
 * profile and what the device offers then do not count. */
DIVSCALE_API divscale_status divscale_options_set_for_cross_compiler(divscale_options* options, int cross);

/* Says that the device offers a subnormal mode, so that DIVSCALE_STEP_LOWER_FLOAT_CONTROLS leaves it declared. */
DIVSCALE_API divscale_status divscale_options_set_device_denorm(divscale_options* options, unsigned width,
                                                                divscale_denorm mode, int offered);

/* The device's denormBehaviorIndependence; by default, all. Modes that it cannot combine are lowered. */
DIVSCALE_API divscale_status divscale_options_set_device_denorm_independence(divscale_options* options,
                                                                             divscale_independence independence);

/* All that the device offers at a width, and its roundingModeIndependence. divscale_options_set_profile sets these. By
 * default the device offers SignedZeroInfNanPreserve alone. */
DIVSCALE_API divscale_status divscale_options_set_device_controls(divscale_options* options, unsigned width,
                                                                  unsigned controls);
DIVSCALE_API divscale_status divscale_options_set_device_rounding_independence(divscale_options* options,
                                                                               divscale_independence independence);

/* Lets the output declare float controls and Float64, where the device has them and they make the code cheaper.
 * divscale_result_requirement lists those. */
DIVSCALE_API divscale_status divscale_options_set_use_device_features(divscale_options* options, int use);

/* Remembers the execution modes of a module's entry points, for later runs on modules derived from it. A pipeline
 * that calls divscale_run_step several times needs this, because lowering the float controls removes the modes. */
DIVSCALE_API divscale_status divscale_options_remember_modes(divscale_options* options, const uint32_t* words,
                                                             size_t word_count);

/* The table behind every front end's flags. */
typedef struct divscale_flag {
  const char* name;   /* without dashes */
  const char* values; /* as "preserve|flush", "HEX" for a number or "A-B" for a range; null if it takes none */
  const char* help;
} divscale_flag;

/* Both return null past the end. A step's index is its divscale_step. */
DIVSCALE_API const divscale_flag* divscale_step_flag(size_t index);
DIVSCALE_API const divscale_flag* divscale_option_flag(size_t index);

/* Sets an option as its flag does: ("denorm32", "flush"), or ("no-fuse", NULL). */
DIVSCALE_API divscale_status divscale_options_set_flag(divscale_options* options, const char* name, const char* value);

/* For a shader cache's keys: differs whenever the library or the options could give another output. */
DIVSCALE_API uint64_t divscale_cache_key(const divscale_options* options);

/* ---- Markers ---- */

typedef enum divscale_value_kind DIVSCALE_ENUM_BASE {
  DIVSCALE_VALUE_FLOAT = 0, /* or an integer that carries its bits */
  DIVSCALE_VALUE_FLAG = 1,
  DIVSCALE_VALUE_INTEGER = 2, /* of either signedness */
} divscale_value_kind;

typedef struct divscale_value {
  const char* name; /* empty for a result */
  divscale_value_kind kind;
  unsigned width; /* 1 for a flag */
} divscale_value;

typedef struct divscale_marker {
  const char* name; /* as "amd_div_f32" */
  divscale_value result;
  size_t operand_count;
  const divscale_value* operands;
  int has_hardware_results; /* else it follows AMD's manuals and the markers beside it */
} divscale_marker;

/* Null past the end. A marker lives as long as the program. */
DIVSCALE_API const divscale_marker* divscale_marker_at(size_t index);

/* A marker's result, computed on the host. The name may have a suffix; without one the options give the mode, and null
 * options are the defaults. Values are bits, zero-extended; a flag is 0 or 1. The result does not depend on the host or
 * on the caller's floating-point environment, which is left as it was.
 *
 * An unknown name is DIVSCALE_BAD_MARKER, and a wrong count DIVSCALE_INVALID_ARGUMENT. */
DIVSCALE_API divscale_status divscale_evaluate(const char* name, const divscale_options* options,
                                               const uint64_t* operands, size_t operand_count, uint64_t* result);

/* The same in two parts, for a hot loop. An evaluator lives as long as the program, and is never destroyed; asking
 * again gives the one that is there. It reads as many operands as its marker has. A null one gives 0. */
typedef struct divscale_evaluator divscale_evaluator;
DIVSCALE_API divscale_status divscale_resolve(const char* name, const divscale_options* options,
                                              const divscale_evaluator** evaluator);
DIVSCALE_API uint64_t divscale_evaluator_run(const divscale_evaluator* evaluator, const uint64_t* operands);

/* ---- Opcodes: each of the guest's float instructions as a short list of steps, each of which calls a marker ---- */

/* Where a step's operand comes from. */
typedef enum divscale_input DIVSCALE_ENUM_BASE {
  DIVSCALE_INPUT_SOURCE = 0,      /* source number `value`, after abs and neg; of a half, the one that op_sel picks */
  DIVSCALE_INPUT_HIGH_SOURCE = 1, /* the same for the high half of a packed instruction, by op_sel_hi and neg_hi */
  DIVSCALE_INPUT_LITERAL = 2,     /* the K of v_madak and its like, which is not counted among the sources */
  DIVSCALE_INPUT_DESTINATION = 3, /* as it was before the instruction */
  DIVSCALE_INPUT_VCC = 4,
  DIVSCALE_INPUT_ATTRIBUTE = 5, /* P0, P10 or P20, for a `value` of 0, 1 or 2 */
  DIVSCALE_INPUT_OMOD = 6,      /* the instruction's omod field */
  DIVSCALE_INPUT_CONSTANT = 7,  /* `value` itself */
  DIVSCALE_INPUT_STEP = 8,      /* the result of the earlier step number `value` */
} divscale_input;

typedef struct divscale_operand {
  divscale_input input;
  uint32_t value;
  unsigned first_bit; /* unless bit_count is 0, the operand is this field of the input */
  unsigned bit_count;
  int is_signed; /* the field is sign extended */
  uint32_t flip; /* these bits are then inverted */
} divscale_operand;

/* When a step calls its marker. Otherwise its result is its first operand. */
typedef enum divscale_condition DIVSCALE_ENUM_BASE {
  DIVSCALE_CONDITION_ALWAYS = 0,
  DIVSCALE_CONDITION_OMOD = 1,  /* the instruction's omod field is not 0 */
  DIVSCALE_CONDITION_CLAMP = 2, /* its clamp bit is set */
  DIVSCALE_CONDITION_HALF = 3,  /* its op_sel_hi says that the step's source is a half, and not an f32 */
} divscale_condition;

/* Where a step's result goes, once all steps have run. They are combined with |. */
typedef enum divscale_target DIVSCALE_ENUM_BASE {
  DIVSCALE_TARGET_DESTINATION = 1,
  DIVSCALE_TARGET_LOW_HALF = 2, /* of the destination, whose other half is kept */
  DIVSCALE_TARGET_HIGH_HALF = 4,
  DIVSCALE_TARGET_SCALAR = 8, /* the lane's bit of VCC, or of the scalar destination that the instruction names */
  DIVSCALE_TARGET_EXEC = 16,
} divscale_target;

typedef struct divscale_opcode_step {
  const divscale_marker* marker;
  const divscale_operand* operands; /* as many as the marker has */
  divscale_condition condition;
  unsigned targets;

  /* The marker runs under the guest's MODE with the first bits cleared and the second set. */
  uint32_t mode_cleared;
  uint32_t mode_set;
} divscale_opcode_step;

typedef struct divscale_opcode {
  const char* mnemonic; /* as "v_mac_f32" */
  size_t source_count;
  const divscale_value* sources; /* a source that may be a half or an f32 is listed as an f32 */
  size_t step_count;
  const divscale_opcode_step* steps;
} divscale_opcode;

/* By mnemonic, for a guest of "gfx7" or "gfx10", which takes in 10.1 and 10.3. Null where that guest has no such float
 * opcode. The f16 and mixed mad opcodes of gfx9 are found for both. An opcode lives as long as the program. */
DIVSCALE_API const divscale_opcode* divscale_opcode_find(const char* guest, const char* mnemonic);

/* In the order of their mnemonics. Null past the end. */
DIVSCALE_API const divscale_opcode* divscale_opcode_at(const char* guest, size_t index);

/* ---- Profiles: where a device's own instructions were measured to be right ---- */

typedef struct divscale_profile divscale_profile;

/* The options take a copy, and then give the cheapest code that held on the device. Null takes it away again. */
DIVSCALE_API divscale_status divscale_options_set_profile(divscale_options* options, const divscale_profile* profile);

/* Lines of ASCII to store, with a null at the end. They live until the profile is changed or destroyed. */
DIVSCALE_API const char* divscale_profile_text(const divscale_profile* profile);

/* Reads such a text. `device` must be what the probe was given, unless it is null.
 *
 * DIVSCALE_BAD_PROFILE gives a null profile. DIVSCALE_STALE_PROFILE gives one without the entries that no longer count.
 * DIVSCALE_INCOMPLETE_PROFILE gives what its probe found before it stopped. Any of them may be set, for portable code
 * where it does not tell; and after any of them it is time to probe again. */
DIVSCALE_API divscale_status divscale_profile_load(const char* text, size_t length, const char* device,
                                                   divscale_profile** profile);

/* DIVSCALE_INCOMPLETE_PROFILE if some of what its probe was to measure is missing, and else DIVSCALE_OK. */
DIVSCALE_API divscale_status divscale_profile_status(const divscale_profile* profile);

/* Drops the entries whose names start so, as "f32/fma_" or "f64/". A probe that resumes from the profile measures a
 * whole width again if it was dropped, but not single entries. */
DIVSCALE_API divscale_status divscale_profile_forget(divscale_profile* profile, const char* prefix);

/* Adds what a later probe measured, such as another stage. Where both measured, the later one counts, and so does its
 * status. DIVSCALE_STALE_PROFILE says that it is of another device, and changes nothing. */
DIVSCALE_API divscale_status divscale_profile_add(divscale_profile* profile, const divscale_profile* later);

/* Writes what the profile says, for people. As with snprintf, the text is cut to fit, ends in a null, and its whole
 * length is returned. */
DIVSCALE_API size_t divscale_profile_describe(const divscale_profile* profile, char* buffer, size_t size);
DIVSCALE_API void divscale_profile_destroy(divscale_profile* profile);

/* ---- Probing: the library writes shaders, and the caller runs them on its own Vulkan 1.1 device ---- */

/* divscale_vulkan.h does all of this for you. */

typedef enum divscale_stage DIVSCALE_ENUM_BASE {
  DIVSCALE_STAGE_COMPUTE = 0,
  DIVSCALE_STAGE_VERTEX = 1,   /* needs vertexPipelineStoresAndAtomics */
  DIVSCALE_STAGE_FRAGMENT = 2, /* needs fragmentStoresAndAtomics */
  /* These three need what a vertex shader does, and tessellationShader or geometryShader. */
  DIVSCALE_STAGE_TESSELLATION_CONTROL = 3,
  DIVSCALE_STAGE_TESSELLATION_EVALUATION = 4,
  DIVSCALE_STAGE_GEOMETRY = 5,
  /* These two need VK_EXT_mesh_shader with meshShader, and the first also taskShader. */
  DIVSCALE_STAGE_TASK = 6,
  DIVSCALE_STAGE_MESH = 7,
} divscale_stage;

typedef struct divscale_probe divscale_probe;

/* `device` is any text that changes with the device and its driver, such as their UUIDs in hexadecimal. Null when
 * memory runs out. */
DIVSCALE_API divscale_probe* divscale_probe_create(const char* device);
DIVSCALE_API void divscale_probe_destroy(divscale_probe* probe);

/* What to measure, before the first job: each width in each stage, under the controls that the device offers. Vertex
 * and fragment shaders are not measured at f16 or f64 under a Denorm or rounding mode, and the later stages only at f32
 * without a rounding mode.
 *
 * At first that is f32 in compute shaders, and the device is taken to offer SignedZeroInfNanPreserve until a call for
 * f32 says what it does offer. Without that control, only divisions, roots and fused products get cheaper code. f16
 * needs shaderFloat16, and f64 shaderFloat64. */
DIVSCALE_API divscale_status divscale_probe_add_stage(divscale_probe* probe, divscale_stage stage);
DIVSCALE_API divscale_status divscale_probe_add_width(divscale_probe* probe, unsigned width, unsigned controls);
/* Says what the device offers at a width that is not to be measured. The fast level still uses that. */
DIVSCALE_API divscale_status divscale_probe_add_controls(divscale_probe* probe, unsigned width, unsigned controls);
/* By default, none. */
DIVSCALE_API divscale_status divscale_probe_set_independence(divscale_probe* probe, divscale_independence denorm,
                                                             divscale_independence rounding);

/* Names the device in the profile, for whoever reads a bug report. The text of divscale_probe_create is only hashed. */
DIVSCALE_API divscale_status divscale_probe_set_name(divscale_probe* probe, const char* name);

/* Starts from what an earlier probe found, and measures only the rest. DIVSCALE_STALE_PROFILE says that the profile is
 * of another device, and changes nothing. */
DIVSCALE_API divscale_status divscale_probe_resume(divscale_probe* probe, const divscale_profile* earlier);

typedef struct divscale_words {
  const uint32_t* data;
  size_t count;
} divscale_words;

/* One pipeline, to be run once. Its shaders start at "main", and use two storage buffers of set 0. */
typedef struct divscale_job {
  divscale_words compute; /* either this, or the next two */
  divscale_words vertex;
  divscale_words fragment;
  divscale_words input; /* at binding 0 */
  size_t output_count;  /* of the words at binding 1 */
  uint32_t work_count;  /* workgroups along x; or vertices of a triangle list, with no vertex input and no culling */
  uint32_t width;       /* of the viewport, the scissor and a framebuffer without attachments */
  uint32_t height;

  /* These are empty unless you added their stage. With the first two, the triangles are patches of three points. */
  divscale_words tessellation_control;
  divscale_words tessellation_evaluation;
  divscale_words geometry;
  divscale_words task;
  divscale_words mesh; /* in place of the vertex shader; work_count then counts workgroups */
} divscale_job;

/* Null when no job is ready, or after a failure, which divscale_probe_status tells; the call may then be repeated.
 * Several jobs may be out at once, to be compiled in parallel, and what they return may make others ready. No job is
 * offered twice, and a job lives until it is submitted with DIVSCALE_OK. */
DIVSCALE_API const divscale_job* divscale_probe_next(divscale_probe* probe);

/* Hands back binding 1. Null says that the device cannot run such a job, which leaves shaders of its kind portable.
 *
 * The shaders write a checksum beside their results. DIVSCALE_BROKEN_JOB says that it does not match: the job did not
 * run to its end, or not on its own buffers. After any failure the job is still out, and may be submitted again. */
DIVSCALE_API divscale_status divscale_probe_submit(divscale_probe* probe, const divscale_job* job,
                                                   const uint32_t* output);

/* Why the last divscale_probe_next failed, or the last submit of a job that is still out; else DIVSCALE_OK. */
DIVSCALE_API divscale_status divscale_probe_status(const divscale_probe* probe);

/* What is known so far. It is incomplete while any job is ready or out. Null when memory runs out. */
DIVSCALE_API divscale_profile* divscale_probe_profile(const divscale_probe* probe);

/* The total is fixed once the probe is set up. `done` never falls, and reaches the total when the profile is complete.
 */
typedef struct divscale_progress {
  uint32_t done;
  uint32_t total;
} divscale_progress;

DIVSCALE_API divscale_progress divscale_probe_progress(const divscale_probe* probe);

/* How one piece of code did on the boundary cases, in a compute shader without a Denorm or rounding mode. */
typedef struct divscale_measurement {
  const char* name; /* as "f32/add_flush/native" or "f64/trust-fma" */
  uint64_t cases;
  uint64_t wrong;
} divscale_measurement;

/* Null past the end. It lives until the next job is submitted. */
DIVSCALE_API const divscale_measurement* divscale_probe_measurement(const divscale_probe* probe, size_t index);

/* ---- Running ---- */

typedef struct divscale_result divscale_result;

/* Runs the steps on a module in either byte order. Null options are the defaults. */
DIVSCALE_API divscale_result* divscale_run(const uint32_t* words, size_t word_count, const divscale_options* options);

/* Runs one step and no other, for pass managers. */
DIVSCALE_API divscale_result* divscale_run_step(const uint32_t* words, size_t word_count, divscale_step step,
                                                const divscale_options* options);

/* Changes nothing, and reports each marker that an optimizer would inline or stumble on as a finding. */
DIVSCALE_API divscale_result* divscale_inspect(const uint32_t* words, size_t word_count);
/* The same for the functions that these options take to be markers. */
DIVSCALE_API divscale_result* divscale_inspect_with_options(const uint32_t* words, size_t word_count,
                                                            const divscale_options* options);

/* Everything that a result hands out lives until this call. */
DIVSCALE_API void divscale_result_destroy(divscale_result* result);

DIVSCALE_API divscale_status divscale_result_status(const divscale_result* result);

/* The output: the input's very words where nothing changed, and none after a failure. */
DIVSCALE_API const uint32_t* divscale_result_words(const divscale_result* result);
DIVSCALE_API size_t divscale_result_word_count(const divscale_result* result);
DIVSCALE_API int divscale_result_changed(const divscale_result* result);

/* What the output declares and the input did not, as "Float64" or "RoundingModeRTE 32". Null past the end. */
DIVSCALE_API const char* divscale_result_requirement(const divscale_result* result, size_t index);

/* ---- Diagnostics and statistics. Their text is valid UTF-8 without control characters. ---- */

typedef enum divscale_severity DIVSCALE_ENUM_BASE {
  DIVSCALE_SEVERITY_ERROR = 0,
  DIVSCALE_SEVERITY_WARNING = 1,
  DIVSCALE_SEVERITY_NOTE = 2,
} divscale_severity;

/* What to filter on: a message's wording may change, and its code does not. */
typedef enum divscale_diagnostic_code DIVSCALE_ENUM_BASE {
  DIVSCALE_DIAGNOSTIC_FAILED = 0,         /* every error; the result's status says which */
  DIVSCALE_DIAGNOSTIC_NO_MARKERS = 1,     /* a note for each such module, so an emulator will want to drop it */
  DIVSCALE_DIAGNOSTIC_NO_FUNCTIONS = 2,   /* the module may be truncated */
  DIVSCALE_DIAGNOSTIC_UNKNOWN_MARKER = 3, /* this and the next two have findings of that kind */
  DIVSCALE_DIAGNOSTIC_INEXACT = 4,
  DIVSCALE_DIAGNOSTIC_LEFT_TO_DEVICE = 5,
  DIVSCALE_DIAGNOSTIC_ROUNDING_IGNORED = 6,   /* markers do not follow a declared RoundingModeRTZ */
  DIVSCALE_DIAGNOSTIC_PORTABLE_UNDER_RTZ = 7, /* nothing is trusted under it */
  DIVSCALE_DIAGNOSTIC_HALF_FLUSHING = 8,      /* never given; a code keeps its number */
  DIVSCALE_DIAGNOSTIC_MODE_FORGOTTEN = 9,     /* a mode is removed that markers still need */
  DIVSCALE_DIAGNOSTIC_MODE_WAS_MEASURED = 10, /* never given: that is an error */
  DIVSCALE_DIAGNOSTIC_NO_PROFILE = 11,        /* to choose the device's features with */
  DIVSCALE_DIAGNOSTIC_DEVICE_IGNORED = 12,    /* trust and profiles do not hold for a cross-compiler's output */
  DIVSCALE_DIAGNOSTIC_AWKWARD_CARRIER = 13,   /* some cross-compilers cannot reach this type's bits */
  DIVSCALE_DIAGNOSTIC_NOT_COVERED = 14,       /* the profile or the fast level leaves this module far slower code */
  DIVSCALE_DIAGNOSTIC_NO_SUCH_SITE = 15,      /* the exact sites all lie beyond this module's last call */
} divscale_diagnostic_code;

/* For logs, as "no-markers"; null past the last. */
DIVSCALE_API const char* divscale_diagnostic_code_name(divscale_diagnostic_code code);

typedef struct divscale_diagnostic {
  divscale_severity severity;
  const char* message;
  divscale_diagnostic_code code;
} divscale_diagnostic;

/* Null past the end. A failed run has exactly one error, and it comes last. */
DIVSCALE_API const divscale_diagnostic* divscale_result_diagnostic(const divscale_result* result, size_t index);

typedef enum divscale_counter DIVSCALE_ENUM_BASE {
  DIVSCALE_COUNTER_MARKERS = 0,          /* marker functions found */
  DIVSCALE_COUNTER_FUSED = 1,            /* sequences that became one division */
  DIVSCALE_COUNTER_STEPS_MADE_EXACT = 2, /* native steps of unfused sequences */
  DIVSCALE_COUNTER_EXACT_ROUND = 3,      /* this and the next three: instructions that the step replaced */
  DIVSCALE_COUNTER_EXACT_DIV = 4,
  DIVSCALE_COUNTER_EXACT_FMA = 5,
  DIVSCALE_COUNTER_FLOAT_CONTROLS = 6,
  DIVSCALE_COUNTER_KNOWN_SAFE = 7,        /* instructions that needed no subnormal test */
  DIVSCALE_COUNTER_RELAXED_PRECISION = 8, /* instructions left alone for that decoration */
  DIVSCALE_COUNTER_MEASURED = 9,          /* operations that got cheaper code from a profile */
  DIVSCALE_COUNTER_SITES = 10,            /* marker calls in the input */

  /* The calls and instructions that got each kind of code. A fused division counts once, and a folded call not at all.
   */
  DIVSCALE_COUNTER_NATIVE = 11,   /* the device's own instruction, or a few that say the same */
  DIVSCALE_COUNTER_MENDED = 12,   /* the device's arithmetic, with more code for what it gets wrong */
  DIVSCALE_COUNTER_PORTABLE = 13, /* each is in a DIVSCALE_FINDING_PICKED, which says why */
} divscale_counter;

/* The counter's key in statistics, as "fused"; null past the last. */
DIVSCALE_API const char* divscale_counter_name(divscale_counter counter);
DIVSCALE_API uint64_t divscale_result_counter(const divscale_result* result, divscale_counter counter);

typedef enum divscale_finding_kind DIVSCALE_ENUM_BASE {
  DIVSCALE_FINDING_UNFUSED = 0, /* a fixup that was lowered on its own */
  DIVSCALE_FINDING_INEXACT = 1, /* a div_fmas whose steps may be inexact, or an instruction that may be no step */
  DIVSCALE_FINDING_LEFT_TO_DEVICE = 2,   /* an instruction that does not follow the subnormal mode */
  DIVSCALE_FINDING_INLINABLE_MARKER = 3, /* divscale_inspect: a placeholder without DontInline */
  DIVSCALE_FINDING_IMPORTED_MARKER = 4,  /* divscale_inspect: an import */
  DIVSCALE_FINDING_UNKNOWN_MARKER = 5,   /* a function whose name may be a slip for a marker's */
  DIVSCALE_FINDING_PICKED = 6,           /* the first of the operations that got the same code for the same reason */
  DIVSCALE_FINDING_EXACT_SITE = 7,       /* a call that divscale_options_set_exact_sites names */
} divscale_finding_kind;

/* The key of the kind's list in statistics, as "unfused"; null past the last. */
DIVSCALE_API const char* divscale_finding_kind_name(divscale_finding_kind kind);

/* One place in the module that deserves a look. */
typedef struct divscale_finding {
  divscale_finding_kind kind;
  uint32_t id; /* the result id in the step's input */
  const char* reason;
  const char* remedy; /* empty when there is none */
  const char* file;   /* empty without debug information */
  uint32_t line;      /* 0 without debug information */
  uint64_t count;     /* of the places that it stands for; 1 but for DIVSCALE_FINDING_PICKED */
} divscale_finding;

/* Null past the end. */
DIVSCALE_API const divscale_finding* divscale_result_finding(const divscale_result* result, size_t index);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
