use std::ffi::{c_int, CString};
use std::fmt;

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    InvalidArgument,
    MalformedModule,
    UnsupportedModule,
    BadMarker,
    NotFused,
    LimitExceeded,
    OutOfMemory,
    BadProfile,
    StaleProfile,
    IncompleteProfile,
    BrokenJob,
    InternalError,
    DeviceError,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}: {}", self.kind, self.message)
    }
}

impl std::error::Error for Error {}

/// Turns a `divscale_status` into a result. `subject` says what it is about.
pub(crate) fn check(status: c_int, subject: impl fmt::Display) -> Result<()> {
    let kind = match status {
        0 => return Ok(()),
        2 => ErrorKind::MalformedModule,
        3 => ErrorKind::UnsupportedModule,
        4 => ErrorKind::BadMarker,
        5 => ErrorKind::NotFused,
        6 => ErrorKind::LimitExceeded,
        7 => ErrorKind::OutOfMemory,
        8 => ErrorKind::BadProfile,
        9 => ErrorKind::StaleProfile,
        10 => ErrorKind::IncompleteProfile,
        11 => ErrorKind::BrokenJob,
        12 => ErrorKind::InternalError,
        13 => ErrorKind::DeviceError,
        _ => ErrorKind::InvalidArgument,
    };
    Err(Error { kind, message: subject.to_string() })
}

pub(crate) fn invalid(message: String) -> Error {
    Error { kind: ErrorKind::InvalidArgument, message }
}

pub(crate) fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| invalid(format!("{text:?} has a null character")))
}

/// As Rust's own collections do, this takes a failed allocation to be the end.
pub(crate) fn allocated<T>(pointer: *mut T) -> *mut T {
    assert!(!pointer.is_null(), "divscale is out of memory");
    pointer
}
