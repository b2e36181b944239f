//! The villagers' response to troops that enter their town.

use super::band::add_men;
use super::tables::Response;
use super::{KING, REBELS, Roll, Troops, Umpire, War};
use crate::files::words;
use crate::map::Hex;
use crate::rules::contest::{Side, Sum, Topic};

impl War {
    pub(super) fn enter_town(&mut self, umpire: &mut Umpire, band: u32, hex: Hex) {
        let board = umpire.board.clone();
        let at = self.index_of(band);
        let tables = &board.tables;
        let side = self.bands[at].side;
        let town = board.map.name_of(hex);
        let modifier = if hex == board.sides[KING].capital { tables.capital_modifier } else { 0 };
        let roll = Sum::of([umpire.roll(100, Roll::Response, side, hex)]).plus(modifier, "the capital");
        let row = tables.responses[side].iter().find(|(highest, _)| roll.total() <= *highest);
        let name = self.bands[at].name.clone();
        let mut why = format!("D100: {roll}.");
        let men = |count: u32, one, many| words::count(count as usize, one, many);
        let mut villagers = Vec::new();
        let text = match row.map_or(Response::Nothing, |row| row.1) {
            Response::Join(count) => {
                self.recruit(at, count, tables.unit_size, &town);
                format!("At {town}, {} {name}.", men(count, "man joins", "men join"))
            }
            Response::Nothing => format!("{town} pays {name} no heed."),
            Response::Desert(count) => {
                let gone = count.min(self.bands[at].men());
                for _ in 0..gone {
                    self.bands[at]
                        .squads
                        .iter_mut()
                        .rfind(|squad| squad.men > 0)
                        .into_iter()
                        .for_each(|squad| squad.men -= 1);
                }
                format!("At {town}, {} {name}.", men(gone, "man deserts", "men desert"))
            }
            Response::Fight => {
                let (base, faces) = tables.villagers;
                let die = umpire.roll(faces, Roll::Villagers, side, hex);
                add_men(&mut villagers, Troops::Villagers, base + die, tables.unit_size);
                why += &format!(" {base} + D{faces}: {die}.");
                format!("At {town}, {} villagers take up arms against {name}.", base + die)
            }
        };
        umpire.tell(Topic::Recruits, text).at(hex).notable().why(why);
        if villagers.is_empty() {
            self.look_for_the_crown(umpire, side, hex);
        } else {
            self.open_an_encounter(umpire, hex, side, villagers);
        }
    }

    /// Recruits fill any empty saddles. The rest go on foot, in a band of their own if need be.
    fn recruit(&mut self, at: usize, mut count: u32, size: u32, town: &str) {
        for squad in self.bands[at].squads.iter_mut().filter(|squad| squad.troops == Troops::Horse) {
            let mounted = count.min(size - squad.men);
            squad.men = squad.men + mounted;
            count = count - mounted;
        }
        let side = self.bands[at].side;
        let hex = self.bands[at].hex;
        let is_afoot = |&at: &usize| {
            self.bands[at].side == side
                && self.bands[at].hex == hex
                && !self.bands[at].is_mounted()
                && !self.bands[at].is_hidden
        };
        let host = match [at].into_iter().chain(0..self.bands.len()).find(is_afoot) {
            _ if count == 0 => return,
            Some(host) => &mut self.bands[host],
            None => self.form_band(&format!("{town} Volunteers"), side, hex, Vec::new()),
        };
        host.has_moved |= host.squads.is_empty();
        add_men(&mut host.squads, Troops::Foot, count, size);
    }

    pub(super) fn look_for_the_crown(&mut self, umpire: &mut Umpire, side: Side, hex: Hex) {
        let board = umpire.board.clone();
        if side == REBELS
            && hex == board.sides[KING].capital
            && self.bands_at(hex, REBELS).any(|band| band.men() > 0)
        {
            umpire.record.places_taken += 1;
            self.end(
                umpire,
                REBELS,
                false,
                format!("{} holds {}, and takes the crown.", board.name(REBELS), board.map.name_of(hex)),
            );
        }
    }
}
