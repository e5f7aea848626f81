//! What the demo's artwork is painted with. A design gives the colour at each point of a canvas that is 1 high.

use image::{DynamicImage, Rgb, RgbImage};

/// Every test stack paints a season, and an unoptimised build encodes slowly.
const HEIGHT: u32 = if cfg!(debug_assertions) { 400 } else { 1000 };
pub const PIXEL: f32 = 1.0 / HEIGHT as f32;

pub type Design = fn(f32, f32) -> Paint;

/// Red, green and blue, from 0 to 255.
#[derive(Clone, Copy)]
pub struct Paint(f32, f32, f32);

pub const fn paint(hex: u32) -> Paint {
    Paint((hex >> 16) as f32, ((hex >> 8) & 255) as f32, (hex & 255) as f32)
}

impl Paint {
    /// `share` is kept between 0 and 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let channel = |from: f32, to: f32| from + (to - from) * share;
        Self(channel(self.0, other.0), channel(self.1, other.1), channel(self.2, other.2))
    }

    /// Lights add up, where paints would cover each other.
    pub fn lit(self, light: Self, strength: f32) -> Self {
        let channel = |ground: f32, light: f32| ground + (255.0 - ground) * light / 255.0 * strength;
        Self(channel(self.0, light.0), channel(self.1, light.1), channel(self.2, light.2))
    }
}

/// How much of a pixel a shape covers, from the distance to its edge, which is negative within it.
pub fn inside(distance: f32) -> f32 {
    (0.5 - distance / PIXEL).clamp(0.0, 1.0)
}

/// From 0 at a half to 0.5 at a whole number, for what repeats.
pub fn off_centre(position: f32) -> f32 {
    (position - position.floor() - 0.5).abs()
}

/// From 0 to 1, and the same for the same two numbers.
pub fn chance(one: f32, other: f32) -> f32 {
    ((one * 17.31 + other * 59.87).sin() * 24_631.7).fract().abs()
}

/// `width` is in heights.
pub fn canvas(width: f32, design: Design) -> DynamicImage {
    let pixel = |x: u32, y: u32| {
        let Paint(red, green, blue) = design((x as f32 + 0.5) * PIXEL, (y as f32 + 0.5) * PIXEL);
        Rgb([red as u8, green as u8, blue as u8])
    };
    RgbImage::from_fn((width * HEIGHT as f32) as u32, HEIGHT, pixel).into()
}
