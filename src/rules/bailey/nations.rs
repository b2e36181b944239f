//! The names that each nation gives its generals and regiments, from `assets/rules/nations.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::kinds::{Arm, TroopQualityClass};
use crate::files::names::{self, Name};
use crate::files::{self, SourceFile, english, spelt_enum};

spelt_enum! {
    /// The language in which a country names its generals and regiments.
    Nation as "nation" { German, British, French, Italian, Spanish, Dutch, Russian, Polish, Swedish, Danish }
}

/// One nation's entry in the file of names.
#[derive(Deserialize)]
struct NationalNames {
    /// The countries that are of this nation unless their scenario says otherwise.
    countries: Vec<String>,
    generals: Vec<String>,
    /// The colonels or provinces that regiments are named after.
    regiments: Vec<String>,
}

static NAMES: LazyLock<BTreeMap<Nation, NationalNames>> = LazyLock::new(|| {
    let text = include_str!("../../../assets/rules/nations.ron");
    SourceFile::new("the file of names", text).parse_ron().expect("the built-in file of names is sound")
});

/// A number that differs from country to country, so that two of one nation do not use the same names.
pub fn variety(country: &str) -> usize {
    files::crc(country.as_bytes()) as usize % 1_000
}

impl Nation {
    /// The nation of a well-known country. Any other gets one by the letters of its name.
    pub fn usual_for(country: &str) -> Self {
        let known = NAMES.iter().find(|(_, names)| names.countries.iter().any(|it| names::same(it, country)));
        known.map_or(Self::ALL[variety(country) % Self::ALL.len()], |(&nation, _)| nation)
    }

    pub fn generals(self) -> &'static [String] {
        &NAMES[&self].generals
    }

    /// Endless names for units. Militia are named after their `town`. `start` sets two countries of one nation apart.
    pub fn unit_names(
        self,
        arm: Arm,
        class: TroopQualityClass,
        town: String,
        start: usize,
    ) -> impl Iterator<Item = Name> {
        let styles: &[&str] = match (arm, class) {
            (Arm::Guns, _) => &["Battery"],
            (Arm::Foot, TroopQualityClass::Militia) => &["Militia"],
            (Arm::Foot, TroopQualityClass::Line) => &["Foot", "Fusiliers"],
            (Arm::Foot, TroopQualityClass::Guard) => &["Grenadiers"],
            (Arm::Horse, TroopQualityClass::Guard) => &["Horse Guards"],
            (Arm::Horse, _) => &["Dragoons", "Cuirassiers", "Hussars"],
        };
        let patrons: Vec<&str> = NAMES[&self].regiments.iter().map(String::as_str).collect();
        let is_local = class == TroopQualityClass::Militia;
        let different = styles.len() * if is_local { 1 } else { patrons.len() };
        (0..).map(move |at: usize| {
            // Each arm begins at another part of the list, so that a small army repeats no name.
            let patron =
                if is_local { &town } else { patrons[(at + start * 7 + arm as usize * 11) % patrons.len()] };
            let style = styles[if is_local { at } else { at + at / patrons.len() } % styles.len()];
            match at / different {
                0 => format!("{patron} {style}").into(),
                round => format!("{} {patron} {style}", english::ordinal(round as u32 + 1)).into(),
            }
        })
    }
}
