FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --bins

FROM debian:bookworm-slim
COPY --from=build /source/target/release/startrace-server /source/target/release/startrace /usr/local/bin/
RUN useradd --uid 10001 --create-home startrace
USER 10001
# Inside a container, loopback would be out of reach. Publish the port with care instead.
ENV STARTRACE_LISTEN=0.0.0.0:50051
EXPOSE 50051
ENTRYPOINT ["startrace-server"]
