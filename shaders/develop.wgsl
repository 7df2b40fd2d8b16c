// The last pass: mixes in bloom and flare, tone-maps, and adds grain and dither.

// Twin: optics::Tone.
override TONE: u32;
override RETOUCHED: bool;
override HAS_FLARE: bool;
override HAS_GRAIN: bool;
override IS_DOME: bool;

// The share of light that the lens scatters.
const BLOOM = 0.012;

// Twin: render::passes::develop::Settings.
struct Settings {
    // Scale, then shift, from this picture to the whole, which the bloom was made from.
    window: vec4f,
    share_of_level: f32,
    flare: f32,
    grain: f32,
    seed: f32,
    // In the whole picture's heights: the Sun from its middle, and its size.
    sun: vec2f,
    shape: vec2f,
    // Of the whole, in pixels.
    size: vec4f,
    retouch: Retouch,
}

// Twin: scene::Retouch, which describes the fields.
struct Retouch {
    mean: f32,
    level: f32,
    share: f32,
    contrast: f32,
    overflow: f32,
    sunlit: f32,
}

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(0) var bloom: texture_2d<f32>;
@group(1) @binding(1) var bloom_sampler: sampler;
@group(2) @binding(0) var<uniform> settings: Settings;
// Mesa loads a texel more slowly than it samples one.
@group(2) @binding(1) var nearest: sampler;
@group(3) @binding(0) var coarsest_bloom: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    // In this picture, and in the whole.
    @location(0) uv: vec4f,
    // The ground's gain. Then what is left of black, and the rise with each unit of light, as contrast is added.
    // Last, the gain of the whole picture.
    @location(1) @interpolate(flat, either) retouch: vec4f,
    @location(2) @interpolate(flat, either) share_of_level: f32,
}

// It comes from this frame alone, so it never lags.
fn retouch() -> vec4f {
    let size = textureDimensions(coarsest_bloom);
    var sums = vec3f(0.0);
    for (var texel = 0u; texel < size.x * size.y; texel++) {
        let light = textureLoad(coarsest_bloom, vec2u(texel % size.x, texel / size.x), 0);
        // Alpha counts what burns out as 3, and so tells how much of the texel that covers.
        let burnt = max(luminance(light.rgb) - light.a, 0.0);
        sums += vec3f(light.a, burnt, burnt * burnt * 3.0 / max(light.a, 1e-4));
    }
    let mean = sums.x / f32(size.x * size.y);
    let burnt = max(sums.y / f32(size.x * size.y) - settings.retouch.overflow, 1e-6);
    let prominence = smoothstep(-1.5, 1.5, log(burnt / settings.retouch.sunlit));
    // Light is drawn no brighter than 30,000, which must stay near white.
    let dimming = pow(clamp(settings.retouch.sunlit * sums.y / max(sums.z, 1e-6), 3e-5, 1.0), prominence);
    let level = max(settings.retouch.level, 1e-3);
    // Too little ground to judge by comes out as expected.
    let too_dark = max(0.5 * (settings.retouch.mean + 0.004) / (mean + 0.004), 1.0);
    // A slope may fill the part of the picture that the meter took for sky. Ice is meant to be brighter than the level.
    let ground = mean / mix(min(settings.retouch.mean / level, 1.0), 1.0, 0.7);
    let too_bright = max(ground / (1.4 * level), 1.0);
    let gain = pow(too_dark / too_bright, 0.8 * settings.retouch.share * (1.0 - prominence));
    let pivot = max(1.1 * ground * gain, mix(1.3, 0.9, settings.retouch.share) * level);
    let contrast = settings.retouch.contrast * (1.0 - prominence) / max(gain, 1.0);
    return vec4f(gain, 1.0 - contrast, contrast / pivot, dimming);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let uv = vec2f(vec2u((corner & 1u) * 2u, corner & 2u));
    let whole_uv = uv * settings.window.xy + settings.window.zw;
    var out = Varyings(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), vec4f(uv, whole_uv), vec4f(0.0), settings.share_of_level);
    if RETOUCHED {
        out.retouch = retouch();
    }
    return out;
}

// An image of the six-bladed iris, this far along the line from the picture's middle to the Sun.
fn ghost(at: vec2f, along: f32, radius: f32) -> vec3f {
    let offset = abs((at - settings.sun * along) * mat2x2f(0.966, 0.257, -0.257, 0.966)) / radius;
    let out = mix(max(offset.y, dot(offset, vec2f(0.866, 0.5))), length(offset), 0.35) * vec3f(0.97, 1.0, 1.03);
    return (0.5 + 0.5 * out * out) * (1.0 - smoothstep(vec3f(0.85), vec3f(1.0), out));
}

fn flare(at: vec2f) -> vec3f {
    // The bloom tells how much of the Sun shows, and in what colour.
    let sun = textureSampleLevel(bloom, bloom_sampler, settings.sun / settings.shape + 0.5, 0.0).rgb;
    let edge = abs(2.0 * settings.sun / settings.shape);
    let light = sun / (sun.g + 150.0) * (1.0 - smoothstep(0.9, 1.0, max(edge.x, edge.y)));
    return settings.flare * light * (ghost(at, 0.55, 0.022) * vec3f(0.16, 0.11, 0.04)
        + ghost(at, 0.22, 0.05) * vec3f(0.02, 0.06, 0.05)
        + ghost(at, -0.24, 0.013) * vec3f(0.2, 0.3, 0.16)
        + ghost(at, -0.45, 0.075) * vec3f(0.025, 0.03, 0.07)
        + ghost(at, -0.62, 0.035) * vec3f(0.12, 0.06, 0.03)
        + ghost(at, -1.05, 0.17) * vec3f(0.012, 0.026, 0.018));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let drawn = textureSampleLevel(scene, nearest, in.uv.xy, 0.0);
    var light = drawn.rgb;
    if RETOUCHED {
        // Alpha holds the nearness of ground.
        light *= select(1.0, in.retouch.x, drawn.a > 6e-5);
        light *= min(in.retouch.y + in.retouch.z * light.g, 2.0 - in.retouch.y);
    }
    let whole_uv = in.uv.zw;
    let blurred = textureSampleLevel(bloom, bloom_sampler, whole_uv, 0.0) * in.share_of_level;
    light += blurred.rgb * BLOOM;
    if RETOUCHED {
        light *= in.retouch.w;
    }
    if HAS_FLARE {
        light += flare((whole_uv - 0.5) * settings.shape);
    }
    light = min(light, vec3f(1000.0));
    var shown: vec3f;
    if TONE == 0u {
        // Wide fields of snow and cloud are held back, as a printer would, so that their shapes still show.
        shown = srgb_from_linear(tone_map(light / max(0.65 + 0.7 * blurred.a, 1.0)));
    } else {
        shown = srgb_from_linear(select(neutral(1.1 * light), aces(light), TONE == 1u));
    }
    if HAS_GRAIN {
        // As large in the frame at any size, and strongest in the middle tones.
        let at = whole_uv * settings.size.xy * min(700.0 / settings.size.y, 0.9);
        let grain = tiled_noise(at, vec2i(4096), u32(settings.seed)) + tiled_noise(at.yx * 0.63, vec2i(4096), u32(settings.seed));
        shown += settings.grain * 0.16 * grain * sqrt(shown.g * (1.05 - shown.g) + 0.005);
    }
    shown += dither(in.clip.xy) * (0.98 / 255.0);
    if IS_DOME {
        shown *= saturate(0.5 * min(settings.size.x, settings.size.y) - length((whole_uv - 0.5) * settings.size.xy) + 0.5);
    }
    return vec4f(shown, 1.0);
}
