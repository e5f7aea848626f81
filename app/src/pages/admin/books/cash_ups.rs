//! Everyone's cash-ups, by day.

use base::hall_time;
use leptos::prelude::*;
use ticketing::reports::{Span, cash_up, cash_up::Summary};

use super::{SpanForm, cash_up::address, chosen};
use crate::{
    components::{Badge, Empty, Heading, Table, Tone},
    request::{Fields, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::CashUps, visit: Visit, fields: Fields) -> Reply {
    let span = Span::parse(visit.db(), fields.get("from"), fields.get("to")).await;
    let (span, fields) = chosen(span, fields)?;
    let summaries = match span {
        Some(span) => Some(cash_up::list(visit.db(), visit.actor()?, span).await?),
        None => None,
    };
    visit.form(t!("cash-up-list"), fields, move || {
        view! {
            <Heading title=t!("cash-up-list")>
                <a class="button primary" href=paths::CashUp>
                    {t!("cash-up-mine")}
                </a>
            </Heading>
            <div class="form">
                <SpanForm />
                {summaries.map(list)}
            </div>
        }
    })
}

fn list(summaries: Vec<Summary>) -> AnyView {
    if summaries.is_empty() {
        return view! {
            <Empty title=t!("cash-up-none")>
                <p>{t!("cash-up-none-hint")}</p>
            </Empty>
        }
        .into_any();
    }
    let rows = summaries.into_iter().map(|Summary { till, name, takings, differences }| {
        let (tone, text) = match differences {
            None => (Tone::Warn, t!("cash-up-is-open")),
            Some(differences) if differences.is_empty() => (Tone::Good, t!("cash-up-agrees")),
            Some(differences) => (Tone::Bad, t!("cash-up-differs", differences)),
        };
        view! {
            <tr>
                <td class="nowrap">{say(hall_time::date(till.day))}</td>
                <td>
                    <a href=address(till)>{say(name)}</a>
                </td>
                <td data-label=t!("cash-up-takings")>{say(takings)}</td>
                <td>
                    <Badge tone text />
                </td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns = [t!("cash-up-day"), t!("cash-up-staff"), t!("cash-up-takings"), t!("cash-up-state")];
    view! { <Table label=t!("cash-up-list") columns>{rows}</Table> }.into_any()
}
