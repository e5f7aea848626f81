//! One cast member: the two links to hand to them, and their guests.

use leptos::prelude::*;
use site::cast;

use crate::{
    components::{Action, CopyButton, Heading, back},
    pages::cast::guest_lists,
    request::{Flash, Reply, Visit, paths, t},
};

pub async fn page(paths::CastMember(show, id): paths::CastMember, visit: Visit) -> Reply {
    let member = cast::get(visit.db(), visit.links(), visit.actor()?, show, id).await?;
    let guests = ticketing::cast::guests(visit.db(), id).await?;
    let addresses = &visit.links().generator.addresses;
    let (public, private) = (addresses.short_url(&member.link.code), cast::page_url(addresses, &member));
    visit.page(member.name.clone(), move || {
        let (booking_link, page_link) = (address(public), address(private));
        view! {
            <Heading title=member.name back=back(paths::Cast(show), t!("cast-title"))>
                <a class="button" href=paths::ShowPoster(show, id)>{t!("channels-poster")}</a>
                <a class="button" href=paths::ShowChannel(show, id)>{t!("cast-rename-or-remove")}</a>
            </Heading>
            <div class="workbench">
                <div class="form">
                    <section class="card form">
                        <h2>{t!("cast-booking-link")}</h2>
                        <p>{t!("cast-booking-link-hint")}</p>
                        {booking_link}
                    </section>
                    <section class="card form">
                        <h2>{t!("cast-private-page")}</h2>
                        <p>{t!("cast-private-page-hint")}</p>
                        {page_link}
                        <p class="hint">{t!("cast-renew-hint")}</p>
                        <Action to=paths::CastMember(show, id) label=t!("cast-renew") />
                    </section>
                </div>
                <div class="form">{guest_lists(guests)}</div>
            </div>
        }
    })
}

fn address(url: String) -> AnyView {
    let (shown, text) = (url.clone(), url.clone());
    view! {
        <p class="cast-address"><a href=url>{shown}</a></p>
        <div class="actions"><CopyButton text /></div>
    }
    .into_any()
}

pub async fn renew(paths::CastMember(show, id): paths::CastMember, visit: Visit) -> Reply {
    cast::renew(visit.db(), visit.actor()?, None, show, id).await?;
    Flash::good(t!("cast-renewed")).see(paths::CastMember(show, id))
}
