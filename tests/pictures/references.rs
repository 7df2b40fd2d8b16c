//! Small copies of some shots, which a change must not alter unawares. `LANDFALL_REDRAW=1` replaces them.

use image::imageops::thumbnail;

use super::*;

const SHOTS: [&str; 6] = ["blue-marble", "himalaya", "sea-sunset", "taurus-littrow", "gale-sunset", "saturn"];

#[test]
fn the_shots_look_as_they_did() {
    let mut studio = Studio::new(Tier::Low);
    let lines = include_str!("../../tools/shots.txt").lines().filter_map(|line| line.split_once(' '));
    let views: Vec<_> = lines.filter(|(name, _)| SHOTS.contains(name)).collect();
    assert_eq!(views.len(), SHOTS.len());
    for (name, view) in views {
        // Shrinking leaves out the single pixels in which drivers differ.
        let drawn = thumbnail(&studio.picture(view, Framing::whole(SIZE)), SIZE.x / 3, SIZE.y / 3);
        let path = format!("{}/tests/fixtures/shots/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("LANDFALL_REDRAW").is_some() {
            drawn.save(&path).unwrap();
        }
        let difference = mean_difference(&drawn, &image::open(&path).unwrap().into_rgb8());
        assert!(difference < 2.0, "{name} differs by {difference} of 255");
    }
}
