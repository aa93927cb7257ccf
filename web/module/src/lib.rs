//! The page's side of the library. It takes a request and the input's bytes, and sends back the results.
//!
//! `web/page/protocol.js` describes the same messages for the scripts.

mod board;
mod certificates;
mod guess;
mod hint;
mod host;
mod puzzles;
mod request;
mod results;
mod settings;
mod traces;

use certoku::Message;

pub use self::host::answer;
use self::request::{Kind, Request};
use self::results::Results;

/// An error is a fault of the request as a whole. One of a single puzzle or trace is among the results.
fn respond(request: &str, input: &[u8]) -> Result<(), Message> {
    let request: Request = serde_json::from_str(request)?;
    let options = request.settings.options()?;
    let reading = guess::reading(input, &options, &request);
    let results = Results::new(&request, &reading);
    let results = match reading.kind {
        Kind::Puzzle => puzzles::answer(&request, input, &options.puzzles, results),
        Kind::Trace => traces::verify(&request, input, &options, results),
        Kind::Certificate => certificates::check(&request, input, &options.puzzles, results),
    };
    results.map(Results::finish)
}
