//! The projection, of a whole picture or of one piece of a large one.

use glam::{DMat3, DVec2, DVec3, UVec2, Vec4};

/// The pixels being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub whole: UVec2,
    /// From the top left of the whole.
    pub corner: UVec2,
    pub size: UVec2,
}

impl Framing {
    pub fn whole(size: UVec2) -> Self {
        Self { whole: size, corner: UVec2::ZERO, size }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub framing: Framing,
    /// At the centre of the whole picture.
    pub pixel_rad: f64,
    /// Sees half of all directions, round this one, in place of its frame. A zero vector sees them all.
    pub hemisphere: Option<DVec3>,
    /// Takes the place of the light meter.
    pub held: Option<Exposure>,
}

/// What one nit comes to in the picture.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub per_nit: f32,
    /// For stars, which may be boosted.
    pub points_per_nit: f32,
    /// Boosted as stars are, but never so far that their glow burns out.
    pub comets_per_nit: f32,
    /// How much more the ground underfoot gets than a much brighter sky.
    pub ground_gain: f32,
    pub retouch: Retouch,
}

/// The meter takes a world for smooth, and its real slopes and shadows can make the picture far
/// darker or brighter than that. This lets the last pass put it right. Twin: `develop.wgsl`.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Retouch {
    /// The picture's mean, and the level of its lit ground, as the meter expects them.
    pub mean: f32,
    pub level: f32,
    /// From 0 to 1: how far to correct for the real mean.
    pub share: f32,
    /// Ice has few shades of its own, and is given this much more contrast.
    pub contrast: f32,
    /// Hills stay sunlit where a smooth world has night. Light that burns out, past this much in the mean, is theirs.
    pub overflow: f32,
    /// The level that they are then brought down to.
    pub sunlit: f32,
}

impl Retouch {
    pub fn is_needed(&self) -> bool {
        self.share > 0.0 || self.contrast > 0.0
    }
}

impl Lens {
    pub fn new(framing: Framing, fov_y_rad: f64) -> Self {
        Self {
            framing,
            pixel_rad: 2.0 * (0.5 * fov_y_rad).tan() / f64::from(framing.whole.y),
            hemisphere: None,
            held: None,
        }
    }

    pub fn fov_y_rad(&self) -> f64 {
        2.0 * self.uncropped().extent().1.y.atan()
    }

    pub fn uncropped(&self) -> Self {
        Self { framing: Framing::whole(self.framing.whole), ..*self }
    }

    /// Tangents of the view angles: the middle of the piece, and half its size.
    pub fn extent(&self) -> (DVec2, DVec2) {
        let Framing { whole, corner, size } = self.framing;
        let middle_px = corner.as_dvec2() + 0.5 * (size.as_dvec2() - whole.as_dvec2());
        (middle_px * DVec2::new(1.0, -1.0) * self.pixel_rad, 0.5 * size.as_dvec2() * self.pixel_rad)
    }

    /// From a pixel of the piece, with 1 for its third number, to its direction.
    pub fn view_from_pixel(&self) -> DMat3 {
        let (middle, half) = self.extent();
        let corner = DVec3::new(middle.x - half.x, middle.y + half.y, -1.0);
        DMat3::from_cols(DVec3::X * self.pixel_rad, DVec3::NEG_Y * self.pixel_rad, corner)
    }

    /// The corner and size of a rectangle round every block of the picture that is wanted. A block is judged
    /// by the rays through its corners, on a body's axes.
    pub fn crop_px(&self, view_from_body: DMat3, is_wanted: impl Fn([DVec3; 4]) -> bool) -> (UVec2, UVec2) {
        const BLOCKS: UVec2 = UVec2::new(10, 36);
        let rays = view_from_body.transpose() * self.view_from_pixel();
        let blocks =
            (0..BLOCKS.element_product()).map(|index| UVec2::new(index % BLOCKS.x, index / BLOCKS.x));
        let corners_px = |block: UVec2| {
            [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                .map(|step| (block + step) * self.framing.size / BLOCKS)
        };
        let wanted = blocks
            .map(corners_px)
            .filter(|corners| is_wanted(corners.map(|pixel| rays * pixel.as_dvec2().extend(1.0))));
        let (first, last) =
            wanted.fold((UVec2::MAX, UVec2::ZERO), |(first, last), at| (first.min(at[0]), last.max(at[3])));
        (first.min(last), last.saturating_sub(first))
    }

    /// The pixel of the piece at these tangents of the view angles.
    pub fn pixel_at(&self, tangents: DVec2) -> DVec2 {
        (tangents - self.view_from_pixel().z_axis.truncate()) / DVec2::new(self.pixel_rad, -self.pixel_rad)
    }

    /// Scale, then shift, from tangents to clip space.
    pub fn clip_from_tangents(&self) -> Vec4 {
        let (middle, half) = self.extent();
        Vec4::from(((1.0 / half).as_vec2(), (-middle / half).as_vec2()))
    }

    /// The inward normals of the piece's sides, in view axes.
    pub fn sides(&self) -> [DVec3; 4] {
        if let Some(middle) = self.hemisphere {
            return [middle; 4];
        }
        let (middle, half) = self.extent();
        [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|inward| inward.extend(inward.dot(middle) - inward.abs().dot(half)).normalize())
    }

    /// The ways to the piece's corners, in view axes.
    pub fn corners(&self) -> [DVec3; 4] {
        let (middle, half) = self.extent();
        [half, -half, half.with_x(-half.x), half.with_y(-half.y)].map(|corner| (middle + corner).extend(-1.0))
    }

    /// The angle from the centre of the whole picture to a corner.
    pub fn corner_rad(&self) -> f64 {
        self.uncropped().extent().1.length().atan()
    }

    /// The pixels that a sphere may cover: left, top, right and bottom.
    pub fn bounds_px(&self, centre: DVec3, radius: f64) -> Option<Vec4> {
        let radius = radius + 2.0 * self.pixel_rad * centre.length();
        let size_px = self.framing.size.as_dvec2();
        let span = |across: f64| {
            let spread_rad = (radius / across.hypot(centre.z)).asin();
            let edges_rad = across.atan2(-centre.z) + DVec2::new(-spread_rad, spread_rad);
            if spread_rad.is_nan() || edges_rad.abs().max_element() > 3.0 {
                DVec2::new(-1e3, 1e3)
            } else {
                edges_rad.map(|edge| edge.clamp(-1.57, 1.57).tan())
            }
        };
        let (x, y) = (span(centre.x), span(centre.y));
        let [low, high] = [DVec2::new(x.x, y.y), DVec2::new(x.y, y.x)]
            .map(|corner| self.pixel_at(corner).clamp(DVec2::ZERO, size_px));
        (self.may_see(centre, radius) && low.cmplt(high).all())
            .then(|| (low.floor().as_vec2(), high.ceil().as_vec2()).into())
    }

    /// Whether a sphere may be in the piece.
    pub fn may_see(&self, centre: DVec3, radius: f64) -> bool {
        self.sides().iter().all(|side| side.dot(centre) > -radius)
    }
}
