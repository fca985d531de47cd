# Two services that share their settings.
x-common: &common
  restart: unless-stopped
  logging: {driver: json-file, options: {max-size: 10m}}

services:
  web:
    <<: *common
    image: "nginx:1.25"
    ports: ["8080:80", '8443:443']
    depends_on:
    - db
    healthcheck:
      test: >-
        curl --fail
        http://localhost/
      retries: 3
      disable: false
  db:
    <<: *common
    image: postgres:15  # Pinned.
    cpus: 0.5
    command: |
      postgres \
        -c max_connections=50
    labels:
      owner: Zoë
      note: ~
