//! Reading a table of names and values, and refusing a name that is given twice.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::names;

/// A `#[serde(deserialize_with)]` function that refuses a repeated key. Keys that differ only in case,
/// accents or punctuation count as repeats.
pub fn unique_keys<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    from.deserialize_map(UniqueKeysVisitor(PhantomData))
}

/// The serde visitor that reads a table of names and values, and refuses a repeated name.
struct UniqueKeysVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for UniqueKeysVisitor<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("names and values between { and }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut table = BTreeMap::new();
        let mut seen = BTreeSet::new();
        while let Some(name) = entries.next_key::<String>()? {
            if !seen.insert(names::fold(&name)) {
                return Err(A::Error::custom(format!("\"{name}\" is given twice")));
            }
            table.insert(name, entries.next_value()?);
        }
        Ok(table)
    }
}
