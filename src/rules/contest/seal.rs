//! Saved state with a checksum. The rules trust their own state, so a save that has been altered is refused.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A value that is saved with a checksum, and refused on loading if the checksum does not match.
pub struct ChecksummedState<T>(pub T);

/// The stored form of a [`ChecksummedState`] value: its checksum and its JSON.
#[derive(Serialize, Deserialize)]
struct ChecksummedJson {
    seal: u32,
    contents: Value,
}

/// The checksum is of the stored JSON, not the parsed types, so a later version with more fields gets the same sum.
fn seal(contents: &Value) -> u32 {
    crate::files::crc(&serde_json::to_vec(contents).unwrap_or_default())
}

impl<T: Serialize> Serialize for ChecksummedState<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contents = serde_json::to_value(&self.0).map_err(S::Error::custom)?;
        ChecksummedJson { seal: seal(&contents), contents }.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for ChecksummedState<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parcel = ChecksummedJson::deserialize(deserializer)?;
        if parcel.seal != seal(&parcel.contents) {
            return Err(D::Error::custom("its contents do not match their seal"));
        }
        serde_json::from_value(parcel.contents).map(Self).map_err(D::Error::custom)
    }
}
