//! The parts of a pretix plan that mean something here.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;

use crate::inventory::{Mark, Point};

#[derive(Serialize, Deserialize)]
pub struct File {
    #[serde(default, deserialize_with = "or_default")]
    pub categories: Vec<Category>,
    pub zones: Vec<Zone>,
}

#[derive(Serialize, Deserialize)]
pub struct Category {
    #[serde(deserialize_with = "label")]
    pub name: String,
    #[serde(default, deserialize_with = "label")]
    pub color: String,
}

#[derive(Serialize, Deserialize)]
pub struct Zone {
    #[serde(default, deserialize_with = "label")]
    pub name: String,
    #[serde(default, deserialize_with = "or_default")]
    pub position: Point,
    #[serde(default, deserialize_with = "or_default")]
    pub rows: Vec<Row>,
    #[serde(default, deserialize_with = "or_default")]
    pub areas: Vec<Area>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    #[serde(deserialize_with = "label")]
    pub row_number: String,
    #[serde(default, deserialize_with = "or_default")]
    pub position: Point,
    pub seats: Vec<Seat>,
}

#[derive(Serialize, Deserialize)]
pub struct Seat {
    /// Not read: public plans repeat these, and a seat is its zone, row and number.
    #[serde(skip_deserializing)]
    pub seat_guid: String,
    #[serde(deserialize_with = "label")]
    pub seat_number: String,
    pub position: Point,
    #[serde(default, deserialize_with = "label")]
    pub category: String,
    /// Our own addition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Area {
    pub shape: String,
    pub position: Point,
    #[serde(deserialize_with = "or_default")]
    pub rotation: f64,
    #[serde(deserialize_with = "label")]
    pub color: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rectangle: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub circle: Option<Round<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ellipse: Option<Round<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Polygon>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
}

#[derive(Serialize, Deserialize)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Round<Radius> {
    pub radius: Radius,
}

#[derive(Serialize, Deserialize)]
pub struct Polygon {
    pub points: Vec<Point>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Text {
    #[serde(deserialize_with = "label")]
    pub text: String,
    pub position: Point,
    pub size: Option<f64>,
}

/// A name, which some files write as a number.
fn label<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    match Value::deserialize(input)? {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        Value::Null => Ok(String::new()),
        _ => Err(D::Error::custom("expected text or a number")),
    }
}

/// Reads `null` as if the field were absent.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}
