//! What the colours and shapes on a map mean.

use leptos::prelude::*;
use ticketing::{
    halls::{Mark, Plan},
    programme::Performance,
};

/// A colour or a shape, and its meaning.
pub struct Legend {
    categories: Vec<(String, Option<String>)>,
    marks: Vec<Mark>,
    states: &'static [(&'static str, &'static str)],
}

impl Legend {
    /// Each state is a class and its name. A performance adds its prices.
    pub fn new(
        plan: &Plan,
        performance: Option<&Performance>,
        states: &'static [(&'static str, &'static str)],
    ) -> Self {
        let priced = performance.filter(|performance| !performance.is_free);
        let categories = plan.categories().iter().map(|category| {
            let price = priced.map(|performance| performance.price(&category.name));
            (
                category.name.clone(),
                price.map(|price| price.map_or("not on sale yet".to_owned(), |price| price.to_string())),
            )
        });
        let is_used = |mark: &Mark| plan.seats().iter().any(|seat| seat.mark == Some(*mark));
        Self { categories: categories.collect(), marks: Mark::ALL.into_iter().filter(is_used).collect(), states }
    }

    pub fn view(self) -> impl IntoView {
        let categories = self.categories.into_iter().enumerate().map(|(index, (name, price))| {
            view! {
                <li>
                    <i class=format!("seat c{index}")></i>
                    {name}
                    {price.map(|price| view! { <b>{price}</b> })}
                </li>
            }
        });
        let marks = self.marks.into_iter().map(|mark| (mark.code(), mark.label()));
        let states = (self.states.iter().copied().chain(marks)).map(|(class, name)| {
            view! {
                <li>
                    <i class=format!("seat {class}")></i>
                    {name}
                </li>
            }
        });
        view! {
            <div class="legend">
                <ul class="legend-categories" aria-label="Categories">
                    {categories.collect_view()}
                </ul>
                <ul aria-label="Key">{states.collect_view()}</ul>
            </div>
        }
    }
}
