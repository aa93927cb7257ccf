//! Lists the solutions of a whole grid, and refutes any other.

use itertools::Itertools;

use super::{Answer, Engine, Engines, ProveError, answer, guarded};
use crate::deadline::Deadline;
use crate::encode::{Encoded, Innies, Query};
use crate::lanes::{self, Effort};
use crate::position::Position;
use crate::sat::Solved;
use crate::sat::varisat::Proving;
use crate::search;
use crate::trusted::grid::{Candidate, Grid, Literal, Puzzle};
use crate::trusted::proof::{Argument, LemmaId};

/// The most cells in all the solutions of one count. Each takes a byte, and ten more if the count is to be exact.
const MAX_LISTED_CELLS: usize = 1 << 27;

/// The most pairs of live candidates that may exclude each other. A pair takes a solver some 60 bytes.
const MAX_CONFLICTS: usize = 16_000_000;

/// The hardest known puzzles take fewer. Beyond that, the other search is quick, and seldom stalls on the same grid.
const NODES_BEFORE_CLASSIC_SEARCH: usize = 3000;

/// Finds up to `limit` solutions, and a proof that there is no other if there are fewer.
///
/// splr, which needs a run for each solution, starts from the `known` ones. `choice` says how the
/// engine came to be chosen, and so how soon the native search should hand over.
pub(crate) fn enumerate(
    engine: Engine,
    choice: Engines,
    puzzle: &Puzzle,
    assumptions: &[Literal],
    limit: usize,
    known: &[Grid],
    deadline: Deadline,
) -> Result<Argument, ProveError> {
    // A huge limit is a way to ask for all solutions, so it is refused only once that many turn up.
    let most = MAX_LISTED_CELLS / puzzle.geometry().cell_count();
    let limit = limit.min(most + 1);
    let argument = guarded(engine, || match engine {
        Engine::Native if puzzle.geometry().is_classic() => {
            Ok(search::enumerate(puzzle, assumptions, limit, patience(choice), deadline)?)
        }
        Engine::Native => {
            let effort = Effort { limit, nodes: 2 * patience(choice), deadline };
            lanes::search_assuming(puzzle, assumptions, effort).ok_or(ProveError::TimedOut)
        }
        _ => with_solver(engine, &Position::new(puzzle, assumptions), limit, known.to_vec(), deadline),
    })?;
    match argument {
        Argument::Solutions { solutions, .. } if solutions.len() > most => Err(ProveError::Input(format!(
            "the count is over the limit of {most} solutions for a grid of this size; ask for no more"
        ))),
        _ => Ok(argument),
    }
}

/// The same for puzzles of one geometry, by the search in lanes. `None` leaves a puzzle to [`enumerate`].
pub(crate) fn enumerate_each(
    choice: Engines,
    puzzles: &[&Puzzle],
    limit: usize,
    deadline: Deadline,
) -> Vec<Option<Argument>> {
    let Some(geometry) = puzzles.first().map(|first| first.geometry()).filter(|it| choice.use_lanes(it))
    else {
        return vec![None; puzzles.len()];
    };
    let most = MAX_LISTED_CELLS / geometry.cell_count();
    let nodes =
        if geometry.is_classic() { NODES_BEFORE_CLASSIC_SEARCH } else { 2 * patience(Engines::Fastest) };
    let effort = Effort { limit: limit.min(most + 1), nodes, deadline };
    let mut found = lanes::search_each(lanes::vectors(), puzzles, effort);
    for argument in &mut found {
        argument.take_if(|it| matches!(it, Argument::Solutions { solutions, .. } if solutions.len() > most));
    }
    found
}

/// How many splits the native search gets. It learns nothing, so on a rare sparse grid varisat is far
/// ahead. The hardest known puzzles take a few hundred.
fn patience(choice: Engines) -> usize {
    match choice {
        Engines::Fastest => 20_000,
        Engines::All | Engines::Confirmed => 1_000_000,
        // The proof has then grown to a gigabyte.
        Engines::Only(_) => 6_000_000,
    }
}

fn with_solver(
    engine: Engine,
    position: &Position,
    limit: usize,
    mut solutions: Vec<Grid>,
    deadline: Deadline,
) -> Result<Argument, ProveError> {
    let constraints = position.geometry().constraints().collect_vec();
    let pairs = |&constraint| position.live(constraint).count().pow(2) / 2;
    if constraints.iter().map(pairs).sum::<usize>() > MAX_CONFLICTS {
        return Err(ProveError::Input(format!(
            "the grid is too empty for its size: it is over the limit of {MAX_CONFLICTS} pairs of candidates that exclude each other"
        )));
    }
    let (conditions, innies) =
        (position.geometry().condition_ids().collect_vec(), Innies::find(position.geometry()));
    let whole =
        Query { conditions: &conditions, innies: Some(&innies), ..Query::plain(position, &constraints) };
    if engine == Engine::Varisat && !position.has_clashed() {
        return in_one_run(whole, limit, deadline);
    }
    while solutions.len() < limit {
        let blocking = solutions.iter().map(Grid::negation).collect_vec();
        let lemmas = blocking
            .iter()
            .enumerate()
            .map(|(index, clause)| (LemmaId::from_index(index), &clause[..]))
            .collect_vec();
        let query = Query { lemmas: &lemmas, known_lemmas: lemmas.len(), ..whole };
        match answer(engine, query, deadline)? {
            Answer::Model(chosen) => solutions.push(fill(position, chosen)?),
            Answer::Refuted(proof) => return Ok(Argument::Solutions { solutions, no_other: Some(proof) }),
        }
    }
    Ok(Argument::Solutions { solutions, no_other: None })
}

/// varisat keeps what it has learnt from one solution to the next.
fn in_one_run(query: Query<'_>, limit: usize, deadline: Deadline) -> Result<Argument, ProveError> {
    let mut solutions = Vec::new();
    let encoded = Encoded::new(query, deadline)?;
    let mut solver = Proving::new(&encoded.cnf, deadline)?;
    while solutions.len() < limit {
        match solver.solve()? {
            Solved::Satisfiable(model) => {
                solutions.push(fill(query.position, encoded.chosen(&model))?);
                solver.add(&encoded.blocking(&model));
            }
            Solved::Unsatisfiable(lemmas) => {
                let no_other = Some(encoded.moves(lemmas, solutions.len()));
                return Ok(Argument::Solutions { solutions, no_other });
            }
        }
    }
    Ok(Argument::Solutions { solutions, no_other: None })
}

fn fill(position: &Position, chosen: impl IntoIterator<Item = Candidate>) -> Result<Grid, ProveError> {
    let grid = position.supposing(chosen.into_iter().map(Candidate::placed)).to_grid();
    grid.ok_or_else(|| ProveError::Bug("a solver's model does not fill the grid".to_owned()))
}
