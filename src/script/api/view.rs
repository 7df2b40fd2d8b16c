//! The camera and the VIEW options.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use glam::{DVec2, DVec3};
use mlua::{Either, Lua, Table};
use serde::Serialize;

use super::{
    Primitives,
    values::{Number, Text, from_lua, to_lua},
};
use crate::{
    catalogue::{
        BodyId, Catalogue,
        search::{self, Item},
        site::{self, Site},
    },
    script::runner::Script,
    sim::{Bearing, Command, FOV_LIMITS_DEG, Layer, Level, Overview, Steering, Target},
    views::{Options, values},
};

/// Changing one of these makes the view afresh. The rest are commands, which leave a flight alone.
const OF_THE_CAMERA: [&str; 12] = [
    "beside",
    "go",
    "site",
    "position",
    "distance",
    "phase",
    "over",
    "height",
    "solar-time",
    "look",
    "roll",
    "time",
];
/// What `go` frames round coordinates.
const SITE_SIZE_M: f64 = 100e3;

#[derive(Serialize)]
struct Camera<'a> {
    body: &'a str,
    lat_deg: f64,
    lon_deg: f64,
    height_m: f64,
    distance_km: f64,
    az_deg: f64,
    alt_deg: f64,
    fov_deg: f64,
    walking: bool,
    flying: bool,
}

pub fn add(api: &Primitives) -> mlua::Result<()> {
    api.add("options", |script, lua, ()| to_lua(lua, &Options::of(&script.sim)))?;
    api.add("checked", |_, lua, options| {
        let options = options_from(lua, options)?;
        options.args().and_then(|_| to_lua(lua, &options))
    })?;
    api.add("cut", |script, lua, options| cut(script, options_from(lua, options)?))?;
    api.add("set", |script, lua, changes| set(script, options_from(lua, changes)?))?;
    api.add("publish", |script, _, ()| {
        let start = script.sim.clone();
        script.change(move |sim| *sim = start.clone())
    })?;
    api.add("layer", |script, _, (Text(name), on): (Text, bool)| {
        let layer = Layer::from_str(&name.replace('_', "-"), true).map_err(|_| {
            let names: Vec<_> = Layer::all().iter().map(|layer| layer.word()).collect();
            anyhow!("no layer '{name}'; the layers are {}", names.join(", "))
        })?;
        script.apply(Command::Show(layer, on))
    })?;

    api.add("go", |script, _, (Text(name), distance, over): (Text, Option<Text>, Option<Text>)| {
        let target = target(script.sim.catalogue(), &name)?;
        let target = if distance.is_some() || over.is_some() {
            above(script, target, distance, over)?
        } else {
            target
        };
        script.apply(Command::Go(target))
    })?;
    api.add("land", |script, _, Text(name)| {
        script.apply(Command::Land(target(script.sim.catalogue(), &name)?))
    })?;
    api.add("look", |script, _, Text(name)| script.apply(Command::Look(body(script, &name)?)))?;
    api.add("highlight", |script, _, name: Option<Text>| {
        script.apply(Command::Select(name.map(|Text(name)| body(script, &name)).transpose()?))
    })?;
    api.add("overview", |script, _, Text(name)| {
        script.apply(Command::Overview(match &*search::fold(&name) {
            "planets" => Overview::Planets,
            "asteroid belt" => Overview::AsteroidBelt,
            "kuiper belt" => Overview::KuiperBelt,
            _ => Overview::Moons(search::listed_body(script.sim.catalogue(), &name)?),
        }))
    })?;
    api.add("sunset", |script, _, ()| {
        ensure!(script.sim.day().is_some(), "there is no sunset here; land first");
        script.apply(Command::WatchSunset)
    })?;
    api.add("reduced_motion", |script, _, ()| Ok(script.settings.reduced_motion))?;
    api.add("is_moving", |script, _, ()| Ok(script.sim.is_moving()))?;
    api.add("fov", |script, _, Number(fov_deg)| zoom(script, fov_deg))?;
    api.add("turn", |script, _, (Number(right_deg), Number(up_deg))| {
        script.apply(Command::Turn(drag(right_deg, up_deg, script.sim.viewpoint().fov_y_rad)))
    })?;
    api.add("orbit", |script, _, (Number(right_deg), Number(up_deg))| {
        ensure!(script.sim.day().is_none(), "the camera is too near the ground to circle the body");
        script.apply(Command::Drag(drag(right_deg, up_deg, script.sim.orbit_rad())))
    })?;
    api.add("approach", |script, _, Number(notches)| {
        script.apply(Command::Zoom(notches.clamp(-500.0, 500.0)))
    })?;
    api.add("steer", |script, _, (Number(right), Number(up), Number(forward), boost)| {
        let thrust = DVec3::new(right, up, forward).clamp(-DVec3::ONE, DVec3::ONE);
        script.apply(Command::Steer(Steering { thrust, boost, ..Steering::default() }))
    })?;
    api.add("jump", |script, _, ()| script.apply(Command::Jump))?;
    api.add("stop", |script, _, ()| script.apply(Command::Stop))?;
    api.add("camera", camera)
}

fn options_from(lua: &Lua, options: Either<Table, Text>) -> Result<Options> {
    match options {
        Either::Left(table) => from_lua(lua, table),
        Either::Right(Text(line)) => Options::parse(&line),
    }
}

fn cut(script: &mut Script, mut options: Options) -> Result<()> {
    if options.get("time").is_none() {
        options.set("time", astro::time::iso(script.sim.clock().epoch));
    }
    let (args, catalogue, layers) = (options.args()?, script.sim.catalogue(), script.settings.layers);
    script.replace(move |ground| args.simulation_with(catalogue, ground, layers))
}

fn set(script: &mut Script, changes: Options) -> Result<()> {
    let options = Options::of(&script.sim).changed_by(&changes)?;
    if OF_THE_CAMERA.iter().any(|name| changes.get(name).is_some()) {
        return cut(script, options);
    }
    let args = options.args()?;
    if let Some(fov_deg) = changes.get("fov").and(args.fov) {
        zoom(script, fov_deg)?;
    }
    script.try_change(move |sim| args.apply_to(sim))?;
    // The change holds the text of every guide, so few may wait in a batch.
    if script.sim.guide_bytes() > 0 { script.flush() } else { Ok(()) }
}

fn zoom(script: &mut Script, fov_deg: f64) -> Result<()> {
    ensure!(
        FOV_LIMITS_DEG.contains(&fov_deg),
        "a field of view is from an arcsecond (0.00028) to 170 degrees"
    );
    script.apply(Command::SetFov { deg: fov_deg })
}

/// The drag that makes this turn, where a window's height makes `height_rad`.
fn drag(right_deg: f64, up_deg: f64, height_rad: f64) -> DVec2 {
    DVec2::new(-right_deg % 360.0, up_deg % 360.0).map(f64::to_radians) / height_rad
}

pub fn body(script: &Script, name: &str) -> Result<BodyId> {
    script.made.bodies.get(name, || search::solar_system_first(script.sim.catalogue(), name))
}

/// A body, a SITE, or a place on any body whose name is given in full.
fn target(catalogue: &Catalogue, name: &str) -> Result<Target> {
    let no_body = match search::body(catalogue, name) {
        Ok(body) => return Ok(Target::Body(body)),
        Err(error) => error,
    };
    let is_named = |item: &Item| search::fold(item.name(catalogue)) == search::fold(name);
    match (search::search(catalogue, name).into_iter().next(), Site::parse(catalogue, name)) {
        (Some(item), _) if is_named(&item) => Ok(Target::of(item)),
        (_, Ok(Site { named: Some(place), .. })) => Ok(Target::of(Item::Place(place))),
        (_, Ok(Site { body, place, .. })) => Ok(Target::Place { body, place, size_m: SITE_SIZE_M }),
        (_, Err(no_site)) if name.contains([':', ',']) => Err(no_site),
        (Some(Item::Body(_)), _) => Err(no_body),
        (Some(near), _) => bail!("no body or place '{name}'; did you mean {}?", near.name(catalogue)),
        (None, _) => bail!("no body or place '{name}'; try `landfall find`, or give LAT,LON"),
    }
}

fn above(script: &Script, target: Target, distance: Option<Text>, over: Option<Text>) -> Result<Target> {
    let (catalogue, body) = (script.sim.catalogue(), target.body());
    let Text(distance) = distance.context("`over` needs a `distance`")?;
    let distance_m = values::length(&distance, "")?.metres(&catalogue[body]);
    let radius_m = catalogue[body].figure.equatorial_m;
    ensure!(
        (radius_m..1e24).contains(&distance_m),
        "`distance` is from the centre: over 1R, and under 1e8ly"
    );
    let place = match (over, target) {
        (Some(Text(over)), _) => site::parse_coordinates(&over)?,
        (None, Target::Place { place, .. }) => place,
        (None, Target::Ring { .. }) => bail!("a ring is visited at its own height"),
        (None, _) => {
            let mut options = Options::default();
            options.set("go", search::unique_name(catalogue, body));
            options.set("time", astro::time::iso(script.sim.clock().epoch));
            options
                .simulation(catalogue, &Level, script.settings.layers)?
                .viewpoint()
                .station(catalogue)
                .place()
        }
    };
    Ok(Target::Above { body, place, distance_m })
}

fn camera(script: &mut Script, lua: &Lua, (): ()) -> Result<Table> {
    let (sim, viewpoint) = (&script.sim, script.sim.viewpoint());
    let station = viewpoint.station(sim.catalogue());
    let facing = Bearing::of(viewpoint.forward(), station.zenith);
    let camera = Camera {
        body: &sim.catalogue()[viewpoint.anchor].name,
        lat_deg: station.place().lat_deg,
        lon_deg: station.place().lon_deg,
        height_m: sim.clearance_m(),
        distance_km: viewpoint.position_m.length() / 1e3,
        az_deg: facing.azimuth_rad.to_degrees(),
        alt_deg: facing.altitude_rad.to_degrees(),
        fov_deg: viewpoint.fov_y_rad.to_degrees(),
        walking: sim.is_walking(),
        flying: sim.flight().is_some(),
    };
    to_lua(lua, &camera)
}
