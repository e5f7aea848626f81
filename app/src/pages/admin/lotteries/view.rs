//! One lottery: where it stands, what to do next, and who has entered.

use std::collections::BTreeMap;

use base::paging::{FETCH, Page};
use leptos::prelude::*;
use ticketing::lottery::{
    self, Lottery, Stage, results,
    results::{Entry, EntryStatus},
};

use super::terms_form::{self, TermsForm};
use crate::{
    components::{Badge, Form, Heading, Hidden, Notice, Pager, Table, Tone, back},
    islands::QuietRefresh,
    pages::lottery::{badge, facts},
    request::{Fields, Flash, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(paths::ManageLottery(id): paths::ManageLottery, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let (db, actor) = (visit.db(), visit.actor()?);
    let lottery = lottery::for_staff(db, actor, id).await?;
    let stage = lottery.stage;
    if let Some(problem) = fields.problem().filter(|_| stage != Stage::Open) {
        return Flash::bad(problem.detail.clone()).see(paths::ManageLottery(id));
    }
    let outcomes = results::outcomes(db, &lottery, after.unwrap_or(0), FETCH).await?;
    let Page { items, next } = Page::cut(outcomes, |outcome| outcome.place.to_string());
    let (entries, tally) = (results::entrants(db, actor, &lottery, &items).await?, results::tally(db, &lottery).await?);
    let title = t!("lottery-page-title", title = lottery.title);
    visit.form(title.clone(), terms_form::stored(&lottery).draw(fields), move || {
        let paused = lottery.paused_date().filter(|_| !stage.is_over());
        let paused = paused.map(|performance| t!("lottery-date-is-paused", performance));
        let refresh =
            matches!(stage, Stage::Closing | Stage::Seating).then(|| view! { <QuietRefresh every=Some(3) /> });
        let terms = (stage == Stage::Open).then(|| {
            view! {
                <Form class="card form" action=paths::ManageLottery(id)>
                    <h2>{t!("lottery-change-terms")}</h2>
                    <Hidden name="was" />
                    {terms_form::controls()}
                    <button class="button">{t!("save")}</button>
                </Form>
            }
        });
        let (show, summary, table) = (lottery.show, summary(&lottery, &tally), table(&lottery, &entries));
        view! {
            <Heading title back=back(paths::EditShow(show), t!("back-to-all-dates"))>
                <Badge text=say(stage.label()) />
                <a class="button" href=paths::Lottery(id)>{t!("tab-public-page")}</a>
            </Heading>
            <div class="form" data-stage=stage.name()>
                {paused.map(|words| view! { <Notice tone=Tone::Warn>{words}</Notice> })}
                <div class="measure form">{summary} {terms}</div>
                {table}
                <Pager next />
                {refresh}
            </div>
        }
    })
}

fn summary(lottery: &Lottery, tally: &BTreeMap<EntryStatus, (i64, i64)>) -> AnyView {
    let (id, stage, facts) = (lottery.id, lottery.stage, facts(lottery));
    let step: Option<(String, _)> = match stage {
        Stage::Open | Stage::Closing => Some((paths::CloseLottery(id).into(), t!("lottery-close"))),
        Stage::Closed => Some((paths::DrawLottery(id).into(), t!("lottery-draw"))),
        _ => None,
    };
    let step = step.map(|(href, label)| view! { <a class="button primary" href=href>{label}</a> });
    let ending = super::steps::ending(lottery);
    let end = (!stage.is_over()).then(|| view! { <a class="button" href=paths::EndLottery(id)>{ending}</a> });
    let sums = tally.iter().map(|(&standing, &(entries, count))| {
        view! { <li>{badge(standing)}" "{t!("lottery-tally", entries, count)}</li> }
    });
    let dates = lottery.dates.iter().map(|date| {
        let (href, when) = (paths::Dashboard(date.performance.id), say(date.performance.when()));
        view! { <li><a href=href>{when}</a></li> }
    });
    let (sums, dates) = (sums.collect_view(), dates.collect_view());
    view! {
        <section class="card form">
            <p>{t!("lottery-next-step", stage = stage.name())}</p>
            <div class="actions">{step} {end}</div>
            <ul id="news" class="lottery-lines">{sums}</ul>
            {facts}
            <h2>{t!("lottery-dates")}</h2>
            <ul class="lottery-lines">{dates}</ul>
        </section>
    }
    .into_any()
}

fn table(lottery: &Lottery, entries: &[Entry]) -> Option<AnyView> {
    let rows = entries.iter().map(|Entry { number, name, email, wish, standing, booking, .. }| {
        let choices = wish.choices.iter().map(|choice| say(lottery.describe(choice)));
        let choices = choices.map(|words| view! { <small>{words}</small> }).collect_view();
        let (number, name, email) = (*number, name.clone(), email.as_ref().map(ToString::to_string));
        let (seats, standing) = (t!("count-seats", count = wish.count), badge(*standing));
        let booking = booking.map(|id| view! { <a href=paths::DeskBooking(id)>{t!("lottery-see-booking")}</a> });
        view! {
            <tr>
                <td data-label=t!("lottery-number")>{number}</td>
                <td><strong>{name}</strong><small>{email}</small></td>
                <td class="wide">{seats} {choices}</td>
                <td>{standing}" "{booking}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns = [t!("lottery-number"), t!("desk-customer"), t!("lottery-wishes"), t!("lottery-result")];
    (!entries.is_empty()).then(|| view! { <Table label=t!("lottery-list") columns>{rows}</Table> }.into_any())
}

pub async fn submit(paths::ManageLottery(id): paths::ManageLottery, visit: Visit, mut fields: Fields) -> Reply {
    let lottery = lottery::for_staff(visit.db(), visit.actor()?, id).await?;
    let outcome = async {
        terms_form::stored(&lottery).merge(&mut fields)?;
        let form: TermsForm = fields.read()?;
        lottery::change(visit.db(), visit.actor()?, id, form.terms()?).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::ManageLottery(id)),
        Err(error) => page(paths::ManageLottery(id), visit, fields.refused(error)?).await,
    }
}
