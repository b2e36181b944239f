//! An encounter from its first card to its last.

use serde::{Deserialize, Serialize};

use super::marching::whereabouts;
use super::tables::Card;
use super::{KING, REBELS, Roll, Squad, Umpire, War};
use crate::files::words;
use crate::map::{Hex, Terrain};
use crate::rules::contest::{Board, Side, Topic};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pause {
    /// It may yet go to the table.
    Opening,
    Card,
    Advance(Side),
    Morale(Side),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Encounter {
    pub hex: Hex,
    pub attacker: Side,
    /// If there are any, they are the defenders.
    pub villagers: Vec<Squad>,
    /// The defenders', until the attackers win a melee.
    pub has_cover: bool,
    /// What is left of it, in no order.
    pub deck: Vec<Card>,
    pub card: Option<Card>,
    pub cards_drawn: u32,
    pub pause: Pause,
}

impl Encounter {
    pub fn is_villagers(&self, side: Side) -> bool {
        side != self.attacker && !self.villagers.is_empty()
    }

    pub fn name<'a>(&self, board: &'a Board<War>, side: Side) -> &'a str {
        if self.is_villagers(side) { "The villagers" } else { board.name(side) }
    }
}

/// Which way along the field a side advances.
pub fn forward(side: Side) -> i32 {
    if side == KING { 1 } else { -1 }
}

impl War {
    /// The side's units in the encounter that still have men.
    pub fn line(&self, side: Side) -> Vec<Squad> {
        let Some(it) = &self.encounter else { return Vec::new() };
        let villagers = it.villagers.iter().filter(|_| side != it.attacker);
        self.bands_at(it.hex, side)
            .flat_map(|band| &band.squads)
            .chain(villagers)
            .filter(|it| it.men > 0)
            .copied()
            .collect()
    }

    /// In the same order.
    pub(super) fn line_mut(&mut self, side: Side) -> Vec<&mut Squad> {
        let Some(it) = &mut self.encounter else { return Vec::new() };
        let bands = self.bands.iter_mut().filter(|band| band.side == side && band.hex == Some(it.hex));
        let villagers = it.villagers.iter_mut().filter(|_| side != it.attacker);
        bands.flat_map(|band| &mut band.squads).chain(villagers).filter(|it| it.men > 0).collect()
    }

    /// Where the side's foremost unit stands.
    pub fn front(&self, side: Side) -> i32 {
        self.line(side).iter().map(|squad| squad.inches * forward(side)).max().unwrap_or(0) * forward(side)
    }

    /// In inches; 0 is contact.
    pub fn range(&self) -> i32 {
        self.front(REBELS) - self.front(KING)
    }

    pub(super) fn fighter<'a>(&self, board: &'a Board<Self>, side: Side) -> &'a str {
        self.encounter.as_ref().map_or("", |encounter| encounter.name(board, side))
    }

    pub(super) fn open_an_encounter(
        &mut self,
        umpire: &mut Umpire,
        hex: Hex,
        attacker: Side,
        villagers: Vec<Squad>,
    ) {
        let board = umpire.board.clone();
        let is_wooded =
            matches!(board.map.terrain(hex), Terrain::Woods | Terrain::Forest | Terrain::HillsAndWoods);
        let has_cover = is_wooded || board.ground.towns.contains(&hex);
        let deck = board.tables.deck.clone();
        let pause = Pause::Opening;
        self.encounter =
            Some(Encounter { hex, attacker, villagers, has_cover, deck, card: None, cards_drawn: 0, pause });
        self.bands.iter_mut().filter(|band| band.hex == Some(hex)).for_each(|band| band.is_hidden = false);
        for (side, inches) in [(KING, 0), (REBELS, board.tables.opening_range)] {
            self.line_mut(side).into_iter().for_each(|squad| squad.inches = inches);
        }
        let host = |side| {
            let men = words::count(self.line(side).iter().map(|it| it.men as usize).sum(), "man", "men");
            format!("{} ({men})", self.fighter(&board, side).replace("The v", "the v"))
        };
        let text = format!(
            "An encounter {}: {} against {}.",
            whereabouts(&board, hex),
            host(attacker),
            host(attacker.other())
        );
        umpire.record.battles += 1;
        umpire
            .tell(Topic::Contact, text)
            .at(hex)
            .notable()
            .whys(has_cover.then(|| "The defenders are in cover.".into()));
    }

    pub(super) fn draw_a_card(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let Some(it) = &mut self.encounter else { return };
        let attacker = it.attacker;
        if it.cards_drawn >= board.tables.most_cards {
            return self.close(umpire, attacker, "Night falls, and the attack is called off");
        } else if it.deck.is_empty() {
            it.deck = board.tables.deck.clone();
        }
        let card =
            it.deck.remove(umpire.roll(it.deck.len() as u32, Roll::Card, attacker, it.hex) as usize - 1);
        (it.card, it.cards_drawn) = (Some(card), it.cards_drawn + 1);
        match card {
            Card::LoyalistsFire => self.fire(umpire, KING),
            Card::RebelsFire => self.fire(umpire, REBELS),
            Card::BothFire => Side::BOTH.into_iter().for_each(|side| self.fire(umpire, side)),
            Card::Melee => self.melee(umpire),
            Card::Morale | Card::Advance => self.take_turns(umpire, None),
        }
    }

    /// Goes through the sides on a card that each must answer, the attacker first, until one has a choice to make.
    pub(super) fn take_turns(&mut self, umpire: &mut Umpire, after: Option<Side>) {
        let Some(it) = self.encounter.clone() else { return };
        let sides = [it.attacker, it.attacker.other()]
            .into_iter()
            .skip(after.map_or(0, |side| 1 + usize::from(side != it.attacker)));
        let mut pause = Pause::Card;
        for side in sides {
            let is_shaken = self.line(side).iter().any(|squad| squad.markers > 0);
            let men = |side| self.line(side).iter().map(|squad| squad.men).sum::<u32>();
            match it.card {
                _ if men(KING) == 0 || men(REBELS) == 0 => {}
                Some(Card::Morale) if is_shaken && self.officers[side] > 0 && !it.is_villagers(side) => {
                    pause = Pause::Morale(side)
                }
                Some(Card::Morale) => self.test_morale(umpire, side, 0),
                _ if !it.is_villagers(side) => pause = Pause::Advance(side),
                _ if men(side) > men(side.other()) && self.can_advance(side) => self.advance(umpire, side),
                _ => {}
            }
            if pause != Pause::Card {
                break;
            }
        }
        self.encounter.iter_mut().for_each(|encounter| encounter.pause = pause);
        if let Some(loser) = Side::BOTH.into_iter().find(|&side| self.line(side).is_empty()) {
            self.close(umpire, loser, "The last of them have run");
        }
    }

    pub(super) fn can_advance(&self, side: Side) -> bool {
        self.line(side).iter().any(|squad| squad.inches != self.front(side.other()))
    }

    pub(super) fn advance(&mut self, umpire: &mut Umpire, side: Side) {
        let board = umpire.board.clone();
        let enemy = self.front(side.other());
        for squad in self.line_mut(side) {
            squad.inches +=
                forward(side) * board.tables.advance[squad.troops as usize].min((enemy - squad.inches).abs());
        }
        let how_far =
            if self.range() == 0 { "into contact".into() } else { format!("to {} inches", self.range()) };
        self.draw_fire(umpire, side, format!("{}: an advance {how_far}.", self.fighter(&board, side)));
    }

    pub(super) fn pull_back(&mut self, umpire: &mut Umpire, side: Side) {
        let text = format!("{}: the order is to pull back.", self.fighter(&umpire.board, side));
        self.draw_fire(umpire, side, text);
        self.close(umpire, side, "The other side has pulled back");
    }

    fn draw_fire(&mut self, umpire: &mut Umpire, side: Side, text: String) {
        let die = umpire.die(100, Roll::Reaction, side);
        let chance = umpire.board.tables.reaction_per_cent;
        umpire.tell(Topic::Battle, text).why(format!("D100: {die}; the enemy fires on {chance} or less."));
        if die <= chance {
            self.fire(umpire, side.other());
        }
    }

    pub(super) fn close(&mut self, umpire: &mut Umpire, loser: Side, reason: &str) {
        let board = umpire.board.clone();
        let winner = loser.other();
        let Some(it) = self.encounter.take() else { return };
        let text = format!(
            "The field {} is left to {}.",
            whereabouts(&board, it.hex),
            it.name(&board, winner).replace("The v", "the v")
        );
        umpire.tell(Topic::Battle, text).at(it.hex).grave().why(format!("{reason}."));
        self.fall_back(umpire, loser, it.hex, loser == it.attacker);
        let victor = self.bands_at(it.hex, winner).find(|band| band.men() > 0).map(|band| band.id);
        match victor.filter(|_| winner == it.attacker && board.ground.towns.contains(&it.hex)) {
            Some(band) if it.villagers.is_empty() => self.enter_town(umpire, band, it.hex),
            Some(_) => self.look_for_the_crown(umpire, winner, it.hex),
            None => {}
        }
    }

    /// The values are those of the form: who held the field, then each side's officers lost and its units' men lost and markers.
    pub(super) fn take_from_the_table(&mut self, umpire: &mut Umpire, values: &[u32]) -> Result<(), String> {
        let mut after = self.clone();
        let winner = Side::BOTH[values[0] as usize];
        let mut rest = values[1..].iter().copied();
        for side in Side::BOTH {
            after.officers[side] -= rest.next().unwrap_or(0);
            for squad in after.line_mut(side) {
                squad.men = squad.men - rest.next().unwrap_or(0);
                squad.markers = rest.next().unwrap_or(0);
            }
        }
        if after.line(winner).is_empty() {
            return Err("the side that holds the field must have a man left".into());
        }
        *self = after;
        self.close(umpire, winner.other(), "Fought on the table");
        Ok(())
    }
}
