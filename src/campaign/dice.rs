//! Keyed dice: a roll depends on the seed, the turn and its own key, and never on rolls made for other things.

use bevy_ecs::resource::Resource;
use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::CountryId;
use crate::map::Hex;

/// A seed has only 53 bits, so that scripts which read JSON numbers keep it exact.
const SEED_BITS: u64 = (1 << 53) - 1;

/// What a die is rolled for, by which country and where. With the seed and the turn, this decides the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollKey {
    /// The rule book's number for the reason for the roll. Renumbering changes the future rolls of saved campaigns.
    pub purpose: u16,
    pub country: CountryId,
    pub hex: Hex,
}

/// Forces the rolls for a purpose and a country (`None` matches any) to show one face, for trying out a rule or a
/// plan.
#[derive(Clone, Copy, Debug)]
pub struct LoadedDie {
    pub purpose: Option<u16>,
    pub country: Option<CountryId>,
    pub face: u8,
}

/// A campaign's dice. The same seed always gives the same rolls.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Dice {
    seed: u64,
    turn: u32,
    /// How many dice have been rolled for each key this turn.
    rolled: Vec<(RollKey, u32)>,
    #[serde(skip)]
    pub loaded: Vec<LoadedDie>,
}

impl Dice {
    pub fn new(seed: u64, turn: u32) -> Self {
        Self { seed, turn, rolled: Vec::new(), loaded: Vec::new() }
    }

    pub fn begin_turn(&mut self, turn: u32) {
        self.turn = turn;
        self.rolled.clear();
    }

    pub fn d10(&mut self, roll_key: RollKey) -> u8 {
        self.roll(roll_key, 10) as u8
    }

    pub fn roll(&mut self, roll_key: RollKey, faces: u32) -> u32 {
        let at = self.rolled.iter().position(|(known, _)| *known == roll_key).unwrap_or_else(|| {
            self.rolled.push((roll_key, 0));
            self.rolled.len() - 1
        });
        let occurrence = self.rolled[at].1;
        self.rolled[at].1 = occurrence.saturating_add(1);
        self.face(roll_key, occurrence, faces)
    }

    /// How many dice have been rolled this turn.
    pub fn rolls(&self) -> u32 {
        self.rolled.iter().map(|(_, count)| count).sum()
    }

    /// A D10 that shows the same face for the same key throughout the turn.
    pub fn d10_for_the_turn(&self, roll_key: RollKey) -> u8 {
        self.face(roll_key, 0, 10) as u8
    }

    /// A number that tells campaigns apart. It is derived from the seed by a cipher, so it does not reveal the seed.
    pub fn watermark(&self) -> u32 {
        self.cipher(0xFF).next_u32()
    }

    /// A seed for a computer country's own dice. It is derived in the same way, so it tells nothing of these.
    pub fn seed_for(&self, country: CountryId) -> u64 {
        let mut cipher = self.cipher(0xFE);
        cipher.set_stream(country.0.into());
        cipher.next_u64() & SEED_BITS
    }

    /// A cipher whose key is the seed, padded with `filler`. The keys of rolls end in zeros, so none is the same.
    fn cipher(&self, filler: u8) -> ChaCha8Rng {
        let mut key = [filler; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        ChaCha8Rng::from_seed(key)
    }

    fn face(&self, roll_key: RollKey, occurrence: u32, faces: u32) -> u32 {
        let RollKey { purpose, country, hex } = roll_key;
        let matches = |loaded: &&LoadedDie| {
            loaded.purpose.is_none_or(|it| it == purpose) && loaded.country.is_none_or(|it| it == country)
        };
        if let Some(loaded) = self.loaded.iter().find(matches) {
            return u32::from(loaded.face).min(faces);
        }
        let mut key = [0; 32];
        key[0..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&self.turn.to_le_bytes());
        key[12..14].copy_from_slice(&purpose.to_le_bytes());
        key[14] = country.0;
        key[15..17].copy_from_slice(&hex.column.to_le_bytes());
        key[17..19].copy_from_slice(&hex.row.to_le_bytes());
        key[19..23].copy_from_slice(&occurrence.to_le_bytes());
        (ChaCha8Rng::from_seed(key).next_u64() % u64::from(faces)) as u32 + 1
    }
}

pub fn fresh_seed() -> u64 {
    let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    SysRng.try_next_u64().unwrap_or_else(|_| clock()) & SEED_BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll_key(purpose: u16) -> RollKey {
        RollKey { purpose, country: CountryId(0), hex: Hex::new(3, 2) }
    }

    #[test]
    fn other_rolls_change_nothing() {
        let mut plain = Dice::new(7, 1);
        let mut busy = Dice::new(7, 1);
        for _ in 0..50 {
            busy.d10(roll_key(2));
            assert_eq!(plain.d10(roll_key(1)), busy.d10(roll_key(1)));
        }
    }

    #[test]
    fn faces_come_up_evenly() {
        let mut dice = Dice::new(1, 1);
        let mut counts = [0; 10];
        for _ in 0..10_000 {
            counts[usize::from(dice.d10(roll_key(1)) - 1)] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
