# Two replicas behind HAProxy on localhost:50051, and Prometheus on localhost:9090.
# If STARTRACE_TOKEN is set, the replicas require it, and Prometheus sends it.
services:
  replicas:
    build: .
    deploy:
      replicas: 2
    environment:
      # The server takes an empty token as none.
      STARTRACE_TOKEN: ${STARTRACE_TOKEN:-}
      STARTRACE_MEMORY: 1536MiB
      # HAProxy takes up to 1.2 s to notice NOT_SERVING.
      STARTRACE_SHUTDOWN_DELAY: 3s
      STARTRACE_GRACE: 10s
      STARTRACE_LOG_FORMAT: json
    # The resident size can pass the budget by a quarter.
    mem_limit: 2g
    stop_grace_period: 18s
    read_only: true
    cap_drop: [ALL]
    volumes:
      - tables:/var/cache/startrace
    restart: unless-stopped

  haproxy:
    image: haproxy:2.6-alpine
    environment:
      REPLICAS: replicas
    ports:
      - 127.0.0.1:50051:50051
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:50051/balancer-ready"]
      interval: 5s
    depends_on:
      replicas:
        condition: service_healthy
    mem_limit: 512m
    stop_grace_period: 15s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    environment:
      STARTRACE_TOKEN: ${STARTRACE_TOKEN:-}
    # Prometheus cannot read credentials from a variable, so a shell first copies the token to the
    # file that prometheus.yml names. /dev/shm is in memory, and private to the container.
    entrypoint:
      - sh
      - -c
      - printf %s "$$STARTRACE_TOKEN" > /dev/shm/startrace-token && exec prometheus "$$@"
      - sh
    command: [--config.file=/etc/prometheus/prometheus.yml, --storage.tsdb.path=/prometheus]
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - metrics:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 5s
    mem_limit: 512m
    restart: unless-stopped

volumes:
  tables:
  metrics:
