//! How fast the ground is growing or shrinking in the view. Detail that it rushes through is never seen.

use crate::{catalogue::BodyId, sim::smoothstep};

/// In heights a second: where the ground starts to coarsen, and where it is coarsest.
const RATES: (f64, f64) = (0.3, 1.2);
/// Added to the height, so that steps, jumps and hills count for nothing.
const LOW_M: f64 = 50.0;
const SMOOTHING_S: f64 = 0.25;

#[derive(Default)]
pub(super) struct Rush {
    /// The body that the eye was over, and its distance from the centre.
    last: Option<(BodyId, f64)>,
    share: f64,
}

impl Rush {
    /// From 0 at rest to 1 in a dive or a climb.
    pub fn follow(&mut self, body: BodyId, distance_m: f64, height_m: f64, elapsed_s: f64) -> f64 {
        let last_m = self.last.replace((body, distance_m)).filter(|last| last.0 == body).map(|last| last.1);
        let change = last_m.map_or(0.0, |last_m| (distance_m - last_m).abs() / (height_m.max(0.0) + LOW_M));
        let wanted = smoothstep(RATES.0, RATES.1, change / elapsed_s.max(1e-3));
        self.share += (wanted - self.share) * (1.0 - (-elapsed_s / SMOOTHING_S).exp());
        self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dive_is_a_rush_and_a_jump_on_the_spot_is_not() {
        let body = crate::catalogue::Catalogue::built_in().sun();
        let most = |height_m: fn(f64) -> f64| {
            let mut rush = Rush::default();
            let heights_m = (0..60).map(|frame| height_m(f64::from(frame) / 30.0));
            heights_m
                .map(|height_m| rush.follow(body, 1e6 + height_m, height_m, 1.0 / 30.0))
                .fold(0.0, f64::max)
        };
        assert!(most(|time_s| 1e5 * (-2.0 * time_s).exp()) > 0.95);
        assert_eq!(most(|time_s| 1.7 + 3.0 * time_s - 0.8 * time_s * time_s), 0.0);
    }
}
