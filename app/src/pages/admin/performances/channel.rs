//! Renaming or removing a channel.

use base::Error;
use leptos::prelude::*;
use serde::Deserialize;
use site::channels;

use super::channels::{Naming, home, may_manage_links};
use crate::{
    components::{Action, Field, Form, Heading, Hidden},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChannelForm {
    #[serde(rename = "do")]
    verb: String,
    name: String,
}

fn stored(name: &str) -> Stored {
    Stored::default().with("name", t!("the-name"), name)
}

pub async fn page<P: Naming + Into<String>>(path: P, visit: Visit, fields: Fields) -> Reply {
    let named = path.channel();
    let channel = channels::get(visit.db(), visit.links(), visit.actor()?, named).await?;
    let address = visit.links().generator.addresses.short_text(&channel.link.code);
    let (path, may_manage): (String, _) = (path.into(), may_manage_links(&visit));
    visit.form(say(channel.label()), stored(&channel.name).draw(fields), move || {
        let to = path.clone();
        let removal = match channel.require_removable() {
            Ok(()) => view! {
                <p>{t!("channel-removal", address)}</p>
                <Action to label=t!("channel-remove")>
                    <Hidden name="do" value="remove" />
                </Action>
            }
            .into_any(),
            Err(obstacle) => view! { <p>{say(obstacle.message())}</p> }.into_any(),
        };
        let renaming = channel.require_editable().is_ok().then(|| {
            view! {
                <Form class="card form" action=path>
                    <Hidden name="was" />
                    <Field name="name" label=t!("channels-name") required=true autocomplete="off" />
                    <button class="button">{t!("rename")}</button>
                </Form>
            }
        });
        let (title, back, manage) = (say(channel.label()), home(channel.owner), paths::ManageLink(channel.link.code));
        let manage = may_manage.then(|| view! { <a class="button" href=manage>{t!("channel-manage-link")}</a> });
        view! {
            <div class="narrow">
                <Heading title lead=address back>{manage}</Heading>
                <div class="form">{renaming} <div class="card form">{removal}</div></div>
            </div>
        }
    })
}

pub async fn submit<P: Naming + Into<String>>(path: P, visit: Visit, mut fields: Fields) -> Reply {
    let (db, actor, named) = (visit.db(), visit.actor()?, path.channel());
    let (list, _) = home(named.0);
    if fields.read::<ChannelForm>()?.verb == "remove" {
        return match channels::remove(db, visit.links(), actor, named).await {
            Err(Error::NotFound(_)) => Flash::info(t!("removed-already")).see(list),
            removed => Flash::good(t!("channel-removed", name = removed?)).see(list),
        };
    }
    let outcome = async {
        let old = channels::get(db, visit.links(), actor, named).await?;
        stored(&old.name).merge(&mut fields)?;
        channels::rename(db, actor, named, Some(&old.name), &fields.read::<ChannelForm>()?.name).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(list),
        Err(error) => page(path, visit, fields.refused(error)?).await,
    }
}
