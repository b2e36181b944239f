//! Reading a table of names and values, where a second entry for a name would silently win.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::words;

/// For `#[serde(deserialize_with)]`. Names that match count as the same.
pub fn unique_keys<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    from.deserialize_map(Entries(PhantomData))
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("names and values between { and }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut table = BTreeMap::new();
        let mut seen = BTreeSet::new();
        while let Some(name) = entries.next_key::<String>()? {
            if !seen.insert(words::fold(&name)) {
                return Err(A::Error::custom(format!("\"{name}\" is given twice")));
            }
            table.insert(name, entries.next_value()?);
        }
        Ok(table)
    }
}
