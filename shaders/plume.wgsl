// Dust thrown up from a moon, lit by the Sun: jets that escape, or an umbrella that falls back.

override JETS: u32;
// Along a ray through an umbrella.
override STEPS: f32;
// Its rectangle is a grid of this many cells each way. With more than one, it is lit at their corners.
override CELLS: u32;

// Twin: scene::PlumeUniform, which describes the fields.
struct Plume {
    pixels: vec4f,
    directions: mat3x3f,
    moments: mat3x3f,
    eye: vec4f,
    to_sun: vec4f,
    colour: vec4f,
    flow: vec4f,
    jets: array<vec4f, 16>,
}

@group(3) @binding(0) var<uniform> plume: Plume;

fn from_centre(point: vec3f) -> vec3f {
    return point + vec3f(0.0, 0.0, plume.eye.w);
}

fn sunlit(point: vec3f) -> f32 {
    let place = from_centre(point);
    let miss = length(place - plume.to_sun.xyz * min(dot(place, plume.to_sun.xyz), 0.0));
    return max(smoothstep(-0.012, 0.012, miss - plume.eye.w), step(0.0, dot(place, plume.to_sun.xyz)));
}

// Each jet is a spreading Gaussian, whose sum along a ray is known from where the two pass closest.
fn jets(nearest: vec3f, direction: vec3f, span: vec2f, pixel: f32) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < JETS; index++) {
        let jet = plume.jets[index];
        let foot = vec3f(jet.xy, -0.5 * dot(jet.xy, jet.xy) / plume.eye.w) - nearest;
        let axis = normalize(vec3f(jet.zw, 1.0));
        let cosine = dot(axis, direction);
        let sine_squared = 1.02 - cosine * cosine;
        let up = (cosine * dot(foot, direction) - dot(foot, axis)) / sine_squared;
        let height = max(up, 0.0);
        let point = foot + axis * height;
        let along = dot(point, direction);
        let miss_squared = dot(point, point) - along * along;
        // A narrow core of heavy grains, in a fan of fine ones.
        let widths = vec2f(0.003, 0.012) + 0.6 * pixel + height * vec2f(0.07, 0.3);
        let columns = exp(-0.5 * miss_squared / (widths * widths) - height * vec2f(9.0, 2.6)) / (widths + vec2f(0.004, 0.03));
        let seen = saturate(0.5 + min(along - span.x, span.y - along) / widths.y);
        sum += dot(columns, vec2f(0.006, 0.016)) * (0.5 + fract(jet.z * 91.0)) * inverseSqrt(sine_squared) * seen * sunlit(point + nearest);
    }
    let out = cross(vec3f(0.0, 0.0, 0.6) - nearest, direction);
    return sum * smoothstep(0.0, 0.6, 1.0 - dot(out, out) / 0.72);
}

// Grains fly on parabolas, and crowd at the shock that bounds them all.
fn umbrella(nearest: vec3f, direction: vec3f, span: vec2f, pixel: f32) -> f32 {
    let radius = plume.to_sun.w;
    // The ray is cut to an ellipsoid round the plume, which droops with the ground.
    let droop = 0.5 * radius * radius / plume.eye.w;
    let scale = 1.0 / vec3f(1.12 * radius, 1.12 * radius, 1.14 + droop);
    let start = (nearest + vec3f(0.0, 0.0, droop)) * scale;
    let step = direction * scale;
    let middle = -dot(start, step) / dot(step, step);
    let closest = start + step * middle;
    let half = sqrt(max(1.0 - dot(closest, closest), 0.0) / dot(step, step));
    let first = max(middle - half, span.x);
    let stride = max(min(middle + half, span.y) - first, 0.0) / STEPS;
    var sum = 0.0;
    for (var at = 0.5; at < STEPS; at += 1.0) {
        let point = nearest + direction * (first + at * stride);
        let height = length(from_centre(point)) - plume.eye.w;
        let out = length(point.xy) / radius;
        let within = 1.0 - height - out * out;
        let canopy = smoothstep(-0.1 - pixel, 0.1, within) * (0.1 + 1.2 * exp(-6.0 * max(within, 0.0)) * saturate(0.25 + height));
        let width = 0.06 + 0.25 * max(height, 0.0);
        let column = exp(-out * out / (width * width)) * saturate(within) * 0.16 / width;
        let around = point.xy * (2.6 / (length(point.xy) + 0.1));
        let streaks = solid_noise(vec3f(around * 1.6, 1.2 * out) + vec3f(0.0, 0.0, 3.0 * sin(6.2831853 * plume.flow.x)));
        sum += (canopy * (1.0 + 0.8 * streaks * saturate(2.0 * out)) + column) * sunlit(point);
    }
    return sum * stride / radius;
}

fn light_at(at_px: vec2f, blur_px: f32) -> vec4f {
    let ray = plume.directions * vec3f(at_px, 1.0);
    let direction = normalize(ray);
    let nearest = cross(direction, plume.moments * vec3f(at_px, 1.0)) / length(ray);
    // The ray runs from the eye to the ground, if it meets that.
    let pixel = length(plume.eye.xyz) * frame.pixel_rad * blur_px;
    let eye = dot(plume.eye.xyz, direction);
    let centre = -dot(from_centre(nearest), direction);
    let miss = length(from_centre(nearest) + direction * centre);
    let span = vec2f(eye, select(1e3, centre - half_chord(plume.eye.w, miss), CELLS == 1u && miss < plume.eye.w && centre > eye));
    var depth: f32;
    if JETS > 0u {
        depth = jets(nearest, direction, span, pixel) * plume.colour.w;
    } else {
        depth = umbrella(nearest, direction, span, pixel) * plume.colour.w;
    }
    let opacity = depth / (1.0 + 0.5 * depth);
    // An umbrella's grains are finer, and scatter more evenly.
    let phase = mix(dust_phase(0.5 * length(direction + plume.to_sun.xyz)), 2.2, select(0.7, 0.0, JETS > 0u));
    let light = plume.colour.rgb * body.sunlight * (0.25 / PI * phase * opacity) * eclipse_at(vec3f(0.0)).direct;
    return vec4f(min(light, vec3f(BRIGHTEST)), opacity);
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) light: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let at_px = mix(plume.pixels.xy, plume.pixels.zw, vec2f(vec2u(index % (CELLS + 1u), index / (CELLS + 1u))) / f32(CELLS));
    var out = Varyings(at_depth(clip_from_rectangle(at_px.xyxy, 0u)), vec4f(0.0));
    if CELLS > 1u {
        out.light = light_at(at_px, 0.5 * (plume.pixels.z - plume.pixels.x) / f32(CELLS));
    }
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    if CELLS > 1u {
        return in.light;
    }
    return light_at(in.clip.xy, 1.0);
}
