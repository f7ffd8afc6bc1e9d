FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --bins

FROM debian:bookworm-slim
COPY --from=build /source/target/release/startrace-server /source/target/release/startrace /usr/local/bin/
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 startrace && install -d -o startrace /var/cache/startrace
USER 10001
# Inside a container, loopback would be out of reach. Publish the port with care instead.
ENV STARTRACE_LISTEN=0.0.0.0:50051 STARTRACE_CACHE_DIR=/var/cache/startrace
EXPOSE 50051
HEALTHCHECK --interval=5s --timeout=6s CMD ["startrace", "health"]
ENTRYPOINT ["startrace-server"]
