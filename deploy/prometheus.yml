global:
  scrape_interval: 5s

scrape_configs:
  - job_name: startrace
    # docker-compose.yml writes STARTRACE_TOKEN to this file. With no token, the file is empty.
    authorization:
      credentials_file: /dev/shm/startrace-token
    # Each replica is scraped directly, since the balancer would pick a different one each time.
    # The targets are IP addresses, which pass the server's check of Host.
    dns_sd_configs:
      - names: [replicas]
        type: A
        port: 50051
        refresh_interval: 10s
