//! When the sky must be drawn again, and when the window may sleep.

/// The sky is redrawn once time has moved it by this many pixels.
const VISIBLE_DRIFT_PX: f64 = 0.5;
/// Slower drift than this, such as a sunset's, looks better sharp than smooth.
const MOTION_PX_S: f64 = 25.0;
/// The most often that such drift, or the clock, is redrawn.
const DRIFT_INTERVAL_S: f64 = 1.0 / 20.0;
/// How long after the last command the picture is taken to be still, and drawn in full.
const LINGER_S: f64 = 0.2;
/// How much longer that may be put off while terrain is still coming.
const MOST_CATCH_UP_S: f64 = 2.0;

/// What has happened since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub wall_dt_s: f64,
    /// A command was given, or the camera is moving.
    pub stirred: bool,
    /// Terrain is still on its way to its final state.
    pub refining: bool,
    pub drift_px_s: f64,
    /// Until the clock on the time bar next changes. None if it is paused.
    pub next_tick_s: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sky {
    /// Drawn as fast as may be, at the governor's resolution.
    Moving,
    /// Drawn in full, and kept.
    Still,
    /// The kept one will do.
    Unchanged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub sky: Sky,
    /// None to sleep until something happens.
    pub next_frame_s: Option<f64>,
}

#[derive(Default)]
pub struct Pacer {
    linger_s: f64,
    is_moving: bool,
    drifted_px: f64,
    still_is_current: bool,
}

impl Pacer {
    pub fn plan(&mut self, activity: Activity) -> Plan {
        let Activity { wall_dt_s, stirred, refining, drift_px_s, next_tick_s } = activity;
        let stirred = stirred || drift_px_s > MOTION_PX_S;
        self.linger_s = if stirred { LINGER_S } else { self.linger_s - wall_dt_s };
        // Cheap frames leave the cores to the terrain, which is then complete sooner.
        let is_catching_up = refining && self.is_moving && self.linger_s > -MOST_CATCH_UP_S;
        self.is_moving = self.linger_s > 0.0 || is_catching_up;
        if self.is_moving {
            self.still_is_current = false;
            let wait_s = if stirred { 0.0 } else { self.linger_s.max(DRIFT_INTERVAL_S) };
            return Plan { sky: Sky::Moving, next_frame_s: Some(wait_s) };
        }
        self.drifted_px += drift_px_s * wall_dt_s;
        let unchanged = self.still_is_current && !refining && self.drifted_px < VISIBLE_DRIFT_PX;
        if !unchanged {
            // A worker may finish between frames, so a picture drawn without its work is drawn once more.
            (self.drifted_px, self.still_is_current) = (0.0, !refining);
        }
        let drift_due_s = (VISIBLE_DRIFT_PX - self.drifted_px) / drift_px_s;
        let next_tick_s = if refining { Some(0.0) } else { next_tick_s };
        Plan {
            sky: if unchanged { Sky::Unchanged } else { Sky::Still },
            next_frame_s: next_tick_s.map(|tick_s| tick_s.min(drift_due_s).max(DRIFT_INTERVAL_S)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The skies of a minute in which frames come only when the pacer asks, after one command.
    fn minute(activity: Activity) -> Vec<Sky> {
        let mut pacer = Pacer::default();
        let mut plan = pacer.plan(Activity { stirred: true, ..activity });
        let (mut skies, mut elapsed_s) = (Vec::new(), 0.0);
        while let Some(wall_dt_s) =
            plan.next_frame_s.map(|wait_s| wait_s.max(0.02)).filter(|_| elapsed_s < 60.0)
        {
            plan = pacer.plan(Activity { wall_dt_s, ..activity });
            skies.push(plan.sky);
            elapsed_s += wall_dt_s;
        }
        skies
    }

    #[test]
    fn a_paused_window_draws_one_full_picture_and_sleeps() {
        assert_eq!(minute(Activity::default()), [Sky::Moving, Sky::Still]);
    }

    #[test]
    fn real_time_ticks_the_clock_and_seldom_redraws_the_sky() {
        let skies = minute(Activity { drift_px_s: 0.1, next_tick_s: Some(1.0), ..Activity::default() });
        assert!((60..80).contains(&skies.len()));
        assert!((11..=14).contains(&skies.iter().filter(|&&sky| sky == Sky::Still).count()));
    }

    #[test]
    fn work_that_ends_between_frames_is_drawn() {
        let mut pacer = Pacer::default();
        assert!(pacer.plan(Activity { refining: true, ..Activity::default() }).next_frame_s.is_some());
        assert_eq!(pacer.plan(Activity::default()), Plan { sky: Sky::Still, next_frame_s: None });
        assert_eq!(pacer.plan(Activity::default()).sky, Sky::Unchanged);
    }

    #[test]
    fn after_a_jump_the_full_picture_waits_for_the_terrain_but_not_for_ever() {
        let skies = minute(Activity { refining: true, ..Activity::default() });
        let cheap = skies.iter().take_while(|&&sky| sky == Sky::Moving).count();
        assert!((30..50).contains(&cheap) && skies[cheap..].iter().all(|&sky| sky == Sky::Still), "{cheap}");
    }

    #[test]
    fn fast_time_is_motion() {
        let skies = minute(Activity { drift_px_s: 60.0, next_tick_s: Some(0.01), ..Activity::default() });
        assert!(skies.iter().all(|&sky| sky == Sky::Moving));
    }
}
