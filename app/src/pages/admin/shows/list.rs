//! Every show.

use base::actor::Role;
use leptos::prelude::*;
use ticketing::programme::show;

use crate::{
    components::{Empty, Heading, Table},
    request::{Reply, Visit, WithParam, language, paths, say, t},
};

pub async fn page(_: paths::Shows, visit: Visit) -> Reply {
    let shows = show::list(visit.db(), visit.actor()?).await?;
    let may_create = visit.actor()?.is(Role::Operator);
    visit.page(t!("shows"), move || {
        let is_empty = shows.is_empty();
        let rows = shows.into_iter().map(|show| {
            view! {
                <tr>
                    <td>
                        <a href=paths::EditShow(show.id)>{say(&show.title)}</a>
                        <small class="clamp">{show.summary(language::current())}</small>
                    </td>
                    <td class="nowrap">
                        <a class="button" href=paths::Schedule.with_param("show_id", show.id)>
                            {t!("show-schedule-dates")}
                        </a>
                    </td>
                </tr>
            }
        });
        let list = match is_empty {
            true => view! {
                <Empty title=t!("no-shows-yet")>
                    <p>{if may_create { t!("no-shows-yet-hint") } else { t!("no-shows-of-yours") }}</p>
                </Empty>
            }
            .into_any(),
            false => view! {
                <Table label=t!("shows") columns=[t!("shows-column-show"), t!("shows-column-dates")]>
                    {rows.collect_view()}
                </Table>
            }
            .into_any(),
        };
        let create =
            may_create.then(|| view! { <a class="button primary" href=paths::NewShow>{t!("create-a-show")}</a> });
        view! {
            <Heading title=t!("shows")>{create}</Heading>
            {list}
        }
    })
}
