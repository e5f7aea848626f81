//! Blocking and releasing seats, for one date or the whole run.

use base::{ids::SeatId, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    programme::performance,
    reports,
    stock::{blocks, blocks::Dates},
};

use super::Tabs;
use crate::{
    components::{Checkbox, Done, Field, Form},
    pages::admin::staff_map::StaffMap,
    request::{Fields, Reply, Tick, Visit, WithParam, paths},
};

/// A larger block is not offered as a link, because its address would be too long.
const LINKABLE: usize = 500;

pub async fn page(paths::Blocks(id): paths::Blocks, visit: Visit, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let path = paths::Blocks(id);
    visit.form(format!("Block seats: {performance}"), fields.or("name", blocks::USUAL_NAME), move || {
        let suggestions: Vec<_> = map.blocks.iter().map(|(name, _)| name.clone()).collect();
        let existing = map.blocks.iter().map(|(name, seats)| {
            let ids: Vec<_> = seats.iter().map(SeatId::to_string).collect();
            let select = (ids.len() <= LINKABLE).then(|| {
                view! {
                    " "
                    <a href=paths::Blocks(id).with_param("name", name).with_param("seats", ids.join("."))>"Select"</a>
                }
            });
            view! {
                <li>
                    <strong>{name.clone()}</strong>
                    {format!(": {}.", text::count(seats.len(), "seat"))}
                    {select}
                </li>
            }
        });
        let existing = existing.collect_view();
        view! {
            <Tabs performance tally tab=paths::Blocks(id) />
            <Form class="workbench" action=path.clone()>
                {map
                    .view(
                        path,
                        view! {
                            <p class="hint">"Click seats, drag over them, or click a row’s label."</p>
                            <Field
                                name="name"
                                label="Name of the block"
                                hint="Such as house, press or camera. Release takes the seats out of this block only."
                                suggestions
                                autocomplete="off"
                            />
                            <Checkbox name="whole_run" label="For every coming date of this run, and any added later" />
                            <div class="actions">
                                <button class="button primary">"Block"</button>
                                <button class="button" name="do" value="release">
                                    "Release"
                                </button>
                            </div>
                            <ul class="changes">{existing}</ul>
                        },
                    )}
            </Form>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BlockForm {
    name: String,
    whole_run: Tick,
    #[serde(rename = "do")]
    verb: String,
}

pub async fn submit(paths::Blocks(id): paths::Blocks, visit: Visit, fields: Fields) -> Reply {
    let form: BlockForm = fields.read()?;
    let (actor, seats) = (visit.actor()?, fields.seats());
    let dates = if *form.whole_run { Dates::RunOf(id) } else { Dates::Only(id) };
    let outcome = match form.verb.as_str() {
        "release" => {
            ticketing::box_office::unblock(visit.db(), actor, dates, &seats, &form.name).await.map(|()| Done::Unblocked)
        }
        _ => blocks::block(visit.db(), actor, dates, &seats, &form.name).await.map(|()| Done::Blocked),
    };
    match outcome {
        Ok(done) => done.see(paths::Blocks(id).with_param("name", &form.name)),
        Err(error) => page(paths::Blocks(id), visit, fields.refused(error)?).await,
    }
}
