//! Every page's path, as a type. A handler takes one as its first argument, which routes it, and a link
//! or a redirect builds one.

use std::fmt::Display;

use axum_extra::routing::TypedPath;
use base::{
    ids::{
        AccountId, AllocationId, AnnouncementId, ApiTokenId, BookingId, ChannelId, ConcernId, CustomerId,
        DiscountCodeId, HallId, InvitationId, JobId, LotteryId, PaymentId, PerformanceId, QuestionId, RefundId, SeatId,
        ShowId, UploadId,
    },
    picture::Size,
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
    Embed(ShowId) = "/embed/shows/{id}";
    Picture(String, Size) = "/assets/pictures/{digest}/{size}";
    SeatMap(PerformanceId) = "/performances/{id}";
    EnterPresale(ShowId) = "/shows/{id}/presale";
    Review(PerformanceId) = "/checkout/{id}";
    Bookings = "/bookings";
    Booking(BookingId) = "/bookings/{id}";
    Calendar(BookingId) = "/bookings/{id}/calendar.ics";
    Cancel(BookingId) = "/bookings/{id}/cancel";
    BookingCode(BookingId) = "/bookings/{id}/code";
    ResendBookingCode(BookingId) = "/bookings/{id}/resend";
    Keep(BookingId) = "/bookings/{id}/keep";
    FullRefund(BookingId) = "/bookings/{id}/full-refund";
    MailedTickets = "/tickets";
    GuestReply = "/tickets/invitation";
    HandOn = "/tickets/hand-on";
    TakeBack = "/tickets/take-back";
    HandedTicket = "/tickets/handed";
    CastGuests = "/tickets/cast";
    KeepByLink = "/tickets/keep";
    FullRefundByLink = "/tickets/full-refund";
    Receipt(BookingId) = "/bookings/{id}/receipt";
    RefundReceipt(BookingId, RefundId) = "/bookings/{id}/refunds/{refund}";

    Pay(BookingId) = "/pay/{id}";
    PayReturn(BookingId) = "/pay/{id}/return";
    StripeWebhook = "/pay/stripe";

    AboutSeller = "/pages/seller";
    SaleTerms = "/pages/terms";
    PrivacyPolicy = "/pages/privacy";

    Lottery(LotteryId) = "/lottery/{id}";
    WithdrawEntry(LotteryId) = "/lottery/{id}/withdraw";
    LotteryResults(LotteryId) = "/lottery/{id}/results";
    LotteryList(LotteryId) = "/lottery/{id}/list.txt";
    NewLottery(PerformanceId) = "/admin/performances/{id}/lottery";
    ManageLottery(LotteryId) = "/admin/lotteries/{id}";
    CloseLottery(LotteryId) = "/admin/lotteries/{id}/closing";
    DrawLottery(LotteryId) = "/admin/lotteries/{id}/draw";
    EndLottery(LotteryId) = "/admin/lotteries/{id}/end";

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
    AccountNews = "/account/news";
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
    LateScans(PerformanceId) = "/door/{id}/late-scans";
    DoorWorker = "/door/worker.js";
    DoorListCsv(PerformanceId) = "/api/v1/performances/{id}/door-list.csv";

    Halls = "/admin/halls";
    BuildHall = "/admin/halls/build";
    DrawHall = "/admin/halls/draw";
    RedrawHall(HallId) = "/admin/halls/{id}/draw";
    ImportHall = "/admin/halls/import";
    UnreservedHall = "/admin/halls/unreserved";
    HallAreas(HallId) = "/admin/halls/{id}/areas";
    HallUpload(UploadId) = "/admin/halls/uploads/{id}";
    Hall(HallId) = "/admin/halls/{id}";
    RemoveHall(HallId) = "/admin/halls/{id}/remove";
    HallJson(HallId) = "/admin/halls/{id}/plan.json";
    HallCsv(HallId) = "/admin/halls/{id}/seats.csv";
    Shows = "/admin/shows";
    NewShow = "/admin/shows/new";
    EditShow(ShowId) = "/admin/shows/{id}";
    ShowPicture(ShowId) = "/admin/shows/{id}/picture";
    RemoveShowPicture(ShowId) = "/admin/shows/{id}/picture/remove";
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

    ChangeRun(ShowId) = "/admin/shows/{id}/performances";
    ShowLinks(ShowId) = "/admin/shows/{id}/links";
    ShowChannel(ShowId, ChannelId) = "/admin/shows/{id}/links/{channel}";
    ShowPoster(ShowId, ChannelId) = "/admin/shows/{id}/posters/{channel}";
    Cast(ShowId) = "/admin/shows/{id}/cast";
    CastMember(ShowId, ChannelId) = "/admin/shows/{id}/cast/{member}";
    CastCsv(ShowId) = "/api/v1/shows/{id}/cast.csv";
    Settlement(ShowId) = "/admin/shows/{id}/settlement";
    SettlementCsv(ShowId) = "/admin/shows/{id}/settlement.csv";
    Questions = "/admin/questions";
    Question(QuestionId) = "/admin/questions/{id}";
    RemoveQuestion(QuestionId) = "/admin/questions/{id}/remove";

    Postpone(PerformanceId) = "/admin/performances/{id}/postpone";
    Transfer(PerformanceId) = "/admin/performances/{id}/transfer";
    TransferAgain(PerformanceId) = "/admin/performances/{id}/transfer/again";
    DeskKeep(BookingId) = "/admin/bookings/{id}/keep";
    DeskFullRefund(BookingId) = "/admin/bookings/{id}/full-refund";

    Announcements = "/admin/messages";
    NewMessage = "/admin/messages/new";
    Announcement(AnnouncementId) = "/admin/messages/{id}";
    Call(AnnouncementId, BookingId) = "/admin/messages/{id}/calls/{booking}";

    Allocations(PerformanceId) = "/admin/performances/{id}/allocations";
    Allocation(AllocationId) = "/admin/allocations/{id}";
    AllocationCsv(AllocationId) = "/admin/allocations/{id}/seats.csv";
    AllocationXlsx(AllocationId) = "/admin/allocations/{id}/seats.xlsx";
    AllocationSheet(AllocationId) = "/admin/allocations/{id}/sheet";
    SettleAllocation(AllocationId) = "/admin/allocations/{id}/settlement";

    GuestList(PerformanceId) = "/admin/performances/{id}/guests";
    InviteGuests(PerformanceId) = "/admin/performances/{id}/guests/invite";
    SeatGuests(PerformanceId) = "/admin/performances/{id}/guests/seat";
    ListedGuest(PerformanceId, InvitationId) = "/admin/performances/{id}/guests/{guest}";
    UnseatGuest(PerformanceId, InvitationId) = "/admin/performances/{id}/guests/{guest}/unseat";
    RemoveGuest(PerformanceId, InvitationId) = "/admin/performances/{id}/guests/{guest}/remove";

    NewGroup(PerformanceId) = "/admin/performances/{id}/group";
    Group(BookingId) = "/admin/bookings/{id}/group";
    ConfirmGroup(BookingId) = "/admin/bookings/{id}/group/confirm";
    FinalCount(BookingId) = "/admin/bookings/{id}/group/count";
    GroupQuote(BookingId) = "/admin/bookings/{id}/quote";
    GroupInvoice(BookingId) = "/admin/bookings/{id}/invoice";

    Customers = "/admin/customers";
    NewCustomer = "/admin/customers/new";
    CustomerMatches = "/admin/customers/matches";
    Duplicates = "/admin/customers/duplicates";
    Mailing = "/admin/customers/mailing";
    MailingCsv = "/admin/customers/mailing.csv";
    Customer(CustomerId) = "/admin/customers/{id}";
    EditCustomer(CustomerId) = "/admin/customers/{id}/edit";
    CustomerNews(CustomerId) = "/admin/customers/{id}/news";
    Merge(CustomerId, CustomerId) = "/admin/customers/{id}/merge/{other}";
    TellApart(CustomerId, CustomerId) = "/admin/customers/{id}/apart/{other}";
    UndoMerge(CustomerId) = "/admin/customers/{id}/separate";
    CustomerData(CustomerId) = "/admin/customers/{id}/data.json";
    EraseCustomer(CustomerId) = "/admin/customers/{id}/erase";

    PrintDate(PerformanceId) = "/admin/performances/{id}/tickets";
    BookingsCsv = "/api/v1/bookings.csv";
    DeskBookings = "/admin/bookings";
    DeskBooking(BookingId) = "/admin/bookings/{id}";
    DeskMail(BookingId) = "/admin/bookings/{id}/mail";
    DeskTickets(BookingId) = "/admin/bookings/{id}/tickets";
    DeskCancel(BookingId) = "/admin/bookings/{id}/cancel";
    DeskMove(BookingId) = "/admin/bookings/{id}/move";
    DeskCredit(BookingId) = "/admin/bookings/{id}/cast";
    ImportBookings = "/admin/bookings/import";
    ImportTemplate = "/admin/bookings/import/template.csv";
    BookingUpload(UploadId) = "/admin/bookings/import/{id}";

    DeskPayment(BookingId) = "/admin/bookings/{id}/payment";
    UndoPayment(BookingId, PaymentId) = "/admin/bookings/{id}/payments/{payment}/undo";
    DeskRefund(BookingId) = "/admin/bookings/{id}/refund";
    DeskPayBack(BookingId) = "/admin/bookings/{id}/pay-back";

    Presales(ShowId) = "/admin/shows/{id}/presales";
    NewPresale(ShowId) = "/admin/shows/{id}/presales/new";
    Presale(base::ids::PresaleId) = "/admin/presales/{id}";
    PresaleCodes(base::ids::PresaleId) = "/api/v1/presales/{id}/codes.csv";
    Discounts = "/admin/discounts";
    NewDiscount = "/admin/discounts/new";
    Discount(DiscountCodeId) = "/admin/discounts/{id}";
    Sales = "/admin/sales";
    SalesCsv = "/admin/sales.csv";
    SalesXlsx = "/admin/sales.xlsx";
    LedgerCsv = "/api/v1/ledger.csv";
    Advances = "/admin/advances";
    AdvancesCsv = "/admin/advances.csv";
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
    PersonShows(AccountId) = "/admin/people/{id}/shows";
    Tokens = "/admin/tokens";
    RevokeToken(ApiTokenId) = "/admin/tokens/{id}/revoke";
    Webhooks = "/admin/webhooks";
    Webhook(base::ids::WebhookId) = "/admin/webhooks/{id}";
    RetryWebhook(base::ids::WebhookId) = "/admin/webhooks/{id}/retry";
    RemoveWebhook(base::ids::WebhookId) = "/admin/webhooks/{id}/remove";
    Features = "/admin/features";
    Settings = "/admin/settings";
    Logo = "/admin/settings/logo";
    RemoveLogo = "/admin/settings/logo/remove";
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
