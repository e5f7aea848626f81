//! How far a performance's refunds have got, and whom staff have still to pay.

use axum::response::IntoResponse;
use leptos::prelude::*;
use ticketing::{
    orders::Booking,
    payments::{
        progress,
        progress::{Progress, Sum},
    },
    programme::performance,
};

use crate::{
    components::{Heading, Pager, Table, back},
    islands::QuietRefresh,
    request::{Fields, Number, Reply, Search, Visit, paths, say, t},
};

pub async fn page(paths::Refunds(id): paths::Refunds, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let Progress { unsent, under_way, done, failed, owed } = progress::of(visit.db(), visit.actor()?, id).await?;
    let listed = progress::owed(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let (is_sending, sent) = (unsent.count > 0, under_way.count + done.count + failed.count);
    let news = match (is_sending, sent) {
        (true, _) => t!("refunds-sending", sent, all = sent + unsent.count),
        (false, 0) => t!("refunds-none-online"),
        (false, _) => t!("refunds-all-sent"),
    };
    let figures = [
        (t!("refunds-unsent"), unsent),
        (t!("refunds-under-way"), under_way),
        (t!("refunds-done"), done),
        (t!("refunds-failed"), failed),
        (t!("refunds-owed"), owed),
    ];

    let page = visit.page(t!("refunds-title"), move || {
        let figures = figures.map(|(name, Sum { count, amount })| {
            let (name, amount) = (t!("refunds-figure", name, count), say(performance.currency.amount(amount)));
            view! {
                <div>
                    <dt>{name}</dt>
                    <dd>{amount}</dd>
                </div>
            }
        });
        let by_hand = if listed.items.is_empty() {
            view! { <p class="muted">{t!("refunds-nobody-owed")}</p> }.into_any()
        } else {
            let columns = [t!("desk-customer"), t!("reference"), t!("attention-amount"), t!("column-action")];
            view! {
                <Table label=t!("refunds-owed") columns>
                    {listed.items.into_iter().map(row).collect_view()}
                </Table>
            }
            .into_any()
        };
        let (lead, stage) = (say(&performance), format!("{is_sending} {}", owed.count));
        view! {
            <Heading title=t!("refunds-title") lead back=back(paths::Dashboard(id), t!("back-to-performance")) />
            <div class="form" data-stage=stage>
                <div class="card" id="news" role="status">
                    <p>{news}</p>
                    <dl class="figures plain roomy">{figures}</dl>
                </div>
                <h2>{t!("refunds-owed")}</h2>
                {by_hand}
                <Pager next=listed.next.map(|skip| skip.to_string()) />
                {is_sending.then(|| view! { <QuietRefresh every=None /> })}
            </div>
        }
    });
    Ok((is_sending.then_some([("refresh", "3")]), page?).into_response())
}

fn row(booking: Booking) -> AnyView {
    let reach = [booking.phone.clone(), booking.email.as_ref().map(ToString::to_string)];
    let (id, name, owed) = (booking.id, say(booking.shown_name()), say(booking.due().negated()));
    let label = t!("refund-booking", reference = booking.reference);
    view! {
        <tr>
            <td>
                <a href=paths::DeskBooking(id)>{name}</a>
                <small>{reach.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
            </td>
            <td>
                <code>{booking.reference}</code>
            </td>
            <td class="nowrap">{owed}</td>
            <td>
                <a class="button" href=paths::DeskRefund(id) aria-label=label>
                    {t!("refund-by-hand")}
                </a>
            </td>
        </tr>
    }
    .into_any()
}
