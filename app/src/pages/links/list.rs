//! A searchable list of links: one's own, or for staff everyone's.

use axum_extra::routing::TypedPath;
use base::paging::Page;
use leptos::prelude::*;
use links::{Addresses, Code, Filter, Link};
use serde::Deserialize;

use super::{Tabs, status_badge};
use crate::{
    components::{Empty, FileLink, Pager, SearchBox, Table},
    request::{Fields, Reply, Search, Tick, Visit, WithParam, paths, say, t},
};

pub async fn everyones(_: paths::AllLinks, visit: Visit, fields: Fields) -> Reply {
    let (listing, viewer) = (Listing::load(&visit, &fields, true).await?, visit.viewer());
    visit.page(t!("all-links"), move || {
        view! {
            <Tabs viewer tab=paths::AllLinks::PATH />
            {listing.view()}
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    q: String,
    tag: String,
    pub all: Tick,
}

impl ListQuery {
    pub fn filter(self, everyones: bool) -> Filter {
        Filter { everyones, query: self.q, tag: self.tag }
    }
}

pub struct Listing {
    filter: Filter,
    page: Page<Link, Code>,
    addresses: Addresses,
}

impl Listing {
    pub async fn load(visit: &Visit, fields: &Fields, everyones: bool) -> base::Result<Self> {
        let filter = fields.read::<ListQuery>()?.filter(everyones);
        let Search::<Option<Code>> { after, .. } = fields.read()?;
        let page = visit.links().list(visit.actor()?, &filter, after.as_ref()).await?;
        Ok(Self { filter, page, addresses: visit.links().generator.addresses.clone() })
    }

    /// There are no links, and no search is to blame.
    pub fn is_blank(&self) -> bool {
        self.page.items.is_empty() && self.filter.query.is_empty() && self.filter.tag.is_empty()
    }

    pub fn view(self) -> AnyView {
        if self.is_blank() {
            return view! {
                <Empty title=t!("no-links-yet")>
                    <p>
                        <a href=paths::ImportLinks>{t!("import-from-another-shortener")}</a>
                    </p>
                </Empty>
            }
            .into_any();
        }
        let Self { filter: Filter { everyones, query: words, tag }, page, addresses } = self;
        let keep = vec![("q", words.clone()), ("tag", tag.clone())];
        let export = paths::ExportLinks.with_params(keep.clone()).with_param("all", if everyones { "yes" } else { "" });
        let (is_empty, rows) =
            (page.items.is_empty(), page.items.iter().map(|link| row(link, &addresses)).collect_view());
        let table = match is_empty {
            true if page.next.is_some() => view! {
                <Empty title=t!("no-link-found-yet")>
                    <p>{t!("no-link-found-yet-hint")}</p>
                </Empty>
            }
            .into_any(),
            true => view! {
                <Empty title=t!("no-link-found")>
                    <p>{t!("no-link-found-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => {
                let columns = [t!("link-heading"), t!("link-tags"), t!("link-clicks"), t!("status")];
                view! { <Table label=t!("links") columns>{rows}</Table> }.into_any()
            }
        };
        view! {
            <div class="toolbar">
                <SearchBox label=t!("link-search") query=words />
                {(!tag.is_empty())
                    .then(|| {
                        view! { <p>{t!("links-tagged", tag)}" "<a href="?">{t!("links-show-all")}</a></p> }
                    })}
                <FileLink href=export>
                    {t!("links-export")}
                </FileLink>
            </div>
            {table}
            <Pager next=page.next.map(|code| code.to_string()) keep />
        }
        .into_any()
    }
}

fn row(link: &Link, addresses: &Addresses) -> AnyView {
    let tags = link.tags.iter().map(|tag| {
        view! {
            <a class="tag" href="".with_param("tag", tag)>
                {tag.clone()}
            </a>
        }
    });
    view! {
        <tr>
            <td class="wide">
                <a href=paths::ManageLink(link.code.clone())>{addresses.short_text(&link.code)}</a>
                {(!link.title.is_empty()).then(|| view! { <p class="clamp">{link.title.clone()}</p> })}
                <small class="clamp">{link.target.readable()}</small>
            </td>
            <td>{tags.collect_view()}</td>
            <td data-label=t!("link-clicks")>{say(link.clicks)}</td>
            <td>{status_badge(link)}</td>
        </tr>
    }
    .into_any()
}
