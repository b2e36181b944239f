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
