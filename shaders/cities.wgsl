// Electric light on the night side: a measured map, shared out among invented towns, streets and lamps.

override CITY_LIGHTS: bool = false;
// They are large enough to see.
override STREETS: bool = false;

@group(2) @binding(8) var light_map: texture_2d<f32>;
@group(2) @binding(9) var town_pattern: texture_2d<f32>;

// Each channel has a mean of 1.
fn read_towns(place: Chart, repeats: f32, turn: f32, blur: f32) -> vec4f {
    return 12.0 * textureSampleLevel(town_pattern, tiling, place.at * repeats + vec2f(turn, 0.0), blur + log2(360.0 * repeats));
}

fn switched_on(sun_sine: f32) -> f32 {
    return smoothstep(0.02, -0.07, sun_sine);
}

// The night is exposed for the stars. A city that fills the view is held back, so that its streets do not burn together.
fn unburnt(share: f32, distance_m: f32) -> f32 {
    return share / (1.0 + share * weather.brightest_light.g * 5.0 / (1.0 + distance_m * 1.5e-5));
}

// The light of the towns under a cloud, spread through it.
fn town_glow(place: Chart, blur: f32, sun_sine: f32) -> vec3f {
    if !CITY_LIGHTS {
        return vec3f(0.0);
    }
    let mapped = read_map(light_map, place, weather.map_turn, max(blur, -11.0) + weather.light_map_level);
    return 0.07 * weather.brightest_light * unburnt(mapped, 2e4 + 2e3 * (body.dome_eye_km - weather.base)) * switched_on(sun_sine);
}

fn city_light(body_m: vec3f, up: vec3f, to_eye: vec3f, distance_m: f32) -> vec3f {
    let place = chart(rounded(body_m) * 0.001);
    let eye_sine = max(dot(up, to_eye), 0.0);
    let footprint_m = distance_m * frame.pixel_rad * inverseSqrt(eye_sine + 0.03);
    let blur = log2(footprint_m * 0.001 / place.girth);
    let mapped = read_map(light_map, place, weather.map_turn, blur + weather.light_map_level);
    let towns = read_towns(place, 2.0 * REPEATS.x, 2.0 * weather.pattern_turns.x, blur).r;
    let streets = read_towns(place, REPEATS.y, weather.pattern_turns.y, blur).g;
    let lamps = read_towns(place, 2.0 * REPEATS.z, 2.0 * weather.pattern_turns.z, blur).b;
    // In a great city the towns have grown together.
    let district = mapped * mix(towns, 1.0, min(0.8 * mapped, 0.6));
    // Near the horizon, roofs and trees hide most lamps.
    let light = unburnt(district, distance_m) * select(1.0, streets * lamps, STREETS) * mix(0.25, 1.0, saturate(4.0 * eye_sine + distance_m * 4e-6));
    // Centres are lit whiter than the sodium lamps of the outskirts.
    let colour = weather.brightest_light * mix(vec3f(1.0), vec3f(0.85, 1.05, 1.7), saturate(district * select(1.0, 0.3 * streets, STREETS)));
    let through_air = exp(-vec3f(0.1, 0.16, 0.28) * min(distance_m / 8000.0, 1.0 / (eye_sine + 0.07)));
    // There are no lamp posts to stand among, so the lights give out near the eye.
    return colour * through_air * light * switched_on(dot(up, body.to_sun)) * smoothstep(500.0, 2500.0, distance_m);
}
