//! Adding up dice and modifiers, and the odds of an opposed roll.

use std::fmt;

/// A roll of dice plus its named modifiers. It prints as, for example, "9 (3 + 4, +2 for the leader)".
#[derive(Clone, Default)]
pub struct DiceTotal {
    faces: Vec<u32>,
    /// Each modifier, and the reason for it.
    terms: Vec<(i32, String)>,
}

impl DiceTotal {
    pub fn of(faces: impl IntoIterator<Item = u32>) -> Self {
        Self { faces: faces.into_iter().collect(), terms: Vec::new() }
    }

    pub fn plus(mut self, modifier: i32, reason: impl Into<String>) -> Self {
        if modifier != 0 {
            self.terms.push((modifier, reason.into()));
        }
        self
    }

    /// Keeps this roll's dice, and replaces its modifiers by those of `modifiers`.
    pub fn with(self, modifiers: Self) -> Self {
        Self { terms: modifiers.terms, ..self }
    }

    pub fn total(&self) -> i32 {
        self.faces.iter().sum::<u32>() as i32 + self.terms.iter().map(|(modifier, _)| modifier).sum::<i32>()
    }
}

impl fmt::Display for DiceTotal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if !self.faces.is_empty() {
            parts.push(self.faces.iter().map(u32::to_string).collect::<Vec<_>>().join(" + "));
        }
        for (modifier, reason) in &self.terms {
            let sign = if *modifier < 0 { '−' } else { '+' };
            parts.push(format!("{sign}{} for {reason}", modifier.unsigned_abs()));
        }
        match (self.faces.len(), self.terms.len()) {
            (0, 0) => f.write_str("no modifiers"),
            (0, _) | (1, 0) => f.write_str(&parts.join(", ")),
            _ => write!(f, "{} ({})", self.total(), parts.join(", ")),
        }
    }
}

/// The percentage chances that `ours` six-sided dice plus `edge` beat, tie with, and lose to `theirs` dice.
pub fn chances(ours: u32, theirs: u32, edge: i32) -> [u32; 3] {
    // Subtracting a die has the same odds as adding one and taking 7, so both sides' dice are counted together.
    let ways = ways_to_roll(ours + theirs);
    let lowest_margin = ours as i32 - 6 * theirs as i32 + edge;
    let all: u32 = ways.iter().sum();
    let percentage = |sign: i32| {
        let with_that_sign = (lowest_margin..).zip(&ways).filter(|(margin, _)| margin.signum() == sign);
        let count: u32 = with_that_sign.map(|(_, ways)| ways).sum();
        (count * 100 + all / 2) / all
    };
    [percentage(1), percentage(0), percentage(-1)]
}

/// The number of ways to roll each total with that many six-sided dice, from the lowest total to the highest.
fn ways_to_roll(dice: u32) -> Vec<u32> {
    let mut ways = vec![1];
    for _ in 0..dice {
        let mut with_another_die = vec![0; ways.len() + 5];
        for (total, count) in ways.iter().enumerate() {
            for face in 0..6 {
                with_another_die[total + face] += count;
            }
        }
        ways = with_another_die;
    }
    ways
}
