//! Opening an account.

use axum_extra::routing::TypedPath;
use base::{Error, error::Refusal, ids::CustomerId};
use leptos::prelude::*;
use ticketing::customers::{consent, consent::Source};

use super::{AccountForm, NewcomerFields};
use crate::{
    components::{Checkbox, Form, Heading, Hidden},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn page(_: paths::SignUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let sign_in = paths::with_next(paths::SignIn, &form.next);
    let asks_for_reading = visit.site.asks_for_reading();
    visit.form(t!("create-an-account"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("create-an-account") lead=t!("sign-up-lead") />
                <Form class="card form" action=paths::SignUp>
                    <Hidden name="next" />
                    <NewcomerFields asks_for_reading />
                    <Checkbox name="news" label=t!("news-wanted") />
                    <button class="button primary">{t!("sign-up-submit")}</button>
                </Form>
                <p>{t!("been-here-before")} " " <a href=sign_in>{t!("sign-in")}</a></p>
            </div>
        }
    })
}

pub async fn submit(_: paths::SignUp, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let (storefront, key) = (visit.storefront(), fields.key().ok());
    let outcome =
        match storefront.sign_up(visit.address, key.as_ref(), form.newcomer(), form.extras(), form.next()).await {
            Ok(opened) => {
                if fields.has("news") && !opened.replayed {
                    consent::record(visit.db(), CustomerId(opened.record.id.0), true, Source::SignUp, None).await?;
                }
                let email = opened.record.email.as_ref().map(accounts::Email::as_str);
                Ok((Flash::good(t!("account-opened", email)), opened.record))
            }
            // After Back, the form is a new one, and the account is its sender's own.
            Err(taken @ Error::Refused(Refusal::EmailTaken, _)) => {
                let account = storefront.sign_in(visit.address, &form.email, &form.password).await;
                account.map(|account| (Flash::info(t!("account-open-already")), account)).map_err(|_| taken)
            }
            Err(error) => Err(error),
        };
    match outcome {
        Ok((flash, account)) => {
            visit.sign_in(&account).await?;
            flash.see(form.next().unwrap_or(paths::WhatsOn::PATH))
        }
        Err(error) => page(paths::SignUp, visit, fields.refused(error)?).await,
    }
}
