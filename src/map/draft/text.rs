//! Reading a draft from a map file, and writing it back. The layout is fixed, so that a small change makes a
//! small diff.

use std::collections::BTreeMap;

use super::{DraftPlace, MapDraft};
use crate::files::{Problems, RonErrorLocation, SourceFile, names};
use crate::map::file::{self, parse_hexside};
use crate::map::{FortressClass, Hex, Hexside, MapFile, River};

impl MapDraft {
    /// Reads any map file whose terrain and hex numbers are valid. Other mistakes are left for the user to
    /// mend in the editor.
    pub fn read(source: &SourceFile) -> Result<Self, Problems> {
        source.expect_format(file::FORMAT)?;
        let file: MapFile = source.parse_ron()?;
        let mut review = source.review();
        let Some(ground) = file.ground(&mut review) else { return Err(review.into_problems()) };
        let mut draft = Self::new(&file.name, ground.columns, ground.rows, |hex| ground.terrain(hex));
        draft.notes = source.opening_comments();
        draft.seas = file.sea_names(&ground, &mut review);
        let mut sides = |field, texts: &[String]| -> Vec<Hexside> {
            texts
                .iter()
                .filter_map(|text| {
                    review.accept(&RonErrorLocation::field(field).value(text), parse_hexside(&ground, text))
                })
                .collect()
        };
        draft.rivers = file
            .rivers
            .iter()
            .map(|river| River {
                name: river.name.as_str().into(),
                course: sides("rivers", &river.course),
                ends_dry: river.ends_dry,
            })
            .collect();
        draft.bridges = sides("bridges", &file.bridges);
        let mut hex = |field, text: &String| {
            review.accept(&RonErrorLocation::field(field).value(text), ground.parse_hex(text))
        };
        draft.roads = file
            .roads
            .iter()
            .map(|road| road.iter().filter_map(|text| hex("roads", text)).collect())
            .collect();
        let class = |number| {
            FortressClass::ALL
                .iter()
                .copied()
                .find(|class| class.number() >= number)
                .unwrap_or(FortressClass::Third)
        };
        let fortresses =
            file.fortresses.iter().map(|it| ("fortresses", &it.name, &it.hex, Some(class(it.class))));
        let sites = fortresses.chain(file.towns.iter().map(|it| ("towns", &it.name, &it.hex, None)));
        draft.sites = sites
            .take(file::MOST_PLACES)
            .filter_map(|(field, name, text, class)| {
                Some(DraftPlace { name: name.as_str().into(), hex: hex(field, text)?, class })
            })
            .collect();
        let mut unknown_fortresses = Vec::new();
        for province in &file.provinces {
            let seat = draft.site_named(&province.fortress).map(|site| site.hex);
            if seat.is_none() {
                unknown_fortresses.push(&province.fortress);
            }
            draft.provinces.extend(province.hexes.iter().filter_map(|text| hex("provinces", text).zip(seat)));
        }
        for name in unknown_fortresses {
            let cause = names::unknown("fortress", name, draft.fortresses().map(|site| &*site.name));
            review.error(&RonErrorLocation::field("provinces").value(name), cause);
        }
        if file.fortresses.len() + file.towns.len() > file::MOST_PLACES {
            review.error(
                &RonErrorLocation::field("fortresses"),
                format!("a map may have at most {} fortresses and towns", file::MOST_PLACES),
            );
        }
        review.finish().map(|_| draft)
    }

    /// The draft as the text of a `.map.ron` file.
    pub fn text(&self) -> String {
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let row = |items: Vec<String>| {
            format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
        };
        let hexes = |hexes: &[Hex]| row(hexes.iter().map(|&hex| self.number(hex)).collect());
        let sides = |sides: &[Hexside]| {
            row(sides.iter().map(|side| side.hexes().map(|hex| self.number(hex)).join("/")).collect())
        };
        let block = |field: &str, lines: Vec<String>| match &lines[..] {
            [] if field == "fortresses" => "    fortresses: [],\n".into(),
            [] => String::new(),
            [only] if field == "roads" => format!("    roads: [{only}],\n"),
            _ => format!(
                "    {field}: [\n{}    ],\n",
                lines.iter().map(|line| format!("        {line},\n")).collect::<String>()
            ),
        };
        let letters = |row| {
            quoted(
                &(1..=self.columns)
                    .map(|column| self.terrain(Hex::new(column, row)).letter())
                    .collect::<String>(),
            )
        };
        let river = |river: &River| {
            let ends_dry = if river.ends_dry { ", ends_dry: true" } else { "" };
            format!("(name: {}, course: {}{ends_dry})", quoted(&river.name), sides(&river.course))
        };
        let site = |site: &DraftPlace| {
            let class = site.class.map(|class| format!(", class: {}", class.number())).unwrap_or_default();
            format!("(name: {}, hex: \"{}\"{class})", quoted(&site.name), self.number(site.hex))
        };
        let mut provinces = BTreeMap::<_, Vec<_>>::new();
        for (&hex, &seat) in &self.provinces {
            provinces.entry(seat).or_default().push(hex);
        }
        let province = |(seat, painted): (Hex, Vec<_>)| {
            Some(format!("(fortress: {}, hexes: {})", quoted(&self.site_at(seat)?.name), hexes(&painted)))
        };
        [
            format!("{}(\n    format: {},\n    name: {},\n", self.notes, file::FORMAT, quoted(&self.name)),
            block("terrain", (1..=self.rows).map(letters).collect()),
            block("rivers", self.rivers.iter().map(river).collect()),
            block("fortresses", self.fortresses().map(site).collect()),
            block("towns", self.sites.iter().filter(|site| site.class.is_none()).map(site).collect()),
            block("roads", self.roads.iter().map(|road| hexes(road)).collect()),
            if self.bridges.is_empty() {
                String::new()
            } else {
                format!("    bridges: {},\n", sides(&self.bridges))
            },
            block("provinces", provinces.into_iter().filter_map(province).collect()),
            block(
                "seas",
                self.seas
                    .iter()
                    .map(|sea| site(&DraftPlace { name: sea.name.clone(), hex: sea.hex, class: None }))
                    .collect(),
            ),
            ")\n".into(),
        ]
        .concat()
    }
}
