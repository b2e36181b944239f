//! The questions that a week can stop for, and their answers.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::events::Declaration;
use super::measures::{Mp, Points};
use super::orders::Refusal;
use super::pieces::{Arm, ForceId};
use super::reckoning::battle::{Battle, Chances, Host, Role};
use super::reckoning::levy::{Levy, Recruiting, Ware};
use super::tabletop::Engagement;
use super::tabletop::result::TableResult;
use crate::campaign::CountryId;
use crate::files::words::{self, Name};
use crate::map::{FortressId, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Fight,
    /// At a friendly fortress, inside its walls.
    Withdraw,
    /// Withdraw from a friendly fortress, and not into it.
    Leave,
    Pass,
    Surrender,
    CarryOn,
    Follow,
    Stay,
    Accept,
    Refuse,
}

impl Choice {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Fight => "fight",
            Self::Withdraw => "withdraw",
            Self::Leave => "leave",
            Self::Pass => "pass",
            Self::Surrender => "surrender",
            Self::CarryOn => "carry-on",
            Self::Follow => "follow",
            Self::Stay => "stay",
            Self::Accept => "accept",
            Self::Refuse => "refuse",
        }
    }
}

/// What a side in contact has to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub ours: Host,
    pub theirs: Declaration,
    /// Its role if both choose to fight; `None` if a die would decide.
    pub role: Option<Role>,
    pub enemy_came_over_river: bool,
    #[serde(default)]
    pub enemy_came_from_boats: bool,
}

impl Prospect {
    /// The chances in `role`, on the assumptions of [`Host::assumed`].
    pub fn chances(&self, role: Role, hex: Hex, board: &Board) -> Chances {
        let theirs = Host {
            came_over_river: self.enemy_came_over_river,
            came_from_boats: self.enemy_came_from_boats,
            ..Host::assumed(self.theirs.points)
        };
        let hosts = if role == Role::Attacker { [&self.ours, &theirs] } else { [&theirs, &self.ours] };
        Battle { tables: &board.tables, terrain: board.map.terrain(hex), hosts }.chances(role)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Matter {
    Contact(Prospect),
    /// The ships of each side.
    SeaContact {
        ours: u16,
        theirs: u16,
        enemy: CountryId,
    },
    /// Beaten at a friendly fortress: into it, or away?
    Refuge,
    /// The enemy has gone, by this route; an empty one leads inside the walls.
    Pursuit {
        route: Vec<Hex>,
        after_battle: bool,
    },
}

/// A choice for one force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dilemma {
    pub force: ForceId,
    pub name: Name,
    pub hex: Hex,
    pub mp: Mp,
    /// If so, it is caught whenever it withdraws from an enemy that fights.
    pub is_in_the_trenches: bool,
    pub matter: Matter,
    /// The default comes first.
    pub choices: Vec<Choice>,
}

impl Dilemma {
    /// Every country that it names.
    pub fn countries(&self) -> impl Iterator<Item = CountryId> {
        let enemy = match &self.matter {
            Matter::Contact(prospect) => Some(prospect.theirs.country),
            Matter::SeaContact { enemy, .. } => Some(*enemy),
            Matter::Refuge | Matter::Pursuit { .. } => None,
        };
        enemy.into_iter().chain([self.force.country()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offer {
    /// The proposer frees `give` points, for `take` of its own.
    Exchange { give: Points, take: Points },
    /// Their two alliances become one.
    Alliance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub from: CountryId,
    pub to: CountryId,
    pub offer: Offer,
}

impl Proposal {
    pub fn describe(self, board: &Board) -> String {
        let (from, to) = (board.country(self.from), board.country(self.to));
        match self.offer {
            Offer::Exchange { give, take } => format!(
                "{} offers to free {give} points of {} prisoners, for {take} of its own. They would return at the interphase.",
                from.name, to.adjective
            ),
            Offer::Alliance => format!(
                "{} proposes that its side and {}'s become one alliance. Every member of both must consent.",
                from.name, to.name
            ),
        }
    }

    /// The default comes first: to accept an exchange of point for point or better, and nothing else.
    pub fn choices(self) -> [Choice; 2] {
        match self.offer {
            Offer::Exchange { give, take } if give >= take => [Choice::Accept, Choice::Refuse],
            _ => [Choice::Refuse, Choice::Accept],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Force(Dilemma),
    Levy(Levy),
    Proposal(Proposal),
    Battle(Box<Engagement>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Choice(Choice),
    Recruit(Recruiting),
    /// By the Quick Battle: with the attacker's, the defender's and the extrication die, if the players rolled them.
    Dice(Option<[u8; 3]>),
    /// With the figures that each side owns. It leaves the decision open for the result.
    Table(Option<[u16; 2]>),
    Result(Box<TableResult>),
}

impl Answer {
    /// As `musket decide` takes it. A result has a form of its own.
    pub fn spelling(&self, board: &Board) -> Option<String> {
        Some(match self {
            Self::Choice(choice) => choice.spelling().into(),
            Self::Recruit(plan) => {
                let purchase = |same: &[(Ware, FortressId)]| {
                    format!("{} {} at {}", same.len(), same[0].0.name(), board.map.fortress(same[0].1).name)
                };
                let items: Vec<_> = plan
                    .refill
                    .then(|| "refill".into())
                    .into_iter()
                    .chain(plan.purchases.chunk_by(|a, b| a == b).map(purchase))
                    .collect();
                if items.is_empty() { "none".into() } else { items.join(", ") }
            }
            Self::Dice(None) => "dice".into(),
            Self::Dice(Some([attacker, defender, extrication])) => {
                format!("dice {attacker} {defender} {extrication}")
            }
            Self::Table(None) => "table".into(),
            Self::Table(Some([attacker, defender])) => format!("table {attacker} {defender}"),
            Self::Result(_) => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub id: u32,
    pub country: CountryId,
    pub question: Question,
    pub answer: Option<Answer>,
}

/// The decisions of the present step. Answers stay secret here until all are in.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Desk(pub Vec<Decision>);

impl Desk {
    pub fn open(&self) -> impl Iterator<Item = &Decision> {
        self.0.iter().filter(|decision| decision.answer.is_none())
    }

    pub fn answer(
        &mut self,
        country: CountryId,
        id: u32,
        answer: Answer,
        board: &Board,
    ) -> Result<(), Refusal> {
        let is_it = |it: &&mut Decision| (it.id, it.country) == (id, country) && it.answer.is_none();
        let decision = self.0.iter_mut().find(is_it).ok_or(Refusal::NoSuchDecision(id))?;
        decision.question.check(&answer, board)?;
        match (&mut decision.question, answer) {
            (Question::Battle(engagement), Answer::Table(owns)) => engagement.table(owns)?,
            (_, answer) => decision.answer = Some(answer),
        }
        Ok(())
    }

    /// Clears the desk, and returns what each force chose.
    pub fn take_choices(&mut self) -> Choices {
        let choice = |decision: Decision| match (decision.question, decision.answer?) {
            (Question::Force(dilemma), Answer::Choice(choice)) => Some((dilemma.force, choice)),
            _ => None,
        };
        Choices(self.0.drain(..).filter_map(choice).collect())
    }
}

pub struct Choices(Vec<(ForceId, Choice)>);

impl Choices {
    pub fn of(&self, force: ForceId) -> Option<Choice> {
        self.0.iter().find(|(id, _)| *id == force).map(|(_, choice)| *choice)
    }
}

const LEVY_OPTIONS: [&str; 3] = ["recruit", "refill", "none"];

impl Question {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Force(Dilemma { matter: Matter::Contact(_) | Matter::SeaContact { .. }, .. }) => "contact",
            Self::Force(Dilemma { matter: Matter::Refuge, .. }) => "refuge",
            Self::Force(Dilemma { matter: Matter::Pursuit { .. }, .. }) => "pursuit",
            Self::Levy(_) => "interphase",
            Self::Battle(_) => "battle",
            Self::Proposal(Proposal { offer: Offer::Exchange { .. }, .. }) => "exchange",
            Self::Proposal(_) => "alliance",
        }
    }

    /// The default comes first. A levy and a battle have answers of their own.
    pub fn choices(&self) -> Vec<Choice> {
        match self {
            Self::Force(dilemma) => dilemma.choices.clone(),
            Self::Proposal(proposal) => proposal.choices().to_vec(),
            Self::Levy(_) | Self::Battle(_) => Vec::new(),
        }
    }

    pub fn options(&self) -> Vec<&'static str> {
        match self {
            Self::Levy(_) => LEVY_OPTIONS.to_vec(),
            Self::Battle(engagement) if engagement.may_be_tabled => vec!["dice", "table"],
            Self::Battle(_) => vec!["dice"],
            _ => self.choices().into_iter().map(Choice::spelling).collect(),
        }
    }

    pub fn default_answer(&self, board: &Board) -> Answer {
        match self {
            Self::Levy(levy) => Answer::Recruit(levy.spend(&[], None, board)),
            Self::Battle(_) => Answer::Dice(None),
            _ => Answer::Choice(self.choices().first().copied().unwrap_or(Choice::Pass)),
        }
    }

    pub fn check(&self, answer: &Answer, board: &Board) -> Result<(), Refusal> {
        match (self, answer) {
            (_, Answer::Choice(choice)) if self.choices().contains(choice) => Ok(()),
            (Self::Battle(_), Answer::Dice(None) | Answer::Table(_)) => Ok(()),
            (Self::Battle(it), Answer::Dice(Some(dice))) if it.takes_real_dice => {
                dice.iter().all(|die| (1..=10).contains(die)).then_some(()).ok_or(Refusal::BadDie)
            }
            (Self::Battle(it), Answer::Result(result)) if it.is_tabled => {
                result.check(it, board).map(drop).map_err(Refusal::BadResult)
            }
            (Self::Levy(levy), Answer::Recruit(recruiting)) => levy.bill(recruiting, board).map(drop),
            _ => Err(Refusal::NotAChoice(self.options().join(", "))),
        }
    }

    /// Reads an answer as `musket decide` takes it.
    pub fn parse(&self, typed: &str, board: &Board) -> Result<Answer, String> {
        match self {
            Self::Force(_) | Self::Proposal(_) => {
                let choice = self.choices().into_iter().find(|choice| words::same(choice.spelling(), typed));
                choice.map(Answer::Choice).ok_or_else(|| words::unknown("choice", typed, self.options()))
            }
            Self::Battle(_) => parse_battle(typed),
            Self::Levy(_) if words::same(typed, "recruit") => Ok(self.default_answer(board)),
            Self::Levy(_) if words::same(typed, "none") => Ok(Answer::Recruit(Recruiting::default())),
            Self::Levy(levy) => parse_recruiting(typed, levy, board).map(Answer::Recruit),
        }
    }
}

/// "dice", "dice 7 3 5", "table", "table 120" or "table 120 90"
fn parse_battle(typed: &str) -> Result<Answer, String> {
    let mut parts = typed.split([' ', ',']).filter(|part| !part.is_empty());
    let verb = words::fold(parts.next().unwrap_or_default());
    let numbers: Result<Vec<u16>, _> = parts.map(str::parse).collect();
    match (&*verb, numbers.as_deref()) {
        ("dice", Ok([])) => Ok(Answer::Dice(None)),
        ("dice", Ok(&[a, b, c])) => Ok(Answer::Dice(Some([a, b, c].map(|die| die.min(99) as u8)))),
        ("table", Ok([])) => Ok(Answer::Table(None)),
        ("table", Ok(&[each])) => Ok(Answer::Table(Some([each; 2]))),
        ("table", Ok(&[attacker, defender])) => Ok(Answer::Table(Some([attacker, defender]))),
        _ => Err("answer \"dice\", or \"dice\" and three rolls, or \"table\" and, if you like, the figures that each side owns".into()),
    }
}

/// "refill, 2 foot at Berlin, siege guns"
fn parse_recruiting(typed: &str, levy: &Levy, board: &Board) -> Result<Recruiting, String> {
    let mut recruiting = Recruiting::default();
    for item in typed.split([',', ';', '+']).map(str::trim) {
        if words::same(item, "refill") {
            recruiting.refill = true;
            continue;
        }
        let (wanted, depot) = match item.to_ascii_lowercase().find(" at ") {
            Some(at) => (&item[..at], board.map.fortress_named(&item[at + 4..])?),
            None => {
                let can_furnish =
                    |&&depot: &&_| parse_wares(item).is_some_and(|(_, ware)| levy.offers(ware, depot, board));
                (
                    item,
                    *levy
                        .depots
                        .iter()
                        .find(can_furnish)
                        .or(levy.depots.first())
                        .ok_or("every fortress is under siege")?,
                )
            }
        };
        let (count, ware) = parse_wares(wanted).ok_or_else(|| {
            let wares = ["foot", "horse", "guns", "siege guns", "engineers", "pontoon train", "supply train", "flotilla", "ship"];
            format!("\"{item}\" is not understood; answer {}, or list purchases such as \"refill, 2 foot at {}\" from: {}",
                LEVY_OPTIONS.join(", "), board.map.fortress(depot).name, wares.join(", "))
        })?;
        if ware.price(&board.tables).max(Points::whole(1)) * count.into() > levy.points {
            let cost = ware.price(&board.tables) * count.into();
            return Err(Refusal::TooDear { cost, points: levy.points }.to_string());
        }
        recruiting.purchases.extend(std::iter::repeat_n((ware, depot), count.into()));
    }
    Ok(recruiting)
}

/// "2 foot", "3 batteries", "siege guns", "2 supply trains"
pub fn parse_wares(typed: &str) -> Option<(u16, Ware)> {
    let counted = typed.trim().split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
    let (count, name) = counted.unwrap_or((1, typed));
    let is_called = |ware: &Ware| {
        let arm_names =
            |arm: Arm| [arm.spelling(), arm.units().1, ["infantry", "cavalry", "artillery"][arm as usize]];
        let others = if let Ware::Unit(arm) = *ware { arm_names(arm) } else { [ware.name(); 3] };
        let singular = |name: &str| words::fold(name).trim_end_matches('s').to_owned();
        others.into_iter().chain([ware.name()]).any(|known| singular(known) == singular(name))
    };
    Ware::all().find(is_called).map(|ware| (count, ware))
}
