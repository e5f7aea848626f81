//! What pages share: reading a form's numbers, and naming a download.

use app::request::{Fields, Number, Search, download};
use base::{Error, Result};
use url::form_urlencoded;

fn number(query: &str) -> Result<Option<u16>> {
    let pairs = form_urlencoded::parse(query.as_bytes());
    let fields = pairs.fold(Fields::default(), |fields, (name, value)| fields.and(&name, value));
    Ok(*fields.read::<Search<Number<u16>>>()?.after)
}

#[test]
fn a_number_may_be_wide_blank_or_sent_twice() {
    for (query, read) in [("after=　１２", Some(12)), ("after=+", None), ("", None), ("after=1&after=x", Some(1))] {
        assert_eq!(number(query).unwrap(), read, "{query}");
    }
}

#[test]
fn a_number_may_be_grouped_in_threes() {
    for query in ["after=1,000", "after=１，０００"] {
        assert_eq!(number(query).unwrap(), Some(1000), "{query}");
    }
    for query in ["after=1,5", "after=,100", "after=1,", "after=1,0000"] {
        assert!(number(query).is_err(), "{query}");
    }
}

#[test]
fn a_bad_number_is_refused_by_its_fields_name() {
    assert!(matches!(number("q=a&q=b&after=65536"), Err(Error::Invalid { field: "after", .. })));
}

#[test]
fn any_text_makes_one_harmless_file_name() {
    let shortened = format!(r#"filename="{}.json"; filename*=UTF-8''{}.json"#, "_".repeat(60), "%E5%BA%A7".repeat(60));
    for (name, parameters) in [
        ("Main house.csv", r#"filename="Main house.csv""#),
        ("大 A+.csv", r#"filename="_ A+.csv"; filename*=UTF-8''%E5%A4%A7%20A%2B.csv"#),
        ("../a\"\r\n\u{202e}%41.csv", r#"filename="_a_____41.csv""#),
        ("...csv", r#"filename="_.csv""#),
        (&format!("{}.json", "座".repeat(200)), &shortened),
    ] {
        let answer = download(name, "text/csv", "");
        assert_eq!(answer.headers()["content-disposition"], format!("attachment; {parameters}"));
    }
}
