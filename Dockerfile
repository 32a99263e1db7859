ARG GO_IMAGE=golang:1.26
FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /out/parlor ./cmd/parlor && mkdir -m 700 /out/data

FROM scratch
COPY --from=build --chown=65532:65532 /out/ /
USER 65532:65532
# Every port listens on all interfaces, so that publishing one is what opens it. The metrics port
# serves the health check, and stays inside.
ENV PARLOR_DATA=/data \
    PARLOR_DOMINOES=:2050 PARLOR_BATTLESHIP=:9999 PARLOR_TICTACTOE=:12000 PARLOR_HANGMAN=:7777 PARLOR_FOOTBALL=:6666 \
    PARLOR_METRICS=127.0.0.1:9090
VOLUME /data
EXPOSE 2222
HEALTHCHECK --interval=30s --timeout=5s CMD ["/parlor", "health"]
ENTRYPOINT ["/parlor"]
CMD ["serve"]
