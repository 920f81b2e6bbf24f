//! emulator GUEST.spv: probes the device, lowers a guest's division with and without the profile, and runs both.
use divscale::{Job, Options, Probe, Shaders};

// dispatch.cpp, over the example back end's Vulkan code.
#[link(name = "gpu")]
extern "C" {
    fn dispatch(
        shader: *const u32,
        shader_count: usize,
        input: *const u32,
        input_count: usize,
        output: *mut u32,
        output_count: usize,
        workgroups: u32,
    );
}

fn run_on_device(job: &Job) -> Option<Vec<u32>> {
    let Shaders::Compute { code, workgroups } = job.shaders else { return None };
    let mut output = vec![0; job.output_count];
    // SAFETY: each pointer comes with its count.
    unsafe {
        dispatch(
            code.as_ptr(),
            code.len(),
            job.input.as_ptr(),
            job.input.len(),
            output.as_mut_ptr(),
            output.len(),
            workgroups,
        )
    };
    Some(output)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("usage: emulator GUEST.spv")?)?;
    let guest: Vec<u32> =
        bytes.chunks(4).map(|word| word.try_into().map(u32::from_le_bytes)).collect::<Result<_, _>>()?;

    let profile = Probe::new("the first device")?.run(4, |jobs| jobs.iter().map(run_on_device).collect())?;
    // Every device has a Trunc that is right on the boundary cases.
    let trunc =
        profile.text().lines().find(|line| line.starts_with("f32/trunc/native")).ok_or("nothing was measured")?;
    assert!(trunc.ends_with(" 0 0"), "{trunc}");

    for profile in [None, Some(&profile)] {
        let lowered = divscale::run(&guest, Options::new().profile(profile))?;
        assert_eq!(lowered.counter("fused"), Some(1));
        let input = [0x000003ee, 0, 0x3ffffffd, 0, 0, 0, 1, 0].repeat(64);
        let shaders = Shaders::Compute { code: lowered.words(), workgroups: 1 };
        let output = run_on_device(&Job { shaders, input: &input, output_count: 4 * 64 }).ok_or("not run")?;
        println!("quotient {:08x}", output[0]);
    }
    Ok(())
}
