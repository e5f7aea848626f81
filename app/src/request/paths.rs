//! Every page's path, as a type. A handler takes one as its first argument, which routes it, and a link
//! or a redirect builds one.

use std::fmt::Display;

use axum_extra::routing::TypedPath;
use base::ids::{
    AccountId, ApiTokenId, BookingId, ChannelId, ConcernId, DiscountCodeId, HallId, JobId, PaymentId, PerformanceId,
    RefundId, SeatId, ShowId, UploadId,
};
use leptos::prelude::IntoAttributeValue;
use links::Code;
use serde::Deserialize;

use crate::problem::Problem;

macro_rules! paths {
    ($($name:ident $(($($part:ty),+))? = $path:tt;)*) => {$(
        paths!(@declare $name $(($($part),+))? $path);

        impl From<$name> for String {
            fn from(path: $name) -> Self {
                path.to_string()
            }
        }

        impl IntoAttributeValue for $name {
            type Output = String;

            fn into_attribute_value(self) -> String {
                self.into()
            }
        }
    )*};
    (@declare $name:ident $path:tt) => {
        #[derive(Clone, TypedPath)]
        #[typed_path($path)]
        pub struct $name;
    };
    (@declare $name:ident ($($part:ty),+) $path:tt) => {
        #[derive(Clone, Deserialize, TypedPath)]
        #[typed_path($path, rejection(Problem))]
        pub struct $name($(pub $part),+);
    };
}

paths! {
    WhatsOn = "/";
    SwitchLanguage(String) = "/lang/{code}";
    Show(ShowId) = "/shows/{id}";
    SeatMap(PerformanceId) = "/performances/{id}";
    Review(PerformanceId) = "/checkout/{id}";
    Bookings = "/bookings";
    Booking(BookingId) = "/bookings/{id}";
    Calendar(BookingId) = "/bookings/{id}/calendar.ics";
    Cancel(BookingId) = "/bookings/{id}/cancel";
    MailedTickets = "/tickets";
    Receipt(BookingId) = "/bookings/{id}/receipt";
    RefundReceipt(BookingId, RefundId) = "/bookings/{id}/refunds/{refund}";

    Pay(BookingId) = "/pay/{id}";
    PayReturn(BookingId) = "/pay/{id}/return";
    StripeWebhook = "/pay/stripe";

    AboutSeller = "/pages/seller";
    SaleTerms = "/pages/terms";
    PrivacyPolicy = "/pages/privacy";

    WaitingRoom(PerformanceId) = "/waiting/{id}";
    WaitingList(PerformanceId) = "/waiting/{id}/list";

    SignIn = "/auth/sign-in";
    SignOut = "/auth/sign-out";
    SignUp = "/auth/sign-up";
    ConfirmAddress = "/auth/confirm";
    ForgotPassword = "/auth/forgot";
    ResetPassword = "/auth/reset";
    SetUp = "/auth/set-up";
    EnterCode = "/auth/code";
    Account = "/account";

    AccountData = "/account/data.json";
    ChangeAddress = "/account/address";
    SecondFactor = "/account/second-factor";
    DeleteAccount = "/account/delete";
    ResendConfirmation = "/account/confirmation";

    Doors = "/door";
    Door(PerformanceId) = "/door/{id}";
    Admit(PerformanceId) = "/door/{id}/admit";
    UndoAdmit(PerformanceId) = "/door/{id}/undo";
    DoorPayment(PerformanceId) = "/door/{id}/payment";
    DoorList(PerformanceId) = "/door/{id}/list";
    DoorListCsv(PerformanceId) = "/api/v1/performances/{id}/door-list.csv";

    Halls = "/admin/halls";
    BuildHall = "/admin/halls/build";
    ImportHall = "/admin/halls/import";
    HallUpload(UploadId) = "/admin/halls/uploads/{id}";
    Hall(HallId) = "/admin/halls/{id}";
    RemoveHall(HallId) = "/admin/halls/{id}/remove";
    HallJson(HallId) = "/admin/halls/{id}/plan.json";
    HallCsv(HallId) = "/admin/halls/{id}/seats.csv";
    Shows = "/admin/shows";
    NewShow = "/admin/shows/new";
    EditShow(ShowId) = "/admin/shows/{id}";
    RemoveShow(ShowId) = "/admin/shows/{id}/remove";
    Categories(ShowId, HallId) = "/admin/shows/{id}/categories/{hall}";

    BoxOffice = "/admin";
    Schedule = "/admin/performances/new";
    Dashboard(PerformanceId) = "/admin/performances/{id}";
    SaleStatus(PerformanceId) = "/admin/performances/{id}/status";

    Channel(PerformanceId, ChannelId) = "/admin/performances/{id}/links/{channel}";
    RemovePerformance(PerformanceId) = "/admin/performances/{id}/remove";
    Poster(PerformanceId, ChannelId) = "/admin/performances/{id}/posters/{channel}";
    Sell(PerformanceId) = "/admin/performances/{id}/sell";
    SoldSeat(PerformanceId, SeatId) = "/admin/performances/{id}/seats/{seat}";
    Blocks(PerformanceId) = "/admin/performances/{id}/blocks";
    Parties(PerformanceId) = "/admin/performances/{id}/waiting-list";
    Terms(PerformanceId) = "/admin/performances/{id}/edit";
    MarkPaid(PerformanceId) = "/admin/performances/{id}/unpaid";
    Refunds(PerformanceId) = "/admin/performances/{id}/refunds";
    CancelPerformance(PerformanceId) = "/admin/performances/{id}/cancel";

    DeskBookings = "/admin/bookings";
    DeskBooking(BookingId) = "/admin/bookings/{id}";
    DeskMail(BookingId) = "/admin/bookings/{id}/mail";
    DeskTickets(BookingId) = "/admin/bookings/{id}/tickets";
    DeskCancel(BookingId) = "/admin/bookings/{id}/cancel";
    DeskMove(BookingId) = "/admin/bookings/{id}/move";

    DeskPayment(BookingId) = "/admin/bookings/{id}/payment";
    UndoPayment(BookingId, PaymentId) = "/admin/bookings/{id}/payments/{payment}/undo";
    DeskRefund(BookingId) = "/admin/bookings/{id}/refund";

    Discounts = "/admin/discounts";
    NewDiscount = "/admin/discounts/new";
    Discount(DiscountCodeId) = "/admin/discounts/{id}";
    Sales = "/admin/sales";
    SalesCsv = "/admin/sales.csv";
    SalesXlsx = "/admin/sales.xlsx";
    LedgerCsv = "/api/v1/ledger.csv";
    CashUps = "/admin/cash-ups";
    CashUp = "/door/cash-up";
    Attention = "/admin/attention";
    Concern(ConcernId) = "/admin/attention/{id}";
    Seller = "/admin/seller";
    EditPage(String) = "/admin/pages/{name}";

    Traffic = "/admin/traffic";
    Audit = "/admin/audit";
    Status = "/admin/status";
    DeadLetters = "/admin/dead-letters";
    RetryLetters = "/admin/dead-letters/retry-all";
    RetryLetter(JobId) = "/admin/dead-letters/{id}/retry";
    DiscardLetter(JobId) = "/admin/dead-letters/{id}/discard";
    People = "/admin/people";
    Person(AccountId) = "/admin/people/{id}";
    Tokens = "/admin/tokens";
    RevokeToken(ApiTokenId) = "/admin/tokens/{id}/revoke";
    Settings = "/admin/settings";
    OpenApi = "/api/v1/openapi.json";

    Links = "/links";
    AllLinks = "/links/all";
    ExportLinks = "/links/export.csv";
    ImportLinks = "/links/import";
    AbuseReports = "/links/reports";
    LinkSettings = "/links/settings";
    LinkHosts = "/links/hosts";
    DenyHosts = "/links/hosts/deny";
    RemoveHost = "/links/hosts/remove";
    ShareLink(Code) = "/links/{code}/share";
    QrSvg(Code) = "/links/{code}/qr.svg";
    QrPng(Code) = "/links/{code}/qr.png";
    ManageLink(Code) = "/links/{code}/manage";
    LinkStatus(Code) = "/links/{code}/status";
    ReportLink(Code) = "/links/{code}/report";
    DismissReports(Code) = "/links/{code}/dismiss";
}

pub trait WithParam: Display {
    /// This address with one more pair in its query, unless the value is empty.
    fn with_param(&self, name: &str, value: impl ToString) -> String {
        let (address, value) = (self.to_string(), value.to_string());
        if value.is_empty() {
            return address;
        }
        let value: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        format!("{address}{}{name}={value}", if address.contains('?') { '&' } else { '?' })
    }

    fn with_params<'a>(&self, pairs: impl IntoIterator<Item = (&'a str, impl ToString)>) -> String {
        pairs.into_iter().fold(self.to_string(), |address, (name, value)| address.with_param(name, value))
    }
}

impl<T: Display + ?Sized> WithParam for T {}

/// `page`, remembering where to go afterwards.
pub fn with_next(page: impl Display, next: &str) -> String {
    page.with_param("next", if next == WhatsOn::PATH { "" } else { next })
}

/// `page`, with `seats` chosen.
pub fn with_seats(page: impl Display, seats: &[SeatId]) -> String {
    let seats: Vec<_> = seats.iter().map(SeatId::to_string).collect();
    format!("{page}?seats={}", seats.join("."))
}
