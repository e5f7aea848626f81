//! A performance's links, and what each has sold.

use ::links::{Addresses, Link};
use base::{ids::PerformanceId, messages::Message, msg};
use leptos::prelude::*;
use site::channels::Channel;
use ticketing::programme::Status;

use crate::{
    components::{Badge, Field, Form, Notice, Table, Tone},
    request::{paths, say, t},
};

pub fn view(performance: PerformanceId, status: Status, channels: Vec<Channel>, addresses: &Addresses) -> AnyView {
    let rows = channels.iter().map(|channel| {
        let (poster, edit) = (paths::Poster(performance, channel.id), paths::Channel(performance, channel.id));
        let fault = fault_of(&channel.link).map(|fault| view! { " " <Badge tone=Tone::Bad text=say(fault) /> });
        let edit = channel.require_editable().is_ok().then(|| {
            view! {
                " "
                <a class="button" href=edit aria-label=t!("channel-edit-of", name = channel.name)>
                    {t!("channel-edit")}
                </a>
            }
        });
        let awaiting = (channel.awaiting > 0).then(|| {
            view! { <small>{t!("channels-awaiting", count = channel.awaiting)}</small> }
        });
        let takings = if channel.takings.is_empty() { say(0) } else { say(&channel.takings) };
        view! {
            <tr>
                <td>
                    <a href=paths::ManageLink(channel.link.code.clone())>{say(channel.label())}</a>
                    {fault}
                    <small>{addresses.short_text(&channel.link.code)}</small>
                </td>
                <td data-label=t!("channels-clicks")>{say(channel.link.clicks)}</td>
                <td data-label=t!("channels-bookings")>{say(channel.bookings)} {awaiting}</td>
                <td data-label=t!("channels-seats")>{say(channel.seats)}</td>
                <td data-label=t!("channels-takings")>{takings}</td>
                <td>
                    <a class="button" href=poster aria-label=t!("poster-of", what = channel.label())>
                        {t!("channels-poster")}
                    </a>
                    {edit}
                </td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns = [
        t!("channels-link"),
        t!("channels-clicks"),
        t!("channels-bookings"),
        t!("channels-seats"),
        t!("channels-takings"),
        t!("channels-print"),
    ];
    let table = match channels.is_empty() {
        true => view! { <p class="card muted">{t!("channels-none")}</p> }.into_any(),
        false => view! {
            <Table label=t!("links") columns>
                {rows}
            </Table>
        }
        .into_any(),
    };
    let warning = match status {
        _ if channels.is_empty() => None,
        Status::Cancelled => Some(t!("channels-of-a-cancelled-date")),
        Status::Draft => Some(t!("channels-of-a-draft")),
        Status::Published | Status::Paused => None,
    };
    let form = (status != Status::Cancelled).then(|| {
        view! {
            <Form class="card form" action=paths::Dashboard(performance)>
                <Field
                    name="name"
                    label=t!("channels-name")
                    required=true
                    autocomplete="off"
                    hint=t!("channels-name-hint")
                />
                <Field name="alias" label=t!("channels-alias") autocomplete="off" />
                <button class="button">{t!("channels-add")}</button>
            </Form>
        }
    });
    view! {
        <h2>{t!("channels-title")}</h2>
        {warning.map(|warning| view! { <Notice tone=Tone::Warn>{warning}</Notice> })}
        <div class="workbench">{table} {form}</div>
    }
    .into_any()
}

/// Why the link leads nowhere, if it does not.
pub fn fault_of(link: &Link) -> Option<Message> {
    match link.status {
        ::links::Status::Active => link.redirect().has_expired().then(|| msg!("link-expired")),
        status => Some(status.label()),
    }
}
