//! The four strategic actions, and the end of the war.

use super::tables::Effect;
use super::{PARLIAMENT, ROYALISTS, Roll, Stage, Umpire, War, capital, name};
use crate::files::words;
use crate::rules::contest::{Board, Offer, Question, Side, Sum, Topic, Victory};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Neutralize(usize),
    Claim(usize),
    Fortify(usize),
    Shelter(usize),
    Gather,
    Done,
}

impl War {
    pub(super) fn neighbours_held(&self, board: &Board<Self>, area: usize, side: Side) -> i32 {
        board.provinces.neighbours[area].iter().filter(|&&next| self.areas[next].holder == Some(side)).count()
            as i32
    }

    /// In strategic points, or why it cannot be done at any price.
    pub fn cost(&self, board: &Board<Self>, side: Side, action: Action) -> Result<u32, &'static str> {
        let tables = &board.tables;
        let turn = &self.turn[side];
        let is_choosing = self.stage == Stage::Shelter(side);
        let area = match action {
            Action::Shelter(at) if is_choosing && self.areas[at].holder == Some(side) => return Ok(0),
            _ if is_choosing => return Err("an area of your own must be chosen to shelter"),
            Action::Shelter(_) => return Err("no event allows it"),
            Action::Done => return Ok(0),
            Action::Gather => return Ok(tables.gather_cost),
            Action::Neutralize(area) | Action::Claim(area) | Action::Fortify(area) => area,
        };
        let [ours, theirs] = [side, side.other()].map(|side| self.neighbours_held(board, area, side));
        let holder = self.areas[area].holder;
        let works = self.areas[area].works;
        let was_bordered =
            board.provinces.neighbours[area].iter().any(|next| turn.held_at_first.contains(next));
        match action {
            Action::Fortify(_) if holder != Some(side) => Err("it is not yours"),
            Action::Fortify(_) if works >= tables.highest_works => Err("it is a fortress already"),
            Action::Fortify(_) if turn.has_fortified => Err("only one area can be fortified in a turn"),
            Action::Fortify(_) if turn.claimed.contains(&area) => Err("it was claimed only this turn"),
            Action::Fortify(_) => Ok(tables.fortify_cost),
            _ if ours == 0 => Err("it borders no area of yours"),
            Action::Claim(_) if holder.is_some() => Err("it is not neutral"),
            Action::Claim(_) if self.effect(board, side) == Some(Effect::NoClaims) => {
                Err("your event forbids claims this turn")
            }
            Action::Claim(_) if !was_bordered => Err("it borders no area that was yours when the turn began"),
            Action::Claim(_) => Ok((tables.claim_cost - ours).max(tables.least_cost as i32) as u32),
            _ if holder != Some(side.other()) => Err("it is not the enemy's"),
            _ if self.turn[side.other()].sheltered == Some(area) => Err("its people are in arms this turn"),
            _ if turn.besieged.contains(&area) => Err("a fortified area can be tried only once in a turn"),
            _ => {
                let least = if works > 0 { tables.least_siege_cost } else { tables.least_cost };
                Ok((tables.neutralize_cost + theirs - ours).max(least as i32) as u32)
            }
        }
    }

    /// What the die must show, if the area is fortified.
    pub fn siege_needs(&self, board: &Board<Self>, side: Side, area: usize) -> Option<i32> {
        let level = usize::from(self.areas[area].works).checked_sub(1)?;
        Some(board.tables.siege_needs[level] - self.siege_bonus(board, side))
    }

    fn siege_bonus(&self, board: &Board<Self>, side: Side) -> i32 {
        (self.effect(board, side) == Some(Effect::SiegeTrain) && self.turn[side].besieged.is_empty()).into()
    }

    /// The one thing that can be done to an area, by whose it is.
    pub fn action_on(&self, side: Side, area: usize) -> Action {
        match self.areas[area].holder {
            _ if self.stage == Stage::Shelter(side) => Action::Shelter(area),
            None => Action::Claim(area),
            Some(holder) if holder == side => Action::Fortify(area),
            Some(_) => Action::Neutralize(area),
        }
    }

    /// Those that it can pay for, with their costs.
    pub(super) fn affordable(&self, board: &Board<Self>, side: Side) -> Vec<(Action, u32)> {
        let all = (0..self.areas.len())
            .map(|area| self.action_on(side, area))
            .chain([Action::Gather, Action::Done]);
        let priced = all.filter_map(|action| Some((action, self.cost(board, side, action).ok()?)));
        priced.filter(|(_, cost)| *cost <= self.turn[side].points).collect()
    }

    pub(super) fn ask(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        let offer = |(action, cost): (Action, u32)| {
            let on = |verb: &str, area: usize, hint: String| {
                let words = format!("{verb} {}", name(board, area));
                Offer::new(action, &words, words::capitalise(&words))
                    .at(board.provinces.seats[area])
                    .hint(hint)
            };
            match action {
                Action::Neutralize(area) => {
                    let siege = self
                        .siege_needs(board, side, area)
                        .map(|needs| format!(", and {needs} or more on a D6"));
                    on("neutralize", area, format!("{cost} SP{}", siege.unwrap_or_default()))
                }
                Action::Claim(area) => on("claim", area, format!("{cost} SP")),
                Action::Fortify(area) => on("fortify", area, format!("{cost} SP")),
                Action::Shelter(area) => on("shelter", area, String::new()),
                Action::Gather => Offer::new(action, "gather", "Gather strength")
                    .hint(format!("{cost} SP, to have 1 next turn")),
                Action::Done => {
                    Offer::new(action, "done", "End the actions").hint("Points that are left are lost")
                }
            }
        };
        let offers = self.affordable(board, side).into_iter().map(offer).collect();
        if self.stage == Stage::Shelter(side) {
            let text = "Choose an area of yours. The enemy cannot touch it this turn.".into();
            return Question { kind: "shelter", title: "The people take up arms".into(), text, offers };
        }
        let points = words::count(self.turn[side].points as usize, "strategic point", "strategic points");
        Question {
            kind: "actions",
            title: "Strategic actions".into(),
            text: format!("You have {points} (SP) to spend."),
            offers,
        }
    }

    pub(super) fn carry_out(
        &mut self,
        umpire: &mut Umpire,
        side: Side,
        action: Action,
    ) -> Result<(), String> {
        let board = umpire.board.clone();
        let cost = self.cost(&board, side, action)?;
        let who = board.name(side);
        let left = self.turn[side].points.checked_sub(cost).ok_or(format!("it costs {cost} SP"))?;
        self.turn[side].points = left;
        let paid = format!("{cost} SP, leaving {left}.");
        let seat = |area: usize| board.provinces.seats[area];
        match action {
            Action::Neutralize(area) => self.neutralize(umpire, side, area, paid),
            Action::Claim(area) => {
                self.areas[area].holder = Some(side);
                self.turn[side].claimed.push(area);
                umpire.record.places_taken += u32::from(self.areas[area].works > 0);
                umpire
                    .tell(Topic::Territory, format!("{} is claimed for {who}.", name(&board, area)))
                    .at(seat(area))
                    .notable()
                    .why(paid);
            }
            Action::Fortify(area) => {
                self.areas[area].works += 1;
                self.turn[side].has_fortified = true;
                let made = if self.areas[area].works == 1 { "fortified" } else { "made a fortress" };
                umpire
                    .tell(Topic::Territory, format!("{} is {made} by {who}.", name(&board, area)))
                    .at(seat(area))
                    .notable()
                    .why(paid);
            }
            Action::Shelter(area) => {
                self.turn[side].sheltered = Some(area);
                umpire
                    .tell(Topic::Event, format!("{} is in arms for {who}.", name(&board, area)))
                    .at(seat(area));
                self.stage = self.after_events(&board);
            }
            Action::Gather => {
                self.gathered[side] += 1;
                umpire.tell(Topic::Politics, format!("{who}: strength is gathered for next turn.")).why(paid);
            }
            Action::Done => {
                self.turn[side].points = 0;
                let is_first = self.stage == Stage::Actions { side, is_first: true };
                self.stage = if is_first {
                    Stage::Actions { side: side.other(), is_first: false }
                } else {
                    Stage::Calendar
                };
            }
        }
        self.look_for_a_winner(umpire);
        Ok(())
    }

    fn neutralize(&mut self, umpire: &mut Umpire, side: Side, area: usize, paid: String) {
        let board = umpire.board.clone();
        let place = name(&board, area);
        let hex = board.provinces.seats[area];
        let who = board.name(side);
        let Some(level) = usize::from(self.areas[area].works).checked_sub(1) else {
            self.areas[area].holder = None;
            let text = format!("{place} is wrested from {}, and is neutral.", board.name(side.other()));
            umpire.tell(Topic::Territory, text).at(hex).notable().why(paid);
            return;
        };
        let die = Sum::of([umpire.roll(6, Roll::Siege, side, hex)])
            .plus(self.siege_bonus(&board, side), "the siege train");
        let needs = board.tables.siege_needs[level];
        self.turn[side].besieged.push(area);
        if die.total() >= needs {
            self.areas[area].holder = None;
            umpire.tell(Topic::Siege, format!("{place} falls to a siege by {who}, and is neutral.")).grave()
        } else {
            umpire.tell(Topic::Siege, format!("{place} holds out against {who}.")).grave()
        }
        .at(hex)
        .why(format!("D6: {die}; it needs {needs}. {paid}"));
    }

    pub(super) fn look_for_a_winner(&mut self, umpire: &mut Umpire) {
        let board = umpire.board.clone();
        let holds_the_prize = |side: Side| self.areas[capital(&board, side.other())].holder == Some(side);
        let is_spent = self.held(ROYALISTS).count() < board.tables.royalists_fall_below;
        let winner = match () {
            () if holds_the_prize(ROYALISTS) => ROYALISTS,
            () if holds_the_prize(PARLIAMENT) && is_spent => PARLIAMENT,
            () => return,
        };
        self.stage = Stage::Over(Victory { side: winner, on_points: false });
        let prize = board.sides[winner.other()].capital;
        let text =
            format!("The war is won by {}, with {} in hand.", board.name(winner), board.map.name_of(prize));
        umpire.tell(Topic::Victory, text).at(prize).grave();
    }
}
