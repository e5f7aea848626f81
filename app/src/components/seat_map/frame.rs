//! The part of the plane that a map shows.

use leptos::prelude::*;
use ticketing::halls::{Point, Shape, geometry};

use super::rendered::Rendered;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    corner: Point,
    width: f64,
    height: f64,
    pitch: f64,
}

impl Frame {
    /// With room around the seats for row labels.
    pub fn around(seats: impl Iterator<Item = Point>, shapes: &[Shape], pitch: f64) -> Self {
        let padded = |margin: f64| {
            move |point| [point + Point { x: margin, y: margin }, point + Point { x: -margin, y: -margin }]
        };
        let around_shapes = shapes.iter().flat_map(Shape::extent).flat_map(padded(0.5 * pitch));
        let (low, high) = geometry::bounds(seats.flat_map(padded(1.7 * pitch)).chain(around_shapes));
        Self { corner: low, width: high.x - low.x, height: high.y - low.y, pitch }
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    /// The map's size, counted in seats.
    pub fn style(&self) -> String {
        format!(".map{{--across:{:.3};--down:{:.3}}}", self.width / self.pitch, self.height / self.pitch)
    }

    /// CSS measures even a top margin against the width.
    pub fn place(&self, at: Point) -> String {
        let [top, left] = [at.y - self.corner.y, at.x - self.corner.x].map(|offset| 100.0 * offset / self.width);
        format!("margin:{top:.2}% {left:.2}%")
    }
}

#[component]
pub(super) fn Framed(frame: Frame, children: Children) -> impl IntoView {
    let Frame { corner: Point { x, y }, width, height, .. } = frame;
    view! {
        <svg viewBox=format!("{x:.2} {y:.2} {width:.2} {height:.2}") aria-hidden="true">
            {children()}
        </svg>
    }
}

/// What lies under the seats, and the CSS that sizes it and puts them in place.
pub(super) struct Sheet {
    pub style: String,
    pub svg: Rendered,
    pub frame: Frame,
}
