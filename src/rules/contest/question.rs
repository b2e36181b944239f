//! What a side is asked, and what it may answer.

use crate::files::names;
use crate::map::Hex;

/// A choice that a two-sided rule book puts to one side, with every action that the side may take.
pub struct Question<Action> {
    /// A short fixed name for this kind of question, which scripts read in the commands' JSON.
    pub kind: &'static str,
    pub title: String,
    pub text: String,
    /// The allowed answers. There is always one at least, and the last is the most passive.
    pub offers: Vec<OfferedAction<Action>>,
}

/// One allowed answer to a question: the action, and how to show and type it.
#[derive(Clone)]
pub struct OfferedAction<Action> {
    pub action: Action,
    /// The words that choose this offer on the command line or an order sheet.
    pub words: String,
    pub label: String,
    /// What the action costs, and what may come of it.
    pub hint: String,
    /// The hex that is clicked on the map to choose this offer.
    pub hex: Option<Hex>,
    /// The id of the counter that must be selected before this offer can be chosen.
    pub subject: Option<u32>,
}

impl<Action> OfferedAction<Action> {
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
        let folded = names::fold(typed);
        let found = self.offers.iter().find(|offer| offer.words == typed);
        let found = found.or_else(|| self.offers.iter().find(|offer| names::fold(&offer.words) == folded));
        let known = self.offers.iter().map(|offer| &*offer.words);
        found.map(|offer| offer.action.clone()).ok_or_else(|| names::unknown("choice", typed, known))
    }

    /// Chooses an offer at random; `pick(n)` gives a number below `n`. All of one counter's moves weigh as one offer.
    pub fn at_random(&self, mut pick: impl FnMut(usize) -> usize) -> Action {
        let groups: Vec<_> =
            self.offers.chunk_by(|a, b| a.subject.is_some() && a.subject == b.subject).collect();
        let group = groups[pick(groups.len())];
        group[pick(group.len())].action.clone()
    }
}
