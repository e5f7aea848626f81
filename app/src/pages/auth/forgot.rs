//! Asking for a link that resets the password.

use leptos::prelude::*;

use crate::{
    components::{Field, Form, Heading},
    web::{Done, Fields, Reply, Visit},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    visit.form("Reset your password", fields, || {
        view! {
            <div class="narrow">
                <Heading title="Reset your password" lead="We will mail you a link to choose a new one." />
                <Form class="card form" action="/auth/forgot">
                    <Field name="email" label="Email" kind="email" autocomplete="username" required=true />
                    <button class="button primary">"Send the link"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(visit: Visit, fields: Fields) -> Reply {
    match visit.foyer().request_reset(visit.address, fields.get("email")).await {
        Ok(()) => Done::ResetRequested.see("/auth/sign-in"),
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}
