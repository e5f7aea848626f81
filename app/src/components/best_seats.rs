//! The controls that ask for the best seats for a party.

use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::{Mark, Party, Plan},
    orders,
};

use super::{Checkbox, Select};
use crate::request::{Fields, Number, Tick, t};

#[derive(Default, Deserialize)]
#[serde(default)]
struct PartyForm {
    count: Number<usize>,
    category: String,
    wheelchair: Tick,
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
            categories: [(String::new(), t!("best-any-category"))].into_iter().chain(categories).collect(),
            has_wheelchair_places: plan.seats().iter().any(|seat| seat.mark == Some(Mark::Wheelchair)),
            largest: if plan.has_seats() { limit.unwrap_or(6).min(6) as usize } else { 0 },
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
        if self.largest == 0 {
            return ().into_any();
        }
        let sizes = (1..=self.largest).map(move |size| {
            let label = t!("best-party-size", count = size);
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
                (true, true) => t!("best-category-and-wheelchair"),
                (true, false) => t!("best-category"),
                (false, _) => t!("best-wheelchair"),
            };
            let category = has_categories
                .then(|| view! { <Select name="category" label=t!("best-category") options=self.categories /> });
            view! {
                <details open=is_in_use>
                    <summary>{summary}</summary>
                    <div>
                        {category}
                        {self
                            .has_wheelchair_places
                            .then(|| view! { <Checkbox name="wheelchair" label=t!("best-with-wheelchair") /> })}
                    </div>
                </details>
            }
        });
        view! {
            <div class="best-seats" role="group" aria-labelledby="best-seats">
                <strong id="best-seats">{t!("best-seats-together")}</strong>
                {options}
                <div class="actions">{sizes.collect_view()}</div>
            </div>
        }
        .into_any()
    }
}
