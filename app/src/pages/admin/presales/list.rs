//! A show's presales, and how much each has been used.

use leptos::prelude::*;
use ticketing::{presales, presales::Presale, programme::show};

use crate::{
    components::{Badge, Empty, Heading, Table, back},
    request::{Reply, Visit, paths, say, t},
};

pub async fn page(paths::Presales(id): paths::Presales, visit: Visit) -> Reply {
    let presales = presales::list(visit.db(), visit.actor()?, id).await?;
    let show = show::get(visit.db(), visit.actor()?, id).await?;
    visit.page(t!("presales-of", title = show.title), move || {
        let columns = [t!("name"), t!("presale-opens"), t!("presale-codes"), t!("presale-uses")];
        let list = match presales.is_empty() {
            true => view! { <Empty title=t!("presales-none")><p>{t!("presales-none-hint")}</p></Empty> }.into_any(),
            false => view! { <Table label=t!("presales") columns>{presales.iter().map(row).collect_view()}</Table> }
                .into_any(),
        };
        view! {
            <Heading title=t!("presales") back=back(paths::EditShow(id), say(&show.title))>
                <a class="button primary" href=paths::NewPresale(id)>{t!("presale-new")}</a>
            </Heading>
            {list}
        }
    })
}

fn row(presale: &Presale) -> AnyView {
    let state = (!presale.is_active).then(|| say(presale.state()));
    let block = presale.block.as_ref().map(|block| t!("presale-opens-block", block));
    view! {
        <tr>
            <td>
                <a href=paths::Presale(presale.id)>{presale.name.clone()}</a>
                " "
                {state.map(|text| view! { <Badge text /> })}
                <small>{t!("presale-count-dates", count = presale.dates.len())}</small>
            </td>
            <td data-label=t!("presale-opens")>{say(presale.opens_at)}</td>
            <td>{say(presale.codes.label())} <small>{block}</small></td>
            <td>{uses(presale)}</td>
        </tr>
    }
    .into_any()
}

pub(super) fn uses(presale: &Presale) -> String {
    match presale.max_uses {
        Some(most) => t!("presale-used-of", count = presale.uses, most),
        None => t!("presale-used", count = presale.uses),
    }
}
