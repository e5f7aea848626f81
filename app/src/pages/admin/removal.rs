//! Removing a hall, a show or a performance, after seeing what goes with it.

use base::{Error, msg};
use leptos::prelude::*;
use serde::Deserialize;
use site::publishing::{self, Removal};
use ticketing::scheduling::removal::Subject;

use crate::{
    components::{Form, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

/// One of the paths of this page.
pub trait Removing: Clone + Send + 'static {
    fn subject(&self) -> Subject;
}

impl Removing for paths::RemoveHall {
    fn subject(&self) -> Subject {
        Subject::Hall(self.0)
    }
}

impl Removing for paths::RemoveShow {
    fn subject(&self) -> Subject {
        Subject::Show(self.0)
    }
}

impl Removing for paths::RemovePerformance {
    fn subject(&self) -> Subject {
        Subject::Date(self.0)
    }
}

pub async fn page<P: Removing>(path: P, visit: Visit, fields: Fields) -> Reply {
    let removal = publishing::removal(visit.db(), visit.actor()?, path.subject()).await?;
    let (title, home): (_, String) = match path.subject() {
        Subject::Hall(id) => (t!("remove-hall"), paths::Hall(id).into()),
        Subject::Show(id) => (t!("remove-show"), paths::EditShow(id).into()),
        Subject::Date(id) => (t!("remove-performance"), paths::Dashboard(id).into()),
    };
    visit.form(title.clone(), fields, move || {
        let content = match removal.require_allowed() {
            Ok(()) => question(&removal, path.subject(), title.clone(), home.clone()),
            Err(obstacle) => {
                let booked = removal.extent.booked.as_ref().map(|date| (date, paths::Dashboard(date.id).to_string()));
                let allocated =
                    removal.extent.allocated.as_ref().map(|date| (date, paths::Allocations(date.id).into()));
                let date = booked.or(allocated).map(|(date, href)| view! { <p><a href=href>{say(date)}</a></p> });
                view! { <Notice tone=Tone::Warn><p>{say(obstacle.message())}</p>{date}</Notice> }.into_any()
            }
        };
        view! {
            <div class="narrow">
                <Heading title back=back(home, say(&removal.extent.name)) />
                {content}
            </div>
        }
    })
}

fn question(removal: &Removal, subject: Subject, button: String, home: String) -> AnyView {
    let Removal { extent, channels } = removal;
    let is_one_date = matches!(subject, Subject::Date(_));
    let warning = language::current().sentences([
        Some(msg!("removal-removes", name = extent.name)),
        is_one_date.then(|| msg!("removal-prices-and-blocks")),
        (!channels.is_empty()).then(|| msg!("removal-disables-links", count = channels.len())),
        (extent.customers > 0).then(|| msg!("removal-customers", count = extent.customers)),
        (extent.guests > 0).then(|| msg!("removal-guests", count = extent.guests)),
        Some(msg!("call-off-is-final")),
    ]);
    let dates = (!is_one_date && !extent.dates.is_empty()).then(|| {
        let dates = extent.dates.iter().map(|date| view! { <li>{say(date)}</li> }).collect_view();
        view! {
            <p>{t!("removal-dates", count = extent.dates.len())}</p>
            <ul>{dates}</ul>
        }
    });
    let approval = removal.approval();
    view! {
        <Form class="card form">
            <Hidden name="approval" value=approval />
            <p><strong>{warning}</strong></p>
            {dates}
            <div class="actions">
                <button class="button primary">{button}</button>
                <a class="button" href=home>
                    {t!("removal-keep")}
                </a>
            </div>
        </Form>
    }
    .into_any()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RemovalForm {
    approval: Option<String>,
}

pub async fn submit<P: Removing>(path: P, visit: Visit, fields: Fields) -> Reply {
    let RemovalForm { approval } = fields.read()?;
    let list: String = match path.subject() {
        Subject::Hall(_) => paths::Halls.into(),
        Subject::Show(_) => paths::Shows.into(),
        Subject::Date(_) => paths::BoxOffice.into(),
    };
    match publishing::remove(visit.db(), visit.links(), visit.actor()?, path.subject(), approval.as_deref()).await {
        Ok(removal) => Flash::good(t!("removed", name = removal.extent.name)).see(list),
        Err(Error::NotFound(_)) => Flash::info(t!("removed-already")).see(list),
        Err(error) => page(path, visit, fields.refused(error)?).await,
    }
}
