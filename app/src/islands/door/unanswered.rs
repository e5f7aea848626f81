//! What this device has sent and heard nothing about. Sent again, it goes under the same name, and so gets the
//! first answer. Once an answer has come, the same ticket is a new scan, and is already in.

use web_sys::js_sys::{Date, Math};

/// After this, whoever shows the ticket may be someone else.
const KEPT_MILLISECONDS: f64 = 120_000.0;

#[derive(Default)]
pub struct Unanswered(Vec<Sending>);

struct Sending {
    content: String,
    name: String,
    last_tried: f64,
}

impl Unanswered {
    pub fn name(&mut self, content: &str) -> String {
        let now = Date::now();
        self.0.retain(|sending| now - sending.last_tried < KEPT_MILLISECONDS);
        let earlier = self.0.iter().position(|sending| sending.content == content);
        let name = earlier.map_or_else(random_uuid, |index| self.0.swap_remove(index).name);
        self.0.push(Sending { content: content.to_owned(), name: name.clone(), last_tried: now });
        name
    }

    pub fn forget(&mut self, content: &str) {
        self.0.retain(|sending| sending.content != content);
    }
}

/// It need not be secret: a name counts only for the account that sent it.
fn random_uuid() -> String {
    (0..4).map(|_| format!("{:08x}", (Math::random() * f64::from(u32::MAX)) as u32)).collect()
}
