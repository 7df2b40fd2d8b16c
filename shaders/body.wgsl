// One body, as its ground and its sky need it. Twin: render::bindings.

struct Body {
    view_from_body: mat3x3f,
    // The dome's axes are those of the air's scaled space, turned so that the eye is on +Z.
    view_from_dome: mat3x3f,
    to_sun: vec3f,
    // Equatorial over polar radius.
    stretch: f32,
    // Illuminance, already exposed, and dimmed by any air round the eye.
    sunlight: vec3f,
    // The sine of the Sun's radius.
    penumbra: f32,
    eye_m: vec3f,
    ground_gain: f32,
    eye_shift_m: vec3f,
    // 1 on a body so irregular that only its cast shadows say where it is night.
    unround: f32,
    // Moonlight or earthshine: the radiance of white ground that faces it, and its direction.
    shine: vec3f,
    to_shine: vec3f,
    grain_axes: array<vec4f, 3>,
    // The eye and its distance from the centre, within one period of the pattern of cliffs.
    eye_in_rock_m: vec4f,
    dome_to_sun: vec3f,
    regolith: f32,
    // Least and greatest azimuth, then the first and last row.
    dome_span: vec4f,
    dome_eye_km: f32,
    // From the nadir.
    dome_horizon_rad: f32,
    dome_cells: vec2f,
    air: Air,
    eclipse: Eclipse,
}

@group(1) @binding(0) var<uniform> body: Body;
@group(1) @binding(1) var transmittance_table: texture_2d<f32>;
@group(1) @binding(2) var ambience_table: texture_2d<f32>;
@group(1) @binding(3) var skylight_table: texture_2d<f32>;

// What eclipses leave of the light at a point, in metres from the centre on the body's axes.
fn eclipse_at(body_m: vec3f) -> Shade {
    return eclipse_shade(body.eclipse, body_m);
}

// Where a pixel of ground is. From afar, the vertical says that better than the eye's position can.
fn ground_m(from_eye_m: vec3f, up: vec3f) -> vec3f {
    let flat = vec3f(1.0, 1.0, 1.0 / body.stretch);
    let equator = max(body.eclipse.equator, 1e3 * body.air.datum);
    let on_figure_m = normalize(up * flat) * flat * equator;
    return select(body.eye_m + from_eye_m, on_figure_m, length(body.eye_m) > 1e3 * equator);
}

fn march_in(body_from_ray: mat3x3f, ray: Ray, to_sun: vec3f, steps: f32) -> Scattered {
    var sum = Scattered(vec3f(0.0), vec3f(1.0));
    var to_light = to_sun;
    var strength = vec3f(1.0);
    // The Sun, then the moon if it is worth it. A loop, unlike a branch, costs nothing when it is left early.
    for (var light = 0.0; light < body.air.lights; light += 1.0) {
        let lit = air_march(body.air, transmittance_table, ambience_table, skylight_table, smoothly, ray, to_light, steps, body.eclipse, body_from_ray);
        sum = Scattered(sum.radiance + lit.radiance * strength, lit.transmittance);
        to_light = normalize((body.to_shine * vec3f(1.0, 1.0, body.stretch * body.stretch)) * body_from_ray);
        strength = body.air.moonlight;
    }
    return Scattered(sum.radiance + air_glow(body.air, sum.transmittance), sum.transmittance);
}

// For a ray on the body's own axes, stretched so that it is a sphere.
fn march(ray: Ray, to_sun: vec3f, steps: f32) -> Scattered {
    return march_in(mat3x3f(1e3, 0.0, 0.0, 0.0, 1e3, 0.0, 0.0, 0.0, 1e3 / body.stretch), ray, to_sun, steps);
}

// A line from the eye on the dome's axes, and the way from the centre to its nearest point.
struct Sight {
    direction: vec3f,
    nearest: vec3f,
}

// Through one vertex of the dome's mesh.
fn dome_sight(index: u32, cells: vec2f, span: vec4f, horizon_rad: f32) -> Sight {
    let columns = u32(cells.x) + 1u;
    let at = vec2f(vec2u(index % columns, index / columns)) / cells;
    let azimuth = mix(span.x, span.y, at.x);
    let row = mix(span.z, span.w, at.y);
    let from_nadir = max(horizon_rad + row * abs(row), 0.0);
    // Some GPUs' sine is only good to 1e-4, which is wider than a far planet.
    let sine = select(sin(from_nadir), from_nadir * (1.0 - from_nadir * from_nadir / 6.0), from_nadir < 0.1);
    let cosine = cos(from_nadir);
    let outward = vec2f(cos(azimuth), sin(azimuth));
    return Sight(vec3f(outward * sine, -cosine), vec3f(outward * cosine, sine));
}
