//! Everything that can happen, each with the dice and modifiers behind it.
//! Events hold secrets; only `dispatches` reads them on a country's behalf.

use serde::{Deserialize, Serialize};

use super::calendar::{Date, Weather};
use super::decisions::{Choice, Proposal};
use super::measures::{Mp, Percent, Points};
use super::orders::Wish;
use super::pieces::{Equipment, Kind, Supply};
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

/// A force as it was at the time. Its name is known only to its own side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub country: CountryId,
    pub kind: Kind,
    pub name: Name,
}

/// What one side must tell the other: its total points and its equipment, never its class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    /// Of its largest force.
    pub country: CountryId,
    pub points: Points,
    pub equipment: Vec<Equipment>,
}

/// An alliance's forces in one hex, the largest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub forces: Vec<Party>,
    pub declared: Declaration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caught {
    Slower { mp: Mp, pursuers_mp: Mp },
    Besieging,
    Cornered,
    Followed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Capitulation {
    Overwhelmed,
    Cornered,
    NotExtricated,
    Ordered,
    InPort,
}

/// The roll of a garrison that is summoned to surrender.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summons {
    pub die: u8,
    pub surrenders_on: u8,
    pub is_breached: bool,
    /// Where the garrison may march to, if it is offered the honours of war.
    pub honours: Option<Hex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fall {
    Undefended,
    Surrendered(Summons),
    Stormed,
}

/// What engineers have done. A bridge goes by its far bank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Entrenched,
    BridgeBroken(Hex),
    Rebuilding(Hex),
    BridgeRebuilt(Hex),
}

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
    /// A port under siege that no fleet blockades.
    Sea,
    Land,
    Trains {
        left: Points,
    },
    Stores {
        left: Points,
    },
}

/// What a computer country rolled on one of its tables for.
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

/// What a `general` means a force to do, about the place that its entry names.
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

/// The enemy that a `general` expects to meet, and its chance in a hundred of keeping the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reckoning {
    pub enemy: Points,
    pub chance: u8,
}

/// What stops a flotilla.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Closure {
    Fortress(Hex),
    Bridge(Hex),
}

/// A side's fleets in one hex, by the largest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squadron {
    pub flagship: Party,
    pub ships: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Accepted,
    Refused {
        by: CountryId,
        is_computer: bool,
    },
    /// By another that was agreed at the same time.
    Overtaken,
}

/// A computer ally's answer to a request.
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
    /// The attacker comes first.
    Battle {
        sides: [Side; 2],
        rolls: [Roll; 2],
        verdict: Verdict,
        losses: [Losses; 2],
    },
    /// Fought with figures. The attacker comes first.
    TableBattle {
        sides: [Side; 2],
        verdict: Verdict,
        losses: [Losses; 2],
    },
    /// By the umpire, or by the players' agreement.
    Amended {
        what: String,
    },
    /// A dispatch as one country read it, which is all that a briefing keeps.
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
    /// Each piece with its die; there are no dice for equipment that was left unescorted.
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
    /// Too few were ordered to storm, or walls of that class cannot be stormed.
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
    /// Its vessel has gone, is full, or is bound elsewhere.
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
    /// There is no die for a vessel that falls with its port or its army.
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
    /// `other` entered its land, or else it entered `other`'s.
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
    /// There is a score if it is won on points.
    Victory {
        alliance: Name,
        score: Option<u32>,
    },
}
