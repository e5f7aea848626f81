//! Finding a party in the kept list, by the spellings that find it online.

use web_sys::js_sys::{JsString, RegExp};

use super::kept_list::KeptParty;

const VARIANTS: &str = "øłđðıħς髙﨑嵜𠮷邊邉齋齊斉澤濱濵嶋廣國櫻德";
const USUAL_FORMS: &str = "olddihσ高崎崎吉辺辺斎斎斎沢浜浜島広国桜徳";

pub struct Query {
    words: Vec<String>,
    reference: String,
    accents: RegExp,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let accents = RegExp::new(r"[\u0300-\u036f]", "g");
        let words = typed.split_whitespace().map(|word| loosened(&search_key(word), &accents));
        // Letters that a reference never has are misheard digits.
        let reference = search_key(typed).to_ascii_uppercase().replace('ー', "").replace('O', "0");
        Self {
            words: words.filter(|word| !word.is_empty()).collect(),
            reference: reference.replace(['I', 'L'], "1"),
            accents,
        }
    }

    pub fn finds(&self, party: &KeptParty) -> bool {
        let names = loosened(&party.search, &self.accents);
        party.reference == self.reference
            || !self.words.is_empty() && self.words.iter().all(|word| names.contains(word))
    }
}

/// As `base::text::search_key`, with the browser's own Unicode tables.
pub fn search_key(text: &str) -> String {
    let others = RegExp::new(r"[^\p{Alphabetic}\p{N}]", "gu");
    let folded = String::from(JsString::from(text).normalize("NFKC").to_lower_case().replace_by_pattern(&others, ""));
    let usual = |letter| match letter {
        'ァ'..='ヶ' => char::from_u32(u32::from(letter) - 0x60).unwrap_or(letter),
        _ => letter,
    };
    folded.chars().map(usual).collect()
}

/// The rest of the database's `search_key`: no accents, kanji in their usual forms, and no ー that is a hyphen.
fn loosened(key: &str, accents: &RegExp) -> String {
    let plain = String::from(JsString::from(key).normalize("NFD").replace_by_pattern(accents, "").normalize("NFC"));
    let mut loose = String::new();
    for letter in plain.chars() {
        if letter != 'ー' || loose.ends_with(|last| matches!(last, 'ぁ'..='ゖ')) {
            let usual = VARIANTS.chars().zip(USUAL_FORMS.chars()).find(|(variant, _)| *variant == letter);
            loose.push(usual.map_or(letter, |(_, usual)| usual));
        }
    }
    loose.replace('ß', "ss").replace('æ', "ae").replace('œ', "oe")
}
