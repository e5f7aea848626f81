//! The site's own colour, and the shades of it that can be read.

use std::fmt;

use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef};

use crate::{Error, Result, msg, text};

/// `--sunken` in `style/0-tokens.css`, which is the hardest ground to read on in either scheme.
const LIGHT_GROUND: Colour = Colour([0xef, 0xe8, 0xdb]);
const DARK_GROUND: Colour = Colour([0x2e, 0x27, 0x23]);
const BLACK: Colour = Colour([0; 3]);
const WHITE: Colour = Colour([255; 3]);

/// WCAG AA asks for 4.5. The rest is for grounds that are tinted with the colour itself.
const READABLE: f64 = 5.0;
/// Enough to see a button's shape.
const VISIBLE: f64 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour([u8; 3]);

impl Colour {
    /// A curtain red, for which the style sheet has shades of its own.
    pub const USUAL: Self = Self([0x9e, 0x1b, 0x32]);

    pub fn parse(typed: &str) -> Result<Self> {
        let mut channels = [0; 3];
        hex::decode_to_slice(text::narrow(typed).trim().trim_start_matches('#'), &mut channels)
            .map_err(|_| Error::invalid("colour", msg!("bad-site-colour")))?;
        Ok(Self(channels))
    }

    /// For text on a light page, and for a fill under white text.
    pub fn on_light(self) -> Self {
        self.towards(BLACK, LIGHT_GROUND, READABLE)
    }

    /// For text on a dark page.
    pub fn on_dark(self) -> Self {
        self.towards(WHITE, DARK_GROUND, READABLE)
    }

    /// For a fill under white text on a dark page.
    pub fn fill_on_dark(self) -> Self {
        self.on_light().towards(WHITE, DARK_GROUND, VISIBLE)
    }

    /// The first shade on the way to `end` that has this contrast with `ground`.
    fn towards(self, end: Self, ground: Self, contrast: f64) -> Self {
        let is_past_the_ground = |shade: &Self| (shade.luminance() > ground.luminance()) == (end == WHITE);
        let shades = (0..100).map(|percent| self.mixed(end, percent));
        shades.filter(is_past_the_ground).find(|shade| shade.contrast(ground) >= contrast).unwrap_or(end)
    }

    fn mixed(self, other: Self, percent: u16) -> Self {
        let channel = |at: usize| (u16::from(self.0[at]) * (100 - percent) + u16::from(other.0[at]) * percent) / 100;
        Self([0, 1, 2].map(|at| channel(at) as u8))
    }

    /// As WCAG defines it, from 1 to 21.
    fn contrast(self, other: Self) -> f64 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dim @ ..=0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", hex::encode(self.0))
    }
}

impl sqlx::Decode<'_, Postgres> for Colour {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self::parse(value.as_str()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A token's light and dark colours.
    fn token(name: &str) -> [Colour; 2] {
        let sheet = include_str!("../../../style/0-tokens.css");
        let (_, rest) = sheet.split_once(&format!("--{name}: light-dark(")).unwrap();
        [&rest[..7], &rest[9..16]].map(|hex| Colour::parse(hex).unwrap())
    }

    #[test]
    fn any_colour_can_be_read_on_every_ground_of_the_style_sheet() {
        assert_eq!(Colour([0x76; 3]).contrast(WHITE).mul_add(100.0, 0.5).floor(), 454.0);
        let [paper, card, sunken] = ["paper", "card", "sunken"].map(token);
        for number in 0..4096_u16 {
            let colour = Colour([8, 4, 0].map(|shift| ((number >> shift) & 15) as u8 * 17));
            for (scheme, text) in [colour.on_light(), colour.on_dark()].into_iter().enumerate() {
                for ground in [paper[scheme], card[scheme], sunken[scheme], card[scheme].mixed(text, 12)] {
                    assert!(text.contrast(ground) >= 4.5, "{colour} as {text} on {ground}");
                }
            }
            for fill in [colour.on_light(), colour.fill_on_dark()] {
                assert!(fill.contrast(WHITE) >= 4.5, "{colour} as {fill}");
            }
        }
        assert_eq!(Colour::USUAL.on_light(), Colour::USUAL);
    }
}
