services:
  startrace:
    build: .
    ports:
      - "127.0.0.1:50051:50051"
    restart: unless-stopped
