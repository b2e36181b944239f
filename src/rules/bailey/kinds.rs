//! The small enums that the rule tables have columns for.

use crate::files::names::Name;
use crate::files::{english, spelt_enum};

spelt_enum! {
    /// How willing a computer country is to take risks.
    #[derive(Default)]
    Temperament as "temperament" { Cautious, #[default] Steady, Bold }
}

spelt_enum! {
    /// Whose land a force is in, from its own country's point of view.
    TerritoryKind as "territory" { Home, Allied, Enemy }
}

spelt_enum! {
    /// A branch of the army: infantry, cavalry or field artillery.
    Arm as "arm" { Foot, Horse, Guns }
}

impl Arm {
    /// The singular and plural nouns for a unit of this arm.
    pub fn units(self) -> (&'static str, &'static str) {
        match self {
            Self::Foot => ("battalion", "battalions"),
            Self::Horse => ("cavalry regiment", "cavalry regiments"),
            Self::Guns => ("battery", "batteries"),
        }
    }

    /// A default name for a unit of this arm, such as "3rd Foot".
    pub fn numbered(self, number: u32) -> Name {
        let noun = if self == Self::Guns { "Battery" } else { self.spelling() };
        format!("{} {noun}", english::ordinal(number)).into()
    }
}

spelt_enum! {
    /// The quality of a unit, which multiplies its strength in battle.
    TroopQualityClass as "class" { Militia, Line, Guard }
}

spelt_enum! {
    /// A kind of equipment that a force can carry.
    Equipment as "equipment" { SiegeGuns, Engineers, PontoonTrain, SupplyTrain }
}

impl Equipment {
    pub fn name(self) -> &'static str {
        match self {
            Self::SiegeGuns => "siege guns",
            Self::Engineers => "engineers",
            Self::PontoonTrain => "pontoon train",
            Self::SupplyTrain => "supply train",
        }
    }

    /// Lists equipment in words, such as "siege guns, a pontoon train and 2 supply trains".
    pub fn describe(pieces: &[Self]) -> String {
        let phrase = |&kind: &Self| match (pieces.iter().filter(|&&piece| piece == kind).count(), kind) {
            (0, _) => None,
            (1, Self::SiegeGuns | Self::Engineers) => Some(kind.name().to_owned()),
            (1, _) => Some(format!("a {}", kind.name())),
            (count, Self::SiegeGuns | Self::Engineers) => Some(format!("{count} units of {}", kind.name())),
            (count, _) => Some(format!("{count} {}s", kind.name())),
        };
        if pieces.is_empty() {
            "no equipment".into()
        } else {
            english::list(Self::ALL.iter().filter_map(phrase))
        }
    }
}

spelt_enum! {
    /// How clearly a battle was won, from a drawn Stand Off up to a Decisive victory.
    DegreeOfVictory as "grade" { StandOff, Questionable, Minor, Major, Decisive }
}

impl DegreeOfVictory {
    pub fn name(self) -> &'static str {
        if self == Self::StandOff { "Stand Off" } else { self.spelling() }
    }
}

spelt_enum! {
    /// How much fighting a unit has seen, under the house rule `careers`.
    Experience as "experience" { Raw, Seasoned, Veteran }
}

spelt_enum! {
    /// One side's plan for a Quick Battle. The first three are the attacker's, and the rest the defender's.
    BattlePlan as "plan" { Assault, Flank, Probe, Depth, Extend, Rearguard }
}

impl BattlePlan {
    pub const OF_THE_ATTACKER: [Self; 3] = [Self::Assault, Self::Flank, Self::Probe];
    pub const OF_THE_DEFENDER: [Self; 3] = [Self::Depth, Self::Extend, Self::Rearguard];

    /// The plan as an order, such as "turn a flank".
    pub fn name(self) -> &'static str {
        match self {
            Self::Assault => "assault the centre",
            Self::Flank => "turn a flank",
            Self::Probe => "probe",
            Self::Depth => "stand in depth",
            Self::Extend => "extend the line",
            Self::Rearguard => "fight a rearguard action",
        }
    }

    /// Whether the plan gives up a chance of winning in order to limit the result.
    pub fn is_cautious(self) -> bool {
        matches!(self, Self::Probe | Self::Rearguard)
    }

    /// The enemy's plan that this one has the better of.
    pub fn answers(self) -> Option<Self> {
        match self {
            Self::Assault => Some(Self::Extend),
            Self::Flank => Some(Self::Depth),
            Self::Depth => Some(Self::Assault),
            Self::Extend => Some(Self::Flank),
            Self::Probe | Self::Rearguard => None,
        }
    }
}

spelt_enum! {
    /// Whether a side throws its reserve into a battle, or keeps it to cover a retreat or to pursue.
    ReserveUse as "use of the reserve" { Commit, Keep }
}

spelt_enum! {
    /// One small way in which a general differs from others, under the house rule `careers`.
    GeneralTrait as "trait" { HardMarcher, Engineer, Cavalryman, Stubborn, Rash, Slow, GoodProvider }
}

impl GeneralTrait {
    pub fn name(self) -> &'static str {
        match self {
            Self::HardMarcher => "a hard marcher",
            Self::Engineer => "an engineer",
            Self::Cavalryman => "a cavalryman",
            Self::Stubborn => "stubborn",
            Self::Rash => "rash",
            Self::Slow => "slow",
            Self::GoodProvider => "a good provider",
        }
    }
}
