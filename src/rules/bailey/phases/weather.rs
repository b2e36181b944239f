//! Phase 2. One roll for each country; a force has all week the weather of the hex where it began.

use bevy_ecs::prelude::*;

use crate::campaign::Countries;
use crate::map::Hex;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::roll::Purpose;
use crate::rules::bailey::world::{Skies, Theatre};

pub fn roll(mut t: Theatre, mut skies: ResMut<Skies>) {
    let board = t.board.clone();
    let row = &board.tables.weather[t.cursor.date.season()];
    for country in board.country_ids() {
        let die = t.d10(Purpose::Weather, country, Hex::new(0, 0));
        let weather = row.on(die);
        skies.0[country.index()] = weather;
        t.record(None, Countries::ALL, Event::Weather { country, die, weather });
    }
}
