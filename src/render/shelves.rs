//! The pipelines that have been built on a device, and when they are let go.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Past this many for one shader, any that has been idle for [`BRIEF`] frames is dropped.
const KEPT: usize = 10;
const BRIEF: u32 = 16;
/// A software driver holds megabytes for each, and is quick to build one again. It keeps an idle one for this many frames.
const KEPT_BY_SOFTWARE: u32 = 300;

pub(super) type Constant = (&'static str, f64);

pub(super) struct Built<P = wgpu::RenderPipeline> {
    pub constants: Vec<Constant>,
    pub pipeline: P,
    pub idle_frames: u32,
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
    built.iter_mut().for_each(|known| known.idle_frames = known.idle_frames.saturating_add(1));
    built.sort_by_key(|known| known.idle_frames);
    let is_wanted =
        |rank: usize, idle: u32| idle < BRIEF || rank < KEPT && (!is_software || idle < KEPT_BY_SOFTWARE);
    built.truncate(
        built.iter().enumerate().take_while(|(rank, known)| is_wanted(*rank, known.idle_frames)).count(),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_in_use_all_stay_and_idle_ones_go_sooner_on_a_software_driver() {
        let left = |in_use: usize, frames: u32, is_software: bool| {
            let new = |pipeline| Built { constants: Vec::new(), pipeline, idle_frames: 0 };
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
        assert_eq!([left(3, 2, true), left(3, 100, true), left(3, 1000, true)], [20, KEPT, 3]);
        assert_eq!([left(3, 1000, false), left(15, 1000, false)], [KEPT, 15]);
    }
}
