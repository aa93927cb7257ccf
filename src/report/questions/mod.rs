//! One file for each command: its settings, its work, its sentences and its fields.

mod backdoors;
mod certify;
mod check;
mod crosscheck;
mod dedupe;
mod generate;
mod minimize;
mod rate;
mod refute;
mod solve;
mod verify;

pub use backdoors::FindBackdoors;
pub use certify::Certify;
pub use check::Check;
pub use crosscheck::CrosscheckRules;
pub use dedupe::Dedupe;
pub use generate::Generate;
pub use minimize::Minimize;
pub use rate::Rate;
pub use refute::Refute;
pub use solve::Solve;
pub use verify::Verify;
