//! Which part of the plan is on the screen.

use crate::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the plan's origin is on the screen.
    pub origin: Point,
    /// Pixels for each unit of the plan.
    pub scale: f64,
    pitch: f64,
}

impl Camera {
    /// Shows all of a frame on a screen of this size, with room for row labels.
    pub fn fitting((low, high): (Point, Point), pitch: f64, screen: Point) -> Self {
        let size = high - low + Point { x: 4.0, y: 4.0 } * pitch;
        let scale = (screen.x / size.x).min(screen.y / size.y).clamp(1.0 / pitch, 36.0 / pitch);
        Self { origin: screen * 0.5 - low.midpoint(high) * scale, scale, pitch }
    }

    pub fn on_screen(self, in_plan: Point) -> Point {
        self.origin + in_plan * self.scale
    }

    pub fn in_plan(self, on_screen: Point) -> Point {
        (on_screen - self.origin) * self.scale.recip()
    }

    /// How near a tap must be to a seat, in the plan's units.
    pub fn reach(self) -> f64 {
        (0.6 * self.pitch).max(12.0 / self.scale)
    }

    pub fn pan(&mut self, pixels: Point) {
        self.origin = self.origin + pixels;
    }

    /// What is at the pixel `about` stays there. A seat is from 1 to 120 pixels wide.
    pub fn zoom(&mut self, factor: f64, about: Point) {
        let fixed = self.in_plan(about);
        self.scale = (self.scale * factor).clamp(1.0 / self.pitch, 120.0 / self.pitch);
        self.origin = about - fixed * self.scale;
    }

    /// Brings a point of the plan to the middle, if it is off the screen.
    pub fn reveal(&mut self, point: Point, screen: Point) {
        if !self.on_screen(point).is_within((screen * 0.05, screen * 0.95)) {
            self.pan(screen * 0.5 - self.on_screen(point));
        }
    }
}
