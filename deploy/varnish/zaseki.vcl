# Keeps short links' redirects for as long as Zaseki says, and passes everything else through.
# Start it with a second listener for purges, which only the worker may be able to reach:
#   varnishd -f /etc/varnish/zaseki.vcl -a 127.0.0.1:6081 -a purge=127.0.0.1:6082
vcl 4.1;

backend lb {
    .host = "127.0.0.1";
    .port = "8080";
    # A live map is silent between its keep-alives.
    .between_bytes_timeout = 120s;
}

sub vcl_recv {
    if (local.socket == "purge") {
        if (req.method != "POST" || req.http.Surrogate-Key !~ "^[0-9a-f]+( [0-9a-f]+)*$") {
            return (synth(400));
        }
        ban("obj.http.Surrogate-Key ~ " + regsuball(req.http.Surrogate-Key, " ", "|"));
        return (synth(200));
    }
    # Varnish would fetch a HEAD as a GET, which uses up a visit to a link that has a cap.
    if (req.method != "GET" || req.url !~ "^/[^/?]+/?(\?|$)") {
        return (pass);
    }
    return (hash);
}

sub vcl_backend_response {
    # Without a tag it could not be purged. Pages have none, nor do links with a password or a cap.
    if (!beresp.http.Surrogate-Key) {
        set beresp.uncacheable = true;
        set beresp.ttl = 60s;
    }
    set beresp.grace = 0s;
    return (deliver);
}

sub vcl_deliver {
    # No cache further on can be purged.
    if (resp.http.Surrogate-Key) {
        set resp.http.Cache-Control = regsub(resp.http.Cache-Control, "^public, (max-age=\d+).*", "private, \1");
        unset resp.http.Surrogate-Key;
    }
}
