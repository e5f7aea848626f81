//! One zone's fields in the hall builder.

use base::{Error, Result, msg, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::blueprint::{Numbering, RowLabels, Zone};

use crate::{
    components::{Field, Hidden, Select, options},
    request::{Fields, t},
};

fn row_labels() -> [(RowLabels, String); 3] {
    [
        (RowLabels::Letters, t!("rows-by-letter")),
        (RowLabels::Numbers, t!("rows-by-number")),
        (RowLabels::Iroha, t!("rows-by-iroha")),
    ]
}

fn numberings() -> [(Numbering, String); 4] {
    [
        (Numbering::LeftToRight, t!("numbered-from-left")),
        (Numbering::RightToLeft, t!("numbered-from-right")),
        (Numbering::OddLeft, t!("numbered-odd-left")),
        (Numbering::OddRight, t!("numbered-odd-right")),
    ]
}

pub fn or_defaults(fields: Fields, slot: u16) -> Fields {
    let (name, rows) = match slot {
        0 => (t!("zone-usual-first"), "12"),
        1 => (t!("zone-usual-second"), "4"),
        _ => (t!("numbered-zone", number = (u32::from(slot) + 1).to_string()), "4"),
    };
    let category = t!("unnamed-category");
    let defaults =
        [("name", name.as_str()), ("category", category.as_str()), ("rows", rows), ("seats", "20"), ("curve", "30")];
    defaults.into_iter().fold(fields, |fields, (key, value)| fields.or(&format!("{key}-{slot}"), value))
}

pub fn view(slot: u16, removable: bool) -> AnyView {
    let name = move |key: &str| format!("{key}-{slot}");
    view! {
        <fieldset class="card pairs">
            <legend>{t!("plan-zone")}</legend>
            <Hidden name="slot" value=slot.to_string() />
            <Field name=name("name") label=t!("zone-name") required=true />
            <Field name=name("category") label=t!("plan-category") required=true />
            <Field name=name("rows") label=t!("zone-rows") inputmode="numeric" required=true />
            <Field name=name("seats") label=t!("zone-front-seats") inputmode="numeric" required=true />
            <Field
                name=name("widening")
                label=t!("zone-widening")
                inputmode="numeric"
                hint=t!("zone-widening-hint")
            />
            <Field name=name("aisles") label=t!("zone-aisles") hint=t!("zone-aisles-hint") />
            <Field name=name("curve") label=t!("zone-curve") inputmode="numeric" hint=t!("zone-curve-hint") />
            <Select name=name("numbering") label=t!("zone-numbering") options=choices(&numberings()) />
            <Select name=name("labels") label=t!("zone-row-labels") options=choices(&row_labels()) />
            <Field name=name("skip") label=t!("zone-skip") inputmode="numeric" hint=t!("zone-skip-hint") />
            {removable
                .then(|| {
                    view! {
                        <button class="link" name="do" value=name("remove") formnovalidate>
                            {t!("zone-remove")}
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
        let fault = || Error::invalid("plan", msg!("zone-not-a-number", zone = name, text));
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
        row_labels: chosen(&row_labels(), &form.labels),
        rows_before: number(&form.skip)?,
        numbering: chosen(&numberings(), &form.numbering),
    })
}

fn choices<T>(table: &[(T, String)]) -> Vec<(String, String)> {
    options(table.iter().enumerate().map(|(index, (_, label))| (index, label)))
}

fn chosen<T: Copy + Default>(table: &[(T, String)], sent: &str) -> T {
    sent.parse().ok().and_then(|index: usize| table.get(index)).map(|(value, _)| *value).unwrap_or_default()
}
