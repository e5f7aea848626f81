//! Saying which cast member a booking counts for, as it is sold or afterwards.

use base::{
    Result,
    ids::{BookingId, ChannelId, ShowId},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{box_office, cast, cast::Member};

use super::with_date;
use crate::{
    components::{Form, Heading, Hidden, Select, back, options},
    request::{Fields, Flash, Reply, Stored, Visit, paths, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CreditForm {
    cast_id: Option<ChannelId>,
}

/// A show's cast, to choose one from.
pub struct CastChoice(Vec<Member>);

impl CastChoice {
    pub async fn load(visit: &Visit, show: ShowId) -> Result<Self> {
        cast::of_show(visit.db(), visit.actor()?, show).await.map(Self)
    }

    /// Nothing for a show without a cast.
    pub fn view(self) -> Option<AnyView> {
        let members = self.0.into_iter().map(|member| (member.id.to_string(), member.name));
        let options = options([(String::new(), t!("cast-nobody"))].into_iter().chain(members));
        (options.len() > 1).then(|| {
            view! { <Select name="cast_id" label=t!("cast-credit") options hint=t!("cast-credit-hint") /> }.into_any()
        })
    }

    /// Asked before a sale, so that a member who has been removed stops it.
    pub fn read(&self, fields: &Fields) -> Result<Option<ChannelId>> {
        let chosen = fields.read::<CreditForm>()?.cast_id;
        chosen.map(|id| Member::among(&self.0, id).map(|member| member.id)).transpose()
    }

    pub fn link(&self, booking: BookingId) -> Option<AnyView> {
        let link = || view! { <a class="button" href=paths::DeskCredit(booking)>{t!("cast-change-credit")}</a> };
        (!self.0.is_empty()).then(|| link().into_any())
    }
}

async fn stored(visit: &Visit, id: BookingId) -> Result<Stored> {
    let member = cast::credited(visit.db(), visit.actor()?, id).await?;
    Ok(Stored::default().with("cast_id", t!("cast-the-credit"), member.map(|id| id.to_string()).unwrap_or_default()))
}

pub async fn page(paths::DeskCredit(id): paths::DeskCredit, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let (fields, cast) =
        (stored(&visit, id).await?.draw(fields), CastChoice::load(&visit, booking.performance.show_id));
    let cast = cast.await?;
    visit.form(t!("cast-change-credit"), fields, move || {
        let way_back = back(paths::DeskBooking(id), t!("booking-titled", reference = booking.reference));
        let lead = with_date(&booking);
        view! {
            <div class="narrow">
                <Heading title=t!("cast-change-credit") lead back=way_back />
                <Form class="card form">
                    <Hidden name="was" />
                    {cast.view().unwrap_or_else(|| view! { <p>{t!("cast-none")}</p> }.into_any())}
                    <button class="button primary">{t!("save")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::DeskCredit(id): paths::DeskCredit, visit: Visit, mut fields: Fields) -> Reply {
    let outcome = async {
        stored(&visit, id).await?.merge(&mut fields)?;
        cast::credit(visit.db(), visit.actor()?, id, fields.read::<CreditForm>()?.cast_id).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::DeskBooking(id)),
        Err(error) => page(paths::DeskCredit(id), visit, fields.refused(error)?).await,
    }
}
