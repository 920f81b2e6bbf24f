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

/// One place in the module that deserves a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// The key of its list in `--stats`, as `"picked"`.
    pub kind: &'static str,
    /// The result id in the input.
    pub id: u32,
    pub reason: &'a str,
    /// Empty when there is none.
    pub remedy: &'a str,
    /// Empty without debug information, and the line is then 0.
    pub file: &'a str,
    pub line: u32,
    /// Of the places that it stands for.
    pub count: u64,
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

    pub fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        (0..).map_while(|index| unsafe {
            let own = ffi::divscale_result_finding(self.0, index).as_ref()?;
            Some(Finding {
                kind: ffi::text(ffi::divscale_finding_kind_name(own.kind))?,
                id: own.id,
                reason: ffi::text(own.reason)?,
                remedy: ffi::text(own.remedy)?,
                file: ffi::text(own.file)?,
                line: own.line,
                count: own.count,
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
