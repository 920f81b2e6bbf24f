//! emulator VERTEX.s FRAGMENT.s: the example back end, with the crate for the opcode table, the probe and the pass.
use divscale::{find_opcode, Guest, Input, Options, Scope, VulkanDevice, VulkanProbe};
use std::ffi::{c_char, c_void, CStr, CString};
use std::sync::{Arc, Mutex};
use std::{error::Error, fs, mem::MaybeUninit};

type Shader = *mut c_void;
type Hook = unsafe extern "C" fn(Shader, &Fields) -> bool;

#[repr(C)]
struct Fields {
    mnemonic: *const c_char,
    mode: u32,
    literal: u32,
    omod: u32,
    clamp: u32,
    op_sel_hi: u32,
    destination: u32,
    scalar_destination: u32,
}

// bridge.cpp.
#[link(name = "bridge")]
extern "C" {
    fn game_open(
        vertex: *const c_char,
        fragment: *const c_char,
        declare: Hook,
        translate: Hook,
        device: *mut VulkanDevice,
    ) -> *mut c_void;
    fn game_draw(
        game: *mut c_void,
        level: *const c_char,
        vertex: *const u32,
        count: usize,
        fragment: *const u32,
        more: usize,
    );
    fn game_compare(game: *const c_void) -> bool;
    fn shader_import(shader: Shader, name: *const c_char, result: u32, widths: *const u32, count: usize);
    fn shader_call(shader: Shader, name: *const c_char, operands: *const u32, count: usize) -> u32;
    fn shader_source(shader: Shader, index: usize, width: u32) -> u32;
    fn shader_constant(shader: Shader, bits: u32) -> u32;
    fn shader_word(shader: Shader, number: u32) -> u32;
    fn shader_bits(shader: Shader, word: u32, first: u32, count: u32, signed: bool, flip: u32) -> u32;
    fn shader_vcc(shader: Shader) -> u32;
    fn shader_attribute(shader: Shader, parameter: u32) -> u32;
    fn shader_write(shader: Shader, width: u32, bits: u32);
    fn shader_write_flag(shader: Shader, number: u32, flag: u32);
}

unsafe fn opcode_of(fields: &Fields) -> Option<divscale::Opcode> {
    find_opcode(Guest::Gfx7, CStr::from_ptr(fields.mnemonic).to_str().ok()?)
}

unsafe extern "C" fn declare(shader: Shader, fields: &Fields) -> bool {
    let Some(opcode) = opcode_of(fields) else { return false };
    for step in opcode.steps {
        let name = CString::new(step.marker_name(fields.mode)).unwrap();
        let widths: Vec<u32> = step.marker.operands.iter().map(|value| value.width).collect();
        shader_import(shader, name.as_ptr(), step.marker.result.width, widths.as_ptr(), widths.len());
    }
    true
}

// The scene has no packed instruction, and never changes EXEC.
unsafe extern "C" fn translate(shader: Shader, fields: &Fields) -> bool {
    let Some(opcode) = opcode_of(fields) else { return false };
    let mut results: Vec<u32> = vec![];
    for step in &opcode.steps {
        let read = |operand: &divscale::Operand| match operand.input {
            Input::Source(index) | Input::HighSource(index) => {
                shader_source(shader, index, opcode.sources[index].width)
            }
            Input::Literal => shader_constant(shader, fields.literal),
            Input::Destination => shader_word(shader, fields.destination),
            Input::Vcc => shader_vcc(shader),
            Input::Attribute(parameter) => shader_attribute(shader, parameter as u32),
            Input::Omod => shader_constant(shader, fields.omod),
            Input::Constant(bits) => shader_constant(shader, bits),
            Input::Step(index) => results[index],
        };
        let take = |operand: &divscale::Operand| {
            let (first, count, signed) =
                operand.field.map_or((0, 0, false), |f| (f.first_bit, f.bit_count, f.is_signed));
            shader_bits(shader, read(operand), first, count, signed, operand.flip)
        };
        let operands: Vec<u32> = step.operands.iter().map(take).collect();
        let name = CString::new(step.marker_name(fields.mode)).unwrap();
        let calls = step.applies(fields.omod, fields.clamp != 0, fields.op_sel_hi);
        let result =
            if calls { shader_call(shader, name.as_ptr(), operands.as_ptr(), operands.len()) } else { operands[0] };
        results.push(result);
        if step.targets.destination {
            shader_write(shader, step.marker.result.width, result);
        }
        if step.targets.scalar {
            shader_write_flag(shader, fields.scalar_destination, result);
        }
    }
    true
}

fn draw(game: *mut c_void, level: &CStr, options: &Options) -> Result<(), Box<dyn Error>> {
    let lower = |path| -> Result<_, Box<dyn Error>> {
        let words: Result<Vec<u32>, _> =
            fs::read(path)?.chunks(4).map(|word| word.try_into().map(u32::from_le_bytes)).collect();
        Ok(divscale::run(&words?, options)?)
    };
    let (vertex, fragment) = (lower("vertex.spv")?, lower("fragment.spv")?);
    let explained: u64 =
        fragment.findings().filter(|f| f.kind == "picked" && f.reason.contains("is portable")).map(|f| f.count).sum();
    assert_eq!(fragment.counter("portable"), Some(explained));
    assert_eq!(fragment.counter("native") == Some(0), level == c"portable");
    let (vertex, fragment) = (vertex.words(), fragment.words());
    // SAFETY: each pointer comes with its count.
    unsafe { game_draw(game, level.as_ptr(), vertex.as_ptr(), vertex.len(), fragment.as_ptr(), fragment.len()) };
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let listings: Vec<CString> = std::env::args().skip(1).map(CString::new).collect::<Result<_, _>>()?;
    let mut device = MaybeUninit::uninit();
    // SAFETY: the bridge fills in the device, and never closes it.
    let game =
        unsafe { game_open(listings[0].as_ptr(), listings[1].as_ptr(), declare, translate, device.as_mut_ptr()) };
    let (queue_lock, stored) = (Arc::new(Mutex::new(())), fs::read_to_string("profile.txt").unwrap_or_default());
    let probe = unsafe { VulkanProbe::start(device.assume_init(), queue_lock.clone(), &stored, Scope::default()) };

    let mut portable = Options::new();
    portable.flag("guest=gfx7")?;
    let held = queue_lock.lock();
    draw(game, c"fast", portable.clone().fast(true))?;
    assert!(!probe.is_done(), "it should be waiting for the queue");
    drop(held);

    let profile = probe.wait()?;
    assert_eq!(probe.progress().done, probe.progress().total);
    fs::write("profile.txt", profile.text())?;
    draw(game, c"measured", portable.clone().profile(Some(&profile)).flag("nans=any")?)?;
    draw(game, c"portable", &portable)?;
    assert!(unsafe { game_compare(game) });
    Ok(())
}
