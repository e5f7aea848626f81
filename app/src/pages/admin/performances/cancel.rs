//! Cancelling a performance, after seeing whom it affects.

use base::ids::PerformanceId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    announcements::outside_sellers,
    box_office,
    box_office::{audience, audience::Audience},
    payments::{progress, progress::Forecast},
    programme::{Status, performance},
};

use crate::{
    components::{Form, Heading, Notice, Pager, TextArea, Tone, back},
    pages::admin::bookings::BookingTable,
    request::{Fields, Flash, Number, Reply, Search, Visit, language, paths, say, t},
};

pub async fn page(paths::CancelPerformance(id): paths::CancelPerformance, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let Audience { bookings, addresses, without_address } = audience::count(visit.db(), visit.actor()?, id).await?;
    let listed = audience::list(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    if performance.status == Status::Cancelled {
        return Flash::info(t!("called-off-already")).see(paths::Dashboard(id));
    }
    let sellers = outside_sellers(visit.db(), &[id]).await?;
    let Forecast { online, by_hand } = forecast(&visit, id).await?;
    let amount = |minor| performance.currency.amount(minor);
    let money = language::current().sentences([
        (online.count > 0).then(|| t!("call-off-online", amount = amount(online.amount), count = online.count)),
        (by_hand.count > 0).then(|| t!("call-off-by-hand", amount = amount(by_hand.amount), count = by_hand.count)),
    ]);
    let people = t!("count-people", count = addresses);
    let reach = t!("call-off-reach", count = bookings, people);
    let to_phone = (without_address > 0).then(|| t!("call-off-without-address", count = without_address));
    let sellers = (!sellers.is_empty()).then(|| t!("announcement-sellers", sellers));
    let warning = language::current().sentences([Some(t!("call-off-is-final")), to_phone, sellers]);

    visit.form(t!("call-off-title"), fields, move || {
        view! {
            <Heading
                title=t!("call-off-title")
                lead=say(&performance)
                back=back(paths::Dashboard(id), t!("back-to-performance"))
            />
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{reach}</strong>
                    " "
                    {warning}
                </p>
                {(!money.is_empty()).then(|| view! { <p>{money}</p> })}
            </Notice>
            <div class="form">
                <Form class="card form measure no-print">
                    <TextArea name="reason" label=t!("call-off-reason") hint=t!("call-off-reason-hint") />
                    <div class="actions">
                        <button class="button primary">{t!("call-off-button")}</button>
                        <a class="button" href=paths::Dashboard(id)>
                            {t!("call-off-keep")}
                        </a>
                    </div>
                </Form>
                {(bookings > 0).then(|| view! { <BookingTable bookings=listed.items /> })}
                <Pager next=listed.next.map(|skip| skip.to_string()) />
            </div>
        }
    })
}

/// It takes the second factor if any money would go back.
async fn forecast(visit: &Visit, id: PerformanceId) -> base::Result<Forecast> {
    let forecast = progress::forecast(visit.db(), visit.actor()?, id).await?;
    if !forecast.is_nothing() {
        visit.require_second_factor()?;
    }
    Ok(forecast)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReasonForm {
    reason: String,
}

pub async fn submit(paths::CancelPerformance(id): paths::CancelPerformance, visit: Visit, fields: Fields) -> Reply {
    let form: ReasonForm = fields.read()?;
    let otherwise = match forecast(&visit, id).await?.is_nothing() {
        true => paths::Dashboard(id).to_string(),
        false => paths::Refunds(id).to_string(),
    };
    let has_sellers = !outside_sellers(visit.db(), &[id]).await?.is_empty();
    match box_office::cancel_performance(visit.db(), visit.actor()?, id, &form.reason).await {
        Ok(Some(reached)) => {
            let is_to_ring = reached.without_address > 0 || has_sellers;
            let next = if is_to_ring { paths::Announcement(reached.announcement).into() } else { otherwise };
            Flash::good(
                language::current().sentences([
                    Some(t!("called-off", count = reached.bookings)),
                    (reached.mailed > 0).then(|| t!("people-being-mailed", count = reached.mailed)),
                    (reached.without_address > 0)
                        .then(|| t!("called-off-without-address", count = reached.without_address)),
                ]),
            )
            .see(next)
        }
        Ok(None) => Flash::info(t!("called-off-already")).see(paths::Dashboard(id)),
        Err(error) => page(paths::CancelPerformance(id), visit, fields.refused(error)?).await,
    }
}
