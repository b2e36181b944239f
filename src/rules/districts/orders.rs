//! What a side may do, and how it is offered.

use super::army::Nation;
use super::{Activity, Arm, Army, Posture, Stage, War, name, seat};
use crate::files::words;
use crate::rules::contest::{Board, Offer, Question, Season, Side, chances};

/// Armies go by their ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// By its row in the table of recruits.
    Buy(usize),
    /// With `together`, every army beside it that can make the march goes too.
    March {
        army: u32,
        to: usize,
        together: bool,
    },
    Subjugate(u32),
    TurnBack(u32),
    Join {
        army: u32,
        host: u32,
    },
    Pay(u32),
    Repair(u32),
    BuildDepot(u32),
    Assault(usize),
    Muster(usize),
    Shed(Arm),
    SeekBattle,
    Done,
}

impl War {
    pub(super) fn may_march(&self, board: &Board<Self>, army: &Army, side: Side, to: usize) -> bool {
        let is_ours = |district: usize| self.districts[district].holder == Some(side);
        let is_guarded = self.enemies_in(to, side).next().is_some();
        let is_wintering = self.month.season() == Season::Winter && !self.is_home(army.district, side);
        army.moves > 0
            && !army.is_unpaid
            && board.provinces.neighbours[army.district].contains(&to)
            && match army.posture {
                Posture::Offensive => is_ours(army.district) || is_ours(to) || army.came_from == Some(to),
                Posture::Active if is_guarded => true,
                _ => is_ours(to) && !is_guarded && (is_wintering || army.is_minor),
            }
    }

    /// By their places in the list, that army first.
    pub(super) fn column(&self, board: &Board<Self>, army: u32, to: usize, together: bool) -> Vec<usize> {
        let Some((first, side)) = self.find(army).and_then(|at| Some((at, self.armies[at].side?))) else {
            return Vec::new();
        };
        let follows = |&at: &usize| {
            let other = &self.armies[at];
            together
                && at != first
                && other.district == self.armies[first].district
                && self.may_march(board, other, side, to)
        };
        [first].into_iter().chain(self.armies_of(side).into_iter().filter(follows)).collect()
    }

    pub(super) fn allowed(&self, board: &Board<Self>, side: Side) -> Vec<Action> {
        let cause = &self.causes[side];
        let tables = &board.tables;
        if let Some(levy) = cause.levy.as_ref().filter(|_| self.stage == Stage::Recruiting(side)) {
            let rows = (0..tables.recruits.len()).filter(|&row| levy.affords(tables, row));
            return rows.map(Action::Buy).chain([Action::Done]).collect();
        }
        let hinterland = self.hinterland(board, side);
        let stores = self.stores(board, side);
        let mut actions = Vec::new();
        for army in self.armies.iter().filter(|army| army.side == Some(side)) {
            let id = army.id;
            let here = army.district;
            for &to in
                board.provinces.neighbours[here].iter().filter(|&&to| self.may_march(board, army, side, to))
            {
                actions.push(Action::March { army: id, to, together: false });
                let has_company = self.column(board, id, to, true).len() > 1;
                actions.extend(has_company.then_some(Action::March { army: id, to, together: true }));
            }
            let is_ours = self.districts[here].holder == Some(side);
            let may_attack = army.posture == Posture::Offensive && army.moves > 0 && !army.is_unpaid;
            let is_way_clear =
                army.came_from.is_some_and(|back| self.enemies_in(back, side).next().is_none());
            let has_depot = self.depots.iter().any(|depot| depot.district == here && depot.side == side);
            let is_on_the_line = Self::is_on_the_line(board, &hinterland, here);
            let purse = if is_on_the_line { cause.surplus + stores } else { 0 };
            let possible = [
                (Action::Subjugate(id), may_attack && !is_ours),
                (Action::TurnBack(id), army.is_baulked && is_way_clear),
                (Action::Pay(id), army.is_unpaid && purse >= army.cost(tables).div_ceil(2)),
                (Action::Repair(id), army.idle_batteries > 0 && purse >= tables.repair_cost),
                (
                    Action::BuildDepot(id),
                    is_ours && is_on_the_line && !has_depot && cause.surplus >= tables.depot_cost,
                ),
            ];
            actions.extend(possible.into_iter().filter(|it| it.1).map(|it| it.0));
            let hosts = self.armies.iter().filter(|host| {
                army.is_minor
                    && !host.is_minor
                    && host.side == army.side
                    && host.district == here
                    && host.nation != Nation::French
            });
            actions.extend(hosts.map(|host| Action::Join { army: id, host: host.id }));
        }
        let is_besieging =
            |&at: &usize| self.districts[at].siege.is_some_and(|siege| self.find(siege.army).is_some());
        actions.extend(self.held(side).filter(is_besieging).map(Action::Assault));
        let can_muster = |&at: &usize| {
            let region = &self.regions[at];
            let capital = self.regions[at].capital;
            let has_men = self
                .held(side)
                .any(|it| self.districts[it].region == at && !self.districts[it].garrison.is_empty());
            !region.has_mustered
                && has_men
                && self.is_home(capital, side)
                && self.enemies_in(capital, side).next().is_none()
        };
        actions.extend((0..self.regions.len()).filter(can_muster).map(Action::Muster));
        let has_fleets = self.causes.iter().all(|cause| cause.ships > 0);
        actions.extend(
            (cause.activity == Activity::Offensive && has_fleets && !cause.has_sailed)
                .then_some(Action::SeekBattle),
        );
        actions.extend(Arm::ALL.iter().filter(|&&arm| arm != cause.sheds).map(|&arm| Action::Shed(arm)));
        actions.push(Action::Done);
        actions
    }

    /// Per cent.
    pub(super) fn chance_to_subjugate(&self, board: &Board<Self>, district: usize) -> u32 {
        self.garrison_dice(board, district)
            .map_or(100, |dice| chances(board.tables.attacking_dice, dice, 0)[0])
    }

    fn prospect(&self, board: &Board<Self>, side: Side, column: &[usize], to: usize) -> String {
        let enemy: u32 = self.enemies_in(to, side).map(Army::strength).sum();
        if self.enemies_in(to, side).next().is_some() {
            format!(
                "A battle against {enemy} BP, with a {}% chance",
                self.chance_in_battle(board, side, column, to)
            )
        } else if self.districts[to].holder == Some(side) {
            "Friendly country".into()
        } else {
            format!(
                "{}% to subjugate it, for {} points",
                self.chance_to_subjugate(board, to),
                self.prize(board, to, side).0
            )
        }
    }

    pub(super) fn ask(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        let tables = &board.tables;
        let army = |id| &self.armies[self.find(id).unwrap_or_default()];
        let is_recruiting = self.stage == Stage::Recruiting(side);
        let offer = |action: Action| {
            let of = |id: u32, order: String, hint: String| {
                Offer::new(action, format!("{}: {order}", army(id).name), words::capitalise(&order))
                    .hint(hint)
                    .by(id)
            };
            let plain = |order: String, hint: String| {
                Offer::new(action, &order, words::capitalise(&order)).hint(hint)
            };
            match action {
                Action::Buy(row) => {
                    let (kind, value) = tables.recruits[row];
                    let order = format!("buy {} at {value}", kind.name().to_lowercase());
                    Offer::new(action, &order, words::capitalise(&order) + " BP")
                }
                Action::March { army: id, to, together } => {
                    let order =
                        format!("march {}to {}", if together { "together " } else { "" }, name(board, to));
                    of(id, order, self.prospect(board, side, &self.column(board, id, to, together), to))
                        .at(seat(board, to))
                }
                Action::Subjugate(id) => {
                    let here = army(id).district;
                    of(id, format!("subjugate {}", name(board, here)), self.prospect(board, side, &[], here))
                }
                Action::TurnBack(id) => of(id, "turn back".into(), "To where it came from".into()),
                Action::Join { army: id, host } => {
                    of(id, format!("join {}", army(host).name), "For good".into())
                }
                Action::Pay(id) => of(
                    id,
                    "pay the men".into(),
                    format!("{} supply points", army(id).cost(tables).div_ceil(2)),
                ),
                Action::Repair(id) => {
                    of(id, "replace the shot".into(), format!("{} supply points", tables.repair_cost))
                }
                Action::BuildDepot(id) => of(
                    id,
                    "build a depot".into(),
                    format!("{} supply points; it stores the rest of the surplus", tables.depot_cost),
                ),
                Action::Assault(at) => plain(
                    format!("assault at {}", name(board, at)),
                    "Ends the siege now, for 1 to 3 BP".into(),
                ),
                Action::Muster(at) => plain(
                    format!("muster {}", self.regions[at].name),
                    "Its garrisons become an army, which must be fed".into(),
                ),
                Action::Shed(arm) => {
                    plain(format!("starve {} first", arm.spelling().to_lowercase()), String::new())
                }
                Action::SeekBattle => {
                    let [ours, theirs] = [side, side.other()].map(|side| self.causes[side].ships);
                    plain("seek battle at sea".into(), format!("{ours} ships against {theirs}"))
                }
                Action::Done => Offer::new(
                    action,
                    "done",
                    if is_recruiting { "Muster the levy" } else { "End the month's operations" },
                ),
            }
        };
        let offers = self.allowed(board, side).into_iter().map(offer).collect();
        match self.causes[side].levy.as_ref().filter(|_| is_recruiting) {
            Some(levy) => {
                let bought = words::list(levy.bought.iter().map(|unit| unit.kind.name().to_lowercase()));
                let text = format!(
                    "You have {} of {} BP left: up to {}% may go on horse, and {}% on guns. They muster at {}.{}",
                    levy.left(),
                    levy.allowance,
                    tables.most_horse_per_cent,
                    tables.most_guns_per_cent,
                    name(board, levy.district),
                    if bought.is_empty() { bought } else { format!(" So far: {bought}.") }
                );
                Question { kind: "recruits", title: "Recruits".into(), text, offers }
            }
            None => {
                let text = match self.causes[side].activity {
                    Activity::Political => {
                        "The season is given to politics, so the field armies stand still."
                    }
                    Activity::Defensive => {
                        "The season is defensive. An active army may strike at an enemy next door."
                    }
                    Activity::Offensive => {
                        "The season is offensive. Each march is carried out as you order it."
                    }
                };
                Question { kind: "operations", title: "Operations".into(), text: text.into(), offers }
            }
        }
    }
}
