//! The boundary with the worker: bytes come in, and JSON goes out.

#![expect(unsafe_code, reason = "WebAssembly's imports and exports can only be declared so")]

use serde::Serialize;

use crate::results::Update;
use crate::settings::worded;

#[link(wasm_import_module = "certoku")]
unsafe extern "C" {
    /// The clock that the library uses too.
    pub(crate) safe fn milliseconds() -> f64;
    /// Copies the request and then the input to `start`.
    fn receive(start: *mut u8);
    /// Passes on a copy of these bytes.
    fn post(start: *const u8, length: usize);
}

/// What the page is told.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Reply<'a> {
    /// The results so far.
    Update(Update<'a>),
    /// The request cannot be answered, for this reason.
    Refusal(String),
    /// The module is about to trap, and must not be used again.
    Panic(String),
}

pub(crate) fn send(reply: &Reply<'_>) {
    let json = serde_json::to_vec(reply).expect("a reply has only strings for keys");
    // SAFETY: the host reads just these bytes, and keeps no pointer.
    unsafe { post(json.as_ptr(), json.len()) }
}

/// Answers the request that the host holds. It returns once the last reply is sent.
#[unsafe(no_mangle)]
extern "C" fn answer(request_length: usize, input_length: usize) {
    std::panic::set_hook(Box::new(|panic| send(&Reply::Panic(panic.to_string()))));
    let mut bytes = vec![0; request_length.saturating_add(input_length)];
    // SAFETY: the host writes as many bytes as it announced, and keeps no pointer.
    unsafe { receive(bytes.as_mut_ptr()) }
    let (request, input) = bytes.split_at(request_length);
    if let Err(why) = crate::answer(request, input) {
        send(&Reply::Refusal(worded(&why)));
    }
}
