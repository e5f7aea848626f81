//! The forms in a page's HTML, and what a browser would send for their controls.

/// An opening tag, and the text that follows it.
#[derive(Clone)]
pub struct Tag {
    source: String,
    text: String,
}

/// A `select` is its options, each under its name.
#[derive(Clone)]
pub struct Control {
    pub name: String,
    pub value: String,
    pub kind: Kind,
    pub is_sent: bool,
    pub tag: Tag,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hidden,
    Text,
    Password,
    File,
    Checkbox,
    /// An option or a radio button.
    Choice,
    Button,
}

/// The HTML of each, from its opening tag on.
pub fn forms(page: &str) -> impl Iterator<Item = &str> {
    page.match_indices("<form").map(|(start, _)| page[start..].split("</form>").next().unwrap())
}

pub fn tags(html: &str) -> impl Iterator<Item = Tag> {
    let pieces = html.split('<').filter_map(|piece| piece.split_once('>'));
    pieces.map(|(source, text)| Tag { source: source.to_owned(), text: unescaped(text) })
}

/// Those that are enabled.
pub fn controls(form: &str) -> Vec<Control> {
    let (mut controls, mut select) = (Vec::<Control>::new(), None);
    for tag in tags(form).filter(|tag| !tag.has("disabled")) {
        let (mut name, mut value) = (tag.get("name").unwrap_or_default(), tag.get("value").unwrap_or_default());
        let (kind, is_sent) = match (tag.name(), tag.get("type").as_deref(), &select) {
            ("select" | "/select", ..) => {
                select = tag.get("name");
                continue;
            }
            ("option", _, Some(select)) => {
                name.clone_from(select);
                let is_first = controls.iter().all(|other| other.name != name);
                if tag.has("selected") {
                    controls.iter_mut().filter(|other| other.name == name).for_each(|other| other.is_sent = false);
                }
                (Kind::Choice, is_first || tag.has("selected"))
            }
            ("button", None | Some("submit"), _) => (Kind::Button, false),
            _ if name.is_empty() => continue,
            ("textarea", ..) => {
                value = tag.text.replace('\n', "\r\n");
                (Kind::Text, true)
            }
            ("input", Some("hidden"), _) => (Kind::Hidden, true),
            ("input", Some("password"), _) => (Kind::Password, true),
            ("input", Some("file"), _) => (Kind::File, true),
            ("input", Some("checkbox"), _) => (Kind::Checkbox, tag.has("checked")),
            ("input", Some("radio"), _) => (Kind::Choice, tag.has("checked")),
            ("input", ..) => (Kind::Text, true),
            _ => continue,
        };
        controls.push(Control { name, value, kind, is_sent, tag });
    }
    controls
}

impl Tag {
    pub fn name(&self) -> &str {
        self.source.split(' ').next().unwrap()
    }

    pub fn get(&self, attribute: &str) -> Option<String> {
        Some(unescaped(self.source.split_once(&format!(r#" {attribute}=""#))?.1.split('"').next()?))
    }

    pub fn has(&self, attribute: &str) -> bool {
        let unquoted = self.source.split('"').step_by(2).flat_map(str::split_whitespace);
        unquoted.map(|word| word.trim_end_matches(['=', '/'])).any(|word| word == attribute)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.get("class").is_some_and(|classes| classes.split(' ').any(|other| other == class))
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}
