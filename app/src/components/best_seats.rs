//! The controls that ask for the best seats for a party.

use base::text;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::{Mark, Party, Plan},
    orders,
};

use super::{Checkbox, Select};
use crate::request::{Fields, Number, Tick};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PartyForm {
    pub count: Number<usize>,
    pub category: String,
    pub wheelchair: Tick,
}

pub struct BestSeats {
    categories: Vec<(String, String)>,
    has_wheelchair_places: bool,
    largest: usize,
}

impl BestSeats {
    pub fn new(plan: &Plan, limit: Option<i32>) -> Self {
        let categories = plan.categories().iter().map(|category| (category.name.clone(), category.name.clone()));
        Self {
            categories: [(String::new(), "Any".to_owned())].into_iter().chain(categories).collect(),
            has_wheelchair_places: plan.seats().iter().any(|seat| seat.mark == Some(Mark::Wheelchair)),
            largest: limit.unwrap_or(6).min(6) as usize,
        }
    }

    /// The party that a form of these controls asked for, if it did.
    pub fn asked(fields: &Fields) -> base::Result<Option<Party>> {
        let form: PartyForm = fields.read()?;
        let party = |size| orders::party(size, &form.category, *form.wheelchair);
        form.count.map(party).transpose()
    }

    /// A button for each size of party. They send the form that they stand in.
    pub fn view(self, fields: &Fields) -> AnyView {
        let sizes = (1..=self.largest).map(move |size| {
            let label = if size == 1 { "1 seat".to_owned() } else { format!("{} together", text::count(size, "seat")) };
            view! {
                <button class="button" name="count" value=size aria-label=label formnovalidate>
                    {size}
                </button>
            }
        });
        let has_categories = self.categories.len() > 2;
        // Folded away, so that on a phone the map stays in view.
        let options = (has_categories || self.has_wheelchair_places).then(|| {
            let is_in_use = !fields.get("category").is_empty() || fields.has("wheelchair");
            let summary = match (has_categories, self.has_wheelchair_places) {
                (true, true) => "Category, wheelchair",
                (true, false) => "Category",
                (false, _) => "Wheelchair",
            };
            view! {
                <details open=is_in_use>
                    <summary>{summary}</summary>
                    <div>
                        {has_categories
                            .then(|| view! { <Select name="category" label="Category" options=self.categories /> })}
                        {self
                            .has_wheelchair_places
                            .then(|| view! { <Checkbox name="wheelchair" label="With a wheelchair place" /> })}
                    </div>
                </details>
            }
        });
        view! {
            <div class="best-seats" role="group" aria-labelledby="best-seats">
                <strong id="best-seats">"Best seats together"</strong>
                {options}
                <div class="actions">{sizes.collect_view()}</div>
            </div>
        }
        .into_any()
    }
}
