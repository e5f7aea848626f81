//! Choosing a password, from a mailed link.

use base::Error;
use leptos::prelude::*;

use super::{AccountForm, NewPassword, sign_in};
use crate::{
    components::{Form, Heading, Hidden},
    request::{Fields, Flash, Mailed, Reply, Visit, paths, say, t},
};

pub async fn page(_: paths::ResetPassword, visit: Visit, fields: Fields) -> Reply {
    if let Err(error) = accounts::check_reset_link(visit.db(), &fields.read::<Mailed>()?.token).await {
        // Most likely they have just used it, and pressed Back.
        if visit.account.is_some() && matches!(error, Error::Invalid { .. }) {
            return Flash::info(say(error.message())).see(paths::with_next(paths::ForgotPassword, fields.get("next")));
        }
        let fields = Fields::default().with("next", fields.get("next")).refused(error)?;
        return super::forgot::page(paths::ForgotPassword, visit, fields).await;
    }
    visit.form(t!("choose-password"), fields, || {
        view! {
            <div class="narrow">
                <Heading title=t!("choose-password") />
                <Form class="card form" action=paths::ResetPassword>
                    <Hidden name="token" />
                    <Hidden name="next" />
                    <NewPassword label=t!("new-password") />
                    <button class="button primary">{t!("save-and-sign-in")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ResetPassword, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match accounts::reset_password(visit.db(), &form.token, &form.password).await {
        Ok(account) => {
            visit.sign_in(&account).await?;
            Flash::good(t!("done-password-changed")).see(sign_in::after_password(&account, &form))
        }
        Err(error) => match &visit.account {
            Some(account) if visit.storefront().has_password(account.actor(), &form.password).await => {
                Flash::info(t!("password-saved-already")).see(form.next().unwrap_or(sign_in::home(account)))
            }
            _ => page(paths::ResetPassword, visit, fields.refused(error)?).await,
        },
    }
}
