//! The questions that a week can stop for, and their answers.

mod typed;

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

pub use self::typed::parse_wares;
use super::board::Board;
use super::events::Declaration;
use super::measures::{Mp, Points};
use super::orders::Refusal;
use super::pieces::ForceId;
use super::reckoning::battle::{Battle, Chances, Host, Role};
use super::reckoning::levy::{Levy, Recruiting, Ware};
use super::tabletop::Engagement;
use super::tabletop::result::TableResult;
use crate::campaign::CountryId;
use crate::files::words::Name;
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
        let from = board.country(self.from);
        let to = board.country(self.to);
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
}
