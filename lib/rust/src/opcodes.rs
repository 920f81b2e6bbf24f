use crate::error::c_string;
use crate::markers::{marker_of, value_of};
use crate::{ffi, Marker, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guest {
    /// The PS4's.
    Gfx7,
    /// The PS5's. It takes in 10.1 and 10.3.
    Gfx10,
}

/// Where a step's operand comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// After abs and neg. Of a half, the one that `op_sel` picks.
    Source(usize),
    /// The same for the high half of a packed instruction, by `op_sel_hi` and `neg_hi`.
    HighSource(usize),
    /// The K of `v_madak` and its like, which is not counted among the sources.
    Literal,
    /// As it was before the instruction.
    Destination,
    Vcc,
    /// P0, P10 or P20, for 0, 1 or 2.
    Attribute(usize),
    /// The instruction's omod field.
    Omod,
    Constant(u32),
    /// The result of an earlier step.
    Step(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub first_bit: u32,
    pub bit_count: u32,
    pub is_signed: bool,
}

/// The input, or a field of it, with the bits of `flip` then inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub input: Input,
    pub field: Option<Field>,
    pub flip: u32,
}

/// When a step calls its marker. Otherwise its result is its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    /// The instruction's omod field is not 0.
    Omod,
    /// Its clamp bit is set.
    Clamp,
    /// Its `op_sel_hi` says that the step's source is a half, and not an f32.
    Half,
}

/// Where a step's result goes, once all steps have run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    pub destination: bool,
    /// Of the destination, whose other half is kept.
    pub low_half: bool,
    pub high_half: bool,
    /// The lane's bit of VCC, or of the scalar destination that the instruction names.
    pub scalar: bool,
    pub exec: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub marker: Marker,
    pub operands: Vec<Operand>,
    pub condition: Condition,
    pub targets: Targets,
    mode_cleared: u32,
    mode_set: u32,
}

impl Step {
    /// Whether the step calls its marker, for an instruction with these fields. Bit N of `op_sel_hi` belongs to source N.
    pub fn applies(&self, omod: u32, clamp: bool, op_sel_hi: u32) -> bool {
        match self.condition {
            Condition::Always => true,
            Condition::Omod => omod != 0,
            Condition::Clamp => clamp,
            Condition::Half => matches!(self.operands[0].input, Input::Source(index) if op_sel_hi >> index & 1 != 0),
        }
    }

    /// The function to call while the guest's MODE register is `mode`, as `"amd_omod_f32_mode1c0"`.
    pub fn marker_name(&self, mode: u32) -> String {
        format!("{}_mode{:x}", self.marker.name, (mode & !self.mode_cleared) | self.mode_set)
    }
}

/// One of the guest's float instructions, as a short list of steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opcode {
    /// A source that may be a half or an f32 is listed as an f32.
    pub sources: Vec<Value>,
    pub steps: Vec<Step>,
}

fn operand_of(own: &ffi::Operand) -> Operand {
    let index = own.value as usize;
    let input = match own.input {
        0 => Input::Source(index),
        1 => Input::HighSource(index),
        2 => Input::Literal,
        3 => Input::Destination,
        4 => Input::Vcc,
        5 => Input::Attribute(index),
        6 => Input::Omod,
        7 => Input::Constant(own.value),
        _ => Input::Step(index),
    };
    let field = Field { first_bit: own.first_bit, bit_count: own.bit_count, is_signed: own.is_signed != 0 };
    Operand { input, field: (own.bit_count != 0).then_some(field), flip: own.flip }
}

fn step_of(own: &'static ffi::OpcodeStep) -> Step {
    // SAFETY: an opcode lives as long as the program, and has as many operands as its marker.
    let (marker, operands) = unsafe { (&*own.marker, ffi::slice(own.operands, (*own.marker).operand_count)) };
    let has = |bit: u32| own.targets & bit != 0;
    Step {
        marker: marker_of(marker),
        operands: operands.iter().map(operand_of).collect(),
        condition: [Condition::Always, Condition::Omod, Condition::Clamp, Condition::Half][own.condition as usize],
        targets: Targets { destination: has(1), low_half: has(2), high_half: has(4), scalar: has(8), exec: has(16) },
        mode_cleared: own.mode_cleared,
        mode_set: own.mode_set,
    }
}

/// By mnemonic. None where the guest has no such float opcode.
///
/// ```
/// use divscale::{find_opcode, Guest, Input};
/// let mac = find_opcode(Guest::Gfx7, "v_mac_f32").unwrap();
/// assert_eq!(mac.steps[0].marker_name(0x1c0), "amd_mad_f32_mode1c0");
/// assert_eq!(mac.steps[0].operands[2].input, Input::Destination);
/// assert_eq!(mac.steps[1].marker_name(0x1f0), "amd_omod_f32_mode1c0");
/// assert!(mac.steps[2].targets.destination && mac.steps[2].applies(0, true, 0) && !mac.steps[1].applies(0, true, 0));
/// assert_eq!(find_opcode(Guest::Gfx7, "v_fmac_f32"), None);
/// ```
pub fn find_opcode(guest: Guest, mnemonic: &str) -> Option<Opcode> {
    let guest = c_string(if guest == Guest::Gfx7 { "gfx7" } else { "gfx10" }).ok()?;
    let mnemonic = c_string(mnemonic).ok()?;
    // SAFETY: both texts outlive the call, and an opcode lives as long as the program.
    unsafe {
        let own = ffi::divscale_opcode_find(guest.as_ptr(), mnemonic.as_ptr()).as_ref()?;
        Some(Opcode {
            sources: ffi::slice(own.sources, own.source_count).iter().map(value_of).collect(),
            steps: ffi::slice(own.steps, own.step_count).iter().map(step_of).collect(),
        })
    }
}
