//! The demo's posters, which are 1.5 wide, and its square logo.

use base::{Error, Result, actor::Actor};
use site::pictures::{self, Copies, Subject};
use sqlx::PgPool;

use super::brush::{Design, PIXEL, Paint, canvas, chance, inside, off_centre, paint};

pub async fn hang(db: &PgPool, staff: Actor, of: Subject, design: Design) -> Result<()> {
    let width = if matches!(of, Subject::Logo) { 1.0 } else { 1.5 };
    let painting = tokio::task::spawn_blocking(move || Copies::new(of, canvas(width, design)));
    pictures::set(db, staff, of, Some(&painting.await.map_err(Error::internal)??)).await.map(drop)
}

pub fn flame(x: f32, y: f32) -> Paint {
    let drop = |size: f32| {
        let rise = ((0.8 - y) / size).clamp(0.0, 1.0);
        (x - 0.5 - 0.06 * size * rise * rise).abs() - size * 0.85 * rise.sqrt() * (1.0 - rise).powf(1.1) + PIXEL
    };
    paint(0x9e1b32).mix(paint(0xf6c667), inside(drop(0.66))).mix(paint(0xfff8e6), inside(drop(0.34)))
}

pub fn waves(x: f32, y: f32) -> Paint {
    let sun = (x - 1.02).hypot(y - 0.34);
    let sky = paint(0x0b2233).mix(paint(0x4f7f86), y * 1.6).mix(paint(0xe9b872), 0.55 - sun * 1.1);
    let mut colour = sky.mix(paint(0xf6e3b4), inside(sun - 0.16));
    for wave in [0.0, 1.0, 2.0, 3.0, 4.0, 5.0] {
        let swell = (x * (7.0 - 0.8 * wave) + wave * 2.1 + y * 3.0).sin().abs() - 0.5;
        let depth = y - 0.5 - 0.088 * wave - (0.05 + 0.016 * wave) * swell - 0.035 * (x * 2.6 + wave).sin();
        if depth > -PIXEL {
            let water = paint(0x2f7f8a).mix(paint(0x0d3550), wave / 5.0).mix(paint(0x06182a), depth * 4.0);
            colour = colour.mix(water.mix(paint(0xe8f1e6), inside(depth - 0.006)), inside(-depth));
        }
    }
    colour
}

/// Before the striped curtain of a variety hall.
pub fn fan(x: f32, y: f32) -> Paint {
    let curtain = paint([0x1c1a19, 0xb8502a, 0x2f5238][(x * 6.0) as usize % 3]).mix(paint(0), 0.1 + y * 0.3);
    let (radius, angle) = ((x - 0.75).hypot(y - 0.84), (x - 0.75).atan2(0.84 - y));
    let (spread, fold) = ((angle.abs() - 1.125) * radius, off_centre(angle * 8.0));
    let ribs = inside(spread.max(radius - 0.3).max((fold - 0.22) * radius / 8.0));
    let paper = paint(0xf7efdc).mix(paint(0xc4302b), inside((x - 0.75).hypot(y - 0.385) - 0.12));
    let paper = paper.mix(paint(0x5a4020), if (angle * 8.0).rem_euclid(1.0) < 0.5 { 0.16 } else { 0.0 });
    let leaf = inside(spread.max(radius - 0.64 - fold * 0.02).max(0.27 - radius));
    curtain.mix(paint(0xd9b06a), ribs).mix(paper, leaf)
}

/// An aria, thirty variations, and the aria again.
pub fn moons(x: f32, y: f32) -> Paint {
    let lamplight = paint(0x4a2c18).mix(paint(0x120c0a), (x - 0.75).hypot(y - 0.5) * 1.2);
    let (column, row) = ((x - 0.11) / 0.16, (y - 0.18) / 0.16);
    if !(0.0..8.0).contains(&column) || !(0.0..4.0).contains(&row) {
        return lamplight;
    }
    let number = row.floor() * 8.0 + column.floor();
    let (across, down) = ((column.fract() - 0.5) * 0.16, (row.fract() - 0.5) * 0.16);
    let (phase, (sine, cosine)) = (0.118 * (number / 15.5 - 1.0).abs().powf(1.5) + 0.013, (number * 0.8).sin_cos());
    let (moon, shadow) = (across.hypot(down) - 0.064, (across - phase * cosine).hypot(down - phase * sine) - 0.064);
    let gold = paint(0xf7dc9a).mix(paint(0xc9822f), (x + y) / 2.2);
    lamplight.mix(gold, 0.14 * inside(moon)).mix(gold, inside(moon.max(-shadow)))
}

pub fn night_train(x: f32, y: f32) -> Paint {
    let band = (y - 0.72 + 0.42 * x + 0.04 * (x * 5.0).sin()).abs();
    let sky = paint(0x080b26).mix(paint(0x27306b), y).mix(paint(0x8f86d8), 0.6 * (-40.0 * band * band).exp());
    let (column, row) = ((x * 36.0).floor(), (y * 36.0).floor());
    let across = x * 36.0 - column - 0.2 - 0.6 * chance(column, row);
    let down = y * 36.0 - row - 0.2 - 0.6 * chance(row, column + 7.0);
    let star = inside(across.hypot(down) / 36.0 - 0.004 * chance(column + 3.0, row).powi(4));
    let sky = sky.mix(paint(0xfff8e0), star * (1.0 - band * 1.5) * chance(column, row + 5.0));

    let (height, carriage) = ((x - 1.6).hypot(y - 3.1) - 2.62, ((x - 1.6).atan2(3.1 - y) + 0.45) * 16.0);
    let track = sky.mix(paint(0xcfd4ff), 0.7 * inside(height.abs() - 0.0015));
    if !(0.0..5.0).contains(&carriage) {
        return track;
    }
    let body = ((height - 0.036).abs() - 0.031).max((off_centre(carriage) - 0.47) * 0.164);
    let window = ((height - 0.043).abs() - 0.011).max((off_centre(carriage * 5.0 + 0.5) - 0.3) * 0.033);
    track.mix(paint(0x070818), inside(body)).mix(paint(0xffd27a), inside(window.max(off_centre(carriage) - 0.4)))
}

pub fn lake(x: f32, y: f32) -> Paint {
    let (x, depth) = (x - 0.75, y - 0.6);
    if depth < 0.0 {
        let moon = x.hypot(y - 0.33);
        let sky = paint(0x141c38).mix(paint(0x7d8fb8), y * 1.4).mix(paint(0xdfe5f5), 0.6 - moon * 1.3);
        let hills = -depth - 0.2 * x * x - 0.015 * (x * 11.0 + 2.0).sin() * x.abs();
        return sky.mix(paint(0xfbf9f2), inside(moon - 0.19)).mix(paint(0x1a2342), inside(hills));
    }
    let ripple = depth.sqrt() * 34.0;
    let middle = (chance(ripple.floor(), 1.0) - 0.5) * depth * 0.6;
    let fullness = 1.0 - ((x - middle) / (0.1 + 0.16 * chance(ripple.floor(), 2.0) + depth * 0.25)).powi(2);
    let glint = inside((off_centre(ripple) - 0.3 * fullness) * depth.sqrt() / 17.0) * (4.0 * fullness).min(1.0);
    paint(0x3a4a78).mix(paint(0x0b1026), depth * 2.6).mix(paint(0xf1f0f0), glint * (1.0 - depth * 1.3))
}

pub fn spotlights(x: f32, y: f32) -> Paint {
    let (lamps, reach) = ([(0.15, 0.95, 0xe8336d), (0.75, 0.5, 0xf5a623), (1.4, 0.8, 0x1fb6c9)], (y + 0.1) / 0.92);
    lamps.into_iter().fold(paint(0x170d22), |stage, (from, to, light): (f32, f32, u32)| {
        let beam = inside(((x - from - (to - from) * reach).abs() - 0.28 * reach).max(y - 0.82)) * (0.62 - 0.35 * y);
        let pool = inside((((x - to) / 0.28).hypot((y - 0.82) / 0.07) - 1.0) * 0.07) * 0.7;
        stage.lit(paint(light), beam.max(pool))
    })
}

pub fn dawn(x: f32, y: f32) -> Paint {
    let rings = (x - 0.75).hypot(y - 0.95) / 0.105;
    let shade = |ring: f32| paint(0xffe9b0).mix(paint(0xe2642c), ring / 4.0).mix(paint(0x4a0f22), (ring - 4.0) / 5.0);
    shade(rings.floor()).mix(shade(rings.floor() - 1.0), inside(rings.fract() * 0.105 - PIXEL))
}
