//! An ordered parallel map: streams items through all cores, and delivers in input order with flat memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::vec::Drain;

use super::exit::{Stop, catching_panics};

/// A worker takes as many items as it finishes in about this time, so that locks and writes cost little.
const TIME_PER_CHUNK: Duration = Duration::from_millis(4);
const MAX_CHUNK: usize = 512;
/// How many finished chunks, for each worker, may wait for a slow one before them.
const MAX_WAITING: usize = 32;

/// How large the work would like its chunks to be.
pub(super) struct Appetite<F> {
    /// How many items like this one are best worked on together.
    pub(super) batch_size: F,
    pub(super) pace: Pace,
}

/// How the items arrive. A later variant is a slower one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pace {
    AtHand,
    /// The next may be long in coming, so a chunk can only grow step by step.
    MayWait,
    /// The next may come only once the last has been answered.
    InTurns,
}

/// Runs `work` on chunks of the items, on `jobs` threads, and hands each result to `deliver` in its turn.
/// The first error or panic ends the run.
pub(super) fn map_in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    appetite: &Appetite<impl Fn(&T) -> usize + Sync>,
    work: impl Fn(Drain<'_, T>) -> R + Sync,
    deliver: impl Fn(R) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let shared = Shared {
        source: Mutex::new((0, items.fuse())),
        queue: Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), stop: None }),
        room: Condvar::new(),
        max_waiting: MAX_WAITING * jobs,
    };
    std::thread::scope(|scope| {
        let run = || {
            if let Err(panic) = catching_panics(|| shared.drain(appetite, &work, &deliver)) {
                lock(&shared.queue).stop.get_or_insert(panic.into());
                shared.room.notify_all();
            }
        };
        // If the system grants fewer threads, those that there are do all the work.
        (1..jobs)
            .map_while(|_| std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, run).ok())
            .for_each(drop);
        run();
    });
    lock(&shared.queue).stop.take().map_or(Ok(()), Err)
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Shared<I, R> {
    /// The number of the next chunk, and the items.
    source: Mutex<(usize, I)>,
    queue: Mutex<Queue<R>>,
    room: Condvar,
    max_waiting: usize,
}

struct Queue<R> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    stop: Option<Stop>,
}

impl<I: Iterator, R> Shared<I, R> {
    fn drain(
        &self,
        appetite: &Appetite<impl Fn(&I::Item) -> usize>,
        work: impl Fn(Drain<'_, I::Item>) -> R,
        deliver: impl Fn(R) -> Result<(), Stop>,
    ) {
        let (mut size, mut items) = (1, Vec::new());
        loop {
            let mut batch_size = 1;
            let (number, start) = {
                let mut source = lock(&self.source);
                // The time spent reading counts, so a slow pipe gets its answers one by one.
                let start = Instant::now();
                for item in source.1.by_ref() {
                    batch_size = (appetite.batch_size)(&item);
                    items.push(item);
                    let enough = match appetite.pace {
                        Pace::AtHand => size.max(batch_size),
                        Pace::MayWait => size,
                        Pace::InTurns => 1,
                    };
                    if items.len() >= enough {
                        break;
                    }
                }
                source.0 += 1;
                (source.0 - 1, start)
            };
            if items.is_empty() {
                return;
            }
            let is_hungry = size <= batch_size && batch_size > 1 && start.elapsed() < TIME_PER_CHUNK;
            let result = work(items.drain(..));
            size = match start.elapsed() < TIME_PER_CHUNK {
                _ if is_hungry => (size * 2).min(batch_size),
                true => (size * 2).min(MAX_CHUNK),
                false => size.div_ceil(2),
            };
            if !self.hand_in(number, result, &deliver) {
                return;
            }
        }
    }

    /// Delivers every result whose turn has come. Returns whether to go on.
    fn hand_in(&self, number: usize, result: R, deliver: impl Fn(R) -> Result<(), Stop>) -> bool {
        let mut guard = lock(&self.queue);
        let queue = &mut *guard;
        queue.waiting.insert(number, result);
        while queue.stop.is_none()
            && let Some(result) = queue.waiting.remove(&queue.next)
        {
            queue.stop = deliver(result).err();
            queue.next += 1;
        }
        self.room.notify_all();
        let is_full = |queue: &mut Queue<R>| queue.stop.is_none() && queue.waiting.len() >= self.max_waiting;
        self.room.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner).stop.is_none()
    }
}
