# The context is an unpacked archive, whose binary is used, or a checkout, which is compiled.
FROM debian:trixie-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl
WORKDIR /source
COPY . .
RUN mkdir /release && if [ -f zaseki ]; then cp zaseki /release; else \
      ./run package && tar --extract --file target/zaseki-*.tar.gz --strip-components=1 --directory /release; fi

FROM debian:trixie-slim
# `zaseki backup` and `zaseki restore` run PostgreSQL's own tools.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /release/zaseki /usr/local/bin/zaseki
USER nobody
ENV ZASEKI_LISTEN=0.0.0.0:3000
EXPOSE 3000
ENTRYPOINT ["zaseki"]
CMD ["serve"]
