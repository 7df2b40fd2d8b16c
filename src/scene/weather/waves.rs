//! The open sea at one moment: a wind's spectrum of waves, each moving by the dispersion law.

use std::{f32::consts::TAU, sync::Arc};

use astro::Epoch;
use glam::{UVec2, Vec2};
use rustfft::{Fft, FftPlanner, num_complex::Complex32};
use terrain::kernel::Dice;

use super::Pixels;

const SIDE: usize = 128;
const SIZE: UVec2 = UVec2::splat(SIDE as u32);
/// Each band of wavelengths tiles at its own period. Twin: `sea.wgsl`.
const PERIODS_M: [f32; 4] = [512.0, 64.0, 8.0, 1.0];
/// A band's longest and shortest waves, as the number that fit its period.
const COUNTS: (f32, f32) = (5.0, 40.0);
/// Frequencies are rounded so that the sea repeats after this long, which keeps phases exact on any date.
const REPEAT_S: f64 = 1200.0;
/// Phillips's constant, as Pierson and Moskowitz (1964) give it.
const SATURATION: f32 = 0.0081;
/// What a byte holds, either side of zero: of slope, and of height over the band's period.
const MOST_SLOPE: f32 = 0.4;
const MOST_HEIGHT: f32 = 0.003;

struct Wave {
    /// In the grid of frequencies, and that of the opposite wave.
    places: [usize; 2],
    wavenumber: Vec2,
    amplitude_m: Complex32,
    turns_per_repeat: f32,
}

pub(super) struct Spectrum {
    bands: [Vec<Wave>; 4],
    fft: Arc<dyn Fft<f32>>,
}

/// Of waves on deep water.
fn frequency_rad_s(wavenumber: f32, gravity_m_s2: f32) -> f32 {
    (gravity_m_s2 * wavenumber).sqrt()
}

/// The variance of height for each unit of area in the plane of wavenumbers: a fully grown sea
/// (Pierson and Moskowitz), and a swell twice as long from further off.
fn density(wavenumber: Vec2, wind_m_s: f32, gravity_m_s2: f32) -> f32 {
    let (heading, size) = wavenumber.normalize_and_length();
    let peak = 0.77 * gravity_m_s2 / wind_m_s.powi(2);
    let spread = |toward: Vec2, narrowness: f32| {
        (0.5 + 0.5 * heading.dot(toward)).powf(narrowness) * ((narrowness + 0.25) / (2.0 * TAU)).sqrt()
    };
    let wind = (-1.25 * (peak / size).powi(2)).exp() * spread(Vec2::X, 2.0 + 8.0 * (peak / size).min(1.0));
    let swell = 0.16 * (-(4.0 * (2.0 * size / peak).ln()).powi(2)).exp() * spread(Vec2::new(0.6, 0.8), 40.0);
    0.5 * SATURATION / size.powi(4) * (wind + swell)
}

impl Spectrum {
    pub fn new(wind_m_s: f32, gravity_m_s2: f32) -> Self {
        let mut dice = Dice(0);
        let bands = PERIODS_M.map(|period_m| {
            let step = TAU / period_m;
            let reach = COUNTS.1 as i32;
            let counts = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| glam::IVec2::new(x, y)));
            let waves = counts.filter(|count| (COUNTS.0..COUNTS.1).contains(&count.as_vec2().length()));
            let wave = |count: glam::IVec2| {
                let wavenumber = count.as_vec2() * step;
                let variance = density(wavenumber, wind_m_s, gravity_m_s2) * step * step;
                let size_m = (-2.0 * variance * (1.0 - dice.roll()).ln()).sqrt();
                let turns_per_s = frequency_rad_s(wavenumber.length(), gravity_m_s2) / TAU;
                Wave {
                    places: [count, -count].map(|at| (at.x as usize % SIDE) * SIDE + at.y as usize % SIDE),
                    wavenumber,
                    amplitude_m: Complex32::from_polar(size_m, TAU * dice.roll()),
                    turns_per_repeat: (turns_per_s * REPEAT_S as f32).round(),
                }
            };
            waves.map(wave).filter(|wave| wave.amplitude_m.norm() * wave.wavenumber.length() > 5e-5).collect()
        });
        Self { bands, fft: FftPlanner::new().plan_fft_inverse(SIDE) }
    }

    /// The bands, and how many have waves longer than `least_m`. A texel has two slopes, the height,
    /// and how tightly the crest is pinched.
    pub fn at(&self, epoch: Epoch, least_m: f32) -> (Pixels, usize) {
        let shown = PERIODS_M.iter().take_while(|&&period_m| period_m / COUNTS.0 > least_m).count();
        let band = |(waves, period_m): (&Vec<Wave>, &f32)| {
            let [slopes, heights] = self.surface(waves, epoch);
            let texel = |(slope, height): (&Complex32, &Complex32)| {
                // Water moves toward a crest and sharpens it.
                let slope = slope / (1.0 - 2.0 * height.im).max(0.5) / MOST_SLOPE;
                [slope.re, slope.im, height.re / (MOST_HEIGHT * period_m), height.im / MOST_SLOPE]
                    .map(|value| (128.0 + 127.5 * value) as u8)
            };
            let texels: Vec<_> = slopes.iter().zip(&heights).map(texel).collect();
            Pixels::mipmapped(SIZE, texels.into_flattened())
        };
        let moving = self.bands.iter().zip(&PERIODS_M).take(shown).map(band);
        let level = std::iter::repeat_with(|| Pixels::even(SIZE, 128));
        (Pixels::stack(&moving.chain(level).take(PERIODS_M.len()).collect::<Vec<_>>()), shown)
    }

    /// Two real fields ride in each complex one: the slopes, then the height and the pinch.
    fn surface(&self, waves: &[Wave], epoch: Epoch) -> [Vec<Complex32>; 2] {
        let repeats = epoch.phase_rad(astro::DAY_S / REPEAT_S) / std::f64::consts::TAU;
        let mut fields = [(); 2].map(|()| vec![Complex32::ZERO; SIDE * SIDE]);
        for wave in waves {
            let turns = (f64::from(wave.turns_per_repeat) * repeats).fract() as f32;
            let half = 0.5 * wave.amplitude_m * Complex32::cis(-TAU * turns);
            let slope = Complex32::new(-wave.wavenumber.y, wave.wavenumber.x);
            let height = Complex32::new(1.0, wave.wavenumber.length());
            let [ahead, behind] = wave.places;
            fields[0][ahead] += half * slope;
            fields[0][behind] -= half.conj() * slope;
            fields[1][ahead] += half * height;
            fields[1][behind] += half.conj() * height;
        }
        fields.map(|mut columns| {
            self.fft.process(&mut columns);
            let mut rows: Vec<_> = (0..SIDE * SIDE).map(|at| columns[at % SIDE * SIDE + at / SIDE]).collect();
            self.fft.process(&mut rows);
            rows
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wave_100_metres_long_runs_downwind_at_12_and_a_half_metres_a_second() {
        let mut sea = Spectrum::new(12.0, 9.81);
        sea.bands[0].retain(|wave| wave.places[0] == 5 * SIDE);
        let crest_m = |seconds| {
            let [_, heights] =
                sea.surface(&sea.bands[0], Epoch::from_julian_year(9000.0).plus_seconds(seconds));
            let wave = |x: usize| heights[x].re * Complex32::cis(TAU * 5.0 * x as f32 / SIDE as f32);
            (0..SIDE).map(wave).sum::<Complex32>().arg() / TAU * 102.4
        };
        // The root of g λ / 2π, for a length of 102.4 m.
        assert!(((crest_m(1.0) - crest_m(0.0)).rem_euclid(102.4) - 12.64).abs() < 0.1);
    }

    #[test]
    fn a_moderate_breeze_raises_waves_of_a_metre_or_so() {
        // Beaufort force 4 (5.5 to 7.9 m/s) has a probable wave height of 1 to 1.5 m.
        let sea = Spectrum::new(7.0, 9.81);
        let heights = sea.bands.iter().flat_map(|waves| sea.surface(waves, Epoch::J2000)[1].clone());
        let variance = heights.map(|height| height.re.powi(2)).sum::<f32>() / (SIDE * SIDE) as f32;
        assert!((1.0..1.6).contains(&(4.0 * variance.sqrt())), "{}", 4.0 * variance.sqrt());
    }
}
