//! What a list's words are taken to mean. Each is guessed once, and corrected once, however often it is used.

use std::collections::BTreeMap;

/// A meaning for a word, and whether the game really knows that word.
#[derive(Clone, Copy)]
pub struct Guess<T> {
    pub meaning: T,
    pub is_sure: bool,
}

impl<T> Guess<T> {
    pub fn sure(meaning: T) -> Self {
        Self { meaning, is_sure: true }
    }

    pub fn unsure(meaning: T) -> Self {
        Self { meaning, is_sure: false }
    }
}

/// The meanings that the user has chosen, for words in any letter case.
#[derive(Clone, PartialEq)]
pub struct Corrected<T>(BTreeMap<String, T>);

impl<T> Default for Corrected<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Corrected<T> {
    pub fn set(&mut self, word: &str, meaning: T) {
        self.0.insert(word.to_lowercase(), meaning);
    }

    pub fn get(&self, word: &str) -> Option<&T> {
        self.0.get(&word.to_lowercase())
    }
}

/// The words of one sort that a list uses, with their meanings.
pub struct Glossary<T> {
    /// In the order that the list first uses them.
    pub entries: Vec<(String, Guess<T>)>,
    index: BTreeMap<String, usize>,
}

impl<T> Default for Glossary<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: BTreeMap::new() }
    }
}

impl<T: Clone> Glossary<T> {
    pub(super) fn look_up(
        &mut self,
        word: &str,
        corrected: &Corrected<T>,
        guess: impl FnOnce() -> Guess<T>,
    ) -> T {
        let at = *self.index.entry(word.to_lowercase()).or_insert_with(|| {
            self.entries.push((word.into(), corrected.get(word).cloned().map_or_else(guess, Guess::sure)));
            self.entries.len() - 1
        });
        self.entries[at].1.meaning.clone()
    }
}
