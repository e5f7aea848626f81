//! Downloading the addresses of those who want news.

use axum::body::Body;
use base::{ids::ShowId, sheets};
use futures::{StreamExt, stream};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{customers, customers::MailingFile, programme::show};

use crate::{
    components::{Field, Heading, Select, back, options},
    request::{Fields, Reply, Visit, download, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Among {
    tag: String,
    show: Option<ShowId>,
}

pub async fn page(_: paths::Mailing, visit: Visit, fields: Fields) -> Reply {
    let suggestions = customers::mailing_tags(visit.db(), visit.actor()?).await?;
    let shows = show::list(visit.db(), visit.actor()?).await?;
    visit.form(t!("mailing-list"), fields, move || {
        let shows = shows.into_iter().map(|show| (show.id.to_string(), say(show.title)));
        let options = options([(String::new(), t!("mailing-any-show"))].into_iter().chain(shows));
        view! {
            <div class="narrow">
                <Heading title=t!("mailing-list") back=back(paths::Customers, t!("customers-title")) />
                <form class="card form" action=paths::MailingCsv target="_blank">
                    <p>{t!("mailing-explained")}</p>
                    <Field name="tag" label=t!("mailing-tag") suggestions autocomplete="off" />
                    <Select name="show" label=t!("mailing-show") options />
                    <button class="button primary">{t!("mailing-download")}</button>
                </form>
            </div>
        }
    })
}

pub async fn file(_: paths::MailingCsv, visit: Visit, fields: Fields) -> Reply {
    let Among { tag, show } = fields.read()?;
    let file = MailingFile::open(visit.db(), visit.actor()?, &tag, show, language::of_a_file()).await?;
    let header = file.header()?;
    let parts = stream::try_unfold(file, |mut file| async move {
        Ok::<_, base::Error>(file.next_part().await?.map(|part| (part, file)))
    });
    Ok(download("mailing.csv", sheets::CSV, Body::from_stream(stream::iter([Ok(header)]).chain(parts))))
}
