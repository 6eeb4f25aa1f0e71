//! Turning whatever a decoder does with a damaged file into one kind of error.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::printable;
use crate::input::unpack::TableFormat;

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a decoder. The libraries panic on some damaged files, and that is reported as damage too, with
/// no message of its own. A panic anywhere else still reaches the hook that was set before.
pub(super) fn guarded<T>(
    format: TableFormat,
    decode: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_DECODING.get() {
                earlier(info);
            }
        }));
    });
    let was_decoding = IS_DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    let cause = match outcome {
        Ok(Err(error))
            if error.raw_os_error().is_none() && error.kind() != io::ErrorKind::Unsupported =>
        {
            printable(&error.to_string().chars().take(200).collect::<String>())
        }
        Ok(outcome) => return outcome,
        Err(_) => "its parts do not fit together".to_owned(),
    };
    Err(refusal(format!("the {} file is truncated or damaged ({cause})", format.name())))
}

/// An error whose message is complete.
pub(super) fn refusal(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, message)
}
