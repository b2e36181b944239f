//! Enums whose variants people type by name, in files and commands.

use std::fmt;

use serde::de;

/// The name of an enum's variant as read from a file: a bare word in RON, such as `Summer`, or a string in
/// JSON.
pub struct EnumVariantName(pub String);

impl<'de> de::Deserialize<'de> for EnumVariantName {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Tells serde to accept any identifier as a word.
        struct WordVisitor;
        impl de::Visitor<'_> for WordVisitor {
            type Value = EnumVariantName;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a word")
            }
            fn visit_str<E>(self, word: &str) -> Result<EnumVariantName, E> {
                Ok(EnumVariantName(word.to_owned()))
            }
        }
        deserializer.deserialize_identifier(WordVisitor)
    }
}

/// Defines an enum whose variants are parsed by name in any letter case, with a helpful error for a
/// misspelling.
macro_rules! spelt_enum {
    ($(#[$meta:meta])* $name:ident as $what:literal { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn spelling(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant)),+ }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(typed: &str) -> Result<Self, String> {
                use $crate::files::names;
                let known = || Self::ALL.iter().copied();
                known()
                    .find(|value| value.spelling() == typed)
                    .or_else(|| known().find(|value| names::same(value.spelling(), typed)))
                    .ok_or_else(|| names::unknown($what, typed, known().map(Self::spelling)))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = $crate::files::spelt::EnumVariantName::deserialize(deserializer)?;
                word.0.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use spelt_enum;
