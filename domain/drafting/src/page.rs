//! What the editor and its page on the server say to each other.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Draft;

/// Stands in a sentence for what only the browser knows.
pub const BLANK: &str = "{}";
/// The same, for the parts of a seat's name.
pub const SEAT_BLANKS: [&str; 3] = ["{zone}", "{row}", "{number}"];

pub const MAX_PICTURE_MEGABYTES: u32 = 20;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// The plan as it is saved.
    pub draft: Draft,
    pub sold: BTreeSet<i64>,
    /// Each is a value and its name.
    pub colors: Vec<(String, String)>,
    pub marks: Vec<(String, String)>,
    pub words: Words,
}

/// Without `form` it asks for a review. With the fields of that review's form, it saves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sent {
    pub draft: Draft,
    pub form: Option<Vec<(String, String)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// The HTML of a form that says what saving would do.
    Review(String),
    /// The page to go on to.
    Saved(String),
}

/// In the reader's language. Each array is in the order of the controls that it names.
#[derive(Serialize, Deserialize)]
pub struct Words {
    pub bar: BarWords,
    pub map: MapWords,
    pub tabs: [String; 5],
    pub add: AddWords,
    pub arrange: ArrangeWords,
    pub name: NameWords,
    pub paint: PaintWords,
    pub trace: TraceWords,
    pub refusals: RefusalWords,
}

#[derive(Serialize, Deserialize)]
pub struct BarWords {
    pub undo: String,
    pub redo: String,
    pub save: String,
    pub review: String,
    pub go_on: String,
    pub no_answer: String,
    pub restored: String,
    pub restored_but_stale: String,
    pub discard: String,
}

#[derive(Serialize, Deserialize)]
pub struct MapWords {
    pub label: String,
    pub tool: String,
    pub tools: [String; 4],
    pub grain: String,
    pub grains: [String; 3],
    pub zoom: [String; 3],
    pub select_all: String,
    pub select_none: String,
    pub keys: String,
    pub total: String,
    pub count: String,
    pub seat: String,
    pub shape: String,
    pub comma: String,
    pub sold: String,
    pub selected: String,
}

#[derive(Serialize, Deserialize)]
pub struct AddWords {
    pub zone: String,
    pub usual_zone: String,
    pub category: String,
    pub usual_category: String,
    pub rows: String,
    pub seats: String,
    pub widening: String,
    pub aisles: String,
    pub curve: String,
    pub first_row: String,
    pub numbering: String,
    pub numberings: [String; 4],
    pub hint: String,
    pub add_rows: String,
    pub text: String,
    pub add_box: String,
    pub add_words: String,
}

#[derive(Serialize, Deserialize)]
pub struct ArrangeWords {
    pub step: String,
    pub steps: [String; 3],
    pub moves: [String; 4],
    pub reshapes: [String; 8],
    pub aisle: String,
    pub copy_behind: String,
    pub copy_across: String,
    pub delete: String,
}

#[derive(Serialize, Deserialize)]
pub struct NameWords {
    pub zone: String,
    pub set_zone: String,
    pub first_row: String,
    pub label_rows: String,
    pub numbering: String,
    pub first_number: String,
    pub renumber: String,
    pub hint: String,
}

#[derive(Serialize, Deserialize)]
pub struct PaintWords {
    pub category: String,
    pub color: String,
    pub automatic: String,
    pub paint: String,
    pub hint: String,
    pub no_mark: String,
}

#[derive(Serialize, Deserialize)]
pub struct TraceWords {
    pub file: String,
    pub hint: String,
    pub sliders: [String; 4],
    pub remove: String,
    pub unreadable: String,
}

#[derive(Serialize, Deserialize)]
pub struct RefusalWords {
    pub nothing_selected: String,
    pub unnamed: String,
    pub sold: String,
    pub twice: String,
    pub too_many_seats: String,
    pub no_series: String,
    pub area_stays: String,
    pub not_a_number: String,
    /// In the order of `Fault`.
    pub faults: [String; 5],
}
