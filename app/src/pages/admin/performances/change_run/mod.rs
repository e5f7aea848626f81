//! Changing chosen dates of a show, or all of them, after a preview. A field that is left empty changes nothing, so
//! dates that differ in it go on differing.

mod controls;
mod form;
mod preview;
mod prices;
mod run;
mod terms;

use base::{
    ids::{PerformanceId, ShowId},
    limits::Lane::Staff,
};
use leptos::prelude::*;
use serde::Deserialize;
use site::publishing;
use ticketing::{programme::Performance, scheduling::run::Selection};

use self::{preview::Preview, run::Run};
use crate::{
    components::{Checkbox, Empty, Form, Heading, Hidden, Notice, back},
    request::{Fields, Flash, Reply, Right::Operator, Route, Visit, WithParam, paths, say, t},
};

pub fn routes() -> [Route; 2] {
    [Route::get(page, Staff, Operator), Route::post(submit, Staff, Operator).wiping_caches()].map(Route::by_show)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChangeForm {
    #[serde(rename = "do")]
    verb: String,
    date: Vec<PerformanceId>,
    approval: String,
}

async fn page(paths::ChangeRun(show): paths::ChangeRun, visit: Visit, fields: Fields) -> Reply {
    draw(&visit, Run::load(&visit, show).await?, fields, None)
}

async fn submit(paths::ChangeRun(show): paths::ChangeRun, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, ChangeForm) = (visit.actor()?, fields.read()?);
    let (db, links, run) = (visit.db(), visit.links(), Run::load(&visit, show).await?);
    let selection = Selection { show, only: Some(&form.date) };
    // These are read again for each date.
    let changes = fields.clone().with("date", "");
    let change = |old: &Performance| terms::amendment(&changes, old, &run);

    let fields = match form.verb.as_str() {
        "preview" => fields,
        "apply" => match publishing::amend_run(db, links, actor, selection, Some(&form.approval), change).await {
            Ok(amended) => return done(show, amended.dates.len()),
            Err(error) => fields.refused(error)?,
        },
        _ => return draw(&visit, run, fields, None),
    };
    match publishing::preview_run(db, actor, selection, change).await {
        Ok(amended) => {
            let preview = Preview::of(&visit, amended).await?;
            draw(&visit, run, fields, Some(preview))
        }
        Err(error) => draw(&visit, run, fields.refused(error)?, None),
    }
}

fn done(show: ShowId, count: usize) -> Reply {
    let flash = if count == 0 { Flash::saved(false) } else { Flash::good(t!("run-changed", count)) };
    flash.see(paths::EditShow(show))
}

fn draw(visit: &Visit, run: Run, fields: Fields, preview: Option<Preview>) -> Reply {
    let (form, show): (ChangeForm, _) = (fields.read()?, run.show.id);
    let left_out = form.date.iter().filter(|&&id| run.dates.iter().all(|date| date.id != id)).count();
    let all = |fields: Fields| run.dates.iter().fold(fields.with("date", ""), |all, date| all.and("date", date.id));
    let fields = match form.verb.as_str() {
        "" if form.date.is_empty() => all(fields),
        "tick-all" => all(fields),
        "tick-none" => fields.with("date", ""),
        _ => fields,
    };
    let (title, has_provider) = (t!("run-change-title", title = run.show.title), visit.storefront().has_provider());
    visit.form(title.clone(), fields, move || {
        let content = match run.dates.is_empty() {
            true => view! {
                <Empty title=t!("run-nothing-to-change")>
                    <p>{t!("run-only-coming-dates")}</p>
                    <a class="button" href=paths::Schedule.with_param("show_id", show)>{t!("show-schedule-dates")}</a>
                </Empty>
            }
            .into_any(),
            false => workbench(run, left_out, preview, has_provider),
        };
        view! {
            <Heading title lead=t!("run-change-lead") back=back(paths::EditShow(show), t!("schedule-back-to-show")) />
            {content}
        }
    })
}

fn workbench(run: Run, left_out: usize, preview: Option<Preview>, has_provider: bool) -> AnyView {
    let class = if preview.is_some() { "button" } else { "button primary" };
    let left_out = (left_out > 0).then(|| view! { <Notice>{t!("run-dates-left-out", count = left_out)}</Notice> });
    let (action, currency) = (paths::ChangeRun(run.show.id), run.currency.code());
    view! {
        <Form class="workbench" action=action>
            {left_out}
            <div class="form">
                <button hidden name="do" value="preview"></button>
                <Hidden name="currency" value=currency />
                {preview.map(Preview::view)}
                {form::view(&run, has_provider)}
            </div>
            <div class="card form stays">
                {dates(&run)}
                <button class=class name="do" value="preview">{t!("run-preview")}</button>
            </div>
        </Form>
    }
    .into_any()
}

fn dates(run: &Run) -> AnyView {
    let ticks = run.dates.iter().map(|date| {
        let labels = date.terms.billing.shown_labels().into_iter().map(say);
        let label = Vec::from_iter([run.name_of(date), say(date.status.label())].into_iter().chain(labels)).join(" · ");
        view! { <Checkbox name="date" value=date.id.to_string() label /> }
    });
    let (ticks, back_here) = (ticks.collect_view(), format!("{}#dates", paths::ChangeRun(run.show.id)));
    let buttons = [("tick-all", t!("grid-all")), ("tick-none", t!("grid-none"))].map(|(verb, label)| {
        view! { <button class="button" name="do" value=verb formaction=back_here.clone()>{label}</button> }
    });
    view! {
        <fieldset id="dates">
            <legend><h2>{t!("run-dates")}</h2></legend>
            <div class="run-groups">{buttons}</div>
            <div class="run-ticks">{ticks}</div>
        </fieldset>
    }
    .into_any()
}
