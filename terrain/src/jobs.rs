//! Makes tiles on worker threads, most urgent first.
//!
//! Rayon has no priorities, so its tasks draw from our own queue. The queue is replaced each frame,
//! which cancels whatever is no longer wanted; a tile already begun takes a millisecond or two.

use std::{
    cmp::Reverse,
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use crossbeam::channel::{Receiver, Sender, unbounded};

use crate::{Eye, Limits, Styling, Tile, TileId, World, select::children_wanted};

/// Urgencies within this many doublings count as alike.
const URGENCY_OCTAVES: f32 = 2.0;

/// With this many tiles waiting to be collected, workers stop running ahead.
const MOST_AHEAD: usize = 200;

/// A tile of one of the caller's worlds.
pub type TileKey = (usize, TileId);

#[derive(Clone)]
pub struct Request {
    pub key: TileKey,
    pub world: Arc<World>,
    pub styling: Styling,
    pub urgency: f32,
    /// If given, the tile's children for this eye are made next, while its samples are still in memory.
    pub onward: Option<Arc<(Limits, Eye)>>,
}

#[derive(Default)]
struct Queue {
    /// Most urgent last.
    waiting: Vec<Request>,
    /// Begun and not yet collected.
    claimed: HashSet<TileKey>,
    workers: usize,
}

struct Shared {
    queue: Mutex<Queue>,
    finished: Sender<(TileKey, Tile)>,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("no code panics under this lock")
    }

    fn claim(&self) -> Option<Request> {
        let mut queue = self.queue();
        let request = queue.waiting.pop();
        match &request {
            Some(request) => drop(queue.claimed.insert(request.key)),
            None => queue.workers -= 1,
        }
        request
    }

    /// One tile to a task, with a turn for other work after each. Or air, clouds and searches would wait for the last.
    fn work(self: Arc<Self>) {
        rayon::spawn(move || {
            let Some(request) = self.claim() else { return };
            self.make(request);
            rayon::yield_now();
            self.work();
        });
    }

    fn make(&self, request: Request) {
        let (index, id) = request.key;
        let tile = request.world.styled_tile(id, request.styling);
        let onward = request.onward.as_deref();
        let children = onward
            .map_or_else(Vec::new, |(limits, eye)| children_wanted(id, &tile.shape.outline, *limits, eye));
        let mut queue = self.queue();
        for key in children.into_iter().map(|child| (index, child)) {
            if queue.claimed.len() < MOST_AHEAD && !queue.claimed.contains(&key) {
                queue.waiting.retain(|waiting| waiting.key != key);
                queue.waiting.push(Request { key, ..request.clone() });
            }
        }
        let is_last = queue.waiting.iter().all(|next| next.key.0 != index);
        drop(queue);
        // Most worlds in view are small, and will never need more than their six faces.
        if id.level() == 0 && is_last {
            request.world.forget();
        }
        // Sending fails only when nobody is left to want the tile.
        drop(self.finished.send((request.key, tile)));
    }
}

pub struct Jobs {
    shared: Arc<Shared>,
    finished: Receiver<(TileKey, Tile)>,
}

impl Jobs {
    pub fn new() -> Self {
        let (sender, finished) = unbounded();
        Self { shared: Arc::new(Shared { queue: Mutex::default(), finished: sender }), finished }
    }

    /// Replaces everything that has not been begun.
    pub fn request(&self, mut requests: Vec<Request>) {
        requests.sort_by(|a, b| a.key.cmp(&b.key).then(b.urgency.total_cmp(&a.urgency)));
        requests.dedup_by_key(|request| request.key);
        // Tiles that are about as urgent go in the order in which each finds its ancestors' samples still in memory.
        let rank = |request: &Request| (request.urgency.log2() / URGENCY_OCTAVES).floor() as i32;
        requests.sort_by_cached_key(|request| {
            (rank(request), Reverse((request.key.0, request.key.1.depth_first())))
        });
        let mut queue = self.shared.queue();
        requests.retain(|request| !queue.claimed.contains(&request.key));
        queue.waiting = requests;
        while queue.workers < rayon::current_num_threads().min(queue.waiting.len()) {
            queue.workers += 1;
            self.shared.clone().work();
        }
    }

    /// The next finished tile, if one comes within `patience`.
    pub fn collect(&self, patience: Duration) -> Option<(TileKey, Tile)> {
        let (key, tile) = self.finished.recv_timeout(patience).ok()?;
        self.shared.queue().claimed.remove(&key);
        Some((key, tile))
    }

    pub fn is_idle(&self) -> bool {
        let queue = self.shared.queue();
        queue.waiting.is_empty() && queue.claimed.is_empty()
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.shared.queue().waiting.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Figure, Recipe};

    #[test]
    fn other_work_does_not_wait_for_the_last_tile() {
        let world = Arc::new(World::new(Figure::sphere(1e6), Recipe::default(), |_| &[]).unwrap());
        let request = |index: u32| Request {
            key: (0, TileId::new(TileId::roots().next().unwrap().face(), 6, index % 64, index / 64)),
            world: world.clone(),
            styling: Styling::default(),
            urgency: 1.0,
            onward: None,
        };
        let jobs = Jobs::new();
        jobs.request((0..4096).map(request).collect());
        let waiting = rayon::scope(|_| jobs.shared.queue().waiting.len());
        assert!(waiting > 0);
    }
}
