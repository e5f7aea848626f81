//! Customers' records through their pages, without JavaScript.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    browser::{Browser, Page},
    season::Season,
    site::{PASSWORD, Site},
};

async fn press(browser: &mut Browser, page: &Page, path: &str, typed: &str) -> Page {
    browser.send(&page.fill(path, typed).unwrap()).await
}

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_finds_a_caller_and_an_operator_merges_and_erases_them(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (browser, sell) = (&mut Browser::of(&season.operator), &season.admin("/sell"));

    let form = browser.open("/admin/customers/new").await;
    let typed = "name=田中 花子&phone=090-0000-0123&note=</textarea><b>Aisle&tags=友の会";
    let record = press(browser, &form, "/admin/customers/new", typed).await.address;
    let id = record.rsplit('/').next().unwrap();
    let matches = season.operator.get("/admin/customers/matches?q=0123").await.expect(200);
    matches.says("友の会");
    assert!(matches.text.contains("Aisle") && !matches.text.contains("<b>Aisle"));

    let map = browser.open(&format!("{sell}?seats={}", season.seats[0])).await;
    let found = press(browser, &map, sell, "look_up=yes&find=田中").await;
    let picked = press(browser, &found, sell, &format!("pick={id}")).await;
    assert_eq!([picked.answer.input("record"), picked.answer.input("phone")], [id, "090-0000-0123"]);
    let refused = press(browser, &picked, sell, "news=yes").await;
    assert_eq!(refused.said("bad"), ["News needs a mail address."]);
    assert_eq!(site.count("booking").await, 0);
    press(browser, &refused, sell, "email=hanako@example.jp").await;
    let page = browser.open(&record).await;
    page.answer.says("They asked for news at hanako@example.jp");
    page.answer.says("Hamlet");

    let edit = &format!("{record}/edit");
    let stale = browser.open(edit).await;
    press(browser, &stale, edit, "tags=press").await;
    assert_eq!(press(browser, &stale, edit, "tags=donor").await.said("bad").len(), 1);
    assert_eq!(site.count("customer where tags = '{press}'").await, 1);

    let twin = press(browser, &form, "/admin/customers/new", "name=Twin").await;
    assert_eq!(twin.said("bad").len(), 1, "that form has added someone already");
    let twin = press(browser, &twin, "/admin/customers/new", "phone=09000000123").await.address;
    let compare = &format!("{twin}/merge/{id}");
    browser.open("/admin/customers/duplicates").await.answer.says(compare);
    let both = browser.open(compare).await;
    let merged = press(browser, &both, compare, "").await;
    assert_eq!((&merged.address, merged.said("good").len()), (&record, 1));

    let erase = &format!("{record}/erase");
    browser.open(erase).await.answer.says("1 booking still to come");
    site.sql("update performance set starts_at = now() - interval '1 day'").await;
    let question = browser.open(erase).await;
    question.answer.says("the 2 records");
    assert_eq!(press(browser, &question, erase, "").await.said("good"), ["The customer has been erased."]);
    season.operator.get(&twin).await.expect(404);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn news_goes_only_to_those_who_ticked_the_box_and_still_want_it(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let mailing_list = async || {
        let file = operator.get("/admin/customers/mailing.csv").await.expect(200).text;
        Vec::from_iter(file.lines().skip(1).map(|line| line.split(',').take(2).collect::<Vec<_>>().join(",")))
    };
    let sign_up = async |typed: &str| {
        let mut browser = Browser::of(&site.guest);
        let form = browser.open("/auth/sign-up").await;
        press(&mut browser, &form, "/auth/sign-up", &format!("password={PASSWORD}&{typed}")).await;
        browser
    };
    let aki = &mut sign_up("name=Aki&email=aki@example.com&news=yes").await;
    let ben = &mut sign_up("name=Ben&email=ben@example.com").await;
    let by_program = json!({ "name": "=1+1", "email": "cho@example.com", "password": PASSWORD, "news": true });
    site.guest.post("/api/v1/accounts", by_program).await.expect(201);
    assert_eq!(mailing_list().await, [""; 0]);

    site.sql("update account set confirmed_at = now()").await;
    assert_eq!(mailing_list().await, ["aki@example.com,Aki", "cho@example.com,'=1+1"]);

    let account = ben.open("/account").await;
    assert_eq!(press(ben, &account, "/account/news", "news=yes").await.said("good").len(), 1);
    let account = aki.open("/account").await;
    assert!(account.fill("/account/news", "").unwrap().fields().contains(&("news", "yes")));
    for (browser, draft, is_ticked) in
        [(&mut *aki, "do=news", false), (&mut Browser::of(&operator), "do=news&news=yes", true)]
    {
        let form = browser.open(&format!("/account?{draft}")).await.fill("/account/news", "").unwrap();
        assert_eq!(form.fields().contains(&("news", "yes")), is_ticked);
    }
    assert_eq!(aki.visitor().submit("/account/news", &[]).await.flash().unwrap().0, "Good");
    assert_eq!(mailing_list().await, ["ben@example.com,Ben", "cho@example.com,'=1+1"]);
    let words = aki.visitor().get("/account/data.json").await.json()["consent_to_news"].take();
    assert_eq!([&words[0]["source"], &words[1]["source"]], ["sign_up", "account"]);
}
