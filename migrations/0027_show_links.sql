-- A channel belongs to one date, or to a whole show.

alter table channel
    alter column performance_id drop not null,
    add column show_id uuid references show,
    add constraint a_channel_has_one_owner check (num_nonnulls(show_id, performance_id) = 1),
    add constraint one_channel_per_show_and_name unique (show_id, name);
