-- A second factor for staff: codes from an authenticator app (RFC 6238), and recovery codes.

create table second_factor (
    account_id  uuid primary key references account,
    -- In base 32. Checking a code needs it, so it cannot be hashed. The recovery codes are grown from it.
    secret      text not null,
    -- The 30-second step of the last code that was used. No code works twice.
    last_step   bigint not null,
    -- The numbers of the recovery codes that have been used.
    spent_codes integer[] not null default '{}',
    created_at  timestamptz not null default now()
);
