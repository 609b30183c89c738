//! What goes wrong inside a format's reader, which does not know the archive's name.

use std::io;
use std::path::Path;

use super::names::quote;
use crate::error::Error;

pub type Outcome<T> = Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    /// The bytes are not what the format allows, or are past a limit.
    Damaged(String),
    /// The system could not read the archive.
    System(i32),
    /// Whoever was taking the unpacked bytes failed.
    Receiver(Error),
}

/// Returns [`Fault::Damaged`] with a formatted message.
macro_rules! damaged {
    ($($message:tt)*) => { return Err($crate::files::archive::fault::Fault::Damaged(format!($($message)*))) };
}
pub(super) use damaged;

impl Fault {
    pub fn cut_short() -> Self {
        Self::Damaged("it is cut short or damaged: data is missing".into())
    }

    pub fn into_error(self, archive: &Path, member: Option<&str>) -> Error {
        match self {
            Self::Damaged(reason) => {
                let member = member.map_or_else(String::new, |name| format!("{} in ", quote(name)));
                Error::Refused(format!("cannot read {member}{}: {reason}", archive.display()))
            }
            Self::System(code) => Error::at(archive)(io::Error::from_raw_os_error(code)),
            Self::Receiver(error) => error,
        }
    }
}

impl From<io::Error> for Fault {
    /// Decoders report damage as I/O errors too, but without a number.
    fn from(error: io::Error) -> Self {
        match (error.raw_os_error(), error.kind()) {
            // Invalid input is a seek to an absurd offset.
            (_, io::ErrorKind::UnexpectedEof) | (Some(_), io::ErrorKind::InvalidInput) => Self::cut_short(),
            (Some(code), _) => Self::System(code),
            (None, _) => Self::Damaged(format!("it is damaged ({error})")),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Receiver(error)
    }
}
