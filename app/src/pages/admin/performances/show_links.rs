//! A show's links, and what they have sold over the run and on each date.

use base::ids::PerformanceId;
use leptos::prelude::*;
use site::channels::{Channel, Owner};
use ticketing::{
    programme::{Performance, Status, show},
    reports,
    reports::ChannelResults,
};

use super::channels::{self, Listed, NewChannel, result_cells, result_columns};
use crate::{
    components::{Heading, Notice, Table, Tone, back},
    request::{Fields, Reply, Visit, paths, say, t},
};

pub async fn page(paths::ShowLinks(id): paths::ShowLinks, visit: Visit, fields: Fields) -> Reply {
    let show = show::get(visit.db(), visit.actor()?, id).await?;
    let listed = Listed::load(&visit, Owner::Show(id)).await?;
    let dates = reports::dates_of_show(visit.db(), visit.actor()?, id).await?;
    visit.form(t!("show-links-title"), fields, move || {
        let is_secret = !listed.channels.is_empty() && dates.iter().all(|date| date.status == Status::Draft);
        let table = listed.table(t!("show-links-none"));
        let by_date = by_date(&listed.channels, t!("channels-link"), &dates);
        let (lead, owner) = (say(&show.title), Owner::Show(id));
        view! {
            <Heading title=t!("show-links-title") lead back=back(paths::EditShow(id), t!("back-to-all-dates")) />
            <div class="form">
                <p class="measure">{t!("show-links-explained")}</p>
                {is_secret.then(|| view! { <Notice tone=Tone::Warn>{t!("channels-of-a-secret-show")}</Notice> })}
                <div class="workbench">{table} <NewChannel owner /></div>
                {by_date}
            </div>
        }
    })
}

/// None until something has been booked. `heading` stands over the channels' names.
pub(super) fn by_date(channels: &[Channel], heading: String, dates: &[Performance]) -> Option<AnyView> {
    let sold_on = |date: AnyView, is_meant: &dyn Fn(PerformanceId) -> bool| {
        let sold = channels.iter().filter_map(|channel| {
            let there = channel.by_date.iter().filter(|(id, _)| is_meant(*id));
            let results: ChannelResults = there.map(|(_, results)| results).sum();
            (results != ChannelResults::default()).then(|| (say(channel.label()), results))
        });
        let mut date = Some(date);
        Vec::from_iter(sold.map(|(name, results)| row(date.take(), name, &results)))
    };
    let of_the_run = dates.iter().flat_map(|date| {
        let link = view! { <a href=paths::Dashboard(date.id)>{say(date.when())}</a> };
        sold_on(link.into_any(), &|id| id == date.id)
    });
    let elsewhere = sold_on(t!("show-links-other-shows").into_any(), &|id| dates.iter().all(|date| date.id != id));
    let rows = Vec::from_iter(of_the_run.chain(elsewhere));
    if rows.is_empty() {
        return None;
    }
    let total: ChannelResults = channels.iter().flat_map(|channel| &channel.by_date).map(|(_, results)| results).sum();
    let total = row(Some(view! { <strong>{t!("dashboard-in-all")}</strong> }.into_any()), String::new(), &total);
    let columns = Vec::from_iter([t!("desk-performance"), heading].into_iter().chain(result_columns()));
    let table = view! {
        <h2>{t!("show-links-by-date")}</h2>
        <Table label=t!("show-links-by-date") columns>
            {rows}
            {total}
        </Table>
    };
    Some(table.into_any())
}

/// A date is named only in the first of its rows.
fn row(date: Option<AnyView>, channel: String, results: &ChannelResults) -> AnyView {
    view! {
        <tr>
            <td>{date}</td>
            <td class="own-line">{channel}</td>
            {result_cells(results)}
        </tr>
    }
    .into_any()
}

pub async fn add_channel(paths::ShowLinks(id): paths::ShowLinks, visit: Visit, fields: Fields) -> Reply {
    match channels::add(&visit, Owner::Show(id), &fields).await {
        Ok(flash) => flash.see(paths::ShowLinks(id)),
        Err(error) => page(paths::ShowLinks(id), visit, fields.refused(error)?).await,
    }
}
