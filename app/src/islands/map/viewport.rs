//! The scrolling window onto the map. Zooming sets the canvas's width, and CSS does the rest.

use web_sys::{Element, HtmlDivElement, HtmlElement, MouseEvent, TouchEvent};

use crate::islands::dom;

/// Seat sizes in CSS pixels: the least for a finger and for a mouse, a comfortable one, the most.
const FOR_A_FINGER: f64 = 24.0;
const FOR_A_MOUSE: f64 = 14.0;
const COMFORTABLE: f64 = 32.0;
const LARGEST: f64 = 64.0;

/// A point in the browser's window.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub fn of(event: &MouseEvent) -> Self {
        Self { x: event.client_x().into(), y: event.client_y().into() }
    }

    pub fn middle_of(element: &Element) -> Self {
        let area = element.get_bounding_client_rect();
        Self { x: area.x() + area.width() / 2.0, y: area.y() + area.height() / 2.0 }
    }

    /// How far apart two fingers are, and the spot between them.
    pub fn between_fingers(event: &TouchEvent) -> Option<(f64, Self)> {
        let finger = |index| {
            event.touches().get(index).map(|touch| Self { x: touch.client_x().into(), y: touch.client_y().into() })
        };
        let (a, b) = (finger(0)?, finger(1)?);
        Some((a.distance(b).max(1.0), Self { x: a.x.midpoint(b.x), y: a.y.midpoint(b.y) }))
    }

    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

pub struct Viewport {
    pub element: HtmlDivElement,
    pub canvas: HtmlElement,
}

impl Viewport {
    pub fn new(element: HtmlDivElement) -> Option<Self> {
        Some(Self { canvas: dom::first(&element, ".map-canvas")?, element })
    }

    pub fn middle(&self) -> Spot {
        Spot::middle_of(&self.element)
    }

    pub fn pan(&self, right: f64, down: f64) {
        self.element.scroll_by_with_x_and_y(right, down);
    }

    /// Keeps what is under `anchor` there. CSS keeps the map from getting smaller than fits.
    pub fn zoom(&self, factor: f64, anchor: Spot) {
        let before = self.canvas.get_bounding_client_rect();
        let factor = factor.min(self.seat_size().map_or(factor, |size| LARGEST / size));
        let _ = self.canvas.style().set_property("width", &format!("{}px", (before.width() * factor) as i32));
        let after = self.canvas.get_bounding_client_rect();
        let grown = after.width() / before.width();
        self.pan(
            after.x() + (anchor.x - before.x()) * grown - anchor.x,
            after.y() + (anchor.y - before.y()) * grown - anchor.y,
        );
    }

    /// If seats are too small to hit, zooms in on `spot` and says so.
    pub fn zoom_in_to_aim(&self, by_touch: bool, spot: Spot) -> bool {
        let least = if by_touch { FOR_A_FINGER } else { FOR_A_MOUSE };
        let too_small = self.seat_size().filter(|&size| size < least);
        too_small.inspect(|size| self.zoom(COMFORTABLE / size, spot)).is_some()
    }

    fn seat_size(&self) -> Option<f64> {
        Some(dom::first::<Element>(&self.canvas, ".seat")?.get_bounding_client_rect().width().max(0.1))
    }
}
