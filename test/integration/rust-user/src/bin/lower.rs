//! lower <IN.spv >OUT.spv: lowers a module with the default options, and needs no device.
use std::io::{stdin, stdout, Read, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    stdin().read_to_end(&mut bytes)?;
    let words: Vec<u32> =
        bytes.chunks(4).map(|word| word.try_into().map(u32::from_le_bytes)).collect::<Result<_, _>>()?;
    let lowered = divscale::run(&words, &divscale::Options::new())?;
    let bytes: Vec<u8> = lowered.words().iter().flat_map(|word| word.to_le_bytes()).collect();
    Ok(stdout().write_all(&bytes)?)
}
