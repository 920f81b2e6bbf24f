//! AMD's float instructions, with the same exact bits on every Vulkan device: SPIR-V words in, words out.
//!
//! ```
//! # fn lower(words: &[u32]) -> divscale::Result<Vec<u32>> {
//! let mut options = divscale::Options::new();
//! options.guest_mode(0x1c0).fast(true).flag("guest=gfx7")?;
//!
//! let lowered = divscale::run(words, &options)?;
//! for diagnostic in lowered.diagnostics().filter(|d| d.code != "no-markers") {
//!     eprintln!("{}", diagnostic.message);
//! }
//! # Ok(lowered.words().to_vec()) }
//! ```
mod error;
mod ffi;
mod markers;
mod opcodes;
mod options;
mod probe;
mod run;
#[cfg(feature = "vulkan")]
mod vulkan;

pub use error::{Error, ErrorKind, Result};
pub use markers::{evaluate, markers, Evaluator, Marker, Value, ValueKind};
pub use opcodes::{find_opcode, Condition, Field, Guest, Input, Opcode, Operand, Step, Targets};
pub use options::Options;
pub use probe::{Controls, Independence, Job, Probe, Profile, Shaders, Stage};
pub use run::{run, Diagnostic, Finding, Lowered, Severity};
#[cfg(feature = "vulkan")]
pub use vulkan::{Progress, Scope, VulkanDevice, VulkanProbe};

/// Of the core, as "major.minor.patch".
pub fn version() -> &'static str {
    // SAFETY: a string literal.
    unsafe { ffi::text(ffi::divscale_version()) }.unwrap_or_default()
}
