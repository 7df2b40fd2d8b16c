//! Draws a [`crate::scene::FrameScene`] into any texture.

mod air;
mod bindings;
mod frame;
mod gpu;
mod grain;
mod grids;
mod head_start;
mod heap;
mod offscreen;
mod overlay;
mod passes;
mod pictures;
mod pipeline;
mod plants;
mod rocks;
mod shaders;
mod shelves;
mod snapshot;
mod specialise;
mod tally;
mod targets;
mod tier;
mod tiles;
mod timer;
mod variants;
mod weather;

pub use frame::Renderer;
pub use gpu::{Gpu, skip_absent_drivers};
pub use heap::share_heap_between_threads;
pub use offscreen::Offscreen;
pub use overlay::{Overlay, Shapes};
pub use snapshot::Snapshots;
pub use tally::Tally;
pub use targets::{canvas, size_px};
pub use tier::Tier;
