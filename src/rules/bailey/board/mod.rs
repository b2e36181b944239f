//! What is settled when a campaign starts.

mod war;

use serde::{Deserialize, Serialize};

pub use self::war::{Siege, Stronghold, War};
use super::calendar::Date;
use super::tables::Tables;
use crate::campaign::CountryId;
use crate::chart::{self, Colour, Emblem, Livery, Scene};
use crate::files::words::{self, Name, spelt_enum};
use crate::map::{FortressId, Hex, Map, MapFile};
use crate::rules::bailey::reckoning::almanac::Almanac;

spelt_enum! {
    #[derive(Default)]
    Temperament as "temperament" { Cautious, #[default] Steady, Bold }
}

spelt_enum! {
    Territory as "territory" { Home, Allied, Enemy }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Country {
    pub name: Name,
    pub adjective: Name,
    pub colour: Colour,
    /// Unless one is chosen, it goes by `listed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emblem: Option<u8>,
    pub temperament: Temperament,
    /// Its place in the scenario's list, which only decides where it is shown.
    pub listed: u8,
}

impl Country {
    pub fn livery(&self) -> Livery {
        Livery { colour: self.colour, emblem: Emblem(self.emblem.unwrap_or(self.listed)) }
    }
}

/// The scenario's fixed part, as a save keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    pub title: Name,
    pub briefing: String,
    pub start: Date,
    /// When it ends, the war is decided on points.
    pub last_year: Option<u32>,
    pub countries: Vec<Country>,
    /// By fortress.
    pub first_owners: Vec<CountryId>,
    pub tables: Tables,
    pub map: MapFile,
}

/// The setting with its map built.
#[derive(Clone, Debug)]
pub struct Board {
    pub setting: Setting,
    pub map: Map,
    pub almanac: Almanac,
}

impl std::ops::Deref for Board {
    type Target = Setting;
    fn deref(&self) -> &Setting {
        &self.setting
    }
}

impl Board {
    pub fn country(&self, id: CountryId) -> &Country {
        &self.countries[id.index()]
    }

    pub fn country_ids(&self) -> impl Iterator<Item = CountryId> + use<> {
        (0..self.countries.len() as u8).map(CountryId)
    }

    pub fn country_named(&self, name: &str) -> Result<CountryId, String> {
        let found = self.country_ids().find(|&id| words::same(&self.country(id).name, name));
        found.ok_or_else(|| {
            words::unknown("country", name, self.countries.iter().map(|country| &*country.name))
        })
    }

    /// In the scenario's order.
    pub fn listed_countries(&self) -> Vec<CountryId> {
        let mut countries: Vec<_> = self.country_ids().collect();
        countries.sort_by_key(|&id| self.country(id).listed);
        countries
    }

    pub fn first_owner(&self, fortress: FortressId) -> CountryId {
        self.first_owners[fortress.index()]
    }

    /// The original capital. Fortresses are kept best first.
    pub fn capital(&self, country: CountryId) -> Option<FortressId> {
        self.map.fortress_ids().find(|&id| self.first_owner(id) == country)
    }

    pub fn is_capital(&self, fortress: FortressId) -> bool {
        self.capital(self.first_owner(fortress)) == Some(fortress)
    }

    /// The fortress whose province the hex is in.
    pub fn province(&self, hex: Hex) -> Option<FortressId> {
        self.map.province(hex, self.tables.province_radius.into())
    }

    /// Borders and fortresses, with those holders.
    pub fn politics(&self, holder: impl Fn(FortressId) -> CountryId) -> Scene {
        let livery = |fortress| self.country(holder(fortress)).livery();
        chart::politics(&self.map, |hex| self.province(hex).map(|fortress| livery(fortress).colour), livery)
    }

    /// The country whose weather roll covers the hex.
    pub fn weather_zone(&self, hex: Hex) -> Option<CountryId> {
        self.map.nearest_fortress(hex).map(|(fortress, _)| self.first_owner(fortress))
    }
}
