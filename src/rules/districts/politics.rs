//! Steps 1, 2 and 5: the weather, the wavering provinces, and the Scots.

use super::army::{self, Nation};
use super::{Activity, Army, Clash, PRINCE, Posture, QUEEN, Roll, Temper, Umpire, War, seat};
use crate::files::words;
use crate::map::Hex;
use crate::rules::contest::{Side, Topic};

impl War {
    pub(super) fn open_the_month(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        if self.first_month.is_none() {
            let die = umpire.die(12, Roll::Start, QUEEN);
            (self.month, self.last_month) =
                (self.month.plus(die as i32 - 1), self.last_month.plus(die as i32 - 1));
            (self.first_month, umpire.date) = (Some(self.month), self.month.date().label);
            umpire
                .tell(Topic::Calendar, format!("The war begins in {}.", self.month.name()))
                .why(format!("D12: {die}."));
        }
        let mut skies = Vec::new();
        let regions =
            self.regions.iter_mut().map(|it| (&*it.name, seat(&board, it.capital), &mut it.weather));
        for (place, hex, weather) in regions.chain([("the sea", Hex::new(0, 0), &mut self.sea_weather)]) {
            let die = umpire.roll(6, Roll::Weather, QUEEN, hex);
            *weather = board.tables.weather[self.month.season() as usize][die as usize - 1];
            skies.push((*weather as u8, weather.name(), place, die));
        }
        let dice = words::list(skies.iter().map(|(.., place, die)| format!("{place} {die}")));
        skies.sort();
        let foul = skies.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike[0].0 > 0);
        let foul: Vec<_> = foul
            .map(|alike| format!("{} over {}", alike[0].1, words::list(alike.iter().map(|it| it.2))))
            .collect();
        let text = if foul.is_empty() { "The weather is clear everywhere".into() } else { foul.join("; ") };
        umpire.tell(Topic::Weather, text + ".").why(format!("D6: {dice}."));
        for army in &mut self.armies {
            army.sick = 0;
            army.is_unpaid = false;
            army.is_baulked = false;
            army.moves = 0;
        }
    }

    pub(super) fn court_the_provinces(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        for at in 0..self.regions.len() {
            let region = &mut self.regions[at];
            if region.temper != Temper::Wavering || region.allegiance.is_some() {
                continue;
            }
            let hex = seat(&board, region.capital);
            let mut why = Vec::new();
            let politicians =
                Side::BOTH.into_iter().filter(|&side| self.causes[side].activity == Activity::Political);
            for only in [None].into_iter().chain(politicians.map(Some)) {
                let dice = Side::BOTH.map(|side| umpire.roll(6, Roll::Alignment, side, hex));
                let gainer = if dice[PRINCE] > dice[QUEEN] { PRINCE } else { QUEEN };
                let is_decided = region.leaning.iter().any(|&total| total >= board.tables.alignment_total);
                if !is_decided && only.is_none_or(|side| side == gainer) {
                    region.leaning[gainer] += dice[0].abs_diff(dice[1]);
                }
                let again = only
                    .map(|side| format!(", which only {} can gain by", board.name(side)))
                    .unwrap_or_default();
                why.push(format!(
                    "D6: {} {}, {} {}{again}.",
                    board.name(QUEEN),
                    dice[0],
                    board.name(PRINCE),
                    dice[1]
                ));
            }
            let [queen, prince] = region.leaning;
            let total = board.tables.alignment_total;
            match Side::BOTH.into_iter().find(|&side| region.leaning[side] >= total) {
                Some(side) => {
                    let text = format!("{} declares for {}.", region.name, board.name(side));
                    umpire
                        .tell(Topic::Politics, text)
                        .at(hex)
                        .grave()
                        .whys(why)
                        .why(format!("It was first to {total}."));
                    self.align(umpire, at, side);
                }
                None => {
                    let text = format!(
                        "Support in {}: {queen} for {}, and {prince} for {}.",
                        region.name,
                        board.name(QUEEN),
                        board.name(PRINCE)
                    );
                    umpire.tell(Topic::Politics, text).at(hex).whys(why);
                }
            }
        }
    }

    fn align(&mut self, umpire: &mut Umpire, region: usize, side: Side) {
        self.regions[region].allegiance = Some(side);
        self.causes[side].ships += umpire.board.tables.provincial_ships;
        let unsubdued = self.districts.iter_mut().filter(|it| it.region == region && it.holder.is_none());
        unsubdued.for_each(|district| district.holder = Some(side));
        let capital = self.regions[region].capital;
        if self.is_home(capital, side) && self.enemies_in(capital, side).next().is_some() {
            self.muster(umpire, region, side);
            self.clashes.push(Clash { attacker: side, district: capital });
        }
    }

    /// The garrisons of an aligned province become its army.
    pub(super) fn muster(&mut self, umpire: &mut Umpire, region: usize, side: Side) {
        let ours = self.districts.iter_mut().filter(|it| it.region == region && it.holder == Some(side));
        let units: Vec<_> = ours.flat_map(|district| std::mem::take(&mut district.garrison)).collect();
        let points = army::points(&units);
        let province = &mut self.regions[region];
        province.has_mustered = true;
        let capital = province.capital;
        let army =
            Army::new(format!("Army of {}", province.name).into(), side, Nation::English, capital, units);
        let posture = self.causes[side].newcomers;
        let at = self.enlist(Army { home: Some(region), posture, ..army });
        let text = format!("The garrisons combine as the {}, of {points} BP.", self.armies[at].name);
        let hex = seat(&umpire.board, capital);
        umpire.tell(Topic::Recruits, text).at(hex).notable();
    }

    pub(super) fn court_the_scots(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let Some(scots) = self.regions.iter().find(|region| region.temper == Temper::Scots) else { return };
        let before = scots.allegiance;
        let hex = seat(&board, scots.capital);
        if self.causes[QUEEN].activity != Activity::Political || before == Some(QUEEN) {
            return;
        }
        let throw = umpire.throw(3, Roll::Scots, QUEEN, hex);
        let tables = &board.tables;
        let (after, text) = match throw.total() {
            total if total >= tables.scots_change_from => (Some(QUEEN), "The Scots change sides."),
            total if total >= tables.scots_neutral_from && before.is_some() => {
                (None, "The Scots declare themselves neutral.")
            }
            _ => (before, "Talks with the Scots come to nothing."),
        };
        let why = format!(
            "3D6: {throw}. They are neutral on {}, and change sides on {}.",
            tables.scots_neutral_from, tables.scots_change_from
        );
        let telling = umpire.tell(Topic::Politics, text).at(hex).why(why);
        if after != before {
            telling.grave();
            self.turn_the_scots(umpire, before, after);
        }
    }

    fn turn_the_scots(&mut self, umpire: &mut Umpire, before: Option<Side>, after: Option<Side>) {
        let board = umpire.board.clone();
        let scottish: Vec<_> = (0..self.districts.len())
            .filter(|&at| self.region_of(at).temper == Temper::Scots && self.districts[at].holder == before)
            .collect();
        scottish.iter().for_each(|&at| self.districts[at].holder = after);
        let stores = self.depots.iter_mut().filter(|depot| scottish.contains(&depot.district));
        stores.for_each(|depot| depot.side = after.unwrap_or(depot.side));
        self.regions.iter_mut().filter(|it| it.temper == Temper::Scots).for_each(|it| it.allegiance = after);
        let ships = board.tables.provincial_ships;
        before
            .into_iter()
            .for_each(|side| self.causes[side].ships = self.causes[side].ships.saturating_sub(ships));
        after.into_iter().for_each(|side| self.causes[side].ships += ships);
        let scots: Vec<_> =
            (0..self.armies.len()).filter(|&at| self.armies[at].nation == Nation::Scots).collect();
        scots
            .iter()
            .for_each(|&at| (self.armies[at].side, self.armies[at].posture) = (after, Posture::Passive));
        for at in scots {
            let district = self.armies[at].district;
            let is_shared =
                |district| self.armies.iter().any(|it| it.district == district && it.side != after);
            match after {
                _ if !is_shared(district) => {}
                Some(attacker) => self.clashes.push(Clash { attacker, district }),
                None => {
                    let away = board.provinces.distances([district], |_| true);
                    let free = (0..away.len()).filter(|&to| away[to].is_some() && !is_shared(to));
                    match free.min_by_key(|to| (away[*to], !scottish.contains(to))) {
                        Some(to) => self.withdraw(umpire, at, to, "parts from its allies, for"),
                        None => self.armies[at].units.clear(),
                    }
                }
            }
        }
    }
}
