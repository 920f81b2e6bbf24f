use crate::error::check;
use crate::{ffi, Options, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagnostic<'a> {
    pub severity: Severity,
    /// What to filter on, as `"no-markers"`. Unlike the message, it never changes.
    pub code: &'static str,
    pub message: &'a str,
}

/// A lowered module, and what there is to say of it.
#[derive(Debug)]
pub struct Lowered(*mut ffi::Outcome);

// SAFETY: a result never changes.
unsafe impl Send for Lowered {}
unsafe impl Sync for Lowered {}

/// Runs the options' steps on a module, with the lowering of its markers first unless that is among them.
pub fn run(words: &[u32], options: &Options) -> Result<Lowered> {
    // SAFETY: the words are only read during the call. A null result reads as out of memory.
    let lowered = Lowered(unsafe { ffi::divscale_run(words.as_ptr(), words.len(), options.0) });
    let status = unsafe { ffi::divscale_result_status(lowered.0) };
    check(status, lowered.diagnostics().last().map_or("no result", |error| error.message))?;
    Ok(lowered)
}

// SAFETY, throughout: the handle is ours, and what it hands out lives as long as it does.
impl Lowered {
    pub fn words(&self) -> &[u32] {
        unsafe { ffi::slice(ffi::divscale_result_words(self.0), ffi::divscale_result_word_count(self.0)) }
    }

    /// If not, the words are the input's.
    pub fn changed(&self) -> bool {
        unsafe { ffi::divscale_result_changed(self.0) != 0 }
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic<'_>> {
        (0..).map_while(|index| unsafe {
            let own = ffi::divscale_result_diagnostic(self.0, index).as_ref()?;
            let severity = match own.severity {
                0 => Severity::Error,
                1 => Severity::Warning,
                _ => Severity::Note,
            };
            Some(Diagnostic {
                severity,
                code: ffi::text(ffi::divscale_diagnostic_code_name(own.code))?,
                message: ffi::text(own.message)?,
            })
        })
    }

    /// What the output declares and the input did not, as `"Float64"`.
    pub fn requirements(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|index| unsafe { ffi::text(ffi::divscale_result_requirement(self.0, index)) })
    }

    /// A count by its key in `--stats`, as `"fused"`.
    pub fn counter(&self, key: &str) -> Option<u64> {
        let mut counters =
            (0..).map_while(|index| Some((index, unsafe { ffi::text(ffi::divscale_counter_name(index)) }?)));
        counters.find(|(_, name)| *name == key).map(|(index, _)| unsafe { ffi::divscale_result_counter(self.0, index) })
    }
}

impl Drop for Lowered {
    fn drop(&mut self) {
        unsafe { ffi::divscale_result_destroy(self.0) }
    }
}
