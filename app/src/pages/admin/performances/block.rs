//! Blocking and releasing seats, for one date or the whole run.

use base::ids::SeatId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    programme::performance,
    reports,
    stock::{blocks, blocks::Dates},
};

use super::Tabs;
use crate::{
    components::{Checkbox, Field, Form},
    pages::admin::staff_map::StaffMap,
    request::{Fields, Flash, Reply, Tick, Visit, WithParam, paths, t},
};

/// A larger block is not offered as a link, because its address would be too long.
const LINKABLE: usize = 500;

pub async fn page(paths::Blocks(id): paths::Blocks, visit: Visit, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let path = paths::Blocks(id);
    visit.form(t!("block-title", performance), fields.or("name", t!("usual-block-name")), move || {
        let suggestions: Vec<_> = map.blocks.iter().map(|(name, _)| name.clone()).collect();
        let existing = map.blocks.iter().map(|(name, seats)| {
            let ids: Vec<_> = seats.iter().map(SeatId::to_string).collect();
            let select = (ids.len() <= LINKABLE).then(|| {
                let href = paths::Blocks(id).with_param("name", name).with_param("seats", ids.join("."));
                view! { " " <a href=href>{t!("block-select")}</a> }
            });
            view! {
                <li>
                    <strong>{name.clone()}</strong>
                    {t!("block-size", count = seats.len())}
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
                            <p class="hint">{t!("block-how")}</p>
                            <Field
                                name="name"
                                label=t!("block-name")
                                hint=t!("block-name-hint")
                                suggestions
                                autocomplete="off"
                            />
                            <Checkbox name="whole_run" label=t!("block-whole-run") />
                            <div class="actions">
                                <button class="button primary">{t!("block-button")}</button>
                                <button class="button" name="do" value="release">
                                    {t!("block-release")}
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
            box_office::unblock(visit.db(), actor, dates, &seats, &form.name).await.map(|count| released(count, dates))
        }
        _ => blocks::block(visit.db(), actor, dates, &seats, &form.name).await.map(|count| blocked(count, dates)),
    };
    match outcome {
        Ok(done) => done.see(paths::Blocks(id).with_param("name", &form.name)),
        Err(error) => page(paths::Blocks(id), visit, fields.refused(error)?).await,
    }
}

fn blocked(count: usize, dates: Dates) -> Flash {
    match dates {
        _ if count == 0 => Flash::info(t!("block-none-made")),
        Dates::Only(_) => Flash::good(t!("block-made", count)),
        Dates::RunOf(_) => Flash::good(t!("block-made-for-run", count)),
    }
}

fn released(count: usize, dates: Dates) -> Flash {
    match dates {
        _ if count == 0 => Flash::info(t!("block-none-released")),
        Dates::Only(_) => Flash::good(t!("block-released", count)),
        Dates::RunOf(_) => Flash::good(t!("block-released-for-run", count)),
    }
}
