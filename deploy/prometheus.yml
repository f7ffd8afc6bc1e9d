global:
  scrape_interval: 5s

scrape_configs:
  - job_name: startrace
    # Each replica by itself, since the balancer would answer from a different one each time.
    # The targets are IP addresses, which pass the server's check of Host.
    dns_sd_configs:
      - names: [replicas]
        type: A
        port: 50051
        refresh_interval: 10s
