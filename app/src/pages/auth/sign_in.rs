//! Signing in and out.

use accounts::Account;
use axum_extra::routing::TypedPath;
use base::actor::Role;
use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Field, Form, Heading, Hidden, UnsentScans},
    request::{Fields, Flash, Reply, Visit, language, paths, see, session, t},
};

pub async fn page(_: paths::SignIn, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let sign_up = paths::with_next(paths::SignUp, &form.next);
    let forgot = paths::with_next(paths::ForgotPassword, &form.next);
    let lead = match &form.next {
        next if next.contains("seats=") => t!("sign-in-to-hold"),
        next if next.starts_with(paths::WaitingRoom::PATH.trim_end_matches("{id}")) => {
            t!("sign-in-to-queue")
        }
        next if next.starts_with(paths::Bookings::PATH) => {
            language::current().sentences([t!("sign-in-for-tickets"), t!("sign-in-or-open-the-link")])
        }
        _ => t!("sign-in-welcome"),
    };
    visit.form(t!("sign-in"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("sign-in") lead />
                <UnsentScans />
                <Form class="card form" action=paths::SignIn>
                    <Hidden name="next" />
                    <Field name="email" label=t!("email") kind="email" autocomplete="username" required=true />
                    <Field
                        name="password"
                        label=t!("password")
                        kind="password"
                        autocomplete="current-password"
                        required=true
                    />
                    <button class="button primary">{t!("sign-in")}</button>
                    <a href=forgot>{t!("forgot-your-password")}</a>
                </Form>
                <p>{t!("new-here")} " " <a href=sign_up>{t!("create-an-account")}</a></p>
            </div>
        }
    })
}

pub async fn submit(_: paths::SignIn, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().sign_in(visit.address, &form.email, &form.password).await {
        Ok(account) => {
            visit.sign_in(&account).await?;
            see(after_password(&account, &form))
        }
        Err(error) => page(paths::SignIn, visit, fields.refused(error)?).await,
    }
}

pub async fn sign_out(_: paths::SignOut, visit: Visit) -> Reply {
    session::end(&visit.session).await?;
    Flash::info(t!("done-signed-out")).see(paths::WhatsOn)
}

pub(super) fn after_password(account: &Account, form: &AccountForm) -> String {
    let next = form.next().unwrap_or(home(account));
    if account.has_second_factor { paths::with_next(paths::EnterCode, next) } else { next.to_owned() }
}

pub(super) fn home(account: &Account) -> &'static str {
    match account.role {
        Role::Guest | Role::Customer => paths::WhatsOn::PATH,
        Role::Door => paths::Doors::PATH,
        Role::Seller | Role::Operator | Role::Admin => paths::BoxOffice::PATH,
    }
}
