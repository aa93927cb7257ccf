//! `rate`: gives the class and the ratings of puzzles that have one solution.

use crate::analysis::Rating;
use crate::cli::exit::Stop;
use crate::cli::runs::AnalysisArgs;
use crate::report::{Rate, Status};

/// Classify puzzles: the simplest class, the hardest technique needed, and ratings by chains and trials
///
/// Each puzzle is first certified to have one solution. One that has not gets that verdict and no rating.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku rate puzzle.sdk\n  certoku rate collection.sdm --rating technique,gB --format csv"
)]
pub(super) struct Args {
    /// Which ratings to give: any of class, W, B, depth, BxB, gW, gB, BxBB and technique
    #[arg(long, value_name = "RATINGS", value_delimiter = ',', default_value = "class,W,B,depth,BxB")]
    rating: Vec<Rating>,
    /// Try no chain longer than this; a rating that needs one is unknown
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    #[command(flatten)]
    common: AnalysisArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let question = Rate { ratings: self.rating, max_length: self.max_length };
        let (batch, puzzles) = self.common.begin(&question)?;
        batch.ask(&question, self.common.timeout.prover(), puzzles)
    }
}
