use std::fmt;

use serde::{Deserialize, Serialize};

use crate::files::names::Name;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{ForcedRetreatOrRest, Order};

/// Why an order or an answer is not accepted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the week is being played; orders can be given when it has ended")]
    WeekUnderWay,
    #[error("the campaign is over")]
    CampaignOver,
    #[error("the computer plays {0}")]
    NotAPlayer(Name),
    #[error("the country has no such force")]
    NoSuchForce,
    #[error("{0} has already marched this week")]
    AlreadyMarched(Name),
    #[error("{0} stays in its fortress; to move its troops, hand them to another force")]
    GarrisonStays(Name),
    #[error("{0} {1}")]
    Compelled(Name, ForcedRetreatOrRest),
    #[error("hex {to} cannot be entered from {from}: {obstacle}")]
    Blocked { from: String, to: String, obstacle: MarchObstacle },
    #[error("there is no way from {from} to {to} for this force on foot")]
    NoWay { from: String, to: String },
    #[error("a route may have at most {0} hexes")]
    RouteTooLong(usize),
    #[error("{0} is told both to {deed} and to march; clear the route or change the order", deed = .1.name().to_lowercase())]
    TakesNoRoute(Name, Order),
    #[error("{0} is too small to {deed}: that takes an army, of over {2} points", deed = .1.name().to_lowercase())]
    NotAnArmy(Name, Order, Points),
    #[error("{0} is not inside a fortress")]
    NotInside(Name),
    #[error("{0} is under siege, and cannot work outside the walls")]
    ShutIn(Name),
    #[error("{0} has no engineers")]
    NoEngineers(Name),
    #[error("there is no such bridge to work on beside {0}; name the hex on its far bank")]
    NoSuchBridge(String),
    #[error("there is no enemy fortress at {0} to besiege")]
    NothingToBesiege(String),
    #[error("there is no friendly fortress at {0}")]
    NoFriendlyFortress(String),
    #[error("{0} and {1} are not in the same hex")]
    Apart(Name, Name),
    #[error("{0} cannot hand anything to itself")]
    ToItself(Name),
    #[error("nothing is handed over")]
    NothingHandedOver,
    #[error("{0} has no {1} to hand over")]
    Lacks(Name, Name),
    #[error("a new force needs troops or equipment")]
    CommanderAlone,
    #[error("\"{0}\" will not do as a name: {1}")]
    BadName(Name, String),
    #[error("a country may have at most {0} forces")]
    TooManyForces(usize),
    #[error(
        "{0} has no flotilla of its own country beside it; troops must start the week next to their barges"
    )]
    NoFlotillaAtHand(Name),
    #[error("{0} is not in a friendly port with a fleet of its own country")]
    NoFleetAtHand(Name),
    #[error("{0} needs a route, to say where it is to land")]
    NoDestination(Name),
    #[error("{0} is to take {1} by another route")]
    Engaged(Name, Name),
    #[error("only one flotilla may load at {fortress} in a week, and {by} is to load there")]
    QuayInUse { fortress: String, by: Name },
    #[error("{vessel} carries at most {capacity} points, and that would make {load}")]
    Overloaded { vessel: Name, capacity: Points, load: Points },
    #[error("nobody can land at {0}: {1}")]
    NoLanding(String, MarchObstacle),
    #[error("no river leads from {0} to {1}")]
    NoRiver(Name, String),
    #[error("there is no way by sea from {0} to {1}")]
    NoSeaway(Name, String),
    #[error("{0} can only sail or hold, and cannot {deed}", deed = .1.name().to_lowercase())]
    NotForVessels(Name, Order),
    #[error("{0} was beaten, and must make for port")]
    MakingForPort(Name),
    #[error("only ships can pass between fleets, and nothing else to or from a vessel")]
    ShipsOnly,
    #[error("{0} has troops aboard, or is making for port")]
    FleetEncumbered(Name),
    #[error("a fleet may have at most {0} ships")]
    TooManyShips(u16),
    #[error("{0} is not a port")]
    NoPort(Name),
    #[error("a flotilla needs a fortress beside a river, and one to itself; {0} will not do")]
    NoBoatyard(Name),
    #[error("a country cannot write to itself")]
    ToOneself,
    #[error("a country can be sent only one request, and one offer of each kind, in a week")]
    LetterRepeated,
    #[error("a country that is out of the war neither sends letters nor gets them")]
    OutOfTheWar,
    #[error("{0} holds only {1} points of {2}'s troops")]
    TooFewPrisoners(Name, Points, Name),
    #[error("you are allies already")]
    AlreadyAllied,
    #[error("no new alliance may take in every country left")]
    NobodyLeftToFight,
    #[error("notice has already been given")]
    NoticeGiven,
    #[error("there is no ally to leave")]
    NoAllies,
    #[error("{0} is not an ally that the computer plays")]
    NotAComputerAlly(Name),
    #[error("a side of {0} units needs at least {0} figures")]
    TooFewFigures(usize),
    #[error("{}", .0.join("; "))]
    BadResult(Vec<String>),
    #[error("a die shows 1 to 10")]
    BadDie,
    #[error("this is one country's briefing, and only the umpire's save can be played on")]
    OnlyABriefing,
    #[error("no decision {0} is waiting for that country")]
    NoSuchDecision(u32),
    #[error("that is not one of the choices: {0}")]
    NotAChoice(String),
    #[error("{0} is not a fortress of yours that is free of siege")]
    NoDepot(Name),
    #[error("that costs {cost} points, and there are only {points}")]
    TooDear { cost: Points, points: Points },
    #[error("that raises {raised} points of troops, and the army has room for only {room}")]
    OverCeiling { raised: Points, room: Points },
    #[error("a levy raises only line troops")]
    OnlyLineTroops,
    #[error("that spends {cost} points on guard, and the most is {most}")]
    TooManyGuards { cost: Points, most: Points },
    #[error("the house rule \"{0}\" is off in this campaign")]
    HouseRuleIsOff(&'static str),
    #[error("{0} is not a spare general, or has been appointed to another force")]
    NotASpareGeneral(Name),
    #[error("no general can reach {0}, which must have troops, and be ashore with a supply line")]
    OutOfAGeneralsReach(Name),
    #[error("that country has no enemy to make peace with")]
    NotAtWar,
    #[error("a country must muster some troops")]
    NoTroopsMustered,
}

/// Why one hex cannot be entered from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarchObstacle {
    NotAdjacent,
    Sea,
    Forest,
    Mountains,
    River,
    BrokenBridge,
}

impl fmt::Display for MarchObstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAdjacent => "the hexes are not adjacent",
            Self::Sea => "it is sea",
            Self::BrokenBridge => "the bridge is broken, and the force has no pontoon train",
            Self::Forest => "forest is impassable except by road",
            Self::Mountains => "mountains are impassable except by road",
            Self::River => "a river lies between, with no bridge, and the force has no pontoon train",
        })
    }
}
