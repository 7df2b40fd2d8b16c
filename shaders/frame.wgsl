// What every pass that draws the scene knows. Twin: render::bindings.

// Short of the largest 16-bit float, so that blending cannot overflow.
const BRIGHTEST = 30000.0;

struct Frame {
    // Scale, then shift, from tangents of view angles to clip space.
    lens: vec4f,
    clip_per_px: vec2f,
    near_m: f32,
    pixel_rad: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var mipmapped: sampler;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var grain_map: texture_2d<f32>;

// Reversed-Z with no far plane.
fn clip_from_view(view_m: vec3f) -> vec4f {
    return vec4f(view_m.xy * frame.lens.xy - view_m.z * frame.lens.zw, frame.near_m, -view_m.z);
}

// For what is drawn in order of distance, with no depth test.
fn clip_from_direction(view: vec3f) -> vec4f {
    let clip = clip_from_view(view);
    return vec4f(clip.xy, 1e-4, clip.w);
}

// What opaque things leave in the scene's alpha, for the passes that need depth.
fn nearness(from_eye_m: vec3f) -> f32 {
    return 100.0 * inverseSqrt(dot(from_eye_m, from_eye_m));
}

// A corner of a strip that fills these pixels: left, top, right and bottom.
fn clip_from_rectangle(pixels: vec4f, corner: u32) -> vec4f {
    let pixel = select(pixels.xy, pixels.zw, vec2u(corner & 1u, corner >> 1u) == vec2u(1u));
    return vec4f((pixel * frame.clip_per_px - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// That of grains 2^`octave` wide, at a point on a plane. Twin: render::grain.
fn grain_slope(at: vec2f, octave: f32) -> vec2f {
    let octaves = textureSampleLevel(grain_map, repeating, at * exp2(-floor(octave) - 8.0) + 0.5 / 256.0, 0.0);
    return mix(octaves.xy, octaves.zw, fract(octave)) - 128.0 / 255.0;
}
