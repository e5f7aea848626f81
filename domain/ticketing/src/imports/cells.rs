//! What the cells of a sheet of bookings mean.

use base::{
    Result,
    messages::some_of,
    money::{Currency, MAX_PRICE},
    msg, text,
};

use super::faulty;

/// On one line that names no seats.
const MAX_COUNT: usize = 500;
const YES: [&str; 6] = ["yes", "y", "true", "はい", "済", "完了"];
const PAID: [&str; 9] =
    ["paid", "入金済", "支払済", "支払い済", "精算済", "決済済", "入金完了", "支払完了", "決済完了"];
const UNPAID: [&str; 12] =
    ["no", "n", "false", "unpaid", "due", "いいえ", "未", "未入金", "未払", "未払い", "未精算", "当日精算"];
const ENDED: &str = "cancel expired refunded void deleted declined rejected waitlist \
                     キャンセル 取消 取り消 期限切れ 払い戻 払戻 返金 無効 失効 削除 落選 辞退";

/// None for an empty cell.
pub fn count(cell: &str) -> Result<Option<usize>> {
    let narrow = text::narrow(cell);
    let figure = whole(narrow.trim_end_matches(['枚', '名', '人', '席']).trim());
    match figure.parse() {
        _ if cell.is_empty() => Ok(None),
        Ok(count @ 1..=MAX_COUNT) => Ok(Some(count)),
        _ => Err(faulty(msg!("booking-import-bad-count", cell = shown(cell), most = MAX_COUNT))),
    }
}

/// Of each of a line's `count` tickets. None if it gives neither a price nor a total.
pub fn price(each: &str, total: &str, count: usize, currency: Currency) -> Result<Option<i64>> {
    let read = |cell: &str| {
        let fault = || faulty(msg!("booking-import-bad-amount", cell = shown(cell), most = currency.amount(MAX_PRICE)));
        (!cell.is_empty()).then(|| amount(cell, currency).ok_or_else(fault)).transpose()
    };
    let (price, Some(total)) = (read(each)?, read(total)?) else { return read(each) };
    let price = price.unwrap_or(total / count as i64);
    if price * count as i64 != total {
        let [total, price] = [total, price].map(|minor| currency.amount(minor));
        return Err(faulty(msg!("booking-import-total-differs", total, count, price)));
    }
    Ok(Some(price))
}

/// An amount, or a word for all of `total` or none of it.
pub fn paid(cell: &str, total: i64, currency: Currency) -> Result<i64> {
    match is_paid(cell) {
        Some(true) => Ok(total),
        Some(false) => Ok(0),
        // A 1 may be a tick.
        None => (amount(cell, currency).filter(|&minor| minor != 10_i64.pow(currency.decimals())))
            .ok_or_else(|| faulty(msg!("booking-import-bad-paid", cell = shown(cell)))),
    }
}

/// None if the cell is neither a yes nor a no. An empty one is a no.
pub fn is_paid(cell: &str) -> Option<bool> {
    let word = text::search_key(cell);
    match word.trim_end_matches('み') {
        _ if matches!(cell, "○" | "〇" | "◯" | "✓" | "✔") => Some(true),
        _ if matches!(text::narrow(cell).as_str(), "" | "-" | "ー" | "×" | "✕") => Some(false),
        word if YES.contains(&word) || PAID.contains(&word) => Some(true),
        word => UNPAID.contains(&word).then_some(false),
    }
}

/// A status of "完了" may only mean that the order went through.
pub fn speaks_of_payment(status: &str) -> bool {
    let word = text::search_key(status);
    PAID.contains(&word.trim_end_matches('み'))
}

/// Other systems export what was cancelled along with the rest.
pub fn require_live(status: &str) -> Result<()> {
    let key = text::search_key(status);
    if ENDED.split_whitespace().any(|word| key.contains(&text::search_key(word))) {
        return Err(faulty(msg!("booking-import-has-ended", cell = shown(status))));
    }
    Ok(())
}

/// The one of `names` that the cell means: "s席" is "S", and "1" is "1階". None for an empty cell.
pub fn one_of<'a>(kind: &str, cell: &str, names: &[&'a str]) -> Result<Option<&'a str>> {
    let key = |name: &str| text::search_key(whole(name)).trim_end_matches(['席', '階']).to_owned();
    let wanted = key(cell);
    let alike = Vec::from_iter(names.iter().copied().filter(|name| key(name) == wanted));
    match (names.iter().find(|name| **name == cell), &alike[..]) {
        _ if cell.is_empty() => Ok(None),
        (Some(&name), _) | (None, &[name]) => Ok(Some(name)),
        _ if names.is_empty() => Err(faulty(msg!("booking-import-none-known", kind, cell = shown(cell)))),
        _ => Err(faulty(msg!("booking-import-unknown", kind, cell = shown(cell), known = some_of(names)))),
    }
}

/// The same for "0012" and for the "12" or "12.0" that a spreadsheet makes of it. None for an empty cell.
pub fn reference_key(cell: &str) -> Option<String> {
    let folded = text::one_line(&text::narrow(cell)).to_lowercase();
    let key = whole(folded.trim_start_matches('\''));
    key.contains(char::is_alphanumeric).then(|| format!("{:.100}", key.trim_start_matches('0')))
}

pub fn shown(cell: &str) -> String {
    format!("{:.60}", text::one_line(cell))
}

/// "6.000" is left alone, since it may mean six thousand.
pub fn whole(figure: &str) -> &str {
    figure.strip_suffix(".0").or(figure.strip_suffix(".00")).unwrap_or(figure)
}

/// In Shift JIS, the yen sign is a backslash.
fn amount(cell: &str, currency: Currency) -> Option<i64> {
    let cell = text::narrow(cell).replace(currency.code(), "");
    let minor = currency.read(whole(cell.trim().trim_start_matches('\\')))?.minor;
    (minor <= MAX_PRICE).then_some(minor)
}
