//! Links that carry a secret: confirming, resetting, an invitation and the first admin.

use sqlx::PgPool;

use crate::{
    form::Form,
    mailbox::{Mailbox, link, token},
    site::{PASSWORD, PUBLIC_URL, Site},
};

#[sqlx::test(migrations = "../migrations")]
async fn the_mailed_link_confirms_an_address_but_not_when_a_scanner_opens_it(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let aki = site.customer("aki").await;
    let link = link(&mailbox.inbox.wait_for("aki", "Confirm your address").await, PUBLIC_URL);

    site.guest.get(&format!("{link}X")).await.expect(422);
    site.guest.submit("/auth/reset", &[("token", token(&link)), ("password", PASSWORD)]).await.expect(422);
    let ben = site.customer("ben").await;
    ben.get(&link).await.expect(200);
    let form = site.guest.form(&link, "Confirm my address").await;
    aki.get("/account").await.says("Not confirmed yet");

    assert_eq!(form.send().await.flash().unwrap().0, "Good");

    aki.get("/account").await.says(">Confirmed<");
    assert_eq!(site.guest.get(&link).await.flash().unwrap().0, "Info");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_mailed_link_resets_a_password_once_and_ignores_the_host_header(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let old_device = site.customer("aki").await;
    let asker = site.guest.with("host", "elsewhere.example").with("x-forwarded-host", "elsewhere.example");
    let ask = async |email| asker.submit("/auth/forgot", &[("email", email)]).await.redirect();

    assert_eq!(ask("aki@example.com").await, ask("nobody@example.com").await);
    let message = mailbox.inbox.wait_for("aki", "Reset your password").await;
    assert!(!message.to_string().contains("elsewhere"), "{message}");
    let token = site.guest.get(&link(&message, PUBLIC_URL)).await.expect(200).input("token");
    let reset = async |password| site.guest.submit("/auth/reset", &[("token", &token), ("password", password)]).await;

    assert!(site.guest.after(reset("a new password").await.expect(303)).is_signed_in().await);
    assert!(!old_device.is_signed_in().await);
    reset("a third password").await.expect(422).says("already used");
    let credentials = [("email", "aki@example.com"), ("password", "a new password")];
    site.guest.submit("/auth/sign-in", &credentials).await.expect(303);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_second_tap_that_has_the_first_ones_session_is_no_failure(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let tap_twice = async |form: Form, path, fields: &[(&str, &str)]| {
        let first = fields.iter().fold(form, |form, (name, value)| form.set(name, value)).send().await;
        let signed_in = site.guest.after(first.expect(303));
        let second = signed_in.submit(path, fields).await.expect(303);
        assert_eq!(second.flash().unwrap().0, "Info", "{path}");
    };

    let newcomer = [("name", "Aki"), ("email", "aki@example.com"), ("password", PASSWORD)];
    tap_twice(site.guest.form("/auth/sign-up", "Password").await, "/auth/sign-up", &newcomer).await;
    let change = [("current_password", PASSWORD), ("password", "the second password")];
    tap_twice(site.sign_in("aki").await.form("/account", "New password").await, "/account", &change).await;
    site.guest.submit("/auth/forgot", &[("email", "aki@example.com")]).await.expect(303);
    site.deliver_to(&mailbox).await;
    let link = link(&mailbox.inbox.wait_for("aki", "Reset your password").await, PUBLIC_URL);
    let reset = [("token", token(&link)), ("password", "the third password")];
    tap_twice(site.guest.form(&link, "New password").await, "/auth/reset", &reset).await;

    site.guest.submit("/auth/sign-up", &newcomer).await.expect(409).says("already an account");
    assert_eq!(site.count("audit_entry where action = 'set-password'").await, 2);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_invitation_leads_to_a_password_and_the_role(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let invitation = [("name", "Cho"), ("email", "cho@example.com"), ("role", "door")];
    site.staff("admin").await.submit("/admin/people", &invitation).await.expect(303);
    let link = link(&mailbox.inbox.wait_for("cho", "Join the staff").await, PUBLIC_URL);

    let form = [("token", token(&link)), ("password", PASSWORD)];
    let cho = site.guest.after(site.guest.submit("/auth/reset", &form).await.expect(303));

    cho.get("/door").await.expect(200);
    cho.get("/admin").await.expect(403);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_printed_link_makes_the_first_admin_once(db: PgPool) {
    let mut site = Site::start(db).await;
    let opening = format!("Create the first admin at {PUBLIC_URL}");
    let first = site.printed(&opening);
    site.add_app();
    let second = site.printed(&opening);
    let set_up = async |token, email| {
        let form = [("token", token), ("name", "Aki"), ("email", email), ("password", PASSWORD)];
        site.guest.submit("/auth/set-up", &form).await
    };

    assert_eq!(site.guest.get(&first).await.expect(200).input("token"), token(&first));
    set_up("WRONG", "ben@example.com").await.expect(422);
    let admin = site.guest.after(set_up(token(&first), "aki@example.com").await.expect(303));

    admin.get("/admin/people").await.expect(200);
    for link in [&first, &second] {
        set_up(token(link), "ben@example.com").await.expect(422);
    }
    assert_eq!(site.count("account").await, 1);
}
