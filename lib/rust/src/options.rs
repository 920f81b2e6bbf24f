use crate::error::{allocated, c_string, check};
use crate::{ffi, Profile, Result};
use std::{ffi::c_int, ptr};

/// The steps to run, and their options.
#[derive(Debug)]
pub struct Options(pub(crate) *mut ffi::Options);

// SAFETY: the library has no state but its objects', and only `&mut self` changes this one.
unsafe impl Send for Options {}
unsafe impl Sync for Options {}

impl Options {
    pub fn new() -> Self {
        // SAFETY: null stands for the defaults.
        Self(allocated(unsafe { ffi::divscale_options_clone(ptr::null()) }))
    }

    /// Adds a step or sets an option as `spirv-divscale` spells it, without the dashes: `"exact-div"`,
    /// `"denorm32=flush"`, `"for-cross-compiler"`.
    pub fn flag(&mut self, flag: &str) -> Result<&mut Self> {
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let (name, value) = (c_string(name)?, value.map(c_string).transpose()?);
        // SAFETY: the table of steps is static, and the strings outlive the call.
        let status = unsafe {
            let mut steps = (0..).map_while(|index| ffi::divscale_step_flag(index).as_ref());
            match steps.position(|step| ffi::text(step.name) == Some(flag)) {
                Some(step) => ffi::divscale_options_add_step(self.0, step as c_int),
                None => ffi::divscale_options_set_flag(
                    self.0,
                    name.as_ptr(),
                    value.as_deref().map_or(ptr::null(), |text| text.as_ptr()),
                ),
            }
        };
        check(status, flag).map(|()| self)
    }

    /// The guest's `MODE` register, whole.
    pub fn guest_mode(&mut self, mode: u32) -> &mut Self {
        // SAFETY: the handle is ours. Any mode is valid.
        unsafe { ffi::divscale_options_set_guest_mode(self.0, mode) };
        self
    }

    /// The device's own instructions, with AMD's zeros, infinities and NaNs. It needs no profile.
    pub fn fast(&mut self, fast: bool) -> &mut Self {
        // SAFETY: the handle is ours.
        unsafe { ffi::divscale_options_set_fast(self.0, fast.into()) };
        self
    }

    /// Gives the cheapest code that held on the profile's device; or with none, the portable code again.
    pub fn profile(&mut self, profile: Option<&Profile>) -> &mut Self {
        // SAFETY: the options share the profile's contents, and do not keep the pointer.
        unsafe { ffi::divscale_options_set_profile(self.0, profile.map_or(ptr::null(), |own| own.0)) };
        self
    }

    /// For a shader cache's keys: differs whenever the library or the options could give another output.
    pub fn cache_key(&self) -> u64 {
        // SAFETY: the handle is ours.
        unsafe { ffi::divscale_cache_key(self.0) }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Options {
    fn clone(&self) -> Self {
        // SAFETY: the handle is ours.
        Self(allocated(unsafe { ffi::divscale_options_clone(self.0) }))
    }
}

impl Drop for Options {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { ffi::divscale_options_destroy(self.0) }
    }
}
