//! Signing in and out.

use domain::{accounts::Account, actor::Role};
use leptos::prelude::*;

use super::next;
use crate::{
    components::{Field, Form, Heading, Hidden},
    web::{Done, Fields, Reply, Visit, paths, see, session},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let sign_up = paths::sign_up(fields.get("next"));
    let lead = match fields.get("next") {
        next if next.contains("?seats=") => "Sign in to hold your seats. Your choice is kept.",
        next if next.starts_with("/waiting/") => "Sign in to take your place in line.",
        next if next.starts_with("/bookings") => "Sign in to see your tickets.",
        _ => "Welcome back.",
    };
    visit.form("Sign in", fields, move || {
        view! {
            <div class="narrow">
                <Heading title="Sign in" lead />
                <Form class="card form" action="/auth/sign-in">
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
                    <a href="/auth/forgot">"Forgot your password?"</a>
                </Form>
                <p>"New here? "<a href=sign_up>"Create an account"</a></p>
            </div>
        }
    })
}

pub async fn submit(visit: Visit, fields: Fields) -> Reply {
    match visit.foyer().sign_in(visit.address, fields.get("email"), fields.get("password")).await {
        Ok(account) => {
            session::begin(&visit.session, &account).await?;
            see(next(&fields).unwrap_or(home(&account)))
        }
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}

pub async fn sign_out(visit: Visit) -> Reply {
    session::end(&visit.session).await?;
    Done::SignedOut.see("/")
}

pub(super) fn home(account: &Account) -> &'static str {
    match account.role {
        Role::Customer => "/",
        Role::Door => "/door",
        Role::Operator | Role::Admin => "/admin",
    }
}
