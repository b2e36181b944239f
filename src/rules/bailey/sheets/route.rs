//! A route as people write it: hex numbers and place names, with the gaps between them filled in.

use crate::files::names;
use crate::map::{Hex, Map};
use crate::rules::bailey::orders::{LONGEST_ROUTE, Refusal};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::reckoning::marching::LandRouter;

/// The most words in a place's name.
const LONGEST_NAME: usize = 8;

pub fn parse(typed: &str, force: &Force, marcher: LandRouter) -> Result<Vec<Hex>, String> {
    let map = &marcher.board.map;
    let mut route = Vec::new();
    for to in waypoints(typed, map)? {
        let from = route.last().copied().unwrap_or(force.hex());
        match from.distance(to) {
            0 => {}
            // A waypoint next to the last means that exact step, with no detour, even if the step is later refused.
            1 => route.push(to),
            _ => route.extend(marcher.leg(from, to).map_err(|refusal| refusal.to_string())?),
        }
        if route.len() > LONGEST_ROUTE {
            return Err(Refusal::RouteTooLong(LONGEST_ROUTE).to_string());
        }
    }
    Ok(route)
}

pub fn waypoints(typed: &str, map: &Map) -> Result<Vec<Hex>, String> {
    let is_gap = |c: char| c.is_whitespace() || ",;>-–—→/".contains(c);
    // A spreadsheet may save a lone hex as the number 303.0.
    let typed = typed.strip_suffix(".0").unwrap_or(typed);
    check_is_not_a_decimal(typed, map)?;
    let all: Vec<_> = typed.split(is_gap).filter(|word| !word.is_empty()).collect();
    if all.len() > LONGEST_ROUTE * 2 {
        return Err(Refusal::RouteTooLong(LONGEST_ROUTE).to_string());
    }
    let mut rest = &all[..];
    let mut hexes = Vec::new();
    while let Some(first) = rest.first() {
        let mut lengths = (1..=rest.len().min(LONGEST_NAME)).rev();
        // A hex's number means that hex, even if a place has it for a name.
        let is_a_name = |words: &[&str]| !words.iter().all(|word| map.parse_hex(word).is_ok());
        let place = lengths.find_map(|length| {
            let words = Some(&rest[..length]).filter(|words| is_a_name(words))?;
            Some((length, map.place_named(&words.join(" "))?))
        });
        let is_filler =
            place.is_none() && ["to", "then", "via"].iter().any(|filler| names::same(filler, first));
        if !is_filler {
            hexes.push(place.map_or_else(|| map.find(first), |(_, hex)| Ok(hex))?);
        }
        rest = &rest[place.map_or(1, |(length, _)| length)..];
    }
    Ok(hexes)
}

/// A spreadsheet with decimal commas takes "1208,1110" for a number, and drops its last zero.
fn check_is_not_a_decimal(typed: &str, map: &Map) -> Result<(), String> {
    let Some((first, second)) = typed.split_once([',', '.']) else { return Ok(()) };
    let is_a_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let restored = format!("{second:0<width$}", width = map.number(Hex::new(1, 1)).len());
    let has_lost_a_zero = restored != second && map.parse_hex(&restored).is_ok();
    if is_a_number(first) && is_a_number(second) && (has_lost_a_zero || typed.contains('.')) {
        return Err(format!(
            "a spreadsheet seems to have taken this route for the decimal number {typed}, and may have dropped a zero; \
            put a space between the hexes"
        ));
    }
    Ok(())
}
