//! The probe runner of `divscale_vulkan.h`. Handles are raw, so that any Vulkan binding can supply them.
use crate::error::{allocated, check};
use crate::{ffi, Profile, Result};
use std::ffi::{c_char, c_int, c_void};
use std::sync::{Arc, Mutex};

/// A device that the caller has opened.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct VulkanDevice {
    pub get_instance_proc_addr: *const c_void,
    pub instance: *mut c_void,
    /// The instance's, at least 1.1.
    pub api_version: u32,
    pub physical_device: *mut c_void,
    pub device: *mut c_void,
    /// The `VkDeviceCreateInfo`, of which the features and extensions are read during [`VulkanProbe::start`].
    pub create_info: *const c_void,
    pub queue: *mut c_void,
    pub queue_family: u32,
}

/// How much to measure. By default, all that the enabled features allow, on half of the cores.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The constants below, combined with `|`. Compute shaders are always measured.
    pub stages: u32,
    /// 16, 32 and 64, combined with `|`.
    pub widths: u32,
    pub threads: u32,
}

impl Scope {
    pub const COMPUTE: u32 = 1;
    pub const VERTEX: u32 = 1 << 1;
    pub const FRAGMENT: u32 = 1 << 2;
    pub const TESSELLATION_CONTROL: u32 = 1 << 3;
    pub const TESSELLATION_EVALUATION: u32 = 1 << 4;
    pub const GEOMETRY: u32 = 1 << 5;
    pub const TASK: u32 = 1 << 6;
    pub const MESH: u32 = 1 << 7;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u32,
    pub total: u32,
}

type Submit = unsafe extern "C" fn(work: *mut c_void);

// The lock's fields follow the device's without a gap, since both end and start at a pointer's alignment.
#[repr(C)]
struct LockedDevice {
    device: VulkanDevice,
    with_queue: unsafe extern "C" fn(user: *const c_void, submit: Submit, work: *mut c_void),
    user: *const c_void,
}

extern "C" {
    fn divscale_vulkan_probe_start(
        device: *const LockedDevice,
        stored: *const c_char,
        length: usize,
        scope: *const Scope,
    ) -> *mut c_void;
    fn divscale_vulkan_probe_progress(probe: *const c_void) -> Progress;
    fn divscale_vulkan_probe_is_done(probe: *const c_void) -> c_int;
    fn divscale_vulkan_probe_cancel(probe: *mut c_void);
    fn divscale_vulkan_probe_wait(probe: *const c_void) -> c_int;
    fn divscale_vulkan_probe_error(probe: *const c_void) -> *const c_char;
    fn divscale_vulkan_probe_profile(probe: *const c_void) -> *mut ffi::Profile;
    fn divscale_vulkan_probe_destroy(probe: *mut c_void);
}

unsafe extern "C" fn with_lock<T>(user: *const c_void, submit: Submit, work: *mut c_void) {
    // A poisoned lock is held all the same.
    let _held = (*user.cast::<Mutex<T>>()).lock();
    submit(work);
}

/// Probes a device on threads of its own. Dropping it cancels it and waits for them, so do not hold the queue's lock then.
pub struct VulkanProbe {
    handle: *mut c_void,
    _queue_lock: Arc<dyn Send + Sync>,
}

// SAFETY: any thread may make any call but the one in `drop`, and several at once.
unsafe impl Send for VulkanProbe {}
unsafe impl Sync for VulkanProbe {}

// SAFETY, throughout: the handle is ours.
impl VulkanProbe {
    /// Starts to measure what `stored` lacks, and returns at once. `stored` is an earlier [`Profile::text`], or empty.
    ///
    /// # Safety
    /// The handles must stay valid until the probe is done or dropped, and whoever uses the queue must hold `queue_lock`.
    pub unsafe fn start<T: Send + 'static>(
        device: VulkanDevice,
        queue_lock: Arc<Mutex<T>>,
        stored: &str,
        scope: Scope,
    ) -> Self {
        let locked = LockedDevice { device, with_queue: with_lock::<T>, user: Arc::as_ptr(&queue_lock).cast() };
        let handle = allocated(divscale_vulkan_probe_start(&locked, stored.as_ptr().cast(), stored.len(), &scope));
        Self { handle, _queue_lock: queue_lock }
    }

    pub fn progress(&self) -> Progress {
        unsafe { divscale_vulkan_probe_progress(self.handle) }
    }

    pub fn is_done(&self) -> bool {
        unsafe { divscale_vulkan_probe_is_done(self.handle) != 0 }
    }

    /// To resume, store the profile, and start another probe with it.
    pub fn cancel(&self) {
        unsafe { divscale_vulkan_probe_cancel(self.handle) }
    }

    /// What is known so far, which is safe to use and to store at any time. None after a wrong argument.
    pub fn profile(&self) -> Option<Profile> {
        let profile = unsafe { divscale_vulkan_probe_profile(self.handle) };
        (!profile.is_null()).then(|| Profile(profile))
    }

    /// The whole profile, once the probe is done. `IncompleteProfile` says that it was cancelled first.
    pub fn wait(&self) -> Result<Profile> {
        let status = unsafe { divscale_vulkan_probe_wait(self.handle) };
        let error = unsafe { ffi::text(divscale_vulkan_probe_error(self.handle)) };
        check(status, error.unwrap_or_default())?;
        Ok(Profile(allocated(unsafe { divscale_vulkan_probe_profile(self.handle) })))
    }
}

impl Drop for VulkanProbe {
    fn drop(&mut self) {
        unsafe { divscale_vulkan_probe_destroy(self.handle) }
    }
}
