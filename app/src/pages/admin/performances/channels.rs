//! The links of a date or of a show, and what each has sold.

use ::links::{Addresses, Link};
use base::{Result, actor::Role, ids::ChannelId, messages::Message, msg};
use leptos::prelude::*;
use serde::Deserialize;
use site::{
    channels,
    channels::{Channel, Owner},
};
use ticketing::reports::ChannelResults;

use crate::{
    components::{Badge, Field, Form, Table, Tone, back},
    request::{Fields, Flash, Visit, paths, say, t},
};

/// A path that names one channel.
pub trait Naming: Clone + Send + 'static {
    fn channel(&self) -> (Owner, ChannelId);
}

macro_rules! naming {
    ($($path:ident => $owner:ident),+) => {$(
        impl Naming for paths::$path {
            fn channel(&self) -> (Owner, ChannelId) {
                (Owner::$owner(self.0), self.1)
            }
        }
    )+};
}

naming!(Channel => Date, Poster => Date, ShowChannel => Show, ShowPoster => Show);

/// The page that lists an owner's channels, and what a link back to it says.
pub fn home(owner: Owner) -> (String, String) {
    match owner {
        Owner::Show(id) => back(paths::ShowLinks(id), t!("show-links-title")),
        Owner::Date(id) => back(paths::Dashboard(id), t!("back-to-performance")),
    }
}

/// A short link is the whole site's, so staff who are limited to some shows cannot manage it.
pub fn may_manage_links(visit: &Visit) -> bool {
    visit.viewer().is_some_and(|actor| actor.is(Role::Operator))
}

pub struct Listed {
    pub channels: Vec<Channel>,
    addresses: Addresses,
    may_manage: bool,
}

impl Listed {
    pub async fn load(visit: &Visit, owner: Owner) -> Result<Self> {
        let channels = channels::list(visit.db(), visit.links(), visit.actor()?, owner).await?;
        Ok(Self { channels, addresses: visit.links().generator.addresses.clone(), may_manage: may_manage_links(visit) })
    }

    /// `none` stands in its place while there is no channel.
    pub fn table(&self, none: String) -> AnyView {
        if self.channels.is_empty() {
            return view! { <p class="card muted">{none}</p> }.into_any();
        }
        let rows = Vec::from_iter(self.channels.iter().map(|channel| self.row(channel)));
        let columns = [t!("channels-link"), t!("channels-clicks")].into_iter().chain(result_columns());
        let columns = Vec::from_iter(columns.chain([t!("channels-print")]));
        view! {
            <Table label=t!("links") columns>
                {rows}
            </Table>
        }
        .into_any()
    }

    fn row(&self, channel: &Channel) -> AnyView {
        let (poster, edit): (String, String) = match channel.owner {
            Owner::Show(id) => (paths::ShowPoster(id, channel.id).into(), paths::ShowChannel(id, channel.id).into()),
            Owner::Date(id) => (paths::Poster(id, channel.id).into(), paths::Channel(id, channel.id).into()),
        };
        let (name, link) = (say(channel.label()), &channel.link);
        let name = match self.may_manage {
            true => view! { <a href=paths::ManageLink(link.code.clone())>{name}</a> }.into_any(),
            false => name.into_any(),
        };
        let fault = fault_of(link).map(|fault| view! { " " <Badge tone=Tone::Bad text=say(fault) /> });
        let edit = channel.require_editable().is_ok().then(|| {
            view! {
                " "
                <a class="button" href=edit aria-label=t!("channel-edit-of", name = channel.name)>
                    {t!("channel-edit")}
                </a>
            }
        });
        view! {
            <tr>
                <td>{name} {fault} <small>{self.addresses.short_text(&link.code)}</small></td>
                <td data-label=t!("channels-clicks")>{say(link.clicks)}</td>
                {result_cells(&channel.results())}
                <td>
                    <a class="button" href=poster aria-label=t!("poster-of", what = channel.label())>
                        {t!("channels-poster")}
                    </a>
                    {edit}
                </td>
            </tr>
        }
        .into_any()
    }
}

pub fn result_columns() -> [String; 3] {
    [t!("channels-bookings"), t!("channels-seats"), t!("channels-takings")]
}

pub fn result_cells(results: &ChannelResults) -> AnyView {
    let awaiting = (results.awaiting > 0).then(|| t!("channels-awaiting", count = results.awaiting));
    let takings = if results.takings.is_empty() { say(0) } else { say(&results.takings) };
    view! {
        <td data-label=t!("channels-bookings")>
            {say(results.bookings)} {awaiting.map(|awaiting| view! { <small>{awaiting}</small> })}
        </td>
        <td data-label=t!("channels-seats")>{say(results.seats)}</td>
        <td class="takings" data-label=t!("channels-takings")>{takings}</td>
    }
    .into_any()
}

#[component]
pub fn NewChannel(owner: Owner) -> impl IntoView {
    let ((action, _), hint) = (home(owner), t!("channels-name-hint"));
    view! {
        <Form class="card form" action>
            <Field name="name" label=t!("channels-name") required=true autocomplete="off" hint />
            <Field name="alias" label=t!("channels-alias") autocomplete="off" />
            <button class="button">{t!("channels-add")}</button>
        </Form>
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChannelForm {
    name: String,
    alias: String,
}

/// What `NewChannel` sent.
pub async fn add(visit: &Visit, owner: Owner, fields: &Fields) -> Result<Flash> {
    let form: ChannelForm = fields.read()?;
    channels::add(visit.db(), visit.links(), visit.actor()?, owner, &form.name, &form.alias).await?;
    Ok(Flash::good(t!("channel-added", name = form.name.trim())))
}

/// Why the link leads nowhere, if it does not.
pub fn fault_of(link: &Link) -> Option<Message> {
    match link.status {
        ::links::Status::Active if link.is_used_up() => Some(msg!("link-used-up")),
        ::links::Status::Active => link.redirect().has_expired().then(|| msg!("link-expired")),
        status => Some(status.label()),
    }
}
