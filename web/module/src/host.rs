//! The boundary with the worker: a request and bytes come in, and JSON goes out.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::results::Update;
use crate::settings::worded;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    fn post(json: &str);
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
    post(&serde_json::to_string(reply).expect("a reply has only strings for keys"));
}

/// Answers a request in JSON. It returns once the last reply is sent.
#[wasm_bindgen]
pub fn answer(request: &str, input: &[u8]) {
    std::panic::set_hook(Box::new(|panic| send(&Reply::Panic(panic.to_string()))));
    if let Err(why) = crate::respond(request, input) {
        send(&Reply::Refusal(worded(&why)));
    }
}
