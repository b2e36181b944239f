//! Units of measure. Each is a whole number underneath, so that every machine gets the same result.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use serde::de::Error;
use serde::{Deserialize, Serialize};

/// Defines a fixed-point unit, which files write as a decimal and the game holds as a count of `1 / $parts`.
macro_rules! measure {
    ($(#[$meta:meta])* $name:ident, $parts:literal, $range:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub i64);

        impl $name {
            pub const ZERO: Self = Self(0);

            /// The value as a float, which only forecasts may use: the rules keep to whole numbers.
            pub fn fraction(self) -> f64 {
                self.0 as f64 / $parts as f64
            }

            pub fn number(self) -> serde_json::Number {
                let fraction = serde_json::Number::from_f64(self.0 as f64 / $parts as f64);
                fraction.filter(|_| self.0 % $parts != 0).unwrap_or_else(|| (self.0 / $parts).into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_hundredths(f, self.0 * (100 / $parts))
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.number().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let number = f64::deserialize(deserializer)?;
                let range = $range;
                if !range.contains(&number) {
                    return Err(D::Error::custom(format!("{number} is not from {} to {}", range.start(), range.end())));
                }
                Ok(Self((number * $parts as f64).round() as i64))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Mul<i64> for $name {
            type Output = Self;
            fn mul(self, times: i64) -> Self {
                Self(self.0 * times)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                parts.fold(Self::ZERO, Add::add)
            }
        }
    };
}

measure! {
    /// Troop strength, in hundredths of a point. Food uses the same unit: a point of food feeds a point of troops
    /// for a week.
    Points, 100, 0.0..=1e9
}
measure! {
    /// Movement points (MP), stored in quarters of a point.
    Mp, 4, -1e3..=1e3
}
measure! {
    /// A percentage, stored in hundredths of one per cent.
    Percent, 100, 0.0..=1e3
}

fn write_hundredths(f: &mut fmt::Formatter<'_>, hundredths: i64) -> fmt::Result {
    let digits = (hundredths.abs() / 100).to_string();
    let mut text = String::from(if hundredths < 0 { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text += format!(".{:02}", hundredths.abs() % 100).trim_end_matches(['0']).trim_end_matches('.');
    f.pad(&text)
}

impl Percent {
    pub const fn whole(per_cent: u8) -> Self {
        Self(per_cent as i64 * 100)
    }

    pub const ALL: Self = Self(100 * 100);
}

impl Points {
    pub fn of_men(men: u32, men_to_a_point: u16) -> Self {
        Self::whole(men.into()).scaled(1, men_to_a_point.into())
    }

    pub const fn whole(points: i64) -> Self {
        Self(points * 100)
    }

    pub fn nearest(points: f64) -> Self {
        Self((points.clamp(0.0, 1e9) * 100.0 + 0.5) as i64)
    }

    /// `self × numerator ÷ denominator` to the nearest hundredth, or zero when the denominator is 0.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        // Dividing 128 bits is slow, and is needed only for figures that no real campaign has.
        if [self.0, numerator, denominator].iter().all(|figure| figure.unsigned_abs() < 1 << 30) {
            return Self((2 * self.0 * numerator + denominator).checked_div(2 * denominator).unwrap_or(0));
        }
        let product = i128::from(self.0) * i128::from(numerator);
        let denominator = i128::from(denominator);
        Self((2 * product + denominator).checked_div(2 * denominator).unwrap_or(0) as i64)
    }

    pub fn share(self, share: Percent) -> Self {
        self.scaled(share.0, Percent::ALL.0)
    }

    pub fn half(self) -> Self {
        self.scaled(1, 2)
    }

    /// Rounds to the nearest whole point, for showing on counters and in headlines.
    pub fn rounded(self) -> Self {
        Self::whole((self.0 + 50) / 100)
    }

    pub fn less(self, other: Self) -> Self {
        (self - other).max(Self::ZERO)
    }

    /// Splits these points into parts in proportion to `weights`. Rounding the running total keeps the sum exact.
    pub fn apportion(self, weights: &[Self]) -> Vec<Self> {
        let total: Self = weights.iter().copied().sum();
        let mut weighed = Self::ZERO;
        let mut given = Self::ZERO;
        let mut parts = Vec::with_capacity(weights.len());
        for &weight in weights {
            weighed += weight;
            let part = self.scaled(weighed.0, total.0) - given;
            given += part;
            parts.push(part);
        }
        parts
    }
}

impl Mp {
    /// The MP as a count of quarters, which is the unit of cost in the map's route searches.
    pub fn quarters(self) -> u32 {
        self.0.clamp(0, u32::MAX.into()) as u32
    }

    pub fn less(self, other: Self) -> Self {
        (self - other).max(Self::ZERO)
    }
}

/// A ratio of strengths, such as 3:2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Odds(pub u8, pub u8);

impl Odds {
    pub fn are_met(self, ours: Points, theirs: Points) -> bool {
        ours * self.1.into() >= theirs * self.0.into()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1)
    }
}
