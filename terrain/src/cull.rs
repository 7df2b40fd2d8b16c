//! Whether a box can be seen: plain geometry in a body's own axes.

use glam::{DMat3, DVec3};

/// A box whose third axis points up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub centre_m: DVec3,
    pub axes: DMat3,
    pub half_m: DVec3,
}

impl Bounds {
    /// From the box's nearest point to another, in the box's axes.
    pub fn separation_m(&self, point_m: DVec3) -> DVec3 {
        let local = self.axes.transpose() * (point_m - self.centre_m);
        local - local.clamp(-self.half_m, self.half_m)
    }

    /// Whether the box is wholly behind a plane through `point_m`.
    pub fn is_behind(&self, point_m: DVec3, normal: DVec3) -> bool {
        (self.centre_m - point_m).dot(normal) + (self.axes.transpose() * normal).abs().dot(self.half_m) < 0.0
    }

    pub(crate) fn corners_m(&self) -> impl Iterator<Item = DVec3> {
        (0..8).rev().map(|corner| {
            let side = DVec3::new((corner & 1).into(), (corner >> 1 & 1).into(), (corner >> 2).into());
            self.centre_m + self.axes * ((side * 2.0 - 1.0) * self.half_m)
        })
    }
}

/// An ellipsoid that hides what lies beyond it.
pub(crate) struct Horizon {
    radii_m: DVec3,
    /// In space scaled so that the ellipsoid is a unit sphere.
    eye: DVec3,
}

impl Horizon {
    pub fn new(radii_m: DVec3, eye_m: DVec3) -> Self {
        Self { radii_m, eye: eye_m / radii_m }
    }

    /// The hidden region is convex, so a box is in it if its corners are.
    pub fn hides(&self, bounds: &Bounds) -> bool {
        let distance = self.eye.length();
        if distance <= 1.0 {
            return false;
        }
        let toward_eye = self.eye / distance;
        let tangent = (distance * distance - 1.0).sqrt();
        bounds.corners_m().all(|corner_m| {
            let point = corner_m / self.radii_m;
            let along = point.dot(toward_eye);
            along * distance < 1.0 && (point - toward_eye * along).length() * tangent < distance - along
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mast_shows_over_the_horizon_as_far_as_the_navigators_rule_says() {
        // 3.57 km times the roots of the two heights in metres: 53.5 km for 25 m and 100 m.
        let horizon = Horizon::new(DVec3::splat(6.371e6), DVec3::Z * (6.371e6 + 25.0));
        let masthead = |distance_m: f64| {
            let axes = DMat3::from_rotation_x(distance_m / 6.371e6);
            Bounds { centre_m: axes.z_axis * (6.371e6 + 100.0), axes, half_m: DVec3::ZERO }
        };
        assert!(!horizon.hides(&masthead(53_000.0)));
        assert!(horizon.hides(&masthead(54_000.0)));
    }
}
