//! The pipelines that have been built on a device, and when they are let go.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A pipeline is idle once it has gone unused for this many frames.
const BRIEF: u32 = 16;
/// How many idle ones a shader keeps, and for how many frames.
const KEPT: (usize, u32) = (10, u32::MAX);
/// A software driver holds megabytes for each, and is quick to build one again.
const KEPT_BY_SOFTWARE: (usize, u32) = (2, 300);

pub(super) type Constant = (&'static str, f64);

pub(super) struct Built<P = wgpu::RenderPipeline> {
    pub constants: Vec<Constant>,
    pub pipeline: P,
    pub idle_frames: u32,
    pub age_frames: u32,
}

impl<P> Built<P> {
    pub fn new(constants: Vec<Constant>, pipeline: P) -> Self {
        Self { constants, pipeline, idle_frames: 0, age_frames: 0 }
    }
}

/// One shader's pipelines.
pub(super) struct Shelf(Arc<Row>);

type Row = Mutex<Vec<Built>>;

impl Shelf {
    pub fn built(&self) -> MutexGuard<'_, Vec<Built>> {
        // A lost device panics under this lock, and is recovered from.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Default)]
pub(super) struct Shelves(Arc<Mutex<Vec<Weak<Row>>>>);

impl Shelves {
    pub fn add(&self) -> Shelf {
        let shelf = Shelf(Arc::default());
        self.0.lock().expect("no holder panics").push(Arc::downgrade(&shelf.0));
        shelf
    }

    pub fn end_frame(&self, is_software: bool) {
        let mut shelves = self.0.lock().expect("no holder panics");
        shelves.retain(|shelf| shelf.strong_count() > 0);
        for shelf in shelves.iter().filter_map(Weak::upgrade).map(Shelf) {
            age(&mut shelf.built(), is_software);
        }
    }
}

fn age<P>(built: &mut Vec<Built<P>>, is_software: bool) {
    for frames in built.iter_mut().flat_map(|known| [&mut known.idle_frames, &mut known.age_frames]) {
        *frames = frames.saturating_add(1);
    }
    built.sort_by_key(|known| known.idle_frames);
    let (count, frames) = if is_software { KEPT_BY_SOFTWARE } else { KEPT };
    let used_within = |frames: u32| built.partition_point(|known| known.idle_frames < frames);
    built.truncate(used_within(frames).min(used_within(BRIEF) + count));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_in_use_all_stay_and_idle_ones_go_sooner_on_a_software_driver() {
        let left = |in_use: usize, frames: u32, is_software: bool| {
            let new = |pipeline| Built::new(Vec::new(), pipeline);
            let mut built: Vec<_> = (0..20).map(new).collect();
            for _ in 0..frames {
                built
                    .iter_mut()
                    .filter(|known| known.pipeline < in_use)
                    .for_each(|known| known.idle_frames = 0);
                age(&mut built, is_software);
            }
            assert_eq!(built.iter().filter(|known| known.pipeline < in_use).count(), in_use);
            built.len()
        };
        assert_eq!(
            [left(3, 2, true), left(3, 100, true), left(3, 1000, true)],
            [20, 3 + KEPT_BY_SOFTWARE.0, 3]
        );
        assert_eq!([left(3, 1000, false), left(15, 1000, false)], [3 + KEPT.0, 20]);
    }
}
