//! Each pass's WGSL, joined with the shared files that it uses.

use std::borrow::Cow;

use super::specialise::specialised;

pub struct Shader {
    pub name: &'static str,
    /// Names and texts.
    files: &'static [(&'static str, &'static str)],
}

impl Shader {
    pub fn source(&self) -> String {
        let text = |&(name, built_in): &(&str, &'static str)| match cfg!(feature = "assets-from-disk") {
            true => {
                Cow::from(std::fs::read_to_string(format!("shaders/{name}.wgsl")).expect("run in a checkout"))
            }
            false => built_in.into(),
        };
        self.files.iter().map(text).collect()
    }

    pub fn compile(&self, gpu: &super::Gpu, constants: &[(&str, f64)]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Naga(Cow::Owned(specialised(&self.source(), constants)));
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}

macro_rules! shaders {
    ($($constant:ident = $name:literal $(+ $used:literal)*;)*) => {
        $(pub const $constant: Shader = Shader {
            name: $name,
            files: &[$(($used, shaders!(@text $used)),)* ($name, shaders!(@text $name))],
        };)*
        #[cfg(test)]
        const ALL: &[Shader] = &[$($constant),*];
    };
    (@text $name:literal) => {
        if cfg!(feature = "assets-from-disk") { "" } else { include_str!(concat!("../../shaders/", $name, ".wgsl")) }
    };
}

shaders! {
    TERRAIN = "terrain" + "lib/lattice" + "lib/fracture" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather" + "sea" + "cities";
    ROCKS = "rocks" + "lib/lattice" + "lib/fracture" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather";
    PLANTS = "plants" + "lib/plant" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather";
    PLANT_CASTERS = "plant_casters" + "lib/plant" + "lib/placement" + "casters";
    CLOUD_SHEET = "cloud_sheet" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather" + "cities";
    CLOUD_VOLUME = "cloud_volume" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather" + "cities" + "lib/screen" + "drawn";
    OCCLUSION = "occlusion" + "lib/screen" + "frame" + "drawn";
    MERGE = "merge" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "lib/screen" + "drawn";
    CASTERS = "casters" + "lib/placement";
    SHIPS = "ships" + "lib/hull" + "lib/placement" + "frame";
    SHIP_CASTERS = "ship_casters" + "lib/hull" + "lib/placement" + "casters";
    SHIP_CLOUDS = "ship_clouds" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "frame" + "body" + "daylight" + "weather";
    SKY = "sky" + "lib/air" + "lib/eclipse" + "frame" + "body";
    DECK = "deck" + "lib/air" + "lib/eclipse" + "lib/surface" + "lib/film" + "lib/placement" + "lib/ring" + "frame" + "body" + "daylight";
    RIM = "rim" + "lib/air" + "lib/eclipse" + "lib/ring" + "frame" + "body";
    RINGS = "rings" + "lib/air" + "lib/eclipse" + "lib/lattice" + "lib/ring" + "frame" + "body";
    AURORA = "aurora" + "frame";
    BOULDERS = "boulders" + "lib/air" + "lib/eclipse" + "lib/lattice" + "lib/ring" + "frame" + "body";
    PLUME = "plume" + "lib/air" + "lib/eclipse" + "lib/lattice" + "lib/ring" + "frame" + "body";
    POINTS = "points" + "frame";
    GALAXY = "galaxy" + "lib/srgb" + "frame" + "heavens" + "cells";
    MILKY_WAY = "milky_way" + "lib/srgb" + "frame" + "heavens" + "cells";
    DEEP_SKY = "deep_sky" + "lib/srgb" + "frame";
    BELT = "belt" + "frame";
    ORBITS = "orbits" + "frame";
    GUIDE_STROKES = "guide_strokes" + "guides";
    GUIDE_FILLS = "guide_fills" + "guides";
    SUN = "sun" + "lib/lattice" + "frame" + "star";
    CORONA = "corona" + "lib/lattice" + "frame" + "star";
    GLARE = "glare" + "lib/lattice";
    COMETS = "comets";
    COMET_HAZE = "comet_haze";
    BENT_SKY = "bent_sky" + "lib/srgb" + "frame" + "heavens" + "cells" + "warp";
    BENT_PLATE = "bent_plate" + "frame" + "patches" + "warp";
    ACCRETION = "accretion" + "lib/lattice" + "lib/luminance" + "frame" + "patches" + "warp";
    OVERLAY = "overlay";
    BLOOM = "bloom" + "lib/screen" + "lib/luminance";
    STITCH = "stitch" + "lib/screen";
    DEFOCUS = "defocus" + "lib/screen";
    SHUTTER = "shutter" + "lib/screen";
    STRETCH = "stretch" + "lib/screen";
    DEVELOP = "develop" + "lib/luminance" + "lib/film" + "lib/tone" + "lib/lattice";
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{front::wgsl, valid};

    use super::*;

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        for shader in ALL {
            let (name, source) = (shader.name, &shader.source());
            let module = wgsl::parse_str(source)
                .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(source)));
            let mut validator =
                valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
            assert!(validator.validate(&module).is_ok(), "{name}: {:?}", validator.validate(&module).err());
        }
    }
}
