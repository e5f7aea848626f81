//! A plan on which staff select seats in order to change them.

use std::sync::Arc;

use base::ids::SeatId;
use leptos::prelude::*;
use ticketing::halls::{Layout, Plan};

use crate::{
    components::{
        Checkbox, Field, SeatBar,
        seat_map::{Chart, Control, Drawing, Legend, Look, SeatMap},
    },
    request::{Fields, t},
};

pub struct SeatPicker {
    layout: Arc<Layout>,
    chosen: Vec<SeatId>,
    chart: Chart,
}

impl SeatPicker {
    pub async fn new(layout: &Arc<Layout>, fields: &Fields) -> Self {
        let chosen = fields.seats();
        let chart = Drawing::of(layout).await.chart(fields.section(), |position| {
            let id = layout.ids()[position];
            let control = match layout.is_place(id) {
                true => Control::Disabled,
                false => Control::Checkbox { id, price: 0, checked: chosen.binary_search(&id).is_ok() },
            };
            Look { state: "", words: layout.plan.seats()[position].category.clone(), control }
        });
        Self { layout: layout.clone(), chosen, chart }
    }

    /// The map, and the list of what is selected on it. Both belong in the form of `page`.
    pub fn view(self, page: String) -> (AnyView, AnyView) {
        let Self { layout, mut chosen, chart } = self;
        chosen.retain(|&id| !layout.is_place(id));
        // One place stands for its whole area.
        let areas = layout.areas().map(|(area, places)| {
            let label = t!("area-select-whole", area = area.name, category = area.category, count = area.capacity);
            view! { <Checkbox name="seat[]" value=places[0].to_string() label /> }
        });
        let areas = areas.collect_view();
        let legend = Legend::new(&layout.plan, None, &[("chosen", t!("legend-chosen"))]).view();
        let bar = SeatBar::new(&layout, &chosen, None).view(());
        (
            view! { <div>{legend}<SeatMap chart page sweep=true />{areas}</div> }.into_any(),
            view! { {bar} <p class="hint">{t!("how-to-select-seats")}</p> }.into_any(),
        )
    }
}

/// Takes one of the plan's categories, or the name of a new one.
pub fn category_field(plan: &Plan) -> AnyView {
    let suggestions = Vec::from_iter(plan.categories().iter().map(|category| category.name.clone()));
    view! { <Field name="category" label=t!("plan-category") suggestions autocomplete="off" /> }.into_any()
}
