// One sheet of a body's rings. Each pixel finds its own place in the plane, so that a camera a few
// metres above it is served as well as a telescope. Lengths are kilometres.

// The sheet is so thin in the picture that a pixel takes several samples across it.
override THIN: bool;
override SPOKES: bool;
// The table is too coarse for the nearest of it.
override CLOSE: bool;

// Twin: scene::SheetUniform, which describes the fields.
struct Sheet {
    plane_x: vec4f,
    plane_y: vec4f,
    plane_w: vec4f,
    origin: vec4f,
    eye: vec4f,
    table: vec4f,
    dark: vec4f,
    bright: vec4f,
    dust: vec4f,
    limb: vec4f,
    blur: vec4f,
    planetshine: vec4f,
    spokes: vec4f,
    spoke_lives: vec4f,
    grain: vec4f,
    grain_lives: vec4f,
}

@group(3) @binding(0) var<uniform> sheet: Sheet;
@group(3) @binding(1) var table: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) pixels: vec4f) -> @builtin(position) vec4f {
    return at_depth(clip_from_rectangle(pixels, corner));
}

// How far outside the planet a line from a point of the plane passes, and how far along it that is, in radii.
fn passing(point: vec2f, direction: vec3f) -> vec2f {
    let ahead = normalize(direction * vec3f(1.0, 1.0, body.stretch));
    let along = -dot(point, ahead.xy);
    return vec2f(length(vec3f(point, 0.0) + ahead * along) - 1.0, along);
}

fn sunlit(point: vec2f, radius: f32, blur: f32) -> vec3f {
    let passed = passing(point, body.to_sun);
    let gap = passed.x / (max(passed.y, 0.0) * body.penumbra + blur);
    let shadow = uncovered(clamp(select(1.0, gap, passed.y > 0.0), -1.0, 1.0), 30.0);
    return shadow * eclipse_at(vec3f(point * (1e3 * sheet.origin.w), 0.0)).direct;
}

// Clouds of fine ice, which form along a radius and are then sheared by the orbits.
fn spokes(point: vec2f, radius_km: f32) -> f32 {
    let across = (radius_km - sheet.spokes.x) / (sheet.spokes.y - sheet.spokes.x);
    let ages = sheet.spoke_lives.xy;
    let turns = atan2(point.y, point.x) / 6.2831853 + ages * sheet.spokes.w * (across - 0.65);
    let seeds = vec2u(sheet.spoke_lives.zw);
    let broad = vec2f(tiled_noise(vec2f(64.0 * turns.x, across), vec2i(64), seeds.x), tiled_noise(vec2f(64.0 * turns.y, across), vec2i(64), seeds.y));
    let fine = tiled_noise(vec2f(256.0 * (turns.x - ages.x * sheet.spokes.w * (across - 0.65)), 2.0 * across), vec2i(256), 0u);
    let strengths = saturate(2.2 * (broad + 0.25 * fine - 0.3)) * (1.0 - 4.0 * ages * ages);
    return sheet.spokes.z * (strengths.x + strengths.y) * saturate(5.0 * across * (1.0 - across));
}

// Ringlets finer than the table, then the wakes that the particles' own gravity gathers, then the
// particles: a change in log depth, and one in brightness.
fn grain(offset: vec2f, radius_km: f32, radial_km: f32, widest_km: f32) -> vec2f {
    let outward = sheet.origin.xy / sheet.origin.z;
    let out_km = dot(2.0 * sheet.origin.xy + offset, offset) / (radius_km + sheet.origin.z);
    let x = sheet.grain.x + out_km;
    let shown = saturate(vec3f(1.0, 0.25, 0.0625) / radial_km - 1.0);
    let ringlets = dot(shown, vec3f(
        tiled_noise(vec2f(x, 0.0), vec2i(64), 1u),
        0.8 * tiled_noise(vec2f(4.0 * x, 0.0), vec2i(256), 2u),
        0.5 * tiled_noise(vec2f(16.0 * x, 0.0), vec2i(1024), 3u),
    ));
    let ages = sheet.grain_lives.xy;
    let ahead = sheet.grain_lives.zw + dot(offset, vec2f(-outward.y, outward.x)) * sheet.grain.y + ages * (sheet.grain.z * out_km);
    let lives = sqrt(max(1.0 - abs(ages) * 2.0, vec2f(0.0)));
    // Wakes trail, at about 25 degrees to the orbit.
    let lanes = 32.0 * x + 16.0 * ahead;
    let wakes = dot(lives, vec2f(
        tiled_noise(vec2f(lanes.x, 8.0 * ahead.x), vec2i(1024, 512), 4u),
        tiled_noise(vec2f(lanes.y, 8.0 * ahead.y), vec2i(1024, 512), 5u),
    )) * saturate(0.045 / widest_km - 0.7);
    let octave = clamp(-log2(0.8 * widest_km), 6.0, 14.0);
    let at = vec2f(x, select(ahead.x, ahead.y, lives.y > lives.x)) * exp2(floor(octave));
    let specks = mix(tiled_noise(0.5 * at, vec2i(16384), u32(octave) - 1u), tiled_noise(at, vec2i(16384), u32(octave)), fract(octave));
    let speckled = specks * saturate(0.02 / widest_km - 0.5);
    return vec2f(0.16 * ringlets + 1.1 * wakes + 0.7 * speckled, 0.03 * ringlets + 0.12 * wakes + 0.4 * speckled);
}

// Light and opacity, over a strip of the picture that is a pixel long and `step_px` across.
fn sample_at(pixel: vec2f, step_px: f32) -> vec4f {
    // The plane's horizon may cut the strip.
    let below_px = dot(sheet.plane_w.xyz, vec3f(pixel, 1.0)) * sheet.plane_w.w;
    let shift_px = max(0.25 * step_px - 0.5 * below_px, 0.0);
    let within = saturate(0.5 + below_px / step_px);
    let at = vec3f(pixel + sheet.blur.xy * max(shift_px, 1e-3 - below_px), 1.0);
    let per_w = 1.0 / dot(sheet.plane_w.xyz, at);
    let offset = vec2f(dot(sheet.plane_x.xyz, at), dot(sheet.plane_y.xyz, at)) * per_w;
    let point = sheet.origin.xy + offset;
    let radius_km = length(point);
    let outward = point / radius_km;
    let slope_x = (sheet.plane_x.xy - offset.x * sheet.plane_w.xy) * per_w;
    let slope_y = (sheet.plane_y.xy - offset.y * sheet.plane_w.xy) * per_w;
    let strip = mat2x2f(sheet.blur.xy * step_px, vec2f(-sheet.blur.y, sheet.blur.x) * sheet.blur.z);
    let radial_km = length((outward.x * slope_x + outward.y * slope_y) * strip);
    let matter = ring_matter(table, smoothly, sheet.table, radius_km, radial_km);

    let to_eye = normalize(sheet.eye.xyz - vec3f(offset, 0.0));
    let half_phase_sine = 0.5 * distance(to_eye, body.to_sun);
    let sun_sine = body.to_sun.z * sign(sheet.eye.z);
    let sun = length(vec2f(sun_sine, LEAST_SUN_SINE));
    let eye = select(max(abs(to_eye.z), 1e-7), 1.01 * sun, abs(abs(to_eye.z) - sun) < 0.01 * sun);
    var depth = ring_depth(matter);
    var albedo = mix(sheet.dark.rgb, sheet.bright.rgb, matter.z / max(matter.y, 1e-6));
    if CLOSE {
        let grain = grain(offset, radius_km, radial_km, max(length(slope_x), length(slope_y)));
        // Nearer in, more and more of the ring is drawn as boulders, and what is left is their fine, white chips.
        let resolved = max(log2(0.8 * sheet.grain.w / distance(sheet.eye.xyz, vec3f(offset, 0.0))), 0.0);
        depth *= exp2(1.44 * grain.x / (1.0 + resolved) - 0.6 * resolved - 0.22 * resolved * resolved);
        albedo = whitened(albedo, saturate(0.5 - 0.12 * log2(0.3 * distance(sheet.eye.xyz, vec3f(offset, 0.0))))) * (1.0 + grain.y / (1.0 + resolved));
    }
    let through = exp(-depth / vec3f(sun, eye, 1.0));
    let facing = 0.5 + 0.5 * sun_sine / sun;
    let lit = sun / (sun + eye) * (1.0 - through.x * through.y);
    let once = mix(sun * (through.y - through.x) / (eye - sun), lit, facing);
    let often = mix(1.5 * sun * (1.0 - through.x) * (1.0 - through.y) * through.z, lit * (1.0 - through.z), facing);
    let phase = 0.25 * ice_phase(half_phase_sine);
    var ice = matter.x * albedo * (phase * once + 0.2 * albedo * often);
    if SPOKES {
        ice *= 1.0 + spokes(point, radius_km) * mix(-0.36, 1.2, pow(half_phase_sine, 6.0));
    }
    let path = mix(1.0 / (eye + matter.w * (1.0 + eye / sun)), once / depth, matter.x);
    let face = (ice + sheet.dust.rgb * (0.25 * dust_phase(half_phase_sine) * matter.w * path)) * sheet.eye.w;
    let rim = matter.x * albedo * (0.5 * phase + 0.03) * sheet.dark.w;
    let opacity = matter.x * (1.0 - through.y) * sheet.eye.w;

    let radii = point / sheet.origin.w;
    let radius = radius_km / sheet.origin.w;
    let sideways = vec2f(-body.to_sun.y, body.to_sun.x);
    let edge = normalize(sideways * dot(radii, sideways) + body.to_sun.xy * (dot(radii, body.to_sun.xy) * sun * sun + 1e-9));
    let blur = 0.6 * length((edge.x * slope_x + edge.y * slope_y) * strip) / sheet.origin.w * max(sun, abs(dot(edge, sideways)));
    let full = 0.5 + 0.5 * dot(outward, body.to_sun.xy);
    let shine = sheet.planetshine.rgb * albedo * (opacity * full * full / max(radius * radius * radius, 1.0));
    let light = (face + rim) * sunlit(radii, radius, blur + 1e-6) + shine;

    // Beyond the planet, its bulk hides the ring, and the ring must not dim the planet's air.
    let gap = select(1e3, passing(radii, to_eye).x, dot(radii, sheet.limb.xy) < 1.0);
    let seen = saturate(0.5 + (gap - vec2f(0.0, sheet.limb.w)) / sheet.limb.z) * within;
    return vec4f(light * seen.x, opacity * seen.y);
}

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    if THIN {
        // A tent twice as wide as the blur, so that a line keeps its light wherever it falls.
        let taps = sheet.blur.w;
        for (var tap = 0.5; tap < taps; tap += 1.0) {
            let place = 2.0 * tap / taps - 1.0;
            sum += sample_at(clip.xy + sheet.blur.xy * place * sheet.blur.z, 2.0 * sheet.blur.z / taps) * (1.0 - abs(place)) * 2.0 / taps;
        }
    } else {
        sum = sample_at(clip.xy, sheet.blur.z);
    }
    return vec4f(clamp(sum.rgb * body.sunlight * sheet.dust.w, vec3f(0.0), vec3f(BRIGHTEST)), saturate(sum.a));
}
