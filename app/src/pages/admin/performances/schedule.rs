//! One form that schedules a performance or a whole run, afresh or as a copy.

use base::{
    actor::Role,
    hall_time::GivenTime,
    ids::{HallId, PerformanceId, ShowId},
    money::Currency,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::{Hall, hall},
    pricing::Method,
    programme::{Show, USUAL_LENGTH, performance, production, show},
    scheduling::NewPerformance,
};

use super::{
    run_form::{RunFields, RunForm},
    run_grid::RunGrid,
    terms_form::{self, OpeningField, TermsFields},
};
use crate::{
    components::{Empty, Form, Heading, Hidden, Select, back, options},
    islands::LivePreview,
    request::{Fields, Flash, Number, Reply, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ScheduleForm {
    #[serde(rename = "do")]
    verb: String,
    copy: Option<PerformanceId>,
    show_id: Option<ShowId>,
    hall_id: Option<HallId>,
    currency: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LengthForm {
    minutes: Number<i32>,
}

pub async fn page(_: paths::Schedule, visit: Visit, mut fields: Fields) -> Reply {
    let actor = visit.actor()?;
    if let ScheduleForm { copy: Some(model), verb, .. } = fields.read()?
        && verb.is_empty()
    {
        let model = performance::get(visit.db(), Some(actor), model).await?;
        actor.require_for(Role::Operator, model.show_id)?;
        let layout = model.layout(visit.db()).await?;
        let terms = terms_form::stored_terms(&model);
        // Prices in another currency are no guide.
        fields = match model.currency == visit.site.currency {
            true => terms_form::with_prices(terms, &model, layout.plan.categories()).fill(fields),
            false => terms.fill(fields),
        };
        fields = fields
            .or("show_id", model.show_id)
            .or("hall_id", model.hall.id)
            .or("times", model.starts_at.format("%H:%M"));
    }
    let form: ScheduleForm = fields.read()?;
    let halls: Vec<_> = hall::list(visit.db(), actor).await?.into_iter().map(|(hall, _)| hall).collect();
    let only_hall = halls.first().filter(|_| halls.len() == 1).map(|hall| hall.id);
    let (Some(show), Some(hall)) = (form.show_id, form.hall_id.or(only_hall)) else {
        return choose(&visit, fields, show::list(visit.db(), actor).await?, halls);
    };

    let (show, hall) = (show::get(visit.db(), actor, show).await?, hall::get(visit.db(), actor, hall).await?);
    let categories = production::layout(visit.db(), show.id, &hall).await?.plan.categories().to_vec();
    let currency = visit.site.currency;
    if form.currency.as_deref().is_some_and(|typed_in| typed_in != currency.code()) {
        fields = terms_form::without_prices(fields, &categories);
    }
    if form.currency.is_none() {
        fields = fields.or(Method::Door.name(), "yes").or("guests", "yes").or("allows_handing_on", "yes");
    }
    let has_provider = visit.storefront().has_provider();
    let fields = fields
        .with("hall_id", hall.id)
        .or("times", "19:00")
        .or("minutes", USUAL_LENGTH)
        .or("max_seats_per_customer", 8)
        .or("cancel_until", 24);
    let minutes = fields.read::<LengthForm>().ok().and_then(|form| form.minutes.0).unwrap_or(USUAL_LENGTH);
    let grid = RunGrid::load(&visit, &fields.read()?, &hall, minutes).await?.after(&form.verb);
    let lead = language::current().sentences([
        Some(t!("schedule-where", hall = hall.name, zone = hall.time_zone.name())),
        form.copy.map(|_| t!("schedule-copies-blocks")),
    ]);
    visit.form(t!("schedule-title"), fields, move || {
        view! {
            <Heading
                title=t!("schedule-show-title", title = show.title)
                lead
                back=back(paths::EditShow(show.id), t!("schedule-back-to-show"))
            />
            <Form class="workbench" action=paths::Schedule>
                <div class="form">
                    <button hidden name="do" value="preview" formnovalidate></button>
                    <Hidden name="show_id" />
                    <Hidden name="hall_id" />
                    <Hidden name="copy" />
                    <RunFields />
                    <TermsFields categories currency has_provider with_opening=false />
                </div>
                <div class="card form stays">
                    <LivePreview>{grid.view()}</LivePreview>
                    <button class="button without-script" name="do" value="preview" formnovalidate>
                        {t!("schedule-update")}
                    </button>
                    <OpeningField />
                    <button class="button primary" name="do" value="publish">
                        {t!("schedule-publish")}
                    </button>
                    <button class="button" name="do" value="draft">
                        {t!("schedule-draft")}
                    </button>
                </div>
            </Form>
        }
    })
}

/// The categories to be priced depend on the show and the hall, so those come first.
fn choose(visit: &Visit, fields: Fields, shows: Vec<Show>, halls: Vec<Hall>) -> Reply {
    let may_create = visit.actor()?.is(Role::Operator);
    visit.form(t!("schedule-title"), fields, move || {
        let content = if !may_create && (halls.is_empty() || shows.is_empty()) {
            view! { <Empty title=t!("no-shows-yet")><p>{t!("no-shows-of-yours")}</p></Empty> }.into_any()
        } else if halls.is_empty() {
            view! {
                <Empty title=t!("schedule-first-hall")>
                    <a class="button primary" href=paths::Halls>
                        {t!("overview-build-hall")}
                    </a>
                </Empty>
            }
            .into_any()
        } else if shows.is_empty() {
            view! {
                <Empty title=t!("schedule-first-show")>
                    <a class="button primary" href=paths::NewShow>
                        {t!("overview-create-show")}
                    </a>
                </Empty>
            }
            .into_any()
        } else {
            view! {
                <form class="card form" action=paths::Schedule>
                    <Select
                        name="show_id"
                        label=t!("schedule-show")
                        options=options(shows.iter().map(|show| (show.id, say(&show.title))))
                    />
                    <Select
                        name="hall_id"
                        label=t!("schedule-hall")
                        options=options(halls.iter().map(|hall| (hall.id, &hall.name)))
                    />
                    <button class="button primary">{t!("schedule-continue")}</button>
                </form>
            }
            .into_any()
        };
        view! {
            <div class="narrow">
                <Heading title=t!("schedule-title") back=back(paths::BoxOffice, t!("performances")) />
                {content}
            </div>
        }
    })
}

pub async fn submit(_: paths::Schedule, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let (form, run): (ScheduleForm, RunForm) = (fields.read()?, fields.read()?);
    if !matches!(form.verb.as_str(), "publish" | "draft") {
        return page(paths::Schedule, visit, fields).await;
    }
    let (show, hall) = (form.show_id.ok_or_else(ShowId::not_found)?, form.hall_id.ok_or_else(HallId::not_found)?);
    actor.require_for(Role::Operator, show)?;
    let layout = production::layout(visit.db(), show, &hall::get(visit.db(), actor, hall).await?).await?;
    let outcome = async {
        let currency = form.currency.as_deref().map_or(Ok(visit.site.currency), Currency::parse)?;
        let dates = run.chosen()?.into_iter().map(|start| {
            let terms = terms_form::read(&fields, layout.plan.categories(), currency, start)?;
            Ok(NewPerformance {
                show,
                hall,
                starts_at: GivenTime::Local(start),
                published: form.verb == "publish",
                terms,
                currency: Some(currency),
            })
        });
        let dates = dates.collect::<base::Result<Vec<_>>>()?;
        site::publishing::schedule_run(visit.db(), visit.links(), actor, &dates, form.copy).await
    };
    match outcome.await {
        Ok(dates) => {
            Flash::good(t!("dates-scheduled", count = dates.len(), verb = form.verb)).see(paths::EditShow(show))
        }
        Err(error) => page(paths::Schedule, visit, fields.refused(error)?).await,
    }
}
