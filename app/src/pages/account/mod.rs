//! A customer's own account.

pub mod data;
pub mod profile;

use crate::request::t;
use leptos::{context::Provider, prelude::*};
use profile::ProfileForm;

use crate::{
    components::{Action, Badge, Done, Field, Form, Heading, Tone},
    pages::auth::{AccountForm, NewPassword},
    request::{Fields, Reply, Visit, paths, session},
};

pub async fn page(_: paths::Account, visit: Visit) -> Reply {
    draw(&visit, None, Fields::default())
}

pub async fn change_password(_: paths::Account, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().change_password(visit.actor()?, &form.current_password, &form.password).await {
        Ok(account) => {
            session::begin(&visit.session, &account).await?;
            Done::PasswordChanged.see(paths::Account)
        }
        Err(error) => draw(&visit, None, fields.refused(error)?),
    }
}

pub async fn resend_confirmation(_: paths::ResendConfirmation, visit: Visit) -> Reply {
    visit.storefront().resend_confirmation(visit.actor()?).await?;
    Done::ConfirmationSent.see(paths::Account)
}

/// Each form has fields of its own, so that a refusal shows only in the one that was sent.
fn draw(visit: &Visit, refused_profile: Option<Fields>, password: Fields) -> Reply {
    visit.actor()?;
    let account = visit.account.clone().ok_or(base::Error::SignedOut)?;
    let sent = refused_profile.clone().unwrap_or_else(|| password.clone());
    let profile = refused_profile.unwrap_or_else(|| profile::stored(&account));
    let asks_for_reading = visit.site.asks_for_reading();
    visit.form(t!("your-account"), sent, move || {
        let confirmation = if account.confirmed {
            view! { <Badge tone=Tone::Good text=t!("address-is-confirmed") /> }.into_any()
        } else {
            view! {
                <Badge tone=Tone::Warn text=t!("address-is-unconfirmed") />
                <Action to=paths::ResendConfirmation label=t!("send-link-again") class="link" />
            }
            .into_any()
        };
        view! {
            <div class="narrow">
                <Heading title=t!("your-account")>
                    <Action to=paths::SignOut label=t!("sign-out") />
                </Heading>
                <dl class="card facts">
                    <dt>{t!("email")}</dt>
                    <dd>{account.email.map(|email| email.to_string())} <div class="actions">{confirmation}</div></dd>
                </dl>
                <Provider value=profile>
                    <ProfileForm asks_for_reading />
                </Provider>
                <Provider value=password>
                    <Form class="card form" action=paths::Account>
                        <h2>{t!("change-your-password")}</h2>
                        <Field
                            name="current_password"
                            label=t!("current-password")
                            kind="password"
                            autocomplete="current-password"
                            required=true
                        />
                        <NewPassword label=t!("new-password") />
                        <button class="button primary">{t!("change-password")}</button>
                    </Form>
                </Provider>
                <section class="card form">
                    <h2>{t!("your-data")}</h2>
                    <div class="actions">
                        <a class="button" href=paths::AccountData>
                            {t!("download-your-data")}
                        </a>
                        <a class="button" href=paths::DeleteAccount>
                            {t!("delete-your-account")}
                        </a>
                    </div>
                </section>
            </div>
        }
    })
}
