// An invented disc of gas round a black hole. Lengths are the horizon's radii. Twin: optics::warp::disc.

override OCTAVES: i32;

// A cell's four corners, of optics::warp::disc::Paths::nearness.
@group(3) @binding(0) var paths: texture_2d<f32>;

const INNER = 3.0;
const OUTER = 12.0;
const COLUMNS_PER_RAD = 127.0 / (3.0 * PI);
const LAST_CELL = vec2f(126.999, 254.999);
// Real gas would be thousands of times hotter, and all one blue. This shows the shifts as colours.
const HOTTEST_KELVIN = 3150.0;
const BRIGHTNESS = 1.0;
// An eddy lasts this many of the innermost orbits. The pattern repeats after 64.
const EDDY_ORBITS = 1.0;

struct Crossing {
    radius: f32,
    // Round the hole from the eye.
    sweep_rad: f32,
    // How much the radius changes from this pixel to the next, as a share of it.
    blur: f32,
}

// From about -1 to 1. Eddies are born, sheared by the faster orbits inside them, and die, in two overlapping sets.
fn turbulence(radius: f32, turns: f32, blur: f32) -> f32 {
    let inward = log2(radius);
    let rate = sqrt(INNER / radius) * INNER / radius;
    var sum = 0.0;
    for (var half = 0.0; half < 1.0; half += 0.5) {
        let life = warp.orbits / EDDY_ORBITS + half + 0.6 * inward;
        let age = fract(life);
        let seed = (u32(life + 64.0) & 63u) * 16u + u32(half * 16.0);
        var at = vec2f((turns - rate * (age + 0.35) * EDDY_ORBITS) * 8.0, inward * 4.5);
        var layers = 0.0;
        var strength = 0.5;
        var cell = 4.5 * 1.44 * blur;
        for (var octave = 0; octave < OCTAVES; octave++) {
            layers += strength * saturate(1.5 - 2.0 * cell) * tiled_noise(at, vec2i(8 << u32(octave), 1024), seed + u32(octave));
            at = vec2f(at.x * 2.0, at.y * 2.3 + 0.9 * layers);
            cell *= 2.3;
            strength *= 0.88;
        }
        sum += layers * sin(PI * age);
    }
    return sum;
}

// A black body's colour, with the Sun's white and a luminance of 1. Twin: optics::photometry::glow.
fn hue(kelvin: f32) -> vec3f {
    let exponents = 1.4388e7 / vec3f(611.0, 549.0, 464.0);
    let glow = (exp(exponents / 5772.0) - 1.0) / (exp(exponents / max(kelvin, 500.0)) - 1.0);
    return glow / luminance(glow);
}

// Its light, already multiplied by its opacity. `momentum` is the light's, about the disc's axis.
fn gas(crossing: Crossing, place: vec2f, momentum: f32) -> vec4f {
    let radius = crossing.radius;
    let u = 1.0 / radius;
    let eddies = turbulence(radius, atan2(place.y, place.x) / (2.0 * PI), crossing.blur);
    let shift = warp.blueshift * sqrt(1.0 - 1.5 * u) / (1.0 - sqrt(0.5 * u) * u * momentum);
    // A thin disc's flux (Shakura and Sunyaev 1973), with a little stress left at the inner edge. At most 1.
    let flux = 330.0 * u * u * u * (1.0 - 0.93 * sqrt(INNER * u)) * exp2(eddies * (1.5 + 0.12 * radius));
    let warmth = shift * sqrt(sqrt(flux));
    let rim = saturate((OUTER - radius) / 6.5);
    let lip = smoothstep(INNER, INNER + 0.9 + 3.0 * crossing.blur, radius);
    let depth = 14.0 * rim * rim * lip * exp2(eddies * (5.0 - 3.5 * rim * lip));
    let light = hue(HOTTEST_KELVIN * warmth) * (BRIGHTNESS * warp.disc_gain * warmth * warmth * warmth * warmth * (0.25 + 0.75 * rim));
    return vec4f(min(light, vec3f(1000.0)), 1.0) * (1.0 - exp(-depth));
}

fn disc(ray: Ray, pixel_rad: f32) -> vec4f {
    let at = polar(warp.hole.centre, ray.toward);
    let outward = warp.disc_from_view * -warp.hole.centre;
    let aside = warp.disc_from_view * at.aside;
    let impact = warp.paths.w * at.sine;
    let gap = (at.angle_rad - warp.hole.edge_rad) * warp.paths.x;
    let root = sqrt(gap * gap + 1.0);
    let row = (sign(gap) * log(abs(gap) + root) - warp.paths.y) * warp.paths.z;
    let share = fract(row) * (1.0 + 0.5 * gap / (root * warp.paths.z) * (fract(row) - 1.0));
    let normal = cross(outward, aside);
    // How far a step of one pixel moves through the table: away from the centre, and round it.
    let rows = pixel_rad * ray.squeeze.x * warp.paths.x * warp.paths.z / root;
    let slip_rad = pixel_rad * ray.squeeze.y * abs(outward.z) / (at.sine * (1.0001 - normal.z * normal.z));

    var sweep_rad = fract(atan2(-outward.z, aside.z) / PI) * PI;
    var nearest = Crossing(0.0, 0.0, 0.0);
    var behind = nearest;
    loop {
        let place = clamp(vec2f(sweep_rad * COLUMNS_PER_RAD, row), vec2f(0.0), LAST_CELL);
        let corners = textureLoad(paths, vec2i(place), 0);
        let along = mix(corners.xz, corners.yw, fract(place.x));
        let nearness = mix(along.x, along.y, share);
        let by_row = (along.y - along.x) * rows / nearness - pixel_rad * ray.squeeze.x * at.cosine / at.sine;
        let by_sweep = (corners.y - corners.x) * COLUMNS_PER_RAD * slip_rad / nearness;
        let crossing = Crossing(impact / nearness, sweep_rad, length(vec2f(by_row, by_sweep)));
        if row < LAST_CELL.y && crossing.radius > INNER && crossing.radius < OUTER {
            if nearest.radius == 0.0 { nearest = crossing; } else { behind = crossing; }
        }
        sweep_rad += PI;
        if nearness <= 0.0 || nearness >= impact || sweep_rad >= 3.0 * PI || behind.radius > 0.0 { break; }
    }

    var sum = vec4f(0.0);
    loop {
        let place = outward.xy * cos(nearest.sweep_rad) + aside.xy * sin(nearest.sweep_rad);
        sum += select(vec4f(0.0), gas(nearest, place, -impact * normal.z) * (1.0 - sum.a), nearest.radius > 0.0);
        if behind.radius == 0.0 || sum.a > 0.998 { break; }
        nearest = behind;
        behind.radius = 0.0;
    }
    return sum * ray.cover;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let pixel = taps(in.view);
    var sum = vec4f(0.0);
    for (var tap = 0.0;; tap += 1.0) {
        sum += disc(past_throat(pixel.first + pixel.step * tap, warp.pixel_rad), warp.pixel_rad);
        if tap + 1.0 >= pixel.count { break; }
    }
    return sum / pixel.count;
}
