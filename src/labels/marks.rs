//! Where bodies fall in the window, for labels and clicks.

use egui::{Pos2, Rect, vec2};
use glam::DVec3;
use terrain::LatLon;

use crate::{
    catalogue::BodyId,
    sim::{DEFAULT_FOV_DEG, Layer, Simulation},
};

/// How near to a dot a click must be, in points.
pub const PICK_REACH: f32 = 14.0;
/// A telescope reaches fainter, by five magnitudes for each tenfold narrowing of the view.
const NAKED_EYE_MAGNITUDE: f64 = 4.5;
/// In points. A body this large shows even by day.
const MIN_DISC_RADIUS: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub body: BodyId,
    pub centre: Pos2,
    /// In points.
    pub radius: f32,
}

pub fn focal_points(sim: &Simulation, window: Rect) -> f64 {
    f64::from(window.height()) / 2.0 / (sim.viewpoint().fov_y_rad / 2.0).tan()
}

/// The unit vector through a place in the window, in view axes.
pub fn ray(sim: &Simulation, window: Rect, at: Pos2) -> DVec3 {
    let from_centre = at - window.center();
    DVec3::new(from_centre.x.into(), (-from_centre.y).into(), -focal_points(sim, window)).normalize()
}

/// Where a direction in view axes falls, given [`focal_points`]. None if it is behind the camera.
pub fn project(view: DVec3, focal: f64, window: Rect) -> Option<Pos2> {
    let on_film = (view.truncate() * focal / -view.z).as_vec2();
    (view.z < 0.0).then(|| window.center() + vec2(on_film.x, -on_film.y))
}

/// The bodies in front of the camera and behind no other, those that look largest first.
pub fn visible(sim: &Simulation, window: Rect) -> Vec<Mark> {
    let viewpoint = sim.viewpoint();
    let sky = viewpoint.sky(sim.catalogue());
    let in_view = |body| sky.icrf_from_view.transpose() * sky.sight(body).offset_m;
    // Close to a warp nothing else is seen where it is, so nothing else is marked.
    let is_bent = sim.is_close_to_warp();
    let discs: Vec<_> = sim
        .bodies()
        .filter(|&(body, record)| sim.stand_in(body) == body && (record.warp.is_some() || !is_bent))
        .map(|(body, record)| {
            let offset_m = in_view(body);
            let radius_rad = (record.figure.equatorial_m / offset_m.length()).min(1.0).asin();
            (
                body,
                offset_m,
                viewpoint.nearby(sim.catalogue(), body).map_or(radius_rad, |warp| warp.edge_rad().min(1.5)),
            )
        })
        .collect();
    let is_hidden = |body, offset_m: DVec3| {
        let behind_anchor = || {
            let ray_m = viewpoint.body_from_view * offset_m;
            ground_hit_m(sim, ray_m)
                .is_some_and(|hit_m| hit_m.distance(viewpoint.position_m) < offset_m.length())
                || (meets_deck(sim, ray_m) && offset_m.length() > viewpoint.position_m.length())
        };
        let covers = |&(other, other_m, radius_rad): &(BodyId, DVec3, f64)| {
            other != viewpoint.anchor
                && other_m.length() < offset_m.length()
                && astro::separation_rad(other_m, offset_m) < radius_rad
        };
        (body != viewpoint.anchor && behind_anchor()) || discs.iter().any(covers)
    };
    let focal = focal_points(sim, window);
    let mut marks: Vec<_> = discs
        .iter()
        .filter_map(|&(body, offset_m, radius_rad)| {
            let centre = project(offset_m, focal, window).filter(|_| !is_hidden(body, offset_m))?;
            Some(Mark { body, centre, radius: (radius_rad.tan() * focal) as f32 })
        })
        .collect();
    marks.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    marks
}

/// The bodies that can be made out, and the selected one.
pub fn made_out(sim: &Simulation, window: Rect) -> Vec<Mark> {
    let (catalogue, viewpoint) = (sim.catalogue(), sim.viewpoint());
    let air = catalogue[viewpoint.anchor].air.as_ref().filter(|_| sim.layers.shows(Layer::Atmosphere));
    let in_air = air.is_some_and(|air| viewpoint.station(catalogue).height_m < air.top_m / 3.0);
    let sky_is_bright = in_air && sim.day().is_some_and(|day| day.sun().altitude_rad > -0.05);
    let mut marks = visible(sim, window);
    // From a world, only what its sky shows is named; in space, names are the map.
    let faintest = if sky_is_bright {
        f64::MIN
    } else {
        NAKED_EYE_MAGNITUDE + 5.0 * (DEFAULT_FOV_DEG / viewpoint.fov_y_rad.to_degrees()).log10()
    };
    let (sky, in_space) = (viewpoint.sky(catalogue), sim.day().is_none());
    marks.retain(|mark| {
        let shines = || sky.magnitude(mark.body).is_some_and(|magnitude| magnitude < faintest);
        in_space || mark.radius > MIN_DISC_RADIUS || sim.selected == Some(mark.body) || shines()
    });
    marks
}

pub enum Hit {
    Body(BodyId),
    /// A place on the anchor.
    Ground(LatLon),
}

/// What a click lands on: a dot close by, or else a disc.
pub fn pick(sim: &Simulation, marks: &[Mark], window: Rect, at: Pos2) -> Option<Hit> {
    let viewpoint = sim.viewpoint();
    // Of bodies too close together to tell apart, the largest is meant.
    let miss = |mark: &&Mark| (mark.centre.distance(at) / 4.0) as u32;
    let dots = marks.iter().filter(|mark| mark.radius < PICK_REACH && mark.centre.distance(at) < PICK_REACH);
    if let Some(dot) = dots.min_by_key(miss) {
        return Some(Hit::Body(dot.body));
    }
    if let Some(hit_m) = ground_hit_m(sim, viewpoint.body_from_view * ray(sim, window, at)) {
        let (direction, _) = sim.catalogue()[viewpoint.anchor].figure.locate(hit_m);
        return Some(Hit::Ground(LatLon::from_direction(direction)));
    }
    let has_no_ground = |body| body != viewpoint.anchor || sim.catalogue()[body].warp.is_some();
    let mut discs =
        marks.iter().filter(|mark| has_no_ground(mark.body) && mark.centre.distance(at) < mark.radius);
    discs.next_back().map(|disc| Hit::Body(disc.body))
}

/// Whether a body-fixed ray from the camera ends in the anchor's deck of clouds, seen from outside.
pub fn meets_deck(sim: &Simulation, ray: DVec3) -> bool {
    let (eye_m, anchor) = (sim.viewpoint().position_m, &sim.catalogue()[sim.viewpoint().anchor]);
    let air =
        anchor.air.as_ref().filter(|air| air.haze.deck.is_some() && sim.layers.shows(Layer::Atmosphere));
    air.is_some_and(|air| {
        eye_m.dot(ray) < 0.0 && eye_m.reject_from(ray).length() < anchor.figure.equatorial_m + air.shadow_m
    })
}

/// Where a body-fixed ray from the camera meets the anchor, taken as smooth and as high as the ground below.
pub fn ground_hit_m(sim: &Simulation, ray: DVec3) -> Option<DVec3> {
    let viewpoint = sim.viewpoint();
    let ground_m = viewpoint.station(sim.catalogue()).height_m - sim.clearance_m();
    let radii_m = sim.catalogue()[viewpoint.anchor].figure.radii_m() + ground_m;
    let hull =
        sim.catalogue()[viewpoint.anchor].hull.as_ref().map(|hull| hull.as_sphere(viewpoint.position_m));
    let (eye_m, radii_m) = hull.map_or((viewpoint.position_m, radii_m), |(eye_m, radius_m)| {
        (eye_m.normalize() * (radius_m + sim.clearance_m()), DVec3::splat(radius_m))
    });
    let (from, along) = (eye_m / radii_m, (ray / radii_m).normalize());
    let closest = from.reject_from_normalized(along);
    let half_chord_squared = 1.0 - closest.length_squared();
    (from.dot(along) < 0.0 && half_chord_squared > 0.0)
        .then(|| (closest - along * half_chord_squared.sqrt()) * radii_m + (viewpoint.position_m - eye_m))
}
