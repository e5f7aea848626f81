//! A show's cast members, and the tally of what each has sold.

use leptos::prelude::*;
use serde::Deserialize;
use site::cast::{self, MAX_MEMBERS, Tally};
use ticketing::programme::show;

use super::{
    channels::{result_cells, result_columns},
    show_links::by_date,
};
use crate::{
    components::{Empty, FileLink, Form, Heading, Table, TextArea, back},
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

pub async fn page(paths::Cast(id): paths::Cast, visit: Visit, fields: Fields) -> Reply {
    let show = show::get(visit.db(), visit.actor()?, id).await?;
    let Tally { members, dates } = Tally::of(visit.db(), visit.links(), visit.actor()?, id).await?;
    let addresses = visit.links().generator.addresses.clone();
    visit.form(t!("cast-title"), fields, move || {
        let rows = Vec::from_iter(members.iter().map(|member| {
            let (name, link) = (member.name.clone(), addresses.short_text(&member.link.code));
            view! {
                <tr>
                    <td><a href=paths::CastMember(id, member.id)>{name}</a><small>{link}</small></td>
                    {result_cells(&member.results())}
                </tr>
            }
        }));
        let columns = Vec::from_iter([t!("cast-member")].into_iter().chain(result_columns()));
        let table = match rows.is_empty() {
            true => view! { <Empty title=t!("cast-none")><p>{t!("cast-none-hint")}</p></Empty> }.into_any(),
            false => view! { <Table label=t!("cast-title") columns>{rows}</Table> }.into_any(),
        };
        let export =
            (!members.is_empty()).then(|| view! { <FileLink href=paths::CastCsv(id)>{t!("books-as-csv")}</FileLink> });
        let (lead, by_date) = (say(&show.title), by_date(&members, t!("cast-member"), &dates));
        view! {
            <Heading title=t!("cast-title") lead back=back(paths::EditShow(id), t!("back-to-all-dates"))>
                {export}
            </Heading>
            <div class="form">
                <p class="measure">{t!("cast-explained")}</p>
                <div class="workbench">
                    {table}
                    <Form class="card form" action=paths::Cast(id)>
                        <TextArea name="names" label=t!("cast-names") hint=t!("cast-names-hint", most = MAX_MEMBERS) />
                        <button class="button primary">{t!("cast-add")}</button>
                    </Form>
                </div>
                {by_date}
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NamesForm {
    names: String,
}

pub async fn add(paths::Cast(id): paths::Cast, visit: Visit, fields: Fields) -> Reply {
    let NamesForm { names } = fields.read()?;
    let names = cast::pasted(&names);
    let added = cast::add(visit.db(), visit.links(), visit.actor()?, None, id, &names).await;
    match added.map(|added| added.record) {
        Ok(0) => Flash::info(t!("cast-all-known")).see(paths::Cast(id)),
        Ok(count) => Flash::good(t!("cast-added", count)).see(paths::Cast(id)),
        Err(error) => page(paths::Cast(id), visit, fields.refused(error)?).await,
    }
}
