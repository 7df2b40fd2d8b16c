// A body's air against space, from inside or outside it. The mesh is the table: each vertex marches
// one ray, and rows crowd at the horizon, where the sky changes fastest. Twin: scene::Dome.

// The limb shows layers that are finer than the mesh.
override STRATA: bool;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Then the share of what lies behind that is hidden.
    @location(0) @interpolate(perspective, centroid) light: vec4f,
    // The ray's lowest height, a pixel's height there, how far the layers have wandered, and how well they show.
    @location(1) @interpolate(perspective, centroid) limb: vec4f,
}

// Winds draw a thick air's clouds out into chevrons that point along the equator.
fn markings(up: vec3f) -> f32 {
    let turn = atan2(up.y, up.x) + body.air.drift_rad;
    let swept = turn - 3.4 * sqrt(up.z * up.z + 0.01);
    let chevrons = sin(swept) + 0.5 * sin(3.0 * swept + 5.0 * up.z + sin(2.0 * turn)) + 0.3 * sin(5.0 * swept - 13.0 * up.z);
    let cap = smoothstep(0.6, 0.85, abs(up.z));
    return mix(0.6 * chevrons - 0.4, 0.6 + 0.3 * sin(40.0 * up.z), cap);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let sight = dome_sight(index, body.dome_cells, body.dome_span, body.dome_horizon_rad);
    let direction = sight.direction;
    let sine = sight.nearest.z;
    let cosine = -direction.z;

    // Rays under the horizon are kept just over it, to back the ground's silhouette with the right
    // colour. In a thick air they die out by themselves.
    let miss = max(body.dome_eye_km * sine, select(0.0, body.air.bottom, cosine > 0.0 && !THICK_AIR));
    let exit = half_chord(body.air.top, miss);
    let ahead = body.dome_eye_km * cosine;
    let ray = Ray(sight.nearest * miss, direction, clamp(-ahead, -exit, exit), exit);
    let body_from_dome = transpose(body.view_from_body) * body.view_from_dome * 1000.0;
    // In deep twilight the light comes from a short, high stretch of each ray, which few steps would miss.
    let twilight = smoothstep(0.06, 0.1, -body.dome_to_sun.z) * (1.0 - smoothstep(0.3, 0.36, -body.dome_to_sun.z));
    let air = march_in(body_from_dome, ray, body.dome_to_sun, max(2.0 * body.air.steps, 30.0 * twilight));
    // The night's glow comes from high in the air, so an eye under it sees some directly. Twin: scene::night.
    let under = 1.0 - smoothstep(0.6, 1.0, (body.dome_eye_km - body.air.datum) / (body.air.top - body.air.datum));
    var light = (air.radiance + 0.66 * under * body.air.glow * air.transmittance.g) * body.sunlight;
    if THICK_AIR {
        let deck = body.air.datum + body.air.deck_top;
        let up = normalize(body_from_dome * (ray.nearest - direction * half_chord(deck, miss)));
        light *= 1.0 + body.air.markings * markings(up) * saturate((ahead - half_chord(deck, miss)) / 300.0);
    }

    let around = normalize(body_from_dome * ray.nearest + 1e-3);
    let wander = 0.5 * sin(2.3 * around.x + 3.1 * around.z) + 0.25 * sin(5.9 * around.y - 4.3 * around.z);
    // From within the layers, they are only seen by looking down through them.
    let outside = smoothstep(0.0, 2.0 * body.air.layer_half_width, body.dome_eye_km - body.air.datum - body.air.layer_peak);
    let shown = outside * saturate(5.0 * air.transmittance.g) * saturate(ahead / sqrt(body.air.top * body.air.haze_height + 1e5));
    // A limb that is thinner than a pixel would break into dots, so it is drawn wider and fainter.
    let pixel = min(ahead * frame.pixel_rad, 0.1 * body.air.datum);
    let spread = select(max(pixel / (0.28 * (body.air.top - body.air.datum)), 1.0), 1.0, THICK_AIR);
    let outward = sight.nearest * (spread - 1.0) * (miss - body.air.bottom) / max(ahead, 1.0);
    return Varyings(
        clip_from_direction(body.view_from_dome * (direction + outward)),
        vec4f(min(light, vec3f(BRIGHTEST)), body.air.veiling * (1.0 - air.transmittance.g)) / spread,
        vec4f(miss - body.air.datum, abs(ahead) * frame.pixel_rad, wander, shown),
    );
}

// Uneven layers, from -1 to 1. Those that are finer than `blur` are left out.
fn ripples(height: f32, wander: f32, blur: f32) -> f32 {
    const COUNTS = vec4f(0.37, 0.83, 1.31, 2.17);
    let waves = abs(fract(COUNTS * height + vec4f(0.3, -0.4, 0.5, -0.7) * wander) * 2.0 - 1.0);
    let rounded = waves * waves * (6.0 - 4.0 * waves) - 1.0;
    return dot(rounded, vec4f(0.35, 0.35, 0.25, 0.2) * saturate(1.5 - 3.0 * blur * COUNTS));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    if !STRATA {
        return in.light;
    }
    let air = body.air;
    let width = length(vec2f(air.layer_half_width, 0.7 * in.limb.y));
    let above = (in.limb.x - air.layer_peak) / width;
    let layer = exp(-above * above);
    let thinning = air.layer_half_width / width;
    // Under its peak a ray still crosses the shell twice, ever less slantwise.
    let shell = select(layer, pow(1.0 + 3.0 * above * above, -0.38), above < 0.0) * sqrt(thinning);
    let many = saturate(1.0 + in.limb.x / air.ripples.x) * air.ripples.y * ripples(in.limb.x / air.ripples.x, in.limb.z, in.limb.y / air.ripples.x);
    let gain = 1.0 + (air.layer_gain * layer * thinning + many) * in.limb.w;
    let glow = air.layer_glow * body.sunlight * shell * in.limb.w * saturate((air.top - air.datum - in.limb.x) / 2.0);
    return vec4f(in.light.rgb * gain + glow, in.light.a);
}
