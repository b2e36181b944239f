//! The arithmetic of dice.

use std::fmt;

/// Dice and modifiers, which can say how they add up.
#[derive(Clone, Default)]
pub struct Sum {
    faces: Vec<u32>,
    terms: Vec<(i32, String)>,
}

impl Sum {
    pub fn of(faces: impl IntoIterator<Item = u32>) -> Self {
        Self { faces: faces.into_iter().collect(), terms: Vec::new() }
    }

    pub fn plus(mut self, modifier: i32, reason: impl Into<String>) -> Self {
        if modifier != 0 {
            self.terms.push((modifier, reason.into()));
        }
        self
    }

    /// These dice, with those modifiers.
    pub fn with(self, modifiers: Self) -> Self {
        Self { terms: modifiers.terms, ..self }
    }

    pub fn total(&self) -> i32 {
        self.faces.iter().sum::<u32>() as i32 + self.terms.iter().map(|term| term.0).sum::<i32>()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = |(modifier, reason): &(i32, String)| {
            format!("{modifier:+} for {reason}").replacen('-', "−", usize::from(*modifier < 0))
        };
        let faces = self.faces.iter().map(u32::to_string).collect::<Vec<_>>().join(" + ");
        let parts: Vec<_> =
            [faces].into_iter().filter(|it| !it.is_empty()).chain(self.terms.iter().map(signed)).collect();
        match (self.faces.len(), self.terms.len()) {
            (0, 0) => f.write_str("no modifiers"),
            (0, _) | (1, 0) => f.write_str(&parts.join(", ")),
            _ => write!(f, "{} ({})", self.total(), parts.join(", ")),
        }
    }
}

/// Per cent: that so many D6, with `edge` added, beat so many others, tie with them, and lose.
pub fn chances(ours: u32, theirs: u32, edge: i32) -> [u32; 3] {
    // Taking a die away is adding its opposite face, less 7, so only the ways to make each total matter.
    let add_a_die = |ways: Vec<u32>, _| {
        (0..ways.len() + 5).map(|at| ways.iter().take(at + 1).skip(at.saturating_sub(5)).sum()).collect()
    };
    let ways = (0..ours + theirs).fold(vec![1], add_a_die);
    let least = ours as i32 - 6 * theirs as i32 + edge;
    let all: u32 = ways.iter().sum();
    [1, 0, -1].map(|sign| {
        let fitting: u32 =
            (least..).zip(&ways).filter(|(margin, _)| margin.signum() == sign).map(|it| it.1).sum();
        (fitting * 100 + all / 2) / all
    })
}
