//! A scenario that is being written: dealing out the fortresses, raising standard armies, and following the map.

use super::file::{CountryEntry, Entries, ForceEntry, Start, UnitEntry};
use crate::chart::{Colour, Emblem, Livery};
use crate::files::{Problem, Source, words};
use crate::map::{Draft, FortressClass, Hex, Site};
use crate::rules::bailey::calendar::Season;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::pieces::{Arm, Class, Commander, Equipment, Kind};
use crate::rules::bailey::tables::Tables;

impl UnitEntry {
    pub fn of(arm: Arm, class: Class, count: u32) -> Self {
        Self {
            troop_type: None,
            arm: Some(arm),
            class: Some(class),
            count: Some(count),
            names: Vec::new(),
            points: None,
        }
    }

    pub fn number(&self) -> u32 {
        self.count.unwrap_or(self.names.len().max(1) as u32)
    }
}

impl ForceEntry {
    pub fn new(name: &str, country: &str, kind: Kind, place: &str) -> Self {
        let (commander, generals, units, equipment, ships) = Default::default();
        Self {
            name: name.into(),
            country: country.into(),
            kind,
            hex: place.into(),
            commander,
            generals,
            units,
            equipment,
            ships,
        }
    }
}

impl CountryEntry {
    pub fn new(name: &str) -> Self {
        let (adjective, alliance, neutral, colour, emblem, temperament, fortresses) = Default::default();
        Self { name: name.into(), adjective, alliance, neutral, colour, emblem, temperament, fortresses }
    }
}

impl Entries {
    pub fn new(name: &str, map: &str) -> Self {
        let (format, rules, notes, briefing, last_year, house_rules, troop_types, countries, forces) =
            Default::default();
        let start = Start { year: 1740, season: Season::Spring, week: 1 };
        Self {
            format,
            rules,
            notes,
            name: name.into(),
            briefing,
            map: map.into(),
            start,
            last_year,
            house_rules,
            troop_types,
            any_fortresses: false,
            countries,
            forces,
        }
    }

    pub fn read(source: &Source) -> Result<Self, Problem> {
        Ok(Self { notes: source.opening_comments(), ..source.parse_ron()? })
    }

    /// A line for each country and force.
    pub fn text(&self) -> String {
        self.notes.clone() + &crate::files::ron_text(self)
    }

    pub fn livery(&self, listed: usize) -> Livery {
        let country = &self.countries[listed];
        let colour =
            country.colour.as_ref().and_then(|text| text.parse().ok()).unwrap_or(Colour::for_country(listed));
        Livery { colour, emblem: Emblem(country.emblem.unwrap_or(listed as u8)) }
    }

    pub fn holder_of(&self, fortress: &str) -> Option<usize> {
        let holds = |is_it: &dyn Fn(&str) -> bool| {
            self.countries.iter().position(|country| country.fortresses.iter().any(|held| is_it(held)))
        };
        holds(&|held| held == fortress).or_else(|| holds(&|held| words::same(held, fortress)))
    }

    /// Gives the fortress to that country, or to none. Its garrison goes with it.
    pub fn cede(&mut self, fortress: &str, to: Option<usize>) {
        if self.holder_of(fortress) == to {
            return;
        }
        self.countries
            .iter_mut()
            .for_each(|country| country.fortresses.retain(|held| !words::same(held, fortress)));
        let is_its_garrison =
            |force: &ForceEntry| force.kind == Kind::Garrison && words::same(&force.hex, fortress);
        let Some(country) = to.map(|to| &mut self.countries[to]) else {
            return self.forces.retain(|force| !is_its_garrison(force));
        };
        country.fortresses.push(fortress.into());
        self.forces
            .iter_mut()
            .filter(|force| is_its_garrison(force))
            .for_each(|force| force.country.clone_from(&country.name));
    }

    pub fn rename_place(&mut self, old: &str, new: &str) {
        for force in self.forces.iter_mut().filter(|force| force.name == format!("{old} Garrison")) {
            force.name = format!("{new} Garrison");
        }
        let names = self
            .countries
            .iter_mut()
            .flat_map(|country| &mut country.fortresses)
            .chain(self.forces.iter_mut().map(|force| &mut force.hex));
        names.filter(|name| words::same(name, old)).for_each(|name| *name = new.into());
    }

    pub fn rename_country(&mut self, listed: usize, new: &str) {
        let old = std::mem::replace(&mut self.countries[listed].name, new.into());
        self.forces
            .iter_mut()
            .filter(|force| words::same(&force.country, &old))
            .for_each(|force| force.country = new.into());
    }

    /// By the standard sizes of units.
    pub fn points_of(&self, force: &ForceEntry, tables: &Tables) -> Points {
        let points = |units: &UnitEntry| {
            let kind = self
                .troop_types
                .iter()
                .find(|it| units.troop_type.as_ref().is_some_and(|name| words::same(name, &it.name)));
            let usual = kind.map(|it| it.arm).or(units.arm).map(|arm| tables.troops.full_strength[arm]);
            units.points.or(kind.and_then(|it| it.size)).or(usual).unwrap_or_default() * units.number().into()
        };
        force.units.iter().map(points).sum()
    }

    /// Starts afresh with so many countries in two alliances, each with the best seven fortresses of its part of the
    /// map, and a standard army. Any other fortress becomes a town.
    pub fn deal(&mut self, map: &mut Draft, countries: usize) {
        self.countries = Vec::new();
        self.forces = Vec::new();
        for (listed, mut sites) in
            share_out(map.fortresses().cloned().collect(), countries).into_iter().enumerate()
        {
            sites.sort_by_key(|site| site.class);
            sites
                .iter()
                .enumerate()
                .for_each(|(rank, site)| map.found("", site.hex, FortressClass::HOLDINGS.get(rank).copied()));
            let fortresses: Vec<_> =
                sites.iter().take(FortressClass::HOLDINGS.len()).map(|site| site.name.to_string()).collect();
            let Some(capital) = fortresses.first() else { continue };
            let alliance = (countries > 2)
                .then(|| ["The League", "The Coalition"][usize::from(listed >= countries / 2)].into());
            self.countries.push(CountryEntry {
                alliance,
                fortresses: fortresses.clone(),
                ..CountryEntry::new(capital)
            });
            self.raise_standard_army(self.countries.len() - 1, map);
        }
    }

    /// In place of any forces that the country has: an army, a corps, garrisons, and a flotilla if it has a river.
    pub fn raise_standard_army(&mut self, listed: usize, map: &Draft) {
        let country = self.countries[listed].clone();
        self.forces.retain(|force| !words::same(&force.country, &country.name));
        let mut held: Vec<_> = country.fortresses.iter().filter_map(|name| map.site_named(name)).collect();
        held.sort_by_key(|site| site.class);
        let force = |name: &str, kind, site: &Site| ForceEntry::new(name, &country.name, kind, &site.name);
        let line = |counts: [u32; 3]| {
            Arm::ALL.iter().zip(counts).map(|(&arm, count)| UnitEntry::of(arm, Class::Line, count)).collect()
        };
        if let Some(capital) = held.first() {
            let equipment = vec![
                Equipment::SiegeGuns,
                Equipment::Engineers,
                Equipment::SupplyTrain,
                Equipment::SupplyTrain,
            ];
            let commander = Some(Commander { name: "The Marshal".into(), rating: 1 });
            let name = country.adjective.as_ref().map_or("Main Army".into(), |it| format!("{it} Army"));
            self.forces.push(ForceEntry {
                commander,
                units: line([15, 5, 2]),
                equipment,
                ..force(&name, Kind::Army, capital)
            });
            let foreign = || map.fortresses().filter(|site| !held.contains(site));
            let to_the_frontier = |site: &&&Site| foreign().map(|other| other.hex.distance(site.hex)).min();
            let second = held[1..].iter().min_by_key(to_the_frontier).unwrap_or(capital);
            self.forces.push(ForceEntry {
                units: line([7, 2, 1]),
                equipment: vec![Equipment::SupplyTrain],
                ..force("Frontier Corps", Kind::Army, second)
            });
        }
        for site in &held {
            let battalions = site.class.map_or(1, |class| [4, 2, 1][class as usize]);
            self.forces.push(ForceEntry {
                units: vec![UnitEntry::of(Arm::Foot, Class::Militia, battalions)],
                ..force(&format!("{} Garrison", site.name), Kind::Garrison, site)
            });
        }
        let rivers = map.river_sides();
        let quay = held.iter().find(|site| rivers.iter().any(|side| side.touches(site.hex)));
        self.forces.extend(quay.map(|site| force(&format!("{} Flotilla", site.name), Kind::Flotilla, site)));
    }
}

/// Into equal parts, by cutting across their length again and again.
fn share_out(mut sites: Vec<Site>, parts: usize) -> Vec<Vec<Site>> {
    if parts <= 1 {
        return vec![sites];
    }
    let span = |along: fn(Hex) -> u16| {
        sites.iter().map(|site| along(site.hex)).max().unwrap_or(0)
            - sites.iter().map(|site| along(site.hex)).min().unwrap_or(0)
    };
    let is_tall = span(|hex| hex.row) > span(|hex| hex.column);
    sites.sort_by_key(|site| if is_tall { (site.hex.row, site.hex.column) } else { site.hex.into() });
    let rest = sites.split_off(sites.len() * (parts / 2) / parts);
    [share_out(sites, parts / 2), share_out(rest, parts - parts / 2)].concat()
}
