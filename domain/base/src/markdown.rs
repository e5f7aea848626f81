//! Formatted text that staff write. It can bring no markup of its own, load nothing and run nothing.

use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Parser, Tag, TagEnd, html};

const SCHEMES: [&str; 4] = ["https://", "http://", "mailto:", "tel:"];

/// Markdown takes it for a letter, and no typed text holds one.
const JOINER: &str = "\u{1}";

/// Line breaks are kept. Every heading is an `h3`, so that the page's outline holds whatever was typed.
pub fn to_html(source: &str) -> String {
    let (source, mut page, mut links) = (prepared(source), String::new(), Vec::new());
    let events = Parser::new(&source).flat_map(|event| match event {
        Event::SoftBreak => vec![Event::HardBreak],
        Event::InlineHtml(text) => vec![Event::Text(text)],
        Event::Html(line) => vec![Event::Text(line), Event::HardBreak],
        Event::Start(Tag::HtmlBlock) => vec![Event::Start(Tag::Paragraph)],
        Event::End(TagEnd::HtmlBlock) => vec![Event::End(TagEnd::Paragraph)],
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            vec![Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs })]
        }
        Event::End(TagEnd::Heading(_)) => vec![Event::End(TagEnd::Heading(HeadingLevel::H3))],
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => vec![],
        Event::Start(Tag::Link { link_type, ref dest_url, .. })
            if link_type != LinkType::Email && !is_safe(dest_url) =>
        {
            links.push(false);
            vec![]
        }
        Event::Start(Tag::Link { .. }) => {
            links.push(true);
            vec![event]
        }
        Event::End(TagEnd::Link) if links.pop() != Some(true) => vec![],
        event => vec![event],
    });
    html::push_html(&mut page, events);
    page.replace(JOINER, "")
}

/// Its words alone, a line for each line or block.
pub fn to_text(source: &str) -> String {
    let source = prepared(source);
    let pieces = Parser::new(&source).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => Some(text),
        Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => None,
        Event::End(_) | Event::SoftBreak | Event::HardBreak => Some(CowStr::from("\n")),
        _ => None,
    });
    pieces.fold(String::new(), |text, piece| text + &piece).replace(JOINER, "")
}

/// Markdown that reads exactly as this plain text does.
pub fn literal(text: &str) -> String {
    let escaped = |letter: char| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escaped).collect()
}

fn is_safe(target: &str) -> bool {
    let is_on_this_site = target.starts_with('/') && !target.starts_with("//");
    is_on_this_site || SCHEMES.iter().any(|scheme| target.to_ascii_lowercase().starts_with(scheme))
}

/// Two rules of Markdown surprise a box office. A line such as `[Cast]: Aki` defines a link, and vanishes. And `**`
/// between a bracket and a letter does nothing, which is where a language without spaces has it: `**「夢」**を`.
fn prepared(source: &str) -> String {
    let source = source.replace("]:", &format!("]{JOINER}:"));
    let is_wide_mark = |letter: char| !letter.is_ascii() && !letter.is_alphanumeric() && !letter.is_whitespace();
    let joined = source.split("**").map(str::to_owned).reduce(|before, after| {
        let opens = before.ends_with(char::is_alphanumeric) && after.starts_with(is_wide_mark);
        let closes = before.ends_with(is_wide_mark) && after.starts_with(char::is_alphanumeric);
        before + if closes { JOINER } else { "" } + "**" + if opens { JOINER } else { "" } + &after
    });
    joined.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_formatted_as_a_box_office_would_expect() {
        for (source, html) in [
            ("# Story\nOne\nTwo", "<h3>Story</h3><p>One<br />Two</p>"),
            ("名作**「夢」**を", "<p>名作<strong>「夢」</strong>を</p>"),
            ("[Cast]: Aki", "<p>[Cast]: Aki</p>"),
            (
                "- [Cast]: Aki\n> [Music]: Ben",
                "<ul><li>[Cast]: Aki</li></ul><blockquote><p>[Music]: Ben</p></blockquote>",
            ),
            ("[Map](HTTPS://example.com)", r#"<p><a href="HTTPS://example.com">Map</a></p>"#),
            ("[Terms](/pages/terms)", r#"<p><a href="/pages/terms">Terms</a></p>"#),
            ("<box@example.com>", r#"<p><a href="mailto:box@example.com">box@example.com</a></p>"#),
        ] {
            assert_eq!(to_html(source).replace('\n', ""), html);
        }
    }

    #[test]
    fn markup_stays_text_and_an_unsafe_link_or_an_image_leaves_its_words() {
        for (source, html) in [
            ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;<br /></p>"),
            ("A <b>bold</b> one", "<p>A &lt;b&gt;bold&lt;/b&gt; one</p>"),
            ("[a](javascript:x) [b](data:x) [c](//example.com) <vbscript:x>", "<p>a b c vbscript:x</p>"),
            ("![A storm](https://example.com/a.png)", "<p>A storm</p>"),
        ] {
            assert_eq!(to_html(source).replace('\n', ""), html);
        }
    }

    #[test]
    fn plain_text_keeps_every_letter() {
        let plain = "# 1 hit\n---\n2*3*4 **「夢」**を &amp; <b> C:\\\n[1]: note\n1. `a`";
        assert_eq!(to_text(&literal(plain)).trim_end(), plain);
    }
}
