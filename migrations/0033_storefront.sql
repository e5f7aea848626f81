-- What the public sees of a show and of the site.

alter table show
    -- A description is Markdown once this release has written it. An older one stays exactly as it was typed.
    add description_is_plain boolean not null default true,
    add cast_list text not null default '',
    add cast_translations jsonb not null default '{}',
    add running_time text not null default '',
    add running_time_translations jsonb not null default '{}';

alter table site add colour text not null default '#9e1b32' constraint colour_is_hex check (colour ~ '^#[0-9a-f]{6}$');

-- A show's picture or, without a show, the site's logo. The file that was uploaded is not kept.
create table picture (
    show_id uuid constraint one_picture_per_show unique references show on delete cascade,
    -- Of the content. It is in the picture's address, which can therefore be cached for good.
    digest text not null,
    -- Of the large copy.
    width integer not null,
    height integer not null,
    media_type text not null,
    large bytea not null,
    -- Null if the large copy is small already.
    small bytea
);
create unique index one_logo on picture ((true)) where show_id is null;
create index on picture (digest);

create function outline(picture) returns jsonb language sql stable parallel safe
return jsonb_build_object('digest', ($1).digest, 'width', ($1).width, 'height', ($1).height);
