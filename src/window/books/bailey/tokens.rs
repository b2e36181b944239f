//! What each counter stands for and says, before it has a place on the screen.

use super::itinerary;
use super::seat::Seat;
use crate::campaign::CountryId;
use crate::chart::{self, Point};
use crate::files::words::Name;
use crate::map::Hex;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::chronicle::Mark;
use crate::rules::bailey::knowledge::{Sighting, Strength};
use crate::rules::bailey::pieces::{Arm, Craft, Force, ForceId, Kind, Supply};
use crate::rules::bailey::{View, report};
use crate::window::counter_art::Face;

#[derive(Clone, Debug)]
pub struct Token {
    pub country: CountryId,
    pub kind: Kind,
    pub hex: Hex,
    /// The middle of its hex, unless it is on a river or on the move.
    pub at: Point,
    /// An enemy has neither.
    pub force: Option<ForceId>,
    pub name: Option<Name>,
    pub caption: String,
    pub strength: String,
    pub description: String,
    pub is_inside: bool,
    pub is_cavalry: bool,
    /// This is where it was last seen.
    pub is_stale: bool,
    pub is_in_trouble: bool,
    /// At a fortress of its own country, whose emblem it may as well cover.
    pub is_at_home: bool,
    /// It came into its hex from the west, and lies on that side of any enemy.
    pub faces_east: bool,
}

/// Every counter that the seat knows of.
pub fn of(seat: &Seat) -> Vec<Token> {
    // A garrison that is out of sight is taken for granted, unless its strength is known.
    let is_news =
        |it: &&Sighting| it.kind != Kind::Garrison || it.in_sight || it.strength != Strength::Unknown;
    let enemies =
        seat.view.sightings.iter().filter(is_news).map(|sighting| Token::enemy(&seat.view, sighting));
    enemies.chain(seat.forces.iter().map(|force| Token::friend(&seat.view, force))).collect()
}

/// The word that tells it from its country's other forces.
fn short(name: &str) -> &str {
    let is_telling =
        |word: &&str| !["Army", "Corps", "Fleet", "Flotilla", "Squadron", "Troops"].contains(word);
    name.split(' ').rfind(is_telling).unwrap_or(name)
}

impl Token {
    /// One of which nothing more is known.
    pub fn plain(board: &Board, country: CountryId, kind: Kind, name: Option<Name>, hex: Hex) -> Self {
        let nation = board.country(country);
        Self {
            country,
            kind,
            hex,
            at: chart::centre(hex),
            force: None,
            caption: name.as_deref().map_or(&*nation.name, short).into(),
            description: name.as_ref().map_or(format!("{} {}.", nation.adjective, kind.noun()), |name| {
                format!("{name} ({}).", nation.name)
            }),
            strength: if name.is_some() { String::new() } else { "?".into() },
            name,
            is_inside: kind == Kind::Garrison,
            is_cavalry: false,
            is_stale: false,
            is_in_trouble: false,
            is_at_home: false,
            faces_east: false,
        }
    }

    pub fn from_history(board: &Board, Mark(country, kind, name, hex, size): &Mark) -> Self {
        let strength = if *kind == Kind::Fleet { format!("{size} sail") } else { size.to_string() };
        Self { strength, ..Self::plain(board, *country, *kind, Some(name.clone()), *hex) }
    }

    pub fn friend(View { board, war, .. }: &View, force: &Force) -> Self {
        let plain = Self::plain(
            board,
            force.country(),
            force.kind(&board.tables),
            Some(force.name().clone()),
            force.hex(),
        );
        let whereabouts = match force.post {
            post if post.aboard.is_some() => ", aboard ship",
            post if post.inside_walls && !force.banner.is_garrison => ", inside the walls",
            _ => "",
        };
        Self {
            at: itinerary::place_of(force),
            force: Some(force.id()),
            is_at_home: board
                .map
                .fortress_at(force.hex())
                .is_some_and(|id| war.fortress(id).holder == force.country()),
            faces_east: force.march.came_from.is_some_and(|from| from.column < force.hex().column),
            caption: force
                .banner
                .commanders
                .first()
                .map_or(plain.caption.clone(), |chief| short(&chief.name).into()),
            strength: match force.craft {
                Craft::Fleet { ships } => format!("{ships} sail"),
                _ if force.troops.0.is_empty() => String::new(),
                _ => force.points().rounded().to_string(),
            },
            description: format!(
                "{} ({}): {}{whereabouts}.",
                force.name(),
                board.country(force.country()).name,
                force.size()
            ),
            is_cavalry: force.troops.count(Arm::Horse) == force.troops.0.len(),
            is_in_trouble: force.condition.supply != Supply::Full || force.condition.compulsion.is_some(),
            ..plain
        }
    }

    fn enemy(view: &View, sighting: &Sighting) -> Self {
        let plain = Self::plain(&view.board, sighting.country, sighting.kind, None, sighting.hex);
        let adjective = &view.board.country(sighting.country).adjective;
        let inside =
            if sighting.inside_walls && sighting.kind != Kind::Garrison { ", inside the walls" } else { "" };
        let seen = sighting.date;
        Self {
            caption: if sighting.in_sight {
                plain.caption.clone()
            } else {
                format!("{} {}", &seen.season().spelling()[..3], seen.week())
            },
            strength: match &sighting.strength {
                Strength::Declared { points, date, .. } | Strength::Estimated { points, date }
                    if view.date.weeks_since(*date) > 1 =>
                {
                    format!("({})", points.rounded())
                }
                Strength::Declared { points, .. } => points.rounded().to_string(),
                Strength::Estimated { points, .. } => format!("c. {points}"),
                Strength::Included { .. } => String::new(),
                Strength::Ships { ships, .. } => format!("{ships} sail"),
                Strength::Unknown => "?".into(),
            },
            description: format!(
                "{adjective} {}{inside}: {}.",
                sighting.kind.noun(),
                report::sighting_notes(sighting)
            ),
            is_inside: sighting.inside_walls || plain.is_inside,
            is_stale: !sighting.in_sight,
            ..plain
        }
    }
}

impl Token {
    pub fn face(&self) -> Face<'_> {
        let Self { is_stale, is_inside, is_in_trouble, .. } = *self;
        let device = self.kind.device(self.is_cavalry);
        Face { device, caption: &self.caption, strength: &self.strength, is_stale, is_inside, is_in_trouble }
    }
}
