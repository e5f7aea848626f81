//! Holds the files in `locales/` against each other, and against every `msg!` and `t!` in the product.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use chrono::TimeZone as _;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::{TokenStream, TokenTree};
use strum::IntoEnumIterator;

use super::{Language, Message, ToValue, Value};
use crate::{
    audit::{Action, Field},
    hall_time::TimeZone,
    money::Currency,
    msg,
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

type Names = BTreeSet<String>;

#[derive(Default)]
struct Needs {
    values: Names,
    messages: Names,
}

impl Needs {
    fn of_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                let (Expression::Inline(first) | Expression::Select { selector: first, .. }) = expression;
                match first {
                    InlineExpression::VariableReference { id } => self.values.extend([id.name.to_owned()]),
                    InlineExpression::MessageReference { id, .. } => self.messages.extend([id.name.to_owned()]),
                    _ => {}
                }
                if let Expression::Select { variants, .. } = expression {
                    variants.iter().for_each(|variant| self.of_pattern(&variant.value));
                }
            }
        }
    }
}

struct File(BTreeMap<String, Needs>);

impl File {
    fn of(language: Language) -> Self {
        let source = fs::read_to_string(format!("{ROOT}/locales/{}.ftl", language.code())).unwrap();
        let parsed = fluent_syntax::parser::parse(source.as_str());
        let mut messages = BTreeMap::new();
        for entry in parsed.unwrap_or_else(|(_, faults)| panic!("{language:?}: {faults:?}")).body {
            let Entry::Message(message) = entry else { continue };
            let mut needs = Needs::default();
            needs.of_pattern(&message.value.unwrap());
            assert!(messages.insert(message.id.name.to_owned(), needs).is_none(), "{} twice", message.id.name);
        }
        Self(messages)
    }

    /// With those of the messages that it includes.
    fn values(&self, id: &str) -> Names {
        let needs = self.0.get(id).unwrap_or_else(|| panic!("{id} is not defined"));
        needs.messages.iter().flat_map(|inner| self.values(inner)).chain(needs.values.clone()).collect()
    }
}

/// Each message that the code asks for, with the names of the values that it gives.
fn uses() -> Vec<(String, Names)> {
    let labels = Action::iter().map(Action::label).chain(Field::iter().map(Field::label));
    let mut found: Vec<_> = labels.map(|label| (label.id.into_owned(), Names::new())).collect();
    let files = ["app", "domain", "server"].into_iter().flat_map(|top| walkdir::WalkDir::new(format!("{ROOT}/{top}")));
    for path in files.map(|file| file.unwrap().into_path()) {
        if path.extension().is_some_and(|end| end == "rs") && !path.ends_with("messages/tests.rs") {
            find_uses(fs::read_to_string(path).unwrap().parse().unwrap(), &mut found);
        }
    }
    found
}

fn find_uses(code: TokenStream, found: &mut Vec<(String, Names)>) {
    let tokens = Vec::from_iter(code);
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..index]
            && (name == "msg" || name == "t")
            && bang.as_char() == '!'
            && let [TokenTree::Literal(id), rest @ ..] = &Vec::from_iter(group.stream())[..]
        {
            let arguments = rest.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
            let names = arguments.filter_map(|argument| Some(argument.first()?.to_string()));
            found.push((id.to_string().trim_matches('"').to_owned(), names.collect()));
        }
        find_uses(group.stream(), found);
    }
}

#[test]
fn every_language_has_every_message_and_asks_for_no_other_values() {
    let english = File::of(Language::english());
    assert!(Language::all().count() >= 2);
    for language in Language::all() {
        let file = File::of(language);
        let ids = |file: &File| Names::from_iter(file.0.keys().cloned());
        assert_eq!(&ids(&file) ^ &ids(&english), Names::new(), "{language:?}");
        for id in file.0.keys() {
            assert!(file.values(id).is_subset(&english.values(id)), "{language:?} {id}");
        }
    }
}

#[test]
fn the_code_gives_each_message_exactly_its_values() {
    let english = File::of(Language::english());
    for (id, given) in uses() {
        assert_eq!(given, english.values(&id), "{id}");
    }
}

#[test]
fn no_message_is_left_unused() {
    let mut unused = Names::from_iter(File::of(Language::english()).0.into_keys());
    let included =
        Language::all().flat_map(|language| File::of(language).0.into_values()).flat_map(|needs| needs.messages);
    for id in uses().into_iter().map(|(id, _)| id).chain(included) {
        unused.remove(&id);
    }
    assert_eq!(unused, Names::new());
}

#[test]
fn dates_money_and_seats_follow_the_language_also_after_being_stored() {
    let time = TimeZone::parse("Asia/Tokyo").unwrap().at(chrono::Utc.with_ymd_and_hms(2027, 4, 1, 10, 0, 0).unwrap());
    let seat = Value::Seat { zone: "1階".into(), row: "C".into(), number: "12".into() };
    let values = vec![time.to_value(), Currency::parse("JPY").unwrap().amount(6000).to_value(), seat, true.to_value()];
    let stored: Value = serde_json::from_value(serde_json::to_value(values.to_value()).unwrap()).unwrap();

    assert_eq!(Language::english().say(&stored), "Thu 1 Apr 2027, 19:00; ¥6,000; 1階, row C, seat 12; yes");
    assert_eq!(Language::parse("ja-JP").unwrap().say(&stored), "2027年4月1日(木) 19:00、6,000円、1階 C列 12番、はい");
}

#[test]
fn a_users_text_is_never_read_as_a_pattern_and_an_unknown_message_shows_its_name() {
    let title = "{ $time } { yes }";
    assert_eq!(Language::english().say(msg!("title-and-time", title, time = "soon")), "{ $time } { yes }, soon");
    assert_eq!(Language::english().say(Message::new("from-a-later-release")), "from-a-later-release");
}
