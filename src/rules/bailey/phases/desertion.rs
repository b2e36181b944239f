//! Phase 13. Each force loses deserters, according to its supply, the weather and whose land it is in.

use crate::rules::bailey::events::Event;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::desertion::{DesertionFactors, DesertionRelief};
use crate::rules::bailey::reckoning::losses::Losses;
use crate::rules::bailey::world::PhaseContext;

pub fn desert(mut t: PhaseContext) {
    for id in t.ids() {
        let force = t.force(id);
        let country = id.country();
        let hex = force.post.hex;
        let hardship = DesertionFactors {
            territory: t.war.territory(&t.board, hex, country),
            marched: force.march.has_marched(),
            in_city: t.war.friendly_fortress(&t.board, hex, country).is_some(),
            season: t.cursor.date.season(),
            weather: force.march.weather,
            supply: force.condition.supply,
        };
        let rate = hardship.rate(&t.board.tables);
        let relief = DesertionRelief::of(force.troops, force.banner, &t.board.tables);
        let points = relief.deserters(t.points(id), &rate);
        if points > Points::ZERO {
            t.tell(hex, &[country], Event::Deserted { force: t.party(id), points, rate, relief });
            t.inflict(&[id], Losses { deserted: points, ..Losses::default() }, country);
        }
    }
    t.disband_the_empty();
}
