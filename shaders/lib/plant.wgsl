// A plant is a card that faces whoever looks at it, with the two nearest of its likenesses blended on it.

// Twin: scene::PlantDraw.
struct PlantVertex {
    @builtin(vertex_index) corner: u32,
    @location(0) from_eye_m_radius: vec4f,
    @location(1) albedo_height_m: vec4f,
    @location(2) species_up: vec4f,
}

// Twin: terrain::plants::likeness.
const LIKENESSES = vec2f(8.0, 3.0);
const BARE = 4.0;
const TUFT = 7.0;
const LIKENESS_TEXELS = 256.0;
const ROWS_PER_RAD = 1.0 / 0.7;

struct Card {
    from_eye_m: vec3f,
    // Mirrored with the picture.
    right: vec3f,
    upward: vec3f,
    // Where to read, the share of the next row, and the mip level.
    place: vec4f,
}

fn card(likenesses: texture_2d<f32>, in: PlantVertex, up: vec3f, to_viewer: vec3f, pixel_m: f32) -> Card {
    let right = normalize(cross(up, to_viewer) + 1e-6);
    let upward = cross(to_viewer, right);
    let sine = saturate(dot(up, to_viewer));
    let radius_m = abs(in.from_eye_m_radius.w);
    let tall_m = 0.5 * in.albedo_height_m.w * dot(up, upward);
    let deep_m = radius_m * sine;
    let half_m = sqrt(tall_m * tall_m + deep_m * deep_m + tall_m * deep_m);
    let mirror = sign(in.from_eye_m_radius.w);
    let row = min(asin(sine) * ROWS_PER_RAD, LIKENESSES.y - 1.001);
    // Each tuft turns at its own angle, and briskly, or a stippled band would lie across a meadow.
    let turn = select(vec2f(0.5, 0.1), vec2f(0.35 + 0.3 * fract(997.0 * in.albedo_height_m.r), 0.02), in.species_up.x == TUFT);
    let blend = smoothstep(turn.x - turn.y, turn.x + turn.y, fract(row));
    // The card is cut to its picture's outline, unless it shows two. A mirrored one must still face the viewer.
    let index = in.corner ^ u32(mirror < 0.0);
    let first = vec2u(vec2f(in.species_up.x, floor(row) + round(blend)) * LIKENESS_TEXELS);
    let cut = textureLoad(likenesses, first + vec2u(index, 0u), 0).xy;
    let within = select(cut, vec2f(vec2u(index & 1u, index >> 1u)), blend > 0.0 && blend < 1.0);
    let corner = (2.0 * within - 1.0) * vec2f(mirror, 1.0);
    let uv = (vec2f(in.species_up.x, floor(row)) + within) / LIKENESSES;
    let mip = clamp(log2(LIKENESS_TEXELS * pixel_m / (2.0 * sqrt(radius_m * half_m))), 0.0, 5.0);
    return Card(
        in.from_eye_m_radius.xyz + right * corner.x * radius_m + upward * corner.y * half_m,
        right * mirror,
        upward,
        vec4f(uv, blend, mip),
    );
}

// A little over, because interpolation would leave half the pixels a hair under, where two levels are read.
fn at_one_level(place: vec4f) -> vec4f {
    return vec4f(place.xyz, round(place.w) + 1e-3);
}

// One read, from whichever row `chance` picks.
fn rough_likeness(likenesses: texture_2d<f32>, reader: sampler, place: vec4f, chance: f32) -> vec4f {
    return textureSampleLevel(likenesses, reader, place.xy + vec2f(0.0, step(chance, place.z) / LIKENESSES.y), place.w);
}

fn likeness(likenesses: texture_2d<f32>, reader: sampler, place: vec4f) -> vec4f {
    let lower = textureSampleLevel(likenesses, reader, place.xy, place.w);
    let upper = textureSampleLevel(likenesses, reader, place.xy + vec2f(0.0, 1.0 / LIKENESSES.y), place.w);
    return mix(lower, upper, place.z);
}

// Thin blades would fade from the coarser pictures. Twigs would clot, so they are stippled.
fn is_gap(texel: vec4f, place: vec4f) -> bool {
    let stipple = fract(dot(floor(place.xy * LIKENESSES * LIKENESS_TEXELS * exp2(-round(place.w))), vec2f(0.7549, 0.5698)));
    return texel.a < select(0.47 - 0.03 * place.w, 0.1 + 0.88 * stipple, floor(place.x * LIKENESSES.x) == BARE);
}
