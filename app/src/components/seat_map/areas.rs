//! An unreserved area on a map: one shape, with its name and what is left.

use std::ops::Range;

use leptos::{attr::Attribute, prelude::*};
use ticketing::halls::{Plan, Point};

use super::{
    Control, Look,
    backdrop::{Text, rounded},
};
use crate::{islands::BLANK, request::t};

pub(super) struct DrawnArea {
    name: String,
    category: usize,
    places: Range<usize>,
    middle: Point,
    size: Point,
}

impl DrawnArea {
    pub fn all(plan: &Plan, pitch: f64) -> Vec<Self> {
        let drawn = plan.areas().filter_map(|(area, places)| {
            let (low, high) = area.corners?;
            Some(Self {
                category: plan.categories().iter().position(|each| each.name == area.category).unwrap_or(0),
                name: area.name,
                places,
                middle: Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) },
                size: Point {
                    x: (high.x - low.x + pitch).max(3.0 * pitch),
                    y: (high.y - low.y + pitch).max(2.0 * pitch),
                },
            })
        });
        drawn.collect()
    }

    fn letter(&self) -> f64 {
        (self.size.y / 4.0).min(self.size.x / 12.0)
    }

    pub fn shape(&self) -> AnyView {
        let Self { middle, size, .. } = *self;
        let (at, words) = (middle + Point { x: 0.0, y: -0.65 * self.letter() }, self.name.clone());
        let letter = self.letter().min(0.9 * size.x / words.chars().count() as f64);
        let [x, y] = [middle.x - size.x / 2.0, middle.y - size.y / 2.0].map(rounded);
        view! {
            <g class=format!("area-shape c{}", self.category)>
                <rect x=x y=y width=rounded(size.x) height=rounded(size.y) rx=rounded(self.letter() / 2.0) />
                <Text class="area-name" at size=letter words />
            </g>
        }
        .into_any()
    }

    /// What is left, or its capacity on a map where none of its places is offered.
    pub fn count(&self, look: impl Fn(usize) -> Look) -> AnyView {
        let (at, size) = (self.middle + Point { x: 0.0, y: 0.75 * self.letter() }, 0.8 * self.letter());
        if look(self.places.start).control == Control::Disabled {
            let words = t!("area-capacity", count = self.places.len());
            return view! { <Text class="area-count" at size words /> }.into_any();
        }
        let free = self.places.clone().filter(|&place| look(place).state.is_empty()).count();
        let (words, live) = places_left(self.places.clone(), free);
        view! { <Text class="area-count" at size words /> }.add_any_attr(live).into_any()
    }
}

/// In words, and the attributes by which the live map keeps those true.
pub fn places_left(places: Range<usize>, free: usize) -> (String, impl Attribute) {
    let (some, none) = (t!("area-left", count = BLANK), t!("area-none-left"));
    let words = if free == 0 { none.clone() } else { t!("area-left", count = free) };
    let places = format!("{} {}", places.start, places.end);
    (words, view! { <{..} data-places=places data-some=some data-none=none /> })
}
