//! The wording of the orders that a player is offered, with their costs and chances.

use super::{Action, Activity, Army, ArmyId, DistrictId, LevyBeingBought, TurnStage, War};
use crate::files::english;
use crate::rules::contest::{Board, OfferedAction, Question, Side};

impl War {
    pub(super) fn ask(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        let offers =
            self.allowed(board, side).into_iter().map(|action| self.offer(board, side, action)).collect();
        if let Some(levy) = self.open_levy(side) {
            return Question {
                kind: "recruits",
                title: "Recruits".into(),
                text: describe_levy(board, levy),
                offers,
            };
        }
        if self.stage == TurnStage::Feeding(side) {
            let armies = self.armies_in_want(side);
            let wants =
                self.look_up(&armies).map(|army| format!("{} is {} short", army.name, army.missing_supply()));
            let text = format!(
                "{}. Each supply point that is not drawn from a depot costs a BP, and the army fights worse. \
                 Choose the depots or the losses, or let the armies draw on the nearest depots.",
                english::list(wants)
            );
            return Question { kind: "supply", title: "Supply".into(), text, offers };
        }
        let text = match self.causes[side].activity {
            Activity::Political => "The season is given to politics, so the field armies stand still.",
            Activity::Defensive => {
                "The season is defensive. An active army may strike at an enemy next door."
            }
            Activity::Offensive => "The season is offensive. Each march is carried out as you order it.",
        };
        Question { kind: "operations", title: "Operations".into(), text: text.into(), offers }
    }

    fn offer(&self, board: &Board<Self>, side: Side, action: Action) -> OfferedAction<Action> {
        let tables = &board.tables;
        let for_side = |order: &str| OfferedAction::new(action, order, english::capitalise(order));
        let for_army = |id: ArmyId, order: &str| {
            OfferedAction::new(
                action,
                format!("{}: {order}", self.armies[id].name),
                english::capitalise(order),
            )
            .by(id.0)
        };
        match action {
            Action::Buy(row) => {
                let (kind, value) = tables.recruits[row];
                let order = format!("buy {} at {value}", kind.name().to_lowercase());
                OfferedAction::new(action, &order, english::capitalise(&order) + " BP")
            }
            Action::Draw { army, depot } => for_army(army, &format!("draw on {}", depot.name(board)))
                .hint(format!("It holds {}", self.stored_at(side, depot))),
            Action::Starve { army, unit } => {
                let missing = self.armies[army].missing_supply();
                let unit = self.armies[army].units[unit];
                let levy = if unit.is_green { "levy " } else { "" };
                let kind = unit.kind.name().to_lowercase();
                let hint =
                    if missing < unit.left { format!("It loses {missing}") } else { "It is lost".into() };
                for_army(army, &format!("starve {levy}{kind}, {}", unit.describe_strength())).hint(hint)
            }
            Action::March { army, to, together } => {
                let verb = if together { "march together" } else { "march" };
                let column = self.column(board, side, army, to, together);
                for_army(army, &format!("{verb} to {}", to.name(board)))
                    .hint(self.forecast(board, side, &column, to))
                    .at(to.seat(board))
            }
            Action::Subjugate(army) => {
                let here = self.armies[army].district;
                for_army(army, &format!("subjugate {}", here.name(board))).hint(self.forecast(
                    board,
                    side,
                    &[army],
                    here,
                ))
            }
            Action::TurnBack(army) => for_army(army, "turn back").hint("To where it came from"),
            Action::Join { army, host } => {
                for_army(army, &format!("join {}", self.armies[host].name)).hint("For good")
            }
            Action::Pay(army) => for_army(army, "pay the men")
                .hint(format!("{} supply points", self.armies[army].back_pay(tables))),
            Action::Repair(army) => {
                for_army(army, "replace the shot").hint(format!("{} supply points", tables.repair_cost))
            }
            Action::BuildDepot(army) => for_army(army, "build a depot")
                .hint(format!("{} supply points; it stores any surplus", tables.depot_cost)),
            Action::BuildGarrisonDepot(district) => {
                for_side(&format!("build a depot at {}", district.name(board)))
                    .hint(format!("{} supply points", tables.depot_cost))
            }
            Action::Store(district) => {
                let surplus = self.surplus_in(side, &self.network_from(board, side, district));
                for_side(&format!("store at {}", district.name(board))).hint(format!(
                    "{surplus} supply points, to add to its {}",
                    self.stored_at(side, district)
                ))
            }
            Action::AskAboutSupply(true) => for_side("ask about supply"),
            Action::AskAboutSupply(false) => for_side("do not ask about supply"),
            Action::Assault(district) => for_side(&format!("assault at {}", district.name(board)))
                .hint("Ends the siege now, for 1 to 3 BP"),
            Action::Muster(region) => for_side(&format!("muster {}", self.regions[region].name))
                .hint("Its garrisons become an army, which must be fed"),
            Action::StarveFirst(arm) => for_side(&format!("starve {} first", arm.spelling().to_lowercase())),
            Action::SeekBattle => {
                let [ours, theirs] = [side, side.other()].map(|side| self.causes[side].ships);
                for_side("seek battle at sea")
                    .hint(format!("{ours} ships against {theirs}; the fleets decide what a landing costs"))
            }
            Action::Done if self.open_levy(side).is_some() => {
                OfferedAction::new(action, "done", "Muster the levy")
            }
            Action::Done if self.stage == TurnStage::Feeding(side) => {
                OfferedAction::new(action, "done", "Feed the armies").hint(format!(
                    "From the nearest depots; if those run out, {} starve first",
                    self.causes[side].starves_first.spelling().to_lowercase()
                ))
            }
            Action::Done => OfferedAction::new(action, "done", "End the month's operations"),
        }
    }

    /// A hint that says what `column` would meet in the district `to`, and its chance of success.
    fn forecast(&self, board: &Board<Self>, side: Side, column: &[ArmyId], to: DistrictId) -> String {
        if self.has_enemy_in(to, side) {
            let enemy: u32 = self.enemies_in(to, side).map(Army::strength).sum();
            let chance = self.chance_in_battle(board, side, column, to);
            format!("A battle against {enemy} BP, with a {chance}% chance")
        } else if self.holds(side, to) {
            "Friendly country".into()
        } else {
            let (points, _) = self.prize(board, to, side);
            format!(
                "{}% to subjugate it, for {points} victory points",
                self.chance_to_subjugate(board, column, to)
            )
        }
    }
}

fn describe_levy(board: &Board<War>, levy: &LevyBeingBought) -> String {
    let mut text = format!(
        "You have {} of {} BP left: up to {} may go on horse, and {} on guns. They muster at {}.",
        levy.unspent(),
        levy.allowance,
        levy.allowance * board.tables.most_horse_per_cent / 100,
        levy.allowance * board.tables.most_guns_per_cent / 100,
        levy.district.name(board)
    );
    if !levy.bought.is_empty() {
        let bought = english::list(levy.bought.iter().map(|unit| unit.kind.name().to_lowercase()));
        text += &format!(" So far: {bought}.");
    }
    text
}
