//! Where a link may lead, and how that is written.

use links::{Redirect, Status, Target};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    hall::invalid_field,
    scene::{E, Scene, addresses},
};

/// As a form takes it.
fn typed(text: &str) -> base::Result<Target> {
    Target::parse(&Target::with_scheme(text), &addresses())
}

#[test]
fn a_target_is_kept_byte_for_byte() {
    for rest in ["/?abc#123", "/a%20b", "/?a+1&b=x%2By", "/%e5%b8%ad?", "/A//b#"] {
        assert_eq!(typed(&format!("{E}{rest}")).unwrap().as_str(), format!("{E}{rest}"));
    }
}

#[test]
fn a_japanese_address_is_sent_in_ascii_and_shown_readable() {
    let target = typed("https://日本語.jp/席").unwrap();
    assert_eq!(target.as_str(), "https://xn--wgv71a119e.jp/%E5%B8%AD");
    assert_eq!(target.readable(), "https://日本語.jp/席");
}

#[test]
fn what_could_disguise_an_address_stays_escaped() {
    let address = "https://example.com:8443/a%2Fb%E2%80%AE%20%FF";
    assert_eq!(typed(address).unwrap().readable(), address);
}

#[test]
fn spaces_are_trimmed_and_a_missing_scheme_is_added() {
    for (text, target) in [
        ("\u{3000} http://example.com/page \u{3000}\n", "http://example.com/page"),
        ("example.com/page", "https://example.com/page"),
        ("//example.com/page", "https://example.com/page"),
        ("example.com:8080/page", "https://example.com:8080/page"),
        ("example.com?to=http://a.example", "https://example.com/?to=http://a.example"),
        ("localhost:3000", "https://localhost:3000/"),
        ("192.0.2.1:81", "https://192.0.2.1:81/"),
        ("日本語。jp", "https://xn--wgv71a119e.jp/"),
    ] {
        assert_eq!(typed(text).unwrap().as_str(), target);
    }
}

#[test]
fn a_broken_address_or_a_stray_word_does_not_become_another_address() {
    for text in [
        "http://exa mple.com/",
        "https://example.com:99999/",
        "http://",
        "https//example.com",
        "https://https://example.com",
        "http://https//example.com",
        "https://example.comhttps://example.com",
        "https://example,com/a",
        "https://example..com/",
        "https://example.com)",
        "/page",
        "../page",
        "n/a",
        "TBD",
        "2027",
        "tel:110",
        "",
    ] {
        assert_eq!(invalid_field(typed(text)), "url", "{text}");
    }
}

#[test]
fn other_schemes_and_passwords_are_refused_with_the_reason() {
    for (text, reason) in [
        ("javascript:alert(1)", "“javascript:”"),
        (" Java\tScript:1", "“javascript:”"),
        ("data:text/html,hello", "“data:”"),
        ("file:///notes.txt", "“file:”"),
        ("https://aki:secret@example.com/", "password"),
        ("https://example.org@example.com/", "user name"),
    ] {
        let message = typed(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn the_visitors_query_is_forwarded_only_by_choice_and_before_the_fragment() {
    for (rest, forward_query, query, location) in [
        ("/", false, "v=1", "/"),
        ("/", true, "", "/"),
        ("/", true, "v=a+b%2B", "/?v=a+b%2B"),
        ("/?", true, "v=1", "/?v=1"),
        ("/?a=1#top", true, "v=1", "/?a=1&v=1#top"),
        ("/?v=0&a=1", true, "v=1", "/?a=1&v=1"),
        ("/#page?a=1", true, "v=1", "/?v=1#page?a=1"),
    ] {
        let redirect = Redirect {
            edits: Vec::new(),
            spelling: None,
            has_gate: false,
            version: 1,
            target: format!("{E}{rest}"),
            status: Status::Active,
            permanent: false,
            forward_query,
            expires_at: None,
        };
        assert_eq!(redirect.location(Some(query)), format!("{E}{location}"));
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn our_own_short_links_are_refused_on_create_and_on_edit_but_our_pages_are_not(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", "https://hall.example.org/shows/1").await.unwrap();
    scene.retarget("tour", "https://hall.example.org/").await.unwrap();

    for url in [
        "https://go.example.org/tour",
        "http://GO.example.org./Tour/?x=1",
        "https://go.example.org/%74our+",
        "https://go.example.org/tour)",
        "https://go.example.org/a",
        "https://hall.example.org/春公演",
    ] {
        assert_eq!(invalid_field(scene.shorten("", url).await), "url");
        assert_eq!(invalid_field(scene.retarget("tour", url).await), "url");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_target_can_have_8000_bytes_but_not_in_its_host(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let noise: String = (0..250).map(|_| uuid::Uuid::new_v4().simple().to_string()).collect();
    let url = format!("{E}/{noise}");

    scene.shorten("long", &url[..8_000]).await.unwrap();

    assert_eq!(scene.get("long").await.target.as_str(), &url[..8_000]);
    assert_eq!(invalid_field(scene.shorten("", &url[..8_001]).await), "url");
    let long_host = format!("https://a{}.example/", &noise[..7_000]);
    assert_eq!(invalid_field(scene.shorten("", &long_host).await), "url");
}
