//! Everything that can happen in a campaign, with the dice and modifiers behind it. Events hold secrets, which
//! `dispatches` removes when telling them to a country.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::calendar::{Date, Weather};
use super::decisions::{Choice, Proposal};
use super::knowledge::Declaration;
use super::measures::{Mp, Percent, Points};
use super::orders::Wish;
use super::pieces::{Equipment, Force, Kind, Supply};
use super::reckoning::battle::Verdict;
use super::reckoning::desertion::Rate;
use super::reckoning::levy::Ware;
use super::reckoning::losses::Losses;
use super::reckoning::marching::{Allowance, Obstacle};
use super::reckoning::voyage::Berth;
use super::roll::Roll;
use super::tables::Sequel;
use crate::campaign::{Countries, CountryId, Weight};
use crate::files::words::Name;
use crate::map::Hex;

/// A force as an event records it: its country, kind and name at the time. Only its own alliance is told the name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub country: CountryId,
    pub kind: Kind,
    pub name: Name,
}

impl Party {
    pub fn of(force: &Force, board: &Board) -> Self {
        Self { country: force.country(), kind: force.kind(&board.tables), name: force.name().clone() }
    }
}

/// One alliance's forces in a contact, battle or siege, the largest first, with the strength that they declared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub forces: Vec<Party>,
    pub declared: Declaration,
}

/// Why a force failed to get away from an enemy that wanted battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caught {
    Slower { mp: Mp, pursuers_mp: Mp },
    Besieging,
    Cornered,
    Followed,
}

/// Why troops surrendered in the field or in port.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Capitulation {
    Overwhelmed,
    Cornered,
    NotExtricated,
    Ordered,
    InPort,
}

/// The die roll that decides whether a besieged garrison surrenders when summoned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summons {
    pub die: u8,
    pub surrenders_on: u8,
    pub is_breached: bool,
    /// The fortress to which the garrison may march free, if the besieger offers the honours of war.
    pub honours: Option<Hex>,
}

/// How a fortress was taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fall {
    Undefended,
    Surrendered(Summons),
    Stormed,
}

/// What a force's engineers did this week. The hex in a variant is the far bank of the bridge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Entrenched,
    BridgeBroken(Hex),
    Rebuilding(Hex),
    BridgeRebuilt(Hex),
}

/// Why a force that was ordered to besiege a fortress could not lay the siege.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoSiege {
    Outnumbered { besiegers: Points },
    EnemyOutside,
    TooSmall,
}

/// Where a force's food came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Larder {
    Line {
        from: Hex,
    },
    Flotilla {
        from: Hex,
    },
    Fleet {
        from: Hex,
    },
    /// Food came by sea to a besieged port that no enemy fleet blockades.
    Sea,
    Land,
    Trains {
        left: Points,
    },
    Stores {
        left: Points,
    },
}

/// The question that a computer country rolled a die to decide, such as whether to invade or to fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deliberation {
    Cover(Hex),
    Intercept(Hex),
    Relieve(Hex),
    BreakOut,
    Invade,
    Objective(Hex),
    Advance(Hex),
    PressSiege(Hex),
    Fight,
    Follow,
    Raid(Hex),
}

/// What a computer general means a force to do at the hex that the journal entry names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Besiege,
    Gather { at: Hex },
    Relieve,
    Attack,
    Cover,
    Guard,
    Winter,
    Join,
    Embark,
    RaiseSiege,
    Scout,
    Raid,
    Seize,
}

/// A computer general's estimate of a coming battle: the enemy's points, and its own percentage chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reckoning {
    pub enemy: Points,
    pub chance: u8,
}

/// What closes a river to a flotilla: a hostile fortress, or enemy troops at a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Closure {
    Fortress(Hex),
    Bridge(Hex),
}

/// One alliance's fleets in a sea hex: the largest fleet, and the number of ships in all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squadron {
    pub flagship: Party,
    pub ships: u16,
}

/// What became of a proposal to exchange prisoners or to form an alliance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Accepted,
    Refused {
        by: CountryId,
        is_computer: bool,
    },
    /// The proposal lapsed, because alliances or prisoners changed before it could take effect.
    Overtaken,
}

/// A computer ally's answer to a request for help: agreement, or its reason for refusing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Agreed { army: Name, weeks: u32 },
    Idle,
    NoArmy,
    Winter,
    Besieging(Hex),
    Invaded(Hex),
    Neutral,
    CannotTake,
    NoSupply,
    NoWay,
}

/// Something that happened in the campaign, as the journal records it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Weather {
        country: CountryId,
        die: u8,
        weather: Weather,
    },
    Deliberated {
        force: Party,
        about: Deliberation,
        roll: Roll,
    },
    Intends {
        force: Party,
        intent: Intent,
        reckoning: Option<Reckoning>,
    },
    /// A computer country's orders failed the checks, which is a fault in the program.
    OrdersRefused {
        country: CountryId,
        reason: String,
    },
    Regrouped {
        from: Party,
        to: Party,
        points: Points,
        equipment: Vec<Equipment>,
        commanders: Vec<Name>,
        #[serde(default)]
        ships: u16,
    },
    Marched {
        force: Party,
        from: Hex,
        path: Vec<Hex>,
        allowance: Allowance,
        mp_left: Mp,
        has_arrived: bool,
    },
    Blocked {
        force: Party,
        next: Hex,
        obstacle: Obstacle,
    },
    StoppedShort {
        force: Party,
    },
    Sighted {
        country: CountryId,
        kind: Kind,
        estimate: Option<Points>,
    },
    Contact {
        sides: [Side; 2],
    },
    Chose {
        choices: Vec<(Party, Choice)>,
    },
    Caught {
        force: Party,
        how: Caught,
    },
    FellBack {
        force: Party,
        route: Vec<Hex>,
        inside_walls: bool,
    },
    Followed {
        force: Party,
    },
    /// A battle settled by dice. In each pair the attacker comes first.
    Battle {
        sides: [Side; 2],
        rolls: [Roll; 2],
        verdict: Verdict,
        losses: [Losses; 2],
    },
    /// A battle fought with figures on the tabletop. In each pair the attacker comes first.
    TableBattle {
        sides: [Side; 2],
        verdict: Verdict,
        losses: [Losses; 2],
    },
    /// A change to the campaign made outside the rules, by the umpire or by the players' agreement.
    Amended {
        what: String,
    },
    /// The finished text of a dispatch. A save sent to one player holds these in place of the secret events.
    Told {
        weight: Weight,
        text: String,
        why: Vec<String>,
    },
    Extricated {
        side: Side,
        roll: Roll,
        share: Percent,
        losses: Losses,
        then: Sequel,
    },
    Surrendered {
        side: Side,
        to: CountryId,
        why: Capitulation,
    },
    /// Equipment at risk of capture, with the die rolled for each piece. A piece with no die was taken outright.
    Booty {
        force: Party,
        captor: CountryId,
        pieces: Vec<(Equipment, Option<u8>)>,
        capture_on: u8,
    },
    SiegeLaid {
        besiegers: Side,
        defenders: Declaration,
        trenches_open: bool,
    },
    NoSiege {
        force: Party,
        why: NoSiege,
    },
    SiegeLifted {
        by: CountryId,
    },
    Trenches {
        by: CountryId,
        roll: Option<Roll>,
        gained: u8,
        damage: u8,
        breach: u8,
        casualties: [Points; 2],
    },
    HeldOut {
        holder: CountryId,
        summons: Summons,
    },
    FortressTaken {
        from: CountryId,
        by: CountryId,
        holder: CountryId,
        defenders: Points,
        how: Fall,
    },
    Stormed {
        by: CountryId,
        die: u8,
        carried_from: u8,
        casualties: Points,
    },
    /// An ordered assault did not happen: the attackers were too few, or walls of that class cannot be stormed.
    NoStorm {
        by: CountryId,
        is_too_weak: bool,
    },
    Worked {
        force: Party,
        work: Work,
    },
    Fed {
        force: Party,
        supply: Supply,
        larder: Larder,
    },
    Deserted {
        force: Party,
        points: Points,
        rate: Rate,
    },
    Disbanded {
        force: Party,
    },
    WoundedReturned {
        country: CountryId,
        points: Points,
    },
    Recruited {
        country: CountryId,
        levy: Points,
        refilled: Points,
        purchases: Vec<(Ware, Hex)>,
    },
    Boarded {
        force: Party,
        vessel: Party,
    },
    Sailed {
        vessel: Party,
        from: Berth,
        course: Vec<Berth>,
        allowance: Allowance,
        mp_left: Mp,
        has_arrived: bool,
    },
    Landed {
        force: Party,
        vessel: Party,
    },
    /// A force could not board, because its vessel has gone, is full or is bound elsewhere.
    LeftBehind {
        force: Party,
    },
    RiverClosed {
        vessel: Party,
        by: Closure,
    },
    SeaContact {
        sides: [Squadron; 2],
    },
    SeaBattle {
        sides: [Squadron; 2],
        rolls: [Roll; 2],
        ships_lost: [u16; 2],
        drowned: [Points; 2],
    },
    /// A vessel at risk of capture. It has no die if it was taken outright, with its port or its army.
    Prize {
        vessel: Party,
        ships: u16,
        captor: CountryId,
        die: Option<u8>,
        capture_on: u8,
    },
    PrisonersReturned {
        country: CountryId,
        points: Points,
    },
    Answered {
        proposal: Proposal,
        outcome: Outcome,
    },
    /// A computer country's roll on an offer of alliance.
    Weighed {
        country: CountryId,
        roll: Roll,
    },
    Requested {
        by: CountryId,
        ally: CountryId,
        wish: Wish,
        reply: Reply,
    },
    /// A neutral joined the war, because `other` entered the neutral's land or the neutral entered `other`'s.
    NeutralityEnded {
        neutral: CountryId,
        other: CountryId,
        was_invaded: bool,
        joins: Option<Name>,
    },
    Allied {
        countries: Countries,
        alliance: Name,
    },
    NoticeGiven {
        country: CountryId,
        after: Date,
    },
    LeftAlliance {
        country: CountryId,
    },
    KnockedOut {
        country: CountryId,
    },
    /// An alliance won the war. `score` is given only for a win on points.
    Victory {
        alliance: Name,
        score: Option<u32>,
    },
}
