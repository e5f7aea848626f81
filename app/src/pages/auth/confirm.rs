//! Where the link that confirms an address leads.

use axum_extra::routing::TypedPath;
use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Action, Heading, Hidden},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn page(_: paths::ConfirmAddress, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let next = form.next().unwrap_or(paths::WhatsOn::PATH).to_owned();
    match accounts::confirm_address(visit.db(), &form.token).await {
        Ok(true) => Flash::good(t!("done-address-confirmed")).see(next),
        Ok(false) => Flash::info(t!("address-confirmed-already")).see(next),
        Err(error @ base::Error::Invalid { .. }) => dead_link(&visit, fields.refused(error)?, next),
        Err(error) => Err(error.into()),
    }
}

fn dead_link(visit: &Visit, fields: Fields, next: String) -> Reply {
    let account = visit.account.clone();
    let sign_in = paths::with_next(paths::SignIn, &visit.here);
    visit.form(t!("confirmation-dead"), fields, move || {
        let way_on = match account {
            None => view! {
                <p>{t!("confirmation-dead-sign-in")}</p>
                <a class="button primary" href=sign_in>{t!("sign-in")}</a>
            }
            .into_any(),
            Some(account) if account.confirmed => view! {
                <p>{t!("address-confirmed-already")}</p>
                <a class="button primary" href=next>{t!("confirmation-go-on")}</a>
            }
            .into_any(),
            Some(account) => {
                let change = paths::with_next(paths::ChangeAddress, &next);
                view! {
                    <p>{t!("address-now", email = account.email.as_ref().map(accounts::Email::as_str))}</p>
                    <Action to=paths::ResendConfirmation label=t!("send-link-again") class="button primary">
                        <Hidden name="next" value=next />
                    </Action>
                    <a href=change>{t!("change-your-address")}</a>
                }
                .into_any()
            }
        };
        view! {
            <div class="narrow">
                <Heading title=t!("confirmation-dead") lead=t!("confirmation-dead-why") />
                <section class="card form">{way_on}</section>
            </div>
        }
    })
}
