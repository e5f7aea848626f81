//! What a plan draws besides seats: the stage, walls, words.

use serde::{Deserialize, Serialize};

use crate::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub at: Point,
    /// Degrees clockwise about `at`.
    pub rotation: f64,
    /// None for words alone.
    pub outline: Option<Outline>,
    /// Shapes are drawn in the page's own colours, so that they suit light and dark.
    pub filled: bool,
    pub caption: Option<Caption>,
}

/// Measured from the shape's position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outline {
    Rectangle { size: Point },
    Ellipse { radius: Point },
    Polygon { points: Vec<Point> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub text: String,
    /// The middle of the words, from the shape's position.
    pub at: Point,
    pub size: f64,
}

impl Shape {
    /// A stage centred on `middle`, with its front edge there.
    pub fn stage(middle: Point, width: f64, depth: f64, text: String) -> Self {
        Self {
            at: Point { x: middle.x - width / 2.0, y: middle.y - depth },
            rotation: 0.0,
            outline: Some(Outline::Rectangle { size: Point { x: width, y: depth } }),
            filled: true,
            caption: Some(Caption { text, at: Point { x: width / 2.0, y: depth / 2.0 }, size: depth / 3.5 }),
        }
    }

    /// Points of the plan that a drawing must include to show all of the shape.
    pub fn extent(&self) -> Vec<Point> {
        let corners =
            |from: Point, to: Point| vec![from, to, Point { x: from.x, y: to.y }, Point { x: to.x, y: from.y }];
        let mut points = match &self.outline {
            Some(Outline::Rectangle { size }) => corners(Point::default(), *size),
            Some(Outline::Ellipse { radius }) => corners(Point { x: -radius.x, y: -radius.y }, *radius),
            Some(Outline::Polygon { points }) => points.clone(),
            None => Vec::new(),
        };
        points.extend(self.caption.as_ref().map(|caption| caption.at));
        points.into_iter().map(|point| self.at + point.turned(self.rotation)).collect()
    }
}
