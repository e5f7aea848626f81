//! The columns of a sheet of bookings, and reading one.

use base::{
    Error, Result,
    messages::{Language, Value},
    msg, sheets,
    sheets::{Cell, Column, Encoding, Wanted},
};
use serde::{Deserialize, Serialize};

use super::{
    Refused,
    cells::{is_paid, require_live, speaks_of_payment},
    faulty,
};

/// Their dates are closed to buyers while they are written.
pub const MAX_LINES: usize = 2_000;

const WANTED: Wanted<23> = Wanted {
    columns: [
        Column {
            names: &[
                "date",
                "公演日時",
                "date and time",
                "starts at",
                "performance date",
                "公演日",
                "日時",
                "開演日時",
            ],
            required: true,
        },
        Column::optional(&["time", "開演時間", "start time", "開演", "開演時刻", "時間"]),
        Column::optional(&["show", "演目", "event", "公演名", "演目名"]),
        Column::optional(&["hall", "会場", "venue", "ホール", "会場名"]),
        Column::optional(&["area", "エリア", "zone", "floor", "section", "階", "ゾーン"]),
        Column::optional(&["row", "列"]),
        Column::optional(&["seats", "座席", "seat", "seat number", "seat numbers", "座席番号", "席番", "席番号"]),
        Column::optional(&["category", "席種", "seat category"]),
        Column::optional(&["count", "枚数", "quantity", "qty", "tickets", "人数", "席数", "予約枚数", "購入枚数"]),
        Column {
            names: &[
                "name",
                "氏名",
                "customer",
                "customer name",
                "full name",
                "名前",
                "お名前",
                "予約者名",
                "購入者名",
            ],
            required: true,
        },
        Column::optional(&["reading", "フリガナ", "kana", "カナ", "よみがな", "氏名カナ"]),
        Column::optional(&["email", "メールアドレス", "email address", "mail", "mail address", "メール", "Eメール"]),
        Column::optional(&["address", "アドレス"]),
        Column::optional(&["phone", "電話番号", "phone number", "telephone", "tel", "電話"]),
        Column::optional(&["ticket type", "券種", "type", "チケット種別"]),
        Column::optional(&["price", "単価", "unit price", "ticket price", "料金"]),
        Column::optional(&["total", "金額", "amount", "合計", "合計金額"]),
        Column::optional(&[
            "paid",
            "入金",
            "amount paid",
            "payment status",
            "入金額",
            "入金済み",
            "入金状況",
            "支払状況",
            "支払い状況",
        ]),
        Column::optional(&[
            "reference",
            "予約番号",
            "old reference",
            "ref",
            "booking reference",
            "booking number",
            "order number",
            "旧予約番号",
            "受付番号",
            "注文番号",
        ]),
        Column::optional(&["note", "備考", "notes", "comment", "メモ"]),
        Column::optional(&["status", "状態", "ステータス", "予約状況"]),
        Column::optional(&["order status", "予約状態", "booking status", "予約ステータス"]),
        Column::optional(&["cast", "扱い", "cast member", "扱い者", "取扱"]),
    ],
    max_cell: 600,
    max_lines: MAX_LINES,
    has_dates: true,
    too_many: |most| faulty(msg!("booking-import-too-many-lines", most)),
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    pub(super) lines: Vec<Line>,
    /// The headings of the columns that were not read.
    pub(super) ignored: Vec<Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub number: u64,
    pub date: String,
    pub time: String,
    pub show: String,
    pub hall: String,
    pub zone: String,
    pub row: String,
    pub seats: String,
    pub category: String,
    pub count: String,
    pub name: String,
    pub reading: String,
    pub email: String,
    pub phone: String,
    pub kind: String,
    pub price: String,
    pub total: String,
    pub paid: String,
    pub reference: String,
    pub note: String,
    pub status: String,
    pub cast: String,
    /// Its count, its total or an amount paid is one cell with another line's, and so may be for both together.
    pub shares_a_sum: bool,
}

impl Sheet {
    /// From CSV or xlsx.
    pub async fn read(file: impl AsRef<[u8]> + Send + 'static, encoding: Encoding) -> Result<Self> {
        let work = move || {
            let table = match file.as_ref() {
                file if sheets::is_workbook(file) => sheets::read_xlsx(file, &WANTED)?,
                file => sheets::read_csv(&encoding.decode(file)?, &WANTED)?,
            };
            if table.lines.is_empty() {
                return Err(faulty(msg!("booking-import-no-lines")));
            }
            Ok(Self { lines: table.lines.into_iter().map(Line::from).collect(), ignored: table.ignored })
        };
        sheets::in_turn(work).await
    }
}

impl From<sheets::Line<23>> for Line {
    fn from(sheets::Line { number, cells, merged }: sheets::Line<23>) -> Self {
        let [date, time, show, hall, zone, row, seats, category, count, rest @ ..] = cells;
        let [name, reading, email, address, phone, kind, price, total, paid, rest @ ..] = rest;
        let [reference, note, status, order_status, cast] = rest;
        let is_merged =
            |name| WANTED.columns.iter().zip(merged).any(|(column, merged)| merged && column.names[0] == name);
        let shares_a_sum = (is_merged("count") && !count.is_empty())
            || (is_merged("total") && !total.is_empty())
            || (is_merged("paid") && is_paid(&paid).is_none());
        // "Address" may head postal ones.
        let email = if email.is_empty() && address.contains(['@', '＠']) { address } else { email };
        let paid = if paid.is_empty() && speaks_of_payment(&status) { status.clone() } else { paid };
        let status = if require_live(&order_status).is_err() { order_status } else { status };
        Self {
            number,
            date,
            time,
            show,
            hall,
            zone,
            row,
            seats,
            category,
            count,
            name,
            reading,
            email,
            phone,
            kind,
            price,
            total,
            paid,
            reference,
            note,
            status,
            cast,
            shares_a_sum,
        }
    }
}

impl Line {
    /// It has tickets but says nothing of whose they are, as when merged cells are saved as CSV.
    pub fn may_continue_another(&self) -> bool {
        let has_tickets = self.seats.contains(char::is_numeric) || !self.count.is_empty() && !self.category.is_empty();
        has_tickets && self.name.is_empty() && self.reference.is_empty()
    }

    pub fn refused(&self, error: Error) -> Refused {
        Refused { line: self.number, cause: error.message() }
    }
}

/// The headings alone, since an example that was left in would be imported.
pub fn template(language: Language) -> Result<Vec<u8>> {
    let columns = [
        "reference",
        "date",
        "seats",
        "area",
        "category",
        "count",
        "name",
        "reading",
        "email",
        "phone",
        "type",
        "price",
        "paid",
        "cast",
        "note",
    ];
    let header = columns.map(|column| language.say(msg!("booking-import-column", column)));
    sheets::write_csv(header, std::iter::empty::<[Cell; 15]>())
}
