### Everything that Zaseki says, in English. Each file in this folder is a language, and has the same messages.

## Formats

language-name = English
yes = yes
no = no
none = none
list-separator = { "; " }
sentence-separator = { " " }
and-more = { $shown } and { $more } more
money = { $currency ->
   *[other] { $symbol }{ $figure }
}
money-spoken = { $currency ->
    [JPY] { $figure } yen
   *[other] { $symbol }{ $figure }
}
seat = { $zone }, row { $row }, seat { $number }
seats-in-a-row = { $zone } { $row } · { $numbers }
weekday = { $weekday ->
    [1] Mon
    [2] Tue
    [3] Wed
    [4] Thu
    [5] Fri
    [6] Sat
   *[7] Sun
}
weekday-long = { $weekday ->
    [1] Monday
    [2] Tuesday
    [3] Wednesday
    [4] Thursday
    [5] Friday
    [6] Saturday
   *[7] Sunday
}
month = { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
}
day = { weekday } { $day } { month }
date = { $day } { $year }
date-and-time = { $date }, { $clock }
title-and-time = { $title }, { $time }
count-seats = { $count ->
    [one] 1 seat
   *[other] { $count } seats
}
count-tickets = { $count ->
    [one] 1 ticket
   *[other] { $count } tickets
}
count-bookings = { $count ->
    [one] 1 booking
   *[other] { $count } bookings
}
count-people = { $count ->
    [one] 1 person
   *[other] { $count } people
}
count-dates = { $count ->
    [one] 1 date
   *[other] { $count } dates
}
count-links = { $count ->
    [one] 1 link
   *[other] { $count } links
}
count-minutes = { $count ->
    [one] 1 minute
   *[other] { $count } minutes
}
area-entries = { $zone } · No. { $numbers }
area-places = { $zone } × { $count }

## Refusals

signed-out = Sign in to do this.
wrong-credentials = The address or the password is wrong.
forbidden = Your account is not allowed to do this.
unconfirmed = Confirm your mail address first: open the link that we mailed you.
rate-limited = That was too many in a short time. Try again in { $seconds ->
    [one] 1 second
   *[other] { $seconds } seconds
}.
overloaded = The box office is very busy. Try again in a moment.
not-found = There is no such { $kind ->
    [account] account
    [allocation] allocation
    [booking] booking
    [code] discount code
    [customer] customer
    [hall] hall
    [job] job
    [link] link
    [lottery] lottery
    [party] entry on the waiting list
    [payment] payment
    [performance] performance
    [refund] refund
    [seat] seat
    [show] show
    [ticket] ticket
    [token] token
    [upload] upload
    [entry] entry in the lottery
   *[page] page
}.
key-reused = This idempotency key was already used for a different request.
price-changed = The total is now { $total }, so nothing was booked.
unavailable = The service is unavailable for a moment. Try again shortly.
internal = Something went wrong on our side.
stale = Someone else has changed this meanwhile. Look at it again, and then repeat your change.
unknown-language = Give one of these languages: { $known }.
field-noun = { $field ->
    [text] text
    [subject] subject
    [channel] channel
    [block] name of the block
    [address] address
    [code] code
    [answers] answer
    [bank_account] bank account
    [words] message
    [labels] label
    [notice] notice
    [question] question
    [email] mail address
    [responsible] person responsible
    [ticket_types] name or note of a ticket type
    [caption] text of a shape
    [category] category
    [contact] contact
    [description] description
    [label] label
    [mark] mark
    [name] name
    [note] note
    [phone] phone
    [reading] reading
    [reason] reason
    [words] text of the invitation
    [bank_account] bank account
    [row] row
    [seat-number] seat number
    [seat] seat
    [tags] tags
    [title] title
    [zone] zone
    [randomness] source of the seed
    [seed] seed
   *[other] { $field }
}
text-missing = The { field-noun } is missing.
text-too-long = The { field-noun } is longer than { $max } characters.
unknown-currency = Give the currency's three-letter code, such as JPY or EUR.
unknown-role = There is no such role.
role = { $role ->
    [door] door
    [seller] seller
    [operator] operator
    [admin] admin
   *[customer] customer
}
unknown-time-zone = Give a time zone by its IANA name, such as Asia/Tokyo.
not-a-time = Give a date and time, such as 2027-04-01 19:00.
time-repeats = { $time } happens twice in { $zone }, because the clocks change that night.
time-is-skipped = { $time } does not exist in { $zone }, because the clocks change that night.
count-clicks = { $count ->
    [one] 1 click
   *[other] { $count } clicks
}
legend-chosen = Chosen
legend-held = Held
legend-taken = Taken
legend-blocked = Blocked
legend-sold = Sold
seat-words = { $first }, { $then }
seat-is-free = free
seat-is-held = held
seat-is-taken = taken
seat-is-sold = sold
seat-is-blocked = blocked
seat-is-blocked-for = blocked: { $names }
unreachable = The box office could not be reached.
bad-idempotency-key = An idempotency key is 1 to 255 printable characters.
too-large = This is too large. An upload can be { $upload } MB, and any other request { $other } KB.
cross-site = This request came from another site, so it was refused.
method-not-allowed = This address does not take that method.
unreadable-request = { $cause }
unreadable-form = The form could not be read: { $cause }.
field-is-now-empty = { $label } is now empty.
field-is-now = { $label } is now “{ $now }”.
saved-meanwhile = Someone else has saved this meanwhile. { $news } Your own changes are below, and are not saved yet.
form-incomplete = The form is incomplete. Load the page again.
form-saved-before = This form has been saved once already, with other details. To add this one as well, send it again.
not-a-whole-number = Give a whole number that is not too large.
unreadable-body = The body cannot be read: { $cause }.
language-automatic = As in the browser
your-details = Your details
account-language-hint = For these pages, and for the mail that we send you.
save-details = Save details
nothing-changed = Nothing was changed: it was like this already.
sent-before = You sent the same a moment ago, so nothing more was added.
verdict-booking-is-for = This booking is for { $performance }.
verdict-found = { $count } found
verdict-found-more = More than { $count } found
verdict-found-more-hint = These are the newest { $count }. Type more of the name, or the reference.
verdict-undone = Check-in undone
verdict-nothing-undone = Was not checked in
desk-cancel-checked-in = Already checked in: { $seats }. { $count ->
    [one] That person is inside, and their seat
   *[other] Those people are inside, and their seats
} could be sold again.
desk-cancelled-tickets = Cancelled { count-tickets }. The seats are given back.
desk-tickets-gone = These tickets have been cancelled or moved already, so nothing more was changed.
desk-tickets-changed = These tickets have been moved, cancelled or checked in since this page was drawn, so nothing was changed. Check them as they are now, and then try again.
desk-ticket-left = Nothing was changed: a ticket has been moved meanwhile to booking { $reference }, for { $performance }.
move-keeps-prices = The tickets keep their prices: { $total }.
move-map-was-of-other-date = Nothing was moved, because the map was of another date. It now shows the one that you picked. Check the seats, and then try again.
move-changed-nothing = Nothing was changed: the tickets have these seats and prices already.
move-repriced = The tickets keep their seats, and are repriced. The booking now comes to { $total }.
sell-was-made = This sale had been made already, so nothing more was sold.
sell-sold-seat-hint = A sold seat opens its booking in a new tab.
staff-map-not-sold = That seat is no longer sold.
block-made = Blocked { count-seats }.
block-made-for-run = Blocked { count-seats } for the run.
block-released = Released { count-seats } from that block.
block-released-for-run = Released { count-seats } from that block for the run.
block-none-made = Nothing was changed: these seats are in that block already.
block-none-released = Nothing was changed: these seats are not blocked.
bad-tax-rate = Give the tax rate as a percentage from 0 to 100, such as 10.
payment-method = { $method ->
    [card] Card
    [konbini] Convenience store
   *[door] Pay at the door
}
unknown-payment-method = The way to pay must be door, card or konbini.
ticket-type-needs-a-name = Each ticket type needs a name.
ticket-type-needs-a-price = The ticket type “{ $name }” needs a price in at least one category.
ticket-type-bad-limit = The limit for “{ $name }” must be 1 or more.
too-many-ticket-types = A performance can have at most { $most } ticket types.
ticket-type-name-taken = There is a ticket type called “{ $name }” already.
standard-prices-missing = Give the standard prices too. Without them, a standard ticket would be free.
on-the-day-price-alone = “{ $name }” has a price on the day, but none in advance.
bad-fee = A fee must be a whole amount from 0 to { $most }.
no-payment-method = Choose at least one way to pay.
seller-comes-first = An admin must fill in the seller’s details before customers can pay online.
refund-terms-full = If you cancel, all that you paid is refunded.
refund-terms-less-fee = If you cancel, what you paid is refunded less { $fee } for each ticket.
refund-terms-nothing = If you cancel, what you paid is not refunded.
concern-kind = { $kind ->
    [pay_by_hand] To be paid by hand
    [refund_failed] A refund failed
    [dispute] A payment is disputed
    [stray_money] Money that fits no order
    [late_money] Money that came too late
    [outside_refund] Refunded in Stripe's dashboard
   *[difference] The ledger and Stripe differ
}
concern-still-owed = The customer is still owed { $owed }. This ends by itself once that is refunded.
refund-failed-because = Stripe could not deliver it ({ $code }).
refund-refused-because = Stripe refused it ({ $code }).
dispute-stands = { $status ->
    [inquiry] The buyer's bank is asking about it. No money has been taken.
    [open] Stripe has taken the money back until the bank decides.
    [lost] It ended in the buyer's favour, and the money is gone.
   *[won] It has ended, and the money is yours.
} Its status at Stripe is { $stage }.
provider-object = { $object ->
    [payment] payment
    [refund] refund
   *[dispute] dispute
}
difference-in-amount = This { provider-object } is { $ours } in the ledger, and { $theirs } at Stripe.
difference-only-here = This { provider-object } is in the ledger, but Stripe does not know it.
difference-only-there = This { provider-object } is at Stripe, but not in the ledger.
till-change-is-for-cash = Change is given only for cash. Leave this empty for another method.
till-handed-too-little = { $handed } does not cover { $amount }. To take a part, lower the amount.
till-bad-amount = Type an amount, such as { $example }.
till-buyer-has-just-paid = The buyer has just paid online, so nothing was recorded. Do not take the money again.
unpaid-list-changed = What is due has changed since this page was drawn, so nothing was recorded. Check the list, and then try again.
unpaid-none-ticked = Tick at least one booking.
discount-for-all = Every performance
discount-for-some = { $shows ->
    [one] 1 whole show
   *[other] { $shows } whole shows
} and { $dates ->
    [one] 1 date
   *[other] { $dates } dates
}
discount-no-limit = No limit
discount-limit-in-all = At most { $all }
discount-limit-for-each = At most { $each } for each customer
discount-limit-both = At most { $all }, and { $each } for each customer
discount-is-on = On
discount-is-off = Switched off
discount-amount-off = { $amount } off
discount-percent-off = { $percent }% off
discount-code-too-short = A code needs at least 3 letters or digits.
discount-bad-amount = The amount must be from 1 to { $most }.
discount-bad-percent = The percentage must be a whole number from 1 to 100.
discount-bad-limit = A limit must be 1 or more. Leave it empty for none.
discount-code-taken = That code exists already. Case, spaces and hyphens do not tell codes apart.
discount-amount-or-percent = Give an amount or a percentage, and not both.
not-an-amount = Give an amount, such as { $example }.
discounts = Discount codes
discounts-none = No discount codes yet
discounts-none-hint = Make one for a flyer or a members’ club. Customers type it before they confirm.
discount-new = New discount code
discount-title = Discount code { $code }
discount-created = Made the code { $code }.
discount-code = Discount code
discount-code-hint = What customers type. Case, spaces and hyphens do not matter.
discount-off = Discount
discount-good-for = Good for
discount-uses = Uses
discount-amount = Amount off ({ $currency })
discount-amount-hint = Off the whole order.
discount-percent = Or percent off
discount-max-uses = Uses in all
discount-max-uses-each = Uses for each customer
discount-limit-hint = Empty for no limit.
discount-switch-off = Switch this code off
discount-scope-hint = With nothing ticked, it is good for every performance.
discount-every-date = { $title }: every date
discount-some-dates = { $title }: only some dates
terms-on-the-day = { $name }, on the day
terms-in-advance = { $name }, in advance
terms-other-prices-on-the-day = Other prices on the day
terms-ticket-types = Other ticket types
terms-ticket-types-hint = Such as Student. A type is sold only in the categories that it has a price for. To remove one, empty its name and prices.
terms-add-type = Add a ticket type
terms-type-number = Ticket type { $number }
terms-type-name = Name of the type
terms-type-limit = Most tickets of this type
terms-type-note = Note for the door
terms-type-note-hint = Such as “Check student card”.
terms-type-desk-only = Sold only at the desk
terms-paying = Paying and refunds
terms-ways-to-pay = Ways to pay
terms-ticket-fee = Fee for each ticket
terms-order-fee = Fee for each order
terms-fee-hint = Free tickets have none.
terms-tax-rate = Tax in the prices (%)
terms-tax-rate-hint = Empty for { $rate }.
terms-fee-tax-rate = Tax in the fees (%)
terms-fee-tax-rate-hint = Empty for the same as in the prices.
terms-cancel-fee = Fee for cancelling a ticket
terms-cancel-fee-hint = Kept out of what the customer has paid.
terms-no-refund = Refund nothing when a customer cancels
audit-type-terms = { $prices }; on the day: { $on_the_day }; limit: { $limit }; desk only: { $desk_only }; note: { $note }
audit-category-price = { $category } { $price }
cancelled-so-not-payable = This booking has been cancelled, so there is nothing to pay.
time-to-pay-has-run-out = The time to pay for this booking has run out. Please book again.
that-way-to-pay-is-not-open = This booking cannot be paid that way. Please choose another way to pay.
provider-refused-payment = The payment service cannot take this payment. Please choose another way to pay, or ask the box office.
payment-item = Booking { $reference }: { $performance }
paid-before-cancelling = Your payment has just arrived, so nothing was cancelled. Check what would be refunded before you cancel.
late-money-had-no-seats = It came after the booking had ended, and the seats could not be given back.
late-money-was-not-due = It came when nothing was due any more.
stray-has-no-order = This site has no record of that payment page. It may belong to another shop on the same Stripe account.
stray-is-of-other-mode = It was made in test mode while this site is live, or the other way round.
stray-has-other-amount = The booking asked for { $asked }.
stray-names-other-order = It names another booking than the one that it was made for.
stray-is-not-borne-out = An event told of this payment, but Stripe's own record does not show it so.
webhook-is-not-signed = This is not an event with a valid and recent Stripe-Signature.
api-seat-twice = A seat is listed twice.
pay-nothing-is-due = There is nothing left to pay.
pay-changed-to-the-door = Your seats are booked, and you pay at the door.
pay-not-seen-yet = We have not seen a payment yet. If you have just paid, it will show here in a moment.
pay-received = Thank you. Your payment has arrived, and your seats are booked.
pay-with-the-voucher = Pay { $due } at a convenience store by { $until }, with your payment slip. Your seats are kept until then.
pay-by = Pay { $due } by { $until }. Your seats are kept until then.
pay-tickets-follow = Your tickets are issued as soon as you have paid.
pay-give-up = Give up this order
pay-show-voucher = Show the payment slip
pay-now = { $method ->
    [card] Pay { $due } by card
    [konbini] Pay { $due } at a convenience store
   *[door] Pay at the door instead
}
my-booking-awaits = { count-seats } · { $due } awaiting payment
my-booking-has-expired = This order was not paid in time, so its seats were released. There is nothing to pay.
my-booking-cancelled-and-owed = This booking is cancelled. The box office owes you { $owed }.
my-booking-cancelled-and-due = This booking is cancelled. { $due } is still due.
my-booking-owed = { count-seats } · { $owed } to be paid back to you
my-booking-paid = { count-seats } · { $paid } paid
my-booking-total = Total
my-booking-money = Payment
my-booking-payments = Payments and refunds
my-booking-payment = Paid
my-booking-refund = Refund ({ $status })
my-booking-receipt = Receipt
money-still-due = { $due } is still to be paid.
money-owed-by-hand = The box office will pay you back { $owed }. Please get in touch with it.
money-refund-needs-an-account = What you paid at a convenience store goes back to a bank account. Stripe, our payment provider, mails you to ask for one: please answer within 45 days.
my-bookings-pay = Pay
my-bookings-pay-by = { $due } to pay by { $until }
my-bookings-owed = { $owed } to be paid back to you
my-bookings-due = { $due } still to pay
my-bookings-paid = { $paid } paid
cancel-their-cost = Total of what you cancel
cancel-will-refund = You get { $refund } back.
cancel-refunds-nothing = Nothing is refunded.
cancel-will-keep = { $kept } is kept, by the terms of the sale.
cancel-how-it-goes-back = What you paid online goes back by itself, and the box office pays back the rest.
cancel-amounts-changed = Nothing is cancelled yet, because what you would get back has changed. Check it, and cancel again if it still suits you.
cancel-refund-is-coming = { $refund } is on its way back to you.
mail-voucher-subject = Pay at a convenience store: { $performance }
mail-voucher-news = Pay { $due } at a convenience store, by the date on your payment slip.
mail-reminder-subject = Payment due: { $performance }
mail-reminder-news = We have not received the payment for this order yet. If you have just paid, please ignore this mail.
mail-expired-subject = Order expired: { $performance }
mail-book-again = Choose seats again
mail-late-money-news = We are sorry: your payment of { $paid } came after this order had ended, and we could not give you its seats. All of it is refunded.
mail-surplus-news = Your payment of { $paid } was more than was still due, so what was not due is refunded. Your tickets stay valid.
mail-refund-subject = Refund: { $performance }
mail-refund-news = We are refunding { $amount } of what you paid for this booking.
mail-refund = Refund of { $day } ({ $tender })
mail-refund-by-card = What you paid online goes back to the card or wallet that you used. It can take some days to show there.
mail-booking-link = Open my booking
mail-typed-seat = { $seat } · { $kind }
mail-paid = Paid
mail-booked-and-paid-news = Your seats are booked. Thank you for your payment.
mail-called-off-refund = What you paid for booking { $reference } is refunded.
mail-called-off-nothing-to-pay = There is nothing more to pay.
legal-text-too-long = The text, and each translation, can have at most { $most } characters.
voucher-cannot-be-withdrawn = This order cannot be cancelled now, because its payment slip cannot be withdrawn. It is enough not to pay it: the slip lapses on { $until }, and the order then ends by itself.
voucher-bars-paying-online = A payment slip for this booking is valid until { $until }. No other online payment can be started before then. Please ask the box office if you need to pay in another way.
checkout-closed-unasked = Its time to pay ran out while this site had no Stripe key. It was counted as unpaid, but it may have been paid.
dispute-won-and-kept = The money came back for tickets that were cancelled during the dispute, and that were not sold with a full refund. It is kept as a cancellation fee. Refund whatever the customer should have.
audit-added-question = Added a question
audit-changed-question = Changed a question
audit-removed-question = Removed a question
audit-field-doors = Doors
audit-field-labels = Labels
audit-field-notice = Notice
audit-field-required = Required
audit-field-show = Show
bad-doors-minutes = The doors open between 0 and { $most } minutes before the start.
too-many-labels = A date can have { $most } labels at most.
notice-only-translated = The notice has a translation, and no text of its own.
usual-label = { $name ->
    [after-talk] After-talk
    [relaxed] Relaxed performance
   *[private-hire] Private hire
}
postponed-from = Postponed (was { $time })
doors-open-at = Doors { $clock }
question-not-asked = An answer is to a question that is not asked for this performance.
needs-wheelchair-place = Needs a wheelchair place
wheelchair-place-not-needed = { $place } is a wheelchair place. Say that your party needs it, or choose another seat.
answer-missing = Please answer “{ $question }”.
sale-is-postponed = This performance has been postponed.
desk-is-postponed = Nothing is sold for a date while it is postponed: { $performance }.
standing-postponed = Postponed
booking-name-walk-up = Walk-up
booking-provisional = Provisional
booking-kind = { $kind ->
    [group] Group
    [invitation] Guest of the house
    [allocation] Outside seller
   *[sale] Sale
}
announcement-kind = { $kind ->
    [time-changed] Change of time
    [postponed] Postponement
    [transferred] Transfer
    [cancelled] Cancellation
   *[message] Message
}
limit-choose-shows = Tick at least one show, and no more than { $most }.
limit-not-staff = This person is no longer on the staff.
limit-every-show = Every show
limit-ticked-shows = Only the shows that are ticked
limit-only = Only { $titles }
limit-only-removed = Only shows that have been removed
limit-title = Shows for { $name }
limit-lead = Role: { $role }. { $shows }.
limit-meaning = Someone who is limited works only on the ticked shows. They see no other show’s bookings, no customer records and no page about the whole site. A change takes effect at once, for their API tokens too.
limit-admin = A limited admin acts as an operator of those shows. The API tokens that they issued for other people stop working.
limit-ticks = Up to { $most } shows
limit-save = Limit to these shows
limit-lift = Allow every show
limit-invitation = Limit to some shows
limit-scope = Works on
limit-all-or-ticked = Some shows are ticked. Choose to limit the role to them, or untick them.
people-invite-seller = Seller: sells and takes money
people-role-may = { $role ->
    [door] Checks tickets in, takes what is due at the door, and downloads the door list.
    [seller] Sells, finds and corrects bookings and customers, takes money and checks tickets in. Cannot change the programme, see reports or download lists of people.
    [operator] Also runs the programme, prices, blocks, allocations, refunds, messages, reports and exports.
   *[admin] Also manages staff, API tokens and settings.
}
audit-changed-shows = Changed someone’s shows
audit-field-shows = Shows
nav-customers = Customers
nav-messages = Messages
nav-questions = Questions
nav-advances = Advances
nav-group-desk = Desk
nav-group-programme = Programme
nav-group-money = Money
nav-group-site = Site
nav-group-admin = Admin
tab-group = Group
tab-allocations = Allocations
tab-guests = Guests
overview-nothing-to-sell = Nothing is on sale yet
overview-see-past = See past performances
message-choose-dates = Choose from 1 to { $most } dates.
message-to-nobody = Nobody has a ticket for these dates, so there is nobody to write to.
tally-allocated = Allocated
seat-is-allocated-to = allocated to { $seller }
staff-map-allocated = That seat is allocated to { $seller }, and cannot be sold here.
bad-commission = Give the commission as a percentage from 0 to 100, with up to two decimals, such as 8.8.
allocation-needs-a-seller = Say who gets these seats, in up to { $most } characters.
allocation-needs-a-coming-date = No seats can be handed over for a date that is over, postponed or cancelled.
allocation-terms-changed = This performance has been changed meanwhile. Check its time and prices, and hand the seats over again.
allocation-block-changed = The block “{ $name }” has changed meanwhile, and now has { count-seats }. Check it, and hand the seats over again.
seat-id-not-allocated = The seat with the id { $id } is not in this allocation.
allocation-was-settled = This allocation has been settled already, so nothing was changed.
allocation-changed-meanwhile = Some seats have been taken back meanwhile. Check the new figures.
allocation-date-cancelled = This date is cancelled, so no seat can count as sold. Take them all back; the seller refunds its own buyers.
allocation-column = { $column }
seat-without-zone = Row { $row }, seat { $number }
seat-is-ambiguous = { $place } could be { $first } or { $second }. Add a zone column, and spell the seat as the exported list does.
seat-not-allocated = { $place } is not in this allocation.
seat-came-back-earlier = { $place } was taken back earlier, so it cannot count as sold. Ask the seller whether they have sold it, and take it out of the sheet.
sheet-has-marks = This sheet has marks in its “returned” column. Choose “All the seats, with the returned ones marked”, or delete that column.
sheet-has-no-marks = No seat is marked in a column headed “returned”. If the marks are in another column, give it that heading. Otherwise say whether the sheet lists the returned seats or the sold ones.
sheet-of-another-date = The date is “{ $cell }”, but this allocation is for { $time }. If it is the right sheet, delete its date and time columns.
marks-differ = The mark “{ $cell }” differs from the “{ $first }” above it. Give each returned seat the same mark, and leave the others empty.
mark-is-unclear = The mark “{ $cell }” could mean sold or returned. Mark each returned seat with ○ or 1, and leave the others empty.
sheet-marks-some-as-sold = Only some of this sheet’s seats are marked as sold. If the others come back, choose “The returned seats”. Otherwise delete its “returned” column.
sheet-lists = The sheet lists
sheet-lists-marked = All the seats, with the returned ones marked
sheet-lists-returned = The returned seats
sheet-lists-sold = The sold seats
sheet-file = The seller’s sheet
sheet-file-hint = CSV or Excel: the exported list with marks, or any list with the columns row and seat, and zone if the hall has several. A cell may hold a range, such as 1-10.
allocations-title = Allocations: { $performance }
allocations-made = Allocations
allocation-title = Allocation to { $seller }
allocation-how = Choose free or blocked seats. They go at the standard advance price, and are not on sale here until they come back.
allocation-seller = Seller
allocation-commission = Commission
allocation-commission-percent = Commission (%)
allocation-commission-hint = What the seller keeps of its sales. Leave it empty for none.
allocation-commission-at = Commission at { $commission }
allocation-hand-button = Hand over these seats
allocation-whole-block = Add a whole block
allocation-no-block = None
allocation-block = { $name } ({ count-seats })
allocation-standing = Status
allocation-returned = Returned
allocation-sold = Sold
allocation-gross = Gross
allocation-net = Net
allocation-all-back = All taken back
allocation-has-sold = Settled: { count-seats } sold
allocation-has = { count-seats } out
allocation-made = Handed { count-seats } to { $seller }.
allocation-is-settled = Settled
allocation-see-booking = The booking and its payments
allocation-upload = Read the seller’s sheet
allocation-csv = Export as CSV
allocation-xlsx = Export for Excel
allocation-summary = The seller has { count-seats }, worth { $gross }, at a commission of { $commission }.
allocation-back-already = Taken back so far: { count-seats }.
allocation-choose-returns = Choose the seats that come back unsold. You see the figures before anything changes.
allocation-other-seat = Not in this allocation
allocation-preview = Preview the returns
allocation-all-returned = All come back
allocation-preview-title = Check the returns
allocation-coming-back = Coming back: { $places }
allocation-will-close = Nothing counts as sold. Every seat goes back to its block, the waiting list or the public.
allocation-will-settle = Settling makes the sold seats one booking for { $seller }, on which the net is due. Returned seats go back to their block, the waiting list or the public. An allocation is settled only once.
allocation-take-all-back = Take back { count-seats }
allocation-settle-for = Settle for { $net }
allocation-take-back-early = Only take back { count-seats } for now
allocation-change-on-map = Change on the map
allocation-took-back = Took back { count-seats }.
allocation-took-all-back = All the seats have been taken back.
allocation-settled = Settled: { $sold } sold and { $returned } returned.
release-time-or-hours = Give a time or a number of hours, not both.
release-too-many-hours = A block can go on sale at most { $most } hours before the start.
release-date-postponed = This date is postponed, so give the hours before its start.
release-is-past = { $time } has passed. Give a later time, or release the seats now.
release-after-the-start = A block must go on sale by the start, { $starts_at }.
no-such-block = No seat is in a block called “{ $name }”.
block-timing = Put it on sale automatically
block-release-at = At this time
block-release-hours = Or so many hours before the start
block-timing-hint = The time is for the whole block, and moves with the start. In a run, each date gets it as long before its own start, at once if that has passed. Save with both empty to take the time away.
block-set-time = Save this time
block-releases-at = Goes on sale by itself on { $time }.
block-waits-for-date = Goes on sale by itself, counted back from the new date once there is one.
block-change-time = Change the time
audit-allocated-seats = Allocated seats
audit-took-seats-back = Took allocated seats back
audit-settled-allocation = Settled an allocation
audit-moved-allocation = Transferred an allocation
audit-released-block-by-itself = A block released itself
audit-timed-block = Set when a block releases itself
audit-field-outside-seller = Seller
audit-field-commission = Commission
audit-field-returned = Returned
group-too-few-free = { $count ->
    [0] No seat is free for this group.
    [one] Only 1 seat is free for this group.
   *[other] Only { $count } seats are free for this group.
}
receipt-item-free-places = Free places × { $count }
receipt-item-tickets = Tickets at { $price } × { $count }
api-group-seats = Give one of seat_ids, count or all_free. A category goes only with the last two.
customer-unconfirmed-takes-no-notes = This account has not confirmed its address, so it may be a stranger’s. It takes notes and tags once it has. Until then, use Add a customer.
refund-needs-an-operator = This would refund a used ticket, or more than the booking’s terms allow. Ask an operator to do it.
reduction-needs-an-operator = The total would be less than has been paid. Ask an operator to make this change.
desk-full-refund-needs-an-operator = For a full refund, ask an operator.
announcement-guests = { $count ->
    [one] 1 guest has
   *[other] { $count } guests have
} no seats yet, and got no mail about this: { $names }. Tell them yourself.
guests-added-to-records = { $count ->
    [one] 1 guest was added to a record
   *[other] { $count } guests were added to records
} with the same name and address.
guests-accepted-another-date = These accepted another date, and were not seated: { $names }. Invite them again, or enter a new reply.
guests-sum = It is a sum and not a guest. Delete it.
area-has-too-few = { $count ->
    [0] { $area } has no places left.
    [one] { $area } has only one place left.
   *[other] { $area } has only { $count } places left.
}
presale-opens-on = This presale opens on { $time }.
sale-is-by-lottery = Tickets for this date are sold by lottery.

## Every page

save = Save
search = Search
name = Name
person-name = Name
reading = Reading
email = Email
phone = Phone
language = Language
status = Status
seats = Seats
reference = Reference
nothing-found = Nothing found
whats-on = What’s on
sign-in = Sign in
my-bookings = My bookings
account = Account
box-office = Box office
performances = Performances
bookings = Bookings
shows = Shows
halls = Halls
door = Door
links = Links
short-links = Short links
traffic = Traffic
site-status = Status
audit-log = Audit log
unsent-mail = Unsent mail
people = People
api-tokens = API tokens
settings = Settings
copy = Copy
copied = Copied
copy-by-hand = Copy it by hand
print-page = Print
countdown-days = { $days } days
best-any-category = Any
best-party-size = { $count ->
    [one] 1 seat
   *[other] { $count } seats together
}
best-category-and-wheelchair = Category, wheelchair
best-category = Category
best-wheelchair = Wheelchair
best-with-wheelchair = With a wheelchair place
best-seats-together = Best seats together
choose-file-again = Choose the file again.
encoding-shift-jis = Shift_JIS (Excel in Japan)
encoding-windows-1252 = Windows-1252 (Excel in the West)
encoding-label = Encoding
encoding-hint = For a CSV file. Excel’s plain “CSV” is not UTF-8.
next-page = Next page
trouble-forbidden = Not for this account
trouble-not-found = Nothing here
trouble-gone = This link no longer works
trouble-too-fast = A little too fast
trouble-too-large = Too large
trouble-overloaded = A full foyer
trouble-unavailable = A short interval
trouble-internal = Something went wrong
trouble-other = That did not work
trouble-reload-is-safe = Reloading is safe: nothing is booked twice.
trouble-see-whats-on = See what’s on
ticket-cancelled = Cancelled
ticket-qr-label = QR code for { $place }
ticket-checked-in = Checked in { $day } { month }, { $clock }
ticket-zone = Zone
ticket-row = Row
ticket-seat-number = Seat
chart-bar = { $day }: { $amount }
chart-label = { $amount } from { $from } to { $until }
chart-days-and-total = Bars: each day. Line: in all.
chart-each-day = Each day
done-account-deleted = Your account is deleted.
done-address-confirmed = Your address is confirmed.
done-booked = Your seats are booked. A confirmation is on its way by mail.
done-left-list = You have left the waiting list.
done-left-queue = You have left the queue.
done-nothing-chosen = Choose at least one seat on the map first.
done-password-changed = Your password is saved. Any other device is signed out.
done-released = Your seats are released.
done-reset-requested = If that address has an account, a link is on its way to it.
done-retrying = The mail will be tried again in a moment.
done-saved = Saved.
done-discarded = The mail is discarded, and will not be sent.
done-invited = The invitation is on its way.
done-mail-queued = The mail is on its way.
done-moved = The tickets are moved. Their QR codes stay valid.
done-plan-changed = The plan is changed, for every coming performance too.
done-reissued = Saved. The tickets have new QR codes, and the old ones no longer admit anyone. The new ones are mailed if there is an address.
done-no-ticket-ticked = Tick at least one ticket that is not cancelled.
done-reported = Thank you. Staff will look at the link.
done-revoked = The token no longer works.
done-sold = Sold.
done-signed-out = You are signed out.
nav-site = Site
nav-menu = Menu
skip-to-content = Skip to the content
sign-in-to-go-on = You are not signed in, so that was not done. Sign in, and then send it again.
nav-reports = { $count ->
    [one] 1 report
   *[other] { $count } reports
}
nav-many-reports = { $count }+ reports
nav-concerns = Money: { $count } to check
nav-sales = Sales
nav-cash-ups = Cash-ups
nav-attention = Needs attention
nav-seller = Seller
about-seller = About the seller
sale-terms = Terms of sale
privacy-policy = Privacy policy
chart-each-days-total = Each day’s total
seller-bank-account-optional = Bank account (optional)
seller-bank-account-hint = The bank, the branch, the account and its holder. It is printed only on a group’s quote and invoice.
tell-was = The performance of { $time } will not take place then.
group-price = Agreed price a seat
group-price-hint = Leave it empty for the usual prices. A group pays no fees.
group-free-places = Free places
group-free-places-hint = How many of the seats cost nothing, such as the teachers’.
group-seats-one-way = Choose the seats in one way: on the map, by a number, or all that are free.
group-person-note = Contact: { $name }
group-new-title = A group for { $performance }
group-count = Number of seats together
group-count-hint = They are found in neighbouring rows, without wheelchair places. Or choose seats on the map.
group-all-free = All the seats that are free
group-organisation = Organisation
group-organisation-hint = As the name, give the school’s or the firm’s. Its quote and its invoice are made out to it.
group-person = Contact person (optional)
group-terms = Price and deadline
group-deadline = Provisional until
group-deadline-hint = Leave it empty to confirm the booking at once.
group-review = See the seats and the total
group-review-title = Check the group’s booking
group-made-provisional = The provisional booking is made.
group-made-confirmed = The group’s booking is made and confirmed.
group-lapses = The booking is provisional. Unless it is confirmed or paid in full, it lapses on { $time }, and its seats go back on sale.
group-make-provisional = Make the provisional booking
group-confirmed-at-once = The booking is confirmed at once, and does not lapse.
group-make-confirmed = Make the booking
group-will-be-mailed = The group gets a mail about it.
group-will-not-be-mailed = The group has no mail address, so it gets no mail and no reminder.
group-change = Change something
group-title = Group { $reference }
group-confirm-hint = Confirming needs no payment. The tickets then admit, and are mailed if the group has an address.
group-confirm = Confirm the booking
group-to-booking = Payments, tickets and contact details
group-final-count = Final count
group-final-count-label = Seats in all, with the free places
group-see-difference = See what changes
group-done-confirmed = The booking is confirmed.
group-was-confirmed = Nothing was changed: the booking is confirmed already.
group-count-is-same = Nothing was changed: the group has { count-seats } already.
group-count-rises = Up from { $now } to { $new }
group-count-falls = Down from { $now } to { $new }
group-seats-come = The booking gets { count-seats } more, at its agreed price.
group-seats-go = The booking gives up { count-seats }, with no cancellation fee.
group-total-becomes = The total goes from { $old } to { $total }.
group-set-count = Set the count to { $count }
group-see-total = See the new total
group-back = The group
group-seat-used = { $place } (checked in)
group-seat-free = { $place } (free)
group-seats-to-go = Seats to give up
group-count-is-set = The group now has { count-seats }.
paper-title = { $kind ->
    [quote] Quote
   *[invoice] Invoice
}
paper-needs-a-day = Give a date, such as 2027-04-30.
paper-is-current = Nothing was issued: the latest one says just this.
paper-about = It will be for { $total }, and stays as it was issued.
paper-about-again = After a change, issue a new one. It will be for { $total }, and replaces { $number }.
paper-issue = { $kind ->
    [quote] Issue the quote
   *[invoice] Issue the invoice
}
paper-issue-again = { $kind ->
    [quote] Issue a new quote
   *[invoice] Issue a new invoice
}
paper-until = { $kind ->
    [quote] Valid until
   *[invoice] Pay by
}
paper-all = All that have been issued
paper-to = To { $name }
paper-subject = For
paper-subject-tickets = Group tickets: { $performance }
paper-paid = Already paid
paper-due = Left to pay
paper-bank-account = Pay to
paper-replaces = This replaces { $number }.
paper-is-replaced = This is no longer valid: { $number } has replaced it.
paper-is-outdated = The booking has changed since this was issued.
paper-greeting = { $kind ->
    [quote] We are pleased to quote as follows.
   *[invoice] Please pay the following amount.
}
guest-listed = Not invited yet
guest-invited = Invited
guest-declined = Not coming
guest-accepted = Waits for { count-seats }
guest-seated = Seated: { count-seats }
guest-cancelled = Cancelled
guests-title = Guests of { $performance }
guests-none = No guests yet
guests-none-hint = Paste their names, invite them by mail, and seat those who accept from a block.
guests-none-hint-seller = Once an operator has added some, you can enter their replies here.
guests-add = Add guests
guests-paste = Guests, one a line
guests-paste-hint = A name, then any of an address, an affiliation and a number of seats, with tabs or commas between them: Ann Lee, ann@example.com, The Times, 2. A list has up to { $guests } guests, each with up to { $seats } seats. Paste about 200 lines at a time.
guests-add-button = Add to the list
guests-without-reply = No reply
guests-waiting = Waiting for seats
guests-seated = Seated
guest-has-no-address = No mail address
guest-allowance = Invited for
guest-knows-old-start = Invited before the date changed
guests-write = Write the invitation
guests-invite = Invite by mail
guests-to-invite = { $count ->
    [one] 1 guest with an address has
   *[other] { $count } guests with an address have
} not been invited to this date.
guests-block-first = Block seats for them first
guests-choose-block = Choose a block
guests-block-size = { $name } ({ count-seats })
guests-block = From the block
guests-block-hint = Each party sits together where it can, at no charge, and gets its tickets by mail. Wheelchair places are left for you to give by hand.
guests-seat-button = Seat all who accepted
guests-seat = Seat the guests
guests-to-seat = { $guests ->
    [one] 1 guest waits
   *[other] { $guests } guests wait
} for { count-seats }: { $names }.
guests-repeats = On the list already: { $names }.
guests-added = { $count ->
    [0] Nobody was added.
    [one] Added 1 guest.
   *[other] Added { $count } guests.
}
guests-needs-a-block = Choose the block to seat them from.
guests-done-seated = { $count ->
    [0] Nobody was waiting for seats.
    [one] Seated 1 guest.
   *[other] Seated { $count } guests.
}
guests-did-not-fit = These did not fit, and still wait: { $names }.
guests-sit-apart = These could not sit side by side: { $names }.
guests-none-to-invite = Nothing was sent: no guest with an address is left to invite.
guests-send = Send to { $count ->
    [one] 1 guest
   *[other] { $count } guests
}
guests-back = The guest list
guests-words = Your words
guests-words-hint = Up to { $most } characters. The greeting, the date and the link for replying are added.
guests-preview = Preview the mail
guests-words-changed = Nothing was sent, because the invitation was changed after its preview. Check it again.
guests-done-invited = The invitation is on its way to { $count ->
    [one] 1 guest
   *[other] { $count } guests
}.
guest-may-have = Invited for { count-seats }
guest-remove = Take off the list
guest-coming = Coming: { count-seats }
guest-reply = Reply
guest-save-reply = Save the reply
guest-unseat-hint = Either of these cancels the guest’s tickets, tells them so by mail, and gives the seats back to the block.
guest-was-moved = Their tickets are for another date: { $time }.
guest-not-coming = No longer coming
guest-unseat = Unseat, to seat again later
guest-needs-a-reply = Choose whether they are coming.
guest-done-unseated = The guest’s tickets are cancelled, and their seats are given back.
guest-was-not-seated = Nothing was changed: this guest has no seats.
guest-done-removed = The guest is off the list.
guest-was-removed = Nothing was changed: this guest is no longer on the list.
reply-thanks = Thank you for your reply.
reply-is-known = We have this reply from you already.
reply-title = Your invitation
reply-lead = An invitation for { $name }
reply-seats = Seats, with your own
reply-yes = Yes, I will come
reply-no = No, I cannot come
reply-stands-seated = We have { count-seats } for you, and have mailed your tickets. To change or cancel, please get in touch with the box office.
reply-stands-yes = You have accepted, for { count-seats }. Your tickets will follow by mail, and until then you can change your reply.
reply-stands-no = You have told us that you cannot come. You can still change your reply.
reply-stands-cancelled = Your tickets have been cancelled. If you want to come after all, please reply again.
reply-is-wanted = Please tell us whether you can come.
settlement-deposits = The { $amount } that has been paid towards them is left out too.
settlement-left-out = Bookings that are provisional or await payment come to { $amount }, which is left out of the total.

## Running the site

count-dead-letters = { $count ->
    [one] 1 dead letter
   *[other] { $count } dead letters
}
bad-monthly-cost = Give an amount, or leave it empty.
bad-keep-days = Give a number of days from 30 to 36,500.
dead-letters-lead = Mail and other jobs that the worker has given up on.
dead-letters-none = Nothing is stuck
dead-letters-none-hint = Mail that cannot reach its recipient is listed here.
dead-letter-kind = { $kind ->
    [address-changed] address changed
    [booking-confirmed] booking confirmed
    [booking-moved] booking moved
    [booking-resent] booking resent
    [confirm-address] confirm address
    [invite-staff] invite staff
    [performance-cancelled] performance cancelled
    [reset-password] reset password
    [screen-links] screen links
    [seats-changed] seats changed
    [seats-offered] seats offered
    [sweep-denied-hosts] sweep denied hosts
    [tickets-cancelled] tickets cancelled
    [time-changed] time changed
    [waiting-ended] waiting ended
   *[other] { $kind }
}
dead-letter-booking = Open the booking
dead-letter-request = Request { $id }
dead-letter-attempts = { $count ->
    [one] 1 attempt
   *[other] { $count } attempts
}
dead-letter-retry = Try again
dead-letter-discard = Discard
dead-letters-retry = Try all again
dead-letter-queued = Queued
dead-letter-mail = Mail
dead-letter-cause = Why it failed
column-action = Action
settings-language = Site language
settings-language-hint = For anyone whose own language is not known. In Japanese, forms also ask how a name is read.
settings-name = Site name
settings-name-hint = On every page, and the sender of every mail.
settings-currency = Currency
settings-currency-hint = A code such as JPY or EUR. Performances already scheduled keep theirs.
settings-contact = Contact details
settings-contact-hint = At the foot of every page and mail.
settings-keep-days = Days that customers’ details are kept
settings-keep-days-hint = Counted from the performance. Then they are erased for good, and the totals stay.
settings-cost = Monthly cost of running the site
settings-cost-hint = The status page works out the cost per booking from it.
settings-the-language = The language
settings-the-name = The name
settings-the-currency = The currency
settings-the-days = The number of days
settings-the-cost = The cost
settings-the-contact = The contact
traffic-span = { $minutes ->
    [60] Hour
    [1440] Day
   *[other] { $minutes } minutes
}
traffic-lead = Requests accepted and refused, by all apps together. Short links’ redirects are not counted.
traffic-requests = Requests
traffic-callers = Different callers
traffic-refused-because = Refused because
traffic-meaning = What it means
traffic-work = Work
traffic-period = Period
traffic-by-minute = By the minute
traffic-why-refused = Why requests were refused
traffic-refusals = Refusals
traffic-by-work = By kind of work
lane-confirming = Confirming
lane-holding = Holding and cancelling
lane-browsing = Browsing
lane-passwords = Signing in and up
lane-shortening = Making links
lane-staff = Box office and door
traffic-accepted = Accepted
traffic-too-fast = Too fast
traffic-overloaded = Overloaded
traffic-not-their-turn = Not their turn
traffic-outage = Outage
traffic-too-fast-advice = Many requests from a few callers are scripts. Many callers are honest people: tell your administrator.
traffic-overloaded-advice = Honest people were asked to try again. Turn on a waiting room, or let fewer shop at once.
traffic-not-their-turn-advice = A program tried to pass the waiting room. People are sent to the queue instead.
traffic-outage-advice = A part of the site was down. Tell your administrator.
traffic-minute = { $clock }: { $accepted } accepted, { $refused } refused
traffic-time = { weekday } { $clock }
traffic-legend = Grey: accepted. Red, on top: refused.
traffic-chart = Requests by the minute
part-apps = apps
part-worker = worker
part-database = database
part-backup = backup
part-kv = kv
part-cache = cache
part-queue = queue
part-running = { $count } running
part-no-worker = None is running, so no mail is sent
part-kv-holds = Sessions, limits and the queue
part-cache-down = Down. Short links use the database
status-all-well = All is well.
status-ill = Needs attention: { $parts }.
part-separator = {", "}
part-well = Well
part-ill = Needs attention
status-parts = Parts
status-part = Part
status-health = Health
status-requests = Requests, 15 minutes
status-refused = Refused
status-bookings = Bookings, 30 days
status-cost = Cost per booking
status-processes-heading = Processes, since each started
status-processes = Processes
status-process = Process
process-redirects = Redirects
process-lookups = Links found in
process-connections = Connections
process-live-maps = Live maps
database-no-standby = No standby.
database-standbys = Standbys: { $count }, { $seconds } s behind.
database-archiving-fails = Archiving its log fails.
database-lock-waits = { $count ->
    [one] 1 connection
   *[other] { $count } connections
} waiting for a lock
backup-none = None has been taken
backup-age = { $hours ->
    [0] The last was taken within the hour
    [one] The last was taken 1 hour ago
   *[other] The last was taken { $hours } hours ago
}
queue-backlog = { $waiting ->
    [0] 0 jobs waiting
    [one] 1 job waiting, the oldest for { $seconds } s
   *[other] { $waiting } jobs waiting, the oldest for { $seconds } s
}, { $deferred } to be tried later, { $dead_letters } given up on
status-cost-source = From a monthly cost of { $monthly }, which an admin can change under Settings.
status-cost-unknown = To see the cost per booking, an admin enters the monthly cost under Settings.
process-shares = { $slow } over { $milliseconds } ms, { $failed } failed
process-worker = Sends mail, and does the other jobs
process-in-memory = memory { $memory }
process-elsewhere = cache { $cache }, database { $database }
process-busy = { $busy } of { $most } busy
process-since = { $version }, since { $time }
dead-letters-retried = { $count ->
    [one] 1 mail
   *[other] { $count } mails
} will be tried again in a moment.
dead-letter-gone = That mail has been retried or discarded already.
seller-bad-email = Give the seller’s mail address, such as tickets@example.com.
seller-bad-invoice-number = An invoice number is T and 13 digits. Leave it empty if you have none.
settings-reminders = Reminder on the day before
settings-reminders-on = Send it
settings-reminders-off = Do not send it
settings-reminders-hint = Customers get their tickets again, with the doors, the notice and what is due, from 10:00 on the hall’s clock.
settings-the-reminders = The reminder

## The audit log

audit-added-channel = Added a link
audit-added-hosts = Added hosts
audit-became-first-admin = Became the first admin
audit-blocked-seats = Blocked seats
audit-booked = Booked
audit-cancelled-performance = Cancelled a performance
audit-cancelled-tickets = Cancelled tickets
audit-cancelled-with-performance = Cancelled with the performance
audit-changed-categories = Changed the categories
audit-changed-details = Changed the details
audit-changed-link = Changed a link
audit-changed-flags = Switched features
audit-link-listed-as-harmful = Marked a link as malicious, because Google Web Risk lists its target
audit-changed-link-settings = Changed the link settings
audit-changed-performance = Changed a performance
audit-changed-plan = Changed a plan
audit-changed-role = Changed a role
audit-changed-settings = Changed the settings
audit-checked-in = Checked in
audit-created-hall = Created a hall
audit-created-show = Created a show
audit-disabled-account = Disabled an account
audit-discarded-dead-letter = Discarded a dead letter
audit-dismissed-reports = Dismissed reports
audit-edited-show = Edited a show
audit-enabled-account = Enabled an account
audit-imported-links = Imported links
audit-invited-staff = Invited to the staff
audit-issued-token = Issued an API token
audit-moved-tickets = Moved tickets
audit-opened-account = Opened an account
audit-released-block = Released seats
audit-removed-host = Removed a host
audit-renamed-hall = Renamed a hall
audit-resent-mail = Sent the mail again
audit-retried-all-dead-letters = Retried all dead letters
audit-retried-dead-letter = Retried a dead letter
audit-revoked-token = Revoked an API token
audit-scheduled-performance = Scheduled a performance
audit-set-password = Set a new password
audit-undid-check-in = Undid a check-in
audit-field-acts-as = Acts as
audit-field-booking = Booking
audit-field-bookings = Bookings
audit-field-cancelling-until = Cancelling until
audit-field-contact = Contact
audit-field-count-clicks = Count clicks
audit-field-has-password = Has a password
audit-field-password-replaced = Password replaced
audit-field-most-visits = Most visits
audit-field-share = Switch
audit-field-currency = Currency
audit-field-days-that-details-are-kept = Days that details are kept
audit-field-description = Description
audit-field-disabled-by-staff = Disabled by staff
audit-field-email = Email
audit-field-expiry = Expiry
audit-field-forwards-the-query = Forwards the query
audit-field-host = Host
audit-field-hosts = Hosts
audit-field-language = Language
audit-field-limit = Limit
audit-field-minutes = Minutes
audit-field-monthly-cost = Monthly cost
audit-field-name = Name
audit-field-needs-a-confirmed-address = Needs a confirmed address
audit-field-note = Note
audit-field-performance = Performance
audit-field-permanent = Permanent
audit-field-phone = Phone
audit-field-price = Price
audit-field-qr-codes = QR codes
audit-field-reading = Reading
audit-field-reason = Reason
audit-field-reasons = Reasons
audit-field-refuses-single-gaps = Refuses single gaps
audit-field-removed = Removed
audit-field-role = Role
audit-field-sale-closes = Sale closes
audit-field-sale-opens = Sale opens
audit-field-seats = Seats
audit-field-start = Start
audit-field-status = Status
audit-field-tags = Tags
audit-field-target = Target
audit-field-title = Title
audit-field-to = To
audit-field-total = Total
audit-field-waiting-room = Waiting room
audit-field-who-may-make-links = Who may make links
audit-field-other = Other
audit-field-of = { $field } of { $of }
audit-other = Made a change
log-search-hint = Try a name, a reference, a title, a seat such as C-12, or a word such as “blocked”.
log-time-zone = Times are in { $zone }.
log-search = Who, what or which record
log-a-customer = A customer
log-what = What
log-who-and-when = Who and when
log-changes = Changes
log-field = { $field }:{" "}
audit-removed-channel = Removed a link
audit-renamed-channel = Renamed a link
audit-removed-hall = Removed a hall
audit-removed-show = Removed a show
audit-removed-performance = Removed a performance
audit-changed-hall = Changed a hall
audit-changed-address = Changed the address
audit-field-time-zone = Time zone
audit-expired = Let an unpaid booking expire
audit-paid-online = Received a payment online
audit-refunded = Refunded
audit-took-payment = Took a payment
audit-undid-payment = Undid a payment
audit-field-amount = Amount
audit-changed-discount = Changed a discount code
audit-created-discount = Created a discount code
audit-changed-page = Changed a page
audit-changed-seller = Changed the seller’s details
audit-closed-cash-up = Closed a cash-up
audit-dispute-closed = A dispute ended
audit-dispute-opened = A payment was disputed
audit-issued-receipt = Issued a receipt
audit-refund-failed = A refund failed
audit-refunded-by-itself = Money went back online
audit-removed-second-factor = Removed a second factor
audit-set-second-factor = Set up a second factor
audit-resolved-concern = Dealt with something that needed attention
audit-restored-seats = Gave seats back after a late payment
audit-switched-payment = Chose another way to pay
audit-field-address = Address
audit-field-counted = Counted
audit-field-discount = Discount
audit-field-expected = Expected
audit-field-fee = Fee
audit-field-invoice-number = Invoice number
audit-field-on-the-day = Price on the day
audit-field-payment-methods = Ways to pay
audit-field-refunds = Refunds
audit-field-responsible = Person responsible
audit-field-tax-rate = Tax rate
audit-field-text = Text
audit-field-ticket-type = Ticket type
log-automatic = Automatic
audit-sent-message = Wrote to ticket holders
log-anyone = Anyone
log-person = Person
audit-kept-booking = Chose to keep the booking
audit-postponed-performance = Postponed a performance
audit-transferred-performance = Transferred a performance
audit-field-check-ins = Tickets checked in
audit-field-refunds-until = Full refunds until
audit-added-customer = Added a customer
audit-changed-customer = Changed a customer’s record
audit-erased-customer = Erased a customer
audit-exported-customer = Exported a customer’s data
audit-exported-mailing-list = Exported the mailing list
audit-merged-customer = Merged with another record
audit-reassigned-booking = Gave the booking to another customer’s record
audit-told-customers-apart = Marked a similar record as someone else’s
audit-undid-merge = Undid a merge
audit-changed-group = Changed a group’s terms
audit-changed-guest-list = Changed the guest list
audit-confirmed-group = Confirmed a provisional booking
audit-added-tickets = Added tickets
audit-entered-reply = Entered a guest’s reply
audit-invited-guests = Invited guests
audit-issued-invoice = Issued an invoice
audit-issued-quote = Issued a quote
audit-field-bank-account = Bank account
audit-field-deadline = Deadline
audit-field-guests = Guests
audit-added-webhook = Added a webhook
audit-removed-webhook = Removed a webhook
audit-field-events = Events
audit-handed-on = Handed a ticket on
audit-took-ticket-back = Took a ticket back
audit-admitted-in-error = Admitted offline in error
audit-credited-booking = Changed whom a booking counts for
audit-imported-bookings = Imported bookings
audit-renewed-cast-page = Renewed a cast member’s private page
audit-field-takes-guests = Booking without an account
audit-field-allows-handing-on = Handing tickets on

## Reading files

on-line = Line { $line }: { $fault }
quoted = “{ $text }”
unknown-encoding = Give the encoding as utf-8 or shift_jis.
file-is-a-workbook = The file is a workbook, and not text. Save it as CSV.
set-the-encoding = Set the encoding option to the one that the file was saved in: Excel in Japan saves Shift_JIS (shift_jis), and most other programs UTF-8 (utf-8).
line-in-another-encoding = Line { $line } is not { $encoding } text. { set-the-encoding }
file-in-another-encoding = The file is not { $encoding } text. { set-the-encoding }
file-empty = The file is empty.
line-too-long = Line { $line } is longer than { $max } KB. Are line breaks or a closing quotation mark missing?
file-not-csv = The file is not CSV: { $cause }.
workbook-old-or-locked = The file is not an xlsx workbook: it is in the older xls format, or has a password. Save it as plain xlsx.
two-sheets-hold-a-list = The sheets “{ $first }” and “{ $second }” both hold a list. Put it all on one sheet.
sheet-too-much-text = The sheet holds more than { $max } MB of text.
file-not-xlsx = The file is not an xlsx workbook: { $cause }.
workbook-too-intricate = The workbook has too many texts, styles or sheets to open. Save the list alone, or as CSV.
workbook-too-large = The workbook unpacks to more than { $max } MB.
further-columns = all after the { $last }th
column-twice = “{ $first }” and “{ $second }” could each be the { field-noun } column. Rename one.
column-names = “{ $name }” (or “{ $other }”)
both-columns = { $first } and { $second }
no-header = No header was found. One of the first { $lines } lines must name the columns { $columns }.
cell-runs-on = A cell runs on into the next lines. Is a closing quotation mark missing?
cell-beyond-headings = “{ $cell }” stands beyond the last heading. Put quotation marks around a cell that has a “{ $separator }” in it.
plan-file-kind = Choose a .json, .csv or .xlsx file.
unnamed-zone = Main
unnamed-category = Standard
numbered-zone = Zone { $number }
pretix-labels-unread = These labels were not read: { $labels }. Tickets name a seat by its zone, row and number, so put the words there.
file-not-pretix = This is not a pretix plan: { $cause }.
cell-became-a-date = Excel has made a date of the { field-noun }. Format that column as text and type it again.
cell-became-a-number = Excel has made the number “{ $cell }” of the { field-noun }. Format that column as text and type it again.
cell-has-no-value = The { field-noun } is “{ $cell }”, which stands for a missing value.
cell-is-a-sum = “{ $cell }” is a sum and not a seat. Delete that line.
label-runs-on = The { field-noun } runs on into the next lines. Is a closing quotation mark missing?
column-partly-filled = “{ $heading }” is filled in for some seats and not for others. Fill it down.
seat-list-mark = { $mark }
seat-list-heading = { $column }
columns-unread = These columns were not read: { $columns }.
seat-repeated = { $place } is already on line { $first }.
seat-repeated-columns-unread = { seat-repeated } { columns-unread } If one tells the seats apart, name it floor, zone, area, section or block.
no-zone-column = There is no zone column, so every seat is in “{ $zone }”.
no-category-column = There is no category column, so every seat is “{ $category }”.
marks-perhaps-unread = { columns-unread } If one marks wheelchair places, name it mark or 属性.
coordinate-missing = The { $axis } is missing. Give x and y for every seat, or for none.
coordinate-ambiguous = The { $axis } “{ $cell }” could have a decimal comma or a thousands separator. Write it without the comma.
coordinate-not-a-number = The { $axis } “{ $cell }” is not a plain number.
mark-unknown = The mark “{ $cell }” is not wheelchair, companion or restricted view.

## Short links

link-expiry-past = The expiry is in the past.
alias-taken = The alias “{ $alias }” is taken.
own-host-denied = “{ $host }” cannot be denied: that would stop every link to this site, { $own }, and so every poster.
host-draft-replaced = You have entered other hosts since, so these were not denied. Enter them again.
link-stale = The link has been changed since you read it. Read it again first.
link-time-in-utc = { $time } UTC
no-host-given = There is no host here.
not-a-host = Line { $line }: “{ $word }” is not a host name, such as example.com.
too-many-hosts = Add at most { $most } hosts at once.
alias-too-short = Aliases of one or two letters are reserved for imported links.
alias-invisible = An alias cannot have { $letter }, which does not show by itself.
alias-bad-letter = An alias can have letters, digits, “-” and “_”, but not “{ $letter }”.
alias-length = An alias has 1 to { $most } characters.
alias-reserved = “{ $alias }” is reserved for this site’s own pages.
alias-underscore = Aliases that start with “_” are reserved.
link-active = Active
link-disabled = Disabled
link-malicious = Malicious
unknown-link-status = A link is active, disabled or malicious.
link-expiry-years = An expiry is between the years 1970 and 9999.
link-too-many-tags = A link can have at most { $most } tags.
target-no-scheme = Give the whole address, starting with https://.
target-no-host = This is not a web address: empty host.
target-bad-port = This is not a web address: invalid port number.
target-bad-host = This is not a web address: invalid host name.
target-scheme = Only http and https addresses can be shortened, not “{ $scheme }:”.
target-has-password = An address with a user name or a password in it cannot be shortened.
target-too-long = An address can be at most { $most } bytes long.
target-host-too-long = This is not a web address: its host name is too long.
target-is-short = This is already one of our short links.
target-scheme-twice = This is not a web address: it has “http://” or “https://” twice.
target-host-sign = This is not a web address: a host name cannot have “{ $sign }” in it.
target-host-dot = This is not a web address: its host name has a dot too many.
allow-list = Allow list
deny-list = Deny list
host-not-allowed = This site does not make links to { $host }.
link-makers-staff = Staff only
link-makers-confirmed = Staff and confirmed accounts
link-makers-anyone = Anyone, signed in or not
link-settings-stale = Someone changed these settings just now, so yours were not saved. Save them again.
cell-time-clocks-change = “{ $cell }” is skipped or repeated when the clocks change. Give its offset.
cell-not-a-time = “{ $cell }” is not a time such as 2027-04-01T19:00:00+09:00.
cell-day-or-month = “{ $cell }” may have the day or the month first. Put the year first.
import-host-not-allowed = The host is not allowed
import-too-many-links = One file can have at most { $most } links. Split it.
import-too-much-text = One file can have at most { $most } MB of addresses, titles and tags. Split it.
import-code-on-line = The code “{ $code }” is already on line { $line }.
import-code-twice = The code is in the file twice
import-code-taken = The code is taken
import-this-code-taken = The code “{ $code }” is taken.
import-exact-spelling = “{ $code }” works only when it is spelt exactly so.
import-twin = Another link has the code in another case
import-bad-code = The code cannot be used
import-name-and-fault = “{ $name }”: { $fault }
import-no-code = There is no code or short link.
import-bad-address = The address cannot be used
import-bad-expiry = The expiry cannot be read
import-bad-option = The status or an option cannot be read
import-expiry-fault = The expiry { $fault }
cell-in-the-future = “{ $cell }” is in the future.
cell-not-a-count = “{ $cell }” is not a whole number.
cell-bad-tags = “{ $cell }” has too many tags, or one that is too long.
cell-title-too-long = “{ $cell }” goes on for more than { $most } characters.
import-without-date = The date of creation was left out
import-without-clicks = The number of clicks was left out
import-without-tags = The tags were left out
import-title-cut = The title was cut
cell-bad-link-status = The status “{ $cell }” is not active or disabled.
cell-not-a-flag = “{ $cell }” under { $column } is not true or false.
link-column-code = code
link-column-short-url = short_url
link-column-url = url
link-column-title = title
link-column-tags = tags
link-column-status = status
link-column-permanent = permanent
link-column-forward-query = forward_query
link-column-expires-at = expires_at
link-column-created-at = created_at
link-column-clicks = clicks
link-column-password-hash = password_hash
link-column-max-visits = max_visits
link-column-visits-used = visits_used
cell-not-a-password-hash = The password’s hash is not one that Zaseki exported. Empty the cell, and set the password after the import.
link-password = Password
link-password-hint = Visitors must type it before they go on. At least 8 characters. It cannot be shown again.
link-new-password = New password
link-new-password-hint = This link has a password. Leave this empty to keep it.
link-password-again = Type the password again. It was not kept while you signed in.
link-password-is-blank = The password is blank. For a link without one, leave it out, or send null to remove it.
link-password-changed-meanwhile = The password was changed after you opened this page, so nothing was saved. Save again to replace it.
link-remove-password = Remove the password
link-password-set-and-removed = Either type a new password or remove the password, not both.
link-max-visits = Most visits
link-max-visits-hint = After that many, the link stops. Leave it empty for no limit.
link-visits-used = { $used } of its { $most } visits are used.
link-cap-out-of-range = The most visits must be from 1 to { $most }.
link-used-up = Used up
link-is-used-up = This link has been opened as many times as it allows.
link-wrong-password = That is not this link’s password.
link-gate = Open this link
link-gate-needs-password = Type the password that you were given with this link.
link-gate-is-capped = This link can be opened only a limited number of times. Opening it uses one.
link-open = Open
link-target-is-listed = Google Web Risk lists this address as possibly harmful, so a link cannot lead to it.
only-staff-make-links = Only staff can make links on this site.
link-resend-confirmation = Send the link again
link-target = Long address
link-options = Alias, password and more
link-alias = Alias
link-alias-hint = What follows { $host }/. Empty: a random code.
shorten = Shorten
denial-stops-nothing = This stops no link that works now.
denial-stops = This stops { count-links }: { $codes }.
denial-may-stop-more = There was no time to count every link, so it may stop more.
deny-these-hosts = Deny these hosts?
link-settings = Link settings
denial-hint = No link can then lead to them or their subdomains. Removing a host from the list brings its links back.
deny-hosts = Deny
denial-leave = Leave the list as it is
all-links = All links
no-links-yet = No links yet
import-from-another-shortener = Import them from another shortener
no-link-found = No link found
no-link-found-hint = Try part of its code, its address, its title or a tag.
no-link-found-yet = No link found so far
no-link-found-yet-hint = There are too many links to search at once. Go to the next page to search older ones.
link-heading = Link
link-tags = Tags
link-clicks = Clicks
link-search = Code, address, title or tag
links-tagged = Tagged “{ $tag }”.
links-show-all = Show all
links-export = Export CSV
my-links = My links
links-import-tab = Import
abuse-reports = Abuse reports
link-title = Title
link-tags-hint = Separated by commas.
link-expires = Expires
link-expires-hint = In { $zone }. Empty: never.
link-forward-query = Pass the visitor’s query on to the target
link-permanent = Redirect permanently (301)
link-host-denied = Host denied
link-disabled-by-staff = Disabled by staff
link-expired = Expired
clicks-direct = Direct or unknown
clicks-none = No click has been counted here in the last 90 days. Clicks appear a few seconds after they happen.
clicks-referrers = Referring sites
clicks-devices = Devices
clicks-by-people = People
clicks-by-bots = Bots and previews
device-desktop = Desktop
device-phone = Phone
device-tablet = Tablet
device-bot = Bot
link-locked-by-denial = Staff have denied the host that it leads to. Only they can change it.
link-locked-as-malicious = Staff have marked it malicious. Only they can change it.
link-details = Details
link-leads-to = Leads to { $target }
link-permanent-short = Redirect permanently
link-forward-query-short = Pass the query on
link-enable = Enable
link-disable = Disable
link-mark-malicious = Mark as malicious
report-a-link = Report a link
report-reason = What is wrong with it?
report-reason-hint = Phishing, malware, spam or anything else that staff should know.
report-send = Send the report
no-abuse-reports = No reports
no-abuse-reports-hint = Anyone can report a link from its preview: add + to its address.
reported-link-moved = It has been changed since, and now leads to { $target }
reported-target = Reported while it led to
reports-waiting = Dismissing these brings up { $more ->
    [one] 1 more report
   *[other] { $more } more reports
}.
link-no-owner = No owner
link-owner = Owner: { $owner }
reports-dismiss = Dismiss { $count ->
    [one] 1 report
   *[other] { $count } reports
}
import-links = Import links
import-links-file = CSV or xlsx file
import-links-hint = Our own export, or one from Shlink, Dub, YOURLS or Bitly. Each link keeps its code.
import-links-submit = Import
import-summary = Imported { count-links }. Already here: { $already_here }. Not taken: { $refused }.
import-columns-not-read = These columns were not read: { $columns }.
import-not-taken = Not taken
import-taken-with-notes = Taken without a detail
import-cause = { $cause } ({ $count })
import-lines = Lines { $lines }.
import-line = Line
import-why = Why
no-such-link = There is no such link or page. Check the address for a slip.
link-has-expired = This link has expired.
link-is-disabled = This link has been disabled.
link-is-malicious = This link has been disabled, because it led somewhere harmful.
link-exactly = Exactly:
link-preview = Where this link leads
link-go = Go there
report-this-link = Report this link
link-makers = Who may make links
link-makers-hint = People take a link on your domain, such as /refund, to be yours.
link-other-switches = Switch making links, counting clicks and screening on or off
find-a-host = Find a host
deny-list-hint = No link can lead to these hosts or their subdomains.
allow-list-hint = If it has any host, new links can lead only to these, their subdomains and this site.
add-hosts = Add hosts
add-hosts-to = To the
add-hosts-hint = Before a host is denied, you see how many links that stops.
hosts = Hosts
hosts-hint = One a line. A page’s whole address stands for its host.
hosts-file = Or a blocklist file
hosts-file-hint = A hosts file, or one host a line.
add-hosts-submit = Add
hosts-all-shown = { $total ->
    [0] None is listed
    [one] 1 host
   *[other] { $total } hosts
}.
hosts-first-shown = { $total } hosts, of which the first { $shown } are shown.
remove-host = Remove
choose-link-makers = Choose who may make links.
your-short-link = Your short link
link-manage = Edit it, and see its clicks
shorten-another = Shorten another
link-qr = QR code for { $text }
link-qr-svg = QR as SVG
link-qr-png = QR as PNG
host-lists = Host lists
link-made = The link is made.
reported-before = You have sent this report already. Staff will look at the link.
reports-answered-before = Those reports had been answered already.
reports-dismissed = Dismissed { $count ->
    [one] 1 report
   *[other] { $count } reports
}.
clicks-partly-counted = Only the clicks of { $share }% of visitors are being counted.
clicks-not-counted = Counting is switched off, so new clicks do not appear here. An admin can switch it on under Features.
clicks-imported = The total includes { $count ->
    [one] 1 click
   *[other] { $count } clicks
} from before the link was imported. An import brings no days, sites or devices.
link-now-active = { $link } is enabled.
link-now-active-but-expired = { $link } is enabled, but it has expired. Change its expiry to make it work again.
link-now-disabled = { $link } is disabled.
link-now-malicious = { $link } is marked as malicious.
link-changed-before-enabling = The link was changed while you had it open, so it was not enabled. Check it, and enable it again.
hosts-denied = Denied { $count ->
    [one] 1 host
   *[other] { $count } hosts
}.
hosts-allowed = Allowed { $count ->
    [one] 1 more host
   *[other] { $count } more hosts
}.
hosts-listed-before = Nothing was added: the list has those hosts already.
host-removed = Removed { $host }.
host-removed-with-links = Removed { $host }, which brought back { $count ->
    [one] 1 link
   *[other] { $count } links
}.
host-removed-links-follow = Removed { $host }. Its links are being brought back in the background.
host-not-listed = That host is no longer on the list.
no-hosts-to-deny = No hosts are waiting to be denied.

## Accounts

people-invite-door = Door: checks tickets in
people-invite-operator = Operator: runs the box office
people-invite-admin = Admin: also people and settings
people-none = Nobody found
people-none-hint = Try part of a name or an address.
people-person = Person
people-role = Role
people-lead = The staff. Search to find a customer’s account too.
people-search = Name or address
people-invite = Invite staff
people-send-invitation = Send the invitation
people-enable = Enable
people-disable = Disable
people-you = This is you
people-role-of = Role of { $name }
people-change-role = Change
people-disabled = Disabled
people-unconfirmed = Not confirmed
token-account = { $name } ({ $role })
token-stopped = Stopped
token-acts-as = Acts as
token-issued = Issued
token-revoke = Revoke
tokens-none = No tokens yet
tokens-none-hint = Issue one for each program that uses the API.
tokens-lead = For programs. Send one as “Authorization: Bearer” and the token.
tokens-openapi = OpenAPI document
token-copy-now = Copy this token now. It is not shown again:
token-new = Issue a token
token-purpose = What it is for
token-acts-as-hint = It can do whatever that account can. Another’s token stops when you stop being an admin.
token-issue = Issue the token
token-issued-already = “{ $name }” was issued already, and cannot be shown again. If you did not copy it, revoke it and issue it anew.
confirmation-sent-enough = We have sent this link several times, and each works for a week. Look in your junk mail.
email-invalid = Give a mail address, such as name@example.com.
email-not-ascii = Mail cannot reach this address. Before the @, use only the letters a to z, digits and signs.
email-stray-dot = Mail cannot reach an address with two dots in a row, or a dot at its start or before its @.
email-without-ending = The end of this address is missing. It needs one such as .jp or .com.
site-has-admin = This site already has an admin.
mailed-link-spent = This link has expired or was already used.
password-length = A password needs { $min } to { $max } characters.
wrong-current-password = This is not your current password.
email-taken = There is already an account with this address.
choose-staff-role = Choose a staff role.
already-on-staff = This address is on the staff already, or disabled. Change it in the list.
disabled-cannot-be-invited = A disabled account cannot be invited to the staff. Enable it first.
ask-another-admin = Ask another admin to change your own account.
closing-is-staff = A staff account cannot be deleted. Ask an admin to make it a customer’s first.
closing-has-bookings = You have { count-bookings } still to come. Cancel first, or come back after the performance.
deleted-account = Deleted account
your-account = Your account
address-is-confirmed = Confirmed
address-is-unconfirmed = Not confirmed yet
send-link-again = Send the link again
sign-out = Sign out
change-your-password = Change your password
current-password = Current password
new-password = New password
change-password = Change password
your-data = Your data
download-your-data = Download it
delete-your-account = Delete your account
closing-keeps-links = Your { $count ->
    [one] 1 short link
   *[other] { $count } short links
} will go on working, in the care of the box office.
closing-erases = This erases your name, address and password, takes you off any earlier booking and waiting list, and frees any seats held for you. It cannot be undone.
password = Password
delete-my-account = Delete my account
reset-your-password = Reset your password
reset-lead = We will mail you a link to choose a new one.
send-reset-link = Send the link
password-hint = At least { $min } characters.
own-reading-hint = Optional. How your name is read in kana, if it has such a reading.
own-phone-hint = Optional. In case the box office needs to reach you.
save-and-sign-in = Save and sign in
set-up-title = Set up your box office
set-up-lead = This account becomes the site’s first admin.
set-up-submit = Create the admin
sign-in-to-hold = Sign in to hold your seats. Your choice is kept.
sign-in-to-queue = Sign in to take your place in line.
sign-in-for-tickets = Sign in to see your tickets.
sign-in-welcome = Welcome back.
forgot-your-password = Forgot your password?
new-here = New here?
create-an-account = Create an account
sign-up-lead = Your tickets are kept here, and sent to this address.
sign-up-submit = Create account
been-here-before = Been here before?
address-changed-too-often = An address can be changed only { $count } times in a week. The box office can correct the one on a booking.
address-mailed-too-often = This address has been sent too many links this week. Give another, or try again in a week.
address-on-too-many-lists = An address that is not confirmed yet can be on only a few waiting lists. Leave { $count } of yours first.
address-now = Your account’s address is { $email }.
change-your-address = Change your address
new-address = New address
change-address = Change address
address-change-touches = You sign in with the new address from now on, and we mail it a link to confirm it. Your tickets get new QR codes: those that you were mailed, or have printed, stop working.
address-changed = Your address is now { $email }. A link to confirm it is on its way.
address-changed-codes = { $count ->
    [one] Your ticket has a new QR code.
   *[other] Your { $count } tickets have new QR codes.
} Tickets for coming performances are mailed again once you have confirmed it.
address-is-that-already = That is your address already.
confirmation-sent = We have sent you a new link, at { $email }.
address-confirmed-already = Your address is confirmed already.
confirmation-title = Confirm your address
confirmation-question = Is { $email } the address that you gave for your account here?
confirmation-not-you = If not, close this page. Confirming lets that account see the bookings made with this address.
confirmation-dead = This link does not work
confirmation-dead-why = It is more than a week old, was cut short, or went to an address that the account no longer has.
confirmation-dead-sign-in = Sign in, and we can send you a new one.
confirmation-go-on = Continue
password-saved-already = Your password is saved already.
profile-the-name = The name
profile-the-reading = The reading
profile-the-phone = The phone number
back-to-sign-in = Back to signing in
account-opened = Your account is open. A link to confirm { $email } is on its way.
account-open-already = You have this account already, and are signed in.
token-revoked-already = That token was revoked already.
invited-just-now = The same invitation went a moment ago, so no second one was sent.
account-disabled = The account is disabled, and signed out everywhere.
account-enabled = The account can be used again.
profile-the-language = The language
second-factor = Second factor
second-factor-lead = With it, signing in needs a code from an app on your phone as well as your password.
second-factor-required = This site takes money online, so refunds and settings need a second factor. Set one up on your account first.
second-factor-scan = Scan this with an authenticator app, and type the code that it shows.
second-factor-qr = QR code for an authenticator app
second-factor-or-type = Or type this key into the app:
second-factor-code = Code
second-factor-set-up = Set up a second factor
second-factor-is-set-up = Your second factor is set up. You are signed out everywhere else.
second-factor-is-on = Your second factor is on
second-factor-codes-left = { $count ->
    [one] 1 recovery code is
   *[other] { $count } recovery codes are
} left.
second-factor-keep-codes = Keep them somewhere safe now: they are shown for only ten minutes. Each signs you in once without the app.
second-factor-go-on = Go on
second-factor-replace = Move to another phone, or get new recovery codes
second-factor-enter = Enter your code
second-factor-enter-lead = Give the code that your authenticator app shows.
second-factor-lost-hint = Without the app, type one of your recovery codes, or ask an admin.
second-factor-wrong-code = That code is not right. Check that your phone’s clock is.
second-factor-code-used = That code has been used. Wait for the app’s next one.
second-factor-remove = Remove second factor
second-factor-removed = Removed their second factor. They can sign in with the password, and set up a new one.
closing-is-paying = One of your bookings is waiting for its payment. Pay or cancel it first.
closing-is-owed = Money is still to be paid back to you. Come back once it has been, or ask the box office.
legal-translation-alone = Write the text itself too. It is shown to readers whose language has no translation.
receipt-title = Receipt
receipt-refund-title = Refund statement
receipt-has-no-money = There is no longer any money to issue this for.
receipt-booking-erased = The customer’s details have been erased from this booking, so nothing more can be issued for it.
receipt-issued-meanwhile = A copy has been issued since you opened this page. Look at it before you issue another.
receipt-total-changed = The amount has changed to { $total }, so nothing was issued.
receipt-too-many-copies = It has been issued { $most } times. Ask the box office for another copy.
receipt-item-fees = Fees
receipt-item-ticket = { $place } ({ $kind })
receipt-item-discounted-ticket = { $place } ({ $kind }, after a discount)
receipt-item-not-paid = Less what has not been paid
receipt-item-other-payment = Other money received
receipt-item-not-refunded = Less what is not part of this refund
receipt-item-other-refund = Money paid back
receipt-done-issued = It has been issued. You can print it, or save it as a PDF.
receipt-was-issued = It had been issued already, so no second copy was made.
receipt-refund-failed = That refund failed, so it has no statement.
receipt-nothing-paid = Nothing has been paid for this booking, so no receipt can be issued.
receipt-about = The receipt is for the { $total } that has been paid.
receipt-about-refund = The statement is for a refund of { $total }.
receipt-about-again = To change the name or bring it up to date, issue it again. The new copy is for { $total }, and is marked as a reissue.
receipt-about-part = The { $due } that is still due is not part of it.
receipt-issue = Issue the receipt
receipt-issue-refund = Issue the statement
receipt-issue-again = Issue it again
receipt-name = Made out to
receipt-name-hint = A person or a company, in up to 100 characters.
receipt-date = Date
receipt-amount = Amount
receipt-method = Method
receipt-document = Document
receipt-refunds = Refunds
receipt-refunds-hint = Refunds are not taken off the receipt. Each has a statement of its own.
receipt-is-invoice = Qualified invoice
receipt-is-return-invoice = Qualified return invoice
receipt-reissue = Reissue
receipt-to = To { $name }
receipt-paid-by = Paid
receipt-refunded-by = Paid back
receipt-handover = { $date } · { $method } · { $amount }
receipt-number = Number
receipt-issued-on = Issued
receipt-for = For
receipt-for-tickets = Tickets: { $performance }
receipt-sold-on = Date of sale
receipt-repeats = This covers money that is also on { $numbers }. Count it only once.
receipt-is-outdated = Since this was issued, some or all of its money has been taken back or moved to another booking.
receipt-invoice-number = Registration number { $number }
receipt-we-received = We have received this amount, with thanks.
receipt-we-refund = This amount is refunded to you.
receipt-item = Item
receipt-rate = Tax rate
receipt-total = Total
receipt-taxed-at = At { $rate }
receipt-with-tax = With tax
receipt-tax = Of which tax
seller-lead = These details are public, and appear on receipts. Customers cannot pay online until they are filled in.
seller-name = Seller’s name
seller-name-hint = The legal name of the company or person who sells the tickets.
seller-responsible = Person responsible
seller-address = Postal address
seller-invoice-number = Invoice registration number
seller-invoice-number-optional = Invoice registration number (optional)
seller-invoice-number-hint = Only in Japan: T and 13 digits. With it, receipts are qualified invoices.
seller-pages = Public pages
legal-edit = Edit “{ $page }”
legal-not-public-yet = This page is public once the seller’s details are filled in.
legal-text-is-added = Your text follows the seller’s details and the site’s own account of prices, paying, delivery and cancelling.
legal-text-replaces = While there is no text, the page only says how this site works.
legal-look = See the page
legal-text = Text
legal-the-text = The text
legal-text-hint = Plain text, up to { $most } characters in each language. An empty line starts a new paragraph.
legal-translations-hint = A reader whose language has no translation sees the text above.
legal-no-terms = The seller has not published terms of its own. This is how buying on this site works.
legal-no-policy = The seller has not published a policy of its own. This is what this site does with your details.
legal-enquiries = Enquiries
legal-prices = Prices
legal-prices-are = Each performance’s page shows its prices. They include any tax.
legal-fees = Other charges
legal-fees-are = Where a performance has a fee for each ticket or order, it is shown with the prices, and is part of the total that you see before ordering.
legal-paying = How and when to pay
legal-paying-is = The ways to pay for a performance are shown before you order.
legal-pay-by-card = By card: within { $minutes } minutes of ordering.
legal-pay-at-konbini = At a convenience store: get a payment number within { $minutes } minutes of ordering, and pay by the date that it shows, at most { $days } days later.
legal-pay-at-door = At the door: on the day of the performance.
legal-pay-or-expire = An order to be paid online expires if it is not paid in time.
legal-delivery = Delivery
legal-delivery-is = Tickets are electronic. They appear on your booking’s page as soon as it is confirmed, which for an order paid online is when the payment arrives.
legal-cancelling = Cancelling and refunds
legal-cancelling-is = Each performance has its own deadline for cancelling and its own terms for refunds, which may be a fee or no refund. They are shown before you order. Until the deadline, you can cancel on your booking’s page. If a performance is cancelled, what you paid for it is refunded.
legal-data = What is kept
legal-data-is = Your name and mail address, any reading and phone number that you give, your bookings, payments, receipts and lottery entries, and the name and any address of a friend whom you hand a ticket to. Cookies keep you signed in, and remember your language, a presale code, and the bookings that you make without an account.
legal-keeping = For how long
legal-keeping-is = Your details are erased from a booking { $days } days after its performance. Its seats and amounts stay in the books. Your account stays until you delete it.
legal-your-data = Seeing and deleting it
legal-your-data-is = On your account’s page you can download your data, change it, and delete the account.
legal-provider = Paying online
legal-provider-is = Stripe takes online payments, and is given your mail address and what you are paying for. Card numbers never reach this site.
door-sold-outside = Sold by an outside seller
news-title = News
news-wanted = Send me news of coming shows
news-hint = You can change this at any time. Mail about your own bookings is sent either way.
news-after-confirmation = News begins once you have confirmed your address.
news-save = Save my choice
closing-erases-record = The box office’s notes about you and your consent to news go too, and so does your name on any booking that it made for you.

## Halls and plans

seat-mark = { $mark ->
    [wheelchair] Wheelchair place
    [companion] Companion seat
   *[restricted_view] Restricted view
}
plan-lacks-category = The hall has no category “{ $name }”. It has: { $known }.
plan-has-no-seats = The plan has no seats.
plan-seat-twice = { $place } is in the plan twice.
plan-over-limit = A hall can have at most { $limit } { $things }.
plan-fault-at-seat = { $place }: { $fault }
plan-position-too-far = The position is too far out to draw.
plan-seats-overlap = These seats lie on top of another seat: { $hidden }.
plan-same-colour = The categories “{ $other }” and “{ $name }” have the same colour.
plan-twins-in-zone = { $pair } in { $zone }
plan-twins-in-row = { $pair } in { $zone }, row { $row },
plan-twins = “{ $other }” and “{ $name }”
plan-spelt-apart = { $pair } are two { $kind }. If they are meant as one, spell them alike.
plan-more-spelt-apart = The same goes for { $more ->
    [one] 1 more pair
   *[other] { $more } more pairs
} of { $kind }.
plan-stage = STAGE
plan-shape-too-large = A shape in the plan is too large or too intricate to draw.
blueprint-too-many-zones = A hall can be built from at most { $max } zones. For more, import a file.
blueprint-too-many-aisles = { $zone }: a zone can have at most { $max } aisles.
blueprint-empty-zone = { $zone }: it needs at least one row and one seat.
blueprint-aisle-outside = { $zone }: an aisle must lie between two seats of the front row.
blueprint-too-curved = { $zone }: the curve can be at most 120 degrees.
blueprint-past-iroha = { $zone }: いろは has only 47 labels.
plan-row-exists = { $zone } already has a row { $label }.
plan-lacks-zone = The hall has no such zone.
category-and-mark = { $category }, { $mark }
plan-media-type = Send the plan as application/json, text/csv or { $xlsx }.
hall-name = Name of the hall
hall-time-zone = Time zone
how-to-select-seats = Click seats, drag over them, or click a row’s label.
plan-category = Category
hall-summary = { count-seats } · { $time_zone }
no-mark = No mark
hall-removes-seats = This removes { count-seats } from the hall and from all its coming performances.
hall-categories-are-a-start = These categories are only the starting point for shows that get their first date here later. For a show that has dates, change them on its own page.
hall-yes-remove = Yes, remove them
hall-yes-change = Yes, change them
hall-export-json = Export JSON
hall-export-csv = Export CSV
hall-replace = Replace from a file
set-category = Set category
plan-mark = Mark
set-mark = Set mark
hall-remove-seats = Remove seats
hall-add-row-behind = Add a row behind
hall-row-label = Its label
hall-add-row = Add the row
replan-touches = This changes { count-seats } that customers have. Each customer is mailed once.
replan-unreached = For { count-seats } there is no address, so tell them yourself.
replan-repaints = The new category of { count-seats } is only for shows that get their first date here later. Those that have dates keep their own categories.
replan-seats-of-customers = Seats that customers have
replan-column-customer = Customer
replan-column-seat = Seat
replan-column-change = Change
replan-held-and-removed = Held, and removed
replan-no-address = No address
build-a-hall = Build a hall
hall-preview = Preview of the hall
build-a-hall-lead = Zones stand one behind the other. Afterwards you set categories and marks on the map.
hall-add-zone = Add a zone
hall-update-preview = Update the preview
hall-save = Save the hall
plan-not-saved-yet = { count-seats }. Nothing is saved yet.
plan-replacement = In { $hall } and its coming performances, this adds { $added }, changes { $changed } and removes { $removed }.
plan-check = Check the plan
plan-replace = Replace the plan
plan-choose-another-file = Choose another file
plan-formats = A pretix plan (JSON), or a seat list (CSV or xlsx) with the columns zone, row, seat and category, and if you have them x, y and mark (for wheelchair places). ゾーン, 列, 番号, 席種 and 属性 work too.
import-a-plan = Import a plan
import-a-plan-lead = You see it drawn before anything is saved.
plan-file = Plan file
plan-preview = Preview
hall-seat-count = Seats
no-halls-yet = No halls yet
no-halls-yet-hint = Build one from its rows, or import a pretix plan or a seat list.
halls-column-hall = Hall
rows-by-letter = A, B … Z, AA
rows-by-number = 1, 2, 3
rows-by-iroha = い, ろ, は
numbered-from-left = Left to right
numbered-from-right = Right to left
numbered-odd-left = Odd left, even right
numbered-odd-right = Even left, odd right
zone-usual-first = Stalls
zone-usual-second = Balcony
plan-zone = Zone
zone-name = Zone name
zone-rows = Rows
zone-front-seats = Seats in the front row
zone-widening = Widening
zone-widening-hint = Extra seats at each end of the back row.
zone-aisles = Aisles after seats
zone-aisles-hint = Counted from the left, such as 5, 15.
zone-curve = Curve
zone-curve-hint = 0 is straight, 120 the most.
zone-numbering = Seat numbers
zone-row-labels = Row labels
zone-skip = Labels to skip
zone-skip-hint = 2 starts at row C.
zone-remove = Remove this zone
zone-not-a-number = { $zone }: “{ $text }” is not a whole number from 0 to 65,535.
rename = Rename
the-name = The name
the-time-zone = The time zone
remove-hall = Remove the hall
remove-show = Remove the show
remove-performance = Remove the performance
removal-removes = This removes “{ $name }”.
removal-prices-and-blocks = Its prices and blocks go with it.
removal-disables-links = It disables { $count ->
    [one] 1 short link
   *[other] { $count } short links
}, also where printed.
removal-customers = { $count ->
    [one] 1 person loses
   *[other] { $count } people lose
} held seats or a place on the waiting list, and nobody is mailed.
removal-dates = { $count ->
    [one] 1 date goes, with its
   *[other] { $count } dates go, with their
} prices and blocks:
removal-keep = Keep it
removed = Removed “{ $name }”.
removed-already = That is gone already, so nothing was removed.
channel-removal = Removing this link disables { $address }, also where it is printed. Its alias cannot be given to another link.
channel-remove = Remove the link
channel-removed = Removed the link for “{ $name }”. Its address is disabled.
channel-added = Added a link for “{ $name }”.
channel-manage-link = Manage the short link
channel-edit = Edit
channel-edit-of = Edit: { $name }
channels-of-a-draft = This performance is a draft. Until it is published, its links lead the public to “not found”.
channels-of-a-cancelled-date = This performance is cancelled. Its links now lead to the notice of that, and sell nothing.
poster-link-is-dead = { $address } does not lead to this performance now. Its status: { $status }.
status-changed = { $status ->
    [published] The performance is published.
    [paused] The sale is paused.
   *[draft] The performance is a draft again.
}
dates-scheduled = { $verb ->
    [draft] Saved { count-dates } in draft.
   *[publish] Scheduled and published { count-dates }.
}
show-created = The show is created.
seats-repainted = Changed the category of { count-seats }.
hall-saved = The hall is saved.
hall-time-zone-changed = Saved. In the new time zone, { $count ->
    [one] 1 date keeps its
   *[other] { $count } dates keep their
} local times.
hall-time-zone-hint = The time zone can be corrected until a date here has a booking. Each date keeps its local times: 19:00 stays 19:00.
hall-save-details = Save name and time zone
people-being-mailed = Mail is on its way to { count-people }.
plan-saved-as = This plan is saved already, as “{ $hall }”. Saving again corrects that hall’s name and time zone.

## Booking

checkout-release = Release these seats
checkout-confirm = Confirm booking
checkout-confirming = Confirming…
checkout-retrying-no-answer = No answer yet. Trying again; you will not be booked twice.
checkout-retrying-busy = The box office is busy. Trying again; you will not be booked twice.
seat-is-suggested = free, suggested
seat-has-no-price = no price yet
checkout-hold = Hold these seats
turn-lasts = It is your turn. Hold your seats within { $left }.
turn-is-over = Your turn is over. Reload the page to queue again.
show-all-dates = All dates
checkout-limit = Up to { count-seats } per customer.
checkout-leave-no-gap = Please leave no single seat on its own.
checkout-pay-at-the-door = You pay at the door.
checkout-wheelchair-places-left = Any free wheelchair place can be chosen on the map.
checkout-sold-out = Sold out. Seats come back when a hold runs out or someone cancels.
checkout-needs-confirmed-address = This performance needs a confirmed address. Open the link that we mailed you, then come back.
checkout-send-link-again = Send the link again
checkout-not-together = We cannot find { count-seats } side by side. The nearest to that are chosen on the map, if you want them.
checkout-not-together-in = We cannot find { count-seats } side by side in { $category }. The nearest to that are chosen on the map, if you want them.
list-join = Join the waiting list
checkout-seats-lost = Someone else was quicker: { $places } { $count ->
    [one] has
   *[other] have
} just gone.
checkout-others-kept = Your other seats are still chosen.
checkout-take-instead = Take { $places } instead
checkout-cannot-be-cancelled = A booking made now cannot be cancelled.
checkout-cancel-until = You can cancel until { $deadline }.
review-no-hold-title = No seats held
review-no-hold = You are not holding any seats
review-just-confirmed = If you have just confirmed, your tickets are under My bookings.
show-choose-seats = Choose seats
review-sale-paused = The sale is paused. These seats stay yours, and you can confirm when it goes on.
hold-lasts = These seats are yours for { $left }.
hold-is-over = Your hold has run out. You can still confirm, if nobody has taken the seats.
review-tickets-go-to = Your tickets go to { $email }.
review-tickets-go-to-account = Your tickets go to your account.
review-title = Review your seats
review-change-seats = Change seats
review-total = To pay at the door
review-total-changed = The total is now { $total }, not { $was }.
review-start-changed = It now starts on { $time }, not { $was }.
review-deadline-changed = Cancelling now ends on { $time }, not { $was }.
review-mark-changed = A seat is now described differently. See the words under each.
review-nothing-booked = Nothing is booked yet.
review-terms-changed = The box office changed this while you were looking. Confirm again if it still suits you.
cancel-tickets-question = Cancel { count-tickets }?
cancel-tickets-button = Cancel { count-tickets }
my-booking-back = The booking
cancel-no-longer-to-pay = No longer to pay
cancel-is-final = The seats go back on sale at once. This cannot be undone.
cancel-keep-seats = Keep my seats
my-bookings-none = No bookings yet
my-bookings-waiting = Waiting lists
my-bookings-past = Past and cancelled
my-bookings-offered = Seats are held for you
my-bookings-place-on-list = Number { $place } on the waiting list
list-title = Waiting list
my-booking-cancelled = Cancelled
my-booking-details = Details
my-booking-tickets = Tickets
my-booking-in-a-label = booking { $reference }
my-booking-few-letters = Until you confirm your address, we mail it only a few times a week. Your tickets are always here.
my-booking-past-cancelling = The time for cancelling online has passed.
my-booking-cancel-until = Tickets can be cancelled until { $deadline }.
my-booking-cancel = Cancel booking
my-ticket-cancel-at = Cancel this ticket: { $place }
my-ticket-cancel = Cancel this ticket
my-booking-called-off = This performance has been cancelled.
my-booking-add-to-calendar = Add to calendar
my-booking-is-cancelled = This booking is cancelled. There is nothing to pay.
my-booking-checked-in = { count-seats } · checked in
my-booking-to-pay = { count-seats } · { $total } to pay at the door
standing-wheelchair-only = Wheelchair places only
standing-sold-out = Sold out
standing-on-sale = On sale
standing-seats-left = { count-seats } left
standing-opens = Sale opens { $time }
standing-paused = Sale paused
standing-presale = Presale now, sale opens { $time }
standing-closed = Sale closed
standing-cancelled = Cancelled
show-price-from = From { $lowest }
show-weekday-and-clock = { $weekday }, { $clock }
whats-on-nothing = The stage is dark for now
whats-on-come-back = New dates appear here as soon as they are announced.
whats-on-lead = Pick a show, choose your own seats, and pay at the door.
show-run = { $from } – { $to } { $year }
show-no-dates = No dates ahead
show-dates = Dates
room-title = Waiting room
room-code-needs-no-turn = Do you have a presale code? Then you need not wait here.
show-see-the-hall = See the hall
codes-replaced = replaced
booking-name-erased = Erased
booking-titled = Booking { $reference }
seat-in-block = { $place } (“{ $block }”)
desk-seats-blocked = Blocked: { $blocked }.
would-strand-seats = This would leave { $places } alone. Move along, or take it too.
hold-exhausted = You have been holding seats for { $minutes } minutes. You can hold seats again at { $clock }.
sale-needs-confirmed-address = This performance needs a confirmed mail address. Open the link that we mailed you.
over-the-limit = One customer can have { count-seats } for this performance. With those already held and booked, this makes { $total }.
start-changed-not-booked = The performance now starts on { $time }, so nothing was booked.
deadline-changed-not-booked = Cancelling now ends on { $time }, so nothing was booked.
seat-changed-not-booked = A seat is now described differently, so nothing was booked.
none-side-by-side = We cannot find { $wanted } side by side. The nearest to that: { $places }.
too-few-left = We cannot find { $wanted }: too few are left.
wanted-in-category = { count-seats } in { $category }
wanted-with-wheelchair = { count-seats } with a wheelchair place
wanted-in-category-with-wheelchair = { count-seats } in { $category } with a wheelchair place
ticket-has-been-used = The ticket for { $place } has been used.
cancelling-deadline-passed = Tickets could be cancelled until { $deadline }.
order-needs-a-seat = Choose at least one seat.
order-too-large = One booking can have at most { $max } seats.
not-your-turn = This sale has a waiting room, and it is not your turn.
desk-terms-changed = The performance has been changed since this page was drawn. Check its time and the total, and then try again.
desk-is-draft = { $performance } is a draft. Publish it first, with a later opening if the public must wait.
desk-is-cancelled = { $performance } has been cancelled.
desk-is-over = { $performance } is over.
seat-awaits-price = { $place } is not on sale until “{ $category }” has a price.
api-seats-or-count = Give either seat_ids, tickets or count.
api-booking-needs-key = Send an Idempotency-Key header, so that a retry cannot book twice.
see-whats-on = See what’s on
show-run-into-another-year = { $from } – { $to }
checkout-nothing-to-release = You were no longer holding any seats.
checkout-sign-in-first = Sign in first. Your choice is kept, and you can hold the seats afterwards.
checkout-too-few-left = Too few seats left for your party? Wait for more.
checkout-seats-booked = { $count ->
    [one] This seat is
   *[other] These seats are
} yours: { $places }.
review-seats-lost = Your hold ran out, and { $places } went to someone else.
cancel-was-done-before = That was cancelled already.
cancel-is-done = Cancelled { $count ->
    [one] 1 ticket
   *[other] { $count } tickets
}: { $places }.
my-bookings-held = Held, not yet booked
refunds-changed-not-booked = The terms for refunds have changed, so nothing was booked.
unknown-ticket-type = This performance has no ticket type called “{ $name }”.
ticket-type-not-in-category = “{ $name }” tickets are not sold in the category { $category }.
ticket-type-desk-only = “{ $name }” tickets are sold only at the box office.
ticket-type-sold-out = { $count ->
    [0] No “{ $name }” tickets are left.
    [one] Only 1 “{ $name }” ticket is left.
   *[other] Only { $count } “{ $name }” tickets are left.
}
code-not-valid = That discount code is not valid for this performance.
code-used-up = That discount code has been used up.
code-used-by-you = You have used that discount code as often as it allows.
cannot-pay-that-way = “{ $method }” cannot be used for this order of { $total }. Choose from: { $ways }.
payment-is-under-way = A payment for this booking is under way. Try again in a moment.
unpaid-cannot-move = This booking awaits payment. It can be moved once it is paid.
booking-status = { $status ->
    [awaiting_payment] Awaiting payment
    [cancelled] Cancelled
    [expired] Expired
   *[confirmed] Confirmed
}
standard-ticket = Standard
ledger-kind = { $kind ->
    [sale] Sale
    [cancellation] Cancellation
    [fee] Fee
    [payment] Payment
   *[refund] Refund
}
ledger-cause = { $cause ->
    [order] Order
    [cancelled] Cancelled
    [cancel_fee] Cancellation fee
    [performance_cancelled] Performance cancelled
    [expired] Not paid in time
    [exchange] Change of seat, date or price
    [goodwill] Reduction
    [dispute] Dispute
   *[correction] Correction
}
tender = { $tender ->
    [cash] Cash
    [terminal] Card terminal
    [transfer] Bank transfer
    [card] Card, online
    [elsewhere] Paid elsewhere
   *[konbini] Convenience store
}
unknown-tender = Staff can record only cash, terminal or transfer.
refund-status = { $status ->
    [requested] Being sent
    [pending] On its way
    [requires_action] Waiting for a bank account
    [succeeded] Refunded
   *[failed] Failed
}
due-has-changed = What is due has changed to { $due }, so nothing was recorded.
more-than-is-due = That is more than the { $due } that is due.
paid-has-changed = What has been paid has changed to { $paid }, so nothing was refunded.
more-than-was-paid = That is more than the { $paid } that has been paid.
amount-not-positive = The amount must be more than zero.
dispute-outcome-won = Won
dispute-outcome-lost = Lost
bill-discount = Discount
bill-fees = Fees
bill-cancel-fee = Kept on cancelling
bill-reduction = Reduction
legend-ticket-fee = Prices include a fee of { $fee } a ticket
legend-order-fee = Plus a fee of { $fee } an order
show-price-from-with-fees = From { $lowest }, fees included
whats-on-lead-online = Pick a show, and choose your own seats.
prices-all = All ticket prices
prices-in-advance-and-on-the-day = { $price } in advance, { $later } on the day
prices-types-come-next = You pick a ticket type for each seat on the next page.
checkout-ways-to-pay = Ways to pay: { $ways }.
review-types = Ticket types
review-code = Discount code (optional)
review-apply-code = Apply code
review-update = Update the total
review-way-to-pay = Way to pay
review-too-many-codes = Too many codes have been tried. Wait a few minutes, and apply it again.
review-too-late-for-konbini = The performance is too soon for paying at a convenience store.
review-total-out-of-range = { $method ->
    [konbini] A convenience store takes only ¥120 to ¥300,000, so it cannot take { $total }.
   *[card] A card cannot be charged { $total }, which is outside the limits for card payments.
}
review-total-of = Total for { count-tickets }
review-total-includes = The total is for { count-tickets }, and includes tax and all fees.
review-pay-by-card = You pay by card on the next page, within { $minutes } minutes.
review-pay-by-konbini = You get a payment slip on the next page, and pay it at a convenience store by { $due }.
review-tickets-follow-payment = They are issued as soon as you have paid.
review-about-seller = About the seller
review-terms-of-sale = Terms of sale
review-order-by-card = Order and pay { $total } by card
review-order-by-konbini = Order and pay { $total } at a convenience store
review-order-for-the-door = Confirm booking: { $total } at the door
review-picks-changed = Nothing is booked yet. The order now shows what you picked: check it, and confirm again.
review-ordered-before = You had ordered those seats already, so nothing more was booked.
review-refunds-changed = The terms for refunds have changed. { $terms }
pay-page-did-not-open = The payment page could not be opened, and nothing was charged. Try again in a moment.
checkout-order-is-unpaid = You have an order for this performance that is not paid yet. Its seats are kept only until its deadline.
checkout-go-to-pay = See how to pay
mail-doors = Doors open
mail-labels = This date
mail-many-tickets = Your tickets are behind the link below. Show them at the door, or give the booking’s reference.
mail-to-pay-by-invoice = To pay
door-check-in-next = Check in the next { $count } of { $outside }
question-and-answer = { $question }: { $answer }
question-is-required = { $question } (required)
review-needs-wheelchair-place = Someone in my party needs a wheelchair place
too-many-questions = A checkout can ask { $most } questions at most.
questions = Questions
questions-lead = The checkout asks these, and the door sees the answers.
question = Question
question-lead = Bookings keep their answers, with the question as it was asked.
question-hint = For example: Do you have any access needs?
question-kind = Answered with
question-kind-text = A line of text
question-kind-tick = A tick
question-show = Asked for
question-every-show = Every show
question-required = Customers must answer
question-add = Add a question
question-added = The question is added.
question-remove = Remove this question
question-removed = The question is removed.
advances = Money held in advance
advances-lead = For dates that had not been played by the end of { $day }.
advances-day = At the end of
advances-held = Held
advances-earned = For played dates, and fees kept
advances-taken = All money taken, less refunds
advances-received = Received
advances-refunded = Refunded
advances-kept = Kept on cancelling
advances-none = No money was held
advances-none-hint = A payment is listed here from the day that it is taken until the day of its performance.
advances-removed-date = A date that has been removed
advances-column = { $column }
settlement = Settlement
settlement-of = Settlement: { $title }
settlement-empty = The settlement fills in once a date is published.
settlement-seller = Seller
settlement-type = Ticket type
settlement-seats-by-seller = Seats by seller
settlement-money-by-seller = Money by seller
settlement-seats-by-type = Seats by ticket type
settlement-money-by-type = Money by ticket type
settlement-seats-by-date = Seats by date
settlement-money-by-date = Money by date
settlement-allocations-open = Some seats are still with outside sellers. What they have sold is counted when their allocations are settled.
settlement-figure = { $figure ->
    [paid] Paid
    [invited] Invited
    [pending] Not confirmed
    [allocated] Allocated
    [unsold] Unsold
    [attended] Attended
    [sales] Sales
    [discounts] Discounts
    [commission] Commission
    [other] Fees and other
    [total] Total
    [received] Received
   *[due] Due
}
settlement-column = { $column }
my-booking-provisional = { count-seats } · provisional until { $until } · { $due } to pay
my-booking-by-invoice = { count-seats } · { $due } to pay by invoice
my-booking-answers = Your answers
refund-in-full-button = Cancel and refund in full
change-title = Change of date
change-has-kept = You have chosen to keep this booking.
change-is-kept = Thank you. Your booking is kept.
change-keep = Keep my booking
change-take-refund = Take a full refund
change-refund-title = Take a full refund?
change-cancel = Cancel at no cost
change-cancel-title = Cancel your booking?
change-refund-cancels = This cancels your booking of { count-tickets }.
change-nothing-was-paid = You have paid nothing, and there is nothing to pay.
group-usual-prices = The usual prices
group-awaits-date = The booking is provisional. It does not lapse while it has no date.
my-booking-provisional-undated = { count-seats } · provisional · { $due } to pay
checkout-order-is-unfinished = Your order for this date is not finished yet.
checkout-go-to-finish = Finish it

## Waiting room and waiting list

room-page-title = Waiting room: { $performance }
room-sold-out = Every seat is booked or being held, but some may still come back. When it is your turn, you can join the waiting list.
room-sign-in = Sign in to take a place
room-ready = You are signed in and ready. Have this page open when the sale opens: it updates by itself.
room-keep-open = Keep this page open: it updates by itself. Reloading does no harm, and more tabs bring no more places. If it is closed or asleep for { $seconds } seconds, you lose your place.
room-paused = The sale is paused for now. You keep your place.
room-about-a-minute = About a minute to go.
room-estimate = About { count-minutes } to go.
room-your-place = Your place in the queue
room-opens-in = The sale opens in { $left }.
room-opening = The sale is opening…
room-by-lot = Everyone who is here on { $time } gets a place by lot, so coming earlier makes no difference. Those who come later queue behind them.
room-why = Many people want these seats, so a few shop at a time. Each account has one place.
room-leave = Leave the queue
list-page-title = Waiting list: { $performance }
list-back-to-map = The map
list-terms = Seats that come free go to the first party that they fit: side by side if they can be, in any category. We mail you, and hold them for { $minutes } minutes.
list-change-party = Change my party
list-count = Seats
list-wheelchair = One of them a wheelchair place
list-leave = Leave the waiting list
list-decline = Give up these seats and leave the list
list-your-place = You are number { $place } on the list, for { count-seats }.
list-your-turn = It is your turn: we are holding { count-seats } for you.
list-closed = The sale has ended, so no more seats will be offered.
list-lapsed = The seats that we held for you have passed on. You can join again.
list-review = Review and confirm
no-need-to-wait = There are seats for your party now, so there is no need to wait.
offer-still-open = Seats are being held for you. Confirm them or give them up first.
hall-lacks-wheelchair-places = This hall has no wheelchair places. Ask the box office.
party-larger-than-hall = This hall does not have that many seats.
parties-title = Waiting list: { $performance }
parties-number = Number { $number }
parties-offered = Offered until { $clock }
parties-closed = Sale ended
parties-lapsed = Offer not taken
parties-wheelchair = With a wheelchair place
parties-none-hint = Customers can join once the performance is sold out. Seats that come free are then offered to them.
parties-joined = Joined
parties-none = Nobody is waiting
parties-standing = Standing
parties-size = Party
room-be-here = Have this page open when the sale opens: it updates by itself.
room-still-holding = We are still holding seats for you. You can confirm them without waiting for a turn.
room-not-queued = You are not in the queue, because you have booked, joined the waiting list or left.
room-queue-again = Join the queue again
room-give-up-turn = Give up my turn
room-turn-given-up = You have given up your turn.
room-had-no-place = You were no longer in the queue.
room-crowd = Waiting room: { $queued } queued, and { $shopping } shopping of { $most } allowed at once.
room-crowd-unknown = The waiting room cannot be read just now.
waiting-needs-confirmed-address = This performance needs a confirmed address, and you cannot book until { $email } is confirmed. Open the link that we mailed you now, before your turn comes.
waiting-wrong-address = Is that address wrong?
list-seats-apart = These seats are not all side by side.
list-offered-meanwhile = You have not left the list, because seats have just been offered to you.
list-joined = You have joined the waiting list.
list-declined = You have given up the seats, and left the waiting list.
list-was-not-on-it = You were no longer on the waiting list.

## The box office

over-so-not-cancelled = { $performance } is over, so it cannot be cancelled.
erased-takes-no-details = This booking’s details have been erased, so it cannot be given new ones.
booking-has-no-address = This booking has no address to mail.
move-tickets-gone = These tickets have been cancelled or moved meanwhile.
move-wrong-count = Choose { count-seats } on the map, not { $chosen }.
move-other-currency = That performance is priced in another currency.
move-checked-in = { $place } is checked in. Undo that at the door first.
desk-cancel-title = Cancel { count-tickets }?
desk-cancel-button = Cancel { count-tickets }
desk-mail-goes-to = A mail goes to { $email }.
desk-no-address = There is no address to mail.
desk-seats-go-back = The seats go back on sale at once, or to the block that they were sold from.
desk-back-to-booking = The booking
desk-no-longer-to-pay = No longer to pay
desk-keep-seats = Keep the seats
desk-site-language = As the site ({ $language })
desk-reading = Reading (optional)
desk-phone = Phone (optional)
desk-email = Email (optional)
desk-language = Language for mail
desk-note = Note for staff (optional)
desk-cancelled = Cancelled
desk-customer = Customer
desk-performance = Performance
move-date-option = { $time } ({ $free } free)
move-title = Move { count-tickets }
move-lead = { $name } has { $now_in } for { $performance }.
move-date = Date
move-show-date = Show this date
move-hint = Choose the new seats for { $time }. They may include the present ones.
move-reprice = Charge the new seats’ prices
move-button = Move to these seats
desk-no-bookings = No bookings yet
desk-no-bookings-hint = Bookings made online and at the desk are listed here.
desk-choose-performance = Choose a performance to sell
desk-none-found = No booking found
desk-none-found-hint = Try part of a name or a number, or a seat such as C-12.
desk-search-label = Name, phone, address, reference, seat or note
desk-back-to-map = The map
desk-print-tickets = Print tickets
desk-resend = Send the mail again
desk-history = History
desk-tickets = Tickets
desk-seat = Seat
desk-category = Category
desk-price = Price
desk-move-tickets = Move tickets
desk-cancel-tickets = Cancel tickets
desk-ticked-hint = Both act on the ticked tickets.
desk-checked-in = Checked in
desk-confirmed = Confirmed
desk-the-name = The name
desk-the-reading = The reading
desk-the-phone = The phone
desk-the-address = The address
desk-the-language = The language
desk-the-note = The note
staff-map-no-price = no price yet
staff-map-own = this booking’s
staff-map-off-sale = off sale
staff-map-use-blocked = Use the blocked seats anyway
plan-touches-bookings = This changes seats that customers have. Look at them first.
plan-changed-meanwhile = The plan or its bookings have changed meanwhile. Check what this does now.
sold-seat-in-the-way = { $reference } ({ $name }) has { $place } on { $time }
sold-seats-stay = Sold seats cannot be removed. Move or cancel these bookings first: { $in_the_way }.
span-runs-backwards = The end is before the beginning.
span-too-long = Choose at most { $most } days at a time.
not-a-day = Give a date, such as 2027-04-01.
not-a-day-or-time = Give a date such as 2027-04-01, or a time such as 2027-04-01T10:00:00Z.
day-has-not-begun = That day has not begun.
books-figure = { $figure ->
    [tickets] Tickets
    [sales] Sales
    [discounts] Discounts
    [fees] Fees
    [cancellations] Cancellations
    [total] Total
    [received] Received
    [refunds] Refunds
    [paid] Paid
    [due] Due
    [tax] Tax included
   *[unconfirmed] Awaiting payment or expired
}
books-by = { $by ->
    [performance] By performance
    [ticket_type] By ticket type
    [channel] By channel
    [method] By way of paying
    [tender] Money by method
    [tax_rate] Tax by rate
   *[day] By day
}
books-line = { $by ->
    [performance] Performance
    [ticket_type] Ticket type
    [channel] Channel
    [method] Chosen when ordering
    [tender] Method
    [tax_rate] Rate
   *[day] Day
}
books-whole-orders = Order fees, cancellation fees and reductions
books-by-link = Link: { $name }
books-at-the-desk = At the desk
books-online = Online, with no link
sales-table = { $table }
sales-column = { $column }
ledger-column = { $column }
cash-up-undone = Payment undone
cash-up-undone-later = Payment undone on { $day }
cash-up-former-staff = Former staff
cash-up-has-changed = Money was taken or given back while you were counting, so the cash-up is not closed. Check the new figures, and close it again.
cash-up-float-negative = A float cannot be negative.
cash-up-count-missing = Enter what you counted, or 0 if there is nothing.
desk-awaits-payment = The buyer chose to pay online ({ $method }), and the booking expires on { $time } unless it is paid. Until then its tickets do not admit. Taking money here closes the buyer’s payment page.
desk-cancel-closes-payment = The buyer’s payment page is closed first.
desk-nothing-goes-back = No money goes back.
desk-refund-in-full = Refund in full. { $ways }
desk-refund-by-terms = Keep { $kept }, by the terms that the customer agreed to. { $ways }
desk-cancel-just-paid = The buyer has just paid, so nothing was cancelled. Check what would go back, and then try again.
desk-cancel-paid-changed = What has been paid has changed to { $paid }, so nothing was cancelled. Check what would go back, and then try again.
move-difference-is-settled = With new prices, the difference falls due or is refunded.
move-costs-more = That is { $amount } more.
move-costs-less = That is { $amount } less.
move-old-is-owed = Pay back { $amount }, and record it on booking { $reference }.
till-take = Take payment
till-take-by = { $tender ->
    [cash] Take cash
    [terminal] Take by card terminal
   *[other] Record a transfer
}
till-amount = Amount to take
till-amount-hint = For a part payment, enter a smaller amount.
till-handed = Cash handed over (optional)
till-handed-hint = You are told the change.
till-nothing-due = Nothing is due for this booking.
till-took = Recorded { $amount } ({ $tender }).
till-give-change = Give { $change } in change.
till-still-due = { $due } is still due.
till-was-recorded = This had been recorded already, so nothing more was changed.
till-undone = The payment is undone. The booking has now paid { $paid }.
till-undone-still-confirmed = The payment is undone. The booking has now paid { $paid }. It stays confirmed and keeps its seats, unless you cancel it.
till-undone-with-fee = The cancellation fee of { $amount } that was kept of it is undone too.
till-undone-in-part = { $amount } of it went with tickets to booking { $reference }, and still counts as paid. Undo it there too.
till-nothing-to-undo = That payment had been undone or refunded already.
till-to-pay = { $due } to pay
till-to-pay-back = { $owed } to pay back
till-settled = Paid
till-nothing-to-pay = Nothing to pay
till-way-back = { $tender ->
    [card] { $amount } goes back to the card by itself.
    [konbini] { $amount } goes to the buyer’s bank account, which Stripe asks them for.
    [cash] You hand back { $amount } in cash.
    [terminal] You refund { $amount } on the card terminal.
    [elsewhere] You refund { $amount } where it was paid, outside this site.
   *[other] You send { $amount } by bank transfer.
}
till-being-refunded = { $amount } is on its way back, the way that it was paid online.
till-hand-back-now = Pay back { $amount } by hand, and record how.
till-paid-back-by = { $tender ->
    [cash] Paid back in cash
    [terminal] Paid back by card terminal
   *[other] Paid back by transfer
}
till-payment = Payment
till-total = Total
till-paid = Paid so far
till-due = Due
till-owed = To pay back
till-refund = Refund
till-receipt = Receipt
till-ledger = Ledger
till-refunds = Refunds
till-entry = Entry
till-recorded = Recorded
till-sum = Amount
till-method = Method
till-undo = Undo this payment
till-nothing-to-refund = Nothing has been paid for this booking, or all of it has gone back.
till-by-hand = By hand: { $tender }
till-the-way-it-came = The way that it was paid
till-refund-amount = Amount to refund
till-refund-amount-hint = At most the { $paid } that has been paid. To give seats back too, cancel the tickets instead.
till-reason = Reason
till-reason-hint = Only staff see it.
till-reason-is = Reason: { $reason }
till-refund-method = How it goes back
till-review-refund = Review the refund
till-refund-reduces = The booking’s total goes down by { $amount }, so that it does not fall due again. No ticket is cancelled.
till-refund-is-final = A refund cannot be undone.
till-refund-button = Refund { $amount }
till-change-refund = Change
till-refunded = Recorded a refund of { $amount }.
unpaid-tab = Unpaid
unpaid-title = Unpaid: { $performance }
unpaid-none = Nothing to mark as paid
unpaid-none-hint = Confirmed bookings that have something to pay are listed here, except those of outside sellers and those whose card payment is disputed.
unpaid-lead = { $count ->
    [one] 1 booking has
   *[other] { $count } bookings have
} { $total } to pay. Tick those that have paid, or mark them all. Outside sellers and disputed card payments are not listed.
unpaid-method-hint = They are recorded as taken by you now, so they count in your cash-up for today.
unpaid-mark-ticked = Mark the ticked as paid
unpaid-mark-all = Mark all { $count } as paid: { $total }
unpaid-marked = Marked { $count ->
    [one] 1 booking
   *[other] { $count } bookings
} as paid: { $total }.
books-from = From
books-to = To
books-show = Show
books-sales = Sales
books-span = Entered from { $from } to { $to } ({ $clock })
books-all-performances = See all performances
books-nothing-sold = Nothing was sold or paid on these days
books-choose-other-days = Choose other days above. A sale counts on the day that it was made, whenever its performance is.
books-as-xlsx = Download for Excel
books-as-csv = Download as CSV
books-ledger = Every ledger row of these days
books-in-currency = { $title } ({ $currency })
books-summary = In brief
books-left-out = Orders that await payment or have expired are left out. On these days they come to { $amount }.
books-most-tickets = Tickets by { $by ->
    [performance] performance
    [ticket_type] type
    [channel] channel
   *[method] way of paying
}
books-tax-hint = The tax is worked out once for each rate. Receipts round it one by one, so their sum can be a little less.
cash-up-title = Cash-up
cash-up-list = Cash-ups
cash-up-mine = My cash-up for today
cash-up-none = No money was taken by hand on these days
cash-up-none-hint = Whoever records a payment or a refund gets a line here for that day.
cash-up-is-open = Not closed
cash-up-agrees = Closed, no difference
cash-up-differs = Closed, difference { $differences }
cash-up-day = Day
cash-up-staff = Member of staff
cash-up-state = State
cash-up-takings = Taken
cash-up-of = { $name }, { $day }
cash-up-first = The day’s count
cash-up-further = Count { $number }: after closing
cash-up-after-closing = This money was taken or given back after the cash-up had been closed. That one stays as it is: count only these entries.
cash-up-note = Note (optional)
cash-up-close = Close the cash-up
cash-up-close-hint = It cannot be changed afterwards.
cash-up-float-optional = Float (optional)
cash-up-float-hint = The change that you began with. The drawer should hold this plus what was taken.
cash-up-taken-in = { $tender ->
    [cash] { $name }: { $takings } taken, not counting the float
   *[other] { $name }: { $takings } taken
}
cash-up-counted = Counted
cash-up-counted-hint = { $tender ->
    [cash] All that is in the drawer, with the float.
    [terminal] The terminal’s total, less its refunds.
   *[transfer] What the bank shows for these bookings.
}
cash-up-closed-agreeing = The cash-up is closed, with no difference.
cash-up-closed-differing = The cash-up is closed, with a difference of { $differences }.
cash-up-closed-before = This cash-up had been closed already. It stays as it is shown here.
cash-up-not-an-amount = Enter an amount in digits, such as 12,000.
cash-up-float = Float
cash-up-expected = Expected
cash-up-difference = Difference
cash-up-method = Method
cash-up-closed-by = Closed by { $name } on { $time }.
cash-up-no-entries = No money was taken or given back.
cash-up-time = Time
cash-up-entry = Entry
cash-up-amount = Amount
cash-up-entries-of = { $title }: entries
announcements-title = Messages and calls
announcements-what = News
announcements-none = Nothing has been announced
announcements-none-hint = Each message, change of time, postponement, transfer and cancellation appears here, with a list of those to ring.
announcement-made = { $name }, { $time }
announcement-sellers = Outside sellers have seats: { $sellers }. Their buyers get no mail from here, so ask them to pass the news on.
calls-title = To ring
calls-none = Nobody to ring
calls-done = All told
calls-left = { $left } of { $all } left
calls-nobody = Nobody is on this list. Anyone whose mail is refused will appear here.
calls-anonymous = With no name or number: { count-bookings }, listed last and not counted as left. Put up a notice, and tell them at the door.
calls-phone = Phone
calls-booking = Seats and date
calls-tell = What to tell them
calls-told = Told
calls-no-phone = No number
calls-mail-refused = Their mail was refused.
calls-tick = Mark as told
calls-tick-of = Mark as told: { $name }, { $reference }
calls-untick = Undo
calls-untick-of = Undo: { $name }, { $reference }
calls-told-by = Told by { $name }, { $time }
calls-ticked = Marked as told.
calls-ticked-already = They were marked as told already. The list says by whom.
calls-unticked = They are back on the list to ring.
calls-unticked-already = That tick had been taken back already. Nothing was changed.
tell-message = The message above.
tell-cancelled = The performance is cancelled, and so is their booking.
tell-booking-ended = This booking has been cancelled since.
tell-postponed = The performance is postponed, and its new date is to be announced. Their booking stands.
tell-new-time = The performance now starts on { $time }.
tell-owed = We owe them { $amount }.
tell-seller = This is an outside seller: ask them to tell their buyers.
message-title = Write to ticket holders
message-dates = Dates
message-every-date = Every coming date
message-played = { $date } (started)
message-no-dates = There is nobody to write to
message-no-dates-hint = Coming and recent dates appear here once they have a booking.
message-subject = Subject
message-text = Text
message-text-hint = Up to { $most } characters. A greeting and the reader’s bookings are added. It goes to every ticket holder, so keep to news of their visit.
message-translated-subject = Translated subject
message-translated-text = Translated text
message-preview-button = Preview the mail
message-preview = Before it is sent
message-reach = These dates have { count-bookings }. This mails { $people }, once each.
message-without-address = Without an address: { count-bookings }. They go on a list to ring.
message-example = This is one ticket holder’s mail. Each gets it in their own language.
message-send = Send the message
message-not-previewed = Nothing was sent, because the dates or the words have changed since the preview. Check it again below.
message-sent-already = This message was sent already. Nobody was mailed again.
provisional-moves-whole = A provisional booking moves to another date only as a whole, and before that date starts.
sold-seats-have-gone = Seats that were sold for this date have since been removed from the hall: { $places }. Put them back in its plan, or cancel their tickets first.
allocated-seats-stay = Seats that an outside seller has cannot be removed. Take these back first: { $places }.
sell-unpaid-needs-a-name = A booking that is paid later needs a name, or nobody could claim it. Enter one, or take the payment now.
sell-as-group = Book these seats for a group
till-more-than-is-owed = The customer is owed { $owed }, so nothing was recorded.
ticket-invitation = Invitation
print-paper = { $paper ->
    [stock] Ticket stock, 150 × 65 mm
    [roll] 80 mm roll
    [narrow-roll] 58 mm roll
   *[a4] A4
}
print-papers = Paper
print-next-customer = Next customer
print-handed-for = Cash handed over for { $paid } (optional)
print-handed-too-little = { $handed } does not cover { $paid }.
print-work-out-change = Work out the change
print-date-titled = Tickets: { $performance }
print-whole-date = Print this date’s tickets
print-order = Order
print-by-name = By name, as it is read
print-by-seat = By seat
print-desk-only = Only those sold at the desk
print-show-tickets = Show the tickets
print-by-browser = Print them from the browser’s menu.
print-none = No tickets to print
print-none-hint = Only tickets that admit are printed: not those that are cancelled, provisional or still to be paid online.
print-first-part = First part
print-next-part = Next part
desk-tickets-range = Tickets { $first }–{ $last } of { $total }
desk-previous-page = Previous page
desk-cancel-all = Cancel all of its tickets ({ $count })
desk-open-group = The group’s page
desk-open-customer = The customer’s record
desk-open-allocation = The allocation
desk-kind = Kind
desk-sold-at = Booked on
desk-the-record = The customer’s record
desk-earlier-events = { $count ->
    [one] 1 earlier entry is
   *[other] { $count } earlier entries are
} in the audit log.
list-filters = Filters
list-any = Any
list-apply = Apply the filters
list-clear = Clear the filters
list-seller = Sold by
list-channel = Channel
list-played-from = Played from
list-played-to = Played until
list-sold-from = Sold from
list-sold-to = Sold until
list-online = Online
list-any-staff = The desk (all staff)
list-outside-seller = { $name } (outside seller)
list-money-is = { $money ->
    [due] Money due
    [owed] Owed to the customer
   *[settled] Settled
}
list-unknown-money = Choose due, settled or owed.
list-unknown-seller = There is no such seller.
list-none-found-hint = Try fewer filters.
list-stopped-at = This page covers the bookings back to { $time }. The next page goes on from there; choosing a show or some dates is quicker.
list-column = { $column }
audit-exported-bookings = Downloaded the bookings list
audit-field-filter = Filters
settlement-online = Online
customers-title = Customers
customers-none = No customers yet
customers-none-hint = Everyone who opens an account or books at the desk gets a record here.
customers-too-many = Over { $most } records match, and only some are listed. Add a word to narrow them.
customer-search-label = Name, reading, phone, address or tag
customer-search-hint = Type part of a name, an address, a tag, or a phone number’s last four digits.
customer-nameless = No name
customer-attendance = { count-bookings } · { $visits ->
    [0] has not come yet
    [one] came once
   *[other] came { $visits } times
}
customer-has-account = Has an account
customer-account-unconfirmed = Account, address not confirmed
customer-add = Add a customer
customer-added = The customer has been added.
customer-edit = Edit the record
customer-follows-account = Their name, reading, phone and address are their account’s, which only they can change.
customer-notes = Notes
customer-notes-hint = The desk sees these at each sale. So does the customer, in a download of their data.
customer-tags = Tags
customer-tags-hint = With commas between them, such as: member, press
customer-too-many-tags = A record can have at most { $most } tags.
customer-the-notes = The note
customer-the-tags = The list of tags
customer-the-address = The address
customer-history = Bookings and spending
customer-charged = Charged
customer-paid = Paid, less refunds
customer-export = Download their data
customer-erase = Erase…
finder-label = Returning customer
finder-look-up = Look up
finder-matches = { $count ->
    [one] 1 match.
   *[other] The likeliest { $count } matches.
}
finder-nobody = Nobody matches. A new customer gets a record from the details below.
finder-no-answer = The search got no answer. Look up again, or type the details below.
finder-pick = That’s them
finder-unpick = Someone else
finder-record-gone = That customer’s record has just been erased. Check the details below, and send the form again.
finder-news = They have asked for news of coming shows
consent-source = { $source ->
    [sign_up] When opening their account
    [checkout] At checkout
    [account] On their account’s page
   *[desk] Told to staff
}
consent-given = They asked for news at { $email } on { $time }.
consent-not-given = They have not asked for news.
consent-awaits-confirmation = They join the mailing list once they have confirmed that address.
consent-needs-address = News needs a mail address.
consent-address-changed = Their address has changed, so nothing was recorded. Ask them about the new one.
consent-record = Record their consent
consent-recorded = Their consent has been recorded.
consent-withdraw = Withdraw their consent
consent-withdrawn = Their consent has been withdrawn.
duplicates-title = Possible duplicates
duplicates-lead = These share an address, a phone number, or a name and its reading.
duplicates-none = No similar records
duplicates-none-hint = To merge two that have nothing in common, open one and search for the other.
merge-search = Find another record of this person’s
merge-compare = Compare
merge-title = Are these the same person?
merge-keep = { $number ->
    [1] Prefer the first record’s details ({ $name })
   *[other] Prefer the second record’s details ({ $name })
}
merge-explained = Merging shows their bookings, notes and tags as one person’s. Nothing is deleted, and it can be undone.
merge-shows-account = An account’s owner can download the bookings and notes of a record without an account that is merged into theirs.
merge-unconfirmed = An account here has not confirmed its address, and anyone can sign up with someone else’s. These can be merged once it has.
merge-submit = Merge them
merge-not-the-same = Not the same person
merge-done = The records have been merged.
merge-told-apart = These two will not be suggested again.
merge-overtaken = One of these has just been merged with another record, so nothing was changed. Compare them again.
merge-keeps-the-account = The record that has an account must come first.
merge-undo = Undo the merge
merge-undone = This record stands by itself again.
merged-already = These records have been merged already.
merged-records = Merged records
merged-edit = Edit
mailing-list = Mailing list
mailing-explained = The file holds only those who have asked for news and not withdrawn, with the time that they asked. Download it afresh for each mailing. The audit log notes each download.
mailing-tag = Only those with this tag (optional)
mailing-show = Only those who booked
mailing-any-show = Anything, or nothing yet
mailing-download = Download CSV
mailing-column = { $column }
erased-customer = Erased customer
erased-already = That customer has been erased already.
erasure-title = Erase a customer
erasure-extent = This deletes { $records ->
    [one] the record
   *[other] the { $records } records
} of { $name }, and takes them out of { count-bookings }. It cannot be undone.
erasure-explained = Their notes, tags, answers, consent and places on guest lists go too. Seats and amounts stay in the books, without a name. A similar record that has not been merged is not touched.
erasure-submit = Erase this customer
erasure-keep = Keep the record
erasure-done = The customer has been erased.
erasure-has-account = They have an account. They can delete it on its page, which erases this record too.
erasure-has-bookings = They have { count-bookings } still to come. Cancel first, or come back after the performance.
erasure-is-unsettled = Money is still to be paid or paid back on one of their bookings, or needs attention. Settle that first.
erasure-has-grown = Another booking or record has become theirs meanwhile, so nothing was erased. Check it again.
group-has-ended = This booking has lapsed or been cancelled, so it cannot be changed. Make a new one.
group-proposal-changed = The seats or the prices have changed since you saw them, so nothing was booked. Check them again.
group-bad-price = Give a price from 0 to { $most }, in the currency’s smallest unit.
group-too-many-free = The group has only { count-seats }, so it cannot have more free places than that.
group-deadline-is-past = { $time } is in the past.
group-deadline-after-start = The deadline cannot be after the start, { $time }.
group-needs-deadline = A provisional booking needs a deadline. To do without one, confirm the booking.
group-count-is-none = Give a count of 1 or more. If nobody is coming, cancel the tickets on the booking’s page.
group-wrong-count = Choose { count-seats }. You have chosen { $chosen }.
group-total-differs = With these seats the total would be { $total }, so nothing was changed yet. Check it, and send the form again.
guests-bad-line = Line { $number } (“{ $line }”): { $fault }
guests-none-added = Nobody was added. { $faults }
guests-none-given = Paste at least one guest.
guests-more-bad-lines = { $count ->
    [one] 1 more line has a fault.
   *[other] { $count } more lines have faults.
}
guests-faults = { $first } { $then }
guests-two-addresses = It has two addresses. Give each guest a line.
guests-number-before-name = It has a number before the name. Leave out any numbering, and put the seats after the name.
guests-bad-seats = Give one number of seats, from 1 to { $most }.
guests-too-many = Nobody was added: the list would have { $count } guests, and it can have { $most }.
guest-is-seated = This guest has been seated. Unseat them first.
guests-date-is-postponed = Invitations wait until this performance has a date again.
guests-recipients-changed = The list has changed, so nothing was sent. The invitation would now go to { $count ->
    [one] 1 guest
   *[other] { $count } guests
}.
guests-none-fit = Nobody was seated: “{ $block }” has { count-seats } left for guests, which is too few for any party that waits.
reply-is-seated = You have been seated already. To change or cancel, please get in touch with the box office.
reply-too-many = This invitation is for at most { count-seats }.
desk-move-all = Move all of its tickets ({ $count })

## The door

scan-cancelled = This ticket was cancelled on { $time }.
scan-wrong-performance = This ticket is for { $performance }.
scan-not-today = This ticket and this door are for { $time }, which is not today.
scan-already-used = This ticket was first scanned on { $date } at { $clock }.
door-list-column = { $column }
door-none-coming = No performance is coming
door-none-coming-hint = Published dates appear here.
door-when-and-where = { $weekday }, { $clock } · { $hall }
door-open-for = Open the door: { $performance }
door-open = Open the door
door-list-title = Door list: { $performance }
door-list-empty = Nobody is expected yet
door-list-empty-hint = Each booked seat gets a line here.
door-list-in = In
door-list-due = Due
door-list-notes = Notes
door-list-by-name = By name
door-list-by-seat = By seat
door-scan-tickets = Scan tickets
door-list-export = Export CSV
door-list-order = Order
door-title = Door: { $performance }
door-not-today = Not today
door-field = Scan a ticket or type a name
door-go = Go
door-attendance = { $inside } of { $expected } checked in
verdict-ready = Ready
verdict-not-found = ✕ Not found
verdict-not-found-hint = No ticket and no booking for this performance matches.
verdict-already-in = ! Already in
verdict-not-today = ✕ Not today
verdict-cancelled = ✕ Cancelled
verdict-wrong-performance = ✕ Wrong performance
door-note = Note: { $note }
verdict-due = { $due } due
verdict-admit = ✓ Admit { $count }
door-open-today = Open today’s door
door-admit-anyway = Admit anyway
door-in-at = In at { $clock }
door-undo = Undo
door-check-in = Check in
door-check-in-all = Check in all { $count } · { $balance }
scan-checking = Checking…
scan-no-answer = No answer
scan-no-answer-advice = Try again on this device. If that keeps failing, use the door list.
camera = Camera
camera-start = Scan with the camera
camera-stop = Stop the camera
camera-unavailable = The camera is not available. It needs your permission and an https address.
scan-expired = This booking expired because it was not paid in time, and its seats were released.
scan-not-paid = This booking awaits payment of { $due }. It admits once that is paid.
door-type-and-note = { $name }: { $note }
door-cash-up = Cash-up
door-take = { $tender } { $due }
door-took-with-change = { $took } · Change { $change }
door-change-or-part = Give change, or take a part
door-undo-payment = Undo payment: { $tender } { $amount }
verdict-paid = Paid
verdict-part-paid = Part paid
verdict-not-in-yet = { $count } not checked in yet
verdict-payment-undone = Payment undone
verdict-not-recorded = ! Not recorded
verdict-not-paid = ✕ Not paid
verdict-expired = ✕ Expired
scan-code-replaced = This ticket has changed hands, and has a new code. Only the newest one admits.
verdict-old-code = ✕ Old code
kept-list-is-closed = This performance is over, postponed or cancelled, so no door keeps its list.
offline-is-ready = This phone can go on without a network. Its list is from { $clock }.
offline-goes-by-list = Offline. Going by the list from { $clock }, { $minutes } min old. To record a payment, find the name again once the network is back.
offline-has-no-list = Offline, and this phone has no list. Use a printed door list.
offline-scans-waiting = Scans waiting to be sent: { $count }.
offline-unsent-scans = Scans from the door that this phone has not sent: { $count }. They stay here, and are sent when door staff are signed in and online.
offline-forget = Remove the list from this phone
offline-forget-question = Remove the list? This phone can then admit nobody until it has a network. Scans that wait are kept.
offline-not-listed = ✕ Not on the list
offline-not-listed-hint = It may be for another date, or be newer than this phone’s list. Try the buyer’s name or reference.
offline-undo-needs-network = ! Cannot undo offline
offline-attendance = Checked in, as far as this phone knows: { $inside } of { $expected }
late-scans = Offline scans
late-scans-title = Offline scans: { $performance }
late-scans-hint = These people were let in by a door that had no network. Clashes come first, then bookings with money due.
late-scans-none = No scan was made offline
late-scans-none-hint = A door’s scans appear here once it has a network again.
late-scans-clashes = Offline scans that clash: { $count }
late-scans-too-many = Send at most { $most } scans at once.
late-scans-unreadable = Each id must be a UUID, and each time must have an offset, such as 2027-04-01T18:45:00+09:00.
late-scan-by = { $clock }, { $name }
late-scan-other = Also at { $clock }, { $name }
late-scan-outcome = { $outcome ->
    [admitted_twice] Admitted twice
    [cancelled] Had been cancelled
    [code_replaced] Code had been replaced
    [other_date] Has another date
    [not_paid] Not paid
   *[admitted] Checked in
}

## Shows and performances

block-title = Block seats: { $performance }
block-select = Select
block-size = : { count-seats }.
block-how = Click seats, drag over them, or click a row’s label.
block-name = Name of the block
block-name-hint = Such as house, press or camera. Release takes the seats out of this block only.
block-whole-run = For every coming date of this run, and any added later
block-button = Block
block-release = Release
call-off-reach = Cancels { count-bookings } and mails { $people }.
call-off-without-address = Without an address: { count-bookings }, listed first. They go on a list to ring.
call-off-is-final = This cannot be undone.
call-off-title = Cancel the performance?
back-to-performance = The performance
call-off-reason = Reason
call-off-reason-hint = Quoted in the mail and on the performance’s page.
call-off-button = Cancel the performance
call-off-keep = Keep it
poster-of = Poster: { $what }
channels-link = Link
channels-clicks = Clicks
channels-bookings = Bookings
channels-seats = Seats
channels-print = Print
channels-poster = Poster
channels-none = Publishing gives this performance a short link and a poster.
channels-title = Where the bookings came from
channels-name = A link for
channels-name-hint = Such as flyer or newsletter.
channels-alias = Alias (optional)
channels-add = Add the link
poster-from = from { $price }
poster-qr = QR code for { $text }
poster-choose = Choose your seats at
poster-when = { weekday-long } { $day } { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
} { $year }, { $clock }
tally-free = Free
tally-held = Held
tally-booked = Booked
tally-blocked = Blocked
tally-hall = Hall
dashboard-nothing-booked = No seats are booked.
dashboard-in-all = In all
dashboard-sales = Sales over time
dashboard-takings = Takings by category
dashboard-pause = Pause the sale
dashboard-resume = Resume the sale
dashboard-publish = Publish
dashboard-withdraw = Back to draft
dashboard-copy = Copy to other dates
terms-start-mails = { $count ->
    [0] Changing it sends no mail.
   *[other] Changing it mails { count-people }, who can then cancel up to the start.
}
terms-start-without-address = { count-bookings } gave no address, and will be on a list to ring.
terms-title = Edit: { $performance }
terms-starts = Starts
terms-bookings-keep = Bookings keep their prices and their deadline for cancelling.
terms-give-start = Give a date and time.
terms-the-start = The start
overview-nothing-played = Nothing has been played yet
overview-see-coming = See what is coming
overview-start-with-hall = Start with a hall
overview-build-hall = Build or import a hall
overview-next-show = Next, a show
overview-create-show = Create a show
overview-nothing-scheduled = Nothing is scheduled
overview-schedule-show = Schedule a show’s dates
overview-past-title = Past performances
schedule-title = Schedule dates
overview-find-booking = Find a booking
overview-period = Period
overview-coming = Coming
overview-past = Past
overlap-span = { $performance } to { $end }
overlap-and = and
overlap-warning = These performances overlap in their hall, so one seat could be sold for both.
overlap-remedy = Correct a length or a time, or cancel one.
tab-overview = Overview
tab-sell = Sell
tab-block = Block seats
tab-waiting-list = Waiting list
tab-terms = Time and prices
unpriced-notice = These categories have no price yet, so their seats are off sale: { $categories }.
unpriced-set-prices = Set the prices
back-to-all-dates = All dates
tabs-of-performance = This performance
tab-categories = Categories
door-list = Door list
tab-public-page = Public page
standing-draft = Draft
standing-needs-price = Needs a price
sell-title = Sell: { $performance }
sales-booked-of = { $booked } of { $total }
sales-standing = Sale
sales-desk = Desk
run-when = When
run-first-day = First day
run-last-day = Last day
run-last-day-hint = Empty for one day.
run-times = Times
run-times-hint = On the hall’s clock, such as 14:00, 19:00.
run-not-a-date = Give a date, such as 2027-04-01.
run-not-a-time = “{ $time }” is not a time such as 19:00.
run-dates = Dates
run-choose-first-day = Choose a first day, and they appear here.
schedule-where = In { $hall }, { $zone }.
schedule-copies-blocks = Blocked seats are copied too.
schedule-show-title = Schedule { $title }
schedule-back-to-show = The show
schedule-update = Update the dates
schedule-publish = Schedule and publish
schedule-draft = Save as drafts
schedule-first-hall = First, a hall
schedule-first-show = First, a show
schedule-show = Show
schedule-hall = Hall
schedule-continue = Continue
sell-button = Sell these seats
terms-prices = Prices, in { $currency }
terms-online-sale = Online sale
terms-sale-opens = Sale opens
terms-sale-opens-hint = On the hall’s clock. Empty: once published.
terms-sale-closes = Sale closes, minutes before
terms-until-start-hint = Empty: at the start.
terms-limit = Seats per customer
terms-limit-hint = Empty: no limit.
terms-cancel-until = Cancelling ends, hours before
terms-confirmed-only = Only for customers who have confirmed their address
terms-no-gaps = Refuse a choice that leaves a single seat on its own
terms-waiting-room = Waiting room
terms-shoppers = People shopping at once
terms-shoppers-hint = Empty: no waiting room.
terms-turn = Minutes for each
terms-turn-hint = Empty: { $minutes }.
terms-length-hint = With any interval. Nothing else can be scheduled in the hall meanwhile.
terms-length = Length in minutes
terms-the-length = The length
terms-the-opening = The sale’s opening
terms-the-closing = The sale’s closing, in minutes before,
terms-the-cancelling = The end of cancelling, in hours before,
terms-the-limit = The limit
terms-the-gaps-box = The box for single seats
terms-the-shoppers = The number shopping at once
terms-the-turn = A turn’s length
terms-the-confirmed-box = The box for confirmed addresses
terms-the-price = The price of { $name }
terms-not-a-lead = Give a number from 0 to 100,000, or leave it empty.
terms-not-a-price = Give the price of “{ $name }” as an amount such as { $example }, or 0 if it is free.
unknown-status = There is no such status.
performance-status = { $status ->
    [draft] draft
    [paused] paused
    [postponed] postponed
    [cancelled] cancelled
   *[published] published
}
sale-unpublished = This performance is not on sale.
sale-opens-on = The sale opens on { $time }.
sale-is-paused = Booking is paused for now.
sale-has-closed = Booking for this performance has closed.
sale-is-cancelled = This performance has been cancelled.
bad-length = A performance lasts 1 to 1,440 minutes.
sale-closes-too-late = The sale must close by the start, { $starts_at }.
sale-opens-too-late = The sale must open before it closes, { $closes_at }.
cancelling-ends-too-late = Cancelling must end by the start, { $starts_at }.
bad-limit = The limit must be at least 1, or left out.
bad-room-size = A waiting room lets 1 to 100,000 people shop at once.
bad-turn-length = A turn lasts 1 to 120 minutes.
bad-price = The price of “{ $name }” must be from 0 to { $most }.
category-unpriced = The category “{ $unpriced }” has no price.
hall-busy = { $hall } is taken on { $time }: it has { $title } from { $from } to { $to }.
last-day-first = The last day is before the first.
no-times = Give at least one time.
run-too-long = One run can have at most { $most } performances.
start-is-past = { $starts_at } is in the past.
currency-changed = The site’s currency is now { $currency }. Give the prices in that.
cancel-by-own-request = A performance is cancelled by its own request.
no-draft-after-sales = Seats are already booked or allocated, so it cannot go back to draft. Pause the sale instead.
performance-was-cancelled = { $performance } has been cancelled.
seat-not-in-hall = Seat { $id } is not in this performance's hall.
already-taken = Already taken: { $places }.
on-that-date = { $time }. { $message }
too-many-blocks = A seat can be in at most { $most } blocks.
not-in-that-block = None of these seats is in “{ $name }”. Give the block to release: { $others }.
in-no-block = on sale
select-seats-first = Select seats on the map first.
poster-channel = poster
usual-block-name = house
channel-exists = This performance already has a link for “{ $name }”.
channel-link-title = { $performance }: { $channel }
has-started-already = This performance has started, so it can no longer be changed.
limit-too-low = A customer already has { count-seats }, so the limit cannot be lower.
room-terms = { $shoppers } at once, for { $minutes } minutes
bad-cursor = Give the `next` of the page before.
show-the-title = The title
show-the-description = The description
show-text-in-language = { $text } ({ $language })
show-title = Title
show-description = Description
show-description-hint = Markdown: **bold**, [a link](https://example.com), and lines that begin with “# ” for a heading or “- ” for a list. Line breaks are kept. Up to 5,000 characters.
show-translations = Translations
show-translations-hint = All are optional. Where one is left empty, readers of that language see the text above.
show-translated-title = Translated title
show-translated-description = Translated description
production-categories = Categories
production-categories-in = Categories in { $hall }
production-categories-lead = For every date of { $title } in { $hall }. Other shows keep their own.
production-categories-hint = Sold tickets keep their category and price. Where a date has prices, a new category goes on sale once it has one too.
category-colour = Colour
colour-automatic = Automatic
colour-name = { $name ->
    [red] Red
    [gold] Gold
    [teal] Teal
    [blue] Blue
    [violet] Violet
    [green] Green
    [orange] Orange
   *[brown] Brown
}
create-a-show = Create a show
create-a-show-lead = The public sees it once it has a published date.
create-the-show = Create the show
show-has-no-dates = No dates yet
show-has-no-dates-hint = Schedule one performance, or a whole run at once.
show-public-page = Public page
show-schedule-dates = Schedule dates
no-shows-yet = No shows yet
no-shows-yet-hint = Create a show first, then schedule its dates.
shows-column-show = Show
shows-column-dates = Dates
time-zone-stays = The time zone can no longer be changed: { $performance } has had a booking, and its time would move.
time-zone-lacks-time = In { $zone }, the clocks skip or repeat { $time }, which { $performance } uses. Change that time first.
removal-has-bookings = This cannot be removed: { $performance } has had a booking, whose record is kept. A performance that will not take place can be cancelled.
removal-changed-meanwhile = Nothing was removed, because what this touches has changed. Look at it again.
poster-channel-stays = Every published performance has a link for its poster, so this one cannot be renamed or removed.
channel-has-bookings = This link has brought { count-bookings }, so it cannot be removed. You can disable it.
called-off = { $count ->
    [0] The performance is cancelled.
   *[other] The performance is cancelled, with { count-bookings }.
}
called-off-without-address = Without an address: { count-bookings }. Tell them yourself.
called-off-already = This performance was cancelled already. Nothing more was changed or mailed.
no-provider = This site has no Stripe key, so customers cannot pay online.
cancel-fee-without-refund = A fee for cancelling has no meaning where nothing is refunded.
call-off-online = { $amount } goes back through Stripe, for { count-bookings }.
call-off-by-hand = You will have to pay back { $amount } by hand, for { count-bookings }.
attention-title = Needs attention
attention-lead = Money that waits for someone to act, the oldest first.
attention-none = Nothing needs attention
attention-none-hint = Failed refunds, disputes, money that fits no order and refunds to be paid by hand will appear here.
attention-compared = The ledger was last compared with Stripe on { $time }.
attention-not-compared = The ledger has not been compared with Stripe yet. The worker does that once a day.
attention-what = What happened
attention-amount = Amount
attention-advice = What to do
attention-booking = Booking { $reference }
attention-resolve = Mark as dealt with
attention-resolved = It is marked as dealt with.
attention-resolved-already = That had been dealt with already.
refund-by-hand = Refund
refund-booking = Refund booking { $reference }
concern-advice = { $kind ->
    [pay_by_hand] Pay the customer back, and record how you did.
    [refund_failed] If the customer is still owed it, ask how they want it, and refund it another way.
    [dispute] Follow it in Stripe's dashboard, and answer there by its deadline. The tickets stay valid unless you cancel them.
    [stray_money] Find it in Stripe's dashboard, and refund it there unless it is for something else.
    [late_money] It is being refunded in full, and the buyer has been mailed. They may want other seats.
    [outside_refund] It is in the ledger now. The tickets stay valid unless you cancel them.
   *[difference] Look it up in Stripe's dashboard, and find out which is right.
}
refunds-title = Refunds
refunds-sending = { $sent } of { $all } online refunds have been sent to Stripe. This goes on if you close the page.
refunds-all-sent = Every online refund has been sent to Stripe.
refunds-none-online = Nothing goes back online.
refunds-unsent = To be sent
refunds-under-way = With the bank or the buyer
refunds-done = Refunded
refunds-failed = Failed
refunds-owed = To be paid by hand
refunds-figure = { $name } ({ $count })
refunds-nobody-owed = Nobody is waiting to be paid by hand.
sell-choose-types = Choose ticket types
sell-code = Discount code (optional)
sell-review-title = Ticket types and total
sell-update-total = Update the total
sell-change-seats = Change the seats
sell-for = Sell for { $total }
sell-discount = Discount
sell-fees = Fees
channels-takings = Takings
channels-awaiting = Awaiting payment: { $count } more
overview-awaiting = Of the booked seats, { $count ->
    [one] 1 awaits
   *[other] { $count } await
} payment.
dashboard-other = Other
dashboard-paid = Paid
dashboard-due = Due
dashboard-owed = To be paid back
dashboard-awaited = Orders for another { $amount } await payment. Their seats count as booked, but they are not in the takings.
dashboard-mark-paid = Record payments
dashboard-sales-report = Sales report
ticket-type-has-tickets = “{ $name }” tickets have been sold, so that type cannot be renamed or removed. To stop selling it online, make it a type for the desk only.
grid-too-large = The grid can have at most { $most } days and times to tick. Give fewer days.
no-dates-ticked = Tick the dates that you want.
no-dates-chosen = Choose at least one date.
too-many-dates-changed = At most { $most } dates can be changed at once.
not-a-date-of-the-show = This show has no date with the id { $id }.
doors-before-start = { $minutes ->
    [one] 1 minute
   *[other] { $minutes } minutes
} before the start
run-differs-from-preview = Nothing was changed: a date or this form has changed since the preview. Look at the new preview, and confirm again.
date-is-refused = { $time } ({ $hall }): { $reason } No date was changed.
hall-is-taken = { $hall } is taken on { $time }.
postpone-by-own-page = A performance is postponed from its own page, which tells its ticket holders.
postponed-needs-a-date = This performance is postponed. Give it a new date on its page for postponing, and then it can be changed.
channel-exists-for-show = This show already has a link for “{ $name }”.
terms-billing = Doors, labels and notice
terms-doors = Doors open, minutes before
terms-doors-hint = Empty: not announced.
terms-labels = Labels
terms-other-labels = Other labels
terms-other-labels-hint = One on each line, such as Cast A.
terms-notice = Notice to the public
terms-notice-hint = Shown with the date, at checkout, on the ticket and in the mail.
terms-notice-translations = Translations of the notice
terms-give-new-date = Give it a new date
grid-has-changed = The days or times have changed since you ticked dates. Check the ticks, and send the form again.
grid-all = All
grid-none = None
grid-day = Day
grid-hint = Tick the dates that you want. A button ticks all of its dates, and a second press unticks them.
grid-past = Past
grid-clock-change = The clocks change
grid-taken = Hall taken
grid-taken-by = Hall taken: { $title }
no-shows-of-yours = There is no show that you can schedule. Ask an admin.
run-pages = This show’s pages
run-change = Change all dates
run-write = Write to all ticket holders
run-bookings = The run’s bookings
run-links = Links and posters
run-change-ticked = Change the ticked dates
run-write-to-ticked = Write to their ticket holders
run-totals = The whole run
run-seats = Seats
run-takings = Takings
run-totals-hint = A cancelled date’s seats are not counted, nor a postponed date’s unsold ones.
run-change-title = Change dates of { $title }
run-change-lead = Fill in only what is to change. Each date keeps the rest as it has it.
run-nothing-to-change = No dates to change
run-only-coming-dates = A date that has started, or is postponed or cancelled, cannot be changed here.
run-dates-left-out = { $count ->
    [one] One of the ticked dates is
   *[other] { $count } of the ticked dates are
} left out. { run-only-coming-dates }
run-preview = Preview the changes
run-changed = Changed { count-dates }.
run-apply = Change { count-dates }
run-clear = Clear “{ $label }”
run-as-it-is = As it is
run-has-now = In this run: { $values }
run-standing-and-time = Publishing and time
run-status = Publish or pause
run-status-hint = Publishing is for drafts, pausing for published dates, and resuming for paused ones. Others stay as they are.
run-clock = Start time, on each date’s own day
run-add-labels = Labels to add
run-drop-labels = Labels to remove
run-drop-label = Remove “{ $label }”
run-types-hint = A type is changed on the dates that have it. To give it to the others too, add it under the same name.
run-remove-type = Remove the type “{ $name }”
date-has-another-currency = Its prices are in { $currency }, so change its amounts on its own page.
run-would-change-nothing = This would change nothing: the ticked dates are like this already.
run-not-changed-yet = Check what will change
run-dates-unchanged = { $count ->
    [one] 1 other date stays as it is.
   *[other] { $count } other dates stay as they are.
}
run-new-times-mail = The new times send { $count ->
    [one] 1 mail
   *[other] { $count } mails
}. Their ticket holders can then cancel up to the start.
run-default-spelt-out = What applied by default is now set for this date.
only-is-for-a-show = Only a change of a show’s performances takes this field.
dashboard-new-date = Set a new date
dashboard-postpone = Postpone
dashboard-transfer = Transfer to another date
dashboard-print-tickets = Print all tickets
channels-of-a-postponed-date = This performance is postponed. Until it has a new date, its links lead to the notice of that.
channels-of-a-secret-show = This show has no published date. Until it has, its links lead the public to “not found”.
show-links-title = Links and posters for the run
show-links-explained = These links lead to the show’s page, and are credited with a booking for any date. Each date’s own links are on its overview.
show-links-none = Add a link for a flyer or a newsletter. Each gets a poster with the run’s dates.
show-links-by-date = By date
show-links-other-shows = Other shows
poster-no-dates = This show has no coming date.
poster-of-drafts = These dates are drafts. Until they are published, the public cannot see or book them.
poster-run = { $from } – { $to }
poster-labelled-start = { $clock } ({ $labels })
draft-is-not-postponed = A draft has not been announced, so it cannot be postponed. Change its time instead.
erased-so-not-postponed = { $performance } is so long past that its customers’ details have been erased.
transfer-needs-another-date = Choose another date of the same show.
refunds-stay-open = While the date is to be announced, refunds stay open. Leave this empty.
refunds-end-too-late = Refunds can stay open for at most { $most } days after the new start.
change-news = We are sorry: { $title } does not take place on { $was }.
    { $reason }
change-new-date = Booking { $reference } is now for { $time }, at { $hall }. Its tickets and their QR codes stay valid.
change-to-be-announced = The new date is to be announced, and we will write to you when it is set. Booking { $reference } stays valid for it.
change-to-be-announced-unconfirmed = The new date is to be announced.
change-unseated-unconfirmed = The performance has moved to another date, on which we could not give booking { $reference } the same seats. If you complete your order, the box office will find you other seats.
change-moving = Booking { $reference } is being moved to another date. Please look again in a few minutes.
change-unseated = The performance has moved to another date, on which we could not give booking { $reference } the same seats. Your booking stands, and you lose nothing. The box office will find you other seats, so please get in touch if you have a preference.
change-refund-until = If you cannot come, you can have a full refund, fees included, until { $until }, whatever the terms of your booking. { $otherwise }
change-refund-is-open = For as long as your booking has no date, you can have a full refund, fees included, whatever its terms. { $otherwise }
change-cancel-until = If you cannot come, you can cancel at no cost until { $until }, whatever the terms of your booking. { $otherwise }
change-cancel-is-open = For as long as your booking has no date, you can cancel it at no cost, whatever its terms. { $otherwise }
change-else-kept = If you do nothing, you keep it.
change-else-lapses = It is not confirmed yet, so if you do nothing it ends on { $time }.
change-keep-unconfirmed = This booking is not confirmed yet. To keep it, complete it by { $time }.
change-refund-ended = The time for a full refund ended on { $until }.
change-cancel-ended = The time for cancelling because of the change ended on { $until }.
change-nothing-to-choose = This booking has no change of date to decide on.
removal-has-allocations = This cannot be removed: an outside seller has seats for { $performance }. Take them back first.
removal-guests = { $count ->
    [one] 1 guest goes
   *[other] { $count } guests go
} from the guest list, and nobody is mailed.
reschedule-look-again = Nothing has been done yet, because the form or the date has changed since the preview. Check this one, and confirm again.
reschedule-reason-hint = Quoted in the mail and on each booking’s page, as you type it.
reschedule-refund-until = Full refunds until (optional)
reschedule-refund-until-hint = Empty: until the new start, and for as long as there is none.
reschedule-preview = Preview the mail
reschedule-ring-them = Please ring those without an address: { count-bookings }.
reschedule-reach = This concerns { count-bookings } and mails { $people }.
reschedule-to-ring = Without an address, and so put on a list to ring: { count-bookings }.
reschedule-unseated = Cannot have the same seats as things stand: { count-bookings }.
reschedule-checked-in = Check-ins are undone for { count-tickets }.
reschedule-example = The mail, as one customer in each language gets it. Its links are only examples.
reschedule-what-happens = What will happen
postpone-needs-a-time = Give the new start, or say that it is to be announced.
postpone-time-or-none = Leave this empty if the date is to be announced.
postpone-title = Postpone the performance
postpone-button = Postpone and send the mail
postpone-set-title = Give the performance its new date
postpone-set-button = Set the date and send the mail
postpone-unannounced = The new date is to be announced
postpone-about = Every booking keeps its seats and its QR codes. Each customer can take a full refund instead.
postpone-new-start = New start
postponed-already = The performance stands like that already.
postponed-to = The performance now starts on { $time }.
postponed-for-now = The performance is postponed until you give it a new date.
transfer-date-option = { $time } · { $hall } · { $free } free
transfer-title = Transfer to another date
transfer-no-dates = This show has no other date to transfer to
transfer-date-hint = A date must be published first. Pause its sale, or open it later, to keep the seats from the public meanwhile.
transfer-about = Each booking moves whole, with its prices and its QR codes, to the same seats where they are free. The others stay on this date, and are listed for you. Each customer can take a full refund instead.
transfer-date = Transfer to
transfer-button = Transfer and send the mail
transferred-already = This date has been transferred there already.
transfer-has-begun = This date is transferred to { $time }.
transfer-under-way = Moving the bookings: { $done } of { $all }. You can leave this page.
transfer-is-done = The transfer is done, and no booking is left on this date.
transfer-left-some = The transfer is done. Still to be seated or refunded: { count-bookings }.
transfer-moved = Moved
transfer-unseated = Could not be seated
transfer-left = Still to come
transfer-allocations-stayed = These sellers’ seats could not be moved, and their buyers get no mail: { $sellers }.
transfer-unseated-hint = These bookings stand. Each leaves the list when you find it other seats or refund it.
transfer-try-again = Try the same seats again
transfer-elsewhere = Transfer these to another date
transfer-open-target = The new date
transfer-open-calls = Whom to ring
transfer-summary = To { $time }, at { $hall }. Those who have moved can take a full refund until { $until }.
transfer-find-seats = Find seats
transfer-none-more = No more bookings could have the same seats.
transfer-trying-again = The remaining bookings are being tried again.
transfer-some-more = Now moved as well: { count-bookings }.
caller-has-new-date = This booking was for { $was }.
caller-awaits-date = This booking was for { $was }, and its new date is to be announced.
caller-is-moving = This booking was for { $was }, and is about to be transferred.
caller-is-unseated = This booking was for { $was }. The transfer could not give it the same seats, so move its tickets or refund it.
caller-refund-until = The customer can have a full refund until { $until }.
caller-refund-is-open = The customer can have a full refund for as long as it has no date.
caller-refund-is-closed = Its usual terms apply again.
caller-has-kept = The customer has chosen to keep the booking.
caller-keep = They keep it
caller-refund = Refund in full
caller-refund-title = Refund this booking in full?
caller-cancel-title = Cancel this booking?
caller-cancel-until = The customer can cancel at no cost until { $until }.
caller-cancel-is-open = The customer can cancel at no cost for as long as it has no date.
caller-cancels-unpaid = This cancels { count-tickets }. Nothing has been paid, so nothing goes back.
caller-cancels-and-refunds = This cancels { count-tickets } and refunds { $refund }. What was paid online goes back by itself, and you pay back the rest by hand.
transfer-needs-new-deadline = The time for a full refund ended on { $until }. Transfer the remaining bookings anew, so that they get a deadline of their own.
release-changed-meanwhile = Meanwhile, “{ $name }” has been set to go on sale on { $time }. Your own time is below, and is not saved yet.
release-removed-meanwhile = Meanwhile, the release time of “{ $name }” has been removed or has come. Your own time is below, and is not saved yet.
reschedule-reason = Reason
standing-lottery = Lottery
terms-guests = Let people book without an account (not with a waiting room)
terms-handing-on = Let buyers hand a ticket on to a friend
terms-the-guests-box = The box for booking without an account
terms-the-handing-on-box = The box for handing on

## The seat map

map-all-zones = All zones
map-skip-seats = Skip the seats
map-label = Seat map
map-seats-to-choose = { count-seats } to choose from
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-fit = Fit
map-pinch = Pinch to zoom
map-row = { $zone } { $row }
map-rows = { $zone }, rows { $front }–{ $back }
map-part-of-rows = { $rows }, seats { $first }–{ $last }
map-seat-in-row = { $row } · { $number }
live-seats-lost = Someone else was quicker: { $seats } { $count ->
    [one] has
   *[other] have
} just gone.
live-performance-changed = This performance has changed. Reload the page to see it as it is now.
live-find-nearest = Find the nearest
dismiss = Dismiss
bar-choose-seats = Choose seats on the map
bar-choose-places = Choose how many
bar-chosen-seats = Chosen seats
bar-remove-seat = Remove { $seat }
legend-unpriced = not on sale yet
legend-categories = Categories
legend-key = Key

## Mail

mail-greeting = Dear { $name },
mail-calendar-file = booking.ics
mail-ticket-file = ticket-{ $number }.png
mail-fact = { $label }: { $value }
mail-link = { $label }:
mail-ticket = Ticket for { $seat }:
mail-qr-code = QR code
mail-confirm-subject = Confirm your address
mail-confirm-welcome = Please confirm that this address is yours. The link works for a week.
mail-confirm-link = Confirm my address
mail-confirm-not-you = If you did not give us this address, you can ignore this mail.
mail-reset-subject = Reset your password
mail-reset-news = This link lets you choose a new password. It works once, within an hour.
mail-reset-link = Choose a new password
mail-reset-not-you = If you did not ask for it, ignore this mail and your password stays as it is.
mail-invitation-subject = Join the staff of { $site }
mail-invitation-news = You have been given the { $role } role at { $site }.
choose-password = Choose a password
mail-invitation-terms = The link works once, within a week. If you had a password here, it no longer works.
mail-offer-subject = Seats for you: { $performance }
mail-offer-news = Seats have come free, and it is your turn. We are holding them for you until { $until }.
mail-offer-paused = Seats have come free, and it is your turn. We are holding them for you until { $minutes } minutes after the sale, which is paused, goes on.
mail-offer-link = Review and confirm
mail-offer-lapses = If you do not confirm by then, they go to the next party on the waiting list.
mail-waiting-subject = The waiting list has ended: { $performance }
mail-waiting-cancelled = We are sorry: { $performance } is cancelled.
    { $reason }
mail-waiting-closed = We are sorry: booking for { $performance } has closed.
mail-waiting-over = So we can offer you no seats, and you are no longer waiting for any.
mail-waiting-resumes = So we can offer you no seats for now. If this performance gets a new date, you have your place on its waiting list again.
mail-whats-on = See what else is on
mail-new-time-subject = New time: { $performance }
mail-new-time-news = The time of { $title } has changed. Your seats and tickets stay valid.
mail-time-was = Was
mail-time-is = Is now
mail-called-off-subject = Performance cancelled: { $performance }
mail-called-off-news = We are sorry: { $title } on { $time } is cancelled.
    { $reason }
mail-cancelled = cancelled
mail-called-off-nothing-to-do = There is nothing to pay, and nothing that you need to do.
mail-seat-removed = Removed from the hall, so it is no longer held for you
mail-plan-subject = A change to your seats
mail-plan-news = The hall’s plan has changed, and that touches seats of yours. If they no longer suit you, please get in touch with the box office.
mail-ordinary-seat = Ordinary seat
mail-seat-change = { $from } → { $to }
mail-seat-of = { $performance }: { $place }
mail-booked-subject = Booking confirmed: { $performance }
mail-booked-news = Your seats are booked. You pay at the door.
mail-moved-subject = Booking changed: { $performance }
mail-moved-news = The box office has moved your tickets. Their QR codes stay valid. The booking now stands like this.
mail-since-cancelled = We received this booking. It has since been cancelled.
mail-booking-cancelled-subject = Booking cancelled: { $performance }
mail-tickets-cancelled-subject = Tickets cancelled: { $performance }
mail-nothing-left = Nothing is left of the booking, and there is nothing to pay.
mail-seats-left = You still have { count-seats }.
mail-tickets-cancelled-news = These tickets are cancelled and no longer admit anyone.
mail-show = Show
mail-when = When
mail-where = Where
mail-cancelling-over = The time for cancelling online has passed.
mail-cancel-until = Tickets can be cancelled until { $time }.
mail-cancel-at-desk = To change or cancel, get in touch with the box office.
mail-marked-seat = { $place } ({ $mark })
mail-to-pay = To pay at the door
mail-show-at-door = Show this mail at the door. Each code admits one person.
mail-tickets-link = Show my tickets
mail-address-changed-subject = Your address was changed
mail-address-changed-news = Your account has another mail address now. The links and QR codes that we sent to this one no longer work.
mail-address-changed-not-you = If you did not change it, someone else knows your password. Please contact the box office.
mail-message-about = { $count ->
    [one] We are writing to you about this booking:
   *[other] We are writing to you about these bookings:
}
mail-waiting-postponed = We are sorry: { $title } on { $time } is postponed.
mail-new-date-subject = New date: { $performance }
mail-transferred-subject = Moved to another date: { $performance }
mail-postponed-subject = Postponed: { $title }, { $was }
mail-choice-link = Keep my booking or take a refund
mail-choice-link-unpaid = Keep or cancel my booking
mail-provisional-subject = Provisional booking: { $performance }
mail-provisional-news = Thank you. We are keeping these seats for your group, as a provisional booking.
mail-provisional-until = This provisional booking lapses on { $until }, unless you have confirmed it with the box office or paid in full by then. Your tickets follow once it is confirmed.
mail-provisional-reminder-subject = Your provisional booking lapses soon: { $performance }
mail-provisional-reminder-news = Your group’s booking is still provisional. Please let the box office know whether you want to keep the seats.
mail-provisional-lapsed-subject = Your provisional booking has lapsed: { $performance }
mail-provisional-lapsed-news = Your group’s provisional booking was not confirmed by its deadline, so we are no longer keeping its seats. If you still want to come, please get in touch with the box office.
mail-group-changed-subject = Your group’s booking has changed: { $performance }
mail-group-changed-news = The box office has changed your group’s booking. It now stands as follows.
mail-guest-subject = Invitation: { $performance }
mail-guest-how = This invitation is for { $count ->
    [one] 1 seat
   *[other] up to { $count } seats
}, free of charge. Please tell us whether you can come. Your tickets will follow by mail once we have seated you.
mail-guest-link = Reply to the invitation
mail-invitation-seated-news = Your seats are ready, with our compliments. We look forward to seeing you.
mail-group-confirmed-news = Thank you. Your group’s booking is confirmed, as follows.
mail-greeting-nameless = Hello,
mail-provisional-awaits-date = This provisional booking does not lapse while it has no date. Your tickets follow once it is confirmed.
mail-handed-subject = A ticket for you: { $performance }
mail-handed-news = { $buyer } has handed a ticket on to you. Open the link, and show its QR code at the door.
mail-handed-link = Open your ticket
mail-ticket-is-handed-on = The ticket for { $place } has been handed on to { $name }, who has its code.
mail-coming-subject = See you soon: { $performance }
mail-coming-news = Your performance is nearly here. These are your tickets again, with all that you need for the day.

## Unreserved areas

area-capacity-range = The capacity of { $area } must be from 1 to { $most }.
area-named-twice = Two areas are named { $area }. Give each its own name.
area-is-a-zone-of-seats = { $area } has rows of seats, so it cannot also have unreserved places. Give the area another name.
area-places-are-alike = All the places of { $area } have one category and no mark. Make another area for those that differ.
area-unknown = This hall has no unreserved area named “{ $area }”.
area-is-too-small = { $area } holds only { $count } in all.
area-is-in-use = { $area } cannot be smaller than { $count }, because that many of its places are sold, held, blocked or allocated on one coming date or another. Free some first.
seat-list-unreserved = unreserved
areas-title = Unreserved areas
areas-entry-order = Each ticket gets an entry number, in order of booking.
area-count = Places in { $area }
area-left = { $count } left
area-none-left = None left
area-capacity = Holds { $count }
area-out-of = Out of { $count }
area-blocked = ({ $count } blocked)
area-choose-fewer = Too many places in { $area }: at most { $most } can be chosen.
area-select-whole = All of { $area } ({ $category }, holds { $count })
ticket-entry-number = Entry number
unreserved-hall = New unreserved hall
unreserved-hall-lead = Tickets have an entry number and no seat. You can add more areas afterwards.
area-usual-name = General admission
area-name = Name of the area
area-capacity-label = Capacity
area-capacity-hint = From 1 to { $most }.
area-category-hint = Left empty, a new area’s category is its name.
areas-how = A new name adds an area, and a name that the hall has changes that one. To remove an area, select it on the hall’s page.
area-save = Save the area
api-seat-or-area = Give each ticket either a seat_id or an area.

## Webhooks

webhooks = Webhooks
webhooks-lead = Tell your other systems of orders, payments and check-ins as they happen.
webhooks-none = No webhooks yet
webhooks-none-hint = Add the address that your other system gives you.
webhook-new = New webhook
webhook-url = Address to send to
webhook-events = Send when
webhook-add = Add the webhook
webhook-added = Added. Give the signing secret to the system that receives it.
webhook-event = { $event ->
    [order-created] An order is made
    [order-confirmed] An order is confirmed
    [order-changed] An order’s tickets or details change
    [order-cancelled] An order is cancelled
    [order-expired] An order lapses
    [payment-received] A payment comes in
    [payment-undone] A payment is undone
    [payment-refunded] Money is refunded
    [payment-refund_undone] A refund is undone
    [ticket-checked_in] A ticket is checked in
   *[ticket-check_in_undone] A check-in is undone
}
webhook-all-sent = Nothing is waiting
webhook-waiting = { $count } waiting
webhook-given-up = { $count } given up
webhook-deliveries = Deliveries
webhook-secret = Show the signing secret
webhook-retry = Try again now
webhook-retrying = Deliveries that are being sent again: { $count }.
webhook-nothing-to-retry = Everything has arrived already.
webhook-remove = Remove this webhook
webhook-remove-warning = Its log goes with it. Deliveries that will then never be sent: { $count }.
webhook-remove-now = Remove it for good
webhook-removed = The webhook is removed.
webhook-nothing-yet = Nothing has been sent yet
webhook-nothing-yet-hint = Each delivery is listed here for 30 days.
delivery-time = Time
delivery-event = Event
delivery-arrived = Delivered
delivery-due = Due { $time }
delivery-given-up = Given up
delivery-attempt = Attempt { $number }: { $answer }
delivery-answered = the answer was { $status }
delivery-unanswered = { $cause ->
    [private] the address is private
    [timeout] no answer came in time
   *[connection] no connection could be made
}
webhook-not-a-url = Give an address that starts with https://.
webhook-needs-https = Use https://, because a delivery holds the customer’s name and address.
webhook-is-private = This address is in a private network. Whoever runs the server can allow that, with ZASEKI_WEBHOOKS_ALLOW_PRIVATE.
webhook-exists = There is a webhook for this address already.
too-many-webhooks = A site can have at most { $most } webhooks.
webhook-choose-events = Choose one event or more, from: { $events }.

## Handing a ticket on

hand-on = Hand on to a friend
hand-on-manage = Link, or take back
hand-on-link-for = { $label }: { $place }
hand-on-name = Your friend’s name
hand-on-name-hint = The door finds them by it. Up to 100 characters.
hand-on-email = Your friend’s email (optional)
hand-on-email-hint = We mail them the link. Leave it empty to pass the link on yourself.
hand-on-what-follows = Your QR code for this ticket stops working, and your friend gets a new one. The booking stays yours: news of changes and any refund come to you. You can take the ticket back until it is used.
hand-on-still-due = { $due } is still to pay for this booking. The door may ask your friend for it, if they come first.
hand-on-button = Hand this ticket on
hand-on-is-done = Handed on to { $name }. Your old code for this ticket no longer admits.
hand-on-was-mailed = We mail the ticket to { $email }. If it does not arrive, take the ticket back and hand it on again.
hand-on-pass-the-link = Send your friend this link, and nobody else. The first person to accept it gets the ticket.
hand-on-friends-link = Your friend’s link
hand-on-take-back = Take the ticket back
hand-on-take-back-hint = If you take the ticket back or cancel it, your friend’s code stops working. We do not mail them about that or about any change, so please tell them.
hand-on-is-taken-back = The ticket is yours again, with the new code on this page. Its earlier codes, such as the one in your mail, no longer admit.
hand-on-has-no-friend = This ticket is yours already.
hand-on-has-friend = This ticket has been handed on to { $name } already.
hand-on-was-taken-back = This ticket was handed on, and has since been taken back.
hand-on-was-accepted = The ticket has been accepted. If your friend cannot open it, take it back and hand it on again.
hand-on-forbidden = The organiser does not allow these tickets to be handed on.
hand-on-unconfirmed = A ticket can be handed on once its booking is confirmed.
hand-on-is-over = This performance is over.
hand-on-too-often = A ticket can be handed on at most { $most } times.
hand-on-mail-unconfirmed = We can mail your friend once you have confirmed your own address. Or leave this empty, and pass the link on yourself.
hand-on-too-many-mails = In 24 hours we mail at most { $from } tickets for one buyer, and { $to } to one address. Leave this empty, and pass the link on yourself.
handed-title = Your ticket
handed-taken-back = { $buyer } has this ticket again, so this link no longer admits.
handed-cancelled = This ticket has been cancelled. Please ask { $buyer }, who booked it.
handed-postponed = This performance has been postponed. Its new date will be shown here.
handed-look-again = News of changes goes to whoever booked. Your ticket’s page always shows the present date and seat, so look at it again before you come.
handed-no-resale = Handing on is for friends and family. It is not the organiser’s consent to a resale.
handed-accept = Accept this ticket
handed-accept-hint = Accept it on the phone that you will bring. You then get a page with its QR code, and this link works for nobody else.
handed-accepted-elsewhere = This ticket was accepted in another browser or app. Open this link there, or ask { $buyer } to take the ticket back and hand it on again.
handed-is-accepted = The ticket is yours. Bookmark this page, and keep its address to yourself.
handed-was-accepted = This ticket has been accepted already.
ticket-handed-to = Handed on to { $name }
ticket-holder-from = { $name } (from { $buyer })
ticket-friend-and-buyer = For { $name } · Booked by { $buyer }

## The hall editor

taken-seats-keep-numbers = A seat that is sold, held or with an outside seller keeps its zone, row and number, and no other seat can take them: { $places }. Undo that change, or free these seats first.
editor-too-many-seats = The editor takes at most { $max } seats. Change a larger hall on its own page, or replace its plan from a file.
draw-a-hall = Draw a hall
editor-open = Open the editor
editor-title = Hall editor
editor-needs-script = The editor needs JavaScript. Without it, build a hall from its numbers or import a file, and change it on its own page.
editor-overtaken = Someone else has saved this plan since you began. Saving yours undoes their changes.
editor-renumbered-meanwhile = Seats have been renumbered since you began, so this drawing cannot be saved. Reload the page and choose “Discard it”.
editor-renumbers = It renumbers { count-seats }. Their blocks, and their category in each show, go with them.
editor-save-plan = Save the plan
editor-save-over = Save mine over theirs
editor-undo = Undo
editor-redo = Redo
editor-check-and-save = Check and save
editor-go-on = Go on editing
editor-no-answer = No answer came. Your drawing is still here, so try again.
editor-restored = This is the drawing that you left unsaved.
editor-restored-but-stale = This is the drawing that you left unsaved. The hall’s plan has been changed since.
editor-discard = Discard it
editor-add = Add
editor-arrange = Arrange
editor-number = Number
editor-paint = Paint
editor-trace = Trace
editor-new-zone = Zone
editor-set-zone = Set zone
editor-front-label = Front row’s label
editor-label-rows = Label rows
editor-new-numbering = Direction
editor-first-number = First number
editor-renumber = Renumber
editor-number-hint = These change the selected seats. A sold seat has a dot, and keeps its zone, row and number.
editor-new-category = Another category
editor-colour = Colour
editor-picture = Picture to trace
editor-picture-hint = A JPEG, PNG or WebP of up to { $max } MB. It stays on this page, and is not saved. Size it until its seats match the map’s.
editor-picture-unreadable = Choose a JPEG, PNG or WebP picture of up to { $max } MB.
editor-size = Size
editor-across = Left and right
editor-down = Up and down
editor-opacity = Opacity
editor-remove-picture = Remove the picture
editor-tool = Dragging
editor-selects = Selects and moves
editor-draws = Draws a row
editor-pans = Scrolls the map
editor-moves-picture = Moves the picture
editor-grain = Select by
editor-by-seat = Seat
editor-by-row = Row
editor-by-zone = Zone
editor-select-all = Select all
editor-select-none = Select none
editor-keys = On the map, the arrow keys go from seat to seat, and Space selects. With Shift they select as they go, and with Alt they move the selection. Delete removes it, and Escape lets go of it. Ctrl+A selects all, Ctrl+D copies, Ctrl+Z undoes, Ctrl+Shift+Z redoes, and + and − zoom.
editor-total = Seats: { $seats }
editor-selected-count = Selected: { $seats }
editor-shape = Shape
editor-is-selected = selected
editor-first-row = First row’s label
editor-add-hint = Labels count on from A, 1 or い, or from the zone’s last row if you give none. Aisles are counted from the left, such as 5, 15. A curve of 0 is straight, and 120 is the most. A row that you draw by dragging takes these settings too. At most { $max } seats in all.
editor-add-rows = Add the rows
editor-text = Words, such as Exit
editor-add-box = Add in a box
editor-add-words = Add as words
editor-step = Step
editor-step-seat = One seat
editor-step-half = Half a seat
editor-step-fine = A tenth of a seat
editor-left = Move left
editor-right = Move right
editor-forward = Move up
editor-backward = Move down
editor-turn-left = Turn left
editor-turn-right = Turn right
editor-curve-more = Curve more
editor-curve-less = Curve less
editor-wider = Wider
editor-narrower = Narrower
editor-deeper = Deeper
editor-shallower = Shallower
editor-open-aisle = Aisle on the left
editor-copy-behind = Copy behind
editor-copy-across = Copy to the other side
editor-delete = Delete
editor-unnamed = Type a name first.
editor-sold-seat-stays = { $place } is sold. You can move it, but not delete or renumber it.
editor-seat-twice = { $place } would be in the plan twice. Choose another label or number.
editor-no-series = For several rows, give a label that can be counted on from, such as A, 1 or い.
editor-area-stays = An unreserved area can only be moved here. Change or remove it on the hall’s page.
editor-not-a-number = “{ $text }” is not a whole number from 0 to 65,535.

## Lotteries

tab-lottery = Lottery
lottery-tab-title = Lottery: { $performance }
lottery-page-title = Lottery: { $title }
lottery-results-title = Lottery results: { $title }
lottery-see = See the lottery
lottery-back = Back to the lottery
lottery-back-to-show = Back to the show
lottery-stage = { $stage ->
    [open] Taking entries
    [closing] Closing
    [closed] Awaiting the draw
    [seating] Seating the winners
    [drawn] Drawn
    [called_off] Called off
   *[ended] Ended
}
lottery-stage-news = { $stage ->
    [drawn] The draw has been made. Entrants find their result under My bookings.
    [ended] This lottery has ended. Each date's page says whether seats are left.
    [called_off] This lottery was called off without a draw.
   *[closed] Entries have closed. Every entrant will be told the result by mail.
}
lottery-standing = { $standing ->
    [won] Won
    [accepted] Won and booked
    [released] Won and given up
    [waiting] Waiting for returns
    [lost] Not drawn
    [called_off] Called off
   *[entered] Entered
}
lottery-news = { $standing ->
    [won] You have won. Your seats are waiting for your answer.
    [accepted] You have won, and your seats are booked.
    [released] You won seats, but they were cancelled or not taken up in time.
    [waiting] We are sorry: there were no seats left for your choices. Seats that winners give up pass down the drawn order, and we will mail you if they reach you.
    [lost] We are sorry: there were no seats left for your choices. Thank you for entering.
    [called_off] We are sorry: this lottery was called off without a draw. There is nothing to pay.
   *[entered] You are in the draw. We will mail you the result.
}
lottery-closes = Entries close
lottery-time-to-pay = Time to pay or accept
lottery-hours = { $hours ->
    [one] 1 hour from winning
   *[other] { $hours } hours from winning
}
lottery-randomness = Source of the seed
lottery-randomness-unstated = Not stated
lottery-list = List of entries
lottery-download-list = Download the list of { $count }
lottery-hash = The list's hash
lottery-seed = Seed
lottery-drawn-at = Drawn
lottery-dates = Dates
lottery-date-in-hall = Date { $number } · { $hall }
lottery-how = How the draw is made
lottery-how-it-works = Entering early gives no advantage. At closing we publish the list of entries, by number and without names. A number, called the seed, is then taken from the source below. The list and the seed fix the order, and each entry in turn gets the first of its choices that still has enough seats together.
lottery-check = Check the draw
lottery-check-how = Anyone can repeat it. For each entry, join the list's hash, the seed and the entry's number with slashes, and take the SHA-256 of that text. The smallest comes first.
lottery-results = All results
lottery-result = Result
lottery-number = Entry number
lottery-place = Place in the draw
lottery-count = Seats
lottery-wishes = Seats and choices
lottery-rank = Choice { $rank }
lottery-choice = { $time } · { $category }
lottery-choice-of-any = { $time } · any seats
lottery-choice-at-price = { $choice } · { $price }
lottery-choice-is-gone = A date that has been withdrawn
lottery-no-choice = None
lottery-entry-terms = You can win one of your choices, and entering costs nothing. Prices are for each seat, with its fee. You can change or withdraw your entry until { $time }. For a wheelchair place, please ask the box office.
lottery-order-fee = A booking also has a fee of { $fee }.
lottery-sign-in = Sign in to enter
lottery-enter = Enter the lottery
lottery-entered = You have entered. Your number is { $number }.
lottery-your-entry = Your entry
lottery-change-entry = Change my entry
lottery-withdraw = Withdraw my entry
lottery-withdrawn = Your entry is withdrawn.
lottery-had-no-entry = You have no entry in this lottery.
lottery-see-seats = See my seats
my-bookings-lotteries = Lotteries
lottery-entry-in-brief = Entry { $number } · { count-seats } · closing { $time }
lottery-is-closed = This lottery takes no more entries or changes.
lottery-is-full = This lottery has reached its limit of { $most } entries.
lottery-already-entered = You have already entered this lottery. You can change that entry until closing.
lottery-bad-choices = Give from 1 to { $most } choices.
lottery-category-or-choices = Give a category or a list of choices, and not both.
lottery-choice-twice = You have chosen “{ $choice }” twice.
lottery-lacks-date = That date is not in this lottery.
lottery-party-too-large = The hall does not have { count-seats } together for “{ $choice }”.
lottery-date-is-off = { $performance } is no longer on sale.
win-pay-by = These seats cost { $due }. Confirm them by { $until }, or they pass to the next in the draw.
win-accept-by = Accept these seats by { $until }, or they pass to the next in the draw.
win-tickets-follow = Your tickets are issued as soon as that is done.
win-awaits-answer = { count-seats } · won in the lottery
win-accept = Accept these seats
win-accept-and-pay-later = Accept, and pay { $due } at the door
win-accepted = Your seats are booked.
win-decline = Decline these seats
win-has-lapsed = The seats that you won were not taken up in time, so they were released. There is nothing to pay.
mail-lottery-entered-subject = Lottery entry: { $title }
mail-lottery-entered-news = We have your entry, and will mail you the result. You can change or withdraw it until { $time }.
mail-lottery-won-subject = You have won: { $performance }
mail-lottery-won-news = Your lottery entry, number { $number }, has won these seats.
mail-lottery-lost-subject = Lottery result: { $title }
mail-lottery-link = See the lottery
mail-win-reminder-subject = Your seats are waiting: { $performance }
mail-win-reminder-news = You have not yet confirmed the seats that you won. If you have just done so, please ignore this mail.
mail-win-lapsed-subject = Seats released: { $performance }
lottery-open = Open a lottery
lottery-open-hint = Its dates go off the online sale until it ends. Every free seat is drawn, so block those that you want to keep back. The desk can still sell.
lottery-opened = The lottery is taking entries.
lottery-other-dates = Other dates in the same lottery
lottery-randomness-hint = The seed is the number that decides the order of the draw. Say where it will come from. It must be published, and unknown until entries close, such as a national lottery’s winning number on a later day. Up to 300 characters.
lottery-hours-to-pay = Hours to pay or accept
lottery-hours-hint = Counted for each winner from when they get seats. From 1 to { $most }.
lottery-bad-hours = Give from 1 to { $most } hours.
lottery-closing-is-past = { $time } is in the past.
lottery-closing-is-late = Entries must close before { $time }, when the sale of { $performance } does.
lottery-too-many-dates = A lottery can have up to { $most } dates.
lottery-date-of-another-show = Every date of a lottery must be a performance of the same show.
lottery-has-date = { $performance } is in a lottery already.
lottery-bars-removal = { $performance } is in a lottery that has entries. End the lottery first, or cancel the date.
lottery-in-brief = Closing { $time } · entries: { $count }
lottery-tally = Entries: { $entries } · { count-seats }
lottery-see-booking = Booking
lottery-change-terms = Change its terms
lottery-next-step = { $stage ->
    [open] It closes by itself at its time, and publishes its list.
    [closing] Its time is up, and its list is being frozen.
    [closed] The list is published. Draw when the seed is known.
    [seating] Winners are being given their seats.
    [drawn] Seats that lapse or are declined pass down the drawn order. It ends by itself when no winner is left to answer, or when the general sale opens.
   *[ended] Its dates are back in the general sale.
}
lottery-close = Close entries now
lottery-close-warning = Entries were to close on { $time }. This freezes the list of { $count } now, and publishes it. It cannot be opened again.
lottery-closed = Entries are closed, and the list is published.
lottery-draw = Make the draw
lottery-draw-warning = This draws the list of { $count }, gives the winners seats and mails everyone. It can be done only once. The source that you announced: { $source }
lottery-seed-hint = The number that decides the order of the draw. Type it exactly as the source published it. Up to 200 characters.
lottery-seed-again = Seed again
lottery-seeds-differ = The two seeds differ, so nothing was drawn.
lottery-drawn = The draw is made.
lottery-is-open = Close the entries first. The list must be published before the draw.
lottery-already-drawn = This lottery has been drawn already.
lottery-was-called-off = This lottery was called off.
lottery-date-is-paused = The sale of { $performance } is paused. The lottery gives no seats until you resume it.
lottery-has-no-date = None of this lottery's dates is on sale, so there are no seats to draw.
lottery-end = End the lottery
lottery-end-warning = Seats stop passing down the drawn order, and the dates go back to the general sale. Winners keep their seats and their deadlines.
lottery-end-while-seating = Winners are still being seated. Everyone who has not had their turn yet loses, and is told so. The dates go back to the general sale.
lottery-call-off = Call the lottery off
lottery-call-off-warning = There will be no draw, and we mail that to { count-people }. The dates go back to the general sale.
lottery-ended = The lottery has ended.
lottery-had-ended = This lottery had ended already.
audit-opened-lottery = Opened a lottery
audit-changed-lottery = Changed a lottery
audit-closed-lottery = Closed a lottery
audit-closed-lottery-by-itself = A lottery closed at its time
audit-drew-lottery = Drew a lottery
audit-ended-lottery = Ended a lottery
audit-ended-lottery-by-itself = A lottery ended by itself
audit-field-entries = Entries
audit-field-hash = Hash
audit-field-hours-to-pay = Hours to pay
audit-field-randomness = Source of the seed
audit-field-seed = Seed

## The storefront

bad-site-colour = Give the colour as six hexadecimal digits, such as #9e1b32.
settings-colour = Site colour
settings-colour-hint = For buttons, links and mail. It is made darker or lighter where text would be hard to read. A new site has { $usual }.
settings-the-colour = The colour
site-logo = Logo
site-logo-lead = It stands beside the site’s name, always on a light ground. A square one is also the browser tab’s icon.
show-picture = Picture
show-picture-lead = For the listing, the show’s page and shared links. A wide one of 3:2 fills its frame, and a flyer is shown whole.
picture-of = Artwork for { $title }
picture-file = Image file
picture-limits = JPEG, PNG or WebP, up to { $megabytes } MB and { $megapixels } megapixels. Details such as where it was taken are removed.
picture-upload = Upload
picture-in-use = The image in use
picture-remove = Remove the image
picture-removed = The image is removed.
picture-unreadable = This file cannot be read as an image. Save it as JPEG, PNG or WebP.
picture-too-many-pixels = This image is { $width } × { $height } pixels, and the limit is { $most } megapixels. Save a smaller copy.
picture-needs-memory = Unpacked, this image would take more than { $most } MB. Save a smaller copy, with 8 bits for each colour.
audit-picture = { $width } × { $height } ({ $mark })
audit-field-cast = Cast and credits
audit-field-colour = Colour
audit-field-logo = Logo
audit-field-picture = Picture
audit-field-running-time = Running time
cast-too-long = The cast and credits are longer than { $most } characters.
running-time-too-long = The running time is longer than { $most } characters.
show-about = About the show
show-cast = Cast and credits
show-cast-hint = One on each line: a name, or “Part: Name”. Put the performers first, then an empty line, then the writer and the crew. Up to 2,000 characters.
show-running-time = Running time
show-running-time-field = Running time
show-running-time-hint = Such as “About 2 hours, with one interval”. Up to 100 characters.
show-the-cast = The cast
show-the-running-time = The running time
show-translated-cast = Translated cast and credits
show-translated-running-time = Translated running time
show-fact-run = When
show-fact-hall = Where
show-fact-price = Tickets
show-dates-in-detail = Each date in detail
show-see-the-lottery = See the lottery
show-book-with-a-code = Book with a code
calendar-month = { month } { $year }
calendar-legend = What the marks mean
calendar-plenty = Seats available
calendar-few = Fewer than { $plenty } left
calendar-soon = Soon
calendar-wheelchair = Access
calendar-lottery = Draw
calendar-paused = Paused
calendar-closed = Closed
calendar-postponed = Moved
calendar-presale = Presale
calendar-cancelled = Off
embed-title = On your own website
embed-hint = Paste this into a page there. It shows the calendar with the seats that are left, and leads here to book. Change its height to suit.
embed-preview = See how it looks

## Booking without an account

review-needs-no-account = You need no account to book.
review-use-account = Use your account and keep these seats
review-code-follows = We mail a code to your address. Type it on the next page within { $minutes } minutes, or the seats are released.
review-tickets-go-to-address = Your tickets go to the address that you give.
review-your-details = Your details
guests-keep-too-many-seats = Without an account, one network can keep up to { $most } seats until they are confirmed. Choose fewer, confirm your earlier order, or sign in.
booking-awaits-code = Awaiting code
booking-code = Confirmation code
booking-code-title = Enter your code
booking-code-went-to = Your booking is not confirmed yet. We have mailed a code of six digits to { $email }.
booking-code-was-not-needed = This booking is confirmed already.
booking-code-and-finish = Get my tickets
booking-code-and-pay = Go on to pay
booking-code-card-instead = Pay { $due } by card instead, with no code
booking-code-not-come = No mail, or the wrong address?
booking-code-send-again = Send the code again
booking-code-look-first = It can take a minute to arrive. Look in your junk mail too.
booking-code-correct-it = Correct it here if it is wrong.
booking-code-is-coming = The code is on its way.
booking-code-has-digits = The code has { $digits } digits.
booking-code-is-wrong = That is not the code. Tries left: { $left }.
booking-code-is-spent = After too many wrong tries, this code no longer works. Have a new one sent.
booking-code-sent-enough = A code is sent at most { $most } times for one order. Give this order up, and book again.
booking-codes-unanswered = This address has had { $most } codes within a day, and none was used. Try again tomorrow, give another address, or sign in.
booking-code-lapsed = The code was not entered in time, so the seats were released. There is nothing to pay.
my-bookings-code-by = Enter the code from your mail by { $until }.
my-bookings-of-this-browser = These are the bookings that were made or opened in this browser. An account with the same mail address keeps them all in one place, once you confirm it.
my-bookings-forget = Forget them in this browser
sign-in-or-open-the-link = If you booked without an account, open the link in your mail.
mail-code-subject = { $code } is the code for your booking
mail-code-news = Your booking is not confirmed yet. Enter this code by { $until } to keep your seats.
mail-code-not-you = If you did not ask for this, do nothing and give the code to nobody. The seats will be released, and there is nothing to pay.
api-guest-is-signed-in = A caller that is signed in books as its account. Leave out guest, or sign out.

## Cast members' links

cast-title = Cast links
cast-explained = Each cast member has a booking link for their guests, and a private page that lists those guests. Open a name for both.
cast-member = Cast member
cast-none = This show has no cast links yet
cast-none-hint = Paste the names of the cast to give each their own link.
cast-names = Names
cast-names-hint = One on each line. A show can have { $most }.
cast-add = Add to the cast
cast-added = { $count ->
    [one] Added 1 cast member.
   *[other] Added { $count } cast members.
}
cast-all-known = They are all in the cast already, so nobody was added.
cast-no-names = Give at least one name.
cast-name-too-long = The name that begins “{ $name }” is longer than { $most } characters. Put each name on a line of its own.
cast-too-many = A show can have at most { $most } cast members.
cast-not-in-show = That is not one of this show’s cast members.
cast-rename-or-remove = Rename or remove
cast-booking-link = Booking link
cast-booking-link-hint = For their guests. What they book by it for this show counts for this cast member. A lottery entry does not.
cast-private-page = Private page
cast-private-page-hint = Send this to the cast member alone. Anyone who has it sees their guests’ names.
cast-renew = Renew the private page
cast-renew-hint = If it has gone astray, renew it. The old address stops working, and the booking link stays.
cast-renewed = The private page has a new address. Send it to the cast member.
cast-guests-of = Guests of { $name }
cast-page-is-private = This page is for you alone. Give your guests the booking link at the bottom.
cast-your-link = Your booking link
cast-no-guests = No guests yet
cast-no-guests-hint = Those who book by the booking link will be listed here, by date.
cast-in-all = In all: { $sum }
cast-list-is-cut = Only { $most } bookings are listed and counted here. The box office has them all.
cast-guest-unconfirmed = Not confirmed yet
cast-guest-paid = Nothing to pay
cast-guest-due = { $amount } due
cast-will-see = You are booking as a guest of { $name }, who will see your name, the date, the number of tickets and what is left to pay. They will not see your address or phone number.
cast-credit = Guest of
cast-credit-hint = That cast member will see the customer’s name.
cast-the-credit = The cast member
cast-nobody = Nobody in the cast
cast-change-credit = Credit to a cast member
cast-column = { $column }

## Importing bookings

booking-import = Import bookings
booking-import-lead = From another system, or from your own sheet. You see every line before anything is saved.
booking-import-file-hint = Up to { $most } lines. The dates must be published here first.
booking-import-check = Check the sheet
booking-import-columns = What the sheet needs
booking-import-about-date = Each line needs a date, such as 2027-04-01 19:00, and a name.
booking-import-about-seats = Give its seats, such as C-12, C-13. Or give a count, with an area or a category, and seats are chosen for it.
booking-import-about-money = The price is for one ticket, and is the advance price if left empty. Under paid, put yes, no or an amount.
booking-import-about-reference = Lines of one date with the same reference are one booking. It also keeps a corrected sheet from making a booking twice.
booking-import-template = Download the template
booking-import-column = { $column }
booking-import-preview = Bookings in the sheet
booking-import-another = Choose another file
booking-import-new = New bookings
booking-import-known = Imported already
booking-import-refused = Refused lines
booking-import-paid = Paid
booking-import-paid-in-part = Line { $line } of the same booking is marked as paid, and this one is not marked. Put yes or no on each of its lines.
booking-import-from-a-block = Taken from a block
booking-import-nothing-yet = The new bookings are not saved yet. Their dates take no other orders for the few moments of the import.
booking-import-leaves-out = { $count ->
    [one] 1 refused line is left out. You can correct it and import the whole sheet again.
   *[other] { $count } refused lines are left out. You can correct them and import the whole sheet again.
}
booking-import-unnumbered = Bookings without a reference: { $count }. They are recognised by their date and by their name, address or phone number, so keep those as they are if you import this sheet again.
booking-import-mail = Mail these customers their tickets now, and the reminder on the day before
booking-import-submit = Import { count-bookings }
booking-import-done = Imported { count-bookings }.
booking-import-nothing-new = This sheet has no new booking, so nothing was imported.
booking-import-changed-meanwhile = Seats or prices have changed since you checked the sheet, so nothing was imported. Look it over again.
booking-import-stopped = Nothing was imported. Refused lines: { $count }. { $first }
booking-import-old-reference = Old reference { $reference }
booking-import-no-lines = There is no line under the header.
booking-import-too-many-lines = One file can have at most { $most } lines. Split it by date.
booking-import-too-many-tickets = One file can bring in at most { $most } tickets. Split it by date.
booking-import-no-date = The date is missing.
booking-import-bad-date = “{ $cell }” is not a date and time such as 2027-04-01 19:00. Put the year first, in four digits.
booking-import-no-such-date = There is no performance for “{ $cell }”. Correct the line, or schedule that date first.
booking-import-which-date = “{ $cell }” could be { $first } or { $second }. Give the time, or add a show or hall column.
booking-import-has-ended = Its status is “{ $cell }”, and only live bookings are imported.
booking-import-goes-with = It is one booking with line { $line }, which is refused.
booking-import-two-names = “{ $name }” and “{ $other }” have the same reference. Give each booking its own.
booking-import-differs = It looks like booking { $reference }, which was imported earlier with other details. An import changes no booking, so make the change on that booking’s page. If it is another booking, sell it at the desk.
booking-import-bad-count = The count “{ $cell }” is not a whole number from 1 to { $most }.
booking-import-count-differs = The count is { $count }, but the seats that it names come to { $seats }.
booking-import-no-seats = Give its seats, or else a count and no row.
booking-import-no-such-seat = The hall has no seat “{ $cell }”. Write seats as C-12, C-13, or as C-12~15.
booking-import-which-seat = “{ $cell }” could be { $first } or { $second }. Give its zone in the area column.
booking-import-which-kind = It is not clear which seats are meant. Give an area and a category that go together, or name the seats.
booking-import-seat-sold = { $place } is sold already.
booking-import-seat-held = A customer is holding { $place } just now.
booking-import-seat-allocated = { $place } is with an outside seller.
booking-import-kind = { $kind ->
    [area] zone or area
    [category] category
    [type] ticket type
   *[cast] cast member
}
booking-import-unknown = This performance has no { booking-import-kind } “{ $cell }”. It has { $known }.
booking-import-none-known = This performance has no { booking-import-kind } “{ $cell }”. Add one, or empty that cell.
booking-import-type-over-limit = It would go over the limit of the ticket type “{ $name }”. Raise the limit first.
booking-import-bad-amount = “{ $cell }” is not an amount from 0 to { $most }. A comma may only group thousands.
booking-import-total-differs = The total is { $total }, which is not { $count } × { $price }. Give each price a line of its own, without fees.
booking-import-total-unclear = The total could be this line’s or the whole booking’s. Give the price of one ticket in a price column, and leave the total empty.
booking-import-price-unclear = { $price } could be the price of one ticket or of all { $count }. Give the line’s total in a total column, and leave the price empty.
booking-import-merged-sum = A count or an amount is merged over several lines. Give each line its own.
booking-import-may-continue = This line has no name or reference, so it may belong to the booking above it. Give both lines the same reference, give this one a name, or delete it.
booking-import-ended-but-live = This line has ended in the other system, but booking { $reference }, which looks the same, is still live here. An import changes no booking, so cancel it on that booking’s page.
booking-import-bad-paid = Under paid, “{ $cell }” is unclear. Put yes, no or the amount.
booking-import-overpaid = { $paid } was paid, but the tickets come to { $total }. Give the price that they were sold at.

## Presales

presale = Presale
presales = Presales
presales-of = Presales of { $title }
presales-none = No presales yet
presales-none-hint = A presale lets those who have a code book before the sale opens, or take seats from a block.
presale-new = New presale
presale-created = Made the presale “{ $name }”.
presale-name-hint = Customers see it, such as “Fan club presale”. At most 60 characters.
presale-opens = Opens
presale-opens-hint = On the clock of the first date’s hall.
presale-codes = Codes
presale-uses = Uses
presale-shared-code = Shared code
presale-shared-code-hint = One code for everyone, of 3 to 40 characters. Case, spaces and hyphens do not matter.
presale-count = Number of single-use codes
presale-count-hint = In place of a shared code. Each is good for one booking. Up to { $most }, and you can add more later.
presale-limit = Most bookings
presale-limit-hint = On all its dates together. Empty for no limit.
presale-block = Block that it opens (optional)
presale-block-hint = Those who have a code can also book this block’s seats, even after the sale has opened.
presale-switch-off = Switch this presale off
presale-dates = Dates
presale-dates-hint = A date that you schedule later is not included until you tick it here.
presale-count-dates = { $count ->
    [one] 1 date
   *[other] { $count } dates
}
presale-opens-block = Opens the block “{ $block }”
presale-used = Bookings so far: { $count }
presale-used-of = Bookings so far: { $count } of { $most }
presale-is-idle = The sale opens to everyone no later than this presale for { $dates }. Set a later “Sale opens” in the terms.
presale-link = This link carries the code:
presale-download = Download the codes (CSV)
presale-file-code = code
presale-file-link = link
presale-file-uses = uses
presale-is-on = On
presale-is-off = Switched off
presale-shared-code-is = Shared code { $code }
presale-single-use-codes = { $count ->
    [one] 1 single-use code
   *[other] { $count } single-use codes
}
presale-code-or-count = Give a shared code or a number of single-use codes, and not both.
presale-keeps-its-kind = A presale cannot change between a shared code and single-use codes. Make another one.
presale-codes-stay = The number cannot be less than the { $count } made so far, which may have been handed out.
presale-bad-count = The number of codes must be from 1 to { $most }.
presale-code-taken = The presale “{ $name }” has that code for the same date. Case, spaces and hyphens do not tell codes apart.
presale-too-many = Give at most { $most } presale codes for a date.
presale-code-not-valid = That presale code is not valid here. Check it, and the date that it is for.
presale-used-up = That presale code has been used, or its presale is fully booked.
presale-page-title = Presale for { $title }
presale-code = Presale code
presale-use-code = Use the code
presale-have-a-code = Do you have a presale code?
presale-code-is-for = Your code is good for these dates.
presale-code-is-held = Seats are being held with that code in another browser or account. Book or release them there, or try again when that hold has run out.
presale-yours = Your code: { $name }
presale-yours-opens = Your code: { $name }, from { $time }
presale-rest-is-held = Other customers are holding all the bookings that this presale has left. Try again in a few minutes.
audit-created-presale = Created a presale
audit-changed-presale = Changed a presale
audit-field-block = Block
audit-field-codes = Codes

## Features

features = Features
features-lead = Switch a feature off, or on for only some users. Every app follows within a few seconds.
flag-on = On for everyone
flag-on-for-some = On for { $share }%
flag-off = Off
flag-share-out-of-range = A share is a whole number from 0 to 100.
switched-off = { $feature } is switched off for the moment. Try again later.
flag-card-payments = Paying by card
flag-card-payments-hint = When it is off, no new order can be paid by card. Orders and wins that await payment still can. Pause the dates that take only cards, or their waiting lists’ offers will lapse.
flag-live-maps = Live seat maps
flag-live-maps-hint = When it is off, a map changes only when its page is reloaded. Seats can still be booked.
flag-making-links = Making short links
flag-making-links-hint = When it is off, nobody can make or import a link. Existing links work, and performances still get theirs.
flag-click-counting = Counting clicks
flag-click-counting-hint = When it is off, short links work and their clicks are not counted.
flag-screening = Screening links with Web Risk
flag-screening-hint = When it is off, new links wait to be screened until it is on again. It needs a key on the server.
flag-events = Sending link events to Kafka
flag-events-hint = A share is of links, so that each has all of its events or none. It needs brokers to be set on the server.
