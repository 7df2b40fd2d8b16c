//! A value that is made on a worker while frames go on without it.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

pub(super) struct Background<T>(Arc<OnceLock<Arc<T>>>);

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(make: impl FnOnce() -> T + Send + 'static) -> Self {
        let slot = Arc::new(OnceLock::new());
        let filled = slot.clone();
        rayon::spawn(move || {
            filled.get_or_init(|| Arc::new(make()));
        });
        Self(slot)
    }

    pub fn get(&self) -> Option<&Arc<T>> {
        self.0.get()
    }

    pub fn wait(&self) {
        self.0.wait();
    }
}

/// One such value for each body that has asked, by the body's index.
pub(super) struct ByBody<T>(HashMap<usize, Refining<T>>);

struct Refining<T> {
    fineness: u32,
    latest: Background<T>,
    /// It serves until the latest has come.
    coarser: Option<Arc<T>>,
}

impl<T> Default for ByBody<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Send + Sync + 'static> ByBody<T> {
    pub fn ask_for(&mut self, key: usize, make: impl FnOnce() -> T + Send + 'static) {
        self.refine(key, 0, make);
    }

    /// Makes it again if it was last asked for with less `fineness`.
    pub fn refine(&mut self, key: usize, fineness: u32, make: impl FnOnce() -> T + Send + 'static) {
        match self.0.get_mut(&key).filter(|known| known.fineness >= fineness) {
            Some(known) => drop(known.coarser.take_if(|_| known.latest.get().is_some())),
            None => {
                let coarser = self.get(key).cloned();
                self.0.insert(key, Refining { fineness, latest: Background::start(make), coarser });
            }
        }
    }

    pub fn forget(&mut self, key: usize) {
        self.0.remove(&key);
    }

    pub fn get(&self, key: usize) -> Option<&Arc<T>> {
        self.0.get(&key).and_then(|value| value.latest.get().or(value.coarser.as_ref()))
    }

    pub fn are_ready(&self) -> bool {
        self.0.values().all(|value| value.latest.get().is_some())
    }

    pub fn wait(&self) {
        self.0.values().for_each(|value| value.latest.wait());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coarse_value_serves_until_a_finer_has_come_and_is_never_made_again() {
        let (mut values, (open, gate)) = (ByBody::default(), std::sync::mpsc::channel::<()>());
        values.refine(3, 1, || "coarse");
        values.wait();
        values.refine(3, 2, move || gate.recv().map_or("fine", |()| "never sent"));
        assert_eq!((**values.get(3).unwrap(), values.are_ready()), ("coarse", false));
        drop(open);
        values.refine(3, 1, || "coarse again");
        values.wait();
        assert_eq!((**values.get(3).unwrap(), values.are_ready()), ("fine", true));
    }
}
