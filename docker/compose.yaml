# One daemon on http://127.0.0.1:7420, with its caves in a volume.
#
#   docker compose up --detach
#   docker compose exec grottod cat /data/token
name: grotto

services:
  grottod:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports: ["127.0.0.1:7420:7420"]
    # Passed on only if they are set.
    environment: [GROTTO_TOKEN, GROTTO_PUBLIC_READS, GROTTO_CORS, GROTTO_THREADS, GROTTO_CACHE_MB]
    volumes: ["data:/data"]
    restart: unless-stopped
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
