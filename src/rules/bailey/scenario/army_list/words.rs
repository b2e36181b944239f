//! Finding known words in the text of a cell.

/// A text's words and numbers, in lower case and without accents. "6pdr" is two words.
pub struct Words(pub Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let plain = deunicode::deunicode(text).to_lowercase();
        let sort = |letter: &u8| (letter.is_ascii_digit(), letter.is_ascii_alphabetic());
        let runs = plain.as_bytes().chunk_by(|a, b| sort(a) == sort(b));
        let words = runs.filter(|run| run[0].is_ascii_alphanumeric());
        Self(words.map(|word| String::from_utf8_lossy(word).into_owned()).collect())
    }

    pub fn have(&self, vocabulary: &str) -> bool {
        self.0.iter().any(|word| is_among(word, vocabulary))
    }

    pub fn begin_with(&self, vocabulary: &str) -> bool {
        self.0.first().is_some_and(|word| is_among(word, vocabulary))
    }

    /// Whether a word is one slip of the keyboard from a word of the vocabulary.
    pub fn nearly_have(&self, vocabulary: &str) -> bool {
        let is_near = |word: &String, known: &str| {
            known.len() >= 5
                && word.len().abs_diff(known.len()) <= 1
                && strsim::damerau_levenshtein(word, known) <= 1
        };
        vocabulary
            .split(' ')
            .any(|known| self.0.iter().any(|word| is_near(word, known.trim_end_matches('*'))))
    }

    pub fn have_a_number(&self) -> bool {
        self.0.iter().any(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
    }
}

/// A vocabulary is words with spaces between them. Each also stands for its plural in -s, and one that ends in `*`
/// stands for every word that begins so.
pub fn is_among(word: &str, vocabulary: &str) -> bool {
    vocabulary.split(' ').any(|known| match known.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == known || word.strip_suffix('s') == Some(known),
    })
}
