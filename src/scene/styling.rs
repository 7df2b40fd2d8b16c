//! How a world's tiles should look now: its season, and how far its relief is exaggerated.

use astro::Epoch;
use terrain::{Season, Styling};

use crate::{
    catalogue::{BodyId, Catalogue},
    sim::Simulation,
};

pub(super) fn styling(sim: &Simulation, body: BodyId, detail: terrain::Detail) -> Styling {
    let has_seasons = sim.catalogue().world(body).is_some_and(|world| world.has_seasons());
    let season = has_seasons.then(|| season(sim.catalogue(), body, sim.viewpoint().epoch));
    Styling {
        season: season.unwrap_or_default(),
        relief: sim.relief_of(body),
        max_density: detail.max_density,
        is_distant: false,
    }
}

fn season(catalogue: &Catalogue, body: BodyId, epoch: Epoch) -> Season {
    let (ephemeris, motion) = (&catalogue.ephemeris, catalogue[body].motion);
    // A moon shares its planet's year.
    let planet = motion.parent().filter(|&parent| parent != astro::Body::Sun).unwrap_or(motion);
    let state = ephemeris.state_from(planet, astro::Body::Sun, epoch);
    let (to_sun, normal) = (-state.position_km, state.position_km.cross(state.velocity_km_s).normalize());
    let equinox = ephemeris.icrf_from_body(motion, epoch).z_axis.cross(normal);
    Season::new(to_sun.dot(normal.cross(equinox)).atan2(to_sun.dot(equinox)), equinox.length())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earths_seasons_begin_on_the_almanacs_dates() {
        let catalogue = Catalogue::built_in();
        let earth = catalogue.id_of(astro::Body::Earth);
        for (date, longitude_deg) in
            [("2027-03-20", 0.0f64), ("2027-06-21", 90.0), ("2027-09-23", 180.0), ("2027-12-22", 270.0)]
        {
            let epoch = astro::time::parse(date, Epoch::J2000).unwrap();
            assert_eq!(
                season(catalogue, earth, epoch),
                Season::new(longitude_deg.to_radians(), 0.398),
                "{date}"
            );
        }
    }
}
