//! A short link to copy, and its QR code. Whoever knows the code may see these.

use leptos::prelude::*;
use links::{Addresses, Code, Status};

use super::landing;
use crate::{
    components::{CopyButton, FileLink, Heading, Notice, Qr, QrImage, Tone},
    request::{Reply, Visit, download, paths, t},
};

pub async fn page(paths::ShareLink(code): paths::ShareLink, visit: Visit) -> Reply {
    let link = visit.links().resolver.resolve(&code).await?.ok_or_else(Code::not_found)?;
    let gone = (link.status != Status::Active || link.has_expired()).then(|| landing::why_gone(link.status).detail);
    let is_theirs = match visit.viewer() {
        Some(actor) => visit.links().get(actor, &code).await.is_ok(),
        None => false,
    };
    let addresses = visit.links().generator.addresses.clone();
    visit.page(t!("your-short-link"), move || {
        let manage = is_theirs.then(|| {
            view! {
                <a class="button" href=paths::ManageLink(code.clone())>
                    {t!("link-manage")}
                </a>
            }
        });
        view! {
            <div class="narrow">
                <Heading title=t!("your-short-link") />
                {gone.map(|why| view! { <Notice tone=Tone::Warn>{why}</Notice> })}
                <ShareCard code addresses />
                <div class="actions">
                    <a class="button" href=paths::Links>
                        {t!("shorten-another")}
                    </a>
                    {manage}
                </div>
            </div>
        }
    })
}

#[component]
pub fn ShareCard(code: Code, addresses: Addresses) -> impl IntoView {
    let (url, text) = (addresses.short_url(&code), addresses.short_text(&code));
    view! {
        <div class="card share">
            <a class="short-link" href=url.clone()>
                {text.clone()}
            </a>
            <CopyButton text=url.clone() />
            <Qr text=url label=t!("link-qr", text) />
            <div class="actions">
                <FileLink href=paths::QrSvg(code.clone())>
                    {t!("link-qr-svg")}
                </FileLink>
                <FileLink href=paths::QrPng(code.clone())>
                    {t!("link-qr-png")}
                </FileLink>
            </div>
        </div>
    }
}

pub async fn svg(paths::QrSvg(code): paths::QrSvg, visit: Visit) -> Reply {
    Ok(download(&format!("{code}.svg"), "image/svg+xml", QrImage::of(&short_url(&visit, &code).await?)?.svg()))
}

pub async fn png(paths::QrPng(code): paths::QrPng, visit: Visit) -> Reply {
    Ok(download(&format!("{code}.png"), "image/png", QrImage::of(&short_url(&visit, &code).await?)?.png()?))
}

/// Of a link that exists.
pub async fn short_url(visit: &Visit, code: &Code) -> base::Result<String> {
    visit.links().resolver.resolve(code).await?.ok_or_else(Code::not_found)?;
    Ok(visit.links().generator.addresses.short_url(code))
}
