// Nearby clouds, marched up to whatever the scene has drawn.

override STEPS: f32;
override LIGHT_STEPS: f32;
// The cheapest tier has few steps over a short reach, and its picture is stretched with no blur.
override IS_COARSE: bool = STEPS < 30.0;

@group(3) @binding(1) var lump_pattern: texture_3d<f32>;

// Cumulus stop half the light in about 15 m.
const EXTINCTION = 45.0;

// One pixel's line through the deck. Over so short a way the chart is as good as flat.
struct Course {
    start: Chart,
    // The chart's change with each kilometre: `at`, then `down`.
    heading: vec3f,
    cloudiness: f32,
    pixel_rad: f32,
}

fn moved(place: Chart, by: vec3f) -> Chart {
    return Chart(place.at + by.xy, place.down + by.z, place.girth);
}

fn chart_heading(point: vec3f, direction: vec3f, span: f32) -> vec3f {
    let here = chart(point);
    let there = chart(point + direction * span);
    return vec3f(there.at - here.at, there.down - here.down) / span;
}

fn lumps(place: Chart, height: f32, scale: f32) -> f32 {
    let at = vec3f(place.at, height / place.girth) * REPEATS.z + vec3f(weather.cloud_pattern_turns.z, 0.0, 0.0);
    return deviations(textureSampleLevel(lump_pattern, repeating, (at + 0.3 * at.zzx * vec3f(1.0, 0.6, 0.0)) * scale, 0.0)).x;
}

// Roughly how far inside a cloud a point is. `height` is above the base, and `footprint` a pixel's width.
fn inside(place: Chart, height: f32, cover: f32, footprint: f32) -> f32 {
    let cloud = cloud_at(place, cover, log2(max(footprint, 0.08) / place.girth));
    let excess = cloud.excess;
    let rise = max(height, 0.0) / weather.depth;
    // Lumps swell toward a cloud's top, and its base stays flat.
    var lumpy = lumps(place, height, 1.0) * (0.035 + 0.075 * saturate(2.0 * height));
    if LIGHT_STEPS > 2.0 {
        lumpy += 0.036 * lumps(place, height + 0.3 * lumpy + 0.03 * excess, 4.0) * saturate(1.6 - 22.0 * footprint);
    }
    if LIGHT_STEPS > 4.0 {
        lumpy += 0.013 * lumps(place, height + 0.3 * lumpy, 15.0) * saturate(1.6 - 70.0 * footprint);
    }
    // Heaps narrow as they climb, and none passes the top of the deck. A layer lies flat under its inversion, and
    // toward the poles heaps are lower, as the chart makes them narrower.
    let polar = saturate(2.1 - place.girth / 1.6e4);
    let lid = 1.0 + 1.3 * polar + (0.1 + 0.45 * cloud.merged) * abs(excess);
    let heap = 0.45 * excess / lid - weather.depth * rise * (0.6 + 0.2 * rise * rise);
    return min(heap + lumpy * (1.0 - 0.55 * cloud.merged) * (1.0 - 0.6 * polar) + 0.06, height - 0.08 + 0.5 * lumpy + 0.03 * excess);
}

// How much sunlight and skylight a point sends to the eye.
fn light_at(course: Course, point: vec3f, distance: f32, along: f32, cos_angle: f32) -> vec2f {
    let place = moved(course.start, course.heading * along);
    let height = length(point) - weather.base;
    let sunward = chart_heading(point, body.to_sun, 5.0);
    let sun_sine = dot(point, body.to_sun) / weather.base;
    let cover = cloud_cover(place, course.cloudiness, -20.0);
    let footprint = distance * course.pixel_rad;
    let own = inside(place, height, cover, footprint);
    var depth = 0.0;
    var reached = 0.0;
    var facing = 0.0;
    for (var taken = 1.0; taken <= LIGHT_STEPS; taken += 1.0) {
        let next = 2.5 * pow(0.012, 1.0 - taken / LIGHT_STEPS);
        let middle = mix(reached, next, 0.5);
        let within = inside(moved(place, sunward * middle), height + sun_sine * middle, cover, footprint);
        depth += EXTINCTION * (next - reached) * smoothstep(-0.3, 1.0, within / (0.05 + 0.2 * middle)) * (0.6 + 1.5 * max(within, 0.0));
        // The nearest samples say which way the lumps face.
        facing += select(0.0, (own - within) / middle, taken < 0.5 * LIGHT_STEPS + 0.5) * 2.0 / LIGHT_STEPS;
        reached = next;
    }
    // Light that has scattered once keeps its direction; the rest soaks through as it does through milk.
    let once = exp(-0.4 * depth) * (0.2 * droplet_phase(0.8, cos_angle) + 0.1 + 0.25 * saturate(0.3 + facing));
    let soaked = 0.62 / (1.0 + 0.17 * depth + 0.002 * depth * depth) * (0.75 + 0.25 * droplet_phase(0.3, cos_angle));
    let above = 1.0 - exp(-3.0 * max(0.15 + inside(place, height + 0.2, cover, footprint), 0.0));
    let from_round = (0.025 + 0.22 * cover * (1.0 - above)) * max(sun_sine, 0.0);
    let lumpy = 1.0 + 0.25 * clamp(facing, -1.0, 1.0);
    // Seen from above, a thin part lets through most of the light that a thick one would send back.
    let column = cloud_at(place, min(cover, 0.5), log2(max(footprint, 0.04) / place.girth)).excess;
    let kept = 1.0 - 0.6 / (1.0 + exp(1.6 * column - 0.6)) * saturate(0.3 * (body.dome_eye_km - weather.base - height)) * saturate(3.0 * sun_sine);
    return vec2f(((once + soaked * lumpy) * mix(1.0, 0.7, above) + from_round) * kept, mix(1.5, 0.5, above));
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let pixel = scene_pixel(vec2i(in.clip.xy));
    let ahead = transpose(body.view_from_body) * view_direction(vec2f(pixel) + 0.5);
    let direction = normalize(rounded(ahead));
    let eye = rounded(body.eye_m) * 0.001;
    let at = dot(eye, direction);
    let miss = length(eye - direction * at);
    let inner = half_chord(weather.base, miss);
    let outer = half_chord(weather.base + weather.depth, miss);
    let is_under = length(eye) < weather.base;
    let first = max(select(-outer, inner, is_under) - at, 0.02);
    let ground = 0.001 * distance_m(nearness_at(pixel));
    let last = min(select(outer, -inner, !is_under && at < 0.0 && inner > 0.0) - at, min(ground, weather.volume_reach));
    // There is no early return for a line that misses the deck: that crashes Mesa 22's compiler.
    let entry = eye + direction * first;
    let start = chart(entry);
    let cloudiness = cloudiness(eye + direction * mix(first, last, 0.2), start);
    let course = Course(start, chart_heading(entry, direction, max(last - first, 5.0)), cloudiness, frame.pixel_rad * SHRINK);
    // A short line needs no finer steps than one straight through the deck.
    let growth = min(pow((max(last, first + weather.depth) + 1.0) / (first + 1.0), 1.0 / STEPS) - 1.0, 2.2 / STEPS);
    // Over a short reach the map is as good as linear.
    let first_cover = cloud_cover(start, cloudiness, -20.0);
    let span = max(last - first, 0.1);
    let cover_rise = (cloud_cover(moved(start, course.heading * span), cloudiness, -20.0) - first_cover) / span;
    // A sharp edge would show the stretched pixels. With no limit, small clouds would fade out of a small picture.
    let softening = select(0.0, min(16.0 * course.pixel_rad, 0.07), IS_COARSE);
    var passed = 1.0;
    // The front and back halves of the light: their weights, and their weighted distances.
    var weights = vec2f(0.0);
    var places = vec2f(0.0);
    var distance = first;
    var before = -0.2;
    var stride = (first + 1.0) * growth * (0.6 + dither(in.clip.xy));
    for (var taken = 0.0; taken < 3.0 * STEPS && distance < last && passed > 0.01; taken += 1.0) {
        stride = min(stride, last - distance);
        distance += stride;
        let place = moved(start, course.heading * (distance - first));
        let height = length(eye + direction * distance) - weather.base;
        let cover = select(cloud_cover(place, cloudiness, -20.0), first_cover + cover_rise * (distance - first), IS_COARSE);
        let now = inside(place, height, cover, distance * course.pixel_rad);
        // A long step that ends inside a cloud is taken again in short ones.
        let fine = max(0.02, distance * course.pixel_rad * 2.5);
        if now > 0.0 && before < 0.0 && stride > 1.5 * fine {
            distance -= stride;
            stride = max(fine, stride * 0.6 * before / (before - now));
            continue;
        }
        // The field is taken as linear over the step, which finds a cloud's edge between samples.
        let filled = stride * saturate(max(now, before) / (abs(now - before) + 1e-6));
        let fringe = mix(0.35, 0.09, saturate(1.5 * height)) + softening * distance;
        let depth = EXTINCTION * filled * saturate(0.5 * (max(now, 0.0) + max(before, 0.0)) / fringe);
        let left = passed * exp(-depth);
        let met = distance - select(stride, filled, before < 0.0) + filled / (2.0 + 0.6 * depth);
        let split = vec2f(max(passed, 0.6) - max(left, 0.6), min(passed, 0.6) - min(left, 0.6));
        weights += split;
        places += split * met;
        passed = left;
        before = now;
        // With few steps, ones that grew with distance would hit a small cloud in only some pixels, and draw it as dots.
        let clear = 0.08 + 0.015 * distance - 0.65 * min(now, 0.0);
        stride = select((distance + 1.0) * growth * clamp(0.25 - 3.0 * now, 0.25, 1.8), clear, IS_COARSE);
    }

    var light = vec4f(0.0);
    for (var half = 0; half < 2 && passed < 0.998; half++) {
        let weight = select(weights.x, weights.y, half == 1);
        let distance = max(select(places.x, places.y, half == 1) / max(weight, 1e-6), first);
        let point = eye + direction * distance;
        let lit = light_at(course, point, distance, distance - first, dot(ahead, body.to_sun));
        let glow = town_glow(moved(start, course.heading * (distance - first)), -20.0, dot(point, body.to_sun) / weather.base);
        let day = cloud_daylight(point, ahead * distance * 1e3);
        light += vec4f(day.sunlight * lit.x + day.skylight * lit.y + day.haze + glow * lit.y, 1.0) * weight * saturate(2.0 * volume_share(distance));
    }
    return light / max(0.989, light.a);
}
