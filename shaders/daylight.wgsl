// Lights whatever lies on a body. Air is marched at vertices, so that a pixel has little left to do.

override HAS_AIR: bool;
// A neighbour gives light enough to see.
override HAS_SHINE: bool = true;
// None where no shadow map was drawn.
override SHADOW_TAPS: f32 = 0.0;

// Twin: render::passes::shadows::ReceiverUniform.
struct Shadows {
    sun_from_body: mat3x3f,
    // Cascade n reaches to 2^((n + 1 - x) / y) metres. Then how many there are, and their strength.
    spacing: vec4f,
    // A texel's share of the map.
    texel: vec4f,
    spheres: array<vec4f, 8>,
}

@group(2) @binding(0) var<uniform> shadows: Shadows;
@group(2) @binding(1) var shadow_map: texture_depth_2d_array;
@group(2) @binding(2) var nearer: sampler_comparison;

// These are as they reach the eye, through the air. An eclipse is finer than the mesh, so its shade at the
// point is left out: each pixel multiplies sunlight by `Shade.direct`, and skylight and haze by `Shade.diffuse`.
struct Daylight {
    sunlight: vec3f,
    skylight: vec3f,
    haze: vec3f,
    transmittance: vec3f,
}

// The air along a line through a point, for some way before it and after it.
fn ray_through(point: vec3f, direction: vec3f, before: f32, after: f32) -> Ray {
    let at = dot(point, direction);
    let nearest = point - direction * at;
    let exit = half_chord(body.air.top, length(nearest));
    return Ray(nearest, direction, min(max(at - before, -exit), at), max(min(at + after, exit), at));
}

// From body axes to the air's, in which the body is a sphere.
fn rounded(vector: vec3f) -> vec3f {
    return vector * vec3f(1.0, 1.0, body.stretch);
}

fn air_point(body_m: vec3f) -> vec3f {
    let point = rounded(body_m) * 0.001;
    return point * max(1.0, (body.air.bottom + 0.05) / length(point));
}

fn daylight(body_m: vec3f, from_eye_m: vec3f, up: vec3f) -> Daylight {
    if !HAS_AIR {
        return Daylight(body.sunlight / PI, vec3f(0.0), vec3f(0.0), vec3f(1.0));
    }
    let point = air_point(body_m);
    let inward = rounded(from_eye_m) * 0.001;
    let ray = ray_through(point, normalize(inward), length(inward), 0.0);
    let steps = min(1.0 + 0.45 * sqrt(max(ray.end - ray.start - 0.5, 0.0)), body.air.steps);
    var between = march(ray, normalize(rounded(body.to_sun)), steps);
    let downward = smoothstep(0.0, 0.33, -dot(ray.direction, up));
    if THICK_AIR {
        // Here the haze hides the ground as well as veiling it, so both are undone for the nearest 45 km. The
        // exposure is for the haze, which is the brighter.
        let cleared = body.air.dehazed * smoothstep(45.0, 5.0, length(inward)) * downward;
        between = Scattered(between.radiance * (1.0 - cleared), mix(between.transmittance, vec3f(2.4 - 1.4 * between.transmittance.r), cleared));
    }

    let seen = body.sunlight / PI * between.transmittance;
    let sun_sine = dot(up, body.to_sun);
    let sun = air_sunlight(body.air, transmittance_table, smoothly, length(point), sun_sine);
    let sky = air_twilight(body.air, skylight_table, smoothly, body.air.skylight_rows, length(point), sun_sine);
    let night = 1.6 * PI * body.air.glow + body.air.moon_skylight * saturate(1.0 + 8.0 * dot(up, body.to_shine));
    let skylight = body.ground_gain * seen * (sky + night);
    // Pictures of the ground from high above are developed with some of the haze taken out. The horizon keeps all of
    // it, and so does a distant globe. Of a blue haze green is kept most, or deserts would turn pink.
    let dehazed = select(body.air.dehazed, 0.0, THICK_AIR) * smoothstep(4.0, 16.0, body.dome_eye_km - body.air.bottom);
    let hues = 1.0 + vec3f(0.05, -0.06, 0.0) * saturate(100.0 * body.air.molecule_scattering.g);
    let veil = 1.0 - dehazed / (1.0 + length(inward) / 9000.0) * hues * downward;
    let haze = between.radiance * body.sunlight * veil / eclipse_at(body_m).diffuse;
    return Daylight(body.ground_gain * seen * sun, skylight, haze, between.transmittance);
}

// A software driver would index the array one pixel at a time.
fn cascade_sphere(cascade: i32) -> vec4f {
    let odd = (cascade & 1) == 1;
    let upper = (cascade & 2) == 2;
    let near = select(select(shadows.spheres[0], shadows.spheres[1], odd), select(shadows.spheres[2], shadows.spheres[3], odd), upper);
    let far = select(select(shadows.spheres[4], shadows.spheres[5], odd), select(shadows.spheres[6], shadows.spheres[7], odd), upper);
    // The cheapest tier has only four, and each number read costs.
    return select(near, far, SHADOW_TAPS > 1.0 && cascade > 3);
}

// Its whole part is the cascade that covers this distance.
fn cascade_place(square_m2: f32) -> f32 {
    return shadows.spacing.x + 0.5 * shadows.spacing.y * log2(square_m2);
}

fn shadow_strength(place: f32) -> f32 {
    return shadows.spacing.w * saturate((shadows.spacing.z - place) * 4.0);
}

// Where to read a cascade's map for a point, lifted clear of its own surface, and its depth there.
fn in_cascade(cascade: i32, from_eye_m: vec3f, up: vec3f) -> vec3f {
    let sphere = cascade_sphere(cascade);
    let lifted = shadows.sun_from_body * up * (min(0.6 + 0.5 * SHADOW_TAPS, 2.0) * shadows.texel.x);
    let at = (shadows.sun_from_body * from_eye_m - sphere.xyz) * sphere.w + lifted;
    return vec3f(0.5 + vec2f(0.5, -0.5) * at.xy, shadow_depth(at.z));
}

// Near the end of a cascade, more and more of the taps go to the next.
fn overlap(tap: f32, pixel: vec2f) -> f32 {
    return min(0.035 * SHADOW_TAPS, 0.15) * (tap + dither(pixel) + 0.5) / max(SHADOW_TAPS, 1.0);
}

// The share of the Sun that nothing nearby hides.
fn unshadowed(from_eye_m: vec3f, up: vec3f, pixel: vec2f) -> f32 {
    if SHADOW_TAPS == 0.0 {
        return 1.0;
    }
    let place = cascade_place(dot(from_eye_m, from_eye_m));
    var lit = 0.0;
    for (var tap = 0.0; tap < SHADOW_TAPS; tap += 1.0) {
        let cascade = i32(clamp(place + overlap(tap, pixel), 0.0, shadows.spacing.z - 1.0));
        let at = in_cascade(cascade, from_eye_m, up);
        var uv = at.xy;
        if SHADOW_TAPS > 1.0 {
            uv += vec2f(cos(tap * 2.4), sin(tap * 2.4)) * sqrt((tap + 0.5) / SHADOW_TAPS) * 1.1 * shadows.texel.x;
        }
        lit += textureSampleCompareLevel(shadow_map, nearer, uv, cascade, at.z);
    }
    return mix(1.0, lit / max(SHADOW_TAPS, 1.0), shadow_strength(place));
}

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    up: vec3f,
    to_eye: vec3f,
    // The share of the sky that the ground round about leaves open.
    openness: f32,
    // The share of the Sun.
    lit: f32,
}

fn shade(surface: Surface, sunlight: vec3f, skylight: vec3f, haze: vec3f) -> vec3f {
    let sun_sine = dot(surface.up, body.to_sun);
    // The body's own curve shades even the slopes that face the Sun.
    let risen = max(saturate(0.5 + sun_sine / (2.0 * body.penumbra + 0.03)), body.unround);
    // A bump that faces away would be hidden behind its own crest; shade it as seen edge-on.
    let eye_cosine = max(dot(surface.normal, surface.to_eye), 0.12);
    let direct = reflectance(body.regolith, dot(surface.normal, body.to_sun), eye_cosine, dot(surface.to_eye, body.to_sun));
    let open_sky = (0.5 + 0.5 * dot(surface.normal, surface.up)) * surface.openness;
    // Even level ground sees some sunlit hills, and they are lit however low the Sun is.
    let from_ground = surface.albedo * (1.05 - open_sky) * max(sun_sine + min(0.1, 2.0 * sun_sine + 0.06), 0.0);
    var light = surface.albedo * sunlight * (direct * risen * surface.lit + from_ground);
    if HAS_SHINE {
        light += surface.albedo * body.shine * max(dot(surface.normal, body.to_shine), 0.0) * saturate(12.0 * dot(surface.up, body.to_shine));
    }
    if !HAS_AIR {
        return light;
    }
    // The sky is brightest on the Sun's side.
    let sunward = max(1.0 + 1.1 * dot(surface.normal - surface.up, body.to_sun - surface.up * sun_sine), 0.25);
    return light + surface.albedo * skylight * open_sky * sunward + haze;
}
