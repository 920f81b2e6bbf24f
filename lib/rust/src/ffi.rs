//! As much of `divscale.h` as the crate uses. Its enumerations are `int`s.
use std::ffi::{c_char, c_int, c_uint, CStr};

macro_rules! opaque {
    ($($name:ident),*) => { $(#[repr(C)] pub struct $name([u8; 0]);)* };
}
opaque!(Options, Outcome, Profile, Probe, Evaluator);

#[repr(C)]
pub struct Flag {
    pub name: *const c_char,
}

#[repr(C)]
pub struct Diagnostic {
    pub severity: c_int,
    pub message: *const c_char,
    pub code: c_int,
}

#[repr(C)]
pub struct Finding {
    pub kind: c_int,
    pub id: u32,
    pub reason: *const c_char,
    pub remedy: *const c_char,
    pub file: *const c_char,
    pub line: u32,
    pub count: u64,
}

#[repr(C)]
pub struct Value {
    pub name: *const c_char,
    pub kind: c_int,
    pub width: c_uint,
}

#[repr(C)]
pub struct Marker {
    pub name: *const c_char,
    pub result: Value,
    pub operand_count: usize,
    pub operands: *const Value,
}

#[repr(C)]
pub struct Operand {
    pub input: c_int,
    pub value: u32,
    pub first_bit: c_uint,
    pub bit_count: c_uint,
    pub is_signed: c_int,
    pub flip: u32,
}

#[repr(C)]
pub struct OpcodeStep {
    pub marker: *const Marker,
    pub operands: *const Operand,
    pub condition: c_int,
    pub targets: c_uint,
    pub mode_cleared: u32,
    pub mode_set: u32,
}

#[repr(C)]
pub struct Opcode {
    pub mnemonic: *const c_char,
    pub source_count: usize,
    pub sources: *const Value,
    pub step_count: usize,
    pub steps: *const OpcodeStep,
}

#[repr(C)]
pub struct Words {
    pub data: *const u32,
    pub count: usize,
}

#[repr(C)]
pub struct Job {
    pub compute: Words,
    pub vertex: Words,
    pub fragment: Words,
    pub input: Words,
    pub output_count: usize,
    pub work_count: u32,
    pub width: u32,
    pub height: u32,
}

extern "C" {
    pub fn divscale_version() -> *const c_char;
    pub fn divscale_step_flag(index: usize) -> *const Flag;
    pub fn divscale_options_clone(options: *const Options) -> *mut Options;
    pub fn divscale_options_destroy(options: *mut Options);
    pub fn divscale_options_add_step(options: *mut Options, step: c_int) -> c_int;
    pub fn divscale_options_set_guest_mode(options: *mut Options, mode: u32) -> c_int;
    pub fn divscale_options_set_fast(options: *mut Options, fast: c_int) -> c_int;
    pub fn divscale_options_set_flag(options: *mut Options, name: *const c_char, value: *const c_char) -> c_int;
    pub fn divscale_options_set_profile(options: *mut Options, profile: *const Profile) -> c_int;
    pub fn divscale_cache_key(options: *const Options) -> u64;

    pub fn divscale_run(words: *const u32, count: usize, options: *const Options) -> *mut Outcome;
    pub fn divscale_result_destroy(result: *mut Outcome);
    pub fn divscale_result_status(result: *const Outcome) -> c_int;
    pub fn divscale_result_words(result: *const Outcome) -> *const u32;
    pub fn divscale_result_word_count(result: *const Outcome) -> usize;
    pub fn divscale_result_changed(result: *const Outcome) -> c_int;
    pub fn divscale_result_requirement(result: *const Outcome, index: usize) -> *const c_char;
    pub fn divscale_result_diagnostic(result: *const Outcome, index: usize) -> *const Diagnostic;
    pub fn divscale_result_counter(result: *const Outcome, counter: c_int) -> u64;
    pub fn divscale_result_finding(result: *const Outcome, index: usize) -> *const Finding;
    pub fn divscale_finding_kind_name(kind: c_int) -> *const c_char;
    pub fn divscale_counter_name(counter: c_int) -> *const c_char;
    pub fn divscale_diagnostic_code_name(code: c_int) -> *const c_char;

    pub fn divscale_marker_at(index: usize) -> *const Marker;
    pub fn divscale_resolve(name: *const c_char, options: *const Options, evaluator: *mut *const Evaluator) -> c_int;
    pub fn divscale_evaluator_run(evaluator: *const Evaluator, operands: *const u64) -> u64;
    pub fn divscale_evaluate(
        name: *const c_char,
        options: *const Options,
        operands: *const u64,
        count: usize,
        result: *mut u64,
    ) -> c_int;

    pub fn divscale_profile_text(profile: *const Profile) -> *const c_char;
    pub fn divscale_profile_load(
        text: *const c_char,
        length: usize,
        device: *const c_char,
        profile: *mut *mut Profile,
    ) -> c_int;
    pub fn divscale_profile_status(profile: *const Profile) -> c_int;
    pub fn divscale_profile_add(profile: *mut Profile, later: *const Profile) -> c_int;
    pub fn divscale_profile_describe(profile: *const Profile, buffer: *mut c_char, size: usize) -> usize;
    pub fn divscale_opcode_find(guest: *const c_char, mnemonic: *const c_char) -> *const Opcode;
    pub fn divscale_profile_destroy(profile: *mut Profile);
    pub fn divscale_probe_create(device: *const c_char) -> *mut Probe;
    pub fn divscale_probe_destroy(probe: *mut Probe);
    pub fn divscale_probe_add_stage(probe: *mut Probe, stage: c_int) -> c_int;
    pub fn divscale_probe_add_width(probe: *mut Probe, width: c_uint, controls: c_uint) -> c_int;
    pub fn divscale_probe_set_independence(probe: *mut Probe, denorm: c_int, rounding: c_int) -> c_int;
    pub fn divscale_probe_next(probe: *mut Probe) -> *const Job;
    pub fn divscale_probe_submit(probe: *mut Probe, job: *const Job, output: *const u32) -> c_int;
    pub fn divscale_probe_status(probe: *const Probe) -> c_int;
    pub fn divscale_probe_profile(probe: *const Probe) -> *mut Profile;
}

/// # Safety
/// The library's text, which must live for `'a`. Null is the end of a list.
pub unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    (!pointer.is_null()).then(|| CStr::from_ptr(pointer).to_str().expect("the library writes UTF-8"))
}

/// # Safety
/// The library's array, which must live for `'a`. An empty one may be null.
pub unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> &'a [T] {
    if count == 0 {
        &[]
    } else {
        std::slice::from_raw_parts(pointer, count)
    }
}
