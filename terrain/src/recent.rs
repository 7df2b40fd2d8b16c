//! A small cache of the most recently used values, shared between workers.

use std::sync::{Arc, Mutex, OnceLock};

type Slot<V> = Arc<OnceLock<Arc<V>>>;

pub(crate) struct Recent<K, V> {
    capacity: usize,
    /// Oldest first. Capacities are small enough that a scan beats a map.
    entries: Mutex<Vec<(K, Slot<V>)>>,
}

impl<K: Copy + PartialEq, V> Recent<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: Mutex::default() }
    }

    /// A worker that asks for a value being made waits for it. `make` may ask for other keys.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let (slot, mut is_new) = (self.touch(key, Slot::default), false);
        let value = slot.get_or_init(|| {
            is_new = true;
            Arc::new(make())
        });
        // What `make` asked for must not push out what it made.
        if is_new {
            self.touch(key, || slot.clone());
        }
        value.clone()
    }

    fn touch(&self, key: K, missing: impl FnOnce() -> Slot<V>) -> Slot<V> {
        let mut entries = self.entries.lock().expect("no code panics under this lock");
        let found = entries.iter().rposition(|(known, _)| *known == key);
        let slot = found.map_or_else(missing, |index| entries.remove(index).1);
        if entries.len() >= self.capacity {
            entries.remove(0);
        }
        entries.push((key, slot.clone()));
        slot
    }

    /// Drops all but the latest few, and those that are `pinned`.
    pub fn trim(&self, kept: usize, pinned: impl Fn(K) -> bool) {
        let mut entries = self.entries.lock().expect("no code panics under this lock");
        let excess = entries.len().saturating_sub(kept);
        entries.extract_if(..excess, |(key, _)| !pinned(*key)).for_each(drop);
    }

    pub fn clear(&self) {
        self.trim(0, |_| false);
    }
}
