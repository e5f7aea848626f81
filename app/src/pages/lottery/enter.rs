//! A lottery's page, with the visitor's own entry.

use leptos::prelude::*;
use ticketing::lottery::{self, Lottery, Stage, results, results::Entry};

use super::{entry_form, fact, facts, tone};
use crate::{
    checkout::waiting::address_warning,
    components::{Action, Badge, Heading, Notice, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

pub async fn page(paths::Lottery(id): paths::Lottery, visit: Visit, fields: Fields) -> Reply {
    let lottery = lottery::get(visit.db(), visit.viewer(), id).await?;
    let customer = visit.viewer().filter(|viewer| !viewer.is_guest());
    let entry = match customer {
        Some(customer) => results::own(visit.db(), customer, &lottery).await?,
        None => None,
    };
    // There is then no form for it to stand in.
    if let Some(problem) = fields.problem().filter(|_| lottery.stage != Stage::Open) {
        return Flash::bad(problem.detail.clone()).see(paths::Lottery(id));
    }
    let (title, here) = (t!("lottery-page-title", title = lottery.title), paths::Lottery(id).to_string());
    visit.form(title.clone(), entry_form::filled(fields, entry.as_ref()), || {
        let warning = lottery.dates.iter().find_map(|date| address_warning(&visit, &date.performance, &here));
        let invitation = match lottery.stage {
            Stage::Open if customer.is_some() => (warning, entry_form::form(&lottery, entry.as_ref())).into_any(),
            Stage::Open => {
                let href = paths::with_next(paths::SignIn, &here);
                view! { <p><a class="button primary" href=href>{t!("lottery-sign-in")}</a></p> }.into_any()
            }
            stage if entry.is_none() => {
                view! { <Notice>{t!("lottery-stage-news", stage = stage.name())}</Notice> }.into_any()
            }
            _ => ().into_any(),
        };
        let (own, stage, show) = (entry.as_ref().map(|entry| own(&lottery, entry)), lottery.stage, lottery.show);
        let (dates, about) = (dates(&lottery), about(&lottery));
        view! {
            <div class="medium">
                <Heading title back=back(paths::Show(show), t!("lottery-back-to-show"))>
                    <Badge text=say(stage.label()) />
                </Heading>
                {own}
                {invitation}
                {dates}
                {about}
            </div>
        }
    })
}

fn own(lottery: &Lottery, entry: &Entry) -> AnyView {
    let (id, standing) = (lottery.id, entry.standing);
    let facts = entry.facts(lottery).into_iter().map(|(label, value)| fact(say(label), say(value))).collect_view();
    let booking = entry.booking.map(|booking| {
        view! { <a class="button primary" href=paths::Booking(booking)>{t!("lottery-see-seats")}</a> }
    });
    let withdraw = (lottery.stage == Stage::Open)
        .then(|| view! { <Action to=paths::WithdrawEntry(id) label=t!("lottery-withdraw") class="link" /> });
    view! {
        <section class="card form">
            <h2>{t!("lottery-your-entry")}</h2>
            <Notice tone=tone(standing)>
                <p>{say(standing.news())}</p>
                {booking}
            </Notice>
            <dl class="facts lottery-facts">{facts}</dl>
            {withdraw}
        </section>
    }
    .into_any()
}

fn dates(lottery: &Lottery) -> AnyView {
    let is_over = lottery.stage.is_over();
    let rows = lottery.dates.iter().map(|date| {
        let performance = &date.performance;
        let (href, when) = (paths::SeatMap(performance.id), say(performance.when()));
        let about = t!("lottery-date-in-hall", number = date.number, hall = performance.hall.name);
        let obstacle = performance.sale().obstacle().filter(|_| !is_over && !date.can_be_chosen()).map(say);
        view! { <li><a href=href>{when}</a>" "<small class="muted">{about}</small>" "{obstacle}</li> }
    });
    let rows = rows.collect_view();
    view! {
        <section class="card form">
            <h2>{t!("lottery-dates")}</h2>
            <ul class="lottery-lines">{rows}</ul>
        </section>
    }
    .into_any()
}

fn about(lottery: &Lottery) -> AnyView {
    let (href, facts) = (paths::LotteryResults(lottery.id), facts(lottery));
    let results = lottery.drawn_at.map(|_| view! { <p><a class="button" href=href>{t!("lottery-results")}</a></p> });
    view! {
        <section class="card form">
            <h2>{t!("lottery-how")}</h2>
            <p>{t!("lottery-how-it-works")}</p>
            {facts}
            {results}
        </section>
    }
    .into_any()
}

/// A form that was drawn before there was an entry never changes one.
pub async fn submit(paths::Lottery(id): paths::Lottery, visit: Visit, fields: Fields) -> Reply {
    let (customer, storefront) = (visit.actor()?, visit.storefront());
    let outcome = async {
        let wish = entry_form::read(&fields)?;
        if fields.has("number") {
            return storefront.change_entry(customer, id, &wish).await.map(Flash::saved);
        }
        let number = storefront.enter_lottery(customer, None, id, &wish).await?.record;
        Ok(Flash::good(t!("lottery-entered", number = number.to_string())))
    };
    match outcome.await {
        Ok(flash) => flash.see(paths::Lottery(id)),
        Err(error) => page(paths::Lottery(id), visit, fields.refused(error)?).await,
    }
}

pub async fn withdraw(paths::WithdrawEntry(id): paths::WithdrawEntry, visit: Visit) -> Reply {
    let flash = match visit.storefront().withdraw_entry(visit.actor()?, id).await? {
        true => Flash::good(t!("lottery-withdrawn")),
        false => Flash::info(t!("lottery-had-no-entry")),
    };
    flash.see(paths::Lottery(id))
}
