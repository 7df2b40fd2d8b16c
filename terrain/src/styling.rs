//! What may change about a world's tiles while it is in view, and when to make them again.

use std::collections::HashMap;

use crate::{Season, Tile, TileId};

/// This many tiles are made again in a moment, and can be swapped all at once without a hitch.
const FEW_TILES: usize = 160;
/// More than that are left as they are until the date has held still this long.
const STEADY_S: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Styling {
    pub season: Season,
    /// How many times its true height the broad relief is drawn.
    pub relief: f32,
    /// As in [`crate::Detail`].
    pub max_density: u32,
    /// The world looks so small that only its tiles' coarsest mip level is kept.
    pub is_distant: bool,
}

impl Default for Styling {
    fn default() -> Self {
        Self { season: Season::default(), relief: 1.0, max_density: crate::MAX_DENSITY, is_distant: false }
    }
}

/// One world's change from one styling to the next. New tiles wait here, so that they appear together.
pub(crate) struct Changeover {
    pub shown: Styling,
    pub making: Styling,
    pub waiting: HashMap<TileId, Tile>,
    wanted: Styling,
    steady_s: f32,
}

impl Changeover {
    pub fn new(styling: Styling) -> Self {
        Self { shown: styling, making: styling, waiting: HashMap::new(), wanted: styling, steady_s: 0.0 }
    }

    pub fn is_under_way(&self) -> bool {
        self.shown != self.making
    }

    pub fn is_done(&self) -> bool {
        self.shown == self.wanted && !self.is_under_way()
    }

    /// A change that has begun is finished first, so that a scrub still shows one date at a time.
    pub fn want(&mut self, styling: Styling, elapsed_s: f32, tiles_in_use: usize) {
        self.steady_s = elapsed_s + if styling == self.wanted { self.steady_s } else { 0.0 };
        self.wanted = styling;
        let is_due =
            tiles_in_use <= FEW_TILES || self.steady_s > STEADY_S || styling.relief != self.shown.relief;
        if is_due && !self.is_under_way() {
            self.making = styling;
        }
    }

    /// Tiles of two seasons meet without a crack, so they need not all be held in memory twice.
    pub fn has_a_batch(&self) -> bool {
        self.waiting.len() > FEW_TILES && self.making.relief == self.shown.relief
    }
}
