//! Signing in and out.

use accounts::Account;
use axum_extra::routing::TypedPath;
use base::actor::Role;
use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Done, Field, Form, Heading, Hidden},
    request::{Fields, Reply, Visit, paths, see, session},
};

pub async fn page(_: paths::SignIn, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let sign_up = paths::with_next(paths::SignUp, &form.next);
    let lead = match &form.next {
        next if next.contains("?seats=") => "Sign in to hold your seats. Your choice is kept.",
        next if next.starts_with(paths::WaitingRoom::PATH.trim_end_matches("{id}")) => {
            "Sign in to take your place in line."
        }
        next if next.starts_with(paths::Bookings::PATH) => "Sign in to see your tickets.",
        _ => "Welcome back.",
    };
    visit.form("Sign in", fields, move || {
        view! {
            <div class="narrow">
                <Heading title="Sign in" lead />
                <Form class="card form" action=paths::SignIn>
                    <Hidden name="next" />
                    <Field name="email" label="Email" kind="email" autocomplete="username" required=true />
                    <Field
                        name="password"
                        label="Password"
                        kind="password"
                        autocomplete="current-password"
                        required=true
                    />
                    <button class="button primary">"Sign in"</button>
                    <a href=paths::ForgotPassword>"Forgot your password?"</a>
                </Form>
                <p>"New here? "<a href=sign_up>"Create an account"</a></p>
            </div>
        }
    })
}

pub async fn submit(_: paths::SignIn, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().sign_in(visit.address, &form.email, &form.password).await {
        Ok(account) => {
            session::begin(&visit.session, &account).await?;
            see(form.next().unwrap_or(home(&account)))
        }
        Err(error) => page(paths::SignIn, visit, fields.refused(error)?).await,
    }
}

pub async fn sign_out(_: paths::SignOut, visit: Visit) -> Reply {
    session::end(&visit.session).await?;
    Done::SignedOut.see(paths::WhatsOn)
}

pub(super) fn home(account: &Account) -> &'static str {
    match account.role {
        Role::Customer => paths::WhatsOn::PATH,
        Role::Door => paths::Doors::PATH,
        Role::Operator | Role::Admin => paths::BoxOffice::PATH,
    }
}
