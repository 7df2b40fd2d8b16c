//! Branch-free scalar helpers, written so that loops over them vectorise.

/// Defines a function whose loops are compiled for each vector width and chosen at run time.
/// No version fuses multiplies, so all give the same bits.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl",
            "x86_64+avx2",
            "x86_64+sse4.1"
        ))]
        $function
    };
}
pub(crate) use vectorised;

/// Adding this leaves the nearest whole number in the low bits of the sum.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

// `f32::min` and `max` also order NaNs, which triples their cost.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn saturate(x: f32) -> f32 {
    min(max(x, 0.0), 1.0)
}

#[inline(always)]
pub(crate) fn mix(a: f32, b: f32, share: f32) -> f32 {
    a + (b - a) * share
}

/// Smoothly 0 at `from` and 1 at `to`, in either order.
#[inline(always)]
pub(crate) fn ramp(from: f32, to: f32, x: f32) -> f32 {
    // It is t²(3 - 2t). Scaling t by the cube root of 2 saves a multiplication.
    const END: f32 = 1.259_921;
    let t = min(max((x - from) * (END / (to - from)), 0.0), END);
    t * t * (1.889_881_6 - t)
}

/// Whether it holds at any of `N` indices. All are tried, which vectorises.
#[inline(always)]
pub(crate) fn any<const N: usize>(first: usize, holds: impl Fn(usize) -> bool) -> bool {
    let mut found = false;
    for lane in 0..N {
        found |= holds(first + lane);
    }
    found
}

vectorised! {
    /// Sizes are ordered as their bits are, and a maximum of integers vectorises.
    pub(crate) fn largest_size(values: &[f32]) -> f32 {
        f32::from_bits(values.iter().map(|value| value.abs().to_bits()).fold(0, u32::max))
    }
}

/// Two parabolas, within 0.06 of the sine.
#[inline(always)]
pub(crate) fn sine(turns: f32) -> f32 {
    let turns = turns - ((turns + ROUNDER) - ROUNDER);
    turns * (8.0 - 16.0 * turns.abs())
}

/// 0 to 1 as a byte.
#[inline(always)]
pub(crate) fn byte(x: f32) -> u32 {
    (saturate(x) * 255.0 + ROUNDER).to_bits() & 255
}

/// Within 3e-7 rad: Abramowitz and Stegun 4.4.49.
#[inline(always)]
pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    use std::f32::consts::{FRAC_PI_2, PI};
    let ratio = min(x.abs(), y.abs()) / max(max(x.abs(), y.abs()), 1e-30);
    let square = ratio * ratio;
    let mut series = 0.002_866_225_7;
    for term in [
        -0.016_165_737,
        0.042_909_615,
        -0.075_289_64,
        0.106_562_64,
        -0.142_089,
        0.199_935_51,
        -0.333_331_45,
        1.0,
    ] {
        series = series * square + term;
    }
    let octant = if y.abs() > x.abs() { FRAC_PI_2 - ratio * series } else { ratio * series };
    (if x < 0.0 { PI - octant } else { octant }).copysign(y)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_ramp_ends_at_exactly_zero_and_one() {
        assert_eq!([1.0, 7.0].map(|x| super::ramp(5.0, 3.0, x)), [1.0, 0.0]);
        assert!((super::ramp(0.0, 2.0, 0.5) - 0.156_25).abs() < 1e-6);
    }

    #[test]
    fn atan2_agrees_with_the_standard_library() {
        for step in 0..1000 {
            let (y, x) = (step as f32 * 0.0137).sin_cos();
            assert!((super::atan2(y, x) - y.atan2(x)).abs() < 5e-7);
        }
    }
}
