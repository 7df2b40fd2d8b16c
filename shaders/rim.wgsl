// A giant's air against space, when that is too thin for the sky's mesh to draw without breaking up.
// It is one line round the limb, a pixel or two wide, with all of the air's light.

override COLUMNS: u32;

// The line's half width in radians.
@group(3) @binding(0) var<uniform> rim: vec4f;

const HEIGHTS = 7.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) light: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let side = f32(index / (COLUMNS + 1u)) - 1.0;
    let azimuth = mix(body.dome_span.x, body.dome_span.y, f32(index % (COLUMNS + 1u)) / f32(COLUMNS));
    let outward = vec2f(cos(azimuth), sin(azimuth));
    let depth_km = body.air.top - body.air.datum;
    let sine = (body.air.datum + 0.15 * depth_km) / body.dome_eye_km;
    let cosine = sqrt(1.0 - sine * sine);
    let direction = vec3f(outward * sine, -cosine);
    let nearest = vec3f(outward * cosine, sine);

    let body_from_dome = transpose(body.view_from_body) * body.view_from_dome * 1000.0;
    var sum_km = vec3f(0.0);
    for (var step = 0.5; step < HEIGHTS && side == 0.0; step += 1.0) {
        let miss = body.air.datum + 0.7 * depth_km * step / HEIGHTS;
        let exit = half_chord(body.air.top, miss);
        sum_km += march_in(body_from_dome, Ray(nearest * miss, direction, -exit, exit), body.dome_to_sun, 8.0).radiance * 0.7 * depth_km / HEIGHTS;
    }
    let light = sum_km / (body.dome_eye_km * cosine * rim.x) * body.sunlight;
    return Varyings(at_depth(clip_from_direction(body.view_from_dome * (direction + nearest * side * rim.x))), min(light, vec3f(BRIGHTEST)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.light, 0.0);
}
