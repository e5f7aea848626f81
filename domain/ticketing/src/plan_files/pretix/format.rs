//! The parts of a pretix plan that mean something here.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lenient::{label, list, or_default};
use crate::halls::{
    MAX_SEATS, Mark, Point,
    plan::{MAX_SHAPES, MAX_ZONES},
};

#[derive(Serialize, Deserialize)]
pub struct File {
    #[serde(default, deserialize_with = "categories")]
    pub categories: Vec<Category>,
    #[serde(deserialize_with = "zones")]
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
    #[serde(default, deserialize_with = "rows")]
    pub rows: Vec<Row>,
    #[serde(default, deserialize_with = "areas")]
    pub areas: Vec<Area>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    #[serde(deserialize_with = "label")]
    pub row_number: String,
    /// How pretix words the row and its seats, such as "Box %s". Read for a warning, and to tell an area.
    #[serde(default, deserialize_with = "label", skip_serializing_if = "String::is_empty")]
    pub row_label: String,
    #[serde(default, deserialize_with = "label", skip_serializing)]
    pub seat_label: String,
    #[serde(default, deserialize_with = "or_default")]
    pub position: Point,
    pub seats: Vec<Seat>,
}

#[derive(Serialize, Deserialize)]
pub struct Seat {
    /// Read only for a mark: public plans repeat these, and a seat is its zone, row and number.
    #[serde(default, deserialize_with = "label")]
    pub seat_guid: String,
    #[serde(deserialize_with = "label")]
    pub seat_number: String,
    pub position: Point,
    #[serde(default, deserialize_with = "label")]
    pub category: String,
    /// Our own addition, which pretix's schema forbids. Stored uploads and older exports have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
}

impl Seat {
    /// The schema has no field for a mark, but lets an id be any text: "seat-12-wheelchair".
    pub fn guid(serial: u32, mark: Option<Mark>) -> String {
        format!("seat-{serial}{}", mark.map(|mark| format!("-{}", mark.code().replace('_', "-"))).unwrap_or_default())
    }

    pub fn marked(&self) -> Option<Mark> {
        self.mark.or_else(|| {
            let serial = self.seat_guid.split('-').nth(1)?.parse().ok()?;
            Mark::ALL.into_iter().find(|&mark| Self::guid(serial, Some(mark)) == self.seat_guid)
        })
    }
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
    #[serde(serialize_with = "plainly")]
    pub width: f64,
    #[serde(serialize_with = "plainly")]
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
    #[serde(serialize_with = "plainly_if_any")]
    pub size: Option<f64>,
}

fn categories<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Category>, D::Error> {
    // A file may list many that no seat has.
    list(input, &[("categories", 10_000, |_| 1)])
}

fn zones<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Zone>, D::Error> {
    list::<_, Zone>(
        input,
        &[
            // And zones that hold only shapes.
            ("zones", MAX_ZONES + MAX_SHAPES, |_| 1),
            ("rows", MAX_SEATS, |zone| zone.rows.len()),
            ("shapes", MAX_SHAPES, |zone| zone.areas.len()),
        ],
    )
}

fn rows<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Row>, D::Error> {
    list(input, &[("rows", MAX_SEATS, |_| 1)])
}

fn areas<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Area>, D::Error> {
    list(input, &[("shapes", MAX_SHAPES, |_| 1)])
}

/// 12 and not 12.0, which not every validator takes for an integer.
fn plainly<S: Serializer>(number: &f64, output: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 { output.serialize_i64(*number as i64) } else { output.serialize_f64(*number) }
}

fn plainly_if_any<S: Serializer>(number: &Option<f64>, output: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => plainly(number, output),
        None => output.serialize_none(),
    }
}
