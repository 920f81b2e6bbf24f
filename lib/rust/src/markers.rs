use crate::error::{c_string, check};
use crate::{ffi, Options, Result};
use std::ptr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// Or an integer that carries its bits.
    Float,
    Flag,
    Integer,
}

/// An operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub name: &'static str,
    pub kind: ValueKind,
    pub width: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    /// As `"amd_div_f32"`.
    pub name: &'static str,
    pub result: Value,
    pub operands: Vec<Value>,
}

pub(crate) fn value_of(own: &'static ffi::Value) -> Value {
    let kind = match own.kind {
        0 => ValueKind::Float,
        1 => ValueKind::Flag,
        _ => ValueKind::Integer,
    };
    // SAFETY: a marker lives as long as the program.
    Value { name: unsafe { ffi::text(own.name) }.unwrap_or_default(), kind, width: own.width }
}

pub(crate) fn marker_of(own: &'static ffi::Marker) -> Marker {
    // SAFETY: a marker lives as long as the program.
    let (name, operands) = unsafe { (ffi::text(own.name), ffi::slice(own.operands, own.operand_count)) };
    Marker {
        name: name.unwrap_or_default(),
        result: value_of(&own.result),
        operands: operands.iter().map(value_of).collect(),
    }
}

/// Every marker's signature.
pub fn markers() -> impl Iterator<Item = Marker> {
    // SAFETY: a marker lives as long as the program.
    (0..).map_while(|index| unsafe { ffi::divscale_marker_at(index).as_ref() }.map(marker_of))
}

/// A marker's result, computed on the host. The name may have a suffix. Values are bits, and a flag is 0 or 1.
///
/// ```
/// let quotient = divscale::evaluate("amd_div_f32", &divscale::Options::new(), &[0x40dacf1c, 0x49a709b3]);
/// assert_eq!(quotient, Ok(0x36a7ac00));
/// ```
pub fn evaluate(name: &str, options: &Options, operands: &[u64]) -> Result<u64> {
    let (own_name, mut result) = (c_string(name)?, 0);
    // SAFETY: every pointer outlives the call.
    let status =
        unsafe { ffi::divscale_evaluate(own_name.as_ptr(), options.0, operands.as_ptr(), operands.len(), &mut result) };
    check(status, name).map(|()| result)
}

/// [`evaluate`] in two parts, for a hot loop over a marker of `N` operands.
#[derive(Clone, Copy, Debug)]
pub struct Evaluator<const N: usize>(*const ffi::Evaluator);

// SAFETY: an evaluator never changes, and lives as long as the program.
unsafe impl<const N: usize> Send for Evaluator<N> {}
unsafe impl<const N: usize> Sync for Evaluator<N> {}

impl<const N: usize> Evaluator<N> {
    pub fn new(name: &str, options: &Options) -> Result<Self> {
        evaluate(name, options, &[0; N])?; // refuses another count, which `run` could not
        let (own_name, mut evaluator) = (c_string(name)?, ptr::null());
        // SAFETY: every pointer outlives the call.
        check(unsafe { ffi::divscale_resolve(own_name.as_ptr(), options.0, &mut evaluator) }, name)?;
        Ok(Self(evaluator))
    }

    pub fn run(&self, operands: [u64; N]) -> u64 {
        // SAFETY: it reads N operands, as `new` made sure.
        unsafe { ffi::divscale_evaluator_run(self.0, operands.as_ptr()) }
    }
}
