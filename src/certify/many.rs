//! Gets evidence about many puzzles at once from the search in lanes, and submits it to the kernel.

use itertools::Itertools;

use super::{Proved, Prover, solutions};
use crate::deadline::Deadline;
use crate::engine::{self, Engine, Engines, ProveError};
use crate::lanes;
use crate::trusted::grid::{Geometry, Puzzle};
use crate::trusted::kernel;
use crate::trusted::proof::Evidence;

/// Enough to keep the lanes busy, and few enough to stay in the processor's cache.
const BATCH: usize = 1024;

/// The same for a grid above 9x9, where a puzzle takes far longer.
const BATCH_OF_LARGE: usize = 128;

impl Prover {
    /// As [`certify`](Self::certify) on each puzzle, and several times faster for a collection.
    ///
    /// Puzzles up to 16x16 with no conditions are searched side by side, if neighbours have the same houses
    /// and the engines are the fastest or the native one. The time-out applies to each puzzle.
    ///
    /// ```
    /// use certoku::{Claim, Prover, Puzzle};
    ///
    /// let puzzles: [Puzzle; 2] = ["1..4.4..2..3.3.1".parse()?, "1...............".parse()?];
    /// let proved = Prover::default().certify_many(&puzzles).into_iter().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(proved[0].certificate().claim(), Claim::Unique);
    /// assert_eq!(proved[1].certificate().claim(), Claim::Multiple);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certify_many<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Result<Proved, ProveError>> {
        self.count_many(puzzles, 2)
    }

    /// As [`count`](Self::count) on each puzzle, in the way of [`certify_many`](Self::certify_many).
    pub fn count_many<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: usize,
    ) -> Vec<Result<Proved, ProveError>> {
        let puzzles = puzzles.into_iter().collect_vec();
        let mut all = Vec::with_capacity(puzzles.len());
        solutions_of_each(self.engines, &puzzles, limit.max(2), &|| self.deadline(), |_, proved| {
            all.push(proved)
        });
        all
    }

    /// How many puzzles with these rules are best searched together.
    pub(crate) fn batch_size(&self, geometry: &Geometry) -> usize {
        match geometry.side() {
            _ if !self.engines.use_lanes(geometry) => 1,
            ..=9 => BATCH,
            _ => BATCH_OF_LARGE,
        }
    }
}

/// As [`solutions`] on each puzzle. `take` gets the index and the result of each, in order.
///
/// `deadline` is asked for each batch, and again for each puzzle that is left to be searched alone.
pub(crate) fn solutions_of_each(
    engines: Engines,
    puzzles: &[&Puzzle],
    limit: usize,
    deadline: &dyn Fn() -> Deadline,
    mut take: impl FnMut(usize, Result<Proved, ProveError>),
) {
    let runs = puzzles.chunk_by(|one, other| one.geometry() == other.geometry());
    let mut index = 0;
    for batch in runs.flat_map(|run| run.chunks(BATCH)) {
        let shared = deadline();
        let own = || if batch.len() == 1 { shared } else { deadline() };
        let found = engine::enumerate_each(engines, batch, limit, shared);
        let was_found = found.iter().map(Option::is_some).collect_vec();
        let mut evidence = Vec::with_capacity(batch.len());
        evidence.extend(batch.iter().zip(found).filter_map(|(&puzzle, argument)| {
            argument.map(|argument| Evidence { puzzle, assumptions: Vec::new(), argument })
        }));
        let mut checked = kernel::check_all(lanes::vectors(), evidence);
        for (puzzle, was_found) in batch.iter().zip(was_found) {
            match if was_found { checked.next() } else { None } {
                Some(Ok(certificate)) => take(index, Ok(Proved { certificate, engines: &[Engine::Native] })),
                Some(Err(rejection)) => take(index, Err(rejection.into())),
                None => take(index, solutions(engines, puzzle, &[], limit, own())),
            }
            index += 1;
        }
    }
}
