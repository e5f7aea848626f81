//! One zone's fields in the hall builder.

use base::{Error, Result, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::blueprint::{Numbering, RowLabels, Zone};

use crate::{
    components::{Field, Hidden, Select, options},
    request::Fields,
};

const ROW_LABELS: [(RowLabels, &str); 3] =
    [(RowLabels::Letters, "A, B … Z, AA"), (RowLabels::Numbers, "1, 2, 3"), (RowLabels::Iroha, "い, ろ, は")];

const NUMBERINGS: [(Numbering, &str); 4] = [
    (Numbering::LeftToRight, "Left to right"),
    (Numbering::RightToLeft, "Right to left"),
    (Numbering::OddLeft, "Odd left, even right"),
    (Numbering::OddRight, "Even left, odd right"),
];

pub fn or_defaults(fields: Fields, slot: u16) -> Fields {
    let (name, rows) = match slot {
        0 => ("Stalls".to_owned(), "12"),
        1 => ("Balcony".to_owned(), "4"),
        _ => (format!("Zone {}", u32::from(slot) + 1), "4"),
    };
    let defaults =
        [("name", name.as_str()), ("category", "Standard"), ("rows", rows), ("seats", "20"), ("curve", "30")];
    defaults.into_iter().fold(fields, |fields, (key, value)| fields.or(&format!("{key}-{slot}"), value))
}

pub fn view(slot: u16, removable: bool) -> AnyView {
    let name = move |key: &str| format!("{key}-{slot}");
    view! {
        <fieldset class="card pairs">
            <legend>"Zone"</legend>
            <Hidden name="slot" value=slot.to_string() />
            <Field name=name("name") label="Zone name" required=true />
            <Field name=name("category") label="Category" required=true />
            <Field name=name("rows") label="Rows" inputmode="numeric" required=true />
            <Field name=name("seats") label="Seats in the front row" inputmode="numeric" required=true />
            <Field
                name=name("widening")
                label="Widening"
                inputmode="numeric"
                hint="Extra seats at each end of the back row."
            />
            <Field name=name("aisles") label="Aisles after seats" hint="Counted from the left, such as 5, 15." />
            <Field name=name("curve") label="Curve" inputmode="numeric" hint="0 is straight, 120 the most." />
            <Select name=name("numbering") label="Seat numbers" options=choices(&NUMBERINGS) />
            <Select name=name("labels") label="Row labels" options=choices(&ROW_LABELS) />
            <Field name=name("skip") label="Labels to skip" inputmode="numeric" hint="2 starts at row C." />
            {removable
                .then(|| {
                    view! {
                        <button class="link" name="do" value=name("remove") formnovalidate>
                            "Remove this zone"
                        </button>
                    }
                })}
        </fieldset>
    }
    .into_any()
}

/// Its numbers are text, because a fault in one is reported for the whole zone, in the preview.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ZoneForm {
    name: String,
    category: String,
    rows: String,
    seats: String,
    widening: String,
    aisles: String,
    curve: String,
    numbering: String,
    labels: String,
    skip: String,
}

pub fn read(fields: &Fields, slot: u16) -> Result<Zone> {
    let form: ZoneForm = fields.group(&format!("-{slot}")).read()?;
    let name = text::narrow(&form.name);
    let number = |typed: &str| {
        let text = text::narrow(typed);
        let fault = || Error::invalid("plan", format!("{}: “{text}” is not a whole number from 0 to 65,535.", name));
        if text.trim().is_empty() { Ok(0) } else { text.trim().parse::<u16>().map_err(|_| fault()) }
    };
    Ok(Zone {
        name: name.clone(),
        category: text::narrow(&form.category),
        rows: number(&form.rows)?,
        seats_per_row: number(&form.seats)?,
        widening: number(&form.widening)?,
        aisles: text::narrow(&form.aisles)
            .split([',', ' ', '、'])
            .filter(|part| !part.is_empty())
            .map(number)
            .collect::<Result<_>>()?,
        curve: number(&form.curve)?,
        row_labels: chosen(&ROW_LABELS, &form.labels),
        rows_before: number(&form.skip)?,
        numbering: chosen(&NUMBERINGS, &form.numbering),
    })
}

fn choices<T>(table: &[(T, &str)]) -> Vec<(String, String)> {
    options(table.iter().enumerate().map(|(index, (_, label))| (index, label)))
}

fn chosen<T: Copy + Default>(table: &[(T, &str)], sent: &str) -> T {
    sent.parse().ok().and_then(|index: usize| table.get(index)).map(|(value, _)| *value).unwrap_or_default()
}
