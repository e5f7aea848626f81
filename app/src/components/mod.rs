//! Pieces that several pages share. They run on the server only.

mod area_picker;
mod best_seats;
mod billing;
mod charts;
mod chrome;
mod document;
mod file_link;
mod form;
mod nav;
mod notice;
mod parts;
mod picture;
mod preview;
mod qr;
mod questions;
mod seat_bar;
pub mod seat_map;
mod slip;
mod staff_menu;
mod ticket;
pub mod trouble;
mod worded;

pub use area_picker::AreaPicker;
pub use best_seats::BestSeats;
pub use billing::billing;
pub use charts::{DailyChart, MoneyChart, Plot, Ranking, TallyBar};
pub use document::Document;
pub use file_link::FileLink;
pub use form::{
    Action, Checkbox, EncodingField, EncodingForm, Field, Form, Hidden, LOCAL, Once, Select, TextArea, options,
};
pub use notice::{Notice, Tone};
pub use parts::{Badge, Empty, Heading, Leaf, Pager, SearchBox, Table, back};
pub use picture::Image;
pub use preview::Preview;
pub use qr::{Qr, QrImage};
pub use questions::{QuestionFields, answered, replies};
pub use seat_bar::SeatBar;
pub use slip::slip;
pub use ticket::{SeatList, TicketCard};
pub use worded::{CopyButton, Countdown, DoorScanner, LiveSeats, PrintButton, UnsentScans};
