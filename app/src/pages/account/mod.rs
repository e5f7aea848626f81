//! A customer's own account.

pub mod data;

use leptos::prelude::*;

use crate::{
    components::{Action, Badge, Done, Field, Form, Heading, Tone},
    pages::auth::{AccountForm, NewPassword},
    request::{Fields, Reply, Visit, paths, session},
};

pub async fn page(_: paths::Account, visit: Visit) -> Reply {
    draw(&visit, Fields::default())
}

pub async fn change_password(_: paths::Account, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().change_password(visit.actor()?, &form.current_password, &form.password).await {
        Ok(account) => {
            session::begin(&visit.session, &account).await?;
            Done::PasswordChanged.see(paths::Account)
        }
        Err(error) => draw(&visit, fields.refused(error)?),
    }
}

pub async fn resend_confirmation(_: paths::ResendConfirmation, visit: Visit) -> Reply {
    visit.storefront().resend_confirmation(visit.actor()?).await?;
    Done::ConfirmationSent.see(paths::Account)
}

fn draw(visit: &Visit, fields: Fields) -> Reply {
    visit.actor()?;
    let account = visit.account.clone().ok_or(base::Error::SignedOut)?;
    visit.form("Your account", fields, move || {
        let confirmation = if account.confirmed {
            view! { <Badge tone=Tone::Good text="Confirmed" /> }.into_any()
        } else {
            view! {
                <Badge tone=Tone::Warn text="Not confirmed yet" />
                <Action to=paths::ResendConfirmation label="Send the link again" class="link" />
            }
            .into_any()
        };
        view! {
            <div class="narrow">
                <Heading title="Your account">
                    <Action to=paths::SignOut label="Sign out" />
                </Heading>
                <dl class="card facts">
                    <dt>"Name"</dt>
                    <dd>{account.name}</dd>
                    <dt>"Email"</dt>
                    <dd>{account.email.map(|email| email.to_string())} <div class="actions">{confirmation}</div></dd>
                </dl>
                <Form class="card form" action=paths::Account>
                    <h2>"Change your password"</h2>
                    <Field
                        name="current_password"
                        label="Current password"
                        kind="password"
                        autocomplete="current-password"
                        required=true
                    />
                    <NewPassword label="New password" />
                    <button class="button primary">"Change password"</button>
                </Form>
                <section class="card form">
                    <h2>"Your data"</h2>
                    <div class="actions">
                        <a class="button" href=paths::AccountData>
                            "Download it"
                        </a>
                        <a class="button" href=paths::DeleteAccount>
                            "Delete your account"
                        </a>
                    </div>
                </section>
            </div>
        }
    })
}
