//! Reading a file's bytes, and decoding bytes as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

use super::Problem;
use super::in_use::{self, IN_USE, LOCK_VIOLATION, SHARING_VIOLATION};

/// Reads a whole file. A file larger than `limit_mb` is refused without being read to its end.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let limit = limit_mb << 20;
    let is_in_use = |error: &_| in_use::is_windows_error(error, &[SHARING_VIOLATION, LOCK_VIOLATION]);
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = in_use::retry(is_in_use, read).map_err(|error| {
        let cause = match error.kind() {
            _ if is_in_use(&error) => format!("cannot be read: {IN_USE}"),
            _ if path.is_dir() => "cannot be read: it is a folder".into(),
            std::io::ErrorKind::NotFound => "there is no such file".into(),
            kind => format!("cannot be read: {kind}"),
        };
        Problem::new(path.display(), cause)
    })?;
    if bytes.len() as u64 > limit {
        return Err(Problem::new(path.display(), format!("is over the limit of {limit_mb} MB")));
    }
    Ok(bytes)
}

/// Decodes text in any encoding that an editor or a spreadsheet may use, and makes every line end in `\n`. A
/// byte order mark overrides the guessed encoding.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        // `chardetng` never guesses UTF-16, which some programs write without a byte order mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(likely_country(bytes)), Utf8Detection::Allow)
        }
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The country to give `chardetng` as a hint. An order sheet has so few accents that, with no hint, Liège is
/// taken for Czech. The hint is France, unless a Western reading would put a sign such as £ or ³ where Polish
/// has a letter.
fn likely_country(bytes: &[u8]) -> &'static [u8] {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte >= 0xC0;
    let is_polish = |pair: &[u8]| {
        (pair[0] == 0xA3 && is_letter(pair[1]))
            || (is_letter(pair[0]) && [0x9F, 0xB3, 0xB9, 0xBF].contains(&pair[1]))
    };
    if bytes.windows(2).any(is_polish) { b"pl" } else { b"fr" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let text = "Küstrin\r\nOlmütz";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), "Küstrin\nOlmütz");
        }
    }

    #[test]
    fn a_name_in_another_alphabet_survives_its_own_code_page() {
        for (name, encoding) in [
            ("Korpus Łódź", encoding_rs::WINDOWS_1250),
            ("Корпус Багратиона", encoding_rs::WINDOWS_1251),
            ("Armée d'Italie", encoding_rs::WINDOWS_1252),
            ("Brünn Garrison", encoding_rs::WINDOWS_1252),
            ("Liège", encoding_rs::WINDOWS_1252),
            ("Forlì", encoding_rs::WINDOWS_1252),
            ("Tromsø", encoding_rs::WINDOWS_1252),
            ("Château", encoding_rs::WINDOWS_1252),
            ("Białystok", encoding_rs::WINDOWS_1250),
            ("Θεσσαλονίκη", encoding_rs::WINDOWS_1253),
        ] {
            let text = format!("Force,Route,From,Takes\n{name},,Main Army,2 foot\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
