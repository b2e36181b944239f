//! How the war stood at the end of each week, for charts and the replay. It holds secrets until the war is over.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::calendar::Date;
use super::measures::Points;
use super::pieces::Kind;
use super::world::Theatre;
use crate::campaign::CountryId;
use crate::files::words::Name;
use crate::map::Hex;

/// A force in the field, with its points or ships. It is a tuple to keep saves small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark(pub CountryId, pub Kind, pub Name, pub Hex, pub Points);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    pub date: Date,
    /// By fortress.
    pub holders: Vec<CountryId>,
    /// By country.
    pub serving: Vec<Points>,
    pub marks: Vec<Mark>,
}

/// The first page of a new campaign is the position at its start.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chronicle(pub Vec<Page>);

pub fn write(t: Theatre, mut chronicle: ResMut<Chronicle>) {
    let mut serving = vec![Points::ZERO; t.board.countries.len()];
    let mut marks = Vec::new();
    for id in t.counters() {
        let force = t.force(id);
        serving[id.country().index()] += force.troops.points();
        if !force.banner.is_garrison {
            marks.push(Mark(
                id.country(),
                t.kind(id),
                force.banner.name.clone(),
                force.post.hex,
                t.strength(&[id]).rounded(),
            ));
        }
    }

    chronicle.0.push(Page { date: t.cursor.date, holders: t.war.holders(), serving, marks });
}
