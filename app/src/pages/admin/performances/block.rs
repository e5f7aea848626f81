//! Blocking and releasing seats, by hand or at a set time, for one date or the whole run.

use base::{hall_time::HallTime, ids::SeatId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    programme::{Performance, Status, performance},
    reports,
    stock::{
        blocks,
        blocks::{Blocked, Dates},
        release_time,
        release_time::ReleaseTime,
    },
};

use super::Tabs;
use crate::{
    components::{Checkbox, Field, Form, Hidden, LOCAL},
    pages::admin::staff_map::{StaffMap, Take, chosen},
    request::{Fields, Flash, Number, Reply, Tick, Visit, WithParam, paths, t, time},
};

/// A larger block is not offered as a link, because its address would be too long.
const LINKABLE: usize = 500;

pub async fn page(paths::Blocks(id): paths::Blocks, visit: Visit, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let times = release_time::of(visit.db(), visit.actor()?, &performance).await?;
    let (path, is_timing) = (paths::Blocks(id), fields.has("release_at") || fields.has("release_hours"));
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
                    {times.get(name).map(|&time| releases_at(&performance, name, time))}
                </li>
            }
        });
        let (existing, times_seen) = (existing.collect_view(), release_time::edition(&times));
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
                            <Hidden name="times_seen" value=times_seen />
                            <details open=is_timing>
                                <summary>{t!("block-timing")}</summary>
                                <fieldset class="form">
                                    <Field name="release_at" label=t!("block-release-at") kind="datetime-local" />
                                    <Field name="release_hours" label=t!("block-release-hours") inputmode="numeric" />
                                    <p class="hint">{t!("block-timing-hint")}</p>
                                    <button class="button" name="do" value="time">{t!("block-set-time")}</button>
                                </fieldset>
                            </details>
                            <ul class="changes">{existing}</ul>
                        },
                    )}
            </Form>
        }
    })
}

fn releases_at(performance: &Performance, name: &str, time: HallTime) -> AnyView {
    if performance.status == Status::Postponed {
        return view! { <p>{t!("block-waits-for-date")}</p> }.into_any();
    }
    let href = paths::Blocks(performance.id).with_param("name", name).with_param("release_at", time.format(LOCAL));
    view! { <p>{t!("block-releases-at", time)}" "<a href=href>{t!("block-change-time")}</a></p> }.into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BlockForm {
    name: String,
    whole_run: Tick,
    #[serde(rename = "do")]
    verb: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TimeForm {
    release_at: String,
    release_hours: Number<u32>,
}

fn typed_time(fields: &Fields) -> base::Result<Option<ReleaseTime>> {
    let form: TimeForm = fields.read()?;
    ReleaseTime::either(time("release_at", &form.release_at)?, *form.release_hours)
}

pub async fn submit(paths::Blocks(id): paths::Blocks, visit: Visit, fields: Fields) -> Reply {
    let form: BlockForm = fields.read()?;
    let actor = visit.actor()?;
    let dates = if *form.whole_run { Dates::RunOf(id) } else { Dates::Only(id) };
    let (db, name) = (visit.db(), form.name.as_str());
    let outcome = async {
        let take = if form.verb == "release" { Take::FromBlock(name) } else { Take::Free };
        let seats = chosen(&visit, id, &fields, take).await?;
        if form.verb == "release" {
            return base::Result::Ok(released(box_office::unblock(db, actor, dates, &seats, name).await?, dates));
        }
        // Ticked seats must not be dropped unnoticed.
        let (time, is_only_time) = (typed_time(&fields)?, form.verb == "time" && seats.is_empty());
        if let Some(seen) = fields.all("times_seen").next().filter(|_| is_only_time || time.is_some()) {
            release_time::require_as_seen(db, actor, id, name, time, seen).await?;
        }
        Ok(match is_only_time {
            true => Flash::saved(release_time::set(db, actor, dates, name, time).await?),
            false => blocked(blocks::block_until(db, actor, dates, &seats, name, time).await?, dates),
        })
    };
    match outcome.await {
        Ok(done) => done.see(paths::Blocks(id).with_param("name", &form.name)),
        Err(error) => page(paths::Blocks(id), visit, fields.refused(error)?).await,
    }
}

fn blocked(Blocked { seats: count, has_new_time }: Blocked, dates: Dates) -> Flash {
    match dates {
        _ if count == 0 && has_new_time => Flash::saved(true),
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
