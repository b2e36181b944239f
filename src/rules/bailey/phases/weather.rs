//! Phase 2. The weather is rolled once for each country. A force keeps the weather of its starting hex all week.

use bevy_ecs::prelude::*;

use crate::campaign::CountrySet;
use crate::map::Hex;
use crate::rules::bailey::events::Event;
use crate::rules::bailey::roll::RollPurpose;
use crate::rules::bailey::world::{PhaseContext, WeatherByCountry};

pub fn roll(mut t: PhaseContext, mut skies: ResMut<WeatherByCountry>) {
    let board = t.board.clone();
    let row = &board.tables.weather[t.cursor.date.season()];
    for country in board.country_ids() {
        let die = t.d10(RollPurpose::Weather, country, Hex::new(0, 0));
        let weather = row.on(die);
        skies.0[country.index()] = weather;
        t.record(None, CountrySet::ALL, Event::Weather { country, die, weather });
    }
}
