//! What a side is asked, and what it may answer.

use crate::files::words;
use crate::map::Hex;

pub struct Question<Action> {
    /// For scripts.
    pub kind: &'static str,
    pub title: String,
    pub text: String,
    /// Never empty. The last is the one that does least.
    pub offers: Vec<Offer<Action>>,
}

#[derive(Clone)]
pub struct Offer<Action> {
    pub action: Action,
    /// As it is typed.
    pub words: String,
    pub label: String,
    /// What it costs, and what may come of it.
    pub hint: String,
    /// Where to click for it.
    pub hex: Option<Hex>,
    /// The counter that must be chosen first.
    pub subject: Option<u32>,
}

impl<Action> Offer<Action> {
    pub fn new(action: Action, words: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            action,
            words: words.into(),
            label: label.into(),
            hint: String::new(),
            hex: None,
            subject: None,
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn at(self, hex: Hex) -> Self {
        Self { hex: Some(hex), ..self }
    }

    pub fn by(self, counter: u32) -> Self {
        Self { subject: Some(counter), ..self }
    }
}

impl<Action: Clone> Question<Action> {
    pub fn find(&self, typed: &str) -> Result<Action, String> {
        let folded = words::fold(typed);
        let found = self.offers.iter().find(|offer| offer.words == typed);
        let found = found.or_else(|| self.offers.iter().find(|offer| words::fold(&offer.words) == folded));
        let known = self.offers.iter().map(|offer| &*offer.words);
        found.map(|offer| offer.action.clone()).ok_or_else(|| words::unknown("choice", typed, known))
    }

    /// `pick` gives a number below the one that it is given. A counter's many moves weigh as one offer.
    pub fn at_random(&self, mut pick: impl FnMut(usize) -> usize) -> Action {
        let groups: Vec<_> =
            self.offers.chunk_by(|a, b| a.subject.is_some() && a.subject == b.subject).collect();
        let group = groups[pick(groups.len())];
        group[pick(group.len())].action.clone()
    }
}
