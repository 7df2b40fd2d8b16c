// A body's clouds, as a field that the sky, the ground and the sea all read. Twins: render::weather
// and scene::weather. Points are kilometres from the centre, in the air's space.

override CLOUDS: bool = false;
// Single clouds are large enough to see.
override CLOUDS_NEAR: bool = false;

struct Weather {
    meridian: vec2f,
    map_turn: f32,
    cloud_map_turn: f32,
    pattern_turns: vec3f,
    wind_m_s: f32,
    cloud_pattern_turns: vec3f,
    cloud_amount: f32,
    opening: vec3f,
    cumulus_cover: f32,
    brightest_light: vec3f,
    surf_turn: f32,
    // The deck and the cirrus: first and last rows of the dome, horizon and radius.
    sheets: array<vec4f, 2>,
    base: f32,
    depth: f32,
    volume_reach: f32,
    // The mip level of each map for a pixel that is a whole turn wide.
    cloud_map_level: f32,
    light_map_level: f32,
}

@group(2) @binding(3) var<uniform> weather: Weather;
@group(2) @binding(4) var tiling: sampler;
@group(2) @binding(5) var cloud_map: texture_2d<f32>;
@group(2) @binding(6) var cloudiness_map: texture_2d<f32>;
@group(2) @binding(7) var cloud_patterns: texture_2d_array<f32>;

const REPEATS = vec3f(60.0, 1900.0, 11000.0);
// Each pattern's share of the clouds' raggedness, whose variance is 1.
const FLOCKS = 0.75;
const PUFFS = 0.66;

// A place on the globe. Patterns lie on Mercator's projection, which keeps their shapes and has no seam.
struct Chart {
    // Turns east of the eye's meridian, and Mercator's turns north of the equator.
    at: vec2f,
    // From 0 at the north pole to 1 at the south.
    down: f32,
    // The length of one turn there.
    girth: f32,
}

fn chart(point: vec3f) -> Chart {
    let across = vec2f(dot(point.xy, weather.meridian), point.y * weather.meridian.x - point.x * weather.meridian.y);
    let from_axis = max(length(point.xy), 1.0);
    let north = sign(point.z) * log((length(point) + abs(point.z)) / from_axis);
    let at = vec2f(atan2(across.y, across.x), north) / (2.0 * PI);
    return Chart(at, 0.5 - atan2(point.z, from_axis) / PI, 2.0 * PI * from_axis);
}

fn read_map(map: texture_2d<f32>, place: Chart, turn: f32, level: f32) -> f32 {
    return textureSampleLevel(map, tiling, vec2f(place.at.x + turn, clamp(place.down, 0.004, 0.996)), level).r;
}

// `blur` is log2 of a pixel's width in turns.
fn read_clouds(pattern: i32, place: Chart, repeats: f32, turn: f32, blur: f32) -> vec4f {
    return textureSampleLevel(cloud_patterns, tiling, place.at * repeats + vec2f(turn, 0.0), pattern, blur + log2(512.0 * repeats));
}

fn deviations(texel: vec4f) -> vec3f {
    return texel.xyz * 7.0 - 3.5;
}

// The share of the map's clouds that a place gets, which changes only over tens of kilometres.
fn cloudiness(point: vec3f, place: Chart) -> f32 {
    let toward = normalize(point - rounded(body.eye_m) * 0.001);
    let open = smoothstep(0.985, 0.9985, dot(toward, weather.opening));
    return weather.cloud_amount * (1.0 - open) * read_map(cloudiness_map, place, weather.map_turn, 0.0);
}

// The share of the sky that is covered round about.
fn cloud_cover(place: Chart, cloudiness: f32, blur: f32) -> f32 {
    let mapped = read_map(cloud_map, place, weather.cloud_map_turn, blur + weather.cloud_map_level);
    return cloudiness * mix(weather.cumulus_cover, 0.99, mapped * (1.65 - 0.65 * mapped));
}

struct Cloud {
    // There is cloud where this is positive, and more the greater it is.
    excess: f32,
    // Its rise eastward and northward.
    slope: vec2f,
    // The standard deviation of what is too fine to see.
    blur: f32,
    // From 0 among single heaps to 1 where they have run together into a layer.
    merged: f32,
}

// Ragged clouds that cover just the share given, however much of their detail is blurred away.
fn cloud_at(place: Chart, cover: f32, blur: f32) -> Cloud {
    let flocks = deviations(read_clouds(0, place, REPEATS.x, weather.cloud_pattern_turns.x, blur));
    // From afar the map has detail enough, and the pattern would be seen to repeat.
    var ragged = FLOCKS * flocks * vec3f(1.0, 0.9, 0.9) * saturate(-0.5 * (blur + 10.8));
    var lost = vec2f(saturate(0.25 * (blur + 15.0)), 1.0);
    let merged = saturate(3.0 * cover - 1.0 + 1.2 * ragged.x);
    if CLOUDS_NEAR {
        let puffs = deviations(read_clouds(1, place, REPEATS.y, weather.cloud_pattern_turns.y, blur));
        ragged += PUFFS * puffs * (1.0 - 0.65 * merged);
        lost.y = saturate(0.27 * (blur + 17.3));
    }
    let mean = log((cover + 1e-4) / (1.0 - cover)) / 1.7;
    return Cloud(mean + ragged.x, ragged.yz, sqrt(dot(lost * lost, vec2f(FLOCKS * FLOCKS, PUFFS * PUFFS))), merged);
}

fn cloud_opacity(cloud: Cloud, softness: f32) -> f32 {
    return 1.0 / (1.0 + exp(-1.7 * cloud.excess / (cloud.blur + softness)));
}

// Where sunlight on its way to a point of the ground meets the deck.
fn toward_deck(body_m: vec3f) -> vec3f {
    let point = rounded(body_m) * 0.001;
    let rise = dot(point, body.to_sun);
    // From far above, it is the shadows of the tops that show beside the clouds.
    let deck = weather.base + (0.15 + saturate(0.01 * (body.dome_eye_km - weather.base) - 0.4)) * weather.depth;
    let radius = length(point);
    return point + body.to_sun * min(sqrt(rise * rise + max(deck - radius, 0.0) * (deck + radius)) - abs(rise), 60.0);
}

// For `cloud_shade`. It is zero on ground that stands above the clouds.
fn cloudiness_sunward(body_m: vec3f) -> f32 {
    if !CLOUDS {
        return 0.0;
    }
    let point = toward_deck(body_m);
    let under = smoothstep(0.5, 0.0, (length(rounded(body_m)) * 0.001 - weather.base) / weather.depth);
    return under * cloudiness(point, chart(point));
}

// The share of the Sun that the clouds let by.
fn cloud_shade(body_m: vec3f, cloudiness: f32, footprint_m: f32) -> f32 {
    if !CLOUDS {
        return 1.0;
    }
    let place = chart(toward_deck(body_m));
    let blur = log2(footprint_m * 0.001 / place.girth);
    return 1.0 - 0.94 * cloud_opacity(cloud_at(place, cloud_cover(place, cloudiness, blur), blur), 0.2);
}

fn cover_sunward(body_m: vec3f, cloudiness: f32) -> f32 {
    if !CLOUDS {
        return 0.0;
    }
    let place = chart(toward_deck(body_m));
    let pixel_m = distance(body_m, body.eye_m) * frame.pixel_rad;
    return cloud_cover(place, cloudiness, max(log2(pixel_m * 0.001 / place.girth), -10.5));
}

// Clouds turn the sunlight that they stop into grey skylight, and shade the air beneath them.
fn under_clouds(clear: Daylight, up: vec3f, cover: f32) -> Daylight {
    if !CLOUDS {
        return clear;
    }
    let passed = clear.sunlight * max(dot(up, body.to_sun), 0.0) * cover * (0.65 - 0.3 * cover);
    let eye_under = smoothstep(weather.base + weather.depth, weather.base, body.dome_eye_km);
    let grey = vec3f(0.6 * clear.haze.g);
    let haze = mix(clear.haze, grey, cover * cover * eye_under);
    return Daylight(clear.sunlight, clear.skylight * (1.0 - 0.6 * cover) + passed, haze, clear.transmittance);
}

// All that clouds do to the light on something as small as a rock or a tree.
fn clouded(clear: Daylight, body_m: vec3f, up: vec3f) -> Daylight {
    let cloudiness = cloudiness_sunward(body_m);
    var light = under_clouds(clear, up, cover_sunward(body_m, cloudiness));
    light.sunlight *= cloud_shade(body_m, cloudiness, 10.0);
    return light;
}

// The light on a cloud, as it reaches the eye.
fn cloud_daylight(point: vec3f, from_eye_m: vec3f) -> Daylight {
    let body_m = point * vec3f(1e3, 1e3, 1e3 / body.stretch);
    let up = normalize(point);
    let light = daylight(body_m, from_eye_m, up);
    let eclipse = eclipse_at(body_m);
    let shine = body.shine * light.transmittance * max(dot(up, body.to_shine), 0.0);
    let skylight = light.skylight * eclipse.diffuse / body.ground_gain + 0.8 * shine;
    return Daylight(light.sunlight * eclipse.direct / body.ground_gain, skylight, light.haze * eclipse.diffuse, light.transmittance);
}

// Henyey and Greenstein's, times 4π.
fn droplet_phase(g: f32, cos_angle: f32) -> f32 {
    let falloff = inverseSqrt(1.0 + g * g - 2.0 * g * cos_angle);
    return (1.0 - g * g) * falloff * falloff * falloff;
}

// From 1 where clouds are a volume to 0 where they are a sheet.
fn volume_share(distance: f32) -> f32 {
    return saturate(2.5 - 2.5 * distance / max(weather.volume_reach, 1e-6));
}
