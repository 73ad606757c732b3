# HEXFRONT_URL=https://games.example.org docker compose -f deploy/compose.yaml up -d --build
#
# The host's key:  docker exec hexfront-hexfront-1 cat host.key
# To restore, stop the service and, with HEXFRONT_URL set:
#   docker compose -f deploy/compose.yaml run --rm hexfront restore backups/FILE --data /data
name: hexfront

services:
  hexfront:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # hexfront itself listens only inside the container, on loopback. Caddy alone is reachable.
    command: ["serve", "--caddy", "--url", "${HEXFRONT_URL:?give the address, such as https://games.example.org}", "--data", "/data", "--no-browser"]
    environment:
      - HEXFRONT_NOTIFY
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["data:/data"]
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0

volumes:
  data:
