//! A date's lotteries, and opening one.

use base::Result;
use leptos::prelude::*;
use ticketing::{
    lottery::{self, Lottery, NewLottery, USUAL_HOURS_TO_PAY},
    programme::{Performance, performance},
    reports,
};

use super::terms_form::{self, TermsForm};
use crate::{
    components::{Badge, Checkbox, Form},
    pages::admin::performances::Tabs,
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

pub async fn page(paths::NewLottery(id): paths::NewLottery, visit: Visit, fields: Fields) -> Reply {
    let (db, actor) = (visit.db(), visit.actor()?);
    let lotteries = lottery::of_date(db, actor, id).await?;
    let performance = performance::get(db, Some(actor), id).await?;
    if let Some((problem, running)) = fields.problem().zip(performance.lottery) {
        return Flash::bad(problem.detail.clone()).see(paths::ManageLottery(running));
    }
    let others = lottery::dates_to_add(db, actor, &performance).await?;
    let tally = reports::tally(db, actor, id).await?;
    visit.form(t!("lottery-tab-title", performance), fields.or("hours_to_pay", USUAL_HOURS_TO_PAY), move || {
        let (lotteries, form) =
            (lotteries.iter().map(row).collect_view(), performance.lottery.is_none().then(|| form(&others)));
        view! {
            <Tabs performance tally tab=paths::NewLottery(id) />
            <div class="measure form">{lotteries} {form}</div>
        }
    })
}

fn row(lottery: &Lottery) -> AnyView {
    let (href, stage) = (paths::ManageLottery(lottery.id), say(lottery.stage.label()));
    let about = t!("lottery-in-brief", time = lottery.closes_at, count = lottery.entries);
    view! { <p class="card"><a href=href>{about}</a>" "<Badge text=stage /></p> }.into_any()
}

fn form(others: &[Performance]) -> AnyView {
    let boxes = others.iter().map(|date| {
        let (value, label) = (date.id.to_string(), format!("{} · {}", say(date.when()), date.hall.name));
        view! { <Checkbox name="also" value label /> }
    });
    let boxes: Vec<_> = boxes.collect();
    let more =
        (!boxes.is_empty()).then(|| view! { <fieldset><legend>{t!("lottery-other-dates")}</legend>{boxes}</fieldset> });
    view! {
        <Form class="card form">
            <h2>{t!("lottery-open")}</h2>
            <p>{t!("lottery-open-hint")}</p>
            {terms_form::controls()}
            {more}
            <button class="button primary">{t!("lottery-open")}</button>
        </Form>
    }
    .into_any()
}

pub async fn submit(paths::NewLottery(id): paths::NewLottery, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let (form, also) = (fields.read::<TermsForm>()?, fields.all("also").map(str::parse).collect::<Result<_>>()?);
        let new = NewLottery { performance: id, also, terms: form.terms()? };
        lottery::open(visit.db(), visit.actor()?, None, &new).await
    };
    match outcome.await {
        Ok(opened) => Flash::good(t!("lottery-opened")).see(paths::ManageLottery(opened.record.id)),
        Err(error) => page(paths::NewLottery(id), visit, fields.refused(error)?).await,
    }
}
