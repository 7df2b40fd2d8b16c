//! Old graphics hardware, and none.

use image::{Rgb, RgbImage};

use super::*;

type Variables<'a> = &'a [(&'a str, &'a str)];

/// Landfall never asks for compute shaders, so this is all that the oldest adapters have.
const OLD: (&str, &str) = ("LANDFALL_LARGEST_TEXTURE", "2048");
const SIDE: u32 = 48;
/// Between them, they draw with every texture that Landfall has.
#[cfg(target_os = "linux")]
const SCENES: [&str; 8] = [
    r#"site = "50.6,20.55", solar_time = "12:00", look = "221,12", fov = 12, hide = "clouds""#,
    r#"site = "46,8", solar_time = "15:00", look = "200,0", ship = "lander""#,
    r#"site = "30,-40", height = "300m", solar_time = "10:00", look = "100,0""#,
    r#"site = "69.55,19.1", time = "2027-03-05T21:00Z", look = "330,20", hide = "clouds""#,
    r#"go = "Milky Way""#,
    r#"go = "Andromeda Galaxy""#,
    r#"go = "Gaia BH1", distance = "20R", show = "accretion-disc""#,
    r#"go = "sun", over = "90,0", distance = "14au", show = "asteroids,orbits""#,
];

impl Home {
    #[track_caller]
    fn output_with(&self, variables: Variables, line: &str) -> Vec<u8> {
        let output = self.command(line).envs(variables.iter().copied()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn doctor(&self, variables: Variables) -> Value {
        serde_json::from_slice(&self.output_with(variables, "doctor --json")).unwrap()
    }

    /// Each view is the fields of a Lua table. One process draws them all.
    fn photos(&self, variables: Variables, views: &[impl AsRef<str>]) -> Vec<RgbImage> {
        let shot = |(index, view): (usize, &str)| {
            format!("view {{ {view} }} photo('{index}.png', {{ width = {SIDE}, height = {SIDE} }})\n")
        };
        let script: String = views.iter().map(AsRef::as_ref).enumerate().map(shot).collect();
        fs::write(self.path("shots.lua"), script).unwrap();
        self.output_with(variables, "run shots.lua --headless --quality low --time 2027-06-01 -o shots");
        let open = |index| image::open(self.path(&format!("shots/{index}.png"))).unwrap().into_rgb8();
        let photos = (0..views.len()).map(open).collect();
        fs::remove_dir_all(self.path("shots")).unwrap();
        photos
    }
}

fn mean(levels: impl ExactSizeIterator<Item = u8>) -> usize {
    let count = levels.len();
    levels.map(usize::from).sum::<usize>() / count
}

#[test]
fn with_2048_pixel_textures_every_body_is_drawn_and_so_is_a_16k_map() {
    let home = Home::new();
    assert_eq!(home.doctor(&[OLD])["largest_texture"], 2048);
    // A strip along the equator, which is far quicker to store than a globe as wide.
    RgbImage::from_pixel(16_384, 512, Rgb([220, 30, 30])).save(home.path("belt.png")).unwrap();
    home.text("import belt.png --body moon --bounds -80,-2.5,80,2.5");

    let names: Vec<_> = Catalogue::built_in().bodies().map(|(_, body)| &body.name).collect();
    let mut views: Vec<_> =
        names.iter().map(|name| format!("go = '{name}', phase = 10, hide = 'stars,labels,orbits'")).collect();
    views.push("site = 'moon:0,0', height = '200km', solar_time = '12:00', look = '0,-90'".into());
    let photos = home.photos(&[OLD], &views);
    for (name, photo) in names.iter().zip(&photos) {
        let middle = image::imageops::crop_imm(photo, SIDE / 2 - 3, SIDE / 2 - 3, 6, 6).to_image();
        assert!(mean(middle.iter().copied()) > 30, "{name}");
    }
    let Rgb([red, green, _]) = photos[names.len()][(SIDE / 2, SIDE / 2)];
    assert!(red > 100 && green < red / 2, "{red}, {green}");
}

#[cfg(target_os = "linux")]
const NO_VULKAN: [(&str, &str); 2] = [("VK_DRIVER_FILES", "/dev/null"), ("VK_ICD_FILENAMES", "/dev/null")];

#[test]
#[cfg(target_os = "linux")]
fn with_no_vulkan_an_old_opengl_draws_the_same_pictures() {
    let (home, variables) = (Home::new(), [NO_VULKAN[0], NO_VULKAN[1], OLD]);
    assert_eq!(home.doctor(&variables)["backend"], "gl");
    let (usual, fallen_back) = (home.photos(&[], &SCENES), home.photos(&variables, &SCENES));
    for ((scene, usual), fallen_back) in SCENES.iter().zip(usual).zip(fallen_back) {
        let difference = mean(usual.iter().zip(fallen_back.iter()).map(|(a, b)| a.abs_diff(*b)));
        assert!(usual.iter().any(|&level| level > 60) && difference < 3, "{scene}: {difference}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_a_message_says_what_to_install_and_questions_are_still_answered() {
    let (home, variables) =
        (Home::new(), [NO_VULKAN[0], NO_VULKAN[1], ("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null")]);
    for line in ["doctor", "render -o earth.png"] {
        let output = home.command(line).envs(variables).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1)
                && said.contains("mesa-vulkan-drivers")
                && !said.contains("panic"),
            "{said}"
        );
    }
    assert!(!home.output_with(&variables, "where mars").is_empty());
}

#[test]
fn a_picture_may_be_longer_than_the_largest_texture() {
    let home = Home::new();
    for (size, fov_deg) in [((15_360, 16), 0.05), ((16, 8640), 30.0)] {
        let view =
            format!("--go jupiter --phase 0 --distance 1.5R --fov {fov_deg} --quality low --time 2027-06-01");
        let line = format!("render {view} --size {}x{} -o long.png", size.0, size.1);
        home.output_with(&[("LANDFALL_LARGEST_TEXTURE", "8192")], &line);
        let picture = image::open(home.path("long.png")).unwrap().into_rgb8();
        assert!(picture.dimensions() == size && picture.pixels().all(|pixel| pixel[0] > 20), "{size:?}");
    }
}
