//! `generate`: makes random minimal games.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;

use crate::analysis::Symmetry;
use crate::cli::batch::Batch;
use crate::cli::exit::Stop;
use crate::cli::files;
use crate::cli::options::{BatchArgs, FormatArg, HouseArgs, TimeoutArg, one_of};
use crate::cli::parallel::{Appetite, Pace};
use crate::cli::solving::KindArgs;
use crate::report::{Failure, Generate, Place, Question, Status};
use crate::trusted::variant::BoxShape;

/// Make random minimal games of a kind, each certified to have one solution
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku generate --count 100 --seed 1\n  certoku generate --box 2x3 --rules taboo --format json"
)]
pub(super) struct Args {
    #[command(flatten)]
    kind: KindArgs,
    /// The pattern of the givens. With one, they are erased in pairs, and no pair can be spared
    #[arg(long, value_parser = one_of(SYMMETRIES), default_value = "none")]
    symmetry: Symmetry,
    /// The same seed gives the same games [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    houses: HouseArgs,
    /// How many rows, columns and digits there are [default: as --box or a variant's file says, or 9]
    #[arg(long, visible_alias = "size", value_name = "N")]
    side: Option<usize>,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    batch: BatchArgs,
}

const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("none", Symmetry::None),
    ("rotational", Symmetry::Rotational),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        if self.batch.stream {
            return Err(Failure::input("generate reads no input, so it takes no --stream").into());
        }
        let side = self.side.or(self.houses.boxes.map(BoxShape::side));
        let grid = Generate::new(&self.houses.houses()?, side).map_err(Failure::input)?;
        let question = Generate {
            kind: self.kind.kind(),
            symmetry: self.symmetry,
            seed: self.seed.unwrap_or_else(fresh_seed),
            ..grid
        };
        let has_conditions = !question.geometry.conditions().is_empty();
        let batch = Batch::begin(&question, &self.format, &self.batch)?
            .without_puzzles()?
            .expecting_conditions(has_conditions);
        let prover = self.timeout.prover();
        // Every thread gets some of the games.
        let share = usize::try_from(self.count.get()).unwrap_or(usize::MAX).div_ceil(self.batch.jobs());
        let appetite = Appetite {
            batch_size: |(number, _): &(u64, String)| question.batch_size(prover, number).min(share),
            pace: Pace::AtHand,
        };
        let games = (0..self.count.get()).map(|number| (number, format!("game {}", number + 1)));
        batch.for_each_chunk(games, "games", false, &appetite, |games, output| {
            let games = games.as_slice();
            output.answer_each(
                &question,
                prover,
                games,
                |(number, name)| (Place::new(name, None), Ok(number)),
                |output, _, answer| output.add(answer),
            );
        })
    }
}

/// Short enough to type, and for any reader of JSON to keep exact.
fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 32;
    files::note(&format!("--seed {seed} makes these games again"));
    seed
}
