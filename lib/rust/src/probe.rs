use crate::error::{allocated, c_string, check, invalid};
use crate::{ffi, Result};
use std::ffi::{c_int, CStr};
use std::ptr;

/// Where a device's own instructions were measured to be right.
#[derive(Debug)]
pub struct Profile(pub(crate) *mut ffi::Profile);

// SAFETY: only `&mut self` changes a profile.
unsafe impl Send for Profile {}
unsafe impl Sync for Profile {}

impl Profile {
    /// Reads what [`Profile::text`] gave. After `BadProfile`, `StaleProfile` or `IncompleteProfile` it is time to
    /// probe again.
    pub fn load(text: &str, device: &str) -> Result<Self> {
        Self::load_for(text, Some(&c_string(device)?))
    }

    /// The same whatever its device, as for a profile that came with a bug report.
    pub fn load_any(text: &str) -> Result<Self> {
        Self::load_for(text, None)
    }

    fn load_for(text: &str, device: Option<&CStr>) -> Result<Self> {
        let (device, mut profile) = (device.map_or(ptr::null(), CStr::as_ptr), Self(ptr::null_mut()));
        // SAFETY: every pointer outlives the call, and null may be destroyed.
        let status = unsafe { ffi::divscale_profile_load(text.as_ptr().cast(), text.len(), device, &mut profile.0) };
        check(status, "the stored profile").map(|()| profile)
    }

    pub fn text(&self) -> &str {
        // SAFETY: it lives as long as the profile.
        unsafe { ffi::text(ffi::divscale_profile_text(self.0)) }.unwrap_or_default()
    }

    /// Whether its probe ran to the end.
    pub fn is_complete(&self) -> bool {
        // SAFETY: the handle is ours.
        unsafe { ffi::divscale_profile_status(self.0) == 0 }
    }

    /// Adds what a later probe measured. `StaleProfile` says that it is of another device, and changes nothing.
    pub fn add(&mut self, later: &Profile) -> Result<()> {
        // SAFETY: both handles are ours.
        check(unsafe { ffi::divscale_profile_add(self.0, later.0) }, "the later profile")
    }

    /// What it says, for people.
    pub fn describe(&self) -> String {
        // SAFETY: no more is written than the size that is given.
        let mut bytes = vec![0u8; unsafe { ffi::divscale_profile_describe(self.0, ptr::null_mut(), 0) } + 1];
        let length = unsafe { ffi::divscale_profile_describe(self.0, bytes.as_mut_ptr().cast(), bytes.len()) };
        String::from_utf8_lossy(&bytes[..length]).into_owned()
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { ffi::divscale_profile_destroy(self.0) }
    }
}

/// Beside compute shaders. Each needs the feature that lets it store to a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Vertex = 1,
    Fragment = 2,
}

/// As `VkShaderFloatControlsIndependence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Independence {
    Only32Bit = 0,
    All = 1,
    None = 2,
}

/// The execution modes that a device offers at a width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub denorm_preserve: bool,
    pub denorm_flush: bool,
    pub signed_zero_inf_nan_preserve: bool,
    pub rounding_rte: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Shaders<'a> {
    Compute {
        code: &'a [u32],
        workgroups: u32,
    },
    /// A triangle list with no vertex input and no culling, into a framebuffer without attachments.
    Graphics {
        vertex: &'a [u32],
        fragment: &'a [u32],
        vertices: u32,
        width: u32,
        height: u32,
    },
}

/// One pipeline, to be run once. Its shaders start at "main", and use two storage buffers of set 0.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub shaders: Shaders<'a>,
    /// At binding 0.
    pub input: &'a [u32],
    /// Of the words at binding 1.
    pub output_count: usize,
}

impl<'a> Job<'a> {
    fn of(own: &'a ffi::Job) -> Self {
        // SAFETY: a job's words live as long as it does.
        let words = |words: &ffi::Words| unsafe { ffi::slice(words.data, words.count) };
        let shaders = match words(&own.compute) {
            [] => Shaders::Graphics {
                vertex: words(&own.vertex),
                fragment: words(&own.fragment),
                vertices: own.work_count,
                width: own.width,
                height: own.height,
            },
            code => Shaders::Compute { code, workgroups: own.work_count },
        };
        Self { shaders, input: words(&own.input), output_count: own.output_count }
    }
}

/// Writes shaders for the caller to run on its own Vulkan 1.1 device. At first it measures f32 in compute shaders.
#[derive(Debug)]
pub struct Probe(*mut ffi::Probe);

// SAFETY: a probe is tied to no thread.
unsafe impl Send for Probe {}

// SAFETY, throughout: the handle is ours.
impl Probe {
    /// `device` is any text that changes with the device and its driver.
    pub fn new(device: &str) -> Result<Self> {
        let device = c_string(device)?;
        Ok(Self(allocated(unsafe { ffi::divscale_probe_create(device.as_ptr()) })))
    }

    pub fn stage(self, stage: Stage) -> Self {
        unsafe { ffi::divscale_probe_add_stage(self.0, stage as c_int) };
        self
    }

    /// 16 needs `shaderFloat16`, and 64 `shaderFloat64`.
    pub fn width(self, width: u32, offered: Controls) -> Result<Self> {
        let bits =
            [offered.denorm_preserve, offered.denorm_flush, offered.signed_zero_inf_nan_preserve, offered.rounding_rte];
        let controls = bits.iter().rev().fold(0, |higher, &bit| higher << 1 | u32::from(bit));
        check(unsafe { ffi::divscale_probe_add_width(self.0, width, controls) }, format_args!("a width of {width}"))?;
        Ok(self)
    }

    pub fn independence(self, denorm: Independence, rounding: Independence) -> Self {
        unsafe { ffi::divscale_probe_set_independence(self.0, denorm as c_int, rounding as c_int) };
        self
    }

    /// Hands out batches of at most `most_jobs`, which may be compiled in parallel, until all is known. `run_jobs`
    /// returns binding 1 of each; or none where the device cannot run such a job, which leaves shaders of that kind
    /// portable. A buffer that is not what the job wrote is a `BrokenJob`.
    pub fn run(self, most_jobs: usize, mut run_jobs: impl FnMut(&[Job]) -> Vec<Option<Vec<u32>>>) -> Result<Profile> {
        loop {
            let next = || Some(unsafe { ffi::divscale_probe_next(self.0) }).filter(|job| !job.is_null());
            let out: Vec<_> = std::iter::from_fn(next).take(most_jobs.max(1)).collect();
            check(unsafe { ffi::divscale_probe_status(self.0) }, "the next job")?;
            if out.is_empty() {
                return Ok(Profile(allocated(unsafe { ffi::divscale_probe_profile(self.0) })));
            }
            // A job lives until it is submitted, and `run_jobs` cannot keep one.
            let jobs: Vec<_> = out.iter().map(|&job| Job::of(unsafe { &*job })).collect();
            let outputs = run_jobs(&jobs);
            let fits =
                |(job, output): (&Job, &Option<Vec<u32>>)| output.iter().all(|words| words.len() >= job.output_count);
            if outputs.len() != jobs.len() || !jobs.iter().zip(&outputs).all(fits) {
                return Err(invalid("a job's output is missing or too short".into()));
            }
            for (job, output) in out.into_iter().zip(&outputs) {
                let words = output.as_deref().map_or(ptr::null(), <[u32]>::as_ptr);
                check(unsafe { ffi::divscale_probe_submit(self.0, job, words) }, "a job's output")?;
            }
        }
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        unsafe { ffi::divscale_probe_destroy(self.0) }
    }
}
