//! The second step of signing in, for staff who have a second factor.

use leptos::prelude::*;

use super::{AccountForm, sign_in};
use crate::{
    components::{Field, Form, Heading, Hidden},
    request::{Fields, Reply, Visit, paths, see, session, t},
};

pub async fn page(_: paths::EnterCode, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    if let Some(account) = &visit.account {
        return see(form.next().unwrap_or(sign_in::home(account)));
    }
    if session::awaiting_code(&visit).await?.is_none() {
        return see(paths::with_next(paths::SignIn, &form.next));
    }
    visit.form(t!("second-factor-enter"), fields.with("code", ""), || {
        view! {
            <div class="narrow">
                <Heading title=t!("second-factor-enter") lead=t!("second-factor-enter-lead") />
                <Form class="card form" action=paths::EnterCode>
                    <Hidden name="next" />
                    <Field
                        name="code"
                        label=t!("second-factor-code")
                        autocomplete="one-time-code"
                        required=true
                        hint=t!("second-factor-lost-hint")
                    />
                    <button class="button primary">{t!("sign-in")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::EnterCode, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let Some(account) = session::awaiting_code(&visit).await? else {
        return page(paths::EnterCode, visit, fields).await;
    };
    match visit.storefront().prove_second_factor(&account, &form.code).await {
        Ok(()) => {
            session::begin_proved(&visit.session, &account).await?;
            see(form.next().unwrap_or(sign_in::home(&account)))
        }
        Err(error) => page(paths::EnterCode, visit, fields.refused(error)?).await,
    }
}
