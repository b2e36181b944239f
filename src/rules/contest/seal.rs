//! A state with a checksum. The rules trust their own state, so one that has been altered is refused whole.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub struct Sealed<T>(pub T);

#[derive(Serialize, Deserialize)]
struct Parcel {
    seal: u32,
    contents: Value,
}

/// Of the JSON and not of the types, so that a later version with more fields finds the same.
fn seal(contents: &Value) -> u32 {
    crate::files::crc(&serde_json::to_vec(contents).unwrap_or_default())
}

impl<T: Serialize> Serialize for Sealed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contents = serde_json::to_value(&self.0).map_err(S::Error::custom)?;
        Parcel { seal: seal(&contents), contents }.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Sealed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parcel = Parcel::deserialize(deserializer)?;
        if parcel.seal != seal(&parcel.contents) {
            return Err(D::Error::custom("its contents do not match their seal"));
        }
        serde_json::from_value(parcel.contents).map(Self).map_err(D::Error::custom)
    }
}
