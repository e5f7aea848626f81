-- A value can be used only once the transaction that added it has committed, so these have a migration to themselves.

alter type role add value 'seller' before 'operator';
-- It has no date. Its `starts_at` is the one that it had.
alter type performance_status add value 'postponed' before 'cancelled';
-- With an outside seller. As under a sale, its blocks wait underneath.
alter type stock_state add value 'allocated';
-- Someone who books without an account. Nobody can sign in as one.
alter type role add value 'guest' before 'customer';
