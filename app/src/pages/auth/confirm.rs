//! Where the link that confirms an address leads.

use axum_extra::routing::TypedPath;
use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Action, Form, Heading, Hidden},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

/// Anyone can sign up with any address, and a mail scanner opens every link. So opening this one is enough only in a
/// browser that is signed in to its account. Otherwise a stranger's account would get that address's guest bookings.
pub async fn page(path: paths::ConfirmAddress, visit: Visit, fields: Fields) -> Reply {
    let AccountForm { token, .. } = fields.read()?;
    let account = match accounts::account_to_confirm(visit.db(), &token).await {
        Ok(account) => account,
        Err(error) => return dead_link(&visit, fields, error),
    };
    if account.confirmed || visit.account.as_ref().is_some_and(|own| own.id == account.id) {
        return submit(path, visit, fields).await;
    }
    let question = t!("confirmation-question", email = account.email.as_ref().map(accounts::Email::as_str));
    visit.form(t!("confirmation-title"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("confirmation-title") />
                <Form class="card form" action=paths::ConfirmAddress>
                    <p>{question}</p>
                    <Hidden name="token" />
                    <Hidden name="next" />
                    <button class="button primary">{t!("mail-confirm-link")}</button>
                    <p class="muted">{t!("confirmation-not-you")}</p>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ConfirmAddress, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let next = form.next().unwrap_or(paths::WhatsOn::PATH);
    match accounts::confirm_address(visit.db(), &form.token).await {
        Ok(true) => Flash::good(t!("done-address-confirmed")).see(next),
        Ok(false) => Flash::info(t!("address-confirmed-already")).see(next),
        Err(error) => dead_link(&visit, fields, error),
    }
}

fn dead_link(visit: &Visit, fields: Fields, error: base::Error) -> Reply {
    if !matches!(error, base::Error::Invalid { .. }) {
        return Err(error.into());
    }
    let next = fields.read::<AccountForm>()?.next().unwrap_or(paths::WhatsOn::PATH).to_owned();
    let account = visit.account.clone();
    let sign_in = paths::with_next(paths::SignIn, &visit.here);
    visit.form(t!("confirmation-dead"), fields.refused(error)?, move || {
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
