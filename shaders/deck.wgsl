// A giant's cloud tops. The mesh only carries the air's light: each pixel meets the true ellipsoid.
// Lengths are equatorial radii, in the space where the body is a sphere.

// The rings' shadow alone, to lay over solid ground.
override SHADOW_ALONE: bool;
// How many scales of eddy the nearest cloud needs.
override OCTAVES: f32;
// None of these changes a giant that lacks the feature.
override RINGED: bool;
override HAS_SPOT: bool;
override HAS_HEXAGON: bool;
override HAS_CURRENTS: bool;
override HAS_LIGHTNING: bool;

// Twin: scene::DeckUniform, which describes the fields.
struct Deck {
    view_from_dome: mat3x3f,
    round_from_dome: mat3x3f,
    span: vec4f,
    eye: vec4f,
    cells: vec4f,
    albedo: vec4f,
    eddy_tint: vec4f,
    lives: vec4f,
    shifts: vec4f,
    spot: vec4f,
    spot_turn: vec4f,
    spot_tint: vec4f,
    ring_table: vec4f,
    flashes: mat4x4f,
    flash_light: vec4f,
    ringshine_tint: vec4f,
}

@group(3) @binding(0) var<uniform> deck: Deck;
@group(3) @binding(1) var ring_table: texture_2d<f32>;
@group(3) @binding(2) var cloud_map: texture_2d<f32>;
@group(3) @binding(3) var eddy_map: texture_2d<f32>;
// By latitude. Row 0 has the drift of two layers of currents, each as a sum of two parts. Row 1 has the
// second layer's share, the wind in radians for each life of an eddy, and the turbulence. Row 2 has
// the ringshine at dusk and at midnight, by the sine of latitude.
@group(3) @binding(4) var belts: texture_2d<f32>;
@group(3) @binding(5) var wrapping: sampler;

const TURN = 6.2831853;
// The largest eddies' square goes this many times round the planet, and each scale is this much finer than the last.
const SQUARES = 7.0;
const FINER = 5.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
    @location(1) @interpolate(perspective, centroid) sunlight: vec3f,
    @location(2) @interpolate(perspective, centroid) shine: vec3f,
    @location(3) @interpolate(perspective, centroid) haze: vec3f,
}

struct Hit {
    point: vec3f,
    range: f32,
    eye_cosine: f32,
    // How far inside the limb, in radians.
    inside: f32,
}

// A ray that misses is drawn in to the limb.
fn meet(direction: vec3f) -> Hit {
    let ahead = normalize(direction);
    let sine = select(1.0, length(ahead.xy), ahead.z < 0.0);
    let miss = min(sine * deck.eye.x, 1.0);
    let cosine = max(-ahead.z, deck.eye.z);
    let eye_cosine = sqrt(1.0 - miss * miss);
    let outward = ahead.xy / max(sine, 1e-20);
    let near = miss / deck.eye.x;
    let point = vec3f(outward * (miss * cosine - near * eye_cosine), miss * near + cosine * eye_cosine);
    return Hit(deck.round_from_dome * point, deck.eye.x * cosine - eye_cosine, eye_cosine, (1.0 / deck.eye.x - sine) / cosine);
}

// Haze rises so steeply at the limb that it is interpolated without this factor.
fn thinness(hit: Hit) -> f32 {
    return hit.eye_cosine + 0.05;
}

fn ringshine(point: vec3f) -> vec3f {
    let across = length(point.xy);
    let row = (0.5 + 0.5 * point.z) * f32(textureDimensions(belts).x - 1u);
    let light = textureLoad(belts, vec2u(u32(row + 0.5), 2u), 0);
    let midnight = saturate(-dot(point.xy, body.to_sun.xy) / (across + 0.05));
    return deck.ringshine_tint.rgb * body.sunlight * mix(light.x, light.y, midnight * midnight);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let columns = u32(deck.cells.x) + 1u;
    let cell = vec2f(vec2u(index % columns, index / columns));
    // Rows crowd toward the limb, and the last lies beyond it.
    let row = mix(deck.span.z, deck.span.w, min(cell.y / (deck.cells.y - 1.0), 1.0));
    let from_nadir = deck.eye.y - row * row + select(0.0, deck.cells.z, cell.y == deck.cells.y);
    let sine = select(sin(from_nadir), from_nadir * (1.0 - from_nadir * from_nadir / 6.0), from_nadir < 0.1);
    let azimuth = mix(deck.span.x, deck.span.y, cell.x / deck.cells.x);
    let direction = vec3f(vec2f(cos(azimuth), sin(azimuth)) * sine, -cos(from_nadir));

    let hit = meet(direction);
    let metres = vec3f(1.0, 1.0, 1.0 / body.stretch) * deck.eye.w;
    let up = normalize(rounded(hit.point));
    // The terminator is sharper than the mesh, so it is left to each pixel.
    let sunward = normalize(up + body.to_sun * max(0.15 - dot(up, body.to_sun), 0.0));
    let light = daylight(hit.point * metres, deck.round_from_dome * direction * metres * hit.range, sunward);
    let shine = body.shine * max(dot(up, body.to_shine), 0.0);
    let clip = at_depth(clip_from_direction(deck.view_from_dome * direction));
    return Varyings(clip, direction, light.sunlight + 1.5 * light.skylight, shine * light.transmittance, light.haze * thinness(hit));
}

// Two generations of eddies are alive at once, each sheared only for its own short life. The younger
// spreads over the older as one cloud covers another, so that neither shows through.
fn eddies(first: vec2f, second: vec2f, level: f32, share: f32) -> vec4f {
    let a = textureSampleLevel(eddy_map, wrapping, first, level) - 0.5;
    let b = textureSampleLevel(eddy_map, wrapping, second, level) - 0.5;
    return mix(a, b, saturate(0.5 + 5.0 * (share - 0.5) + 2.5 * (b.a - a.a)));
}

// Within 0.002 of a cosine and a sine, for far less work.
fn rough_turn(angle: f32) -> vec2f {
    let turns = fract(angle / TURN + vec2f(0.75, 0.5)) - 0.5;
    let arc = turns * (8.0 - 16.0 * abs(turns));
    return arc * (0.775 + 0.225 * abs(arc));
}

// Mercator's map keeps eddies round, until a polar one takes over. Returns squares, and their stretch.
fn chart(lon: f32, mercator: f32, across: f32, is_polar: bool) -> vec3f {
    let polar = vec3f(rough_turn(lon) * across, 1.0) * 0.95;
    return select(vec3f(lon, 1.35 * mercator, 1.2 / across), polar, is_polar) * (SQUARES / TURN);
}

struct Cloud {
    albedo: vec3f,
    // Eastward and northward.
    slope: vec2f,
}

fn cloud(point: vec3f, footprint: f32) -> Cloud {
    let across = max(length(point.xy), 1e-5);
    let lon = atan2(point.y, point.x);
    var lat = atan2(point.z, across * body.stretch);
    var mercator = log((1.0 + abs(point.z)) / across) * sign(point.z);
    var from_pole = across;
    if HAS_HEXAGON {
        let off = (lat - deck.spot_turn.w) / 0.13;
        let wave = rough_turn(6.0 * lon).x;
        let bulge = (0.05 * wave + 0.02 * wave * wave) / (1.0 + off * off * off * off);
        lat += (0.25 * TURN - lat) * bulge;
        from_pole *= 1.0 - bulge;
    }
    let row = (0.5 + 2.0 * lat / TURN) * f32(textureDimensions(belts).x - 1u);
    let drifts = textureLoad(belts, vec2u(u32(row + 0.5), 0u), 0);
    let belt = mix(textureLoad(belts, vec2u(u32(row), 1u), 0), textureLoad(belts, vec2u(u32(ceil(row)), 1u), 0), fract(row));

    // Each generation changes chart at its own latitude, where the other covers for it.
    let seams = abs(point.z) - vec2f(0.8, 0.9);
    let covered = saturate(1.0 - abs(seams) * 22.0);
    let share = mix(mix(deck.lives.z, 1.3, covered.x), -0.3, covered.y);
    let first = chart(lon - belt.y * deck.lives.x, mercator, from_pole, seams.x > 0.0);
    let second = chart(lon - belt.y * deck.lives.y, mercator, from_pole, seams.y > 0.0);
    var squares = vec4f(first.xy, second.xy) + deck.shifts;
    var turbulence = belt.z;
    var second_map = vec2f(lon / TURN - drifts.z - drifts.w, lat);
    var second_share = belt.x;
    var tint = deck.albedo.rgb;
    if HAS_SPOT {
        let within = vec2f((fract((lon - deck.spot.x) / TURN + 0.5) - 0.5) * TURN, lat - deck.spot.y) / deck.spot.zw;
        let out = length(within);
        let turned = mat2x2f(deck.spot_turn.x, -deck.spot_turn.y, deck.spot_turn.y, deck.spot_turn.x) * within;
        let is_in = out < 1.0;
        second_map = select(second_map, vec2f((deck.spot_turn.z + turned.x * deck.spot.z) / TURN, deck.spot.y + turned.y * deck.spot.w), is_in);
        second_share = select(second_share, smoothstep(0.32, 0.55, 1.0 - out), is_in);
        // Its own eddies are drawn out into a spiral.
        let spiral = rough_turn(7.0 * out);
        squares = select(squares, (mat2x2f(spiral, vec2f(-spiral.y, spiral.x)) * turned * 0.13).xyxy, is_in);
        turbulence = select(turbulence, 0.7 * saturate(3.0 * out + 0.3), is_in);
        turbulence *= saturate(abs(out - 1.0) * 7.0);
        tint *= mix(vec3f(1.0), deck.spot_tint.rgb, smoothstep(0.1, 0.38, 1.0 - out));
    }

    var level = log2(footprint * first.z * f32(textureDimensions(eddy_map).x));
    var sum = vec4f(0.0);
    var strength = turbulence;
    for (var octave = 0.0; octave < OCTAVES; octave += 1.0) {
        let eddy = eddies(squares.xy, squares.zw, level, share);
        // Eddies under a few pixels across are left out, so that no scale arrives with a jump.
        sum += eddy * strength * saturate(0.4 * (5.5 - level)) * vec4f(1.0, 1.0, 1.0, exp2(-octave));
        // Finer ones ride on the larger, and gather along their fronts.
        strength = turbulence * (0.5 + 2.6 * length(eddy.yz));
        squares = squares * FINER + eddy.a * vec4f(0.1, 0.25, 0.1, 0.25);
        level += log2(FINER);
    }

    // The eddies stir the map, which draws its blurred edges out into filaments.
    let stirred = vec2f(0.0009 * sum.w, 0.011 * sum.x);
    let map_level = log2(footprint * f32(textureDimensions(cloud_map).y) * 2.0 / TURN) - 0.3;
    let to_map = vec2f(1.0, -2.0 / TURN);
    let limit = vec2f(1e9, 0.497);
    let a = clamp((vec2f(lon / TURN - drifts.x - drifts.y, lat) + stirred) * to_map, -limit, limit) + 0.5;
    let b = clamp((second_map + stirred) * to_map, -limit, limit) + 0.5;
    var root = textureSampleLevel(cloud_map, wrapping, a, map_level).rgb;
    if HAS_CURRENTS {
        root = mix(root, textureSampleLevel(cloud_map, wrapping, b, map_level).rgb, second_share);
    }
    // From afar, the map's own eddies are enough.
    let contrast = deck.eddy_tint.w * mix(1.0, 2.2, saturate(0.3 - 0.4 * map_level));
    return Cloud(tint * root * root * exp(deck.eddy_tint.rgb * (contrast * sum.x)), sum.yz * deck.eddy_tint.w);
}

fn past_rings(point: vec3f) -> f32 {
    let height = point.z / body.stretch;
    // Near equinox the shadow is thinner than a pixel, so it is drawn wider and paler.
    let drawn_sine = max(abs(body.to_sun.z), 2.6 * length(vec2f(dpdx(height), dpdy(height))) + 1e-5);
    let sun_sine = select(-drawn_sine, drawn_sine, body.to_sun.z > 0.0);
    let along = -height / sun_sine;
    let radius = length(point.xy + body.to_sun.xy * along);
    let penumbra = 1.5 * abs(along) * body.penumbra / abs(sun_sine);
    let km = 1e-3 * deck.eye.w;
    let footprint = length(vec3f(dpdx(radius), dpdy(radius), penumbra)) * km;
    let matter = ring_matter(ring_table, smoothly, deck.ring_table, radius * km, footprint);
    return 1.0 - (1.0 - ring_transmittance(matter, body.to_sun.z)) * step(0.0, along) * abs(body.to_sun.z) / drawn_sine;
}

fn lightning(point: vec3f) -> vec3f {
    let apart = mat4x4f(vec4f(point, 0.0), vec4f(point, 0.0), vec4f(point, 0.0), vec4f(point, 0.0)) - deck.flashes;
    let spread = vec4f(dot(apart[0], apart[0]), dot(apart[1], apart[1]), dot(apart[2], apart[2]), dot(apart[3], apart[3]));
    return dot(deck.flash_light, 1.0 / (spread * spread * spread + 1e-30)) * vec3f(0.8, 0.95, 1.5);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let hit = meet(in.direction);
    let cover = saturate(0.5 + hit.inside / frame.pixel_rad);
    var passed = 1.0;
    if RINGED {
        passed = select(1.0, past_rings(hit.point), deck.ringshine_tint.g > 0.0);
    }
    let up = normalize(rounded(hit.point));
    let sun_sine = dot(up, body.to_sun);
    if SHADOW_ALONE {
        return vec4f(0.0, 0.0, 0.0, cover * deck.cells.w * (1.0 - passed) * saturate(1.0 + 8.0 * sun_sine));
    }
    let cloud = cloud(hit.point, hit.range * frame.pixel_rad * pow(hit.eye_cosine + 0.01, -0.65));

    // Bright clouds stand higher, which shows as relief under a low Sun.
    let east = vec3f(-up.y, up.x, 0.0) / max(length(up.xy), 1e-5);
    let relief = -0.9 * dot(cloud.slope, vec2f(dot(east, body.to_sun), dot(cross(up, east), body.to_sun)));
    let tilted = sun_sine + relief * saturate(0.25 + 6.0 * sun_sine);
    // The haze carries a little light round the terminator.
    let lit = 0.5 * (tilted + sqrt(tilted * tilted + 0.0006)) * saturate(1.0 + 12.0 * sun_sine);
    let minnaert = lit * pow((lit + 0.03) * (hit.eye_cosine + 0.03), deck.albedo.w - 1.0);
    let shade = eclipse_at(hit.point * vec3f(1.0, 1.0, 1.0 / body.stretch) * deck.eye.w);

    var shine = in.shine;
    if RINGED {
        shine += ringshine(hit.point);
    }
    if HAS_LIGHTNING {
        shine += lightning(hit.point);
    }
    let light = cloud.albedo * (in.sunlight * shade.direct * (minnaert * passed) + shine);
    let haze = in.haze / thinness(hit) * smoothstep(-0.11, 0.03, sun_sine) * shade.diffuse * mix(1.0, passed, 0.95);
    return vec4f(clamp(light + haze, vec3f(0.0), vec3f(BRIGHTEST)), 1.0) * cover;
}
