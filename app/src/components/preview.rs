//! The card that a chat or a social site draws for a link, in Open Graph's terms.

use base::{Result, picture::Picture};
use leptos::{attr::custom::custom_attribute, prelude::*};
use ticketing::programme::Performance;

use crate::request::{Visit, paths, picture_url, public_url, say};

/// A page provides it as context, and the document puts it in the head.
#[derive(Clone)]
pub struct Preview {
    /// Without a query, so that all the links to a page count as one.
    pub path: String,
    pub title: String,
    pub description: String,
    /// None: the site's logo.
    pub picture: Option<Picture>,
}

impl Preview {
    pub async fn of_date(visit: &Visit, performance: &Performance) -> Result<Self> {
        Ok(Self {
            path: paths::SeatMap(performance.id).into(),
            title: say(&performance.title),
            description: format!("{} · {}", say(performance.when()), performance.hall.name),
            picture: visit.storefront().snapshots.show_of(performance).await?.picture.clone(),
        })
    }

    pub(super) fn view(self, visit: &Visit) -> AnyView {
        let card = if self.picture.is_some() { "summary_large_image" } else { "summary" };
        let image = self.picture.as_ref().or(visit.site.logo.as_ref()).into_iter().flat_map(|picture| {
            [
                ("og:image", picture_url(visit.links(), picture)),
                ("og:image:width", picture.width.to_string()),
                ("og:image:height", picture.height.to_string()),
            ]
        });
        let words = [
            ("og:type", "website".to_owned()),
            ("og:site_name", visit.site.name.clone()),
            ("og:url", public_url(visit.links(), &self.path)),
            ("og:title", self.title),
            ("og:description", self.description.clone()),
        ];
        let tags = words.into_iter().chain(image).map(|(property, content)| {
            view! { <meta content=content /> }.add_any_attr(custom_attribute("property", property))
        });
        let tags = tags.collect_view();
        view! {
            <meta name="description" content=self.description />
            <meta name="twitter:card" content=card />
            {tags}
        }
        .into_any()
    }
}
