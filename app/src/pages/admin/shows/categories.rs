//! A production on the map: select seats, then give them a category for all its dates.

use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::repaint::{Paint, repaint},
    halls::{Category, hall},
    programme::{production, show},
};

use crate::{
    components::{Form, Heading, Hidden, Select, back, options},
    pages::admin::halls::seat_picker::{SeatPicker, category_field},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct PaintForm {
    category: String,
    color: String,
    seen: Option<i32>,
}

pub async fn page(paths::Categories(show_id, hall_id): paths::Categories, visit: Visit, fields: Fields) -> Reply {
    let show = show::get(visit.db(), visit.actor()?, show_id).await?;
    let hall = hall::get(visit.db(), visit.actor()?, hall_id).await?;
    let layout = production::layout(visit.db(), show_id, &hall).await?;
    let picker = SeatPicker::new(&layout, &fields).await;

    visit.form(t!("production-categories"), fields, move || {
        let (map, selection) = picker.view(paths::Categories(show_id, hall_id).into());
        let category = category_field(&layout.plan);
        let colors = Category::COLORS.map(|(name, color)| (color, t!("colour-name", name)));
        let colors = options([("", t!("colour-automatic"))].into_iter().chain(colors));
        let seen = layout.key.paint.to_string();
        view! {
            <Heading
                title=t!("production-categories")
                lead=t!("production-categories-lead", title = show.title, hall = hall.name)
                back=back(paths::EditShow(show_id), say(&show.title))
            />
            <Form class="workbench" action=paths::Categories(show_id, hall_id)>
                // Enter in a field would press the first button, which is one of the map's.
                <button hidden></button>
                <Hidden name="seen" value=seen />
                {map}
                <div class="card form stays">
                    {selection}
                    {category}
                    <Select name="color" label=t!("category-colour") options=colors />
                    <button class="button primary">{t!("set-category")}</button>
                    <p class="hint">{t!("production-categories-hint")}</p>
                </div>
            </Form>
        }
    })
}

pub async fn submit(paths::Categories(show, hall): paths::Categories, visit: Visit, fields: Fields) -> Reply {
    let PaintForm { category, color, seen } = fields.read()?;
    let paint = Paint::Seats { seats: fields.seats(), category: Category { name: category, color } };
    match repaint(visit.db(), visit.actor()?, show, hall, seen, &paint).await {
        Ok(Some(count @ 1..)) => Flash::good(t!("seats-repainted", count)).see(paths::Categories(show, hall)),
        Ok(changed) => Flash::saved(changed.is_some()).see(paths::Categories(show, hall)),
        Err(error) => page(paths::Categories(show, hall), visit, fields.refused(error)?).await,
    }
}
