//! The time of year, and what it does to leaves, snow and sea ice.
//!
//! Temperatures are a rough fit to Earth's monthly means by latitude and height, good to about 5 °C.
//! They say when things change; the colour map says what is there.

use std::f64::consts::TAU;

use glam::Vec3;

use crate::{
    lanes::{max, min, mix, ramp, sine},
    paint::Cell,
    recipe::Climate,
};

/// Tiles are painted for one of this many times of year.
const STEPS: f64 = 72.0;
const EARTH_TILT_SINE: f64 = 0.398;
const LAPSE_C_PER_M: f32 = 0.0045;
/// How far the air, lying snow and sea ice lag behind the Sun, in turns of the year.
const LAGS: [f64; 3] = [0.083, 0.09, 0.22];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Season {
    step: u8,
    /// In tenths of Earth's.
    strength: u8,
}

impl Season {
    /// From the Sun's longitude since the northern spring equinox, and the tilt of the axis.
    pub fn new(solar_longitude_rad: f64, tilt_sine: f64) -> Self {
        Self {
            step: (solar_longitude_rad / TAU * STEPS).round().rem_euclid(STEPS) as u8,
            strength: (10.0 * tilt_sine / EARTH_TILT_SINE).round().min(15.0) as u8,
        }
    }

    pub(crate) fn phases(self) -> Phases {
        let (turns, strength) = (f64::from(self.step) / STEPS, f32::from(self.strength) / 10.0);
        let [air, snow, ice] = LAGS.map(|lag| (TAU * (turns - lag)).sin() as f32 * strength);
        Phases { air, snow, ice, cooling: -(TAU * (turns - LAGS[0])).cos() as f32, strength }
    }
}

impl Default for Season {
    /// Earth in June, as its colour map shows it.
    fn default() -> Self {
        Self::new(TAU / 4.0, EARTH_TILT_SINE)
    }
}

/// Each runs from -1 in the northern winter to 1 in its summer.
#[derive(Clone, Copy)]
pub(crate) struct Phases {
    air: f32,
    snow: f32,
    ice: f32,
    /// Positive in the northern autumn.
    cooling: f32,
    strength: f32,
}

/// One place at one time of year.
#[derive(Clone, Copy)]
pub(crate) struct Weather {
    sin_lat: f32,
    mean_c: f32,
    coldest_c: f32,
    now_c: f32,
    snow_c: f32,
    /// From 0 in spring to 1 in autumn.
    cooling: f32,
    /// Above zero where the sea is frozen, by about a tenth for each degree of latitude.
    pub freeze: f32,
    /// From 0 to 1: how far the rains have gone, or below zero have come, since June.
    drought: f32,
}

impl Weather {
    /// `mildness_c` is how much warmer the winter is than is usual at that latitude.
    #[inline(always)]
    pub fn new(phases: &Phases, up: Vec3, height_m: f32, mildness_c: f32) -> Self {
        let sin_lat = up.z;
        let (square, side) = (sin_lat * sin_lat, 1f32.copysign(sin_lat));
        let mean_c =
            27.0 - (20.0 + 22.0 * square) * square + 0.5 * mildness_c - LAPSE_C_PER_M * max(height_m, 0.0);
        // The south is mostly sea, which evens out its year.
        let swing_c =
            if side > 0.0 { 11.0 * sin_lat + 8.5 * square } else { -7.0 * sin_lat } - 0.5 * mildness_c;
        let winter = 0.5 - 0.5 * side * phases.ice;
        let edge =
            if side > 0.0 { mix(0.975, 0.87 + 0.009 * mildness_c, winter) } else { mix(0.94, 0.86, winter) };
        // Currents and winds make the edge of the ice wander.
        let wander = sine(1.3 * up.x + 0.3)
            + 0.6 * sine(2.9 * up.y + 1.7 * up.x)
            + 0.3 * sine(7.0 * up.x - 5.0 * up.y);
        let monsoon = ramp(0.08, 0.17, sin_lat.abs()) * ramp(0.45, 0.3, sin_lat.abs());
        Self {
            sin_lat,
            mean_c,
            coldest_c: mean_c - swing_c * phases.strength,
            now_c: mean_c + swing_c * side * phases.air,
            snow_c: mean_c + swing_c * side * phases.snow,
            // However cool the place, no leaf turns in high summer.
            cooling: ramp(-0.2, 0.2, side * phases.cooling)
                * ramp(0.92, 0.75, side * phases.air / (phases.strength + 1e-3)),
            freeze: (sin_lat.abs() - edge) * 5.7 / (1.02 - square).sqrt() + 0.16 * wander,
            drought: monsoon * side * 0.6 * (0.7 * phases.strength - phases.snow),
        }
    }

    /// The shares of trees that are conifers, and that shed their leaves. `chance` shifts the balance.
    #[inline(always)]
    pub fn stand(&self, chance: f32) -> (f32, f32) {
        let conifer = ramp(11.0, 2.0, self.mean_c + max(chance, -10.0)) * 0.9;
        (
            conifer,
            (1.0 - conifer) * ramp(10.0, 5.0, self.coldest_c) * ramp(-0.62, -0.5, self.sin_lat).max(0.5),
        )
    }

    /// For a tree that sheds them: how far its leaves have turned, and have fallen.
    #[inline(always)]
    pub fn fall(&self, chance: f32) -> (f32, f32) {
        let now_c = self.now_c + chance;
        // Far north, trees make do with a cooler summer.
        let bare_c = min(7.5, 0.5 * (2.0 * self.mean_c - self.coldest_c) - 1.0);
        (self.cooling * ramp(bare_c + 8.5, bare_c + 4.0, now_c), ramp(bare_c + 2.5, bare_c - 0.5, now_c))
    }

    /// The share of open ground under the winter's snow. Deserts get little.
    #[inline(always)]
    pub fn snow(&self, cell: &Cell, arid: f32, blur: f32) -> f32 {
        let cold_c = -2.3 - self.snow_c - 11.0 * arid - 1.5 * cell.patch + 4.0 * cell.tone - 0.7 * cell.crest;
        ramp(-0.25 - 2.5 * blur, 0.25 + 2.5 * blur, cold_c)
    }

    pub fn is_frostless(&self) -> bool {
        self.coldest_c > 13.0
    }

    pub fn suits_trees(&self) -> bool {
        self.mean_c > 5.0
    }

    #[inline(always)]
    pub fn lakes_freeze(&self) -> f32 {
        -0.1 * (self.snow_c + 6.0)
    }

    /// The colour map has the south in winter. This melts that snow when summer comes.
    #[inline(always)]
    pub fn thaw(&self, map: Vec3, climate: &Climate) -> Vec3 {
        let snowy = ramp(0.1, 0.3, map.z) * ramp(0.7, 0.85, map.z / (map.x + 1e-4));
        let warmed =
            ramp(0.0, 0.5, (self.snow_c - self.coldest_c) / (self.mean_c - self.coldest_c + 0.1) - 0.6);
        map.lerp(
            climate.tundra,
            snowy * warmed * ramp(0.0, 4.0, self.snow_c) * ramp(-0.4, -0.45, self.sin_lat),
        )
    }

    /// Turns the leaves and withers the grass in a colour, of which `wooded` is trees and `green` is alive.
    #[inline(always)]
    pub fn colour(&self, cell: &Cell, climate: &Climate, (wooded, green): (f32, f32), canopy: f32) -> Vec3 {
        let (shedding, (turned, fallen)) = (self.stand(25.0 * cell.tone).1, self.fall(3.0 * canopy));
        let [autumn, bare, straw] = climate.faded.map(|hue| hue * cell.colour.y);
        let woods = cell.colour.lerp(autumn, turned * shedding).lerp(bare, fallen * shedding);
        let withered = max(0.8 * ramp(6.0, -1.0, self.now_c), self.drought);
        let open = cell.colour.lerp(straw, withered * green);
        // The rains turn dry grassland green.
        let rains = max(-self.drought, 0.0) * ramp(0.25, 0.12, cell.colour.x);
        open.lerp(climate.meadow * (cell.colour.y / (climate.meadow.y + 1e-6)), rains).lerp(woods, wooded)
    }
}

/// The share of water that ice covers, where `freeze` is as [`Weather::freeze`]. The darkest tones are leads.
#[inline(always)]
pub(crate) fn pack_ice(cell: &Cell, freeze: f32, blur: f32) -> f32 {
    let thickness = freeze + 0.45 * cell.patch;
    let lead = ramp(-0.6, -1.3, cell.tone) * ramp(2.5, 0.3, thickness);
    ramp(-0.01 - 0.22 * blur, 0.01 + 0.22 * blur, thickness) * (1.0 - lead)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_near_the_tree_line_are_green_in_july_and_have_turned_by_october() {
        let turned = |solar_longitude_deg: f64| {
            let phases = Season::new(solar_longitude_deg.to_radians(), EARTH_TILT_SINE).phases();
            let alps = crate::LatLon::new(46.0, 7.75).direction().as_vec3();
            Weather::new(&phases, alps, 2100.0, 0.0).fall(-2.0).0
        };
        assert_eq!([turned(128.0), turned(190.0)], [0.0, 1.0]);
    }
}
