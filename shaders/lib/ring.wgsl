// Reads a ring's table, and says how its matter treats light. Twin: optics::rings.

// Twin: optics::ring_table.
const RING_ROW = 2047.0;
const LEAST_SUN_SINE = 0.004;

fn ring_level(table: texture_2d<f32>, bilinear: sampler, count: f32, at: f32, scale: f32) -> vec4f {
    let flat = 2.0 * count * (1.0 - scale) + clamp(at * scale - 0.5, 0.0, count * scale - 1.0);
    let row = floor(flat / RING_ROW);
    return textureSampleLevel(table, bilinear, (vec2f(flat - row * RING_ROW, row) + 0.5) / vec2f(textureDimensions(table)), 0.0);
}

// `shape` is the table's first radius, its finest texel, their count, and the most dust.
fn ring_matter(table: texture_2d<f32>, bilinear: sampler, shape: vec4f, radius_km: f32, footprint_km: f32) -> vec4f {
    let at = (radius_km - shape.x) / shape.y;
    let level = log2(clamp(0.8 * footprint_km / shape.y, 1.0, shape.z / 8.0));
    let scale = exp2(-floor(level));
    let matter = mix(ring_level(table, bilinear, shape.z, at, scale), ring_level(table, bilinear, shape.z, at, 0.5 * scale), fract(level));
    return matter * vec4f(1.0, 1.0, 1.0, shape.w) * saturate(16.0 * min(at, shape.z - at) / shape.z);
}

fn ring_depth(matter: vec4f) -> f32 {
    return -log(clamp(1.0 - matter.y / max(matter.x, 1e-6), 1e-3, 0.999));
}

fn ring_transmittance(matter: vec4f, sine: f32) -> f32 {
    return 1.0 - matter.x * (1.0 - exp(-ring_depth(matter) / max(abs(sine), 1e-7)));
}

fn ice_phase(half_phase_sine: f32) -> f32 {
    return 5.6 * pow(max(1.0 - half_phase_sine, 1e-6), 1.7) * (1.0 + 0.45 / (1.0 + half_phase_sine / 0.004));
}

fn dust_phase(half_phase_sine: f32) -> f32 {
    let root = inverseSqrt(0.0225 + 3.4 * max(1.0 - half_phase_sine * half_phase_sine, 0.0));
    return 0.3 + 0.7 * 0.2775 * root * root * root;
}

// From afar, light that has passed from lump to lump deepens the ring's colour. One lump's frost is paler.
fn whitened(albedo: vec3f, share: f32) -> vec3f {
    return mix(albedo, albedo.g * vec3f(1.34, 1.42, 1.54), 0.7 * share);
}

// Boulders and hills are drawn first, and spare what lies behind them. With none, this is nearer than anything.
override DEPTH: f32 = 0.9;

fn at_depth(clip: vec4f) -> vec4f {
    return vec4f(clip.xy, DEPTH * clip.w, clip.w);
}
